#pragma once

#include "api/boundary.hpp"
#include "gi/methods.hpp"
#include "render/renderer.hpp"
#include "scene/scene.hpp"

// Everything behind the C API's handle.
struct lmb_context : lambent::api::ContextBase {
    void record_frame(const lmb_frame& frame);
    void record_rays(const lmb_ray_batch& batch);

    lambent::gi::Methods methods{options};
    lambent::render::Renderer renderer{options};
    lambent::scene::Scene scene;
    // What the latest reports point to.
    std::optional<lambent::render::PixelReport> pixel_report;
    std::vector<lmb_finding> findings;

private:
    void record(VkCommandBuffer commands, const std::function<void()>& work);
};
