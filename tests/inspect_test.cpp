// The debugger: that it records what the lighting did, and that its verdicts are right.
#include <gmock/gmock.h>

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <random>

#include "io/placed_model.hpp"
#include "methods.hpp"

namespace lambent::test {
namespace {

// A probe's weight from its terms, by the published formulas: an independent statement of sample.glsl.
double weight_from_terms(const lmb_probe_report& probe, bool classic) {
    double weight = probe.wrap * probe.chebyshev;
    weight *= classic ? std::max(weight * probe.validity, 1e-4) : probe.validity;
    if (classic && weight < 0.2) weight *= weight * weight / (0.2 * 0.2);
    return probe.validity > 0.0f ? weight * probe.trilinear * probe.confidence : 0.0;
}

class Recording : public testing::TestWithParam<const char*> {};

TEST_P(Recording, TermsRecombineToThePixel) {
    const bool classic = std::string_view(GetParam()) == "classic";
    std::mt19937 random(3);
    int checked = 0;
    Rig rig({160, 150});
    rig.preset(GetParam())
        .set("field.rays", classic ? "32768" : "4096")
        .set("aov", "irradiance")
        .set("debug.paths", "0")
        .sky(1.0f);
    double x = 0.0;
    for (const char* file : {"/sun-window.glb", "/courtyard.glb", "/cornell.glb"}) {
        x += 3000.0;
        const io::PlacedModel model(rig.context(), io::load_model(LAMBENT_SCENES + std::string(file)),
                                    glm::translate(identity, {x, 0.0, 0.0}));
        const lmb_camera camera = model.camera().value_or(lmb_camera{});
        for (int i = 0; i < 12; ++i) {
            const ivec2 pixel(random() % 160, random() % 150);
            // A new size restarts the film, so the picture is this frame's alone.
            rig.renderer.resize({160, static_cast<uint32_t>(150 + i % 2)});
            const auto [picture, report] = inspect(rig, camera, pixel);
            if (report.instance == 0 || report.miss) continue;

            std::map<uint32_t, std::pair<double, double>> clipmaps;  // share, and total of the weights from terms
            const std::span probes(report.probes, report.probe_count);
            for (const lmb_probe_report& probe : probes) {
                clipmaps[probe.clipmap].first += probe.weight;
                clipmaps[probe.clipmap].second += weight_from_terms(probe, classic);
            }
            EXPECT_CLOSE(report.total_weight, clipmaps[report.clipmap].second, 1e-4);
            dvec3 sum(0.0);
            for (const lmb_probe_report& probe : probes) {
                const auto [share, total] = clipmaps[probe.clipmap];
                const dvec3 light = glm::make_vec3(probe.irradiance);
                if (share > 0.0)
                    sum += share * weight_from_terms(probe, classic) / total * (classic ? glm::sqrt(light) : light);
            }
            const dvec3 shown = picture.at(pixel);
            EXPECT_LE(glm::distance(classic ? sum * sum : sum, shown), 1e-3 * glm::length(shown)) << file << " " << i;
            EXPECT_EQ(glm::make_vec3(report.irradiance), picture.at(pixel));
            checked += shown.g > 0.0;
        }
    }
    EXPECT_GE(checked, 20);
}

INSTANTIATE_TEST_SUITE_P(Presets, Recording, testing::Values("default", "classic"),
                         [](const auto& preset) { return preset.param; });

TEST(Audit, FindsAndNamesTheThinWallOnlyUnderClassicWeights) {
    Rig rig;
    rig.sky(100.0f);
    // A closet, narrower than the classic grid.
    rig.place(rig.mesh(Shape().box({0.1f, 0.1f, -2}, {0.3f, 0.3f, -1.8f}), lambertian(0.7f), "crate"));
    rig.place(rig.mesh(Shape().walls({0.1f, 0.1f, -2}, {0.7f, 2, 2}, 0.02f), lambertian(0.7f), "partition"));
    const lmb_camera camera = look({0.4, 1.5, 1}, {0.4, 1, -2});

    rig.draw(camera, 8);
    const lmb_audit_report clean = audit(rig, camera);
    EXPECT_EQ(clean.leak_fraction, 0.0f);
    EXPECT_EQ(clean.finding_count, 0u);

    rig.preset("classic").set("field.rays", "32768").set("field.probes", "32768").draw(camera, 8);
    const lmb_audit_report leaky = audit(rig, camera);
    EXPECT_GT(leaky.leak_fraction, 0.0f);
    ASSERT_GE(leaky.finding_count, 1u);
    const lmb_finding worst = leaky.findings[0];
    EXPECT_STREQ(worst.mesh_name, "partition");

    const lmb_pixel_report report = inspect(rig, camera, {worst.x, worst.y}, 2).report;
    EXPECT_EQ(report.verdict, LMB_VERDICT_LEAK);
    EXPECT_THAT(report.explanation, testing::HasSubstr("through 'partition'"));
    EXPECT_THAT(report.explanation, testing::HasSubstr("finds no light"));
}

TEST(Inspect, ReportHoldsStillAndHasThePathTracedValue) {
    Rig rig({16, 16});
    rig.sky(2.0f);
    rig.add(Shape().ground(100), lambertian(0.5f));
    rig.add(Shape().quad({1, 0, -500}, {0, 500, 0}, {0, 0, 1000}), lambertian(0.0f));  // hides half of the sky
    rig.set("field.resolution", "16");
    const lmb_camera camera = look_down(0.25);
    const lmb_pixel_report first = inspect(rig, camera, {8, 8}).report;
    EXPECT_EQ(first.verdict, LMB_VERDICT_UNSETTLED);
    const lmb_pixel_report later = inspect(rig, camera, {8, 8}, 80).report;
    EXPECT_EQ(later.verdict, LMB_VERDICT_SOUND);
    EXPECT_THAT(later.position, testing::ElementsAreArray(first.position));
    EXPECT_EQ(later.traced_paths, 8192u);
    EXPECT_CLOSE(later.traced_irradiance[1], pi, 0.01);
    EXPECT_CLOSE(later.irradiance[1], pi, 0.05);

    rig.check(rig.context().inspect_pixel(16, 0));
    rig.draw(camera);
    auto none = lmb::make<lmb_pixel_report>();
    EXPECT_FALSE(rig.context().get_pixel_report(none));
}

TEST(Overlay, DrawsOnlyOverThePictureAndLeavesNoTrace) {
    Rig rig({64, 64});
    rig.sky(0.5f);
    rig.add(Shape().ground(100), lambertian(0.5f));
    rig.set("field.resolution", "8").set("debug.paths", "0");
    const lmb_camera camera = look({0, 3, 1}, {0, 0, 0});
    const Picture marked = rig.set("debug.pixel", "true").draw(camera, 2);
    EXPECT_EQ(marked.max(), 1.0);  // the white cross
    EXPECT_NEAR(marked.at({0, 0}).r, 0.25, 1e-3);
    rig.set("debug.pixel", "false");

    // Seen from the probes, the sky is all above and the ground all below.
    const Picture spheres = rig.set("debug.probes", "sky_visibility").draw(camera);
    EXPECT_EQ(spheres.max(), 1.0);
    EXPECT_NEAR(rig.set("debug.clipmap", "0").draw(camera).max(), 0.25, 1e-3);
    EXPECT_NEAR(rig.set("debug.probes", "off").set("aov", "error").settle(camera).mean(), 0.0, 1e-3);
}

}  // namespace
}  // namespace lambent::test
