// What Assimp does not do for a PLY file.
#pragma once

#include "io/convert/conversion.hpp"

namespace lambent::io::convert {

// What faces have of their own, as MeshLab writes it. Assimp shares the UVs between faces, and drops the colours.
struct PlyFaces {
    std::vector<float> uvs;     // two for each corner
    std::vector<float> colors;  // three for each face
};

// Refuses a file that holds less than its header promises. Assimp would make up the rest, or never finish.
PlyFaces scan_ply(Conversion& job, std::string_view file);

// Gives each corner its own vertex, with its face's values. The faces must still be the file's.
void apply_ply_faces(Conversion& job, const PlyFaces& faces, aiMesh& mesh);

}  // namespace lambent::io::convert
