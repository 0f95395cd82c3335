#pragma once

#include "api/boundary.hpp"
#include "gi/methods.hpp"
#include "render/renderer.hpp"
#include "scene/scene.hpp"

namespace lambent::api {

// What a context has in common with its views.
struct SharedScene {
    scene::Scene described;
    scene::GpuScene on_gpu{described};
};

}  // namespace lambent::api

// Everything behind the C API's handle.
struct lmb_context : lambent::api::ContextBase {
    explicit lmb_context(std::shared_ptr<lambent::api::SharedScene> of = std::make_shared<lambent::api::SharedScene>())
        : shared(std::move(of)) {}

    lmb_context(const lmb_context&) = delete;
    lmb_context& operator=(const lmb_context&) = delete;
    ~lmb_context();

    void record_frame(const lmb_frame& frame);
    void record_gbuffer_frame(const lmb_gbuffer_frame& frame);
    void light_points(const lmb_point_batch& batch);
    void record_rays(const lmb_ray_batch& batch);

    std::shared_ptr<lambent::api::SharedScene> shared;
    lambent::scene::Scene& scene = shared->described;
    lambent::gi::Methods methods{options};
    lambent::render::Renderer renderer{options, shared->on_gpu};
    // What the latest reports point to.
    std::optional<lambent::render::PixelReport> pixel_report;
    std::vector<lmb_finding> findings;

private:
    void record(VkCommandBuffer commands, const std::function<void()>& work);
};
