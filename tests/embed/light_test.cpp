// The light that a host gets, for its pixels and at any point, against closed forms.
#include <gmock/gmock.h>
#include <lambent/toon.h>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <random>

#include "engine.hpp"
#include "host/buffer.hpp"
#include "io/error.hpp"

namespace lambent::test {
namespace {

constexpr uint32_t fog_shader[] =
#include "fog.comp.inc"
    ;

std::vector<std::string> methods_of(lmb::Context& context) {
    auto info = lmb::make<lmb_option_info>();
    for (uint32_t i = 0; context.get_option(i, info) == LMB_OK && info.name != std::string_view("method");) ++i;
    return {info.choices, info.choices + info.choice_count};
}

void enable_volume(Rig& rig) {
    rig.set("volume.enabled", "true").set("volume.side", "8").set("volume.cascades", "2").set("volume.rays", "16384");
}

// Asks before the last of the frames that `draw` records one of.
std::vector<lmb_point_light> light_at(Rig& rig, const std::vector<lmb_point>& points, int frames,
                                      const std::function<void()>& draw, dvec3 origin = dvec3(0.0)) {
    const host::Device& device = rig.renderer.device();
    host::Buffer in(device, points.size() * sizeof(lmb_point), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    const host::Buffer out(device, points.size() * sizeof(lmb_point_light), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    in.upload(points);
    for (int i = 1; i < frames; ++i) draw();
    rig.check(rig.context().light_points({sizeof(lmb_point_batch),
                                          in.handle(),
                                          out.handle(),
                                          static_cast<uint32_t>(points.size()),
                                          {origin.x, origin.y, origin.z}}));
    draw();
    return out.download<lmb_point_light>();
}

// Runs fog.comp as a host would.
float scattered_by_fog(Rig& rig, vec3 position, vec3 ray_direction, float anisotropy) {
    const host::Device& device = rig.renderer.device();
    const auto make = [&]<class Info, class Handle>(
                          VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                          auto destroy, const Info& info) {
        Handle handle{};
        host::check(create(device.handle(), &info, nullptr, &handle), "make the fog's pipeline");
        return host::Owned<Handle>(handle, destroy, device.handle());
    };
    constexpr VkDescriptorType storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    const VkDescriptorSetLayoutBinding bindings[] = {{0, storage, 1, VK_SHADER_STAGE_COMPUTE_BIT},
                                                     {1, storage, 1, VK_SHADER_STAGE_COMPUTE_BIT}};
    const auto owned_set_layout = make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                                       {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0, 2, bindings});
    VkDescriptorSetLayout set_layout = owned_set_layout;
    const auto layout = make(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                             {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, &set_layout});
    const auto module = make(vkCreateShaderModule, vkDestroyShaderModule,
                             {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, sizeof(fog_shader), fog_shader});
    const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                           .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0,
                                                     VK_SHADER_STAGE_COMPUTE_BIT, module, "main"},
                                           .layout = layout};
    VkPipeline pipeline{};
    host::check(vkCreateComputePipelines(device.handle(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
                "compile the fog");
    const host::Owned<VkPipeline> owned_pipeline(pipeline, vkDestroyPipeline, device.handle());

    const VkDescriptorPoolSize room{storage, 2};
    const auto pool = make(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                           {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, 1, &room});
    const VkDescriptorSetAllocateInfo one{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool, 1,
                                          &set_layout};
    VkDescriptorSet set{};
    host::check(vkAllocateDescriptorSets(device.handle(), &one, &set), "allocate a set");
    host::Buffer fog(device, 3 * sizeof(vec4), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    fog.upload(std::vector{vec4(position, 0.0f), vec4(ray_direction, anisotropy)});
    VkDescriptorBufferInfo buffers[] = {{}, {fog.handle(), 0, VK_WHOLE_SIZE}};
    rig.check(rig.context().get_light_volume(buffers[0]));
    const VkWriteDescriptorSet write{
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, set, 0, 0, 2, storage, nullptr, buffers};
    vkUpdateDescriptorSets(device.handle(), 1, &write, 0, nullptr);
    host::run_now(device, [&](VkCommandBuffer commands) {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &set, 0, nullptr);
        vkCmdDispatch(commands, 1, 1, 1);
    });
    return fog.download<vec4>()[2].g;
}

// In a closed room of albedo and emission 1/2, the radiance is 1 everywhere, and 1/2 with no bounces.
Shape glowing_room() {
    return Shape().box({-1.5f, 0, -2}, {1.5f, 2.5f, 2});
}

TEST(HostLight, EveryMethodGivesIrradianceAndReflectionsInPhysicalUnits) {
    Engine engine;
    engine.show(glowing_room(), lambertian(0.5f, 0.5f));
    lmb_gbuffer_frame frame = engine.rasterise(vulkan_camera({0.2, 1.2, 1.8}, {0, 1, 0}));
    frame.delta_time = 0.1f;
    frame.pre_exposure = 4.0f;
    frame.roughness = {engine.input([](ivec2 pixel) { return vec4(pixel.x % 16 < 8 ? 0.3f : 0.8f); })};
    frame.irradiance = engine.output();
    frame.reflections = engine.output();
    for (const std::string& method : methods_of(engine.context())) {
        engine.set("method", method);
        engine.submit(frame, 32);
        const double radiance = method == "none" ? 0.5 : 1.0;
        EXPECT_CLOSE(engine.read(frame.irradiance).mean(), 4.0 * pi * radiance, 0.03) << method;
        EXPECT_CLOSE(engine.read(frame.reflections).mean(), 4.0 * radiance, 0.03) << method;
    }
}

TEST(HostLight, SettlesQuicklyAfterACut) {
    // Two such rooms, where four fifths of the light has bounced.
    Engine engine;
    engine.show(glowing_room().box({30, 0, -2}, {33, 2.5f, 2}), lambertian(0.8f, 0.2f));
    const auto light_in = [&](double x, float delta_s, int frames) {
        lmb_gbuffer_frame frame = engine.rasterise(vulkan_camera({x, 1.2, 1.8}, {x, 1, 0}));
        frame.delta_time = delta_s;
        frame.irradiance = engine.output();
        engine.submit(frame, frames);
        return engine.read(frame.irradiance).mean();
    };
    light_in(0.0, 2.0f, 8);
    engine.check(engine.context().cut_camera());
    EXPECT_CLOSE(light_in(31.5, 1.0f / 60.0f, 16), pi, 0.05);
}

TEST(HostLight, IrradianceHasAllOfTheSkyButNoSunWhateverThePictureShows) {
    Engine engine;
    engine.show(Shape().ground(20), lambertian(0.5f));
    engine.light(sun({0, -1, 0}, 100.0f));
    // A cap of 11.25 degrees about the zenith is far brighter than the rest, and so is sampled as a light.
    std::vector<float> panorama(size_t{3} * 32 * 16, 1.0f);
    std::fill_n(panorama.begin(), 3 * 32, 101.0f);
    engine.check(engine.context().set_sky({sizeof(lmb_sky_desc), {1, 1, 1}, 32, 16, panorama.data()}));
    lmb_gbuffer_frame frame = engine.rasterise(vulkan_camera({0, 2, 3}, {0, 1, 0}));
    frame.irradiance = engine.output();
    frame.picture = engine.output();
    for (const char* aov : {"color", "depth", "clipmap"}) {
        engine.set("aov", aov);
        engine.submit(frame, 16);
        const Picture irradiance = engine.read(frame.irradiance);
        EXPECT_CLOSE(irradiance.mean({0, 12}, Engine::size), pi * (1.0 + 100.0 * std::pow(std::sin(pi / 16), 2.0)),
                     0.03)
            << aov;
        EXPECT_EQ(irradiance.mean({0, 0}, {32, 3}), 0.0) << "the sky";
    }
}

TEST(HostLight, TheToonRimLiesOnTheEdgeTowardsTheLight) {
    // A pixel is 1 cm wide. The block covers columns 10 to 21, and the light is behind it to the right.
    Engine engine;
    engine.set("method", "none");
    engine.show(Shape().box({-0.06f, -1, -0.5f}, {0.06f, 1, 0}), lambertian(0.5f));
    engine.light(sun({-2, 0, std::sqrt(5.0f)}, 10.0f));
    lmb_gbuffer_frame frame = engine.rasterise(
        {"", glm::translate(identity, {0, 0, -1}), glm::orthoRH_ZO(-0.16, 0.16, -0.09, 0.09, 0.1, 5.0), LMB_CLIP_Y_UP});
    frame.rim = {engine.input(vec4(0.0f, static_cast<float>(lmb_pack_rim(1.0f, 1.0f)) / 255.0f, 0.0f, 0.0f)), 1};
    frame.rim_light = engine.output();
    frame.picture = engine.output();
    engine.submit(frame);
    // It reaches 3 cm times the light's 2/3 across the picture, and reflects 0.08 of the irradiance.
    for (const lmb_image& output : {frame.rim_light, frame.picture}) {
        const Picture picture = engine.read(output);
        for (int x = 0; x < Engine::size.x; ++x)
            EXPECT_NEAR(picture.at({x, 9}).g, x == 20 || x == 21 ? 0.8 : 0.0, 0.002) << x;
    }
    engine.add(Shape().quad({2, -9, -9}, {0, 18, 0}, {0, 0, 18}), lambertian(0.5f));
    engine.submit(frame);
    EXPECT_EQ(engine.read(frame.rim_light).max(), 0.0) << "in another's shadow";
}

TEST(LightVolume, HoldsTheRoomsLightWithAnyMethod) {
    Engine engine;
    enable_volume(engine);
    engine.show(glowing_room(), lambertian(0.5f, 0.5f));
    lmb_gbuffer_frame frame = engine.rasterise(vulkan_camera({0.2, 1.2, 0.8}, {0, 1, 0}));
    frame.delta_time = 0.1f;
    // All over the room, behind the camera too, and facing any way.
    std::vector<lmb_point> points(200);
    std::mt19937 numbers(5);
    std::uniform_real_distribution u(-1.0f, 1.0f);
    for (lmb_point& point : points)
        point = {{1.4f * u(numbers), 1.25f + 1.2f * u(numbers), 1.9f * u(numbers)},
                 {u(numbers), u(numbers), u(numbers)}};
    for (const auto& [method, expected] : {std::pair("field", pi), {"none", pi / 2}}) {
        engine.set("method", method);
        double bias = 0.0, error = 0.0;
        for (const lmb_point_light& light : light_at(engine, points, 32, [&] { engine.submit(frame); })) {
            bias += (light.irradiance[1] / expected - 1.0) / 200.0;
            error += std::abs(light.irradiance[1] / expected - 1.0) / 200.0;
            EXPECT_GT(light.coverage, 0.99f);
        }
        EXPECT_NEAR(bias, 0.0, 0.03) << method;
        EXPECT_LT(error, 0.05 * pi / expected) << method;  // the noise is the emitters', with or without bounces
    }
}

TEST(LightVolume, KnowsWhereLightComesFromAndLetsNoneThroughAThinWall) {
    constexpr dvec3 far_out(5000.0, 0.0, -3000.0);
    const dmat4 place = glm::translate(identity, far_out) * glm::rotate(identity, 0.5, {0, 1, 0});
    Rig rig({16, 9});
    enable_volume(rig);
    rig.sky(1.0f);
    rig.add(Shape().ground(2000), lambertian(0.0f), place);
    const lmb_camera camera = look(far_out + dvec3(0, 1, 0), far_out + dvec3(0, 1, -1));
    const auto draw = [&] { rig.draw(camera); };

    // A white sky over black ground gives pi (1 + y) / 2. The last point is far beyond the volume.
    const std::vector<lmb_point> open{
        {{0.3f, 0.7f, 0}, {0, 1, 0}}, {{0, 1, 1}, {0, -1, 0}}, {{-1, 0.02f, 0}, {0.6f, 0.8f, 0}}, {{0, 90, 500}}};
    const std::vector<lmb_point_light> light = light_at(rig, open, 16, draw, far_out);
    for (size_t i = 0; i < open.size(); ++i)
        EXPECT_NEAR(light[i].irradiance[0], pi * (1 + open[i].normal[1]) / 2, 0.05) << i;
    // The series of that sky to order 2 is 1/2 + 3/4 y, and the phase function scales its second term by g.
    EXPECT_NEAR(scattered_by_fog(rig, far_out + dvec3(0, 1, 0), {0, 1, 0}, 0.4f), 0.5 + 0.75 * 0.4, 0.02);

    rig.add(Shape().walls({-1, 0.1f, -1}, {1, 2, 1}, 0.01f), lambertian(0.0f), place);
    std::vector<lmb_point> inside;
    std::mt19937 numbers(3);
    std::uniform_real_distribution across(-0.98, 0.98);
    for (int i = 0; i < 600; ++i) {
        dvec3 local(across(numbers), across(numbers), across(numbers));
        local[i % 3] = i % 2 ? 0.98 : -0.98;
        const vec3 point = glm::dmat3(place) * (local * dvec3(1, 0.95, 1) + dvec3(0, 1.05, 0));
        inside.push_back({{point.x, point.y, point.z}});
    }
    rig.check(rig.context().cut_camera());
    const std::vector<lmb_point_light> dark = light_at(rig, inside, 8, draw, far_out);
    EXPECT_EQ(std::ranges::count_if(dark, [](const auto& each) { return each.irradiance[0] > 1e-3f; }), 0);
    // The tip of a corner may reach into a cell whose probes are all outside.
    EXPECT_GT(std::ranges::count_if(dark, [](const auto& each) { return each.coverage > 0.5f; }), 580);
}

TEST(LightVolume, RefusesWhatItCannotServe) {
    Rig rig;
    lmb::Context& context = rig.context();
    VkDescriptorBufferInfo volume{};
    auto batch = lmb::make<lmb_point_batch>();
    const auto expect_refusal = [&](lmb_result result, const char* cause) {
        EXPECT_EQ(result, LMB_ERROR_INVALID);
        EXPECT_THAT(context.last_error(), testing::HasSubstr(cause));
    };
    expect_refusal(context.light_points(batch), "volume.enabled");
    expect_refusal(context.get_light_volume(volume), "volume.enabled");
    ASSERT_EQ(context.set_option("volume.enabled", "true"), LMB_OK);
    expect_refusal(context.get_light_volume(volume), "record one");
    expect_refusal(lmb_get_light_volume(context.get(), nullptr), "null");
    EXPECT_EQ(context.light_points(batch), LMB_OK);
    batch.origin[1] = NAN;
    expect_refusal(context.light_points(batch), "not finite");
    batch.origin[1] = 0.0;
    batch.count = 100'000;
    expect_refusal(context.light_points(batch), "buffers are null");
    const host::Buffer points(rig.renderer.device(), batch.count * sizeof(lmb_point),
                              VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    const host::Buffer light(rig.renderer.device(), 1024, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    batch.points = points.handle();
    batch.light = light.handle();
    expect_refusal(context.light_points(batch), "takes 1600000 bytes");
}

}  // namespace
}  // namespace lambent::test
