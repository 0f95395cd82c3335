#include "io/process.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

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

double seconds_in(timeval time) {
    return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
}

}  // namespace

std::filesystem::path this_program() {
    return std::filesystem::read_symlink("/proc/self/exe");
}

std::filesystem::path program_beside(const std::string& name) {
    std::filesystem::path path = this_program().replace_filename(name);
    if (exists(path)) return path;
    throw std::runtime_error(
        fmt::format("{} is missing: Lambent's programs must be built or installed together", path.string()));
}

Finished run_process(std::vector<std::string> words) {
    std::vector<char*> arguments(words.size() + 1);
    for (size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
    const Capture out;
    const Capture messages;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, out.descriptor(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, messages.descriptor(), STDERR_FILENO);
    pid_t child = 0;
    const int error = posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot run " + words[0]);

    int status = 0;
    rusage usage{};
    while (wait4(child, &status, 0, &usage) < 0) {
        if (errno != EINTR) throw std::system_error(errno, std::generic_category(), "cannot wait for " + words[0]);
    }
    return {status, out.read(), std::string(as_text(messages.read())), seconds_in(usage.ru_utime),
            seconds_in(usage.ru_stime)};
}

}  // namespace lambent::io
