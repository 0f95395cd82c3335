// Small, sound files of every kind that the loaders read, for tests to check and to damage.
#pragma once

#include "io/gltf/writer.hpp"

namespace lambent::io::fuzz {

// A bumpy square of side x side cells, with corners on whole numbers so that every encoding keeps them exactly.
struct Terrain {
    Terrain(uint32_t side, uint32_t seed);

    std::vector<float> positions;
    std::vector<float> uvs;
    std::vector<uint32_t> indices;
};

// Each is one node with the terrain as its mesh.
gltf::Writer plain_gltf(const Terrain& terrain);
gltf::Writer draco_gltf(const Terrain& terrain, bool edgebreaker);
gltf::Writer meshopt_gltf(const Terrain& terrain);  // with filters: its normals are +Y

std::vector<uint8_t> lossless_webp(uint32_t width, uint32_t height, const std::vector<uint8_t>& rgba);

// A triangle with corners at the origin, 1 m along +X and 2 m up. That of the FBX is 3 m further along +X after 1 s.
extern const std::string obj_triangle;  // its material is "paint", from paint.mtl
extern const std::string ply_triangle;  // its corners have the colour (255, 128, 0)
extern const std::string stl_triangle;
extern const std::string fbx_triangle;  // in centimetres, with Z up

struct Sample {
    std::string extension;  // with its dot
    std::string bytes;
};

std::vector<Sample> sample_files();

}  // namespace lambent::io::fuzz
