// Animation against closed forms, and a model in a context.
#include <gmock/gmock.h>

#include <random>

#include "io/error.hpp"
#include "io/placed_model.hpp"

namespace lambent::io {
namespace {

using glm::dvec3;
using glm::dvec4;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::Pointwise;
using enum Channel::Property;
using enum Channel::Interpolation;

// Where a channel takes a point of its node.
dvec3 moved(const Channel& channel, double time_s, const dvec3& point = dvec3(0.0)) {
    return pose_at({.nodes = {{}}, .channels = {channel}}, time_s).at(0) * dvec4(point, 1.0);
}

TEST(Animation, StepsAndLinesHoldTheirEnds) {
    Channel channel{0, translation, linear, {1, 3, 3, 4}, {dvec4(10), dvec4(20), dvec4(50), dvec4(60)}};
    const auto samples = [&] {
        std::vector<double> xs;
        for (const double time_s : {-5.0, 1.0, 1.5, 3.0, 3.5, 4.0, 9.0}) xs.push_back(moved(channel, time_s).x);
        return xs;
    };
    EXPECT_THAT(samples(), ElementsAre(10, 10, 12.5, 50, 55, 60, 60));
    channel.interpolation = step;
    EXPECT_THAT(samples(), ElementsAre(10, 10, 10, 50, 50, 60, 60));
}

TEST(Animation, SplinesReproduceAnyCubic) {
    std::mt19937 random(1);
    std::uniform_real_distribution uniform(-2.0, 2.0);
    for (int trial = 0; trial < 100; ++trial) {
        const double a = uniform(random), b = uniform(random), c = uniform(random);
        const auto cubic = [&](double t) { return ((a * t + b) * t + c) * t; };
        Channel channel{0, translation, cubic_spline, {-2.0, uniform(random), 2.0}, {}};
        for (const double t : channel.times_s) {
            const dvec4 slope((3 * a * t + 2 * b) * t + c);
            channel.values.insert(channel.values.end(), {slope, dvec4(cubic(t)), slope});
        }
        channel.values.front() = channel.values.back() = dvec4(1e6);  // the outer tangents play no part
        const double time_s = uniform(random);
        ASSERT_NEAR(moved(channel, time_s).y, cubic(time_s), 1e-12) << trial;
    }
}

TEST(Animation, RotationsTakeTheShortWayAtASteadyRate) {
    constexpr double angle = 2.5;
    for (const double sign : {1.0, -1.0}) {
        const dvec4 turned = sign * dvec4(0, 0, std::sin(angle / 2), std::cos(angle / 2));
        const Channel channel{0, rotation, linear, {0, 1}, {{0, 0, 0, 1}, turned}};
        const dvec3 expected(std::cos(0.2 * angle), std::sin(0.2 * angle), 0);
        EXPECT_LT(glm::distance(moved(channel, 0.2, {1, 0, 0}), expected), 1e-12);
    }
}

TEST(Animation, EqualKeysHoldExactlyStill) {
    const dvec4 key(0.1, 0.2, 0.3, 0.7);
    for (const Channel::Property property : {translation, rotation}) {
        const Channel channel{0, property, linear, {0, 1}, {key, key}};
        for (int frame = 1; frame < 60; ++frame) {
            ASSERT_EQ(moved(channel, frame / 60.0, {1, 2, 3}), moved(channel, -1, {1, 2, 3})) << frame;
        }
    }
}

TEST(Posed, ALightFollowsItsNodeButNotItsScale) {
    const Light spot{0, {.type = LMB_LIGHT_SPOT, .intensity = {1, 1, 1}}};
    Model model{.nodes = {{.transform = {.translation = {0, 0, -1}, .scale = dvec3(5)}}}};
    const lmb_light_desc desc = posed(spot, pose_at(model, 0, placement({10, 20, 30}, 90)));
    EXPECT_THAT(desc.position, Pointwise(DoubleNear(1e-12), {9.0, 20.0, 30.0}));
    EXPECT_THAT(desc.direction, Pointwise(testing::FloatNear(1e-6f), {-1.0f, 0.0f, 0.0f}));
    model.nodes[0].transform.scale = dvec3(0);
    EXPECT_THAT(posed(spot, pose_at(model, 0)).intensity, ElementsAre(0, 0, 0));
}

TEST(Placed, OnlyTheDoorMoves) {
    lmb::Context context;
    PlacedModel placed(context, load_model(LAMBENT_SCENES "/door.glb"));
    const Pose closed = placed.pose();
    placed.set_time(0.5);
    EXPECT_TRUE(placed.pose() == closed);
    placed.set_time(2.0);
    const uint32_t door = placed.model().channels.at(0).target;
    EXPECT_TRUE(placed.pose()[door] != closed[door] && placed.pose()[0] == closed[0]);
    EXPECT_EQ(placed.instances().size(), placed.model().instances.size());
}

TEST(Placed, ACameraGoesByItsOwnNameOrItsNodes) {
    lmb::Context context;
    const PlacedModel placed(context, {.nodes = {{.name = "left"}, {.name = "right", .transform = {{4, 0, 0}}}},
                                       .cameras = {{0, "lens"}, {1, "lens"}}});
    EXPECT_THAT(placed.camera_names(), ElementsAre("lens", "right"));
    EXPECT_EQ(placed.camera().value().world_from_camera[12], 0.0);
    EXPECT_EQ(placed.camera("right").value().world_from_camera[12], 4.0);
    EXPECT_TRUE(placed.camera("lens") && !placed.camera("other"));
}

TEST(Placed, TheLibrarysRefusalNamesTheModel) {
    lmb::Context context;
    const Model model{
        .name = "lamp.glb", .nodes = {{}}, .lights = {{0, {sizeof(lmb_light_desc), LMB_LIGHT_SPOT, {}, {}, {-1}}}}};
    EXPECT_THAT([&] { PlacedModel(context, model); },
                testing::ThrowsMessage<InputError>(testing::StartsWith("lamp.glb: ")));
}

}  // namespace
}  // namespace lambent::io
