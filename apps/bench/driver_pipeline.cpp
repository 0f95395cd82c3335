#include "bench/driver.hpp"
#include "host/error.hpp"

namespace lambent::bench {
namespace {

constexpr uint32_t generation_code[] =
#include "driver.rgen.inc"
    ;
constexpr uint32_t miss_code[] =
#include "driver.rmiss.inc"
    ;
constexpr uint32_t hit_code[] =
#include "driver.rchit.inc"
    ;

struct Stage {
    VkShaderStageFlagBits kind;
    std::span<const uint32_t> code;
};

// Each is a shader group of its own, in the order of the binding table's regions.
constexpr Stage stages[] = {{VK_SHADER_STAGE_RAYGEN_BIT_KHR, generation_code},
                            {VK_SHADER_STAGE_MISS_BIT_KHR, miss_code},
                            {VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR, hit_code}};
constexpr uint32_t stage_count = std::size(stages);

host::Owned<VkShaderModule> create_module(VkDevice device, std::span<const uint32_t> code) {
    const VkShaderModuleCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code.size_bytes(), .pCode = code.data()};
    VkShaderModule shader = VK_NULL_HANDLE;
    host::check(vkCreateShaderModule(device, &info, nullptr, &shader), "create a shader module");
    return {shader, vkDestroyShaderModule, device};
}

host::Owned<VkPipelineLayout> create_layout(VkDevice device) {
    const VkPushConstantRange range{.stageFlags = VK_SHADER_STAGE_RAYGEN_BIT_KHR,
                                    .size = sizeof(DriverPipeline::Addresses)};
    const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .pushConstantRangeCount = 1,
                                          .pPushConstantRanges = &range};
    VkPipelineLayout layout = VK_NULL_HANDLE;
    host::check(vkCreatePipelineLayout(device, &info, nullptr, &layout), "create a pipeline layout");
    return {layout, vkDestroyPipelineLayout, device};
}

}  // namespace

DriverPipeline::DriverPipeline(const host::Device& device) : device_(device), layout_(create_layout(device.handle())) {
    create_pipeline();
    create_binding_table();
}

void DriverPipeline::create_pipeline() {
    std::array<host::Owned<VkShaderModule>, stage_count> modules;
    std::array<VkPipelineShaderStageCreateInfo, stage_count> stage_infos{};
    std::array<VkRayTracingShaderGroupCreateInfoKHR, stage_count> groups{};
    for (uint32_t i = 0; i < stage_count; ++i) {
        modules[i] = create_module(device_.handle(), stages[i].code);
        stage_infos[i] = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                          .stage = stages[i].kind,
                          .module = modules[i],
                          .pName = "main"};
        const bool hit = stages[i].kind == VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR;
        groups[i] = {.sType = VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR,
                     .type = hit ? VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR
                                 : VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR,
                     .generalShader = hit ? VK_SHADER_UNUSED_KHR : i,
                     .closestHitShader = hit ? i : VK_SHADER_UNUSED_KHR,
                     .anyHitShader = VK_SHADER_UNUSED_KHR,
                     .intersectionShader = VK_SHADER_UNUSED_KHR};
    }
    const VkRayTracingPipelineCreateInfoKHR info{.sType = VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
                                                 .stageCount = stage_count,
                                                 .pStages = stage_infos.data(),
                                                 .groupCount = stage_count,
                                                 .pGroups = groups.data(),
                                                 .maxPipelineRayRecursionDepth = 1,
                                                 .layout = layout_};
    VkPipeline pipeline = VK_NULL_HANDLE;
    const auto create = LAMBENT_DEVICE_FUNCTION(device_, vkCreateRayTracingPipelinesKHR);
    host::check(create(device_.handle(), VK_NULL_HANDLE, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
                "create a ray-tracing pipeline");
    pipeline_ = {pipeline, vkDestroyPipeline, device_.handle()};
}

void DriverPipeline::create_binding_table() {
    const auto limits = query_properties<VkPhysicalDeviceRayTracingPipelinePropertiesKHR>(
        device_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_PROPERTIES_KHR);
    const VkDeviceSize record_bytes = align_up(limits.shaderGroupHandleSize, limits.shaderGroupHandleAlignment);
    const VkDeviceSize region_bytes = align_up(record_bytes, limits.shaderGroupBaseAlignment);
    std::vector<uint8_t> table(stage_count * region_bytes + limits.shaderGroupBaseAlignment);
    host::Buffer& buffer = binding_table_.emplace(
        device_, table.size(),
        VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT);

    const auto get_handles = LAMBENT_DEVICE_FUNCTION(device_, vkGetRayTracingShaderGroupHandlesKHR);
    for (uint32_t group = 0; group < stage_count; ++group) {
        const VkDeviceAddress address =
            align_up(buffer.address(), limits.shaderGroupBaseAlignment) + group * region_bytes;
        regions_[group] = {.deviceAddress = address, .stride = record_bytes, .size = record_bytes};
        host::check(get_handles(device_.handle(), pipeline_, group, 1, limits.shaderGroupHandleSize,
                                &table[address - buffer.address()]),
                    "read a shader group's handle");
    }
    buffer.upload(table);
}

void DriverPipeline::record(VkCommandBuffer commands, const Addresses& addresses, uint32_t ray_count) const {
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR, pipeline_);
    vkCmdPushConstants(commands, layout_, VK_SHADER_STAGE_RAYGEN_BIT_KHR, 0, sizeof(addresses), &addresses);
    const auto& [generation, miss, hit] = regions_;
    const VkStridedDeviceAddressRegionKHR callable{};
    const auto trace = LAMBENT_DEVICE_FUNCTION(device_, vkCmdTraceRaysKHR);
    trace(commands, &generation, &miss, &hit, &callable, ray_count, 1, 1);
}

}  // namespace lambent::bench
