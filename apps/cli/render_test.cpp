// Each flag of `lambent render` reaches the picture.
#include <csignal>
#include <nlohmann/json.hpp>
#include <numbers>
#include <numeric>

#include "cli/program_fixture.hpp"
#include "io/image.hpp"

namespace lambent::cli {
namespace {

using testing::HasSubstr;

constexpr double pi = std::numbers::pi;

class Render : public ProgramFixture {
protected:
    // The card fills this view.
    Outcome render_card(const std::string& flags) const {
        return succeed("render card.gltf --size 8x6 --method none --camera 0,0,1:0,0,0:30 " + flags);
    }

    double mean(std::string_view name) const {
        const std::vector<float> rgb = io::read_image(folder / name).rgb;
        return std::accumulate(rgb.begin(), rgb.end(), 0.0) / static_cast<double>(rgb.size());
    }
};

TEST_F(Render, WritesAStillQuietly) {
    const Outcome outcome = succeed("render scenes/cornell.glb -o a.png --size 17x9 --method none");
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, testing::Not(testing::ContainsRegex("lambent:|\r")));  // no note, no progress bar
    const io::Image8 picture = io::decode_image8(io::read_file(folder / "a.png"));
    EXPECT_THAT(picture,
                testing::FieldsAre(17u, 9u, testing::Contains(testing::AllOf(testing::Gt(60), testing::Lt(250)))));
}

TEST_F(Render, WritesATransparentBackground) {
    succeed(
        "render card.gltf -o a.png --size 9x7 --method none --camera 0,0,9:0,0,0:60 --frames 1 --set "
        "film.transparent=1");
    const io::Image8 picture = io::decode_image8(io::read_file(folder / "a.png"));
    EXPECT_EQ(picture.rgba.at(3), 0);
    EXPECT_EQ(picture.rgba.at(4 * (9 * 3 + 4) + 3), 255);
}

TEST_F(Render, LightsAndFramesABareModelAndSaysSo) {
    const Outcome outcome = succeed("render card.gltf -o a.exr --size 16x12 --method none --frames 1");
    EXPECT_THAT(outcome.err, HasSubstr("a sun and a sky were added"));
    EXPECT_GT(mean("a.exr"), 0.1);

    // The view that it prints can be given back.
    const std::string view = outcome.err.substr(outcome.err.find("--camera="));
    succeed("render card.gltf -o b.exr --size 16x12 --method none --frames 1 " + view.substr(0, view.find('\n')));
    EXPECT_NEAR(mean("b.exr"), mean("a.exr"), 1e-3);
}

TEST_F(Render, SunTurnsOverNumberedFrames) {
    render_card("-o %04d.pfm --frames 3 --sun 0,0,-1:2,2,2 --sun-end 0,-1.7320508,-1");
    EXPECT_NEAR(mean("0000.pfm"), 2.0 / pi, 0.01);
    EXPECT_NEAR(mean("0001.pfm"), 2.0 / pi * std::cos(pi / 6), 0.01);
    EXPECT_NEAR(mean("0002.pfm"), 1.0 / pi, 0.01);
    EXPECT_FALSE(std::filesystem::exists(folder / "0003.pfm"));
}

TEST_F(Render, CameraGlidesOffTheCard) {
    render_card("-o %d.exr --frames 2 --aov albedo --camera-end -9,0,1:-9,0,0:30");
    EXPECT_NEAR(mean("0.exr"), 1.0, 0.01);
    EXPECT_EQ(mean("1.exr"), 0.0);
}

TEST_F(Render, SkyIsUniformOrAPanorama) {
    const std::string away = "--camera 0,0,1:0,0,2 --frames 1 ";
    render_card(away + "-o uniform.exr --sky 1,2,3");
    EXPECT_NEAR(mean("uniform.exr"), 2.0, 0.01);

    io::write_image(folder / "sky.exr", {4, 2, std::vector<float>(24, 0.25f)});
    render_card(away + "-o panorama.exr --sky sky.exr");
    EXPECT_NEAR(mean("panorama.exr"), 0.25, 0.01);
}

TEST_F(Render, AddsAModelWhereItIsPut) {
    render_card("-o a.exr --frames 1 --aov albedo --add card.gltf@10,0,0,90 --camera 11,0,0:10,0,0:30");
    EXPECT_NEAR(mean("a.exr"), 1.0, 0.01);
}

TEST_F(Render, StandsUpASceneWithZUp) {
    render_card("-o a.exr --frames 1 --aov albedo --z-up --camera 0,1,0:0,0,0:30");
    EXPECT_NEAR(mean("a.exr"), 1.0, 0.01);
}

TEST_F(Render, PlaysTimeFromOnePoseToAnother) {
    const std::string door = "render scenes/door.glb --size 32x18 --method reference --aov depth ";
    succeed(door + "-o closed.exr --frames 1");
    succeed(door + "-o open.exr --frames 1 --time 2");
    succeed(door + "-o %d.exr --time 2:0 --fps 1");
    const double change = std::abs(mean("open.exr") - mean("closed.exr"));
    EXPECT_GT(change, 0.0);
    EXPECT_NEAR(mean("0.exr"), mean("open.exr"), 0.25 * change);
    EXPECT_NEAR(mean("2.exr"), mean("closed.exr"), 0.25 * change);
}

TEST_F(Render, AnUnlitModelIsShownAsItIs) {
    auto card = nlohmann::json::parse(read("card.gltf"));
    card["materials"][0] = nlohmann::json::parse(R"({"pbrMetallicRoughness": {"baseColorFactor": [1, 0.2159, 0, 1]},
                                                     "extensions": {"KHR_materials_unlit": {}}})");
    write("card.gltf", card.dump());
    render_card("-o a.png --frames 1");
    const io::Bytes rgba = io::decode_image8(io::read_file(folder / "a.png")).rgba;
    EXPECT_NEAR(std::abs(rgba[0] - 255) + std::abs(rgba[1] - 128) + rgba[2], 0, 2);  // it is dithered
    render_card("-o a.exr --frames 1 --method reference --sky 9,9,9");
    EXPECT_NEAR(mean("a.exr"), 1.2159 / 3, 2e-3);
}

TEST_F(Render, StatisticsLeaveOutTheWarmUp) {
    succeed("render scenes/cornell.glb -o a.exr --size 16x9 --warmup 2 --frames 3 --stats stats.json");
    const auto stats = nlohmann::json::parse(read("stats.json"));
    EXPECT_EQ(stats.at("frames"), 3);
    EXPECT_THAT(succeed("devices").out, HasSubstr(stats.at("device").get<std::string>()));
    for (const char* time : {"frame_ms", "frame_ms_median", "frame_ms_p99", "gi_ms"})
        EXPECT_TRUE(stats.at(time).is_number()) << time;
    EXPECT_FALSE(stats.at("passes").empty());
    EXPECT_GT(stats.at("rays_per_frame"), 0);
    EXPECT_GT(stats.at("gi_memory_mib"), 0);
    EXPECT_GT(stats.at("gpu_memory_mib"), stats.at("gi_memory_mib"));
}

}  // namespace
}  // namespace lambent::cli
