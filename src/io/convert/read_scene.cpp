#include <assimp/MemoryIOWrapper.h>
#include <assimp/commonMetaData.h>
#include <assimp/postprocess.h>

#include <algorithm>
#include <assimp/IOSystem.hpp>
#include <cstring>
#include <sstream>

#include "io/convert/ply.hpp"
#include "io/convert/wavefront.hpp"

namespace lambent::io::convert {
namespace {

// All the files that Assimp can open.
struct MemoryFiles : Assimp::IOSystem {
    char getOsSeparator() const override { return '/'; }
    bool Exists(const char* name) const override { return contents.contains(name); }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        if (!Exists(name)) return nullptr;
        return new Assimp::MemoryIOStream(as_bytes(contents[name]).data(), contents[name].size());
    }

    std::map<std::string, std::string> contents;
};

bool is_binary(std::string_view file) {
    return file.find('\0') != std::string_view::npos;
}

// Assimp misreads a last line with no line break, and drops a first byte of 10 from a PLY file's binary data unless the
// header ends in CR LF.
std::string with_whole_lines(std::string file) {
    constexpr std::string_view ply_end = "\nend_header\n";
    const size_t end = file.starts_with("ply") ? file.find(ply_end) : std::string::npos;
    if (!is_binary(file)) {
        file.push_back('\n');
    } else if (end != std::string::npos) {
        file.insert(end + ply_end.size() - 1, "\r");
    }
    return file;
}

// Assimp knows keywords only in lower case and in one word, and takes what there is of a truncated file.
std::string tidy_text_stl(const std::string& file) {
    std::istringstream lines(file);
    std::string text;
    for (std::string line; std::getline(lines >> std::ws, line);) {
        std::string plain = lower_case(line);
        if (plain.starts_with("solid")) plain = "solid" + line.substr(5);  // the name keeps its case
        if (plain.starts_with("end ")) plain.erase(3, plain.find_first_not_of(' ', 3) - 3);
        text.append(plain).push_back('\n');
    }
    if (text.rfind("endsolid") == std::string::npos)
        refuse("it is truncated, or not an STL file: it has no 'endsolid'");
    return text;
}

// Assimp knows a binary file by its exact length.
std::string trim_binary_stl(Conversion& job, std::string file) {
    constexpr size_t header_bytes = 84;
    constexpr size_t facet_bytes = 50;
    uint32_t count = 0;
    if (file.size() >= header_bytes) std::memcpy(&count, &file[header_bytes - sizeof(count)], sizeof(count));
    const size_t length = header_bytes + facet_bytes * count;
    if (count == 0 || length >= file.size()) return file;
    if (file.find_first_not_of('\0', length + facet_bytes - 1) != std::string::npos) {
        job.warnings.insert(fmt::format("{} bytes after its {} triangles are left out", file.size() - length, count));
    }
    file.resize(length);
    return file;
}

// Some programs write colours from 0 to 255.
void normalize_colors(std::span<aiMesh*> meshes) {
    const auto colors = [](aiMesh* mesh) {
        return std::span(mesh->mColors[0], mesh->HasVertexColors(0) ? mesh->mNumVertices : 0);
    };
    const auto is_byte = [](const aiColor4D& color) { return std::max({color.r, color.g, color.b}) >= 2.0f; };
    if (std::ranges::none_of(meshes, [&](aiMesh* mesh) { return std::ranges::any_of(colors(mesh), is_byte); })) return;
    for (aiMesh* mesh : meshes) {
        for (aiColor4D& color : colors(mesh)) color /= 255.0f;
    }
}

}  // namespace

void read_scene(Conversion& job, Assimp::Importer& importer) {
    auto* files = new MemoryFiles;
    importer.SetIOHandler(files);  // which it owns
    const std::string name = job.path.filename();
    std::string& file = files->contents[name] = as_utf8(read_file(job.path));
    if (file.empty()) refuse("it is empty");
    file = with_whole_lines(std::move(file));
    const PlyFaces ply_faces = job.format == ".ply" ? scan_ply(job, file) : PlyFaces();
    if (job.format == ".stl") file = is_binary(file) ? trim_binary_stl(job, std::move(file)) : tidy_text_stl(file);
    if (job.format == ".obj") {
        Wavefront tidy = tidy_wavefront(job, file);
        file = std::move(tidy.obj);
        files->contents[joined_library_name] = std::move(tidy.mtl);
    }

    job.scene = importer.ReadFile(name, 0);
    if (job.scene != nullptr) {
        const std::span meshes(job.scene->mMeshes, job.scene->mNumMeshes);
        if (std::ranges::none_of(meshes, &aiMesh::HasFaces)) refuse("{}", no_triangles);
        if (job.format == ".ply") apply_ply_faces(job, ply_faces, *meshes[0]);
        if (job.format != ".fbx") normalize_colors(meshes);
        job.scene = importer.ApplyPostProcessing(aiProcess_Triangulate);
    }
    if (job.scene == nullptr) {
        const std::string_view reason = importer.GetErrorString();
        if (reason.find("bad_alloc") != std::string_view::npos) {
            refuse("it is damaged, or too large: reading it passed the memory that its size and --max-decoded allow");
        }
        refuse("Assimp cannot read it: {:.300}", reason);
    }
    aiString generator;
    if (job.scene->mMetaData != nullptr && job.scene->mMetaData->Get(AI_METADATA_SOURCE_GENERATOR, generator)) {
        job.from_blender = std::string_view(generator.C_Str()).starts_with("Blender");
    }
}

}  // namespace lambent::io::convert
