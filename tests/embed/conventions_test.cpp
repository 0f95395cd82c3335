// Each way of storing a G-buffer gives the light that a closed form does.
#include <gmock/gmock.h>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <random>

#include "engine.hpp"
#include "io/error.hpp"

namespace lambent::test {
namespace {

constexpr dvec3 yard_eye(1.0, 1.5, -3.0), yard_target(0.0, 0.8, 1.0), yard_lamp(-0.5, 2.5, -0.5);
constexpr double aspect = 16.0 / 9.0;

// Open ground and a wall, under a lamp that casts no shadow in view.
class Yard : public testing::Test {
protected:
    static void SetUpTestSuite() {
        engine = std::make_unique<Engine>();
        engine->set("method", "none").set("gather.depth_tolerance", "0.0001").sky(0.25f);
        engine->show(Shape().quad({-9, 0, 2}, {18, 0, 0}, {0, 0, -9}).quad({-9, 0, 2}, {18, 0, 0}, {0, 1.8f, 0.3f}),
                     lambertian(0.5f));
        engine->light(lamp(yard_lamp, 10.0f));
    }
    static void TearDownTestSuite() { engine.reset(); }

    static Picture first_picture(lmb_gbuffer_frame frame) {
        frame.picture = engine->output();
        engine->check(engine->context().cut_camera());
        engine->submit(frame);
        return engine->read(frame.picture);
    }

    // The inverse square and the cosine hold every pixel's position and normal to account.
    static void expect_lamp_light(const Convention& convention, double tolerance) {
        const Picture picture = first_picture(engine->rasterise(convention));
        double worst = 0.0;
        int drawn = 0;
        for_each_pixel(convention.viewport.x > 0 ? convention.viewport : Engine::size, [&](ivec2 pixel) {
            const Fragment& fragment = engine->fragment(pixel);
            const dvec3 to_lamp = yard_lamp - fragment.position;
            const double lit = 10.0 / pi * glm::dot(to_lamp, fragment.normal) / std::pow(glm::length(to_lamp), 3.0);
            worst = std::max(worst, std::abs(picture.at(pixel).g / (fragment.drawn ? lit : 0.25) - 1.0));
            drawn += fragment.drawn;
        });
        EXPECT_LT(worst, tolerance);
        EXPECT_GT(drawn, 50);
    }

    // Lambent is told of a wall that stands still, but the G-buffer shows a ramp of light sliding across it.
    static Picture slide(uint32_t bits, bool jitters, const std::function<void(lmb_gbuffer_frame&, vec2)>& add_motion) {
        Convention convention = vulkan_camera(yard_eye, yard_target);
        convention.bits = bits;
        convention.clip_from_view = glm::scale(identity, {1, -1, 1}) * glm::perspectiveRH_ZO(0.2, aspect, 0.1, 100.0);
        engine->check(engine->context().cut_camera());
        Picture picture;
        for (int i = 0; i < 12; ++i) {
            const vec2 last_jitter =
                std::exchange(convention.jitter, jitters ? vec2(i % 3 - 1, i % 2) * 0.4f : vec2(0.0f));
            lmb_gbuffer_frame frame = engine->rasterise(convention);
            frame.base_color = engine->input(vec4(0.0f));
            frame.emission = engine->input([&](ivec2 pixel) {
                return vec4(20.0f + glm::dot(vec2(pixel) - convention.jitter - velocity * static_cast<float>(i),
                                             vec2(1, 0.5f)));
            });
            add_motion(frame, last_jitter - convention.jitter);
            frame.picture = engine->output();
            engine->submit(frame);
            picture = engine->read(frame.picture);
        }
        return picture;
    }

