// The depth-test rim light against its formula, and the five exercises of the article that describes it.
#include <random>

#include "toon_rig.hpp"

namespace lambent::test {
namespace {

// A toon card, 20 cm square, at the origin. The sun comes from the right, and a little from in front.
class ToonRim : public testing::Test {
protected:
    static constexpr float irradiance = 5.0f;
    static constexpr double full = 0.08 * irradiance;

    ToonRim() {
        rig.set("aov", "rim");
        figure = rig.add_toon(card({-0.1f, -0.1f}, {0.1f, 0.1f}, 0), rim_toon());
        key = rig.light(sun(-towards, irradiance));
    }

    // The rim's width in pixels, from the light along part of the middle row or column.
    static double width(const Picture& picture, int axis = 0, double from = 0.0, double to = 1.0) {
        ivec2 lo = picture.size() / 2;
        ivec2 hi = lo + 1;
        lo[axis] = static_cast<int>(from * picture.size()[axis]);
        hi[axis] = static_cast<int>(to * picture.size()[axis]);
        return picture.mean(lo, hi) * (hi[axis] - lo[axis]) / full;
    }

    Picture shot() { return rig.settle(camera); }

    ToonRig rig{{120, 120}};
    ToonRig::Placed figure;
    lmb_light key;
    vec3 towards{0.8f, 0.0f, 0.6f};
    lmb_camera camera = look_at_cards(0.15f);  // 400 pixels a metre
};

TEST_F(ToonRim, WidthFollowsTheFormulaAtAnyDepthFieldOfViewAndAspect) {
    std::mt19937 random(1);
    const auto between = [&](double lo, double hi) { return std::uniform_real_distribution(lo, hi)(random); };
    for (const ivec2 size : {ivec2(96, 96), ivec2(168, 72), ivec2(72, 120)}) {
        rig.renderer.resize({static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y)});
        for (const auto& [depth_m, fov] : {std::pair(0.5, 60.0), {0.3, 90.0}, {2.0, 20.0}, {8.0, 4.0}}) {
            const dvec3 light = glm::normalize(dvec3(between(-1, 1), between(-1, 1), between(-1, 1)));
            const double material_width = between(0.6, 1.0);
            const double max_width = between(1.0, 2.5);
            rig.change(key, sun(-light, irradiance));
            rig.restyle(figure.material, rim_toon(static_cast<float>(material_width)));
            const Picture picture =
                rig.set("toon.rim.max_width", std::to_string(max_width)).settle(look({0, 0, depth_m}, {0, 0, 0}, fov));

            const double p11 = 1.0 / std::tan(glm::radians(fov) / 2.0);
            const glm::dvec2 projection(p11 * size.y / size.x, -p11);
            const glm::dvec2 uv =
                projection * glm::dvec2(light) / 2.0 * 0.03 * max_width * material_width * material_width / depth_m;
            for (int axis = 0; axis < 2; ++axis) {
                EXPECT_NEAR(width(picture, axis), std::abs(uv[axis]) * size[axis], 0.05) << depth_m << " m, " << size.x;
            }
        }
    }
}

TEST_F(ToonRim, Exercise1MaxWidthFromAHalfToTwoQuadruplesIt) {
    rig.set("toon.rim.max_width", "0.5");
    EXPECT_NEAR(width(shot()), 4.8, 0.02);  // 0.8 x 3 cm x 0.5
    rig.set("toon.rim.max_width", "2");
    EXPECT_NEAR(width(shot()), 19.2, 0.02);
}

TEST_F(ToonRim, Exercise2ThresholdZeroLetsShallowStepsGlow) {
    const lmb_instance wall = rig.add(card({-1, -1}, {1, 1}, 0).shape, lambertian(0.5f), [] {
        dmat4 behind(1.0);
        behind[3].z = -0.015;
        return behind;
    }());
    EXPECT_EQ(shot().max(), 0.0);
    rig.set("toon.rim.threshold", "0");
    EXPECT_CLOSE(shot().max(), 0.15 * full, 0.01);

    // At the defaults it rises from 2 cm to 12 cm.
    rig.set("toon.rim.threshold", "0.02");
    for (const auto& [gap_m, strength] : {std::pair(0.07, 0.5), {0.12, 1.0}, {0.5, 1.0}}) {
        rig.check(rig.context().remove_instance(gap_m == 0.07 ? wall : figure.instance));
        figure.instance = rig.add(card({-1, -1}, {1, 1}, static_cast<float>(-gap_m)).shape, lambertian(0.5f));
        EXPECT_CLOSE(shot().max(), strength * full, 0.01) << gap_m;
    }
}

TEST_F(ToonRim, Exercise3ItLiesOnlyOnTheSideOfTheLight) {
    // Rows count downwards.
    for (const auto& [light, axis, half] :
         {std::tuple(vec3(1, 0, 0), 0, 1), {vec3(-1, 0, 0), 0, 0}, {vec3(0, 1, 0), 1, 0}, {vec3(0, -1, 0), 1, 1}}) {
        rig.change(key, sun(-0.8f * light - vec3(0, 0, 0.6f), irradiance));
        const Picture picture = shot();
        EXPECT_NEAR(width(picture, axis, 0.5 * half, 0.5 + 0.5 * half), 9.6, 0.02);
        EXPECT_EQ(width(picture, axis, 0.5 - 0.5 * half, 1.0 - 0.5 * half), 0.0);
        EXPECT_NEAR(width(picture, 1 - axis), 0.0, 1e-3);
    }
}

TEST_F(ToonRim, Exercise4EyesWithNoIntensityHaveNoneHoweverStrongTheRest) {
    lmb_material_desc eyes = lambertian(1.0f);
    eyes.name = "Eyes";
    rig.add_toon(card({-0.145f, -0.02f}, {-0.11f, 0.02f}, 0.5f), rim_toon(), eyes);
    rig.set("toon.rim.intensity", "50");
    EXPECT_CLOSE(width(shot(), 0, 0.0, 0.5), 50 * 9.6, 0.01);
    const Picture picture = rig.set("toon.material.Eyes.rimIntensity", "0").settle(camera);
    EXPECT_EQ(width(picture, 0, 0.0, 0.5), 0.0);
    EXPECT_CLOSE(width(picture, 0, 0.5, 1.0), 50 * 9.6, 0.01);
}

TEST_F(ToonRim, Exercise5AnOutsideShadowPutsItOutButTheFiguresOwnDoesNot) {
    // Out of the picture, it shades the upper half.
    const lmb_instance screen = rig.add(card({0.3f, 0.0f}, {1.0f, 1.0f}, 0.4f).shape, lambertian(0.5f));
    Picture picture = shot();
    EXPECT_EQ(picture.mean({0, 0}, {120, 59}), 0.0);
    EXPECT_CLOSE(picture.mean({96, 66}, {97, 96}), full, 1e-3);

    rig.join({figure.instance, screen});
    EXPECT_CLOSE(shot().mean({96, 26}, {97, 96}), full, 1e-3);
}

TEST_F(ToonRim, ColourIsF0TimesIrradianceAndThenGraded) {
    lmb_material_desc metal = lambertian(0.0f);
    metal.base_color[0] = 0.9f;
    metal.metallic = 0.25f;
    lmb_toon_desc toon = rim_toon();
    toon.rim_intensity = 0.5f;
    rig.check(rig.context().set_material(figure.material, metal));
    rig.restyle(figure.material, toon);
    const vec3 expected = glm::mix(vec3(0.04f), vec3(0.9f, 0, 0), 0.25f) * irradiance;
    EXPECT_LT(glm::distance(shot().at({96, 60}), expected), 1e-3);

    const vec3 grey(glm::dot(expected, vec3(0.2126f, 0.7152f, 0.0722f)));
    rig.set("toon.rim.saturation", "0.25").set("toon.rim.intensity", "3");
    EXPECT_LT(glm::distance(shot().at({96, 60}), 3.0f * glm::mix(grey, expected, 0.25f)), 1e-3);
}

TEST_F(ToonRim, ItReachesThePicturesEdgeButDoesNotFollowIt) {
    // The silhouette is 4 pixels beyond the edge, and then far beyond it.
    camera.world_from_camera[12] = 0.1 - 0.15 - 0.01;
    EXPECT_NEAR(width(shot()), 9.6 - 4.0, 0.3);
    camera.world_from_camera[12] = -0.15;
    EXPECT_EQ(shot().max(), 0.0);
}

TEST_F(ToonRim, AGrazingFloorHasNone) {
    rig.check(rig.context().remove_instance(figure.instance));
    rig.add_toon({Shape().ground(400)}, rim_toon());
    rig.change(key, sun({0, -1, 0}, irradiance));
    // By the formula alone the floor would fall away by more than 12 cm from 1.2 m out.
    EXPECT_EQ(rig.settle(look({0, 0.3, 0}, {0, 0.3, -1}, 40)).mean({0, 62}, {120, 120}), 0.0);
}

TEST_F(ToonRim, FresnelFollowsTheNormalOnEverySide) {
    rig.check(rig.context().remove_instance(figure.instance));
    rig.add_toon(ball({}, 0.15f), rim_toon());
    const Picture picture = rig.set("toon.rim.mode", "fresnel").draw(camera);
    for (const int x : {12, 107}) {
        const double sine = (x + 0.5 - 60) / 60.0;
        EXPECT_CLOSE(picture.at({x, 60}).g, std::pow(1.0 - std::sqrt(1.0 - sine * sine), 2.0) * full, 0.03);
    }
}

TEST_F(ToonRim, TheDebuggerRecordsTheTermsThatMadeThePixel) {
    rig.add(card({-1, -1}, {1, 1}, -0.07f).shape, lambertian(0.5f));
    rig.check(rig.set("aov", "color").set("debug.paths", "0").context().inspect_pixel(96, 60));
    const Picture picture = rig.draw(camera);
    rig.renderer.take_stats();
    auto report = lmb::make<lmb_toon_report>();
    ASSERT_TRUE(lmb_get_toon_report(rig.context().get(), &report));
    ASSERT_EQ(report.light_count, 1u);
    const lmb_toon_light_report& light = report.lights[0];
    EXPECT_NEAR(light.ramp_position, 0.6, 1e-4);
    EXPECT_NEAR(light.tap[0], 96.5 + 9.6, 1e-3);
    EXPECT_NEAR(report.depth, 2.0, 1e-3);
    EXPECT_NEAR(light.tap_depth, 2.07, 1e-3);
    EXPECT_NEAR(light.rim_fade, 0.5, 1e-2);
    EXPECT_CLOSE(report.ambient[1] + report.added[1] + light.diffuse[1] + light.rim[1], picture.at({96, 60}).g, 1e-3);

    rig.check(rig.context().inspect_pixel(2, 2));
    rig.draw(camera);
    rig.renderer.take_stats();
    EXPECT_FALSE(lmb_get_toon_report(rig.context().get(), &report));
}

TEST(ToonPacking, EachHalfOfTheByteHasSixteenSteps) {
    for (int byte = 0; byte < 256; ++byte) {
        EXPECT_EQ(lmb_pack_rim(static_cast<float>(byte >> 4) / 15 + 0.03f, static_cast<float>(byte & 15) / 15 - 0.03f),
                  byte);
    }
    EXPECT_EQ(lmb_pack_rim(NAN, 1e30f), 0x0f);
}

}  // namespace
}  // namespace lambent::test
