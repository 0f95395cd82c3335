#include "gpu/structures.hpp"

namespace lambent::gpu {
namespace {

constexpr VkDeviceSize structure_alignment = 256;  // VUID-VkAccelerationStructureCreateInfoKHR-offset-03734

VkDeviceSize align_up(VkDeviceSize bytes, VkDeviceSize alignment) {
    return (bytes + alignment - 1) / alignment * alignment;
}

}  // namespace

VkDeviceAddress address_of(const Device& device, const Buffer& buffer) {
    const VkBufferDeviceAddressInfo info{VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr, buffer->buffer};
    return device.GetBufferDeviceAddress(device.handle, &info);
}

VkAccelerationStructureBuildGeometryInfoKHR Structures::describe(const StructureInput& input) const {
    const bool top = input.geometries[0].geometryType == VK_GEOMETRY_TYPE_INSTANCES_KHR;
    const VkBuildAccelerationStructureFlagsKHR flags = often_ && !top
                                                           ? VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_BUILD_BIT_KHR
                                                           : VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_TRACE_BIT_KHR;
    return {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
        .type = top ? VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR : VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR,
        .flags = flags,
        .geometryCount = static_cast<uint32_t>(input.geometries.size()),
        .pGeometries = input.geometries.data()};
}

Structures::Structures(Graph& graph, std::span<const StructureInput> inputs, bool often) : often_(often) {
    const Device& vk = graph.device();
    std::vector<VkAccelerationStructureCreateInfoKHR> infos;
    VkDeviceSize storage_bytes = 0;
    for (const StructureInput& input : inputs) {
        const VkAccelerationStructureBuildGeometryInfoKHR geometry = describe(input);
        const std::vector counts(input.geometries.size(), input.count);
        VkAccelerationStructureBuildSizesInfoKHR sizes{VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
        vk.GetAccelerationStructureBuildSizesKHR(vk.handle, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &geometry,
                                                 counts.data(), &sizes);
        infos.push_back({.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
                         .offset = storage_bytes,
                         .size = sizes.accelerationStructureSize,
                         .type = geometry.type});
        members_.push_back({.scratch_offset = scratch_bytes_, .geometries = counts.size(), .count = input.count});
        storage_bytes += align_up(sizes.accelerationStructureSize, structure_alignment);
        scratch_bytes_ += align_up(sizes.buildScratchSize, vk.scratch_alignment);
    }
    storage_ = graph.allocate(storage_bytes);
    for (size_t i = 0; i < infos.size(); ++i) {
        infos[i].buffer = storage_->buffer;
        Member& member = members_[i];
        member.handle = {vk, vk.CreateAccelerationStructureKHR, vk.DestroyAccelerationStructureKHR, infos[i],
                         "creating an acceleration structure"};
        const VkAccelerationStructureDeviceAddressInfoKHR which{
            VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR, nullptr, *member.handle};
        member.address = vk.GetAccelerationStructureDeviceAddressKHR(vk.handle, &which);
    }
    structure = *members_[0].handle;
}

bool Structures::fits(std::span<const StructureInput> inputs) const {
    return std::ranges::equal(inputs, members_, [](const StructureInput& input, const Member& member) {
        return input.geometries.size() == member.geometries && input.count <= member.count;
    });
}

void Structures::build(Graph& graph, const std::shared_ptr<Structures>& target, std::span<const StructureInput> inputs,
                       const Buffer& source) {
    const Device& vk = graph.device();
    const Buffer scratch =
        target->scratch_ ? target->scratch_ : graph.allocate(target->scratch_bytes_ + vk.scratch_alignment);
    if (target->often_) target->scratch_ = scratch;
    const VkDeviceAddress scratch_address = align_up(address_of(vk, scratch), vk.scratch_alignment);

    std::vector<VkAccelerationStructureBuildGeometryInfoKHR> infos;
    std::vector<std::vector<VkAccelerationStructureBuildRangeInfoKHR>> ranges;
    std::vector<const VkAccelerationStructureBuildRangeInfoKHR*> pointers;
    for (size_t i = 0; i < inputs.size(); ++i) {
        infos.push_back(target->describe(inputs[i]));
        infos.back().dstAccelerationStructure = *target->members_[i].handle;
        infos.back().scratchData.deviceAddress = scratch_address + target->members_[i].scratch_offset;
        pointers.push_back(
            ranges.emplace_back(inputs[i].geometries.size(), VkAccelerationStructureBuildRangeInfoKHR{inputs[i].count})
                .data());
    }
    const std::shared_ptr<Resource> written = target;
    std::vector<Graph::Access> accesses{{source, false}, {scratch, true}, {written, true}};
    for (const auto& each : target->below) accesses.push_back({each, false});
    vk.CmdBuildAccelerationStructuresKHR(graph.begin_command("gpu/structures", accesses),
                                         static_cast<uint32_t>(infos.size()), infos.data(), pointers.data());
}

}  // namespace lambent::gpu
