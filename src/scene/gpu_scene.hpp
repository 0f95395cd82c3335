#pragma once

#include <optional>

#include "scene/geometry.hpp"
#include "scene/lights.hpp"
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

// Keeps the GPU's copy of a Scene up to date. Renderers reach it through a SceneView each.
class GpuScene {
public:
    explicit GpuScene(Scene& scene) : scene_(&scene) {}

    // The origin of the kernels' space stays near `focus`. `shown` is what the calling view last saw.
    void update(gpu::Graph& graph, const glm::dvec3& focus, const Epochs& shown);
    // Frees everything on the GPU. The next update starts from nothing.
    void release();

    const Epochs& epochs() const { return epochs_; }
    const glm::dvec3& origin() const { return origin_; }
    SceneInfo info() const;
    gpu::Bundle bundle(bool lambert) const;

private:
    // One of the scene's arrays that only grow.
    struct Mirror {
        gpu::Buffer buffer;
        size_t count = 0;

        template <class T>
        void follow(gpu::Graph& graph, const std::vector<T>& items) {
            graph.append(buffer, count, std::span(items).subspan(count));
            count = items.size();
        }
    };
    gpu::Bundle arrays() const;
    void send_arrays(gpu::Graph& graph, const Scene& scene, bool renumbered);
    bool replaced(const Scene& scene) const;

    Scene* scene_;
    Epochs epochs_;
    std::optional<Revisions> seen_;
    size_t seen_instances_ = 0;
    bool in_motion_ = false;
    bool has_cutouts_ = false;
    bool has_gloss_ = false;
    bool has_masks_ = false;
    bool has_unlit_ = false;
    glm::dvec3 origin_{0.0};
    Geometry geometry_;
    TextureAtlas atlas_;
    Lights lights_;
    GpuSky sky_;
    Mirror positions_;
    Mirror vertices_;
    Mirror triangles_;
    Mirror rigs_;
    Mirror deltas_;
    gpu::Buffer materials_;
};

}  // namespace lambent::scene
