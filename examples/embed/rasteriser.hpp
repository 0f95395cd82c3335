// The engine's G-buffer pass.
#pragma once

#include "gpu.hpp"
#include "scene.hpp"

// Between passes, each is in `layout`.
struct GBuffer {
    static constexpr VkImageLayout layout = VK_IMAGE_LAYOUT_GENERAL;
    Image depth;  // reversed, with no far plane
    Image normal_roughness;
    Image color_metalness;
    Image emission_specular;
};

class Rasteriser {
public:
    Rasteriser(Gpu& gpu, const Scene& scene, VkExtent2D size);

    void draw(VkCommandBuffer commands, const Camera& camera) const;
    const GBuffer& gbuffer() const { return gbuffer_; }

private:
    struct Batch {
        std::array<VkBuffer, 3> attributes;  // positions, normals and instances
        VkBuffer indices;
        const Mesh& mesh;
    };

    void make_pipeline(Gpu& gpu);

    GBuffer gbuffer_;
    std::vector<Batch> batches_;
    VkPipelineLayout layout_{};
    VkPipeline pipeline_{};
};
