// Kinds of fault that users of real-time GI report, each as a small scene with a known answer.
#include <glm/ext/matrix_transform.hpp>

#include "methods.hpp"

namespace lambent::test {
namespace {

class Faults : public testing::TestWithParam<const char*> {
protected:
    Faults() {
        rig.set("method", GetParam()).set("still.frames", "32").set("still.samples", "4").set("still.paths", "256");
    }

    Picture truth(const lmb_camera& camera) {
        Picture picture = rig.set("method", "reference").settle(camera);
        rig.set("method", GetParam());
        return picture;
    }

    void add_daylight() {
        rig.sky(50.0f);
        rig.light(sun({0.4f, -0.8f, 0.3f}, 1000.0f));
    }

    Rig rig;
};

TEST_P(Faults, TunnelEndIsAsBrightFromAnyDistance) {
    rig.sky(1.0f);
    Shape tunnel;
    tunnel.ground(400).box({-3.2f, 0, -0.2f}, {3.2f, 6.2f, 0}).box({-3.2f, 6, 0}, {3.2f, 6.2f, 12});
    rig.add(tunnel.box({-3.2f, 0, 0}, {-3, 6, 12}).box({3, 0, 0}, {3.2f, 6, 12}), lambertian(0.6f));
    const double expected = truth(look({0, 3, 2}, {0, 3, 0}, 30)).mean();
    rig.set("still.frames", "64").renderer.resize({2, 64});
    for (const double distance_m : {2.0, 20.0, 100.0}) {
        EXPECT_CLOSE(rig.settle(look({0, 3, distance_m}, {0, 3, 0}, 40)).center(), expected, 0.12) << distance_m;
    }
}

TEST_P(Faults, SealedHallStaysBlackInEveryCorner) {
    add_daylight();
    rig.add(Shape().walls({-15, 0, -15}, {15, 6, 15}, 0.1f).ground(200), lambertian(0.8f));
    for (int corner = 0; corner < 8; ++corner) {
        const dvec3 eye(corner & 1 ? 14.7 : -14.7, corner & 2 ? 5.7 : 0.3, corner & 4 ? 14.7 : -14.7);
        const dvec3 middle(0, 3, 0);
        EXPECT_EQ(rig.draw(look(eye, middle), 4).max(), 0.0) << corner;
        EXPECT_EQ(rig.draw(look(eye, eye + glm::sign(eye - middle)), 4).max(), 0.0) << corner;
    }
}

TEST_P(Faults, SmallTurnedRoomsStayBlackWithThinWallsOrSheets) {
    add_daylight();
    rig.add(Shape().ground(100), lambertian(0.8f));
    const std::array rooms{Shape().walls({-1.5f, 0, -1.5f}, {1.5f, 3, 1.5f}, 0.02f),
                           Shape().box({-1.5f, -0.1f, -1.5f}, {1.5f, 3, 1.5f})};
    for (size_t i = 0; i < rooms.size(); ++i) {
        const dvec3 place(10.0 * static_cast<double>(i), 0, 0);
        rig.add(rooms[i], lambertian(0.8f), glm::rotate(glm::translate(identity, place), pi / 6, {0, 1, 0}));
        for (const dvec3 target : {dvec3(2, 0, 0.5), dvec3(-2, 3, -0.5)}) {
            EXPECT_EQ(rig.draw(look(place + dvec3(0, 1.5, 0), place + target, 100), 16).max(), 0.0) << i;
        }
    }
}

TEST_P(Faults, WallLitThroughASlitIsSmooth) {
    rig.sky(10.0f);
    Shape room;
    room.quad({-2, 0, 2}, {4, 0, 0}, {0, 0, -4}).quad({-2, 3, 2}, {4, 0, 0}, {0, 0, -4});
    room.quad({-2, 0, -2}, {4, 0, 0}, {0, 3, 0}).quad({-2, 0, 2}, {0, 0, -4}, {0, 3, 0});
    room.quad({2, 0, 2}, {0, 0, -4}, {0, 3, 0});
    room.quad({-2, 0, 2}, {4, 0, 0}, {0, 1.4f, 0}).quad({-2, 1.6f, 2}, {4, 0, 0}, {0, 1.4f, 0});
    rig.add(room, lambertian(0.7f));
    // A sixth of a wide picture, with a sixth of the default rays.
    with_rays(rig, 16384).set("still.frames", "64").renderer.resize({8, 27});
    const lmb_camera camera = look({0, 1.5, 1}, {0, 1.5, -2}, 40);
    const Picture wall = rig.settle(camera);
    EXPECT_CLOSE(wall.mean(), truth(camera).mean(), 0.04);

    // A blotch is a pixel that differs from the mean of its neighbours a probe's spacing away.
    double roughness = 0.0;
    const ivec2 inner = wall.size() - 6;
    for (int i = 0; i < inner.x * inner.y; ++i) {
        const ivec2 p = ivec2(i % inner.x, i / inner.x) + 3;
        const vec3 around =
            wall.at(p + ivec2(3, 0)) + wall.at(p - ivec2(3, 0)) + wall.at(p + ivec2(0, 3)) + wall.at(p - ivec2(0, 3));
        roughness += std::abs(4.0 * wall.at(p).g / around.g - 1.0) / (inner.x * inner.y);
    }
    EXPECT_LT(roughness, 0.025);
}

TEST_P(Faults, PictureScalesExactlyWithItsLightAndRepeats) {
    rig.add(Shape().box({-1, 0, -1}, {1, 2, 1}).box({-0.5f, 0, -0.5f}, {0.1f, 0.8f, 0}), lambertian(0.7f));
    const lmb_light light = rig.light(lamp({0, 1.8, 0}, 1.0f));
    const auto fresh_picture = [&](float scale) {
        rig.change(light, lamp({0, 1.8, 0}, scale));
        rig.set("method", "none").draw(look({0, 1, 0.9}, {0, 1, 0}));
        Picture picture = rig.set("method", GetParam()).draw(look({0, 1, 0.9}, {0, 1, 0}), 12);
        for (float& value : picture.image.rgb) value /= scale;
        return picture;
    };
    const Picture unit = fresh_picture(1.0f);
    for (const float scale : {1.0f, 1e-3f, 1e5f}) EXPECT_LT(relative_error(fresh_picture(scale), unit), 1e-4) << scale;
}

// The pillar is about one cell wide, and is moved across the grid in steps of a fraction of a cell.
TEST_P(Faults, PillarOnAProbeLeavesNoDarkSpot) {
    rig.sky(1.0f);
    rig.add(Shape().ground(100), lambertian(1.0f));
    const lmb_instance pillar = rig.add(Shape().box({-0.1f, 0, -0.1f}, {0.1f, 2, 0.1f}), lambertian(1.0f));
    rig.set("still.frames", "8");
    for (const double shift : {0.0, 0.05, 0.125}) {
        rig.move(pillar, glm::translate(identity, {shift, 0.0, shift}));
        const Picture white = rig.settle(look({1, 1.5, 3}, {0, 0.3, 0}));  // white things vanish under a uniform sky
        EXPECT_GT(white.min(), 0.93) << shift;
        EXPECT_LT(white.max(), 1.03) << shift;
    }
}

TEST_P(Faults, PlaneUnderUniformSkyIsExactInEveryFrame) {
    rig.sky(2.0f);
    const dmat4 tilt = glm::rotate(identity, 0.3, {1.0, 0.0, 2.0});
    rig.add(Shape().ground(200), lambertian(0.5f), tilt);
    for (int frame = 0; frame < 12; ++frame) {
        const Picture plane = rig.draw(look({0.3 * frame, 4, 0}, {0.3 * frame, -1, -3}, 50));
        EXPECT_NEAR(plane.min(), 1.0, 2e-3) << frame;
        EXPECT_NEAR(plane.max(), 1.0, 2e-3) << frame;
    }
}

TEST_P(Faults, GlowingBoxSettlesAtTheSumOfAllBounces) {
    rig.renderer.resize({16, 9});
    with_rays(rig, 4096).set("still.samples", "16");
    double x = 0.0;
    for (const auto& [white, tolerance] : {std::pair(0.5f, 0.03), std::pair(0.9f, 0.03), std::pair(0.99f, 0.1)}) {
        x += 100.0;
        rig.add(Shape().box(vec3(-1), vec3(1)), lambertian(white, 1.0f), glm::translate(identity, {x, 0.0, 0.0}));
        EXPECT_CLOSE(rig.settle(look({x, 0.2, 0.5}, {x + 1, 0, -1})).mean(), 1.0 / (1.0 - white), tolerance) << white;
    }
}

TEST_P(Faults, VastPlaneHasNoStepAtAnyClipmapEdge) {
    rig.sky(1.0f);
    rig.light(sun({0, -0.6f, 0.8f}, 2.0f));
    rig.add(Shape().ground(2000), lambertian(0.5f));
    rig.renderer.resize({8, 360});
    // From 1.7 m to 650 m away.
    const Picture plane = rig.draw(look({0, 1.7, 0}, {0, 1.7 - std::tan(glm::radians(22.65)), -1}, 45), 8);
    const double expected = 0.5 * (1.0 + 2.0 * 0.6 / pi);
    EXPECT_CLOSE(plane.min(), expected, 2e-3);
    EXPECT_CLOSE(plane.max(), expected, 2e-3);
}

TEST_P(Faults, TinyBrightEmitterLightsItsBox) {
    rig.add(Shape().box({-2, 0, -2}, {2, 3, 2}), lambertian(0.7f));
    rig.add(Shape().box({0.5f, 2, 1.5f}, {0.504f, 2.004f, 1.504f}), lambertian(0.0f, 1e6f));
    rig.set("still.paths", "64");
    const lmb_camera camera = look({0, 1.5, 1}, {0, 1.2, -2});
    EXPECT_CLOSE(rig.settle(camera).mean(), truth(camera).mean(), 0.03);
}

TEST_P(Faults, SceneFarFromTheOriginLooksTheSame) {
    const auto picture_at = [&](dvec3 place) {
        const dmat4 transform = glm::rotate(glm::translate(identity, place), 0.4, {0, 1, 0});
        rig.add(Shape().walls({-0.2f, 0, -0.2f}, {0.2f, 0.3f, 0.2f}, 0.002f), lambertian(0.7f), transform);
        rig.light(lamp(place + dvec3(0.1, 0.25, 0), 1.0f));
        return rig.settle(look(place + dvec3(0, 0.15, 0.15), place + dvec3(0, 0.1, 0)));
    };
    const Picture near = picture_at({0, 0, 0});
    EXPECT_LT(relative_error(picture_at({3000, 100, -4000}), near), 0.03);
}

FOR_REAL_TIME_METHODS(Faults);

TEST(Reference, SumsHundredsOfBounces) {
    Rig rig({8, 8});
    rig.set("method", "reference").set("still.paths", "32");
    rig.add(Shape().box(vec3(-1), vec3(1)), lambertian(0.99f, 1.0f));
    EXPECT_CLOSE(rig.settle(look({0, 0, 0}, {1, 0, -1})).mean(), 100.0, 0.03);
}

}  // namespace
}  // namespace lambent::test
