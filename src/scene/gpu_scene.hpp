#pragma once

#include <optional>

#include "scene/geometry.hpp"
#include "scene/lights.hpp"
#include "scene/query/query_scene.hpp"
#include "scene/sky.hpp"
#include "scene/texture_atlas.hpp"

namespace lambent::scene {

// What an update means for light that was worked out before it, in rising order.
enum class Change {
    none,
    lighting,  // something moved or changed its brightness
    layout,    // likewise, and earlier Hits no longer name the same triangles
    everything
};

// Counts of a GpuScene's updates: all of them, and those that brought each kind of Change.
struct Epochs {
    uint64_t any = 0;
    uint64_t lighting = 0;
    uint64_t layout = 0;
    uint64_t everything = 0;

    bool operator==(const Epochs&) const = default;
};

// What a view asks of an update.
struct UpdateRequest {
    const void* view;  // null for a batch of rays
    glm::dvec3 focus;  // in the host's coordinates
    Epochs shown;      // as of its latest frame
    bool background;
    bool for_anything;
    size_t upload_bytes;
};

// Keeps the GPU's copy of a Scene up to date. Renderers reach it through a SceneView each. One of them leads: the
// origin of the kernels' space stays near its focus, and work in the background goes by its settings and advances in
// its frames.
class GpuScene {
public:
    explicit GpuScene(Scene& scene) : scene_(scene) {}

    void update(gpu::Graph& graph, const UpdateRequest& request);
    void update_ray_queries(gpu::Graph& graph);
    // Frees everything on the GPU. The next update starts from nothing.
    void release();

    const Epochs& epochs() const { return epochs_; }
    // Of the kernels' space, in the host's coordinates.
    glm::dvec3 origin() const { return held_.geometry.origin() - scene_.offset(); }
    // How far that has moved since the latest Change::everything.
    vec3 grid_origin() const { return held_.geometry.origin() - held_.first_origin; }
    SceneInfo info() const;
    gpu::Bundle bundle(bool lambert) const;

private:
    struct Held {
        std::optional<Revisions> seen;
        lmb_instance first_unseen = 0;
        lmb_instance first_new = 0;
        bool in_motion = false;
        bool on_cpu = false;
        bool has_cutouts = false;
        bool has_panes = false;
        bool has_unlit = false;
        bool has_gloss = false;
        glm::dvec3 first_origin{0.0};
        Geometry geometry;
        QueryScene queries;
        TextureAtlas atlas;
        Lights lights{false};
        GpuSky sky;
        gpu::Buffer materials;
    };
    template <class... Parts>
    bool changed(Parts... parts) const {
        return !held_.seen || (((*held_.seen).*parts != scene_.revisions().*parts) || ...);
    }
    bool leads(const void* view);
    bool replaced() const;
    gpu::Bundle arrays() const;
    void update_materials(gpu::Graph& graph);
    bool update_layout(gpu::Graph& graph, const UpdateRequest& request, bool leading, bool afresh);
    void update_lights(gpu::Graph& graph, bool new_origin);

    Scene& scene_;
    Epochs epochs_;
    const void* leader_ = nullptr;
    uint updates_without_leader_ = 0;
    bool for_anything_ = false;
    MeshArrays meshes_;
    Held held_;
};

}  // namespace lambent::scene
