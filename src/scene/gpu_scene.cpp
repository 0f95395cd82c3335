#include "scene/gpu_scene.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "scene/rays.h"

namespace lambent::scene {
namespace {

// Within this distance of the origin, floats are at most 0.12 mm apart.
constexpr double max_drift_m = 1024.0;

}  // namespace

Change GpuScene::update(gpu::Graph& graph, const Scene& scene, const glm::dvec3& focus, bool lambert) {
    const Revisions& now = scene.revisions();
    const bool drifted = !seen_ || glm::distance(focus, origin_) > max_drift_m;
    if (!drifted && *seen_ == now && lambert == lambert_) {
        if (geometry_.in_motion()) geometry_.follow(graph, scene, origin_);
        return Change::none;
    }
    if (drifted) origin_ = glm::round(focus);
    const auto changed = [&](uint64_t Revisions::*part) { return !seen_ || (*seen_).*part != now.*part; };

    Change change =
        drifted || changed(&Revisions::content) || lambert != lambert_ ? Change::everything : Change::lighting;
    if (changed(&Revisions::textures)) atlas_.build(graph, scene.textures());
    if (changed(&Revisions::content)) {
        graph.assign(vertices_, scene.vertices());
        graph.assign(triangles_, scene.triangles());
        graph.assign(materials_, scene.materials());
    }
    const bool rebuild = drifted || changed(&Revisions::content);
    if (rebuild ||
        ((changed(&Revisions::poses) || geometry_.in_motion()) && !geometry_.follow(graph, scene, origin_))) {
        geometry_.build(graph, scene, origin_);
        change = std::max(change, Change::layout);
    }
    if (rebuild || changed(&Revisions::lamps)) lights_.build_tree(graph, scene, origin_);
    if (changed(&Revisions::suns)) lights_.build_suns(graph, scene);
    if (changed(&Revisions::sky)) sky_.build(graph, scene.sky());
    graph.assign(info_, std::vector{SceneInfo{geometry_.root(), lights_.sun_count(), lambert, sky_.info()}});
    seen_ = now;
    lambert_ = lambert;
    return change;
}

gpu::Bundle GpuScene::bundle() const {
    gpu::Bundle bundle{
        {{"scene", info_}, {"vertices", vertices_}, {"triangles", triangles_}, {"materials", materials_}}};
    geometry_.add_to(bundle);
    atlas_.add_to(bundle);
    lights_.add_to(bundle);
    sky_.add_to(bundle);
    return bundle;
}

void trace_batch(gpu::Graph& graph, const GpuScene& scene, const lmb_ray_batch& batch) {
    graph.compute("scene/rays")
        .use(scene.bundle())
        .use({.constants = {{"ANY_HIT", batch.any_hit != 0}, {"IGNORE_ALPHA", batch.ignore_alpha != 0}}})
        .read("rays", std::make_shared<gpu::Resource>(batch.rays, batch.count * sizeof(lmb_ray)))
        .write("hits", std::make_shared<gpu::Resource>(batch.hits, batch.count * sizeof(lmb_hit)))
        .params(RayBatchParams{glm::make_vec3(batch.origin) - scene.origin(), batch.count})
        .dispatch(batch.count);
}

}  // namespace lambent::scene
