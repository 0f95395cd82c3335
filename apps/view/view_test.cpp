// The parts of the viewer that need no window.
#include <gmock/gmock.h>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "cli/shot/camera.hpp"
#include "cli/shot/values.hpp"
#include "view/navigation.hpp"
#include "view/pacer.hpp"
#include "view/render_command.hpp"

namespace lambent::view {
namespace {

MATCHER_P3(IsAt, x, y, z, "") {
    *result_listener << "it is at " << arg.x << ", " << arg.y << ", " << arg.z;
    return glm::distance(arg, glm::dvec3(x, y, z)) < 1e-9;
}

constexpr double quarter_turn = glm::radians(90.0);
const LookAt ahead{.eye = {0, 1, 2}, .target = {0, 1, 0}, .fov_y_degrees = 90};

TEST(Navigation, LookKeepsTheEyeAndOrbitKeepsTheTarget) {
    EXPECT_THAT(look(ahead, {quarter_turn, 0}).target, IsAt(2, 1, 2));
    EXPECT_EQ(look(ahead, {1, 1}).eye, ahead.eye);
    EXPECT_THAT(orbit(ahead, {quarter_turn, 0}).eye, IsAt(-2, 1, 0));
    EXPECT_THAT(orbit(orbit(ahead, {2, -1}), {-2, 1}).eye, IsAt(0, 1, 2));
}

TEST(Navigation, NeverTurnsOverThePole) {
    const LookAt up = look(ahead, {0, 3});
    EXPECT_GT(up.target.y, 2.99);
    EXPECT_LT(up.target.z, up.eye.z);
    EXPECT_THAT(look({.eye = {0, 1, 0}, .target = {0, 0, 0}}, {0, quarter_turn}).target, IsAt(0, 1, -1));
}

TEST(Navigation, PansDolliesAndFlies) {
    EXPECT_THAT(pan(ahead, {0.5, 0.25}).target, IsAt(-2, 2, 0));  // the picture is 4 m high at the target
    EXPECT_THAT(dolly(ahead, 0.5).eye, IsAt(0, 1, 1));
    EXPECT_GT(dolly(ahead, 0.0).eye.z, 0.0);
    EXPECT_THAT(fly(look(ahead, {quarter_turn, 0}), {1, 2, 3}).eye, IsAt(3, 3, 3));
}

TEST(Navigation, TakesOverFromACamera) {
    const LookAt view = view_of(cli::make_camera({{1, 2, 3}, {4, 6, 3}, 35}), 5.0);
    EXPECT_THAT(view.target, IsAt(4, 6, 3));
    EXPECT_NEAR(view.fov_y_degrees, 35, 1e-4);
}

// The divisors of the frames drawn until the pacer pauses, on a device that takes `full_ms` at full size.
std::vector<uint32_t> play(Pacer& pacer, double full_ms, bool user_active = false) {
    std::vector<uint32_t> divisors;
    while (const std::optional<uint32_t> divisor = pacer.next(user_active)) {
        divisors.push_back(*divisor);
        pacer.measured(full_ms / (*divisor * *divisor));
    }
    return divisors;
}

TEST(Pacer, FindsADraftSizeThenSharpensOnceTheUserRestsThenStops) {
    Pacer pacer(true);
    EXPECT_EQ(play(pacer, 200.0, true).back(), 2u);
    EXPECT_FALSE(pacer.sharp());
    EXPECT_THAT(play(pacer, 200.0), testing::Each(1u));
    EXPECT_TRUE(pacer.settled());
    pacer.relight();
    EXPECT_EQ(play(pacer, 1500.0, true).back(), 5u);
}

TEST(Pacer, LeavesAFastDeviceAtFullSize) {
    Pacer pacer(false);
    EXPECT_THAT(play(pacer, 5.0, true), testing::Each(1u));
    EXPECT_TRUE(pacer.settled());
    pacer.require(5000);
    pacer.repaint();
    EXPECT_EQ(play(pacer, 5.0).size(), 1u + 5000u);
}

TEST(RenderCommand, HoldsTheWholeView) {
    const cli::StageDesc stage{.scene = {"/my scenes/it's.glb"},
                               .added = {{"/chair.glb", {1, 0, -2.5}, 90}},
                               .camera = LookAt{{-1, 2, 3}, {0, 0, 0}, 40},
                               .sun = cli::SunDesc{{0, -1, 0}, {3, 2, 1}},
                               .sky = std::filesystem::path("/$HOME.hdr")};
    EXPECT_EQ(render_command(stage, {{"aov", "indirect"}}, {640, 360}),
              R"(lambent render '/my scenes/it'\''s.glb' --size=640x360 --camera=-1,2,3:0,0,0:40 --sun=0,-1,0:3,2,1 )"
              R"(--sky='/$HOME.hdr' --add=/chair.glb@1,0,-2.5,90 --set=aov=indirect -o view.png)");
}

TEST(RenderCommand, KeepsTheAimOfAFarCamera) {
    const LookAt far{{6378137.123, 0, 0}, {6378137.456, 0, -1}};
    const auto read = std::get<LookAt>(cli::parse_camera(cli::spell(far)));
    EXPECT_NEAR(read.target.x - read.eye.x, 0.333, 1e-4);
}

}  // namespace
}  // namespace lambent::view
