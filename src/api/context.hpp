#pragma once

#include <optional>
#include <string>

#include "core/options.hpp"
#include "gi/methods.hpp"
#include "gpu/graph.hpp"
#include "render/renderer.hpp"
#include "scene/scene.hpp"

// Everything behind the C API's handle.
struct lmb_context {
    void record_frame(const lmb_frame& frame);
    void record_rays(const lmb_ray_batch& batch);
    lambent::gpu::Graph& attached_graph();

    std::optional<lambent::gpu::Graph> graph;  // first, so that it outlives the resources below
    lambent::Options options;
    lambent::gi::Methods methods{options};
    lambent::render::Renderer renderer{options};
    lambent::scene::Scene scene;
    lambent::gpu::FrameStats stats;  // the latest that the host took
    std::string error;

private:
    void record(VkCommandBuffer commands, const std::function<void()>& work);
};
