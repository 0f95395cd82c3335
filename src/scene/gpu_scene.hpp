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

// Keeps the GPU's copy of a Scene up to date.
class GpuScene {
public:
    // `focus` is where precision matters: the origin of the kernels' space stays near it.
    Change update(gpu::Graph& graph, const Scene& scene, const glm::dvec3& focus, bool lambert);

    const glm::dvec3& origin() const { return origin_; }
    // Everything that the GLSL in this folder declares.
    gpu::Bundle bundle() const;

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

    std::optional<Revisions> seen_;
    size_t seen_instances_ = 0;
    bool in_motion_ = false;
    bool has_cutouts_ = false;
    glm::dvec3 origin_{0.0};
    bool lambert_ = false;
    Geometry geometry_;
    TextureAtlas atlas_;
    Lights lights_;
    GpuSky sky_;
    gpu::Buffer info_;
    Mirror positions_;
    Mirror vertices_;
    Mirror triangles_;
    Mirror rigs_;
    Mirror deltas_;
    gpu::Buffer materials_;
};

// Records lmb_record_rays' pass.
void trace_batch(gpu::Graph& graph, const GpuScene& scene, const lmb_ray_batch& batch);

}  // namespace lambent::scene
