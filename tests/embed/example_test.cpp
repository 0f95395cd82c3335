// examples/embed against `lambent render`, and the guide against the code that it quotes.
#include <fcntl.h>
#include <gmock/gmock.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <regex>
#include <set>

#include "../score.hpp"
#include "io/file.hpp"

namespace lambent::test {
namespace {

const std::filesystem::path source_folder = LAMBENT_SOURCE, programs = LAMBENT_PROGRAMS;

std::string text_of(const std::filesystem::path& path) {
    return std::string(io::as_text(io::read_file(path)));
}

// Runs a built program with no shell, and returns what it printed.
std::string run_program(const char* program, std::vector<std::string> arguments,
                        std::vector<std::string> more_environment = {}) {
    const std::filesystem::path log = programs / "embed_test.log";
    arguments.insert(arguments.begin(), programs / program);
    std::vector<char*> argv, environment;
    for (std::string& each : arguments) argv.push_back(each.data());
    for (std::string& each : more_environment) environment.push_back(each.data());
    for (char** each = environ; *each; ++each) environment.push_back(*each);
    argv.push_back(nullptr);
    environment.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pid_t child = 0;
    int status = -1;
    if (posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), environment.data()) == 0)
        waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    EXPECT_EQ(status, 0) << program;
    return text_of(log);
}

TEST(EmbedExample, MatchesLambentRenderAndIsCleanUnderSynchronisationValidation) {
    const std::filesystem::path scene = source_folder / "examples/embed/room.glb";
    const std::filesystem::path embedded = programs / "embed_test.pfm", rendered = programs / "embed_test_render.pfm";
    const std::string printed =
        run_program("embed", {embedded, scene, "160x90", "48"},
                    {"VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation",
                     "VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT"});
    EXPECT_THAT(printed, testing::MatchesRegex("Recording the lighting took [^\n]*\n"));
    run_program("lambent",
                {"render", scene, "--sky", "0.9,1.15,1.6", "--size", "160x90", "--frames", "48", "-o", rendered});
    EXPECT_LT(score({io::read_image(embedded)}, {io::read_image(rendered)}).error, 0.02);
}

TEST(EmbedExample, HasUnderSixtyLinesOfLambent) {
    const std::string code = text_of(source_folder / "examples/embed/lighting.cpp");
    const std::regex line_of_code(R"(\n *[^#}\s])");
    EXPECT_LT(std::distance(std::sregex_iterator(code.begin(), code.end(), line_of_code), {}), 60);
}

// Each block of code in the guide follows a comment that names the file that it is from.
TEST(EmbeddingGuide, QuotesTheCodeAsItIs) {
    const std::string guide = text_of(source_folder / "docs/embedding.md"), marker = "<!-- from ";
    int blocks = 0;
    for (size_t at = guide.find(marker); at != std::string::npos; at = guide.find(marker, at), ++blocks) {
        at += marker.size();
        const std::string file = guide.substr(at, guide.find(' ', at) - at);
        const size_t first = guide.find('\n', guide.find("```", at)) + 1;
        EXPECT_THAT(text_of(source_folder / file),
                    testing::HasSubstr(guide.substr(first, guide.find("```", first) - first)));
    }
    const std::regex code_block("```(cpp|glsl|cmake)");
    EXPECT_EQ(blocks, std::distance(std::sregex_iterator(guide.begin(), guide.end(), code_block), {}));
}

TEST(ApiReference, ListsEveryFunctionAndNoOther) {
    const auto names_in = [](const std::string& text, const std::regex& pattern, std::set<std::string>& names) {
        for (std::sregex_iterator each(text.begin(), text.end(), pattern), end; each != end; ++each)
            names.insert((*each)[1]);
    };
    std::set<std::string> declared, listed;
    for (const auto& header : std::filesystem::directory_iterator(source_folder / "include/lambent")) {
        if (header.path().extension() != ".h") continue;
        names_in(text_of(header), std::regex(R"(\n[A-Za-z][\w* ]* (lmb(2d)?_\w+)\()"), declared);
    }
    names_in(text_of(source_folder / "docs/api.md"), std::regex(R"(`(lmb(2d)?_\w+)\()"), listed);
    EXPECT_THAT(listed, testing::ContainerEq(declared));
}

}  // namespace
}  // namespace lambent::test
