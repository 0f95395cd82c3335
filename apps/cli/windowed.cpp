// `lambent` links no window library, so that it runs on a server. It hands the commands that open a window to
// `lambent-gui` beside it: the same program, linked with the real commands in place of these.
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "cli/commands.hpp"
#include "io/process.hpp"

namespace lambent::cli {
namespace {

[[noreturn]] void hand_over(const char* const* argv) {
    const std::string program = io::program_beside("lambent-gui");
    const std::string failure = "cannot run " + program;
    execv(program.c_str(), const_cast<char* const*>(argv));
    throw std::system_error(errno, std::generic_category(), failure);
}

}  // namespace

void view(const ShotDesc& /*desc*/, const char* const* argv) {
    hand_over(argv);
}

void paint(const Shot2dDesc& /*desc*/, const char* const* argv) {
    hand_over(argv);
}

void bench_view(const bench::FeatureJob& /*job*/, const ShotDesc& /*desc*/, const char* const* argv) {
    hand_over(argv);
}

void bench_paint(const bench::FeatureJob& /*job*/, const char* const* argv) {
    hand_over(argv);
}

}  // namespace lambent::cli
