#include "io/converter.hpp"

#include <sys/wait.h>

#include <csignal>
#include <sstream>

#include "io/error.hpp"
#include "io/process.hpp"

namespace lambent::io {

bool needs_conversion(const std::filesystem::path& path) {
    const std::string extension = extension_of(path);
    return extension == ".obj" || extension == ".fbx" || extension == ".ply" || extension == ".stl";
}

Converted convert_to_glb(const std::filesystem::path& path, double max_decoded_bytes) {
    Finished run =
        run_process({program_beside("lambent-convert"), absolute(path), fmt::format("{}", max_decoded_bytes)});
    if (WIFSIGNALED(run.status) && WTERMSIG(run.status) == SIGXCPU) {
        refuse(
            "Assimp did not read it in the time that its size allows. If it has very many objects, join them or export "
            "glTF; if not, it may be damaged");
    }
    if (WIFSIGNALED(run.status)) refuse("it is damaged: Assimp crashed while reading it");
    if (WEXITSTATUS(run.status) == 2) refuse("{}", run.messages);
    if (WEXITSTATUS(run.status) != 0) throw std::runtime_error("lambent-convert failed: " + run.messages);

    Converted converted{std::move(run.out)};
    std::istringstream lines(run.messages);
    for (std::string line; std::getline(lines, line);) converted.warnings.push_back(line);
    return converted;
}

}  // namespace lambent::io
