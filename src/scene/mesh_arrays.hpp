#pragma once

#include <map>

#include "gpu/graph.hpp"
#include "scene/scene.hpp"

namespace lambent::scene {

// Every mesh's vertices and triangles on the GPU. A mesh from the host's buffers is converted there, and read back so
// that the CPU can build trees over it.
class MeshArrays {
public:
    // Gives the scene the meshes that have been read back.
    void collect(gpu::Graph& graph, Scene& scene);
    // Sends the meshes that are new or have changed.
    void update(gpu::Graph& graph, const Scene& scene);
    // Frees the arrays. What is on its way back still arrives.
    void release();

    // False only for a mesh that was released on its way back.
    bool holds(const Scene& scene, uint mesh) const;
    void add_to(gpu::Bundle& bundle) const;

private:
    // The frame that fills it holds it too, until that has finished or failed.
    struct Readback {
        gpu::Buffer positions;
        gpu::Buffer vertices;
        gpu::Buffer triangles;
        size_t emitter_count;
        bool finished = false;
        bool released = false;
    };
    struct Arrays {
        uint64_t stamp = 0;
        std::vector<uint> owed;  // meshes to send, though they have not changed
        gpu::Buffer positions;
        gpu::Buffer vertices;
        gpu::Buffer triangles;
        gpu::Buffer rigs;
        gpu::Buffer deltas;
    };
    void send(gpu::Graph& graph, const Scene& scene, std::span<const Mesh* const> meshes) const;
    std::shared_ptr<Readback> import(gpu::Graph& graph, const Scene& scene, const Mesh& mesh) const;

    Arrays gpu_;
    std::map<lmb_mesh, std::shared_ptr<Readback>> readbacks_;
};

// Refuses a scene whose arrays are past the device's limits, before any time or memory is spent on it.
void require_room(const gpu::Device& device, const Scene& scene);

}  // namespace lambent::scene
