// A material's textures: finding their images, and packing them as glTF wants.
#pragma once

#include "io/convert/conversion.hpp"
#include "io/file.hpp"

namespace lambent::io::convert {

struct Map {
    std::string key;             // the same for the same image
    std::filesystem::path file;  // empty if the image is inside the model
    Bytes encoded;
    unsigned uv_set = 0;
    bool clamped = false;
    aiUVTransform transform;
};

// The first of these kinds that the material has. One whose image cannot be found or read gets a warning instead.
std::optional<Map> find_map(Conversion& job, const aiMaterial& material, std::initializer_list<aiTextureType> kinds);

// Whether its mean is near the blue of a flat normal, unlike the grey of a height map.
bool holds_normals(const Map& map);

// Each gives glTF's reference to the texture.
json write_map(Conversion& job, const Map& map);
// `base`, or white, with some channels replaced by grey maps. All are placed as the first that is given.
json write_packed(Conversion& job, const std::optional<Map>& base, const std::map<int, std::optional<Map>>& channels);

}  // namespace lambent::io::convert
