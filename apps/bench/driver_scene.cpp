#include "bench/driver.hpp"
#include "host/commands.hpp"
#include "host/error.hpp"

namespace lambent::bench {
namespace {

template <class Item>
host::Buffer build_input(const host::Device& device, const std::vector<Item>& items) {
    host::Buffer buffer(device, sizeof(Item) * items.size(),
                        VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR |
                            VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT);
    buffer.upload(items);
    return buffer;
}

}  // namespace

DriverScene::DriverScene(const host::Device& device, const std::vector<Triangle>& triangles)
    : bottom_(build_bottom(device, triangles)), top_(build_top(device, bottom_.address)) {}

DriverScene::Structure DriverScene::build_bottom(const host::Device& device, const std::vector<Triangle>& triangles) {
    const host::Buffer vertices = build_input(device, triangles);
    const auto count = static_cast<uint32_t>(triangles.size());
    const VkAccelerationStructureGeometryTrianglesDataKHR data{
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
        .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
        .vertexData = {.deviceAddress = vertices.address()},
        .vertexStride = sizeof(glm::vec3),
        .maxVertex = 3 * count - 1,
        .indexType = VK_INDEX_TYPE_NONE_KHR};
    return build(device,
                 {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
                  .geometryType = VK_GEOMETRY_TYPE_TRIANGLES_KHR,
                  .geometry = {.triangles = data},
                  .flags = VK_GEOMETRY_OPAQUE_BIT_KHR},
                 count);
}

DriverScene::Structure DriverScene::build_top(const host::Device& device, VkDeviceAddress bottom) {
    const VkAccelerationStructureInstanceKHR instance{
        .transform = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}},
        .mask = 0xff,
        .flags = VK_GEOMETRY_INSTANCE_TRIANGLE_FACING_CULL_DISABLE_BIT_KHR,
        .accelerationStructureReference = bottom};
    const host::Buffer instances = build_input(device, std::vector{instance});
    const VkAccelerationStructureGeometryInstancesDataKHR data{
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
        .data = {.deviceAddress = instances.address()}};
    return build(device,
                 {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
                  .geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR,
                  .geometry = {.instances = data}},
                 1);
}

DriverScene::Structure DriverScene::build(const host::Device& device,
                                          const VkAccelerationStructureGeometryKHR& geometry, uint32_t primitives) {
    VkAccelerationStructureBuildGeometryInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
        .type = geometry.geometryType == VK_GEOMETRY_TYPE_INSTANCES_KHR
                    ? VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR
                    : VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR,
        .flags = VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_TRACE_BIT_KHR,
        .mode = VK_BUILD_ACCELERATION_STRUCTURE_MODE_BUILD_KHR,
        .geometryCount = 1,
        .pGeometries = &geometry};
    VkAccelerationStructureBuildSizesInfoKHR sizes{.sType =
                                                       VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
    const auto get_sizes = LAMBENT_DEVICE_FUNCTION(device, vkGetAccelerationStructureBuildSizesKHR);
    get_sizes(device.handle(), VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &info, &primitives, &sizes);

    Structure structure{host::Buffer(
        device, sizes.accelerationStructureSize,
        VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT)};
    const VkAccelerationStructureCreateInfoKHR create_info{
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
        .buffer = structure.storage.handle(),
        .size = sizes.accelerationStructureSize,
        .type = info.type};
    const auto create = LAMBENT_DEVICE_FUNCTION(device, vkCreateAccelerationStructureKHR);
    host::check(create(device.handle(), &create_info, nullptr, &info.dstAccelerationStructure),
                "create an acceleration structure");
    structure.handle = {info.dstAccelerationStructure,
                        LAMBENT_DEVICE_FUNCTION(device, vkDestroyAccelerationStructureKHR), device.handle()};

    const VkDeviceSize alignment = query_properties<VkPhysicalDeviceAccelerationStructurePropertiesKHR>(
                                       device, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_PROPERTIES_KHR)
                                       .minAccelerationStructureScratchOffsetAlignment;
    const host::Buffer scratch(device, sizes.buildScratchSize + alignment,
                               VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT);
    info.scratchData.deviceAddress = align_up(scratch.address(), alignment);
    const VkAccelerationStructureBuildRangeInfoKHR range{.primitiveCount = primitives};
    const auto* ranges = &range;
    const auto record_build = LAMBENT_DEVICE_FUNCTION(device, vkCmdBuildAccelerationStructuresKHR);
    host::run_now(device, [&](VkCommandBuffer commands) { record_build(commands, 1, &info, &ranges); });

    const VkAccelerationStructureDeviceAddressInfoKHR address_info{
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR,
        .accelerationStructure = structure.handle};
    const auto get_address = LAMBENT_DEVICE_FUNCTION(device, vkGetAccelerationStructureDeviceAddressKHR);
    structure.address = get_address(device.handle(), &address_info);
    return structure;
}

}  // namespace lambent::bench
