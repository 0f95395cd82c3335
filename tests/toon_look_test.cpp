// Outlines, layers, face and hair shadows, and the options that reach toon materials.
#include <gmock/gmock.h>

#include <glm/ext/matrix_transform.hpp>

#include "io/error.hpp"
#include "toon_rig.hpp"

namespace lambent::test {
namespace {

// Lit so that a surface shows its own colour, before a white sky.
class ToonLook : public testing::Test {
protected:
    ToonLook() {
        rig.use_every_feature().set("still.samples", "1").sky(1.0f);
        key = rig.light(sun({0, 0, -1}, pi));
    }

    // White all over, with a black outline.
    static lmb_toon_desc outlined(lmb_outline_mode mode, float width) {
        lmb_toon_desc toon = plain_toon(1.0f);
        toon.outline_mode = mode;
        toon.outline_width = width;
        return toon;
    }

    // The pixels of ink along the middle row or column.
    static double ink(const Picture& picture, int axis) {
        ivec2 lo = picture.size() / 2;
        ivec2 hi = lo + 1;
        lo[axis] = 0;
        hi[axis] = picture.size()[axis];
        return (1.0 - picture.mean(lo, hi)) * hi[axis];
    }

    static lmb_material_desc blended(vec3 color, float alpha) {
        lmb_material_desc desc = lambertian(0.0f);
        std::copy_n(glm::value_ptr(glm::vec4(color, alpha)), 4, desc.base_color);
        desc.alpha_mode = LMB_ALPHA_BLEND;
        return desc;
    }

    // From 0 on the left to 1 on the right.
    lmb_texture_ref gradient() {
        std::vector<uint8_t> rgba;
        for (int i = 0; i < 256; ++i) rgba.insert(rgba.end(), 4, static_cast<uint8_t>(i));
        return {rig.texture({256, 1}, rgba, false)};
    }

