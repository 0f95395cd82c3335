// The scenes in scenes/ against their ground truth, at sizes and budgets that suit a CPU. docs/figures.md has the
// results at full size.
#include <fstream>
#include <nlohmann/json.hpp>

#include "bench/score.hpp"
#include "io/placed_model.hpp"
#include "score.hpp"

namespace lambent::test {
namespace {

const std::filesystem::path folder = LAMBENT_SCENES;

void expect_match(const Picture& picture, const Picture& truth, double max_error, double max_energy_error) {
    if (truth.max() == 0.0) {
        EXPECT_EQ(picture.max(), 0.0);
        return;
    }
    const Picture small = truth.shrunk(truth.size().x / picture.size().x);
    const bench::Score found = bench::score(picture.image, small.image, 5).value();
    EXPECT_LT(found.error, max_error);
    EXPECT_NEAR(found.energy, 1.0, max_energy_error);
}

class Scenes : public testing::TestWithParam<const char*> {};

TEST_P(Scenes, MatchTheirGroundTruth) {
    const auto index = nlohmann::json::parse(std::ifstream(folder / "index.json"));
    const auto entry = std::ranges::find(index, GetParam(), [](const auto& each) { return each.at("name"); });
    ASSERT_NE(entry, index.end());
    const Picture truth{io::read_image(folder / entry->at("reference").get<std::string>())};

    Rig rig({80, 45});
    const io::PlacedModel model(rig.context(), io::load_model(folder / entry->at("scene").get<std::string>()), identity,
                                entry->at("time"));
    const std::vector<float> sky = entry->at("sky");
    rig.check(rig.context().set_sky({sizeof(lmb_sky_desc), {sky.at(0), sky.at(1), sky.at(2)}}));
    const lmb_camera camera = model.camera().value_or(lmb_camera{});

    SCOPED_TRACE("field");
    expect_match(rig.set("field.rays", "16384").draw(camera, 40), truth, 0.09, 0.04);
    SCOPED_TRACE("reference");
    expect_match(rig.set("method", "reference").draw(camera, 32), truth, 0.09, 0.015);
}

INSTANTIATE_TEST_SUITE_P(All, Scenes,
                         testing::Values("cornell", "furnace", "sealed", "two-rooms", "sun-window", "corridor", "neon",
                                         "courtyard", "city", "many-lights", "tabletop", "door-closed", "door-open"),
                         [](const auto& scene) {
                             std::string name = scene.param;
                             std::ranges::replace(name, '-', '_');
                             return name;
                         });

}  // namespace
}  // namespace lambent::test
