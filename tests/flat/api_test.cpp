// The 2D API's inputs and queries, and the scene files.
#include <lambent/lambent2d_offscreen.h>

#include <cstring>
#include <random>

#include "io/image_codecs.hpp"
#include "io/test_support.hpp"
#include "rig.hpp"

namespace lambent::flat_test {

using testing::HasSubstr;

TEST(Api2d, RefusesBadInputAndStillWorks) {
    const Sketch scene = Sketch(8, 8).glow({1, 1}, {3, 3}, 1.0f);
    const Rig rig(scene);
    const Picture before = rig.draw();
    lmb::Context2d& context = rig.context;
    const auto refusal = [&](lmb_result result) {
        return result == LMB_ERROR_INVALID ? std::string(context.last_error()) : "accepted";
    };
    const auto set = [&](vec4 value, uint32_t x, lmb2d_format format = LMB2D_FORMAT_FLOAT) {
        return refusal(context.set_pixels({sizeof(lmb2d_pixels), LMB2D_LAYER_EMISSION, format, x, 2, 1, 1, &value}));
    };
    EXPECT_THAT(set({0, NAN, 0, 1}, 5), HasSubstr("emission at pixel 5,2 is NaN"));
    EXPECT_THAT(set({-1, 0, 0, 1}, 5), HasSubstr("is -1"));
    EXPECT_THAT(set({INFINITY, 0, 0, 1}, 5), HasSubstr("is inf"));
    EXPECT_THAT(set(vec4(1.0f), 8), HasSubstr("do not fit"));
    EXPECT_THAT(set(vec4(1.0f), 0, LMB2D_FORMAT_SRGB8), HasSubstr("other format"));
    EXPECT_THAT(refusal(context.new_scene(4097, 1)), HasSubstr("1 to 4096"));
    EXPECT_THAT(refusal(context.set_lamps({{{.position = {NAN}}}})), HasSubstr("position"));
    EXPECT_THAT(refusal(context.set_sky({.struct_size = sizeof(lmb2d_sky), .sun_irradiance = {1}})),
                HasSubstr("direction"));
    EXPECT_THAT(io::refusal([&] { rig.draw({.view = {NAN, 0.0}}); }), HasSubstr("the view"));
    EXPECT_THAT(io::refusal([&] { rig.draw({.point_count = 1}); }), HasSubstr("points are null"));
    EXPECT_THAT(io::refusal([&] { rig.draw({.explain = 1, .explain_pixel = {8, 0}}); }), HasSubstr("outside"));
    EXPECT_TRUE(rig.draw().image.rgb == before.image.rgb);
}

TEST(Api2d, ASettledStillIsSolvedAgainOnlyWhenSomethingChanges) {
    Sketch scene = Sketch(200, 24).disc({10, 10}, 4, 2.0f).wall({20, 4}, {22, 20}, 180);
    const Rig rig(scene, {{"margin", "4"}});
    rig.resize({32, 24});
    const auto solves = [&](const lmb2d_frame& frame) {
        rig.renderer.take_stats();
        rig.draw(frame);
        return std::ranges::any_of(rig.renderer.take_stats().at(0).passes, [](const host::PassTime& pass) {
            return pass.name.find("finish") != pass.name.npos;
        });
    };
    const Picture settled = rig.settle();
    EXPECT_FALSE(solves({.still = 1}));
    EXPECT_TRUE(rig.draw({.still = 1}).image.rgb == settled.image.rgb);
    EXPECT_TRUE(rig.context.settled());
    for (const lmb2d_frame& frame : {lmb2d_frame{},
                                     {.view = {100, 0}, .still = 1},
                                     {.world_origin = {3, 0}, .still = 1},
                                     {.still = 1, .explain = 1}}) {
        rig.settle();
        EXPECT_TRUE(solves(frame));
    }
    rig.settle();
    io::send_pixels(rig.context, scene.disc({10, 10}, 4, 4.0f), {0, 0}, scene.size);
    EXPECT_TRUE(solves({.still = 1}));
}

// The host's image here is an earlier output: a picture of the emitters.
TEST(Api2d, TakesTheHostsImagesInPlaceOfPixels) {
    const Sketch emitters = Sketch(40, 30).disc({10, 10}, 4, 2.0f);
    // Black walls everywhere else keep that picture free of light.
    const Rig source(Sketch(emitters).wall({0, 0}, {40, 30}), {{"aov", "color"}});
    const host::OutputImage image(source.renderer.device(), {40, 30}, host::PixelFormat::radiance,
                                  VK_IMAGE_USAGE_SAMPLED_BIT);
    host::run_now(source.renderer.device(), [&](VkCommandBuffer commands) {
        ASSERT_EQ(source.context.record_frame(
                      {.struct_size = sizeof(lmb2d_frame), .commands = commands, .output = image.target()}),
                  LMB_OK);
    });

    const Picture expected = Rig(emitters).draw();
    lmb2d_frame frame{.layers = {image.target()}};
    frame.layers[LMB2D_LAYER_EMISSION].layout_before = image.target().layout_after;
    EXPECT_TRUE(Rig(Sketch(40, 30)).draw(frame).image.rgb == expected.image.rgb);
}

TEST(Api2d, LayersThatSlideOverAWorldKeepItsLight) {
    const Picture whole = Rig(Sketch(90, 70).glow({50, 30}, {52, 32}, 1.0f)).draw({.world_origin = {-1000, -77}});
    const Picture part = Rig(Sketch(50, 40).glow({27, 19}, {29, 21}, 1.0f)).draw({.world_origin = {-977, -66}});
    EXPECT_LT(relative_error(part, whole, {23, 11}), 0.002);
}

TEST_P(EachMethod, PointsAndRaysTellOfThePicture) {
    Sketch scene = Sketch(100, 80).disc({70, 30}, 12, 2.0f).wall({40, 10}, {43, 36});
    scene.lighting.sky.radiance[0] = 0.1f;
    const Rig asked = rig(scene);
    for (const ivec2 pixel : {ivec2(21, 45), ivec2(0, 64), ivec2(99, 79)}) {
        const glm::uvec2 explained = pixel;
        const std::array<vec2, 3> points{vec2(pixel) + 0.7f, {41.0f, 20.0f}, {-3.0f, 1e9f}};
        const Picture picture = asked.draw(
            {.points = &points[0].x, .point_count = 3, .explain = 1, .explain_pixel = {explained.x, explained.y}});
        const vec3 light = picture.at(pixel);
        EXPECT_THAT(std::vector(asked.context.points().begin(), asked.context.points().end()),
                    testing::ElementsAre(light.r, light.g, light.b, 0, 0, 0, 0, 0, 0));

        float sum = 0.0f;
        float widest_gap = 0.0f;
        for (const lmb2d_ray& ray : asked.context.rays()) {
            sum += ray.radiance[0];
            for (uint32_t i = 1; i < ray.interval_count; ++i) {
                const auto [end, start] = std::pair(ray.intervals[i - 1].end, ray.intervals[i].start);
                widest_gap = std::max(widest_gap, std::hypot(end[0] - start[0], end[1] - start[1]));
            }
        }
        EXPECT_NEAR(sum / static_cast<float>(asked.context.rays().size()), light.r,
                    (holographic() ? 0.03f : 0.2f) * light.r);
        EXPECT_LT(widest_gap, 1e-3f);
    }
    asked.draw();
    EXPECT_TRUE(asked.context.points().empty() && asked.context.rays().empty());
}

TEST(Api2d, RendersPixelsWithNoVulkanCode) {
    const std::unique_ptr<lmb2d_offscreen, void (*)(lmb2d_offscreen*)> offscreen(lmb2d_create_offscreen(),
                                                                                 lmb2d_destroy_offscreen);
    lmb2d_context* context = lmb2d_offscreen_context(offscreen.get());
    std::array<vec4, 6> pixels{};
    const lmb2d_picture picture{sizeof(lmb2d_picture), 3, 2, LMB2D_FORMAT_FLOAT, pixels.data(), 1};
    EXPECT_EQ(lmb2d_render_picture(offscreen.get(), &picture), LMB_ERROR_INVALID);
    EXPECT_THAT(lmb2d_last_error(context), HasSubstr("no scene"));

    const lmb2d_sky sky{sizeof(lmb2d_sky), {3.0f}};
    ASSERT_EQ(lmb2d_new_scene(context, 3, 2), LMB_OK);
    ASSERT_EQ(lmb2d_set_sky(context, &sky), LMB_OK);
    ASSERT_EQ(lmb2d_render_picture(offscreen.get(), &picture), LMB_OK);
    for (const vec4 pixel : pixels) EXPECT_NEAR(pixel.r, 3.0f, 0.01f);
}

class SceneFiles : public io::InFolder {
protected:
    static Sketch random_scene(uint32_t seed) {
        std::mt19937 random(seed);
        const auto real = [&] { return std::uniform_real_distribution(0.0f, 3.0f)(random); };
        Sketch scene(7, 5);
        for_each_pixel({0, 0}, scene.size, [&](ivec2 p) {
            scene.fill(scene.emission, p, p + 1, vec4(real(), 1e5f * real(), 1e-5f * real(), 1.0f));
            for (auto* layer : {&scene.solid, &scene.glass})
                scene.fill(*layer, p, p + 1, u8vec4(random(), random(), random(), random()));
        });
        scene.lighting = {{{{real(), real()}, {real(), 0.1f, 1e6f}, real(), {real(), -real()}, real(), pi}},
                          {sizeof(lmb2d_sky), {real()}, {real()}, {real(), real()}, real()}};
        return scene;
    }

