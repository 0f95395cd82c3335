// Each kind of light and matter against its closed form, and whole scenes against their path-traced references.
#include <algorithm>
#include <random>

#include "bench/score.hpp"
#include "rig.hpp"

namespace lambent::flat_test {

using testing::Each;
using testing::FloatNear;

// Pixel by pixel, outside the walls.
inline double scene_error(const std::string& name, const Settings& settings) {
    const io::Scene2d scene = io::read_scene2d({LAMBENT_SCENES "/2d/" + name});
    const io::Image reference = io::read_image(LAMBENT_SCENES "/2d/" + name + "/reference.exr");
    std::vector<bool> open(scene.solid.size());
    for (size_t i = 0; i < open.size(); ++i) open[i] = scene.solid[i].a == 0;
    return bench::score(Rig(scene, settings).settle().image, reference, 1, open).value().error;
}

TEST(Holographic, MatchesTheReferences) {
    double total = 0.0;
    for (const char* name : {"disc", "tiny-light", "pinhole", "sealed", "many-lights", "dungeon"}) {
        const double error = scene_error(name, {});
        EXPECT_LT(error, 0.05) << name;
        total += error;
    }
    EXPECT_LT(total / 6.0, 0.017);
    EXPECT_LT(scene_error("bounce", {}), 0.03);
}

TEST(Cascades, MatchesTheReferences) {
    for (const char* name : {"disc", "pinhole", "many-lights", "dungeon"}) {
        EXPECT_LT(scene_error(name, {{"method", "cascades"}}), 0.10) << name;
    }
}

TEST(Holographic, GivesTheSamePictureWithOneQuadrantAtATime) {
    const Sketch scene = Sketch(70, 41).disc({20, 20}, 3, 1.0f).wall({40, 10}, {44, 30});
    const Picture overlapped = Rig(scene).draw();
    EXPECT_LT(relative_error(Rig(scene, {{"holographic.overlap_pixels", "0"}}).draw(), overlapped), 0.001);
}

// Only a grid this large skips the probes inside walls. Showing a level computes them all.
TEST(Holographic, SkippingBuriedProbesChangesNothing) {
    const Rig rig(io::resampled(io::read_scene2d({LAMBENT_SCENES "/2d/dungeon"}), {1024, 512}));
    std::vector<vec2> points;
    for_each_pixel({0, 0}, {128, 64}, [&](ivec2 p) { points.emplace_back(p * 8 + p % 7); });
    const auto light = [&](const char* aov) {
        io::Registry(rig.context).set("aov", aov);
        rig.draw({.points = &points[0].x, .point_count = static_cast<uint32_t>(points.size())});
        return std::vector(rig.context.points().begin(), rig.context.points().end());
    };
    const std::vector<float> skipping = light("light");
    EXPECT_GT(std::ranges::max(skipping), 0.1f);
    EXPECT_TRUE(skipping == light("cascade"));
}

TEST(Cascades, GivesTheSamePictureInLessMemory) {
    const Sketch scene = Sketch(70, 41).disc({20, 20}, 3, 1.0f).wall({40, 10}, {44, 30});
    const auto run = [&](const char* saving) {
        const Rig rig(scene,
                      {{"method", "cascades"}, {"cascades.pre_average", saving}, {"cascades.double_buffer", saving}});
        const Picture picture = rig.draw();
        return std::pair(picture, rig.renderer.take_stats().back().gi_memory_bytes);
    };
    const auto [plain, plain_bytes] = run("false");
    const auto [saving, saving_bytes] = run("true");
    EXPECT_LT(relative_error(saving, plain), 0.001);
    EXPECT_LT(saving_bytes, plain_bytes);
}

TEST(Cascades, TheJumpFloodIsNearlyTheExactField) {
    std::mt19937 random(7);
    for (const int count : {1, 12, 200}) {
        Sketch scene(97, 60);
        std::vector<ivec2> seeds(count);
        for (ivec2& seed : seeds) {
            seed = {random() % 97, random() % 60};
            scene.wall(seed, seed + 1);
        }
        const Picture field = Rig(scene, {{"aov", "distance"}}).draw();
        std::vector<float> excess;
        for_each_pixel({0, 0}, scene.size, [&](ivec2 p) {
            float exact = 1e9f;
            for (const ivec2 seed : seeds) exact = std::min(exact, glm::length(vec2(seed - p)));
            excess.push_back(field.at(p).r - exact);
        });
        EXPECT_GT(std::ranges::min(excess), -1e-4f);
        EXPECT_LT(std::ranges::max(excess), 0.5f);
        EXPECT_LT(std::ranges::count_if(excess, [](float x) { return x > 1e-4f; }), 6);
    }
}

TEST_P(EachMethod, TheSkyAndTheSunFillOpenSpace) {
    for (const ivec2 size : {ivec2(1, 1), ivec2(2, 9), ivec2(50, 37)}) {
        Sketch scene(size);
        scene.lighting.sky = {sizeof(lmb2d_sky), {0.5f, 0.0f, 0.0f}, {3.0f, 0.0f, 0.0f}, {1.0f, 1.0f}, 0.2f};
        EXPECT_THAT(rig(scene).draw().values({0, 0}, size), Each(FloatNear(0.5f + 3.0f / (2.0f * pi), 0.002f)));
    }
}

TEST(Holographic, TheSunCastsAHardShadow) {
    Sketch scene = Sketch(100, 70).wall({10, 5}, {11, 25});
    scene.lighting.sky = {
        .struct_size = sizeof(lmb2d_sky), .sun_irradiance = {2.0f * pi}, .sun_direction = {2.0f, 1.0f}};
    // 70 pixels on, the shadow covers rows 40 to 60.
    const Picture picture = Rig(scene).draw();
    EXPECT_THAT(picture.values({80, 44}, {81, 56}), Each(FloatNear(0.0f, 0.01f)));
    EXPECT_THAT(picture.values({80, 0}, {81, 36}), Each(FloatNear(1.0f, 0.01f)));
    EXPECT_THAT(picture.values({80, 64}, {81, 70}), Each(FloatNear(1.0f, 0.01f)));
}

TEST_P(EachMethod, ALampFallsOffWithDistanceAndLightsWalls) {
    Sketch scene = Sketch(90, 41).wall({70, 10}, {72, 31}, 255);
    scene.lighting.lamps = {{{20.5f, 20.5f}, {100.0f}}};
    const Picture picture = rig(scene, {{"bounce", "false"}, {"aov", "color"}}).draw();
    for (const ivec2 p : {ivec2(30, 20), ivec2(0, 0), ivec2(60, 39), ivec2(20, 2), ivec2(89, 2)}) {
        EXPECT_NEAR(picture.at(p).r * 2.0f * pi * glm::length(vec2(p - 20)), 100.0f, 1.0f) << p.x;
    }
    EXPECT_NEAR(picture.at({70, 20}).r, 100.0f / 49.5f / 2.0f, 0.005f);
    EXPECT_THAT(picture.values({71, 12}, {90, 29}), Each(0.0f));
}

TEST(Lamps, AConeKeepsToItsAngleAndRange) {
    Sketch scene(64, 64);
    scene.lighting.lamps = {{{-10.0f, 32.5f}, {100.0f}, 60.0f, {3.0f, 0.0f}, 0.3f, 0.4f}};
    const Picture picture = Rig(scene).draw();
    EXPECT_NEAR(picture.at({10, 32}).r,
                100.0f / (2.0f * pi * 20.5f) * std::pow(1.0f - std::pow(20.5f / 60.0f, 4.0f), 2.0f), 0.003f);
    EXPECT_THAT(picture.values({0, 0}, {20, 15}), Each(0.0f));
    EXPECT_THAT(picture.values({52, 0}, {64, 64}), Each(0.0f));
}

TEST(Media, GlassFollowsBeersLawInEachChannel) {
    Sketch scene(100, 61);
    scene.fill(scene.glass, {30, 0}, {62, 61}, u8vec4(255, 188, 0, 255));
    const auto expect_filtered = [&](vec3 found, float unfiltered) {
        EXPECT_NEAR(found.r / unfiltered, 1.0f, 0.01f);
        EXPECT_NEAR(found.g / unfiltered, 0.503f * 0.503f, 0.005f);
        EXPECT_LT(found.b / unfiltered, 1e-6f);
    };
    scene.lighting.sky = {
        .struct_size = sizeof(lmb2d_sky), .sun_irradiance = {1.0f, 1.0f, 1.0f}, .sun_direction = {1.0f, 0.0f}};
    expect_filtered(Rig(scene).draw().at({80, 30}), 1.0f / (2.0f * pi));
    scene.lighting = {{{{5.5f, 30.5f}, {75.0f, 75.0f, 75.0f}}}};
    expect_filtered(Rig(scene).draw().at({80, 30}), 1.0f / (2.0f * pi));
}

TEST(Media, WhiteFogLosesNothingAndColouredFogTints) {
    Sketch scene(24, 20);
    scene.fill(scene.fog, {4, 4}, {20, 16}, u8vec4(255, 128, 0, 200));
    scene.lighting.sky = {sizeof(lmb2d_sky), {1.0f, 1.0f, 1.0f}};
    const Picture picture = Rig(scene).settle();
    EXPECT_THAT(picture.values({0, 0}, scene.size), Each(FloatNear(1.0f, 0.005f)));

    // Blue is only absorbed: the mean of exp(-extinction * distance to the edge) over all directions.
    const float extinction = -std::log(1.0f - 200.0f / 255.0f) / 16.0f;
    float expected = 0.0f;
    for (int degrees = 0; degrees < 360; ++degrees) {
        const float angle = glm::radians(static_cast<float>(degrees) + 0.5f);
        const vec2 way(std::cos(angle), std::sin(angle));
        const vec2 exits =
            (glm::mix(vec2(4.0f), vec2(20.0f, 16.0f), glm::greaterThan(way, vec2(0.0f))) - vec2(12.5f, 10.5f)) / way;
        expected += std::exp(-extinction * std::min(exits.x, exits.y)) / 360.0f;
    }
    EXPECT_NEAR(picture.at({12, 10}).b, expected, 0.02f * expected);
    EXPECT_GT(picture.at({12, 10}).g, picture.at({12, 10}).b);
}

TEST(Holographic, DirectionsPointAtTheLight) {
    Sketch scene = Sketch(64, 64).disc({32, 32}, 3, 1.0f);
    for (const bool lamp : {false, true}) {
        if (lamp) scene.glow({0, 0}, scene.size, 0.0f).lighting.lamps = {{{32.0f, 32.0f}, {1.0f, 1.0f, 1.0f}}};
        const Rig rig(scene);
        const host::OutputImage image(rig.renderer.device(), {64, 64}, host::PixelFormat::radiance);
        rig.draw({.directions = image.target()});
        const Picture directions = Rig::read(image);
        for (const ivec2 p : {ivec2(5, 32), ivec2(50, 10), ivec2(40, 60), ivec2(3, 45)}) {
            const vec2 found = directions.at(p);
            EXPECT_GT(glm::dot(glm::normalize(found), glm::normalize(31.5f - vec2(p))), std::cos(glm::radians(5.0f)));
            EXPECT_NEAR(glm::length(found), 0.95f, 0.06f) << p.x;  // between two of eight directions, it is their chord
        }
    }
}

// Pixel by pixel, each view is the whole picture, shifted and blended.
TEST_P(EachMethod, ScrollingDoesNotShimmer) {
    const Sketch scene = Sketch(120, 90).glow({60, 40}, {62, 42}, 1.0f).wall({50, 44}, {53, 47});
    const Picture whole = rig(scene).draw();
    const Rig scrolling = rig(scene, {{"margin", "12"}});
    scrolling.resize({30, 24});
    for (const float x : {40.0f, 40.25f, 41.5f, 46.75f}) {
        Picture expected = whole;
        for (size_t i = 0; i + 3 < whole.image.rgb.size(); ++i) {
            expected.image.rgb[i] = glm::mix(whole.image.rgb[i], whole.image.rgb[i + 3], glm::fract(x));
        }
        EXPECT_LT(relative_error(scrolling.draw({.view = {x, 31.0}}), expected, {static_cast<int>(x), 31}), 0.002) << x;
    }
}

TEST_P(EachMethod, BouncedLightScrollsWithTheScene) {
    Sketch scene = Sketch(100, 70).box({40, 25}, {62, 45}, 0.0f, 220);
    scene.lighting.lamps = {{{44.5f, 29.5f}, {10.0f, 10.0f, 10.0f}}};
    const Rig scrolling = rig(scene, {{"margin", "10"}});
    scrolling.resize({30, 24});
    ASSERT_TRUE(scrolling.renderer.settle({.view = {33.0, 24.0}}));
    const Picture scrolled = scrolling.draw({.view = {38.0, 21.0}});
    EXPECT_LT(relative_error(scrolled, rig(scene).settle(), {38, 21}), 0.003);
}

}  // namespace lambent::flat_test
