#include "io/converter.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <memory>
#include <sstream>
#include <system_error>

#include "io/error.hpp"

namespace lambent::io {
namespace {

// A file with no name, for what a child process writes.
class Capture {
public:
    Capture() {
        if (!file_) throw std::system_error(errno, std::generic_category(), "cannot make a temporary file");
    }

    int descriptor() const { return fileno(file_.get()); }

    Bytes read() const {
        std::fseek(file_.get(), 0, SEEK_END);
        Bytes bytes(std::max(std::ftell(file_.get()), 0L));
        std::rewind(file_.get());
        if (!bytes.empty()) bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file_.get()));
        return bytes;
    }

private:
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{std::tmpfile(), std::fclose};
};

// Gives the status as waitpid does.
int run_converter(std::string input, std::string limit, const Capture& out, const Capture& messages) {
    std::string program = std::filesystem::read_symlink("/proc/self/exe").replace_filename("lambent-convert");
    const std::array<char*, 4> arguments{program.data(), input.data(), limit.data(), nullptr};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, out.descriptor(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, messages.descriptor(), STDERR_FILENO);
    pid_t child = 0;
    const int error = posix_spawn(&child, program.c_str(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw std::system_error(error, std::generic_category(),
                                fmt::format("cannot run {}, which scripts/build makes", program));
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) throw std::system_error(errno, std::generic_category(), "cannot wait for " + program);
    }
    return status;
}

}  // namespace

bool needs_conversion(const std::filesystem::path& path) {
    const std::string extension = extension_of(path);
    return extension == ".obj" || extension == ".fbx" || extension == ".ply" || extension == ".stl";
}

Converted convert_to_glb(const std::filesystem::path& path, double max_decoded_bytes) {
    const Capture out;
    const Capture messages;
    const int status =
        run_converter(std::filesystem::absolute(path), fmt::format("{}", max_decoded_bytes), out, messages);
    if (WIFSIGNALED(status)) {
        refuse("it is damaged: Assimp {} while reading it",
               WTERMSIG(status) == SIGXCPU ? "made no progress" : "crashed");
    }
    const std::string text(as_text(messages.read()));
    if (WEXITSTATUS(status) == 2) refuse("{}", text);
    if (WEXITSTATUS(status) != 0) throw std::runtime_error("lambent-convert failed: " + text);

    Converted converted{out.read()};
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) converted.warnings.push_back(line);
    return converted;
}

}  // namespace lambent::io
