// Light in scenes that change: how fast it follows, how still it holds, and what it leaves behind.
#include <glm/ext/matrix_transform.hpp>

#include "io/placed_model.hpp"
#include "methods.hpp"

namespace lambent::test {
namespace {

dmat4 at(double x, double y, double z) {
    return glm::translate(identity, {x, y, z});
}

class Changes : public testing::TestWithParam<const char*> {
protected:
    Changes() { rig.set("method", GetParam()).set("field.resolution", "24"); }

    void add_room(float albedo = 0.7f) { rig.add(Shape().box({-4, 0, -2}, {4, 3, 2}), lambertian(albedo)); }

    // The same scene with no past.
    Picture afresh(const lmb_camera& camera, int frames) {
        rig.set("method", "none").draw(camera);
        return rig.set("method", GetParam()).draw(camera, frames);
    }

    Rig rig{{32, 18}};
    const lmb_camera facing_wall = look({0, 1.5, 1.8}, {0, 1.3, -2}, 70);
};

// The share of the way from `from` to `to`.
double covered(double value, double from, double to) {
    return (value - from) / (to - from);
}

TEST_P(Changes, SwitchedLampIsFollowedInAQuarterOfASecondAndLeavesNothing) {
    add_room();
    rig.light(lamp({-3, 2, 1}, 1.0f));
    const lmb_light light = rig.light(lamp({2, 2.5, 0}, 0.0f));
    const double dim = rig.draw(facing_wall, 30).mean();
    rig.change(light, lamp({2, 2.5, 0}, 10.0f));
    const double bright = rig.draw(facing_wall, 30).mean();
    for (const int fps : {30, 120}) {
        const float delta_s = 1.0f / static_cast<float>(fps);
        rig.change(light, lamp({2, 2.5, 0}, 0.0f));
        EXPECT_NEAR(covered(rig.draw(facing_wall, fps / 4, delta_s).mean(), bright, dim), 1.0, 0.05) << fps;
        EXPECT_CLOSE(rig.draw(facing_wall, 15, 0.05f).mean(), dim, 0.05) << fps;
        rig.change(light, lamp({2, 2.5, 0}, 10.0f));
        EXPECT_NEAR(covered(rig.draw(facing_wall, fps / 4, delta_s).mean(), dim, bright), 1.0, 0.05) << fps;
    }
}

TEST_P(Changes, DoorIsFollowedInAQuarterOfASecond) {
    io::PlacedModel model(rig.context(), io::load_model(LAMBENT_SCENES "/door.glb"));
    const lmb_camera camera = model.camera().value_or(lmb_camera{});
    with_rays(rig, 16384).set("path.cache_rays", "32768").renderer.resize({64, 36});
    const double closed = rig.draw(camera, 20).mean();
    const auto swing = [&](double from_s, double to_s) {
        for (int step = 1; step <= 3; ++step) {
            model.set_time(glm::mix(from_s, to_s, step / 3.0));
            rig.draw(camera, 1, 1.0f / 30.0f);
        }
        return rig.draw(camera, 7, 1.0f / 30.0f).mean();
    };
    const double opening = swing(1.0, 1.1);
    const double open = rig.draw(camera, 20, 1.0f / 30.0f).mean();
    EXPECT_GT(open, 1.5 * closed);
    EXPECT_NEAR(covered(opening, closed, open), 1.0, 0.05);
    EXPECT_NEAR(covered(swing(1.1, 1.0), open, closed), 1.0, 0.05);
}

// A sunlit room is steady, and its ceiling keeps the bounce of a patch that is out of view.
TEST_P(Changes, SunPatchIsSteadyAndLightsTheCeilingFromOutOfView) {
    Shape room;
    room.ground(4).quad({-2, 3, 2}, {4, 0, 0}, {0, 0, -4}).quad({-2, 0, -2}, {4, 0, 0}, {0, 3, 0});
    room.quad({-2, 0, 2}, {0, 0, -4}, {0, 3, 0}).quad({2, 0, 2}, {0, 0, -4}, {0, 3, 0});
    rig.add(room.quad({-2, 2, 2}, {4, 0, 0}, {0, 1, 0}), lambertian(0.6f));
    rig.light(sun({0, -1, -1}, 10.0f));
    const lmb_camera wide = look({0, 1.5, 1.9}, {0, 1.5, 0}, 120);
    rig.renderer.resize({48, 24});
    const Picture before = rig.draw(wide, 120).shrunk(8);
    EXPECT_LT(relative_error(rig.draw(wide).shrunk(8), before), 0.003);
    EXPECT_LT(relative_error(rig.draw(wide, 29).shrunk(8), before), 0.01);

    const lmb_camera ceiling = look({0, 1.5, 1.9}, {0, 3, 0}, 30);
    const double kept = rig.draw(ceiling, 70).mean();
    EXPECT_CLOSE(kept, rig.set("method", "reference").draw(ceiling, 32).mean(), 0.05);
}

TEST_P(Changes, WallPointKeepsItsLightAsTheCameraMoves) {
    // An L, turned off the axes, with the lamp round the corner.
    Shape corridor = Shape().box({-1, 0, -7}, {7, 2.5f, 7}).box({1, 0, -5}, {7, 2.5f, 7});
    const dmat4 turn = glm::rotate(identity, 0.5, {0, 1, 0});
    const auto turned = [&](dvec3 point) { return dvec3(turn * glm::dvec4(point, 1.0)); };
    rig.add(corridor, lambertian(0.7f), turn);
    rig.light(lamp(turned({4, 2, -6}), 10.0f));
    rig.set("aov", "indirect");
    const auto from = [&](double z) { return look(turned({-0.5, 1.3, z}), turned({-0.2, 1.3, -7}), 20); };
    const double standing = rig.draw(from(3.0), 40).center(4);
    for (int step = 1; step <= 60; ++step) {
        const double moving = rig.draw(from(3.0 - 0.1 * step)).center(4);
        if (step % 10 == 0) {
            EXPECT_CLOSE(moving, standing, 0.1) << step;
        }
    }
}

TEST_P(Changes, MovedEmitterLeavesNoGlow) {
    add_room(0.5f);
    const lmb_instance ball =
        rig.add(Shape().box(vec3(-0.2f), vec3(0.2f)), lambertian(0.0f, 20.0f), at(-2.5, 0.5, -1.4));
    const lmb_camera left = look({-2, 1.5, 1.8}, {-2.5, 1, -2}, 40);
    const double glowing = rig.draw(left, 20).mean();
    rig.move(ball, at(2.5, 0.5, -1.4));
    const double after = rig.draw(left, 30).mean();
    const double fresh = afresh(left, 30).mean();
    EXPECT_GT(glowing, 4.0 * fresh);
    EXPECT_CLOSE(after, fresh, 0.1);
}

TEST_P(Changes, LampCrossingAFloorLeavesNoTrail) {
    rig.add(Shape().box({-3, 0, -2}, {3, 6, 2}), lambertian(0.5f));
    const lmb_light light = rig.light(lamp({-1, 0.4, 0}, 1.0f));
    rig.light(lamp({0, 2.9, 0}, 0.01f));
    rig.renderer.resize({128, 32});
    Picture floor = rig.draw(look_down(0.5), 5);
    for (int frame = 1; frame <= 30; ++frame) {
        rig.change(light, lamp({-1 + frame / 30.0, 0.4, 0}, 1.0f));
        floor = rig.draw(look_down(0.5));
    }
    // At 2 m/s the lamp has come from the left to the middle of a symmetrical room.
    EXPECT_CLOSE(floor.mean({0, 0}, {48, 32}), floor.mean({80, 0}, {128, 32}), 0.15);
}

// All is white under a uniform sky, so any shading at all is a fault.
TEST_P(Changes, BallSlidingAlongAWallLeavesNoDarkPatch) {
    rig.sky(1.0f);
    rig.add(Shape().quad({-10, -10, 0}, {20, 0, 0}, {0, 20, 0}), lambertian(1.0f));
    const lmb_instance ball = rig.add(Shape().box(vec3(-0.5f), vec3(0.5f)), lambertian(1.0f), at(-2, 0, 0.6));
    const lmb_camera camera = look({0, 1, 4}, {0, 0, 0});
    rig.draw(camera, 20);
    for (int frame = 1; frame <= 60; ++frame) {
        rig.move(ball, at(-2 + frame / 20.0, 0, 0.6));
        EXPECT_GT(rig.draw(camera).min(), 0.85) << frame;
    }
}

TEST_P(Changes, RaysStayWithinBudgetAtSpeedAndThroughATeleport) {
    rig.sky(1.0f);
    rig.light(sun({0.3f, -1, 0.2f}, 3.0f));
    Shape street = Shape().ground(2000);
    for (float z = 0; z > -900; z -= 30) street.box({5, 0, z - 20}, {20, 15, z}).box({-20, 0, z - 20}, {-5, 15, z});
    rig.add(street, lambertian(0.5f));
    for (int frame = 0; frame < 24; ++frame) {
        const double z = -frame * 50.0 / 60.0 - (frame >= 16 ? 700.0 : 0.0);
        EXPECT_GT(rig.draw(look({0, 1.7, z}, {0, 1.7, z - 1})).min(), 0.0) << frame;
    }
    // Each of the 8192 may bring a shadow and a bounce ray, and half as many again carry on from the last frame.
    // The rest is for links, or for the pixels' own rays.
    for (const host::FrameStats& frame : rig.renderer.take_stats()) EXPECT_LT(frame.rays, 5u * 8192u);
}

TEST_P(Changes, SwitchingOffAndOnOrResizingEqualsAFreshStart) {
    add_room();
    rig.light(lamp({2, 2.5, 0}, 10.0f));
    rig.renderer.resize({37, 23});
    const Picture fresh = rig.draw(facing_wall, 10);
    rig.renderer.resize({32, 18});
    rig.draw(look({-3, 1, 0}, {3, 2, 1}), 10);
    rig.renderer.resize({37, 23});
    EXPECT_CLOSE(rig.draw(facing_wall, 10).mean(), fresh.mean(), 0.05);
    EXPECT_LT(relative_error(afresh(facing_wall, 10), fresh), 1e-6);
}

FOR_REAL_TIME_METHODS(Changes);

TEST(History, HurriesAfterALargeChangeButNotASmallOne) {
    Rig rig({32, 18});
    rig.add(Shape().box({-4, 0, -2}, {4, 3, 2}), lambertian(0.7f));
    const lmb_light light = rig.light(lamp({2, 2.5, 0}, 1.0f));
    const lmb_camera camera = look({0, 1.5, 1.8}, {0, 1.3, -2}, 70);
    const auto hurries_after = [&](float intensity) {
        rig.draw(camera, 20, 0.1f);
        rig.change(light, lamp({2, 2.5, 0}, intensity));
        rig.draw(camera, 12);
        return std::ranges::count(rig.renderer.take_stats().back().passes, "surface_cache/relay",
                                  &host::PassTime::name);
    };
    EXPECT_FALSE(hurries_after(1.01f));
    EXPECT_TRUE(hurries_after(3.0f));
}

// With a new value's share at 0.1 a frame, a step from 1 to 0.2 reads 0.2 + 0.8 * 0.9^k.
TEST(History, WithoutAdaptationIsAnExponentialAverageInSeconds) {
    for (const int stride : {1, 4}) {
        Rig rig({2, 2});
        rig.set("history.adaptive", "false").set("history.steady", std::to_string(-1.0 / 60.0 / std::log(0.9)));
        rig.set("field.resolution", "8").set("field.rays", "65536").set("field.smoothing", "0").set("debug.paths", "0");
        rig.sky(1.0f);
        rig.add(Shape().ground(100), lambertian(0.5f));
        rig.check(rig.context().inspect_pixel(1, 1));
        const auto after = [&](int frames) {
            rig.draw(look_down(1.0), frames / stride, static_cast<float>(stride) / 60.0f);
            rig.renderer.take_stats();
            auto report = lmb::make<lmb_pixel_report>();
            EXPECT_TRUE(rig.context().get_pixel_report(report));
            return report.irradiance[1] / pi;
        };
        EXPECT_NEAR(after(80), 1.0, 1e-4);
        rig.sky(0.2f);
        if (stride == 1) {
            EXPECT_NEAR(after(1), 0.920, 1e-3);
            EXPECT_NEAR(after(9), 0.479, 1e-3);
            EXPECT_NEAR(after(20), 0.234, 1e-3);
        } else {
            for (int k = 4; k <= 32; k += 4) EXPECT_NEAR(after(4), 0.2 + 0.8 * std::pow(0.9, k), 2e-3) << k;
        }
    }
}

}  // namespace
}  // namespace lambent::test
