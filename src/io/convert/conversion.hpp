// From Assimp's scene to a GLB file, in stages. The glTF loader checks the result as it would any other file.
#pragma once

#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <filesystem>
#include <map>
#include <set>

#include "io/error.hpp"
#include "io/file.hpp"
#include "io/gltf/writer.hpp"
#include "io/limits.hpp"

namespace lambent::io::convert {

using nlohmann::json;

// A material's use of a picture.
struct MapUse {
    std::string name;  // as the file gives it
    unsigned uv_set = 0;
    bool clamped = false;
    aiUVTransform transform;
};

struct Picture {
    enum class Alpha { opaque, cutout, other };

    std::string key;             // the same for the same picture
    std::filesystem::path file;  // empty if it is inside the model
    Bytes encoded;
    std::string failure;  // why it cannot be used, if it cannot
    Alpha alpha = Alpha::opaque;
    bool holds_normals = false;
};

struct Conversion {
    std::filesystem::path path;  // absolute
    std::string format;          // the extension, in lower case
    Allowance allowance;
    const aiScene* scene = nullptr;
    bool from_blender = false;
    std::vector<MapUse> mtl_maps;             // Assimp gets an index here in place of each of an MTL file's maps
    std::map<std::string, Picture> pictures;  // by MapUse::name
    gltf::Writer out;
    std::set<std::string> warnings;

    std::vector<std::optional<size_t>> meshes;  // from Assimp's indices to the file's; none without triangles
    std::map<std::string, size_t> nodes;        // by name
    std::map<std::string, size_t> images;       // by Picture::key
};

inline constexpr const char* no_triangles = "it has no triangles, and points and lines cannot be lit";

inline void check_index(unsigned index, const aiMesh& mesh) {
    if (index >= mesh.mNumVertices) refuse("index {} is out of range: there are {} vertices", index, mesh.mNumVertices);
}

// The stages, in order.
void read_scene(Conversion& job, Assimp::Importer& importer);  // which owns the scene
void read_pictures(Conversion& job);
void write_meshes(Conversion& job);  // with their materials
void write_nodes(Conversion& job);   // with their skins and animations

// Gives its index in the file.
size_t write_material(Conversion& job, const aiMaterial& source, bool vertex_colors);

}  // namespace lambent::io::convert
