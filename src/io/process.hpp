// This program's place, and running others.
#pragma once

#include "io/file.hpp"

namespace lambent::io {

std::filesystem::path this_program();
// Another of Lambent's programs. Throws if it is not in this one's folder.
std::filesystem::path program_beside(const std::string& name);

struct Finished {
    int status = 0;  // as waitpid gives it
    Bytes out;
    std::string messages;  // its standard error
    double user_s = 0.0;
    double system_s = 0.0;
};

// Runs the program at `words[0]` to its end.
Finished run_process(std::vector<std::string> words);

}  // namespace lambent::io
