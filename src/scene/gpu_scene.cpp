#include "scene/gpu_scene.hpp"

#include <algorithm>

namespace lambent::scene {
namespace {

// Within this distance of the origin, floats are at most 0.12 mm apart.
constexpr double max_drift_m = 1024.0;

}  // namespace

gpu::Bundle GpuScene::arrays() const {
    return {{{"positions", positions_.buffer},
             {"vertices", vertices_.buffer},
             {"triangles", triangles_.buffer},
             {"rigs", rigs_.buffer},
             {"deltas", deltas_.buffer},
             {"materials", materials_}}};
}

// By the meshes' parts, since the default material is a metal that most scenes never use.
static bool has_gloss(const Scene& scene) {
    const auto is_glossy = [&](const Part& part) {
        return scene.materials()[part.material].metallic > 0.0f || scene.materials()[part.material].specular > 0.0f;
    };
    return std::ranges::any_of(scene.meshes(),
                               [&](const Mesh& mesh) { return std::ranges::any_of(mesh.parts, is_glossy); });
}

void GpuScene::send_arrays(gpu::Graph& graph, const Scene& scene, bool renumbered) {
    if (renumbered) triangles_.count = 0;
    positions_.follow(graph, scene.positions());
    vertices_.follow(graph, scene.vertices());
    triangles_.follow(graph, scene.triangles());
    rigs_.follow(graph, scene.rigs().vertices);
    deltas_.follow(graph, scene.rigs().deltas);
    graph.assign(materials_, scene.materials());
    has_cutouts_ =
        std::ranges::any_of(scene.materials(), [](const Material& m) { return m.alpha_mode != ALPHA_OPAQUE; });
    has_unlit_ = std::ranges::any_of(scene.materials(), &Material::unlit);
    has_gloss_ = has_gloss(scene);
}

// Whether none of the last update's instances is left.
bool GpuScene::replaced(const Scene& scene) const {
    return std::ranges::all_of(std::span(scene.instances()).first(seen_instances_), &Placement::removed);
}

void GpuScene::update(gpu::Graph& graph, const glm::dvec3& focus, const Epochs& shown) {
    const Scene& scene = *scene_;
    const Revisions& now = scene.revisions();
    const bool drifted = !seen_ || glm::distance(focus, origin_) > max_drift_m;
    // Motion lasts until a view that has shown it comes again.
    if (!drifted && *seen_ == now && !(in_motion_ && shown == epochs_)) return;
    if (drifted) origin_ = glm::round(focus);
    const auto changed = [&](auto... parts) { return !seen_ || (((*seen_).*parts != now.*parts) || ...); };
    using R = Revisions;

    if (changed(&R::textures)) atlas_.build(graph, scene.textures());
    if (changed(&R::assets, &R::materials)) send_arrays(graph, scene, changed(&R::emitters));

    const bool afresh = drifted || (changed(&R::instances) && replaced(scene));
    const bool arranged = afresh || changed(&R::instances, &R::emitters);
    if (arranged) geometry_.arrange(graph, scene, origin_, afresh, arrays());
    if (!afresh && changed(&R::triangle_flags)) geometry_.revise(graph, arrays());
    in_motion_ = changed(&R::poses);
    if (arranged || changed(&R::poses, &R::triangle_flags)) geometry_.move(graph, scene, origin_, arrays());

    if (afresh || changed(&R::lamps, &R::emitter_poses)) {
        gpu::Bundle moved = arrays();
        geometry_.add_to(moved);
        lights_.update_tree(graph, scene, origin_, afresh || changed(&R::lamps), moved);
    }
    if (changed(&R::suns)) lights_.build_suns(graph, scene);
    if (changed(&R::sky)) sky_.build(graph, scene.sky());

    if (changed(&R::materials, &R::triangle_flags) || changed(&R::assets)) {
        has_masks_ = std::ranges::any_of(scene.materials(), &Material::mask) ||
                     std::ranges::any_of(scene.instances(), &Placement::mask);
    }
    ++epochs_.any;
    epochs_.lighting += changed(&R::materials, &R::poses, &R::lamps, &R::suns, &R::sky);
    epochs_.layout += arranged;
    epochs_.everything += afresh;
    seen_ = now;
    seen_instances_ = scene.instances().size();
}

SceneInfo GpuScene::info() const {
    return {.root = geometry_.root(), .sun_count = lights_.sun_count(), .in_motion = in_motion_, .sky = sky_.info()};
}

gpu::Bundle GpuScene::bundle(bool lambert) const {
    gpu::Bundle bundle{{{"positions", positions_.buffer},
                        {"vertices", vertices_.buffer},
                        {"triangles", triangles_.buffer},
                        {"materials", materials_}},
                       {{"HAS_CUTOUTS", has_cutouts_},
                        {"HAS_GLOSS", has_gloss_ && !lambert},
                        {"HAS_MASKS", has_masks_},
                        {"HAS_UNLIT", has_unlit_}}};
    geometry_.add_to(bundle);
    atlas_.add_to(bundle);
    lights_.add_to(bundle);
    sky_.add_to(bundle);
    return bundle;
}

void GpuScene::release() {
    const Epochs epochs = epochs_;
    *this = GpuScene(*scene_);
    epochs_ = epochs;
}

}  // namespace lambent::scene
