#include "scene/host/streams.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "core/error.hpp"

namespace lambent::scene {
namespace {

uint stride_of(const lmb_stream& stream) {
    return stream.stride ? stream.stride : stream_format(stream.format).bytes;
}

uint64_t length_of(const StreamUse& use) {
    return (use.count - 1) * stride_of(use.stream) + stream_format(use.stream.format).bytes;
}

}  // namespace

StreamFormat stream_format(VkFormat format) {
    struct Family {
        uint kind;
        uint bits;
        std::array<VkFormat, 4> formats;  // by their number of components
    };
    constexpr VkFormat none = VK_FORMAT_MAX_ENUM;
    static constexpr Family families[] = {
        {STREAM_FLOAT, 32, {none, VK_FORMAT_R32G32_SFLOAT, VK_FORMAT_R32G32B32_SFLOAT, VK_FORMAT_R32G32B32A32_SFLOAT}},
        {STREAM_FLOAT, 16, {none, VK_FORMAT_R16G16_SFLOAT, VK_FORMAT_R16G16B16_SFLOAT, VK_FORMAT_R16G16B16A16_SFLOAT}},
        {STREAM_SNORM, 16, {none, VK_FORMAT_R16G16_SNORM, VK_FORMAT_R16G16B16_SNORM, VK_FORMAT_R16G16B16A16_SNORM}},
        {STREAM_SNORM, 10, {none, none, none, VK_FORMAT_A2B10G10R10_SNORM_PACK32}},
        {STREAM_SNORM, 8, {none, VK_FORMAT_R8G8_SNORM, VK_FORMAT_R8G8B8_SNORM, VK_FORMAT_R8G8B8A8_SNORM}},
        {STREAM_UNORM, 32, {VK_FORMAT_R32_UINT, none, none, none}},
        {STREAM_UNORM,
         16,
         {VK_FORMAT_R16_UINT, VK_FORMAT_R16G16_UNORM, VK_FORMAT_R16G16B16_UNORM, VK_FORMAT_R16G16B16A16_UNORM}},
        {STREAM_UNORM, 8, {none, VK_FORMAT_R8G8_UNORM, VK_FORMAT_R8G8B8_UNORM, VK_FORMAT_R8G8B8A8_UNORM}}};
    for (const auto& [kind, bits, formats] : families) {
        const auto found = std::ranges::find(formats, format);
        if (format == none || found == formats.end()) continue;
        const auto components = static_cast<uint>(found - formats.begin()) + 1;
        const bool packed = bits == 10;
        return {components, packed ? 4 : components * bits / 8, packed ? 4 : bits / 8,
                kind | components << 8 | bits << 16};
    }
    return {};
}

uint64_t index_count(const lmb_device_mesh_desc& mesh) {
    uint64_t count = 0;
    for (const lmb_index_range& part : std::span(mesh.parts, mesh.parts ? mesh.part_count : 0)) {
        if (part.triangle_count > 0) count = std::max(count, part.first_index + uint64_t{3} * part.triangle_count);
    }
    return count;
}

std::vector<StreamUse> streams_of(const lmb_vertex_streams& vertices) {
    return {
        {vertices.positions, vertices.count}, {vertices.normals, vertices.count}, {vertices.tangents, vertices.count}};
}

std::vector<StreamUse> streams_of(const lmb_device_mesh_desc& mesh, uint64_t indices) {
    std::vector<StreamUse> uses = streams_of(mesh.vertices);
    for (const lmb_stream& stream : {mesh.uvs[0], mesh.uvs[1], mesh.colors})
        uses.push_back({stream, mesh.vertices.count});
    uses.push_back({mesh.indices, indices});
    return uses;
}

void require_within_buffers(const gpu::Device& device, std::span<const StreamUse> uses) {
    for (const StreamUse& use : uses) {
        if (use.stream.buffer && use.count > 0)
            gpu::require_holds(device, use.stream.buffer, use.stream.offset, length_of(use), "a stream");
    }
}

std::vector<Stream> copy_streams(gpu::Graph& graph, std::span<const StreamUse> uses, gpu::Buffer& target) {
    std::multimap<VkDeviceSize, size_t> by_offset;
    for (size_t i = 0; i < uses.size(); ++i) {
        if (uses[i].stream.buffer) by_offset.emplace(uses[i].stream.offset, i);
    }
    // Streams that overlap in one buffer share a region.
    std::map<VkBuffer, std::vector<VkBufferCopy>> copies;
    std::vector<size_t> region_of(uses.size());
    for (const auto& [offset, i] : by_offset) {
        std::vector<VkBufferCopy>& regions = copies[uses[i].stream.buffer];
        if (regions.empty() || offset > regions.back().srcOffset + regions.back().size)
            regions.push_back({offset, 0, 0});
        regions.back().size = std::max(regions.back().size, offset + length_of(uses[i]) - regions.back().srcOffset);
        region_of[i] = regions.size() - 1;
    }
    VkDeviceSize bytes = 0;
    for (auto& [buffer, regions] : copies) {
        for (VkBufferCopy& region : regions) {
            region.dstOffset = bytes + region.srcOffset % 4;  // components stay within words
            bytes = (region.dstOffset + region.size + sizeof(uvec4) - 1) / sizeof(uvec4) * sizeof(uvec4);
        }
    }
    gpu::require_fit(graph.device(), bytes, NONE, "vertex streams");
    if (!target || target->bytes < bytes) target = graph.allocate(bytes);
    for (const auto& [buffer, regions] : copies)
        graph.copy(std::make_shared<gpu::Resource>(buffer, 0), target, regions);

    std::vector<Stream> streams(uses.size(), {NONE});
    for (const auto& [offset, i] : by_offset) {
        const lmb_stream& stream = uses[i].stream;
        const VkBufferCopy& region = copies[stream.buffer][region_of[i]];
        streams[i] = {static_cast<uint>(region.dstOffset + offset - region.srcOffset), stride_of(stream),
                      stream_format(stream.format).code};
    }
    return streams;
}

}  // namespace lambent::scene
