#include "scene/gpu_scene.hpp"

#include <algorithm>

namespace lambent::scene {
namespace {

using R = Revisions;

// Within this distance of the origin, floats are at most 0.12 mm apart. Past it, the origin moves.
constexpr double max_drift_m = 1024.0;
// It moves by multiples of this, so that grids with cells of a power of two stay in place.
constexpr double origin_step_m = 256.0;
// Past this, the scene cannot wait for another thread, and no light near the camera is worth keeping.
constexpr double max_lag_m = 4096.0;
// A view that has recorded nothing while others recorded this many frames no longer leads.
constexpr uint leader_patience = 64;

// The kernels that edits run.
void compile_editing_kernels(gpu::Graph& graph) {
    for (const char* kernel :
         {"moving/place", "moving/deform", "moving/flatten", "moving/draft", "moving/revise", "moving/refit_lights",
          "gpu_tree/encode", "gpu_tree/sort", "gpu_tree/fit", "gpu_tree/widen", "gpu_tree/join", "host/import_vertices",
          "host/import_triangles", "host/skin", "host/copy_image"}) {
        for (const bool sorted : {false, true})
            graph.compute(kernel).use(graph.fences()).use({.constants = {{"SORTED", sorted}}}).compile();
    }
}

}  // namespace

bool GpuScene::leads(const void* view) {
    if (leader_ && leader_ != view && ++updates_without_leader_ <= leader_patience) return false;
    leader_ = view;
    updates_without_leader_ = 0;
    return true;
}

// Whether none of the last update's instances is left.
bool GpuScene::replaced() const {
    for (uint slot = 0; slot < scene_.instances().size(); ++slot) {
        const lmb_instance handle = scene_.instances().handle_at(slot);
        if (handle != 0 && handle < held_.first_unseen) return false;
    }
    return true;
}

gpu::Bundle GpuScene::arrays() const {
    gpu::Bundle bundle{{{"materials", held_.materials}}};
    meshes_.add_to(bundle);
    return bundle;
}

void GpuScene::update_materials(gpu::Graph& graph) {
    const std::vector<Material>& materials = scene_.materials();
    graph.append<Material>(held_.materials, 0, materials);
    held_.has_cutouts = std::ranges::any_of(materials, [](const Material& m) { return m.alpha_mode != ALPHA_OPAQUE; });
    held_.has_panes = std::ranges::any_of(materials, [](const Material& m) { return m.transmission > 0.0f; });
    held_.has_unlit = std::ranges::any_of(materials, &Material::unlit);
    // By the meshes' parts, since the default material is a metal that most scenes never use.
    const auto is_glossy = [&](const Part& part) {
        return materials[part.material].metallic > 0.0f || materials[part.material].specular > 0.0f;
    };
    held_.has_gloss = std::ranges::any_of(scene_.meshes(),
                                          [&](const Mesh& mesh) { return std::ranges::any_of(mesh.parts, is_glossy); });
}

// Returns whether the instances have new places in the hierarchy.
bool GpuScene::update_layout(gpu::Graph& graph, const UpdateRequest& request, bool leading, bool afresh) {
    Geometry& geometry = held_.geometry;
    bool arranged = geometry.receive_skins(graph, scene_) || changed(&R::instances);
    if (arranged && !afresh) geometry.follow(scene_, meshes_);

    const glm::dvec3 focus = request.focus + scene_.offset();
    const glm::dvec3 drift = focus - geometry.origin();
    const bool drifted = glm::length(drift) > max_drift_m;
    if (afresh) {
        held_.first_origin = leading || !held_.seen ? glm::round(focus) : geometry.origin();
        geometry.start_build(scene_, held_.first_origin, false);
    } else if (leading && !geometry.building() && (drifted || geometry.outgrown(request.background))) {
        const glm::dvec3 step = drifted ? origin_step_m * glm::round(drift / origin_step_m) : glm::dvec3(0.0);
        geometry.start_build(scene_, geometry.origin() + step, request.background);
    }
    if ((leading || afresh) && geometry.advance_build(graph, scene_, request.upload_bytes)) {
        geometry.follow(scene_, meshes_);
        arranged = true;
    }
    if (arranged) geometry.arrange(graph, scene_, arrays());
    return arranged;
}

void GpuScene::update_lights(gpu::Graph& graph, bool new_origin) {
    if (new_origin || changed(&R::lamps, &R::emitter_poses)) {
        gpu::Bundle moved = arrays();
        held_.geometry.add_to(moved);
        held_.lights.update_tree(graph, scene_, held_.geometry.origin(), new_origin || changed(&R::lamps), moved);
    }
    if (changed(&R::suns)) held_.lights.build_suns(graph, scene_);
    if (changed(&R::sky)) held_.sky.build(graph, scene_.sky());
}

void GpuScene::update(gpu::Graph& graph, const UpdateRequest& request) {
    const bool leading = leads(request.view);
    if (leading && std::exchange(for_anything_, request.for_anything) != request.for_anything) release();
    held_.on_cpu = graph.device().is_cpu();
    if (!held_.seen && for_anything_) compile_editing_kernels(graph);
    if (leading) meshes_.collect(graph, scene_);
    const glm::dvec3 old_origin = held_.geometry.origin();
    const bool afresh = !held_.seen || (leading && glm::distance(request.focus, origin()) > max_lag_m) ||
                        (changed(&R::instances) && replaced());

    if (changed(&R::assets, &R::instances)) require_room(graph.device(), scene_);
    if (changed(&R::textures, &R::images)) held_.atlas.update(graph, scene_, for_anything_);
    const bool filtered = (leading || afresh) && held_.atlas.add_mips(graph, scene_, request.background && !afresh);
    if (changed(&R::assets)) meshes_.update(graph, scene_);
    if (changed(&R::assets, &R::materials)) update_materials(graph);
    const bool arranged = update_layout(graph, request, leading, afresh);
    // Motion lasts until a view that has shown it comes again.
    const bool motion_spent = held_.in_motion && request.view && request.shown == epochs_;
    if (!arranged && !filtered && !motion_spent && held_.seen == scene_.revisions()) return;

    const bool posed = arranged || changed(&R::poses, &R::triangle_flags);
    if (posed) {
        held_.geometry.revise(graph, scene_, arrays());
        held_.geometry.move(graph, scene_, arrays());
    }
    if (posed || motion_spent) held_.in_motion = changed(&R::poses);
    update_lights(graph, afresh || held_.geometry.origin() != old_origin);

    ++epochs_.any;
    epochs_.lighting += filtered || changed(&R::materials, &R::images, &R::poses, &R::lamps, &R::suns, &R::sky);
    epochs_.layout += arranged;
    epochs_.everything += afresh;
    held_.seen = scene_.revisions();
    if (arranged) held_.first_new = held_.first_unseen;
    held_.first_unseen = scene_.instances().next_handle();
}

void GpuScene::update_ray_queries(gpu::Graph& graph) {
    held_.queries.update(graph, scene_, held_.geometry, bundle(false));
}

SceneInfo GpuScene::info() const {
    return {.root = held_.geometry.root(),
            .sun_count = held_.lights.sun_count(),
            .in_motion = held_.in_motion,
            .first_new_handle = held_.first_new,
            .sky = held_.sky.info()};
}

gpu::Bundle GpuScene::bundle(bool lambert) const {
    gpu::Bundle bundle = arrays();
    const bool cutouts = for_anything_ || held_.has_cutouts || held_.has_panes;
    bundle.constants = {{"HAS_CUTOUTS", cutouts},
                        {"CUTOUTS_APART", cutouts && held_.on_cpu},
                        // They cost further rays, so no scene pays for them in advance.
                        {"HAS_PANES", held_.has_panes && !lambert},
                        {"HAS_MASKS", for_anything_ || scene_.has_masked_instances()},
                        {"HAS_GLOSS", (for_anything_ || held_.has_gloss) && !lambert},
                        {"HAS_UNLIT", for_anything_ || held_.has_unlit},
                        {"HAS_INSTANCES", for_anything_ || held_.geometry.has_instances()},
                        {"HAS_DEFORMED", for_anything_ || held_.geometry.has_deformed()}};
    held_.geometry.add_to(bundle);
    held_.queries.add_to(bundle);
    held_.atlas.add_to(bundle);
    held_.lights.add_to(bundle);
    held_.sky.add_to(bundle);
    return bundle;
}

void GpuScene::release() {
    meshes_.release();
    held_ = {.lights = Lights(for_anything_)};
}

}  // namespace lambent::scene
