// Textures in the CPU's memory.
#pragma once

#include "scene/scene.hpp"

namespace lambent::scene {

// The size of the next mip level.
uvec2 halve(uvec2 size);
// Every level after the first.
std::vector<Texture> smaller_levels(const Texture& texture);
// Writes the texture inside a border of one texel, which follows its wrap modes.
void copy_with_gutter(const Texture& source, std::byte* out);
// The linear colour of a texel. Coordinates outside the texture follow its wrap modes.
vec3 texel_color(const Texture& texture, ivec2 texel);

}  // namespace lambent::scene
