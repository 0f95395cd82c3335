#include <nlohmann/json.hpp>

#include "cli/program_fixture.hpp"

namespace lambent::cli {
namespace {

using testing::HasSubstr;
using Inspecting = ProgramFixture;

constexpr const char* sealed = "scenes/sealed.glb --size 64x36 --frames 4 --set field.rays=32768";

TEST_F(Inspecting, AuditsFindingIsACommandThatExplainsTheLeak) {
    const Outcome audit = run(fmt::format("audit {} --preset classic --json --threshold 0 -o map.png", sealed));
    EXPECT_EQ(audit.status, 1);
    EXPECT_THAT(audit.err, HasSubstr("threshold"));
    EXPECT_TRUE(std::filesystem::exists(folder / "map.png"));
    const auto finding = nlohmann::json::parse(audit.out).at("findings").at(0);
    ASSERT_EQ(finding.at("kind"), "leak");

    const std::string arguments = finding.at("explain").get<std::string>().substr(std::string("lambent ").size());
    const auto report = nlohmann::json::parse(succeed(arguments + " --json").out);
    EXPECT_EQ(report.at("verdict_kind"), "leak");
    EXPECT_THAT(report.at("verdict").get<std::string>(), HasSubstr(finding.at("mesh").get<std::string>()));
    EXPECT_GT(report.at("irradiance").at(0), 0.0);
    EXPECT_EQ(report.at("reference_irradiance").at(0), 0.0);
}

TEST_F(Inspecting, SaysWhyThereIsNothingToExplain) {
    const Outcome outside = run("explain card.gltf --size 32x18 --pixel 32,0");
    EXPECT_EQ(outside.status, 2);
    EXPECT_THAT(outside.err, HasSubstr("outside the 32x18 picture"));
    EXPECT_EQ(run("explain card.gltf --pixel 1.5,2").status, 2);
    EXPECT_THAT(run("audit card.gltf --method none").err, HasSubstr("no probes"));
    EXPECT_THAT(succeed("explain card.gltf --size 32x18 --camera 0,0,9:0,0,0 --method none --pixel 0,0").out,
                HasSubstr("shows the sky"));
}

}  // namespace
}  // namespace lambent::cli
