// Usage, refusals and listings.
#include <nlohmann/json.hpp>

#include "cli/program_fixture.hpp"

namespace lambent::cli {
namespace {

using nlohmann::json;
using testing::HasSubstr;

constexpr const char* no_driver = "VK_DRIVER_FILES=absent.json VK_ICD_FILENAMES=absent.json";

class Program : public ProgramFixture {
protected:
    // With no driver to be found, status 2 also shows that the refusal came before the device was opened.
    void expect_refusal(const std::string& arguments, const std::string& mention) const {
        SCOPED_TRACE(arguments);
        const Outcome outcome = run(arguments, no_driver);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, testing::MatchesRegex("lambent: [^\n]+\n"));
        EXPECT_THAT(outcome.err, HasSubstr(mention));
        EXPECT_EQ(outcome.out, "");
    }

    json option(const std::string& name, const std::string& flags = "") const {
        for (const json& entry : json::parse(succeed("options --json " + flags).out)) {
            if (entry.at("name") == name) return entry;
        }
        return {};
    }
};

TEST_F(Program, ExplainsItself) {
    EXPECT_THAT(succeed("--help").out, HasSubstr("devices"));
    EXPECT_THAT(succeed("render --help").out, HasSubstr("--camera-end"));
    EXPECT_THAT(succeed("--version").out, testing::ContainsRegex("^lambent [0-9]"));
}

TEST_F(Program, RefusesBadUsage) {
    expect_refusal("", "command");
    expect_refusal("rendre", "'rendre' is not known (did you mean 'render'?)");
    expect_refusal("render card.gltf --ouput=a.png", "did you mean '--output'");
    expect_refusal("render card.gltf -o a.png --resume", "%04d");
    expect_refusal("render card.gltf -o %d.png --frames 4 --part 3/2", "--part");
    expect_refusal("render -o a.png", "SCENE");
    expect_refusal("render card.gltf", "--output");
    expect_refusal("render card.gltf other.gltf -o a.png", "other.gltf");
    expect_refusal("bench rays absent.glb", "absent.glb");
}

TEST_F(Program, RefusesBadFlags) {
    const std::pair<const char*, const char*> cases[] = {{"--colour red", "--colour"},
                                                         {"--size 100000x100000", "--size"},
                                                         {"--frames 0", "--frames"},
                                                         {"--warmup -1", "--warmup"},
                                                         {"--fps 0", "--fps"},
                                                         {"--time 0:1e9", "--time"},
                                                         {"--camera nobody", "nobody"},
                                                         {"--camera 'two\nlines'", "two lines"},
                                                         {"--camera-end 0,0,1:0,0,0", "--frames"},
                                                         {"--frames 2 --camera-end nobody", "--camera-end"},
                                                         {"--frames 2 --sun-end 0,-1,0", "--sun"},
                                                         {"--sun 0,0,0:1,1,1", "--sun"},
                                                         {"--method magic", "magic"},
                                                         {"--aov smell", "smell"},
                                                         {"--preset ultra", "ultra"},
                                                         {"--set no.such=1", "no.such"},
                                                         {"--set material.lambert=maybe", "material.lambert"}};
    for (const auto& [flags, mention] : cases)
        expect_refusal(std::string("render card.gltf -o a.png ") + flags, mention);
}

TEST_F(Program, RefusesBadFilesAndKeepsTheOldPicture) {
    write("a.png", "old");
    write("cut.glb", read("scenes/cornell.glb").substr(0, 2000));
    write("unknown.toml", "[no]\nsuch = 1\n");
    expect_refusal("render absent.glb -o a.png", "absent.glb");
    expect_refusal("render cut.glb -o a.png", "cut.glb");
    expect_refusal("render card.gltf -o a.png --add absent.glb@1,2,3", "absent.glb");
    expect_refusal("render card.gltf -o a.png --sky absent.hdr", "absent.hdr");
    expect_refusal("render card.gltf -o a.png --config unknown.toml", "unknown.toml");
    expect_refusal("render card.gltf -o a.png --stats absent/stats.json", "absent/stats.json");
    expect_refusal("render card.gltf -o a.png --stats card.gltf", "must end in .json");
    expect_refusal("render2d scenes/2d/dungeon -o b.png --stats a.png", "must end in .json");
    expect_refusal("render card.gltf -o absent/a.png", "absent/a.png");
    expect_refusal("render card.gltf -o a.gif", "a.gif");
    EXPECT_EQ(read("a.png"), "old");
}

TEST_F(Program, SaysWhatToInstallWithoutADriver) {
    for (const char* arguments : {"devices", "render card.gltf -o a.png"}) {
        const Outcome outcome = run(arguments, no_driver);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr("mesa-vulkan-drivers"));
    }
}

TEST_F(Program, ListsDevicesAndRefusesAnyOther) {
    EXPECT_THAT(succeed("devices").out, testing::AllOf(testing::StartsWith("0: "), HasSubstr("[default]")));
    const Outcome outcome = run("render card.gltf -o a.png --device 99");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("device 99"));
}

TEST_F(Program, ListsOptionsWithoutADriver) {
    EXPECT_THAT(run("options", no_driver).out, HasSubstr("method = field"));
    EXPECT_EQ(option("material.lambert").at("default"), false);
    for (const json& entry : json::parse(succeed("options --json").out)) {
        EXPECT_NE(entry.at("help"), "") << entry;
        if (entry.contains("min")) {
            EXPECT_TRUE(entry.at("min") <= entry.at("default") && entry.at("default") <= entry.at("max")) << entry;
        }
    }
}

TEST_F(Program, FlagsOverrideTheConfigurationWhereverTheyStand) {
    write("a.toml", "method = 'none'\n");
    EXPECT_EQ(option("method", "--config a.toml").at("value"), "none");
    EXPECT_EQ(option("method", "--method reference --config a.toml").at("value"), "reference");
    EXPECT_EQ(option("method", "--set method=reference --config a.toml").at("value"), "reference");
}

TEST_F(Program, SettingsOverrideThePresetWhereverTheyStand) {
    const std::string defaults = succeed("options").out;
    std::string undo;
    for (const json& entry : json::parse(succeed("options --json --preset classic").out)) {
        if (entry.at("value") == entry.at("default")) continue;
        undo += fmt::format(" --set {}={}", entry.at("name").dump(), entry.at("default").dump());
    }
    EXPECT_NE(undo, "");
    EXPECT_EQ(succeed("options" + undo + " --preset classic").out, defaults);
}

TEST_F(Program, RunsBothBenchmarks) {
    const std::string small =
        " --size 16x9 --frames 1 --warmup 0 --set field.rays=2048 --set path.cache_rays=2048"
        " --set screen.rays=2048 --set surfels.rays=2048";
    EXPECT_THAT(succeed("bench" + small).out, HasSubstr("field"));
    const json rays = json::parse(succeed("bench rays scenes/cornell.glb --json" + small).out);
    for (const char* kind : {"camera", "probe", "diffuse"}) EXPECT_TRUE(rays.at(kind).contains("lambent_mrays"));
}

}  // namespace
}  // namespace lambent::cli
