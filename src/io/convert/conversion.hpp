// From Assimp's scene to a GLB file, in stages. The glTF loader checks the result as it would any other file.
#pragma once

#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <filesystem>
#include <map>
#include <set>

#include "io/gltf/writer.hpp"
#include "io/limits.hpp"

namespace lambent::io::convert {

using nlohmann::json;

struct Conversion {
    std::filesystem::path path;  // absolute
    std::string format;          // the extension, in lower case
    Allowance allowance;
    const aiScene* scene = nullptr;
    gltf::Writer out;
    std::set<std::string> warnings;

    std::vector<std::optional<size_t>> meshes;  // from Assimp's indices to the file's; none without triangles
    std::map<std::string, size_t> nodes;        // by name
    std::map<std::string, size_t> images;       // by Map::key
};

inline constexpr const char* no_triangles = "it has no triangles, and points and lines cannot be lit";

// The stages, in order.
void read_scene(Conversion& job, Assimp::Importer& importer);  // which owns the scene
void write_meshes(Conversion& job);                            // with their materials
void write_nodes(Conversion& job);                             // with their skins and animations

// Gives its index in the file.
size_t write_material(Conversion& job, const aiMaterial& source, bool vertex_colors);

}  // namespace lambent::io::convert
