#pragma once

#include "core/options.hpp"
#include "scene/gpu_scene.hpp"

namespace lambent::scene {

// One renderer's sight of a GpuScene, which others may share.
class SceneView {
public:
    SceneView(Options& options, GpuScene& shared);

    // Brings the scene up to date, and says what has changed since this view last did. `focus` is where precision
    // matters. An update that is not for a `picture` leaves the scene's motion for the next that is.
    Change update(gpu::Graph& graph, const glm::dvec3& focus, bool picture = true);
    vec3 grid_origin() const { return shared_.grid_origin(); }
    // The host's coordinates of the origin of the kernels' space.
    glm::dvec3 origin() const { return shared_.origin(); }
    bool lambert() const { return *lambert_; }
    // Everything that the GLSL in this folder declares.
    gpu::Bundle bundle() const;
    // Frees the scene's copy on the GPU, for all of its views.
    void release();

private:
    enum class Tracer { compute, ray_query };

    Option<bool> lambert_;
    Option<Tracer> tracer_;
    Option<bool> background_;
    Option<uint> upload_mib_;
    Option<bool> precompile_;
    GpuScene& shared_;
    Epochs seen_;
    Epochs shown_;  // in the latest picture
    bool seen_lambert_ = false;
    gpu::Buffer info_;
};

// Records lmb_record_rays' pass.
void trace_batch(gpu::Graph& graph, const SceneView& scene, const lmb_ray_batch& batch);

}  // namespace lambent::scene
