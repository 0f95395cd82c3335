#include <unistd.h>

#include <nlohmann/json.hpp>

#include "cli/program_fixture.hpp"
#include "io/gltf/container.hpp"
#include "io/image.hpp"

namespace lambent::cli {
namespace {

class Compare : public ProgramFixture {
protected:
    // What compare_test.js sees of the page, in headless Chromium.
    nlohmann::json browse(std::string_view page) const {
        const io::Bytes script = io::read_file(LAMBENT_SCENES "/../apps/cli/compare_test.js");
        write("probed.html", fmt::format("{}<script>{}</script>", read(page), io::as_text(script)));
        const std::string command = fmt::format(
            "cd '{}' && chromium-headless-shell {} --disable-gpu --disable-quic --no-first-run --disable-sync "
            "--disable-background-networking --disable-component-update --user-data-dir=profile --dump-dom "
            "\"file://$PWD/probed.html\" >dom.txt 2>browser.txt",
            folder.string(), geteuid() == 0 ? "--no-sandbox" : "");  // as root it does not start otherwise
        EXPECT_EQ(std::system(command.c_str()), 0) << read("browser.txt");
        const std::string dom = read("dom.txt");
        const size_t start = dom.find('{');
        return nlohmann::json::parse(dom.substr(start, dom.rfind('}') + 1 - start));
    }
};

// A white card under a sky of 1 has radiance 1, and `none` leaves it black. It fills the middle half of the picture.
// Between it and the camera is the back of another, which is too small to shade it.
TEST_F(Compare, ScoresAClosedFormAndKeepsNamesAsText) {
    using nlohmann::json, testing::Each, testing::ElementsAre, testing::HasSubstr, testing::StartsWith;
    const std::string material =
        "</script><script>document.title='x'</script><!--<img src=x> \"'`${1}\\ &amp; {{report}} \u2028빛" +
        std::string(300, 'W');
    const std::string scene = "<b onclick=\"x\">&lt;<!--<script>.gltf";
    json file = json::parse(read("card.gltf"));
    file["materials"] = {file["materials"][0], file["materials"][0]};
    file["materials"][0]["name"] = material;
    file["meshes"].push_back(file["meshes"][0]);
    file["meshes"][1]["primitives"][0]["material"] = 1;
    file["nodes"].push_back(
        {{"mesh", 1}, {"translation", {0, 0, 0.9}}, {"rotation", {0, 1, 0, 0}}, {"scale", {0.01, 0.01, 0.01}}});
    file["scenes"][0]["nodes"] = {0, 1};
    write(scene, file.dump());
    const std::string shot = fmt::format("'{}' --size 32x16 --camera 0,0,1:0,0,0:90 --sky 1,1,1", scene);

    const Outcome outcome = succeed("compare " + shot +
                                    " --frames 8 --samples 16 --method none --method path --set path.cache_rays=1024"
                                    " --json -o report.html -o report.json");
    EXPECT_THAT(outcome.err, HasSubstr("none: "));
    EXPECT_EQ(outcome.out, read("report.json"));
    const json report = json::parse(outcome.out);
    const json& methods = report.at("methods");
    ASSERT_EQ(methods.size(), 2u);
    EXPECT_NEAR(methods.at("none").at("error"), 0.5, 0.01);
    EXPECT_NEAR(methods.at("none").at("energy"), 0.5, 0.01);
    EXPECT_LT(methods.at("path").at("error"), 0.02);
    EXPECT_LT(report.at("reference").at("noise"), 0.02);
    ASSERT_EQ(methods.at("path").at("response").size(), 9u);
    EXPECT_EQ(methods.at("path").at("response").front(), json({0.0, 0.0}));
    EXPECT_EQ(methods.at("path").at("response").back().at(1), 1.0);
    ASSERT_EQ(report.at("materials").size(), 1u);
    EXPECT_EQ(report["materials"][0].at("name"), material);
    EXPECT_EQ(report["materials"][0].at("share"), 0.5);
    EXPECT_NEAR(report["materials"][0].at("methods").at("none").at("error"), 1.0, 0.02);

    const json seen = browse("report.html");
    EXPECT_EQ(seen.at("scene"), scene);
    EXPECT_THAT(seen.at("title").get<std::string>(), StartsWith(scene));
    EXPECT_THAT(seen.at("materials"), ElementsAre(material));
    EXPECT_THAT(seen.at("readout").get<std::string>(), testing::EndsWith(material));
    EXPECT_EQ(seen.at("scripts"), 3);
    EXPECT_THAT(seen.at("widths"), testing::AllOf(testing::SizeIs(5), Each(32)));
    EXPECT_EQ(seen.at("clip"), "inset(0px 75% 0px 0px)");
    EXPECT_EQ(seen.at("rows").at(2).at(1), fmt::format("{:.1f}%", 100 * methods["none"]["error"].get<double>()));
    EXPECT_EQ(seen.at("points"), 2);
    EXPECT_THAT(seen.at("curves"), ElementsAre(testing::Ge(4), testing::Ge(4)));
    EXPECT_EQ(seen.at("broken"), false);
    EXPECT_EQ(seen.at("overflows"), false);
    EXPECT_THAT(seen.at("tag").get<std::string>(), StartsWith("none"));
    EXPECT_THAT(seen.at("middle"), ElementsAre(0, 0, 255, 255));

    // Automatic exposure makes an even picture middle grey, which is 118 in sRGB.
    const io::Image8 picture = io::decode_image8(io::gltf::read_uri(seen.at("picture").get<std::string>(), {}));
    EXPECT_NEAR(picture.rgba.at(0), 118, 1);
}

TEST_F(Compare, RefusesBadInputBeforeItRenders) {
    for (const auto& [flags, cause] : {std::pair{"-o report.png", "end the name with .html or .json"},
                                       {"-o nowhere/report.html", "nowhere"},
                                       {"--samples 1", "--samples"},
                                       {"--aov depth", "only color, direct and indirect"},
                                       {"--method feild", "field"}}) {
        const Outcome outcome = run(std::string("compare card.gltf ") + flags);
        EXPECT_EQ(outcome.status, 2) << flags;
        EXPECT_THAT(outcome.err, testing::HasSubstr(cause));
    }
}

}  // namespace
}  // namespace lambent::cli