    ToonRig rig{{80, 80}};
    lmb_light key;
    lmb_camera camera = look_at_cards(1.0f);
};

TEST_F(ToonLook, OutlinesAreAsWideAcrossAsDownAt21To9) {
    rig.set("still.samples", "16").renderer.resize({147, 63});
    const lmb_material material = rig.add_toon(ball({}, 0.5f), outlined(LMB_OUTLINE_SCREEN, 0.04f)).material;
    for (const double distance_m : {3.0, 6.0}) {
        const lmb_camera view = look({0, 0, distance_m}, {0, 0, 0}, 30);
        rig.restyle(material, outlined(LMB_OUTLINE_SCREEN, 0.04f));
        const Picture screen = rig.settle(view);
        rig.restyle(material, outlined(LMB_OUTLINE_WORLD, 0.06f));
        const Picture world = rig.settle(view);
        const auto radius = [&](double metres) {
            return std::tan(std::asin(metres / distance_m)) * 31.5 / std::tan(pi / 12);
        };
        for (int axis = 0; axis < 2; ++axis) {
            EXPECT_NEAR(ink(screen, axis) / 2, 0.04 * 63, 0.12) << distance_m;
            EXPECT_NEAR(ink(world, axis) / 2, radius(0.56) - radius(0.5), 0.12) << distance_m;
        }
    }
}

TEST_F(ToonLook, ThinOutlinesFadeAndLeaveNoDots) {
    const lmb_material material = rig.add_toon(ball({}, 0.8f), outlined(LMB_OUTLINE_WORLD, 0.0f)).material;
    EXPECT_GT(rig.settle(camera).min(), 0.999);
    lmb_toon_desc masked = outlined(LMB_OUTLINE_WORLD, 0.1f);
    masked.outline_width_texture = {rig.texture({1, 1}, {255, 0, 255, 255}, false)};
    rig.restyle(material, masked);
    EXPECT_GT(rig.settle(camera).min(), 0.999);

    // A quarter of a pixel: with one sample a pixel, every row and column still crosses an even line twice.
    rig.restyle(material, outlined(LMB_OUTLINE_SCREEN, 0.25f / 80));
    const Picture picture = rig.settle(camera);
    EXPECT_NEAR(picture.min(), 0.75, 1e-3);
    for (int i = 9; i < 71; ++i) {
        for (const int half : {0, 40}) {
            EXPECT_LT(picture.mean({half, i}, {half + 40, i + 1}), 1.0 - 0.24 / 40) << i;
            EXPECT_LT(picture.mean({i, half}, {i + 1, half + 40}), 1.0 - 0.24 / 40) << i;
        }
    }
}

TEST_F(ToonLook, ASkirtSeenFromBelowIsNotFlooded) {
    const SmoothShape skirt = revolve({}, [](float t) { return vec2(0.8f - 0.5f * t, t); });
    lmb_material_desc cloth = lambertian(1.0f);
    const lmb_material material = rig.add_toon(skirt, outlined(LMB_OUTLINE_WORLD, 0.06f), cloth).material;
    for (const uint32_t double_sided : {1, 0}) {
        cloth.double_sided = double_sided;
        rig.check(rig.context().set_material(material, cloth));
        const Picture picture = rig.settle(look({0, -3, 0.01}, {0, 0, 0}, 40));
        EXPECT_GT(picture.mean({40, 15}, {41, 27}), 0.999) << double_sided;  // between the hem and the waist
        EXPECT_LT(picture.min(), 0.01) << double_sided;
    }
}

TEST_F(ToonLook, OrdinaryModelsBecomeToonWithLinesAtTheirEdges) {
    rig.add(card({-0.5f, -0.5f}, {0.5f, 0.5f}, 0).shape, lambertian(0.8f));
    rig.change(key, sun({0, -0.8f, -0.6f}, pi));
    EXPECT_CLOSE(rig.settle(camera).center(), 0.8 * 0.6, 1e-3);
    const Picture picture = rig.set("toon.apply", "all").set("toon.outline.scale", "16").settle(camera);
    EXPECT_CLOSE(picture.center(), 0.8, 1e-3);
    EXPECT_CLOSE(picture.at({20, 40}).g, 0.8 * 0.12, 1e-3);
}

TEST_F(ToonLook, LayersBlendInQueueOrder) {
    lmb_toon_desc near = plain_toon(0.0f);
    near.self_shadow = 0.0f;
    lmb_toon_desc far = near;
    const auto red = rig.add_toon(card({-1, -1}, {1, 1}, 0.2f), near, blended({1, 0, 0}, 0.5f));
    const auto green = rig.add_toon(card({-1, -1}, {1, 1}, 0.0f), far, blended({0, 1, 0}, 0.5f));
    rig.join({red.instance, green.instance});
    const auto shows = [&](vec3 expected) {
        rig.restyle(red.material, near);
        rig.restyle(green.material, far);
        const Picture picture = rig.settle(camera);
        // The second pixel is on the cards' diagonals.
        return glm::distance(picture.at({20, 30}), expected) + glm::distance(picture.at({40, 39}), expected) < 1e-3f;
    };
    EXPECT_TRUE(shows({0.75f, 0.5f, 0.25f}));
    far.queue_offset = 0;
    near.queue_offset = -1;
    EXPECT_TRUE(shows({0.5f, 0.75f, 0.25f}));
    rig.add(card({-1, -1}, {1, 1}, -0.005f).shape, lambertian(0.0f));
    EXPECT_TRUE(shows({0.25f, 0.5f, 0.0f}));
    near.blend_writes_depth = 1;
    near.queue_offset = 9;
    EXPECT_TRUE(shows({0.5f, 0.0f, 0.0f}));
}

TEST_F(ToonLook, TranslucentHairHasARimFromItsOwnDepth) {
    rig.add_toon(card({-0.5f, -0.5f}, {0.5f, 0.5f}, 0), rim_toon(), blended(vec3(1), 0.75f));
    rig.change(key, sun({-0.8f, 0, -0.6f}, 1.0f));
    const Picture picture = rig.set("aov", "rim").set("toon.rim.max_width", "10").settle(camera);
    EXPECT_EQ(picture.center(), 0.0);
    EXPECT_CLOSE(picture.mean({0, 40}, {80, 41}) * 80, 0.75 * 0.08 * 0.24 * 40, 0.01);
}

TEST_F(ToonLook, AFaceTurnsToShadeWhereItsTextureSays) {
    lmb_toon_desc toon = plain_toon(0.0f);
    toon.face_shadow_texture = gradient();
    const lmb_instance face = rig.add_toon(card({-1, -1}, {1, 1}, 0), toon).instance;
    for (const double degrees : {30.0, 135.0, -60.0}) {
        const double angle = glm::radians(degrees);
        rig.change(key, sun({-std::sin(angle), -0.5, -std::cos(angle)}, pi));
        const Picture picture = rig.settle(camera);
        EXPECT_NEAR(ink(picture, 0), std::abs(degrees) / 180 * 80, 0.6) << degrees;
        EXPECT_GT(picture.at({degrees > 0 ? 78 : 1, 40}).g, 0.99) << degrees;
    }

    // The angle is the head's own: turned with the camera and the light, it looks the same.
    const dmat4 turn = glm::rotate(identity, 1.0, dvec3(0, 1, 0));
    rig.move(face, turn);
    rig.change(key, sun(turn * glm::dvec4(-1, 0, 0, 0), pi));
    std::copy_n(glm::value_ptr(turn * glm::make_mat4(camera.world_from_camera)), 16, camera.world_from_camera);
    EXPECT_NEAR(ink(rig.settle(camera), 0), 40.0, 0.6);
}

TEST_F(ToonLook, HairShadowsFollowTheRimsVector) {
    lmb_toon_desc skin = plain_toon(0.0f);
    skin.self_shadow = 0.0f;
    skin.hair_shadow_width = 0.25f;
    lmb_toon_desc fringe = plain_toon(1.0f);
    const auto brow = rig.add_toon(card({-1, -1}, {1, 1}, 0), skin);
    const auto hair = rig.add_toon(card({-1, 0.5f}, {1, 1}, 0.01f), fringe);
    rig.join({brow.instance, hair.instance});
    rig.change(key, sun({0, -0.8f, -0.6f}, pi));
    EXPECT_NEAR(ink(rig.settle(camera), 1), 0.0, 0.01);
    fringe.hair = 1;
    rig.restyle(hair.material, fringe);
    EXPECT_NEAR(ink(rig.settle(camera), 1), 0.8 * 0.25 * 40, 0.02);
}

TEST_F(ToonLook, TheRampIsMToonsOrATextures) {
    lmb_toon_desc toon = plain_toon(0.2f);
    toon.shading_toony = 0.4f;
    toon.shading_shift = -0.5f;
    toon.shading_shift_scale = 0.4f;
    toon.shading_shift_texture = gradient();
    const lmb_material material = rig.add_toon(card({-1, -1}, {1, 1}, 0), toon).material;
    rig.change(key, sun({0, -0.8f, -0.6f}, pi));
    const double position = 0.6 - 0.5 + 0.4 * 0.5;
    EXPECT_CLOSE(rig.settle(camera).center(), 0.2 + 0.8 * (position + 1 - 0.4) / (2 * (1 - 0.4)), 0.005);
    toon.ramp_texture = gradient();
    rig.restyle(material, toon);
    EXPECT_CLOSE(rig.settle(camera).center(), 0.2 + 0.8 * (0.5 + 0.5 * position), 0.005);
}

TEST_F(ToonLook, AnUpwardNormalReadsTheTopOfTheMatcap) {
    lmb_toon_desc toon = plain_toon(0.0f);
    toon.matcap_texture = {rig.texture({1, 3}, {255, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255}, true)};
    toon.parametric_rim_color[2] = 0.5f;
    toon.parametric_rim_power = 2.0f;
    toon.parametric_rim_lift = 0.3f;
    rig.add_toon(ball({}, 0.8f), toon, lambertian(0.0f));
    const Picture picture = rig.settle(camera);
    EXPECT_NEAR(picture.at({40, 20}).r, 1.0, 1e-3);
    EXPECT_NEAR(picture.at({40, 60}).r, 0.0, 1e-3);
    EXPECT_CLOSE(picture.at({40, 40}).b, 0.5 * 0.3 * 0.3, 0.01);
}

TEST_F(ToonLook, TexturesScrollAndTurnWithTime) {
    lmb_material_desc striped = lambertian(1.0f);
    striped.base_color_texture = gradient();
    lmb_toon_desc toon = plain_toon(0.0f);
    toon.uv_scroll_x = 0.1f;
    toon.uv_rotation = pi / 4;
    rig.add_toon(card({-1, -1}, {1, 1}, 0), toon, striped);
    rig.check(lmb_set_toon_time(rig.context().get(), 2.0));
    // After a quarter turn, u' is v, shifted.
    EXPECT_NEAR(rig.settle(camera).at({50, 16}).g, 16.5 / 80 + 0.2, 0.005);
}

TEST_F(ToonLook, ATransparentBackgroundKeepsColoursAndOutlines) {
    rig.add_toon(ball({}, 0.5f), outlined(LMB_OUTLINE_WORLD, 0.2f), lambertian(0.9f));
    rig.add_toon(card({-1, 0.8f}, {1, 1}, 0), plain_toon(), blended({0.5f, 0.5f, 0.5f}, 0.4f));
    rig.set("film.transparent", "true").set("tonemap", "authored").set("exposure.auto", "false");
    rig.renderer.resize({80, 80}, host::PixelFormat::display);
    rig.renderer.settle(camera);
    const std::vector<uint8_t> rgba = rig.renderer.output().read_display();
    const auto expect = [&](size_t x, size_t y, int red, int alpha) {
        EXPECT_NEAR(rgba[4 * (80 * y + x)], red, 1) << x << ',' << y;
        EXPECT_EQ(rgba[4 * (80 * y + x) + 3], alpha) << x << ',' << y;
    };
    expect(40, 40, 243, 255);  // 0.9 in sRGB
    expect(64, 40, 0, 255);
    expect(75, 40, 0, 0);
    expect(40, 2, 188, 102);
}

TEST_F(ToonLook, ExposureLeansTowardsTheFiguresOwnColours) {
    rig.add_toon(card({-0.5f, -0.5f}, {0.5f, 0.5f}, 0), plain_toon(), lambertian(0.5f));
    rig.change(key, sun({0, 0, -1}, 0.01f));
    rig.set("exposure.toon", "1").renderer.resize({80, 80}, host::PixelFormat::display);
    rig.renderer.settle(camera);
    EXPECT_NEAR(rig.renderer.output().read_display().at(size_t{4} * (80 * 40 + 40)), 160, 1);  // 0.7 x 0.5 in sRGB
}

TEST(ToonOptions, OverridesReachMaterialsByNameAndBadOnesAreNamed) {
    ToonRig rig({1, 1});
    lmb_context* context = rig.context().get();
    const auto refusal = [&](const char* name, const char* value) {
        return lmb_set_option(context, name, value) == LMB_ERROR_INVALID ? lmb_last_error(context) : "accepted";
    };
    using testing::HasSubstr;
    rig.set("toon.material.Hat.rimWidth", "0.1");  // before there is any material to check it against
    lmb_material_desc desc = lambertian(1.0f);
    desc.name = "Hair.001 (front)";
    const lmb_material hair = rig.add_toon(card({0, 0}, {1, 1}, 0), rim_toon(), desc).material;
    ASSERT_EQ(lmb_check_toon_overrides(context), LMB_ERROR_INVALID);
    EXPECT_THAT(lmb_last_error(context), HasSubstr("no material is named 'Hat'; the scene has: Hair.001 (front)"));
    rig.check(lmb_check_toon_overrides(rig.set("toon.material.Hat.rimWidth", "").context().get()));

    rig.set("toon.material.H*0*).rimWidth", "0.25").set("toon.material.Hair.001 (front).shadeColorFactor", "0,0.5,1");
    auto toon = lmb::make<lmb_toon_desc>();
    rig.check(lmb_get_toon(context, hair, &toon));
    EXPECT_EQ(toon.rim_width, 0.25f);
    EXPECT_THAT(toon.shade_color, testing::ElementsAre(0.0f, 0.5f, 1.0f));

    EXPECT_THAT(refusal("toon.material.Hair.rimWidth", "1"), HasSubstr("no material is named 'Hair'"));
    EXPECT_THAT(refusal("toon.material.*.rimWidth", "1.5"),
                HasSubstr("rimWidth is '1.5', but must be a number from 0 to 1"));
    EXPECT_THAT(refusal("toon.material.*.shadeColorFactor", "1,1"), HasSubstr("three numbers"));
    EXPECT_THAT(refusal("toon.material.*.rimwidth", "1"), HasSubstr("'rimwidth' is not a toon field"));
    EXPECT_THAT(refusal("toon.material.*.outlineWidthMode", "thick"), HasSubstr("one of: none, worldCoordinates"));
    ASSERT_EQ(lmb_check_toon_overrides(rig.set("toon.material.*.faceUp", "0,0,1").context().get()), LMB_ERROR_INVALID);
    EXPECT_THAT(lmb_last_error(context), HasSubstr("must not be zero or parallel"));
    toon.rim_intensity = NAN;
    ASSERT_EQ(lmb_set_toon(context, hair, &toon), LMB_ERROR_INVALID);
    EXPECT_THAT(lmb_last_error(context), HasSubstr("material 'Hair.001 (front)': rimIntensity is nan"));
    toon = rim_toon();
    toon.face_shadow_texture.texture = 7;
    ASSERT_EQ(lmb_set_toon(context, hair, &toon), LMB_ERROR_INVALID);
    EXPECT_THAT(lmb_last_error(context), HasSubstr("faceShadowTexture: there is no texture 7"));
}

}  // namespace
}  // namespace lambent::test
