#include "scene/scene_view.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "scene/rays.h"

namespace lambent::scene {

SceneView::SceneView(Options& options, GpuScene& shared)
    : lambert_(options.add<bool>({.name = "material.lambert",
                                  .initial = false,
                                  .help = "Keep only base colour, alpha, emission and vertex normals, and show both "
                                          "sides of every surface."})),
      tracer_(options.add<Tracer>(
          {.name = "tracer",
           .initial = Tracer::compute,
           .choices = {"compute", "ray_query"},
           .help = "What traces rays: Lambent's own kernels, or the driver through VK_KHR_ray_query."})),
      background_(options.add<bool>({.name = "stream.background",
                                     .initial = true,
                                     .cosmetic = true,
                                     .help = "Build trees and mip levels for later additions on another thread. If "
                                             "off, a frame waits for them, and pictures repeat exactly."})),
      upload_mib_(options.add<uint>(
          {.name = "stream.upload_mib",
           .initial = 4,
           .range = {1, 1024},
           .cosmetic = true,
           .help = "How much of a tree that was built in the background each frame sends to the GPU."})),
      precompile_(options.add<bool>(
          {.name = "stream.precompile",
           .initial = false,
           .help = "Compile kernels for instancing, skinning, cut-outs, masks, gloss and lamps before the scene has "
                   "them, so that their first use does not stall. Rays are somewhat slower."})),
      shared_(shared) {}

Change SceneView::update(gpu::Graph& graph, const glm::dvec3& focus, bool picture) {
    const bool ray_queries = *tracer_ == Tracer::ray_query;
    if (ray_queries && !graph.device().extras.ray_query) {
        fail(LMB_ERROR_UNSUPPORTED, "the option tracer is 'ray_query', but {} was not opened with VK_KHR_ray_query",
             graph.device().properties.deviceName);
    }
    graph.use_ray_queries(ray_queries);
    shared_.update(graph,
                   {picture ? this : nullptr, focus, shown_, *background_, *precompile_, size_t{*upload_mib_} << 20});
    if (ray_queries) shared_.update_ray_queries(graph);
    if (picture) shown_ = shared_.epochs();
    const Epochs& now = shared_.epochs();
    const bool other_materials = std::exchange(seen_lambert_, *lambert_) != *lambert_;
    if (now == seen_ && !other_materials) return Change::none;

    SceneInfo info = shared_.info();
    info.lambert = *lambert_;
    graph.assign(info_, std::vector{info});
    const Epochs before = std::exchange(seen_, now);
    if (other_materials || now.everything != before.everything) return Change::everything;
    if (now.layout != before.layout) return Change::layout;
    return now.lighting != before.lighting ? Change::lighting : Change::none;
}

gpu::Bundle SceneView::bundle() const {
    gpu::Bundle bundle = shared_.bundle(*lambert_);
    bundle.add({{"scene", info_}});
    return bundle;
}

void SceneView::release() {
    shared_.release();
    info_.reset();
}

void trace_batch(gpu::Graph& graph, const SceneView& scene, const lmb_ray_batch& batch) {
    graph.compute("scene/rays")
        .use(scene.bundle())
        .use({.constants = {{"ANY_HIT", batch.any_hit != 0}, {"IGNORE_ALPHA", batch.ignore_alpha != 0}}})
        .read("rays", std::make_shared<gpu::Resource>(batch.rays, batch.count * sizeof(lmb_ray)))
        .write("hits", std::make_shared<gpu::Resource>(batch.hits, batch.count * sizeof(lmb_hit)))
        .params(RayBatchParams{glm::make_vec3(batch.origin) - scene.origin(), batch.count})
        .dispatch(batch.count);
}

}  // namespace lambent::scene
