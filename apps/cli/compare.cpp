#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/shot/terminal.hpp"
#include "compare/formats.hpp"
#include "io/file.hpp"

namespace lambent::cli {

void compare_methods(const CompareRequest& request) {
    for (const std::filesystem::path& path : request.outputs) {
        const std::string extension = io::extension_of(path);
        if (extension != ".html" && extension != ".json") {
            io::refuse("{}: unknown report format; end the name with .html or .json", path.string());
        }
        io::check_writable(path);
    }
    compare::Comparison comparison = compare::run_comparison(request.shot, request.samples);
    comparison.command = "lambent compare";
    for (const std::string& word : request.shot_words) comparison.command += " " + shell_word(word);

    fmt::print("{}", (request.json ? compare::as_json : compare::as_table)(comparison));
    for (const std::filesystem::path& path : request.outputs) {
        io::write_text_file(path,
                            (io::extension_of(path) == ".json" ? compare::as_json : compare::as_page)(comparison));
    }
}

}  // namespace lambent::cli
