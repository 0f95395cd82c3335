// The engine's lighting, and the only part of it that knows of Lambent.
#pragma once

#include <lambent/embed.h>

#include "rasteriser.hpp"

class Lighting {
public:
    static constexpr Gpu::EnableFeatures enable_features = lmb_enable_features;

    explicit Lighting(const Gpu& gpu);
    Lighting(const Lighting&) = delete;
    Lighting& operator=(const Lighting&) = delete;
    ~Lighting();

    void describe(const Scene& scene);
    // Leaves `picture` ready to be copied from.
    void record(VkCommandBuffer commands, const Camera& camera, const GBuffer& gbuffer, const Image& picture);

private:
    void add(const Mesh& mesh);
    void check(lmb_result result) const;

    VkDevice device_;
    lmb_context* lambent_;
};
