// Toon figures among real lights: the faults that make them look pasted on.
#include "toon_rig.hpp"

namespace lambent::test {
namespace {

const lmb_camera facing_ball = look_at_cards(0.6f);
// Inside a ball of radius 0.5 m, in a picture of 48 pixels a side.
constexpr ivec2 ball_left{10, 24};
constexpr ivec2 ball_right{37, 24};

lmb_toon_desc shaded_with_rim() {
    lmb_toon_desc toon = plain_toon(0.3f);
    toon.rim_width = 1.0f;
    return toon;
}

TEST(ToonLight, ASunOutsideAddsNothingIndoors) {
    ToonRig rig({24, 24}, "field");
    rig.add(Shape().walls({-2, -1, -2}, {2, 2, 2.5f}, 0.02f), lambertian(0.6f));
    rig.add_toon(ball({}, 0.5f), shaded_with_rim());
    lmb_light_desc warm = lamp({1, 1, 1}, 3.0f);
    warm.intensity[2] = 1.0f;
    const lmb_light indoors = rig.light(warm);
    const lmb_light outdoors = rig.light(sun({0.4f, -0.8f, 0.3f}, 1000.0f));
    // Changing this option starts the lighting afresh, so that both pictures use the same random numbers.
    const auto afresh = [&] {
        return rig.set("method", "none").draw(facing_ball), rig.set("method", "field").draw(facing_ball, 4);
    };
    const Picture before = afresh();
    ASSERT_GT(before.center(), 0.1);
    rig.change(outdoors, sun({0.4f, -0.8f, 0.3f}, 3000.0f));
    EXPECT_LT(relative_error(afresh(), before), 1e-4);

    rig.change(indoors, lamp({1, 1, 1}, 0.0f));
    EXPECT_EQ(afresh().max(), 0.0);
}

TEST(ToonLight, NothingGlowsInASealedUnlitBox) {
    ToonRig rig({24, 24});
    rig.use_every_feature().add(Shape().walls({-2, -1, -2}, {2, 2, 2.5f}, 0.02f), lambertian(0.6f));
    rig.light(sun({0.4f, -0.8f, 0.3f}, 1000.0f));
    lmb_toon_desc toon = shaded_with_rim();
    toon.outline_mode = LMB_OUTLINE_WORLD;
    toon.outline_width = 0.05f;
    toon.outline_color[0] = toon.parametric_rim_color[1] = 1.0f;
    toon.outline_lighting_mix = toon.rim_lighting_mix = 0.0f;
    rig.add_toon(ball({}, 0.5f), toon);
    EXPECT_EQ(rig.settle(facing_ball).max(), 0.0);
}

TEST(ToonLight, LitHeadOnItIsAsBrightAsLambert) {
    ToonRig rig({96, 48});
    rig.add_toon(ball({-0.6f, 0, 0}, 0.5f), shaded_with_rim(), lambertian(0.7f));
    rig.add(ball({0.6f, 0, 0}, 0.5f).shape, lambertian(0.7f));
    rig.light(sun({0, 0, -1}, 2.0f));
    const Picture picture = rig.draw(facing_ball);
    EXPECT_CLOSE(picture.at({24, 24}).g, 0.7 * 2.0 / pi, 1e-3);
    EXPECT_CLOSE(picture.at({72, 24}).g, picture.at({24, 24}).g, 0.005);
}

TEST(ToonLight, TheSkysLightStaysAsTheSunTurns) {
    for (const char* method : {"field", "screen", "surfels", "path", "reference"}) {
        ToonRig rig({48, 48}, method);
        rig.set("still.paths", "4").set("aov", "indirect").sky(2.0f);
        rig.add_toon(ball({}, 0.5f), plain_toon(0.0f));
        const lmb_light key = rig.light(sun({1, 0, 0}, 10.0f));
        for (const vec3 travel : {vec3(-1, 0, 0), vec3(0, 0, 1)}) {
            rig.change(key, sun(travel, 10.0f));
            const Picture picture = rig.draw(facing_ball, 4);
            for (const ivec2 pixel : {ball_left, ball_right}) EXPECT_CLOSE(picture.at(pixel).g, 2.0, 0.03) << method;
        }
    }
}

TEST(ToonLight, TheShadesEdgeFollowsALamp) {
    ToonRig rig({96, 96});
    rig.use_every_feature().add_toon(ball({}, 0.5f), plain_toon(0.25f));
    const lmb_light key = rig.light(lamp({0, 0, 0}, 1.0f));
    for (const double degrees : {50.0, 80.0, -110.0}) {
        const dvec3 place = 3.0 * dvec3(std::sin(glm::radians(degrees)), 0, std::cos(glm::radians(degrees)));
        rig.change(key, lamp(place, 1.0f));
        const Picture picture = rig.set("still.samples", "1").settle(facing_ball);
        // The edge is where the lamp's rays touch the ball. On both sides of it there is no cosine.
        const double edge = glm::radians(degrees) - std::copysign(std::acos(0.5 / 3.0), degrees);
        for (const double side : {-1.0, 1.0}) {
            const int x = static_cast<int>(48 + 40 * std::sin(edge) + 1.5 * side);
            const double across = (x + 0.5 - 48) / 80.0;
            const dvec3 offset = place - dvec3(across, 0, std::sqrt(0.25 - across * across));
            EXPECT_CLOSE(picture.at({x, 48}).g, (side * degrees > 0 ? 1.0 : 0.25) / (pi * glm::dot(offset, offset)),
                         0.01)
                << degrees;
        }
    }
}

TEST(ToonLight, ManyLampsAndEmittersAddUpInTheKey) {
    ToonRig rig({48, 48});
    rig.use_every_feature().add_toon(ball({}, 0.5f), plain_toon(0.25f));
    for (int i = 0; i < 12; ++i) rig.light(lamp({20, 0.01 * i, 0}, 400.0f / 12));
    rig.add(Shape().quad({20.5f, -0.5f, 1}, {0, 1, 0}, {0, 0, 1}), lambertian(0.0f, 400.0f));
    const Picture picture = rig.set("still.samples", "16").settle(facing_ball);
    EXPECT_CLOSE(picture.at(ball_right).g, 1.95 / pi, 0.03);
    EXPECT_CLOSE(picture.at(ball_left).g, 0.25 * 1.95 / pi, 0.04);
}

TEST(ToonLight, SelfShadowMovesTheRampAndTheScenesScalesItAll) {
    ToonRig rig({18, 18});
    const lmb_instance body = rig.add_toon(card({-1, -1}, {1, 1}, 0), plain_toon(0.25f)).instance;
    const lmb_instance hat = rig.add(card({0.7f, -1}, {2, 1}, 1).shape, lambertian(0.0f));
    rig.light(sun({-1, 0, -1}, pi));
    EXPECT_EQ(rig.settle(facing_ball).center(), 0.0);
    rig.join({body, hat});
    EXPECT_CLOSE(rig.settle(facing_ball).center(), 0.25, 1e-3);
}

TEST(ToonLight, BlocksOfPixelsThatShareShadowRaysAverageToThePicture) {
    ToonRig rig({72, 72});
    const lmb_instance body = rig.add_toon(ball({}, 0.5f), shaded_with_rim()).instance;
    rig.join({body, rig.add_toon(ball({0.3f, 0.2f, 0.5f}, 0.1f), shaded_with_rim()).instance});
    rig.add(card({0.7f, -2}, {3, 0.4f}, 1).shape, lambertian(0.0f));
    rig.light(sun({-1, -0.5f, -1}, pi));
    const Picture exact = rig.draw(facing_ball, 16);
    rig.set("aov", "direct").set("toon.shadow.rows", "36");  // another output starts the film afresh
    const Picture shared = rig.draw(facing_ball, 16);
    EXPECT_GT(relative_error(shared, exact), 0.0);
    // A pixel borrows from the nine blocks about it, whose rays are at most 4 pixels away.
    int strays = 0;
    for (int i = 0; i < 64 * 64; ++i) {
        const ivec2 pixel(4 + i % 64, 4 + i / 64);
        std::array<float, 81> near{};
        for (int j = 0; j < 81; ++j) near.at(j) = exact.at(pixel + ivec2(j % 9, j / 9) - 4).g;
        const auto [lo, hi] = std::ranges::minmax(near);
        strays += shared.at(pixel).g < lo - 0.01f || shared.at(pixel).g > hi + 0.01f;
    }
    EXPECT_EQ(strays, 0);
    EXPECT_CLOSE(shared.mean(), exact.mean(), 0.005);
}

// The ball hangs in the shade, beside a large wall that the sun lights to a radiance of 1.
TEST(ToonLight, BouncedLightAloneGivesAShadeEdgeAndARim) {
    ToonRig rig({48, 48}, "field");
    rig.add(Shape().quad({3, -500, -500}, {0, 1000, 0}, {0, 0, 1000}), lambertian(0.5f));
    rig.add(Shape().quad({-100, -1, -1}, {0, 2, 0}, {0, 0, 2}), lambertian(0.0f));
    rig.light(sun({1, 0, 0}, 2 * pi));
    lmb_toon_desc toon = plain_toon(0.5f);
    toon.gi_equalization = 1.0f;
    const lmb_material material = rig.add_toon(ball({}, 0.5f), toon).material;
    const Picture picture = rig.draw(facing_ball, 8);

    // Half the sky is bright, but for the shadow on the wall. That mean is shared 2 to 1, as base to shade.
    const double mean = 0.5 - 4.0 * std::asin(0.1) / (4.0 * pi);
    EXPECT_CLOSE((picture.at(ball_left).g + picture.at(ball_right).g) / 2, mean, 0.03);
    EXPECT_CLOSE(picture.at(ball_right).g / picture.at(ball_left).g, 2.0, 0.06);
    EXPECT_CLOSE(picture.at({27, 24}).g, picture.at(ball_right).g, 1e-3);
    EXPECT_CLOSE(picture.at({20, 24}).g, picture.at(ball_left).g, 1e-3);

    toon.rim_width = 1.0f;
    rig.restyle(material, toon);
    const Picture rim = rig.set("aov", "rim").set("toon.rim.max_width", "4").draw(facing_ball, 4);
    EXPECT_CLOSE(rim.at({42, 24}).g, 0.08 * (pi - 0.39), 0.05);  // the irradiance of a surface that faces the wall
    EXPECT_EQ(rim.at({5, 24}).g, 0.0);
}

// The first camera, and so the kernels' origin, is outside the closed room that the figure stands in.
TEST(ToonLight, AHiddenPartDoesNotDrawTheFiguresProbeAway) {
    ToonRig rig({24, 24}, "field");
    rig.sky(10.0f);
    rig.add(Shape().walls({-2, -1, -2}, {2, 2, 2.5f}, 0.02f), lambertian(0.6f));
    const lmb_instance hat = rig.add_toon(ball({0, 0.7f, 0}, 0.3f), plain_toon(0.5f)).instance;
    rig.join({rig.add_toon(ball({}, 0.5f), plain_toon(0.5f)).instance, hat});
    rig.move(hat, dmat4(glm::dmat3(0.0)));
    rig.draw(look({40, 0, 0}, {0, 0, 0}));
    EXPECT_EQ(rig.draw(facing_ball, 4).max(), 0.0);
}

TEST(ToonLight, ItBouncesItsBaseColourLikeAMatteSurface) {
    const auto floor_light = [](bool toon) {
        ToonRig rig({18, 18}, "field");
        rig.add(Shape().ground(4), lambertian(0.5f));
        lmb_material_desc red = lambertian(0.05f);
        red.base_color[0] = 0.9f;
        red.metallic = toon;  // which tints only its rim
        const lmb_material material = rig.add_toon(card({-2, 0}, {2, 2}, -0.6f), plain_toon(0.0f), red).material;
        if (!toon) rig.check(lmb_set_toon(rig.context().get(), material, nullptr));
        rig.light(sun({0, 0, -1}, 3.0f));
        return rig.draw(look_down(0.5), 4);
    };
    const Picture picture = floor_light(true);
    EXPECT_GT(picture.at({8, 8}).r, 10.0 * picture.at({8, 8}).g);
    EXPECT_LT(relative_error(picture, floor_light(false)), 1e-3);
}

}  // namespace
}  // namespace lambent::test
