#include "shell/console.hpp"

#include <gmock/gmock.h>
#include <unistd.h>

#include "io/error.hpp"
#include "io/file.hpp"

namespace lambent::shell {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class ConsoleTest : public testing::Test {
protected:
    std::string error_of(const std::string& line) {
        console.enter(line);
        return console.log().back().tone == Console::Tone::error ? console.log().back().text : "no error";
    }

    lmb::Context context;
    Options options{context};
    Console console{options};
};

TEST_F(ConsoleTest, SetsAndShowsOptions) {
    console.enter("  field.rays = 2048 ");
    console.enter("method none");
    EXPECT_EQ(options.value("method"), "none");
    console.enter("field.rays");
    EXPECT_EQ(console.log().back().text, "field.rays = 2048");
    console.enter("preset classic");
    EXPECT_TRUE(options.matches_preset("classic"));
    EXPECT_FALSE(options.matches_preset("default"));
    console.enter("reset");
    EXPECT_TRUE(options.changed().empty());
}

TEST_F(ConsoleTest, ExplainsBadLinesAndChangesNothing) {
    EXPECT_THAT(error_of("frobnicate 3"), HasSubstr("no command or option 'frobnicate'"));
    EXPECT_THAT(error_of("field.rays many"), HasSubstr("must be a whole number"));
    EXPECT_THAT(error_of("preset"), HasSubstr("usage: preset NAME"));
    EXPECT_THAT(error_of("reset everything"), HasSubstr("usage: reset"));
    EXPECT_THAT(error_of("="), HasSubstr("no command or option"));
    EXPECT_TRUE(options.changed().empty());
}

TEST_F(ConsoleTest, SetsAFamilysOptionWhateverItsNameHolds) {
    EXPECT_THAT(error_of("toon.material.Hat.rimWidth=0.5"), HasSubstr("no command or option"));
    console.add_family("toon.material.");
    console.enter("toon.material.a=b c.rimWidth = 0.5");
    console.enter("toon.material.Hat.rimWidth 0.25");
    EXPECT_EQ(options.value("toon.material.a=b c.rimWidth"), "0.5");
    EXPECT_EQ(options.value("toon.material.Hat.rimWidth"), "0.25");
}

TEST_F(ConsoleTest, HandsACommandTheRestOfTheLine) {
    std::string got;
    console.add("open", {"FILE", "", [&](const std::string& argument) { got = argument; }});
    console.enter("open my 100% \"a=b\".glb");
    EXPECT_EQ(got, "my 100% \"a=b\".glb");
}

TEST_F(ConsoleTest, CompletesNamesValuesAndFiles) {
    console.add("open", {"FILE", "", {}, suggest_files});
    EXPECT_EQ(console.complete("pres").line, "preset ");
    EXPECT_EQ(console.complete("expos").line, "exposure.");
    EXPECT_THAT(console.complete("exposure.a").candidates, ElementsAre("exposure.adaptation", "exposure.auto"));
    EXPECT_EQ(console.complete("method=ref").line, "method=reference");
    EXPECT_EQ(console.complete("exposure.auto f").line, "exposure.auto false");
    EXPECT_EQ(console.complete("open " LAMBENT_SCENES "/cornell.g").line, "open " LAMBENT_SCENES "/cornell.glb");
    EXPECT_EQ(console.complete("open /no/such/fol").line, "open /no/such/fol");
    EXPECT_EQ(console.complete("nothing li").line, "nothing li");
}

TEST_F(ConsoleTest, RecallsEachLineOnceAndKeepsTheDraft) {
    for (const char* line : {"aov", "method", "method", ""}) console.enter(line);
    EXPECT_EQ(console.recall(-1, "dra"), "method");
    EXPECT_EQ(console.recall(-1, "method"), "aov");
    EXPECT_EQ(console.recall(-1, "aov"), "aov");
    EXPECT_EQ(console.recall(1, "aov"), "method");
    EXPECT_EQ(console.recall(1, "method"), "dra");
}

class SettingsFile : public ConsoleTest {
protected:
    void TearDown() override { std::filesystem::remove(path); }

    std::filesystem::path path = testing::TempDir() + "lambent-" + std::to_string(getpid()) + ".toml";
};

TEST_F(SettingsFile, ReopensAsItWasSaved) {
    options.apply_preset("classic");
    options.set("method", "reference");
    options.set("exposure.stops", "-0.3");
    const std::vector<io::Setting> saved = options.changed();
    options.save(path);
    options.apply_preset("low");
    options.load(path);
    EXPECT_EQ(options.changed(), saved);
}

TEST_F(SettingsFile, KeepsAnyText) {
    const std::vector<io::Setting> odd{{"a", "it's \"1\"\n# \\"}, {"b.c", "1.50"}, {"d", ""}, {"e", "1 # one"}};
    io::write_config(path, odd);
    EXPECT_EQ(io::read_config(path), odd);
}

TEST_F(SettingsFile, WithABadLineChangesNothing) {
    options.set("aov", "normal");
    io::write_text_file(path, "method = 'none'\nfield.rays = 1\n");
    EXPECT_THROW(options.load(path), io::InputError);
    EXPECT_THAT(options.changed(), ElementsAre(io::Setting{"aov", "normal"}));
}

// Users keep these files. If this fails, teach the library the old name or value; do not edit the text.
TEST_F(SettingsFile, OfVersion01StillOpens) {
    io::write_text_file(path, R"(# Lambent options, for --config. `lambent options` explains them.
aov = 'indirect'
material.lambert = true
exposure.stops = -0.5
method = 'reference'
field.resolution = 40
field.rays = 8192
)");
    options.load(path);
    EXPECT_EQ(options.value("field.rays"), "8192");
    EXPECT_EQ(options.changed().size(), 6u);
}

}  // namespace
}  // namespace lambent::shell
