// Lights, materials and the camera against closed forms, through direct light alone and through the path tracer.
#include <glm/ext/matrix_transform.hpp>

#include "rig.hpp"

namespace lambent::test {
namespace {

constexpr float ground_albedo = 0.5f;

// Irradiance under one corner of a parallel a x b rectangle of unit radiance, 1 m above.
double corner_irradiance(double a, double b) {
    const auto term = [](double x, double y) { return x / std::hypot(1.0, x) * std::atan(y / std::hypot(1.0, x)); };
    return 0.5 * (term(a, b) + term(b, a));
}

class DirectLight : public testing::TestWithParam<const char*> {
protected:
    DirectLight() {
        rig.set("method", GetParam()).set("aov", "direct").set("still.samples", "16").set("still.paths", "16");
        rig.add(Shape().ground(100), lambertian(ground_albedo));
    }

    // On the ground, seen from just above it so that lights are behind the camera.
    double irradiance_at(double x) {
        lmb_camera camera = look_down(1e-3, x);
        camera.near_clip = 4.99f;
        return rig.settle(camera).mean() * pi / ground_albedo;
    }

    Rig rig{{16, 16}};
};

TEST_P(DirectLight, LampsAndSunsHaveTheirPhysicalUnits) {
    lmb_light_desc desc = lamp({0, 2, 0}, 8.0f);
    const lmb_light light = rig.light(desc);
    const double slanted = 8.0 * 2.0 / std::pow(5.0, 1.5);  // I cos / d^2, at x = 1
    EXPECT_CLOSE(irradiance_at(1.0), slanted, 1e-3);

    desc.radius = 0.8f;  // a sphere wholly above the horizon lights like a point
    rig.change(light, desc);
    EXPECT_CLOSE(irradiance_at(1.0), slanted, 5e-3);

    desc.radius = 0.0f;
    desc.range = 4.0f;
    rig.change(light, desc);
    EXPECT_CLOSE(irradiance_at(0.0), 2.0 * (1.0 - 1.0 / 16.0), 1e-3);

    desc = {sizeof(desc), LMB_LIGHT_SPOT, {0, 2, 0}, {0, -3, 0}, {8, 8, 8}};
    desc.inner_cone = 0.2f;
    desc.outer_cone = 0.6f;
    rig.change(light, desc);
    const double falloff = (2.0 / std::sqrt(5.0) - std::cos(0.6)) / (std::cos(0.2) - std::cos(0.6));
    EXPECT_CLOSE(irradiance_at(1.0), slanted * falloff * falloff, 2e-3);
    EXPECT_EQ(irradiance_at(1.5), 0.0);

    desc = sun({3, -4, 0}, 10.0f);
    desc.sun_angle = 0.8f;
    rig.change(light, desc);
    rig.light(sun({0, -1, 0}, 1.0f));
    EXPECT_CLOSE(irradiance_at(0.0), 10.0 * 0.8 + 1.0, 5e-3);
}

TEST_P(DirectLight, ManyLampsAddUpAndCastShadows) {
    rig.add(Shape().quad({0, 0.5f, -50}, {50, 0, 0}, {0, 0, 100}), lambertian(0.0f));  // shades all with x > 0
    double expected = 0.0;
    for (int i = 0; i < 300; ++i) {
        const dvec3 position(6.0 * std::sin(1.7 * i + 0.5), 1.0 + i % 3, 6.0 * std::cos(0.9 * i));
        const auto intensity = static_cast<float>(1 + i % 7);
        rig.light(lamp(position, intensity));
        if (position.x < 0.0) expected += intensity * position.y / std::pow(glm::length(position), 3.0);
    }
    EXPECT_CLOSE(irradiance_at(0.0), expected, 0.03);
}

TEST_P(DirectLight, EmitterLightsFromItsFrontByItsFormFactor) {
    lmb_material_desc glow = lambertian(0.0f, 3.0f);
    glow.double_sided = 0;
    const lmb_instance panel = rig.add(Shape().quad({0, 1, 0}, {2, 0, 0}, {0, 0, 1}), glow);
    EXPECT_CLOSE(irradiance_at(0.0), 3.0 * corner_irradiance(2, 1), 0.01);
    EXPECT_CLOSE(irradiance_at(-6.0), 3.0 * (corner_irradiance(8, 1) - corner_irradiance(6, 1)), 0.01);

    rig.move(panel, glm::scale(identity, {-1.0, 1.0, 1.0}));  // a mirror image keeps its front
    EXPECT_CLOSE(irradiance_at(0.0), 3.0 * corner_irradiance(2, 1), 0.01);
    rig.move(panel, glm::rotate(glm::translate(identity, {0.0, 2.0, 0.0}), pi, {1.0, 0.0, 0.0}));
    EXPECT_EQ(irradiance_at(0.0), 0.0);
}

TEST_P(DirectLight, MaterialsFollowGltf) {
    rig.light(sun({0, -1, 0}, 1.0f));
    rig.light(sun({-1, 0, 0}, 1.0f));  // from +X, and only for a normal that leans that way
    auto radiance_of = [&, x = 0.0](const lmb_material_desc& material) mutable {
        x += 3.0;
        rig.add(Shape().ground(2), material, glm::translate(identity, {x, 0.001, 0.0}));
        return rig.settle(look_down(1.0, x));
    };
    // Head on, D = 1 / (pi alpha^2), V = 1 / 4 and F = F0.
    lmb_material_desc material = lambertian(0.8f);
    material.roughness = 0.5f;
    material.specular = 1.0f;
    const double lobe = 1.0 / (4.0 * pi * 0.25 * 0.25);
    // The lobe's albedo, by the midpoint rule over the light's angle.
    double albedo = 0.0;
    for (int step = 0; step < 1000; ++step) {
        const double angle = (step + 0.5) * pi / 2000.0, alpha2 = 0.25 * 0.25, cosine = std::cos(angle);
        const double distribution = alpha2 / (pi * std::pow(std::pow(std::cos(angle / 2), 2) * (alpha2 - 1) + 1, 2));
        const double visibility = 0.5 / (cosine + std::sqrt(cosine * cosine * (1 - alpha2) + alpha2));
        albedo += distribution * visibility * cosine * 2.0 * pi * std::sin(angle) * pi / 2000.0;
    }
    EXPECT_CLOSE(radiance_of(material).mean(), (1.0 - 0.04 * albedo) * 0.8 / pi + 0.04 * lobe, 2e-3);
    material.metallic = 1.0f;
    EXPECT_CLOSE(radiance_of(material).mean(), 0.8 * lobe * (1.0 + 0.8 * (1.0 / albedo - 1.0)), 2e-3);

    // The top left texel is sRGB 188, which is linear 0.503. Mirrored, it also ends the second repeat.
    material = lambertian(1.0f);
    material.base_color_texture = {
        rig.texture({2, 2}, {188, 188, 188, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255}, true, LMB_WRAP_MIRROR),
        0,
        {2, 0, 0, 1, 0, 0}};
    const Picture textured = radiance_of(material);
    EXPECT_CLOSE(textured.at({1, 2}).r, 0.503 / pi, 5e-3);
    EXPECT_CLOSE(textured.at({14, 2}).r, 0.503 / pi, 5e-3);
    EXPECT_EQ(textured.at({6, 2}).r + textured.at({1, 12}).r, 0.0f);
}

INSTANTIATE_TEST_SUITE_P(Methods, DirectLight, testing::Values("none", "reference"),
                         [](const auto& method) { return method.param; });

TEST(Camera, ShowsNormalMapsDepthAndOnlyFrontsOfSingleSidedSurfaces) {
    Rig rig({8, 8});
    lmb_material_desc bumpy = lambertian(ground_albedo);
    bumpy.normal_texture.texture = rig.texture({1, 1}, {191, 159, 233, 255}, false);  // right and up in the texture
    rig.add(Shape().ground(4), bumpy);
    lmb_material_desc lid = lambertian(ground_albedo);
    lid.double_sided = 0;
    rig.add(Shape().quad({-2, 1, -2}, {4, 0, 0}, {0, 0, 4}), lid);

    rig.set("aov", "normal");
    const vec3 expected = glm::normalize(vec3(191 - 127.5, 233 - 127.5, 127.5 - 159));
    EXPECT_LT(glm::distance(rig.draw(look_down(1.0)).at({3, 3}), expected), 1e-3f);
    EXPECT_NEAR(rig.set("aov", "depth").draw(look_down(1.0)).mean(), 5.0, 1e-3);
    EXPECT_NEAR(rig.set("material.lambert", "true").draw(look_down(1.0)).mean(), 4.0, 1e-3);
}

TEST(Camera, EdgesAreAntiAliasedAndDistantTexturesAveragedInLinearLight) {
    Rig rig({5, 5});
    rig.set("aov", "albedo");
    std::vector<uint8_t> checks;
    for (int i = 0; i < 256 * 256; ++i) checks.insert(checks.end(), 4, (i + i / 256) % 2 ? 255 : 0);
    lmb_material_desc material = lambertian(1.0f);
    material.base_color_texture.texture = rig.texture({256, 256}, checks, true);
    rig.add(Shape().quad({0, 0, 1}, {2, 0, 0}, {0, 0, -2}), material);
    EXPECT_NEAR(rig.draw(look_down(0.5)).at({4, 2}).r, 0.5, 0.01);
    EXPECT_NEAR(rig.settle(look_down(0.5)).at({2, 2}).r, 0.25, 0.03);
}

TEST(Display, ExposesAnyBrightnessAsMiddleGrey) {
    Rig rig;
    rig.set("method", "none").renderer.resize({4, 4}, host::PixelFormat::display);
    for (const float radiance : {1e-6f, 1.0f, 1e8f}) {
        rig.sky(radiance);
        rig.renderer.settle(look({0, 0, 0}, {0, 0, -1}));
        EXPECT_NEAR(rig.renderer.output().read_display()[0], 118, 1) << radiance;
    }
}

// The sun is one texel, 30 degrees above +X. A white furnace could not tell if it were misplaced or counted twice.
TEST(Panorama, ItsSunLightsAndCastsShadowsInEveryMethod) {
    constexpr int width = 126;
    constexpr int height = 63;
    constexpr int sun_row = 21;
    std::vector<float> rgb(size_t{3} * width * height, 0.1f);
    std::fill_n(&rgb[size_t{3} * (sun_row * width + 94)], 3, 2000.0f);
    const auto sine_squared = [](int row) { return std::pow(std::sin(pi * row / height), 2.0); };
    const double from_sun = 2000.0 * pi / width * (sine_squared(sun_row + 1) - sine_squared(sun_row));

    Rig rig({16, 16});
    rig.set("still.paths", "32").set("still.frames", "8").set("still.samples", "8");
    rig.check(rig.context().set_sky({sizeof(lmb_sky_desc), {1, 1, 1}, width, height, rgb.data()}));
    rig.add(Shape().ground(100), lambertian(ground_albedo));
    rig.add(Shape().quad({17.0f, 8.5f, -2}, {0, 3, 0}, {0, 0, 4}), lambertian(0.0f));
    for (const char* method : {"reference", "field"}) {
        rig.set("method", method);
        EXPECT_CLOSE(rig.settle(look_down(0.1, 0, 10)).mean() * pi / ground_albedo, from_sun + 0.1 * pi, 0.03)
            << method;
        EXPECT_CLOSE(rig.settle(look_down(0.1)).mean() * pi / ground_albedo, 0.1 * pi, 0.03) << method;
    }
}

// The same light reaches a glossy floor by BRDF samples alone from a sky, and by both strategies from an emitter.
TEST(Reference, WeighsItsTwoStrategiesToOne) {
    for (const float roughness : {0.05f, 0.6f}) {
        Rig rig({16, 16});
        rig.set("method", "reference").set("still.paths", "32");
        lmb_material_desc floor = lambertian(0.7f);
        floor.specular = 1.0f;
        floor.metallic = 0.5f;
        floor.roughness = roughness;
        rig.add(Shape().ground(2), floor);
        const lmb_camera camera = look({0, 1, 1.5}, {0, 0, 0}, 5.0);
        rig.sky(1.0f);
        const double under_sky = rig.settle(camera).mean();
        rig.add(Shape().box(vec3(-3), vec3(3)), lambertian(0.0f, 1.0f));
        EXPECT_CLOSE(rig.settle(camera).mean(), under_sky, 0.015);
        EXPECT_LT(under_sky, 0.75);
    }
}

}  // namespace
}  // namespace lambent::test
