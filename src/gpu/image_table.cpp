#include "gpu/image_table.hpp"

#include <algorithm>

namespace lambent::gpu {

uint ImageTable::capacity(const Device& device) {
    constexpr uint most = 4096;
    constexpr uint kernels_own = 128;  // of all kinds
    const VkPhysicalDeviceLimits& limits = device.properties.limits;
    const uint limit =
        std::min({limits.maxPerStageDescriptorSamplers, limits.maxPerStageDescriptorSampledImages,
                  limits.maxDescriptorSetSamplers, limits.maxDescriptorSetSampledImages, limits.maxPerStageResources});
    return device.extras.descriptor_indexing && limit > kernels_own ? std::min(limit - kernels_own, most) : 1;
}

ImageTable::ImageTable(const Device& device, std::span<const VkDescriptorImageInfo> images,
                       std::shared_ptr<const void> owner)
    : owner_(std::move(owner)) {
    constexpr const char* doing = "creating a table of images";
    const VkDescriptorPoolSize size{VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, static_cast<uint32_t>(images.size())};
    const VkDescriptorSetLayoutBinding binding{0, size.type, size.descriptorCount, VK_SHADER_STAGE_COMPUTE_BIT};
    const VkDescriptorSetLayoutCreateInfo layout_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 1, .pBindings = &binding};
    layout_ = {device, device.CreateDescriptorSetLayout, device.DestroyDescriptorSetLayout, layout_info, doing};
    set_layout = *layout_;

    const VkDescriptorPoolCreateInfo pool_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1, .poolSizeCount = 1, .pPoolSizes = &size};
    pool_ = {device, device.CreateDescriptorPool, device.DestroyDescriptorPool, pool_info, doing};
    const VkDescriptorSetAllocateInfo set_info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, *pool_, 1,
                                               &set_layout};
    check(device.AllocateDescriptorSets(device.handle, &set_info, &set), doing);
    const VkWriteDescriptorSet write{
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, set, 0, 0, size.descriptorCount, size.type, images.data()};
    device.UpdateDescriptorSets(device.handle, 1, &write, 0, nullptr);
}

}  // namespace lambent::gpu
