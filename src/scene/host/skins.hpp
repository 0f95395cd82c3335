#pragma once

#include <map>

#include "scene/host/streams.hpp"
#include "scene/scene.hpp"

namespace lambent::scene {

// The latest vertices that the host has given for each instance that it skins, and the ones before.
class HostSkins {
public:
    // Takes new vertices, by instance, and forgets the instances that have gone. Returns whether an instance is new.
    bool receive(gpu::Graph& graph, const Scene& scene, const std::map<uint, lmb_vertex_streams>& given);
    bool has(uint instance) const { return skins_.contains(instance); }
    // Writes an instance's DeformedVertices. New vertices are in motion only the first time.
    void pose(gpu::Graph& graph, const Mesh& mesh, uint instance, uint first_deformed, const gpu::Buffer& deformed);

private:
    struct Skin {
        lmb_instance handle = 0;
        gpu::History bytes;
        std::vector<Stream> streams;
        std::optional<Stream> last_positions;  // while it is in motion
    };
    std::map<uint, Skin> skins_;
};

}  // namespace lambent::scene
