#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>

#include <algorithm>
#include <assimp/IOSystem.hpp>

#include "io/convert/conversion.hpp"
#include "io/convert/ply_check.hpp"
#include "io/error.hpp"
#include "io/file.hpp"
#include "io/references.hpp"

namespace lambent::io::convert {
namespace {

// Assimp misreads a last line with no line break, and drops a first byte of 10 from a PLY file's binary data unless the
// header ends in CR LF.
Bytes with_whole_lines(Bytes bytes) {
    constexpr std::string_view ply_end = "\nend_header\n";
    const std::string_view text = as_text(bytes);
    const size_t end = text.starts_with("ply") ? text.find(ply_end) : std::string_view::npos;
    if (!text.empty() && text.find('\0') == std::string_view::npos) {
        bytes.push_back('\n');
    } else if (end != std::string_view::npos) {
        bytes.insert(bytes.begin() + static_cast<ptrdiff_t>(end + ply_end.size() - 1), '\r');
    }
    return bytes;
}

// Gives Assimp the model and its material libraries, by the rules of every other reference.
class LocalFiles : public Assimp::IOSystem {
public:
    explicit LocalFiles(Conversion& job) : job_(job) {}

    char getOsSeparator() const override { return '/'; }
    bool Exists(const char* name) const override { return name == job_.path.filename(); }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        try {
            std::span<const uint8_t> bytes = content(name);
            if (as_text(bytes).starts_with("\xef\xbb\xbf")) bytes = bytes.subspan(3);  // a byte-order mark
            return new Assimp::MemoryIOStream(bytes.data(), bytes.size());
        } catch (const InputError& error) {
            if (first_failure_.empty()) first_failure_ = error.what();
            return nullptr;
        }
    }

    const Bytes& content(const std::string& name) {
        const auto entry = files_.find(name);
        if (entry != files_.end()) return entry->second;
        return files_[name] = with_whole_lines(
                   read_file(Exists(name.c_str()) ? job_.path : resolve_reference(job_.path.parent_path(), name)));
    }

    // Assimp tries several names for a library, so one miss means nothing if another name was found.
    void warn_of_missing_library() const {
        if (files_.size() == 1 && !first_failure_.empty())
            job_.warnings.insert("its materials are left out: " + first_failure_);
    }

private:
    Conversion& job_;
    std::map<std::string, Bytes> files_;
    std::string first_failure_;
};

}  // namespace

void read_scene(Conversion& job, Assimp::Importer& importer) {
    auto* files = new LocalFiles(job);
    importer.SetIOHandler(files);  // which it owns
    const std::string name = job.path.filename();
    const std::string_view text = as_text(files->content(name));
    if (text.empty()) refuse("it is empty");
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) refuse("it is saved as UTF-16; save it as UTF-8");
    if (job.format == ".ply") check_ply(text);
    // Assimp takes what there is of a text STL file. A binary one has zero bytes, and a length that it does check.
    if (job.format == ".stl" && text.find('\0') == std::string_view::npos &&
        text.rfind("endsolid") == std::string_view::npos) {
        refuse("it is truncated, or not an STL file: it has no 'endsolid'");
    }

    job.scene = importer.ReadFile(name, 0);
    if (job.scene != nullptr) {
        const std::span meshes(job.scene->mMeshes, job.scene->mNumMeshes);
        if (std::ranges::none_of(meshes, &aiMesh::HasFaces)) refuse("{}", no_triangles);
        job.scene = importer.ApplyPostProcessing(aiProcess_Triangulate);
    }
    if (job.scene == nullptr) {
        const std::string_view reason = importer.GetErrorString();
        if (reason.find("bad_alloc") != std::string_view::npos) {
            refuse("it is damaged, or too large: reading it passed the memory that its size and --max-decoded allow");
        }
        refuse("Assimp cannot read it: {:.300}", reason);
    }
    files->warn_of_missing_library();
}

}  // namespace lambent::io::convert
