// Faults that users of other 2D systems report, each as a small scene with its right answer.
#include <glm/gtc/color_space.hpp>
#include <random>

#include "rig.hpp"

namespace lambent::flat_test {

using testing::Each;
using testing::FloatNear;

INSTANTIATE_TEST_SUITE_P(Flat, EachMethod, testing::Values("holographic", "cascades"),
                         [](const auto& test) { return test.param; });

TEST_P(EachMethod, PaddingToAPowerOfTwoChangesNothing) {
    const Picture odd = rig(Sketch(333, 187).disc({120, 80}, 9, 1.0f)).draw();
    const Picture padded = rig(Sketch(512, 512).disc({120, 80}, 9, 1.0f)).draw();
    EXPECT_LT(relative_error(odd, padded), 0.001);
}

TEST_P(EachMethod, LightScalesWithItsSource) {
    const Picture unit = rig(Sketch(64, 64).disc({30, 33}, 6, 1.0f)).draw();
    for (const float radiance : {1e-3f, 1e3f, 1e6f}) {
        Picture scaled = rig(Sketch(64, 64).disc({30, 33}, 6, radiance)).draw();
        for (float& value : scaled.image.rgb) value /= radiance;
        EXPECT_LT(relative_error(scaled, unit), 0.001) << radiance;
    }
}

// A square fills the angle between its outermost corners, so rings would show as departures from that.
TEST_P(EachMethod, ASquareLightHasNoRings) {
    const ivec2 low(58, 58), high(70, 70);
    const Picture picture = rig(Sketch(128, 128).glow(low, high, 1.0f)).draw();
    for (int radius = 12; radius < 62; ++radius) {
        float found = 0.0f, expected = 0.0f;
        for_each_pixel({0, 0}, picture.size(), [&](ivec2 p) {
            const vec2 from = vec2(p) + 0.5f, ahead = 64.0f - from;
            if (static_cast<int>(glm::length(ahead)) != radius) return;
            float least = 0.0f, most = 0.0f;
            for (const ivec2 corner : {low, high, ivec2(low.x, high.y), ivec2(high.x, low.y)}) {
                const vec2 to = vec2(corner) - from;
                const float angle = std::atan2(ahead.x * to.y - ahead.y * to.x, glm::dot(ahead, to));
                least = std::min(least, angle);
                most = std::max(most, angle);
            }
            found += picture.at(p).r;
            expected += (most - least) / (2.0f * pi);
        });
        EXPECT_NEAR(found / expected, 1.0f, holographic() ? 0.01f : 0.08f) << radius;
    }
}

TEST_P(EachMethod, AClosedEmittingBoxIsEvenAtAnySize) {
    for (const ivec2 size : {ivec2(67, 29), ivec2(3, 3), ivec2(5, 40), ivec2(33, 32)}) {
        const Picture picture = rig(Sketch(size).box({0, 0}, size, 0.7f)).draw();
        EXPECT_THAT(picture.values({1, 1}, size - 1), Each(FloatNear(0.7f, 0.002f))) << size.x;
    }
}

TEST_P(EachMethod, AClosedBoxSettlesAtEmissionOverAbsorption) {
    for (const int srgb : {188, 243}) {
        const float expected = 1.0f / (1.0f - glm::convertSRGBToLinear(vec3(static_cast<float>(srgb) / 255.0f)).r);
        const Picture picture = rig(Sketch(13, 10).box({0, 0}, {13, 10}, 1.0f, srgb)).settle();
        EXPECT_THAT(picture.values({1, 1}, {12, 9}), Each(FloatNear(expected, 0.02f * expected)));
    }
}

TEST_P(EachMethod, DirectLightHasNoHistory) {
    const ivec2 size(80, 30);
    const Sketch first = Sketch(size).wall({0, 0}, {0, 0}).disc({10, 15}, 3, 1.0f);
    const Sketch jumped = Sketch(size).wall({0, 0}, {0, 0}).disc({60, 15}, 3, 1.0f);
    const Sketch blocked = Sketch(jumped).wall({40, 5}, {42, 25});
    const Sketch dark = Sketch(jumped).glow({0, 0}, size, 0.0f);
    const std::vector<const Sketch*> steps{&jumped, &blocked, &jumped, &dark};

    std::vector<Picture> played;
    const Rig game = rig(first);
    game.draw();
    for (const Sketch* step : steps) {
        io::send_pixels(game.context, *step, {5, 3}, {70, 27});
        played.push_back(game.draw());
    }
    for (size_t i = 0; i < steps.size(); ++i) EXPECT_TRUE(played[i].image.rgb == rig(*steps[i]).draw().image.rgb) << i;
    EXPECT_THAT(played.back().image.rgb, Each(0.0f));
}

// Diamonds, whose pixels touch only at their corners, and boxes; of any size, anywhere.
TEST_P(EachMethod, NothingEntersASealedRoom) {
    std::mt19937 random(25);
    const auto any = [&](int low, int high) { return std::uniform_int_distribution(low, high)(random); };
    for (int trial = 0; trial < 8; ++trial) {
        const int radius = any(3, 18);
        const ivec2 center(any(21, 40), any(21, 30));
        const auto ring_of = [&](ivec2 p) {
            const ivec2 apart = glm::abs(p - center);
            return trial % 2 == 0 ? apart.x + apart.y : std::max(apart.x, apart.y);
        };
        Sketch scene(62, 52);
        for_each_pixel({0, 0}, scene.size, [&](ivec2 p) {
            if (ring_of(p) == radius) scene.wall(p, p + 1, 200);
            if (ring_of(p) == radius + 1 && any(0, 3) == 0) scene.glow(p, p + 1, 1000.0f);
        });
        const vec2 touching = vec2(center - ivec2(radius, 0)) + vec2(-0.1f, 0.3f);
        scene.lighting = {{{{touching.x, touching.y}, {1e4f, 1e4f, 1e4f}}, {{-9.0f, 3.0f}, {1e4f, 1e4f, 1e4f}}},
                          {sizeof(lmb2d_sky), {5.0f, 5.0f, 5.0f}, {100.0f, 100.0f, 100.0f}, {1.0f, 0.6f}}};
        const Rig sealed =
            rig(scene, {{"cascades.min_step", trial < 4 ? "0.25" : "3"}, {"cascades.safety_margin", "1.5"}});
        sealed.draw();
        const Picture picture = sealed.draw();
        float inside = 0.0f;
        for_each_pixel({0, 0}, scene.size, [&](ivec2 p) { inside += ring_of(p) < radius ? picture.at(p).r : 0.0f; });
        EXPECT_EQ(inside, 0.0f) << trial;
        EXPECT_GT(picture.at({0, 0}).r, 1.0f);
    }
}

TEST_P(EachMethod, ALightOutsideTheViewCounts) {
    const Sketch scene = Sketch(150, 110).disc({47, 60}, 3, 1.0f).wall({70, 55}, {73, 62});
    const Picture whole = rig(scene).draw();
    const Rig cropped = rig(scene, {{"margin", "20"}});
    cropped.resize({50, 40});
    EXPECT_LT(relative_error(cropped.draw({.view = {60.0, 37.0}}), whole, {60, 37}), 0.002);
}

// The wall is seen from the box's side only: its lit face sees nothing but radiance 2.
TEST_P(EachMethod, AWallShowsItsAlbedoOnTheLitSideOnly) {
    const float albedo = glm::convertSRGBToLinear(vec3(188.0f / 255.0f)).r;
    Sketch scene(50, 31);
    scene.box({0, 0}, {31, 31}, 2.0f).glow({30, 0}, {31, 31}, 0.0f).wall({30, 0}, {32, 31}, 188);
    const Picture picture = rig(scene, {{"aov", "color"}}).settle();
    EXPECT_THAT(picture.values({30, 1}, {31, 30}), Each(FloatNear(2.0f * albedo, holographic() ? 0.015f : 0.04f)));
    EXPECT_THAT(picture.values({31, 0}, {50, 31}), Each(0.0f));
}

}  // namespace lambent::flat_test