    void expect_holds(const io::Scene2d& scene) const {
        const io::Scene2d read = io::read_scene2d({folder_});
        io::Scene2d::for_each_layer(
            [&](lmb2d_layer layer, auto member) { EXPECT_TRUE(read.*member == scene.*member) << layer; });
        using Bits = std::array<uint32_t, sizeof(lmb2d_lamp) / 4>;
        EXPECT_EQ(std::bit_cast<Bits>(read.lighting.lamps.at(0)), std::bit_cast<Bits>(scene.lighting.lamps[0]));
        EXPECT_EQ(io::spell_lighting(read.lighting), io::spell_lighting(scene.lighting));
    }
    std::string refusal() const {
        return io::refusal([&] { io::read_scene2d({folder_}); });
    }
};

TEST_F(SceneFiles, ReopenIdentically) {
    for (uint32_t seed = 0; seed < 20; ++seed) {
        io::write_scene2d(folder_, random_scene(seed));
        expect_holds(random_scene(seed));
    }
}

TEST_F(SceneFiles, ASaveThatFailsOrIsCutShortLeavesOneWholeScene) {
    namespace fs = std::filesystem;
    io::write_scene2d(folder_, random_scene(1));
    io::write_scene2d(folder_ / ".saving", random_scene(2));
    expect_holds(random_scene(1));
    fs::rename(folder_ / ".saving", folder_ / ".saved");
    fs::rename(folder_ / ".saved/solid.png", folder_ / "solid.png");
    expect_holds(random_scene(2));
    io::write_scene2d(folder_, random_scene(3));

    fs::remove(folder_ / "fog.png");
    fs::create_directory(folder_ / "fog.png");
    EXPECT_THAT(io::refusal([&] { io::write_scene2d(folder_, random_scene(4)); }), HasSubstr("fog.png"));
    fs::remove(folder_ / "fog.png");
    expect_holds(random_scene(3));
    EXPECT_FALSE(fs::exists(folder_ / ".saving"));
}

// Two pixels each.
TEST_F(SceneFiles, ReadEveryKindOfPng) {
    const auto read = [](const char* emission, const char* solid) {
        const std::filesystem::path folder = LAMBENT_SCENES "/2d/formats";
        return io::read_scene2d({.layers = {folder / emission, folder / solid}});
    };
    const io::Scene2d grey = read("grey16.png", "grey16.png");  // 128, then 65535
    EXPECT_NEAR(grey.emission[0].g, 128.0f / 65535.0f / 12.92f, 1e-8f);
    EXPECT_THAT(grey.solid, testing::ElementsAre(u8vec4(0, 0, 0, 0), u8vec4(0, 0, 0, 255)));
    const io::Scene2d palette = read("palette.png", "palette.png");  // transparent white, then red
    EXPECT_EQ(palette.emission[0], vec4(0, 0, 0, 1));
    EXPECT_LT(glm::distance(palette.emission[1], vec4(1, 0, 0, 1)), 1e-6f);
    EXPECT_THAT(palette.solid, testing::ElementsAre(u8vec4(255, 255, 255, 0), u8vec4(255, 0, 0, 255)));
    EXPECT_THAT(read("rgb.png", "rgb.png").solid, testing::ElementsAre(u8vec4(0, 0, 0, 0), u8vec4(10, 20, 30, 255)));
}

TEST_F(SceneFiles, AreRefusedWithTheCause) {
    EXPECT_THAT(refusal(), HasSubstr("holds no emission.png"));
    io::write_png(folder_ / "emission.png", {4097, 1, io::Bytes(size_t{4} * 4097)});
    EXPECT_THAT(refusal(), HasSubstr("from 1 to 4096"));
    io::write_png(folder_ / "emission.png", {2, 1, io::Bytes(8)});
    io::write_png(folder_ / "solid.png", {1, 2, io::Bytes(8)});
    EXPECT_THAT(refusal(), HasSubstr("solid.png: it is 1x2 pixels, but the scene's other images are 2x1"));
    for (const auto& [text, cause] : {std::pair("version = 2", "reads version 1"),
                                      {"[sky]", "version = 1"},
                                      {"version = 1\n[sky]\nradiance = [1, 2]", "line 3: radiance must be a list of 3"},
                                      {"version = 1\n[[lamp]]\ncolour = 1", "unknown key 'colour'"},
                                      {"version = ", "line 1"}}) {
        write("scene.toml", text);
        EXPECT_THAT(refusal(), HasSubstr(cause));
    }
}

}  // namespace lambent::flat_test
