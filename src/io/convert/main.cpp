// lambent-convert FILE MAX_DECODED_BYTES: writes an OBJ, FBX, PLY or STL file as GLB on standard output, and a line for
// each warning on standard error. With exit status 2, standard error says why the file is refused.
#include <sys/resource.h>

#include <cstdio>

#include "io/convert/conversion.hpp"
#include "io/error.hpp"
#include "io/file.hpp"

namespace lambent::io::convert {
namespace {

// Sets a soft limit, within the hard one, for as long as it lives.
class ResourceLimit {
public:
    ResourceLimit(decltype(RLIMIT_AS) resource, double value) : resource_(resource) {
        getrlimit(resource, &before_);
        const rlimit limit{std::min(static_cast<rlim_t>(value), before_.rlim_cur), before_.rlim_max};
        setrlimit(resource, &limit);
    }
    ResourceLimit(const ResourceLimit&) = delete;
    ResourceLimit& operator=(const ResourceLimit&) = delete;
    ~ResourceLimit() { setrlimit(resource_, &before_); }

private:
    decltype(RLIMIT_AS) resource_;
    rlimit before_{};
};

// Assimp believes the counts in a file. It gets many times the memory and the time that a sound file of this size
// needs.
void read_within_bounds(Conversion& job, Assimp::Importer& importer, double max_decoded_bytes) {
    constexpr double mib = 1 << 20;
    const auto file_bytes = static_cast<double>(std::filesystem::file_size(job.path));
    const ResourceLimit memory(RLIMIT_AS, 256 * mib + std::min(500 * file_bytes, 3 * max_decoded_bytes));
    const ResourceLimit seconds(RLIMIT_CPU, 2 + 4 * file_bytes / mib);
    read_scene(job, importer);
}

void convert_file(const std::filesystem::path& path, double max_decoded_bytes) {
    const ResourceLimit no_core_file(RLIMIT_CORE, 0);
    Assimp::Importer importer;
    Conversion job{.path = path, .format = extension_of(path), .allowance = Allowance(max_decoded_bytes)};
    read_within_bounds(job, importer, max_decoded_bytes);
    read_pictures(job);
    write_meshes(job);
    write_nodes(job);
    const std::string glb = job.out.glb();
    if (glb.size() > max_file_bytes) refuse("it converts to {} bytes, and the limit is {}", glb.size(), max_file_bytes);
    if (std::fwrite(glb.data(), glb.size(), 1, stdout) != 1 || std::fflush(stdout) != 0) {
        throw std::runtime_error("cannot write to standard output");
    }
    for (const std::string& warning : job.warnings) std::fputs((one_line(warning) + '\n').c_str(), stderr);
}

}  // namespace
}  // namespace lambent::io::convert

int main(int argc, char** argv) {
    using namespace lambent::io;
    try {
        if (argc != 3) refuse("lambent runs this program to read OBJ, FBX, PLY and STL files");
        convert::convert_file(argv[1], std::stod(argv[2]));
        return 0;
    } catch (const std::exception& error) {
        std::fputs((one_line(error.what()) + '\n').c_str(), stderr);
        return dynamic_cast<const InputError*>(&error) != nullptr ? 2 : 1;
    }
}
