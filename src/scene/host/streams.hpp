#pragma once

#include <lambent/resources.h>

#include <span>
#include <vector>

#include "gpu/graph.hpp"
#include "scene/host/params.h"

namespace lambent::scene {

struct StreamFormat {
    uint components = 0;  // 0 if streams cannot have the format
    uint bytes = 0;
    uint alignment = 1;
    uint code = 0;  // as in Stream
};
StreamFormat stream_format(VkFormat format);

// How many items of a stream are read.
struct StreamUse {
    lmb_stream stream;
    uint64_t count;
};
uint64_t index_count(const lmb_device_mesh_desc& mesh);
// Positions, normals and tangents; then a mesh's two sets of UVs and its colours, and last its indices.
std::vector<StreamUse> streams_of(const lmb_vertex_streams& vertices);
std::vector<StreamUse> streams_of(const lmb_device_mesh_desc& mesh, uint64_t indices);

// Refuses streams that reach past the memory of their buffers.
void require_within_buffers(const gpu::Device& device, std::span<const StreamUse> uses);

// Copies the host's bytes to `target`, which is replaced if it is too small, and says where each stream is in it.
// Interleaved streams are copied once.
std::vector<Stream> copy_streams(gpu::Graph& graph, std::span<const StreamUse> uses, gpu::Buffer& target);

}  // namespace lambent::scene