    static constexpr vec2 velocity{0.4f, -0.2f};  // pixels a frame
    static inline std::unique_ptr<Engine> engine;
};

std::vector<Convention> conventions() {
    const Convention vulkan = vulkan_camera(yard_eye, yard_target);
    const dmat4 flip_y = glm::scale(identity, {1, -1, 1});
    const dmat4 left_handed = glm::lookAtLH(yard_eye, yard_target, {0, 1, 0});
    const dmat4 view = vulkan.view_from_world, clip = vulkan.clip_from_view;
    const dmat4 reversed = flip_y * glm::perspectiveRH_ZO(1.0, aspect, 100.0, 0.1);
    dmat4 infinite = clip, reversed_infinite = clip, oblique = clip;
    infinite[2][2] = -1.0;
    infinite[3][2] = -0.1;
    reversed_infinite[2][2] = 0.0;
    reversed_infinite[3][2] = 0.1;
    oblique[0][2] = 0.02;
    oblique[1][2] = 0.01;
    constexpr VkFormat d32 = VK_FORMAT_D32_SFLOAT;
    constexpr uint32_t y_up = LMB_CLIP_Y_UP, in_view = LMB_NORMALS_VIEW_SPACE, octahedral = LMB_NORMALS_OCTAHEDRAL;
    return {vulkan,
            {"Reversed", view, reversed, 0, true},
            {"Infinite", view, infinite},
            {"ReversedInfinite", view, reversed_infinite, 0, true},
            {"OpenGL", view, glm::perspectiveRH_NO(1.0, aspect, 0.1, 100.0), y_up | LMB_CLIP_Z_SIGNED},
            {"Direct3D", left_handed, glm::perspectiveLH_ZO(1.0, aspect, 0.1, 100.0), y_up},
            {"UpsideDown", view, flip_y * clip},
            {"ViewWithYDown", flip_y * view, clip * flip_y, in_view},
            {"ViewInCentimetres", glm::scale(identity, dvec3(100)) * view,
             flip_y * glm::perspectiveRH_ZO(1.0, aspect, 10.0, 1e4)},
            {"OffCentre", view, flip_y * glm::frustumRH_ZO(-0.03, 0.09, -0.06, 0.02, 0.1, 100.0)},
            {"EyeInTheProjection", view, glm::translate(clip, {0.3, 0.1, 0.2})},
            {"ObliqueNearPlane", view, oblique},
            {"Orthographic", view, flip_y * glm::orthoRH_ZO(-1.0, 3.0, -1.0, 1.5, 0.1, 20.0)},
            {"OrthographicReversed", left_handed, glm::orthoLH_ZO(-2.0, 2.0, -1.0, 1.5, 20.0, -1.0),
             y_up | LMB_DEPTH_REVERSED, true},
            {"LinearDepth", view, clip, LMB_DEPTH_LINEAR, false, VK_FORMAT_R32_SFLOAT},
            {"LinearOrthographic", view, glm::orthoRH_ZO(-2.0, 2.0, -1.0, 1.5, 0.5, 20.0), y_up | LMB_DEPTH_LINEAR,
             false, VK_FORMAT_R32_SFLOAT},
            {"Depth16", view, flip_y * glm::perspectiveRH_ZO(1.0, aspect, 0.5, 100.0), 0, false, VK_FORMAT_D16_UNORM},
            {"DepthWithStencil", view, clip, 0, false, VK_FORMAT_D32_SFLOAT_S8_UINT},
            {"ViewNormals", view, clip, in_view},
            {"LeftHandedViewNormals", left_handed, glm::perspectiveLH_ZO(1.0, aspect, 0.1, 100.0), y_up | in_view},
            {"UnsignedNormals", view, clip, LMB_NORMALS_UNSIGNED, false, d32, VK_FORMAT_A2B10G10R10_UNORM_PACK32},
            {"OctahedralNormals", view, clip, octahedral, false, d32, VK_FORMAT_R16G16_SNORM},
            {"UnsignedOctahedralViewNormals", view, clip, octahedral | in_view | LMB_NORMALS_UNSIGNED, false, d32,
             VK_FORMAT_R16G16_UNORM},
            {.name = "Jitter", .view_from_world = view, .clip_from_view = clip, .jitter = {0.45f, -0.3f}},
            {"JitterInTheMatrix", view, glm::translate(identity, {0.02, -0.03, 0}) * clip},
            {.name = "Viewport",
             .view_from_world = view,
             .clip_from_view = clip,
             .jitter = {-0.2f, 0.4f},
             .viewport = {21, 10}}};
}

class EachConvention : public Yard, public testing::WithParamInterface<size_t> {};

TEST_P(EachConvention, LightsEveryPixelRightly) {
    expect_lamp_light(conventions()[GetParam()], 0.005);
}

INSTANTIATE_TEST_SUITE_P(GBuffer, EachConvention, testing::Range(size_t{0}, conventions().size()),
                         [](const auto& test) { return conventions()[test.param].name; });

TEST_F(Yard, ConventionsCombineAtRandom) {
    std::mt19937 numbers(8);
    const auto between = [&](double lo, double hi) { return std::uniform_real_distribution(lo, hi)(numbers); };
    for (int i = 0; i < 24; ++i) {
        const bool reversed = numbers() & 1;
        const uint32_t bits = numbers() & (LMB_CLIP_Y_UP | LMB_CLIP_Z_SIGNED | LMB_NORMALS_VIEW_SPACE |
                                           LMB_NORMALS_OCTAHEDRAL | LMB_NORMALS_UNSIGNED);
        const dmat4 mirror = glm::scale(identity, {numbers() & 1 ? -1 : 1, numbers() & 1 ? -1 : 1, 1});
        const dvec3 eye = yard_eye + dvec3(between(-1, 1), between(-0.5, 1), between(-1, 1));
        const auto perspective =
            bits & LMB_CLIP_Z_SIGNED ? glm::perspectiveRH_NO<double> : glm::perspectiveRH_ZO<double>;
        SCOPED_TRACE(i);
        expect_lamp_light(
            {.view_from_world = mirror * glm::lookAtRH(eye, yard_target, {between(-1, 1), 1, 0}),
             .clip_from_view = perspective(between(0.3, 1.2), between(1, 2), reversed ? 50 : 0.2, reversed ? 0.2 : 50),
             .bits = bits,
             .reversed = reversed,
             .jitter = {between(-1, 1), between(-1, 1)},
             .viewport = {between(16, 32), between(12, 18)}},
            0.005);
    }
}

TEST_F(Yard, PreExposureScalesWhatGoesInAndOut) {
    lmb_gbuffer_frame frame = engine->rasterise(vulkan_camera(yard_eye, yard_target));
    frame.emission = engine->input(vec4(0.5f));
    Picture expected = first_picture(frame);
    for (float& value : expected.image.rgb) value *= 0.01f;
    frame.pre_exposure = 0.01f;
    frame.emission = engine->input(vec4(0.005f));
    EXPECT_LT(relative_error(first_picture(frame), expected), 1e-4);
}

TEST_F(Yard, MaterialsShadeAsLambentsOwnDoInEachEncoding) {
    lmb_material_desc material = lambertian(0.6f, 0.0f);
    material.metallic = 0.3f;
    material.roughness = 0.4f;
    material.specular = 0.7f;
    Engine glossy;
    glossy.set("method", "none").set("gather.depth_tolerance", "0.0001");
    glossy.show(Shape().ground(20), material);
    glossy.light(lamp({0, 1.5, 4}, 10.0f));
    const Picture expected = glossy.draw(look(yard_eye, yard_target, glm::degrees(1.0)));

    const std::pair<uint32_t, float> encodings[] = {
        {0, 0.4f}, {LMB_ROUGHNESS_AS_SMOOTHNESS, 0.6f}, {LMB_ROUGHNESS_SQUARED, 0.16f}};
    for (const auto& [bits, stored] : encodings) {
        lmb_gbuffer_frame frame = glossy.rasterise(vulkan_camera(yard_eye, yard_target));
        const lmb_image packed = glossy.input({0.7f, 9.0f, stored, 0.3f});
        frame.conventions = bits;
        frame.base_color = glossy.input(vec4(0.6f));
        frame.specular = {packed, 0};
        frame.roughness = {packed, 2};
        frame.metalness = {packed, 3};
        frame.picture = glossy.output();
        glossy.check(glossy.context().cut_camera());
        glossy.submit(frame);
        EXPECT_LT(relative_error(glossy.read(frame.picture), expected), 0.002) << bits;
    }
}

TEST_F(Yard, HistoryFollowsMotionInEachEncoding) {
    const auto stored_as = [](vec3 scale, bool with_jitter) {
        return [=](lmb_gbuffer_frame& frame, vec2 jitter_change) {
            frame.motion =
                engine->input(vec4(((with_jitter ? jitter_change : vec2(0.0f)) - velocity) / vec2(scale), 0, 0));
            std::copy_n(&scale.x, 3, frame.motion_scale);
        };
    };
    const double ramp = 20.0 + glm::dot(vec2(15.5f, 8.5f) - 11.0f * velocity, vec2(1, 0.5f));
    EXPECT_GT(std::abs(slide(0, false, [](lmb_gbuffer_frame&, vec2) {}).center() - ramp), 0.2) << "it lags without";
    EXPECT_NEAR(slide(0, false, stored_as({1, 1, 0}, false)).center(), ramp, 0.01) << "pixels";
    EXPECT_NEAR(slide(0, false, stored_as({-16, 9, 1}, false)).center(), ramp, 0.01) << "forwards, in clip space";
    EXPECT_NEAR(slide(LMB_MOTION_JITTERED, true, stored_as({32, 18, 0}, true)).center(),
                slide(0, true, stored_as({32, 18, 0}, false)).center(), 0.005);
}

TEST_F(Yard, HistoryOutlastsAChangeOfViewportButNotACut) {
    Convention convention = vulkan_camera({0, 3, -2}, {0, 0, -1});
    // A chequer that flickers by a half about its mean, which only history can steady.
    const auto flicker = [&](int i) {
        convention.viewport = Engine::size - ivec2(2, 1) * (i % 4);
        lmb_gbuffer_frame frame = engine->rasterise(convention);
        frame.base_color = engine->input(vec4(0.0f));
        frame.emission = engine->input([&](ivec2 pixel) { return vec4((pixel.x + pixel.y + i) % 2 ? 1.5f : 0.5f); });
        frame.picture = engine->output();
        engine->submit(frame);
        return engine->read(frame.picture).at({12, 7}).g;
    };
    engine->check(engine->context().cut_camera());
    for (int i = 0; i < 20; ++i) flicker(i);
    EXPECT_NEAR(flicker(20), 1.0, 0.15);
    engine->check(engine->context().cut_camera());
    EXPECT_NEAR(std::abs(flicker(21) - 1.0), 0.5, 0.001);
}

TEST_F(Yard, NonsenseInTheImagesStaysOutOfTheLight) {
    const std::array values{NAN, INFINITY, -INFINITY, -1.0f, 0.0f, 1e38f, 0.97f};
    lmb_gbuffer_frame frame = engine->rasterise(vulkan_camera(yard_eye, yard_target));
    frame.depth = engine->input([&](ivec2 pixel) { return vec4(values.at(pixel.y % 7)); }, VK_FORMAT_R32_SFLOAT);
    const lmb_image wild = engine->input([&](ivec2 pixel) { return vec4(values.at(pixel.x % 7)); });
    frame.normals = frame.motion = frame.base_color = frame.emission = frame.roughness.image = frame.metalness.image =
        wild;
    frame.motion_scale[0] = frame.motion_scale[1] = 1.0f;
    frame.picture = engine->output();
    engine->submit(frame, 3);
    EXPECT_THAT(engine->read(frame.picture).image.rgb,
                testing::Each(testing::AllOf(testing::Ge(0.0f), testing::Lt(INFINITY))));
}

TEST_F(Yard, TheDebuggerExplainsAPixelOfTheHosts) {
    Convention convention = vulkan_camera(yard_eye, yard_target);
    convention.jitter = {0.4f, 0.4f};
    engine->check(engine->context().inspect_pixel(20, 14));
    engine->submit(engine->rasterise(convention));
    engine->check(engine->context().frames_finished());
    auto report = lmb::make<lmb_pixel_report>();
    ASSERT_TRUE(engine->context().get_pixel_report(report));
    EXPECT_EQ(report.instance, 1u);
    const dvec3 position(report.position[0], report.position[1], report.position[2]);
    EXPECT_LT(glm::distance(position, engine->fragment({20, 14}).position), 1e-3);
    engine->check(engine->context().inspect_pixel(-1, 0));
}

TEST_F(Yard, BadFramesAreRefusedByNameAndTheContextStillWorks) {
    using Frame = lmb_gbuffer_frame;
    const std::pair<const char*, std::function<void(Frame&)>> faults[] = {
        {"struct_size", [](Frame& f) { f.struct_size = 8; }},
        {"delta_time", [](Frame& f) { f.delta_time = 0.0f; }},
        {"unknown bits", [](Frame& f) { f.conventions = 1u << 20; }},
        {"needs both `depth` and `normals`", [](Frame& f) { f.depth = {}; }},
        {"`normals` has an image but no view", [](Frame& f) { f.normals.view = VK_NULL_HANDLE; }},
        {"`picture` is 31x18, but `depth` is 32x18", [](Frame& f) { f.picture.extent.width = 31; }},
        {"each side must be", [](Frame& f) { f.depth.extent.height = 0; }},
        {"samples as floats", [](Frame& f) { f.normals.format = VK_FORMAT_R32G32B32A32_UINT; }},
        {"`normals` needs 3 channels", [](Frame& f) { f.normals.format = VK_FORMAT_R16G16_SNORM; }},
        {"set LMB_NORMALS_UNSIGNED", [](Frame& f) { f.normals.format = VK_FORMAT_R8G8B8A8_UNORM; }},
        {"`roughness` needs 5 channels",
         [](Frame& f) {
             f.roughness = {f.normals, 4};
         }},
        {"`roughness` needs 4294967296 channels",
         [](Frame& f) {
             f.roughness = {f.normals, ~0u};
         }},
        {"need `roughness`", [](Frame& f) { f.reflections = std::exchange(f.picture, {}); }},
        {"`rim_light` needs `rim`", [](Frame& f) { f.rim_light = std::exchange(f.picture, {}); }},
        {"format of `picture`", [](Frame& f) { f.picture.format = VK_FORMAT_R8G8B8A8_SRGB; }},
        {"format of `irradiance`", [](Frame& f) { (f.irradiance = f.picture).format = VK_FORMAT_R8G8B8A8_UNORM; }},
        {"an output needs one of its own", [](Frame& f) { f.irradiance = f.picture; }},
        {"their layouts differ", [](Frame& f) { (f.emission = f.normals).layout_after = VK_IMAGE_LAYOUT_GENERAL; }},
        {"layout_before of `depth`", [](Frame& f) { f.depth.layout_before = VK_IMAGE_LAYOUT_UNDEFINED; }},
        {"layout_after of `picture`", [](Frame& f) { f.picture.layout_after = VK_IMAGE_LAYOUT_UNDEFINED; }},
        {"viewport is 33x18",
         [](Frame& f) {
             f.viewport = {33, 18};
         }},
        {"viewport is 0x18",
         [](Frame& f) {
             f.viewport = {0, 18};
         }},
        {"jitter", [](Frame& f) { f.jitter[1] = NAN; }},
        {"pre_exposure", [](Frame& f) { f.pre_exposure = -1.0f; }},
        {"motion_scale", [](Frame& f) { f.motion = f.normals; }},
        {"view_from_world is not finite", [](Frame& f) { f.view_from_world[12] = INFINITY; }},
        {"column-major", [](Frame& f) { std::swap(f.view_from_world[3], f.view_from_world[12]); }},
        {"clip_from_view is singular", [](Frame& f) { std::ranges::fill(f.clip_from_view, 0.0); }},
        {"shear", [](Frame& f) { f.clip_from_view[4] = 0.3; }}};
    const Convention convention = vulkan_camera(yard_eye, yard_target);
    Frame good = engine->rasterise(convention);
    good.picture = engine->output();
    for (const auto& [cause, spoil] : faults) {
        Frame bad = good;
        spoil(bad);
        EXPECT_THAT([&] { engine->submit(bad); }, testing::ThrowsMessage<io::InputError>(testing::HasSubstr(cause)));
    }
    EXPECT_EQ(lmb_record_gbuffer_frame(engine->context().get(), &good), LMB_ERROR_INVALID) << "it has no commands";
    EXPECT_EQ(lmb_record_gbuffer_frame(engine->context().get(), nullptr), LMB_ERROR_INVALID);
    EXPECT_EQ(lmb_record_gbuffer_frame(nullptr, &good), LMB_ERROR_INVALID);
    EXPECT_EQ(lmb_cut_camera(nullptr), LMB_ERROR_INVALID);
    expect_lamp_light(convention, 0.005);
}

}  // namespace
}  // namespace lambent::test
