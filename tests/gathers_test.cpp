// What screen probes and surfels promise beyond the faults that all methods are tested for.
#include <glm/ext/matrix_transform.hpp>

#include "methods.hpp"

namespace lambent::test {
namespace {

// A lamp-lit room with something in it.
lmb_camera furnish(Rig& rig) {
    rig.add(Shape().box({-3, 0, -3}, {3, 3, 3}).box({-1, 0, -1.5f}, {0, 1, -0.5f}), lambertian(0.7f));
    rig.light(lamp({1.5, 2.2, 0}, 5.0f));
    return look({0.5, 1.6, 2.5}, {0, 1, -1});
}

class Probes : public testing::TestWithParam<const char*> {};

TEST_P(Probes, AreExplainedAuditedAndDrawn) {
    Rig rig;
    const lmb_camera camera = furnish(rig);
    rig.set("method", GetParam()).set("aov", "irradiance").set("debug.paths", "0");
    const auto [picture, report] = inspect(rig, camera, {34, 10}, 30);
    EXPECT_EQ(report.verdict, LMB_VERDICT_SOUND) << report.table;
    ASSERT_GE(report.probe_count, 2u);
    double weight = 0.0;
    double light = 0.0;
    for (const lmb_probe_report& probe : std::span(report.probes, report.probe_count)) {
        EXPECT_NEAR(probe.weight * report.total_weight,
                    probe.trilinear * probe.wrap * probe.chebyshev * probe.confidence, 1e-5);
        EXPECT_LT(glm::distance(glm::make_vec3(probe.position), glm::make_vec3(report.position)), 1.0);
        EXPECT_TRUE(probe.visible);
        weight += probe.weight;
        light += probe.weight * probe.irradiance[1];
    }
    EXPECT_NEAR(weight, 1.0, 1e-5);
    // Screen probes are one frame's share of the pixel.
    EXPECT_CLOSE(light, report.irradiance[1], GetParam() == std::string("screen") ? 0.15 : 1e-3);

    const lmb_audit_report verdicts = audit(rig, camera);
    EXPECT_LT(verdicts.leak_fraction + verdicts.miss_fraction, 0.01f);
    const Picture spheres =
        rig.set("aov", "color").set("debug.probes", "sky_visibility").set("debug.probe_scale", "10").draw(camera);
    EXPECT_LT(spheres.mean(), 0.04);  // no probe sees the sky, and they hide the room
}

FOR_METHODS(Probes, "screen", "surfels");

TEST(ScreenProbes, AreAddedOnWhatIsThinnerThanATile) {
    const auto misses = [](const char* adaptive) {
        Rig rig({96, 54});
        rig.set("method", "screen").set("screen.rays", "4096").set("screen.adaptive_placement", adaptive).sky(1.0f);
        Shape fence = Shape().quad({-9, -9, -8}, {18, 0, 0}, {0, 18, 0});
        for (int post = -3; post <= 3; ++post)
            fence.quad({0.57f * static_cast<float>(post), -3, -2}, {0.09f, 0, 0}, {0, 6, 0});
        rig.add(fence, lambertian(0.5f));
        return audit(rig, look({0, 0, 0}, {0, 0, -1})).miss_fraction;
    };
    EXPECT_GT(misses("false"), 0.03f);
    EXPECT_LT(misses("true"), 0.003f);
}

TEST(Surfels, FollowRigidAndSkinnedMotion) {
    Rig rig({33, 33});
    rig.set("method", "surfels").set("debug.paths", "0").sky(1.0f);
    const Shape sheet = Shape().ground(4);
    const std::vector<uint16_t> joints(16, 0);
    const std::vector<glm::vec4> weights(4, {1, 0, 0, 0});
    auto part = lmb::make<lmb_mesh_part>();
    rig.check(rig.context().add_material(lambertian(0.5f), part.material));
    part.vertex_count = 4;
    part.triangle_count = 2;
    part.indices = sheet.indices.data();
    part.positions = &sheet.positions[0].x;
    const lmb_mesh_part rigid = part;
    part.joints[0] = joints.data();
    part.joint_weights[0] = &weights[0].x;

    double x = 0.0;
    for (const lmb_mesh_part& each : {rigid, part}) {
        x += 20.0;
        lmb_mesh mesh = 0;
        rig.check(rig.context().add_mesh(nullptr, {&each, 1}, mesh));
        const lmb_instance instance = rig.place(mesh, glm::translate(identity, {x, 0, 0}));
        rig.check(rig.context().mark_moving(instance));
        if (each.joints[0]) rig.check(rig.context().set_joints(instance, glm::value_ptr(glm::mat4(1.0f)), 1));
        const lmb_probe_report before = inspect(rig, look_down(1.0, x), {16, 16}, 12).report.probes[0];

        const glm::mat4 shift = glm::translate(glm::mat4(1.0f), {0.7f, 0.2f, 0.0f});
        if (each.joints[0]) {
            rig.check(rig.context().set_joints(instance, glm::value_ptr(shift), 1));
        } else {
            rig.move(instance, glm::translate(dmat4(shift), {x, 0, 0}));
            // Another view's frames use the motion up.
            Rig(rig, {4, 4}).set("method", "none").draw(look_down(1.0), 2);
        }
        const lmb_pixel_report report = inspect(rig, look_down(1.0, x + 0.7), {16, 16}).report;
        const std::span probes(report.probes, report.probe_count);
        const auto after = std::ranges::find(probes, before.index, &lmb_probe_report::index);
        ASSERT_NE(after, probes.end()) << x;
        EXPECT_EQ(after->age, before.age + 1);
        EXPECT_LT(glm::distance(glm::make_vec3(after->position) - glm::make_vec3(before.position), dvec3(shift[3])),
                  0.01);
    }
}

// The camera passes through a sheet, from daylight into a closed room that shares its floor.
void add_closet(Rig& rig) {
    rig.sky(100.0f);
    rig.add(Shape().ground(20).box({0, -1, -3}, {3, 6, 3}), lambertian(0.5f));
}

TEST(Surfels, DoNotReachAlongAFloorThroughAWall) {
    Rig rig({33, 33});
    add_closet(rig);
    rig.set("method", "surfels")
        .set("surfels.rays", "2048")
        .set("debug.paths", "0")
        .draw(look({-1, 2, 0}, {0, 0, 0}), 10);
    const lmb_pixel_report report = inspect(rig, look({1, 2, 0}, {0.02, 0, 0}), {16, 16}).report;
    int outside = 0;
    for (const lmb_probe_report& surfel : std::span(report.probes, report.probe_count)) {
        if (surfel.position[0] > 0.0) continue;
        ++outside;
        EXPECT_EQ(surfel.weight, 0.0f);
    }
    EXPECT_GT(outside, 0);
}

TEST(Field, ForgetsItsLinksWhenTheCameraPassesAWall) {
    Rig rig({33, 33});
    add_closet(rig);
    const double outside = rig.set("aov", "irradiance").draw(look({-1, 2, 0}, {0, 0, 0}), 20).mean();
    EXPECT_LT(rig.draw(look({1, 2, 0}, {0, 0, 0}), 2).mean(), 0.02 * outside);
}

// The cells at the wall's foot hold both sides, and not all of them are in view as the camera passes.
TEST(Field, ForgetsItsLinksWhenTheCameraGlidesThroughAWall) {
    Rig rig({33, 33});
    add_closet(rig);
    rig.set("aov", "irradiance");
    const auto from = [](int step) { return look({0.1 * step + 0.05, 2, 0}, {0, 0, 0}); };
    const double outside = rig.draw(from(-8), 30).mean();
    for (int step = -7; step < 7; ++step) rig.draw(from(step));
    const Picture inside = rig.draw(from(7));
    EXPECT_LT(inside.mean(), 0.02 * outside);
    EXPECT_LT(inside.max(), 0.1 * outside);
}

// At the edge that comes into view, neither the blocks nor the cells that they have not marked have any light.
TEST(Field, LeavesNoBlackSliverInAQuickTurn) {
    Rig rig({203, 90});
    rig.set("aov", "irradiance").set("field.resolution", "12").sky(1.0f);
    rig.add(Shape().ground(200), lambertian(0.0f));
    const auto turned = [](int step) { return look({0, 2, 0}, {std::sin(0.19 * step), 1, std::cos(0.19 * step)}, 15); };
    rig.draw(turned(0), 4, 0.2f);
    for (int step = 1; step < 12; ++step) EXPECT_GT(rig.draw(turned(step)).min(), 0.9 * pi) << step;
}

// More pixels than the list of strays holds have no light in their blocks.
TEST(Field, LightsAllOfAViewThatIsSuddenlyNew) {
    Rig rig({640, 416});
    rig.set("aov", "irradiance").set("history.adaptive", "false").set("field.resolution", "8").sky(1.0f);
    const lmb_mesh floor = rig.mesh(Shape().ground(2000), lambertian(0.0f));
    rig.place(floor, glm::translate(identity, {0.0, -100.0, 0.0}));
    const lmb_instance raised = rig.place(floor, glm::translate(identity, {0.0, -101.0, 0.0}));
    rig.check(rig.context().mark_moving(raised));
    const lmb_camera camera = look({0, 2, 0.01}, {0, 0, 0});
    rig.draw(camera, 3);
    rig.move(raised, identity);
    EXPECT_CLOSE(rig.draw(camera).min(), pi, 0.01);
}

// The clock would hurry for so large a change, but not for a wall in a small part of the view.
TEST(Field, CutsItsLinksThroughAWallAsSoonAsThatIsAdded) {
    Rig rig({33, 33});
    rig.set("history.adaptive", "false").set("debug.paths", "0").set("field.resolution", "12").sky(1.0f);
    rig.add(Shape().ground(20), lambertian(0.5f));
    const lmb_camera camera = look({1, 2, 0}, {0.1, 0, 0});
    rig.draw(camera, 30);
    rig.add(Shape().quad({0.07f, -1, -9}, {0, 9, 0}, {0, 0, 18}), lambertian(0.5f));
    const lmb_pixel_report report = inspect(rig, camera, {16, 16}).report;
    int hidden = 0;
    for (const lmb_probe_report& probe : std::span(report.probes, report.probe_count)) {
        if (!probe.allocated || probe.visible) continue;
        ++hidden;
        EXPECT_EQ(probe.weight, 0.0f);
    }
    EXPECT_GT(hidden, 0);
}

// Most cells hold both a slat in the open and the dark wall behind it, so any one pixel would misjudge their links.
TEST(Field, KeepsItsLinksWhenThePictureIsResized) {
    Rig rig({97, 55});
    rig.set("aov", "irradiance").set("field.resolution", "12").sky(1.0f);
    Shape slats = Shape().quad({-9, -9, -0.03f}, {18, 0, 0}, {0, 18, 0});
    for (int i = -20; i < 20; ++i) slats.quad({0.2f * static_cast<float>(i), -9, 0}, {0.13f, 0, 0}, {0, 18, 0});
    rig.add(slats, lambertian(0.0f));
    const lmb_camera camera = look({0, 0, 2}, {0, 0, 0});
    const Picture before = rig.draw(camera, 24);
    rig.renderer.resize({96, 54});
    rig.draw(camera);
    rig.renderer.resize({97, 55});
    EXPECT_LT(relative_error(rig.draw(camera).shrunk(8), before.shrunk(8)), 0.04);
}

TEST(FullPools, CoarsenTheLightAndSaySo) {
    Rig rig({96, 54});
    const lmb_camera camera = furnish(rig);
    with_rays(rig, 16384)
        .set("method", "surfels")
        .set("surfels.pool", "8192")
        .set("aov", "indirect")
        .set("cache.detail", "0.004")
        .set("cache.cone", "0.02");
    const Picture roomy = rig.draw(camera, 20);
    const host::FrameStats ample = rig.renderer.take_stats().back();
    EXPECT_LT(ample.pool_load, 0.5);

    const Picture tight = rig.set("surfels.pool", "512").set("cache.cells", "4096").draw(camera, 60);
    const host::FrameStats full = rig.renderer.take_stats().back();
    EXPECT_GT(full.pool_load, 1.0);
    EXPECT_GT(full.cache_load, 1.0);
    EXPECT_GT(tight.min(), 0.0);
    EXPECT_LT(relative_error(tight, roomy), 0.15);
}

}  // namespace
}  // namespace lambent::test
