#pragma once

#include "gpu/graph.hpp"
#include "scene/scene.hpp"

namespace lambent::scene {

// Every mip level of every texture, packed into two array images: one sRGB, one linear. Core Vulkan 1.2 does not
// promise that a kernel can index an array of images.
class TextureAtlas {
public:
    void build(gpu::Graph& graph, const std::vector<Texture>& textures);
    void add_to(gpu::Bundle& bundle) const;

private:
    gpu::Image color_;
    gpu::Image data_;
    gpu::Buffer textures_;
    gpu::Buffer levels_;
};

// The linear colour of a texel. Coordinates outside the texture follow its wrap modes.
vec3 texel_color(const Texture& texture, ivec2 texel);

}  // namespace lambent::scene
