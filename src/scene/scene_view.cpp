#include "scene/scene_view.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "scene/rays.h"

namespace lambent::scene {

SceneView::SceneView(Options& options, GpuScene& shared)
    : lambert_(options.add<bool>({.name = "material.lambert",
                                  .initial = false,
                                  .help = "Keep only base colour, alpha, emission and vertex normals, and show both "
                                          "sides of every surface."})),
      shared_(shared) {}

Change SceneView::update(gpu::Graph& graph, const glm::dvec3& focus) {
    shared_.update(graph, focus, seen_);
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
