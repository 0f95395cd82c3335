#include <gmock/gmock.h>

#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>
#include <numbers>

#include "bench/driver.hpp"
#include "bench/dynamics.hpp"
#include "bench/moving_models.hpp"
#include "bench/ray_kinds.hpp"
#include "bench/report.hpp"

namespace lambent::bench {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr const char* kinds[] = {"camera", "probe", "diffuse"};

glm::vec3 origin_of(const lmb_ray& ray) {
    return glm::make_vec3(ray.origin);
}

glm::vec3 direction_of(const lmb_ray& ray) {
    return glm::make_vec3(ray.direction);
}

glm::vec3 mean_direction(std::span<const lmb_ray> rays) {
    glm::vec3 sum(0.0f);
    for (const lmb_ray& ray : rays) sum += direction_of(ray);
    return sum / static_cast<float>(rays.size());
}

TEST(RayKinds, CameraRaysPassThroughPixelCentres) {
    // Turned to look along -X, and scaled, which must not matter.
    lmb_camera camera{.world_from_camera = {0, 0, -3, 0, 0, 3, 0, 0, 3, 0, 0, 0, 7, 8, 9, 1},
                      .fov_y = std::numbers::pi_v<float> / 2};
    const Rays perspective = camera_rays(camera, {4, 2});
    ASSERT_EQ(perspective.size(), 8u);
    EXPECT_EQ(origin_of(perspective[0]), glm::vec3(0.0f));
    EXPECT_LT(glm::distance(direction_of(perspective[0]), glm::normalize(glm::vec3(-1.0f, 0.5f, 1.5f))), 1e-6f);

    camera.fov_y = 0.0f;
    camera.half_height = 2.0f;
    const lmb_ray last = camera_rays(camera, {4, 2}).back();
    EXPECT_EQ(origin_of(last), glm::vec3(0.0f, -1.0f, -3.0f));
    EXPECT_EQ(direction_of(last), glm::vec3(-1.0f, 0.0f, 0.0f));
}

TEST(RayKinds, EachProbeCoversTheSphereFromOnePointInTheOpen) {
    const Contact contact{{0, 0, 0}, {0, 0, -10}, {0, 0, 1}};
    const Rays rays = probe_rays({&contact, 1}, rays_per_probe + 10);
    ASSERT_EQ(rays.size(), rays_per_probe + 10);
    const std::span<const lmb_ray> first(rays.data(), rays_per_probe);
    for (const lmb_ray& ray : first) EXPECT_EQ(origin_of(ray), origin_of(rays[0]));
    EXPECT_LT(glm::length(mean_direction(first)), 1e-3f);
    EXPECT_NEAR(rays[0].origin[2], -5.0f, 4.0f);
    EXPECT_NE(origin_of(rays.back()), origin_of(rays[0]));
}

TEST(RayKinds, DiffuseRaysFollowTheCosineLaw) {
    const Contact contact{{0, 0, 0}, {-3, -4, 0}, {0.6f, 0.8f, 0.0f}};
    const Rays rays = diffuse_rays({&contact, 1}, 20000);
    for (const lmb_ray& ray : rays) ASSERT_GT(glm::dot(direction_of(ray), contact.normal), 0.0f);
    EXPECT_GT(glm::dot(origin_of(rays[0]) - contact.position, contact.normal), 0.0f);
    EXPECT_LT(glm::distance(mean_direction(rays), 2.0f / 3.0f * contact.normal), 0.01f);
}

TEST(MovingModels, HaveTheSizesThatTheReportNames) {
    const io::Bounds room{glm::dvec3(0.0), glm::dvec3(4.0)};
    const auto triangles = [](const io::Model& model) { return model.meshes.at(0).parts.at(0).indices.size() / 3; };
    EXPECT_EQ(triangles(make_skinned_column(room)), 20'000u);
    const io::Model swarm = make_swarm(room, 16);
    EXPECT_EQ(triangles(swarm), 224u);
    EXPECT_EQ(swarm.instances.size(), 10'000u);
    EXPECT_NE(io::pose_at(swarm, 0.0).back(), io::pose_at(swarm, 0.1).back());
}

TEST(Agreement, ForgivesOnlyRounding) {
    const Rays rays(5);
    const std::vector<lmb_hit> hits{{-1.0f}, {2.0f}, {2.0f}, {2.0f}, {-1.0f}};
    EXPECT_DOUBLE_EQ(agreement(rays, hits, std::vector{-1.0f, 2.0001f, 2.1f, -1.0f, 2.0f}), 0.4);
}

TEST(RayReport, HasTheDriverOnlyWhereItRan) {
    RayFigures figures{"camera", 1.0, 300.0};
    EXPECT_FALSE(json::parse(make_report({}, {&figures, 1}).json).at("camera").contains("driver_mrays"));
    figures.driver = {120.0, 1.0};
    const Report report = make_report({}, {&figures, 1});
    EXPECT_EQ(json::parse(report.json).at("camera").at("driver_mrays"), 120.0);
    EXPECT_THAT(report.text, HasSubstr(" 2.50 "));
}

TEST(MethodReport, SaysWhyThereIsNoResponseTime) {
    MethodFigures figures{"field"};
    EXPECT_THAT(make_report({}, {&figures, 1}).text, HasSubstr("too little from a lamp"));
    figures.dynamics.response = {0.0, 0.5, 1.0};
    EXPECT_THAT(make_report({}, {&figures, 1}).text, HasSubstr("over half of the frames"));
}

// A closed room, far from the origin.
class Benchmark : public testing::Test {
protected:
    void TearDown() override { EXPECT_EQ(host::validation_message_count(), 0u); }

    host::Renderer renderer_;
    io::PlacedModel room_{renderer_.context(), io::load_model(LAMBENT_SCENES "/furnace.glb"),
                          io::placement({5000, 0, 0}, 30)};
    float progress_ = 0.0f;
    Job job_{.renderer = renderer_,
             .models = {&room_},
             .camera = room_.camera().value(),
             .size = VkExtent2D{40, 20},
             .frames = 2,
             .warmup = 1,
             .on_progress = [this](float fraction) { progress_ = fraction; }};
};

TEST_F(Benchmark, NoRayLeavesAClosedRoom) {
    const json report = json::parse(time_rays(job_).json);
    EXPECT_EQ(report.at("rays"), 800);
    EXPECT_EQ(progress_, 1.0f);
    const bool driver_traces = renderer_.device().physical().has_extension(VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME);
    for (const char* kind : kinds) {
        EXPECT_EQ(report.at(kind).at("hit_fraction"), 1.0) << kind;
        EXPECT_TRUE(report.at(kind).at("lambent_mrays").is_number()) << kind;
        EXPECT_EQ(report.at(kind).value("agreement", 0.0) > 0.998, driver_traces) << kind;
    }
}

TEST_F(Benchmark, RefusesAViewOfNothing) {
    job_.camera.world_from_camera[13] += 1e4;
    EXPECT_THAT([&] { time_rays(job_); }, ThrowsMessage<io::InputError>(HasSubstr("sees no surface")));
}

TEST(ResponseTime, OfAnExponentialIsItsNinetyFifthPercentile) {
    std::vector<double> means;
    for (int frame = 1; frame <= 200; ++frame) means.push_back(0.2 + 0.8 * std::pow(0.9, frame));
    EXPECT_EQ(response_time(1.0, means, 0.5), 29 * 0.5);
    EXPECT_FALSE(response_time(1.0, std::span(means).first(20), 0.5));
}

TEST_F(Benchmark, TimesEachRealTimeMethod) {
    for (const char* budget : {"field.rays", "screen.rays", "surfels.rays", "path.cache_rays"})
        ASSERT_EQ(renderer_.context().set_option(budget, "2048"), LMB_OK);
    const json methods = json::parse(time_frames(job_).json).at("methods");
    EXPECT_EQ(progress_, 1.0f);
    EXPECT_TRUE(methods.at("path").contains("response_s"));
    EXPECT_GE(methods.at("path").at("flicker"), 0.0);
    EXPECT_FALSE(methods.contains("reference"));
    EXPECT_TRUE(methods.at("field").at("gi_ms").is_number());
    EXPECT_GT(methods.at("field").at("passes").size(), methods.at("none").at("passes").size());
}

}  // namespace
}  // namespace lambent::bench
