// A material's textures: finding them, and packing them as glTF wants.
#pragma once

#include "io/convert/conversion.hpp"

namespace lambent::io::convert {

struct Map : MapUse {
    const Picture* picture;
};

std::optional<MapUse> find_use(const Conversion& job, const aiMaterial& material, aiTextureType kind);

// The first of these kinds that the material has. One whose image cannot be found or read gets a warning instead.
std::optional<Map> find_map(Conversion& job, const aiMaterial& material, std::initializer_list<aiTextureType> kinds);

// Each gives glTF's reference to the texture.
json write_map(Conversion& job, const Map& map);
// `base`, or white, with some channels replaced by grey maps. All are placed as the first that is given.
json write_packed(Conversion& job, const std::optional<Map>& base, const std::map<int, std::optional<Map>>& channels);

}  // namespace lambent::io::convert
