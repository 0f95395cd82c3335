// Shiny things, by every method.
#include <glm/ext/matrix_transform.hpp>

#include "methods.hpp"

namespace lambent::test {
namespace {

lmb_material_desc shiny(float albedo, float metallic, float roughness) {
    lmb_material_desc material = lambertian(albedo);
    material.metallic = metallic;
    material.roughness = roughness;
    material.specular = 1.0f;
    return material;
}

// Tiles 1 m wide about the origin: five roughnesses along x, three metalnesses along z.
void add_sweep(Rig& rig, float albedo) {
    for (int x = 0; x < 5; ++x) {
        for (int z = 0; z < 3; ++z) {
            rig.add(Shape().ground(1), shiny(albedo, static_cast<float>(z) / 2.0f, static_cast<float>(x) / 4.0f),
                    glm::translate(identity, {x - 2.0, 0.0, z - 1.0}));
        }
    }
}

class WhiteFurnace : public testing::TestWithParam<const char*> {};

TEST_P(WhiteFurnace, HoldsAtEveryRoughnessAndMetalness) {
    Rig rig({20, 12});
    rig.set("method", GetParam())
        .set("still.paths", "1024")
        .set("still.frames", "2")
        .set("still.samples", "4")
        .sky(1.0f);
    add_sweep(rig, 1.0f);
    for (const double angle : {0.05, 0.8, 1.4}) {
        lmb_camera camera = look({0, 5 * std::cos(angle), 5 * std::sin(angle)}, {0, 0, 0});
        camera.fov_y = 0.0f;
        camera.half_height = 1.5f;
        const Picture tiles = rig.settle(camera).shrunk(4);
        EXPECT_GT(tiles.min(), 0.97) << angle;
        EXPECT_LT(tiles.max(), 1.03) << angle;
    }
}

FOR_METHODS(WhiteFurnace, "field", "screen", "surfels", "path", "reference");

// Its normals lean by 60 degrees, so the view from above is mirrored into the ground.
TEST(NormalMaps, DoNotBlackenAMirrorInTheReference) {
    Rig rig({4, 4});
    lmb_material_desc mirror = shiny(1.0f, 1.0f, 0.0f);
    mirror.normal_texture.texture = rig.texture({1, 1}, {238, 128, 191, 255}, false);
    Shape ground = Shape().ground(4);
    ground.uvs = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    rig.add(ground, mirror);
    rig.sky(1.0f);
    EXPECT_CLOSE(rig.set("method", "reference").draw(look_down(1.0), 4).mean(), 1.0, 0.01);
}

class Shiny : public testing::TestWithParam<const char*> {};

TEST_P(Shiny, SweepInARoomMatchesThePathTracer) {
    Rig rig({80, 48});
    add_sweep(rig, 0.6f);
    rig.add(Shape().box({-3, -0.01f, -2}, {3, 3, 4}), lambertian(0.6f));
    rig.add(Shape().quad({-2.5f, 1, -1.9f}, {5, 0, 0}, {0, 0.5f, 0}), lambertian(0.0f, 4.0f));
    const lmb_camera camera = look({0, 2, 3}, {0, 0, 0.2}, 40);
    const Picture truth = rig.set("method", "reference").draw(camera, 48).shrunk(8);
    EXPECT_LT(relative_error(rig.set("method", GetParam()).draw(camera, 30).shrunk(8), truth), 0.06);
    EXPECT_GT(relative_error(rig.set("reflections.enabled", "false").draw(camera, 10).shrunk(8), truth), 0.06);
}

FOR_REAL_TIME_METHODS(Shiny);

// The camera faces a mirror. Behind it are a glowing panel, and a wall that is lit by the panel's bounces alone.
TEST(Mirror, ShowsWhatIsBehindTheCameraWithItsLight) {
    Rig rig({32, 16});
    rig.add(Shape().box({-2, -2, -2}, {2, 2, 2}), lambertian(0.6f));
    rig.add(Shape().quad({-1.9f, -1.9f, -1.99f}, {3.8f, 0, 0}, {0, 3.8f, 0}), shiny(0.9f, 1.0f, 0.0f));
    lmb_material_desc panel = lambertian(0.0f, 5.0f);
    panel.double_sided = 0;
    rig.add(Shape().quad({-0.2f, -1, 1.99f}, {-1.7f, 0, 0}, {0, 2, 0}), panel);
    const lmb_camera camera = look({0, 0, 0}, {0, 0, -1}, 15);
    const Picture seen = rig.draw(camera, 60);
    EXPECT_CLOSE(seen.mean({2, 2}, {10, 14}), 0.9 * 5.0, 0.01);
    const Picture truth = rig.set("method", "reference").draw(camera, 64);
    EXPECT_CLOSE(seen.mean({20, 0}, {32, 16}), truth.mean({20, 0}, {32, 16}), 0.1);
}

// The camera slides along a mirror 1 m away, and sees glowing stripes 21 m away, which hardly move in the picture.
TEST(Mirror, KeepsItsImageSharpAsTheCameraSlides) {
    Rig rig({48, 8});
    rig.add(Shape().quad({-9, -9, -1}, {18, 0, 0}, {0, 18, 0}), shiny(0.9f, 1.0f, 0.0f));
    Shape stripes;
    for (int i = -5; i < 5; ++i) stripes.quad({6.0f * static_cast<float>(i), -20, 19}, {3, 0, 0}, {0, 40, 0});
    rig.add(stripes, lambertian(0.0f, 1.0f));
    const auto from = [](double x) { return look({x, 0, 0}, {x, 0, -1}, 10); };
    for (int frame = 0; frame < 40; ++frame) rig.draw(from(0.03 * (frame - 40)));
    const Picture moving = rig.draw(from(0.0));
    EXPECT_LT(relative_error(moving, rig.set("method", "reference").draw(from(0.0), 16)), 0.12);
}

class Glass : public testing::TestWithParam<const char*> {};

// From above: a floor under a sun, and over its right half a pane. Head on, a pane passes 96% of its colour.
TEST_P(Glass, TintsTheViewAndTheSunAndReflects) {
    Rig rig({16, 8});
    rig.set("method", GetParam()).set("still.frames", "4");
    lmb_material_desc pane = shiny(1.0f, 0.0f, 0.0f);
    pane.base_color[0] = 0.5f;
    pane.transmission = 1.0f;
    rig.add(Shape().ground(8), lambertian(0.01f));
    rig.add(Shape().quad({0, 1, 4}, {4, 0, 0}, {0, 0, -8}), pane);
    const lmb_light light = rig.light(sun({0, -1, 0.5f}, 100.0f));
    const Picture floor = rig.settle(look_down(1.0)).shrunk(8);
    const vec3 ratio = floor.at({1, 0}) / floor.at({0, 0});
    EXPECT_CLOSE(ratio.r, 0.48 * 0.48, 0.02);
    EXPECT_CLOSE(ratio.g, 0.96 * 0.96, 0.02);

    // Sky light gets to the floor too, and is mirrored.
    rig.check(rig.context().remove_light(light));
    rig.sky(1.0f);
    EXPECT_CLOSE(rig.settle(look_down(1.0)).shrunk(8).at({1, 0}).g, 0.04 + 0.96 * 0.01 * 0.9, 0.06);
}

FOR_METHODS(Glass, "field", "reference");

}  // namespace
}  // namespace lambent::test
