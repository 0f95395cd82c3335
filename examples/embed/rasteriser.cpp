#include "rasteriser.hpp"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

namespace {

constexpr uint32_t vertex_code[] =
#include "gbuffer.vert.inc"
    ;
constexpr uint32_t fragment_code[] =
#include "gbuffer.frag.inc"
    ;

struct Constants {
    glm::mat4 clip_from_world;
    Material material;
};

constexpr VkShaderStageFlags both_stages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;
constexpr VkImageUsageFlags color_usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;

template <class T>
VkBuffer upload(Gpu& gpu, const std::vector<T>& items) {
    const Buffer made =
        gpu.buffer(items.size() * sizeof(T), VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT);
    std::ranges::copy(items, static_cast<T*>(made.data));
    return made.buffer;
}

// Discards what an image holds, once all earlier work is done with it.
VkRenderingAttachmentInfo cleared(VkCommandBuffer commands, const Image& image) {
    const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                       .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                       .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                       .newLayout = GBuffer::layout,
                                       .image = image.image,
                                       .subresourceRange = {image.aspect, 0, 1, 0, 1}};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT, 0, 0,
                         nullptr, 0, nullptr, 1, &barrier);
    return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = image.view,
            .imageLayout = GBuffer::layout,
            .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
}

}  // namespace

Rasteriser::Rasteriser(Gpu& gpu, const Scene& scene, VkExtent2D size)
    : gbuffer_{gpu.image(VK_FORMAT_D32_SFLOAT, size,
                         VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT),
               gpu.image(VK_FORMAT_R16G16B16A16_SFLOAT, size, color_usage),
               gpu.image(VK_FORMAT_R8G8B8A8_SRGB, size, color_usage),
               gpu.image(VK_FORMAT_R16G16B16A16_SFLOAT, size, color_usage)} {
    for (const Mesh& mesh : scene.meshes) {
        if (mesh.instances.empty() || mesh.indices.empty()) continue;
        const std::vector<glm::mat4> instances(mesh.instances.begin(), mesh.instances.end());
        batches_.push_back({{upload(gpu, mesh.positions), upload(gpu, mesh.normals), upload(gpu, instances)},
                            upload(gpu, mesh.indices),
                            mesh});
    }
    make_pipeline(gpu);
}

void Rasteriser::make_pipeline(Gpu& gpu) {
    const VkPushConstantRange constants{both_stages, 0, sizeof(Constants)};
    layout_ = gpu.make(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                       {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                        .pushConstantRangeCount = 1,
                        .pPushConstantRanges = &constants});
    const auto stage = [&](VkShaderStageFlagBits which, const auto& code) {
        VkShaderModule module = gpu.make(vkCreateShaderModule, vkDestroyShaderModule,
                                         {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, sizeof(code), code});
        return VkPipelineShaderStageCreateInfo{
            VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, which, module, "main"};
    };
    const std::array stages{stage(VK_SHADER_STAGE_VERTEX_BIT, vertex_code),
                            stage(VK_SHADER_STAGE_FRAGMENT_BIT, fragment_code)};

    const VkVertexInputBindingDescription bindings[] = {
        {0, sizeof(glm::vec3)}, {1, sizeof(glm::vec3)}, {2, sizeof(glm::mat4), VK_VERTEX_INPUT_RATE_INSTANCE}};
    constexpr VkFormat xyz = VK_FORMAT_R32G32B32_SFLOAT, column = VK_FORMAT_R32G32B32A32_SFLOAT;
    const VkVertexInputAttributeDescription attributes[] = {{0, 0, xyz, 0},     {1, 1, xyz, 0},     {2, 2, column, 0},
                                                            {3, 2, column, 16}, {4, 2, column, 32}, {5, 2, column, 48}};
    const VkPipelineVertexInputStateCreateInfo input{
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO, nullptr, 0, 3, bindings, 6, attributes};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkRect2D area{{}, gbuffer_.depth.extent};
    const VkViewport viewport{0, 0, static_cast<float>(area.extent.width), static_cast<float>(area.extent.height),
                              0, 1};
    const VkPipelineViewportStateCreateInfo view{
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &viewport, 1, &area};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1.0f};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = VK_TRUE,
        .depthWriteEnable = VK_TRUE,
        .depthCompareOp = VK_COMPARE_OP_GREATER};
    const VkPipelineColorBlendAttachmentState rgba{.colorWriteMask = 0xf};
    const std::array writes{rgba, rgba, rgba};
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = writes.size(),
                                                    .pAttachments = writes.data()};
    const std::array formats{gbuffer_.normal_roughness.format, gbuffer_.color_metalness.format,
                             gbuffer_.emission_specular.format};
    const VkPipelineRenderingCreateInfo targets{VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                nullptr,
                                                0,
                                                formats.size(),
                                                formats.data(),
                                                gbuffer_.depth.format};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &targets,
                                            .stageCount = stages.size(),
                                            .pStages = stages.data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &view,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &samples,
                                            .pDepthStencilState = &depth,
                                            .pColorBlendState = &blend,
                                            .layout = layout_};
    check(vkCreateGraphicsPipelines(gpu.device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline_));
    gpu.at_exit([device = gpu.device, pipeline = pipeline_] { vkDestroyPipeline(device, pipeline, nullptr); });
}

void Rasteriser::draw(VkCommandBuffer commands, const Camera& camera) const {
    const std::array colors{cleared(commands, gbuffer_.normal_roughness), cleared(commands, gbuffer_.color_metalness),
                            cleared(commands, gbuffer_.emission_specular)};
    const VkRenderingAttachmentInfo depth = cleared(commands, gbuffer_.depth);
    const VkExtent2D size = gbuffer_.depth.extent;
    const VkRenderingInfo pass{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .renderArea = {{}, size},
                               .layerCount = 1,
                               .colorAttachmentCount = colors.size(),
                               .pColorAttachments = colors.data(),
                               .pDepthAttachment = &depth};
    const glm::dvec3 shift(2.0f * camera.jitter / glm::vec2(size.width, size.height), 0.0);
    const glm::mat4 clip_from_world =
        glm::translate(glm::dmat4(1.0), shift) * camera.clip_from_view * camera.view_from_world;

    vkCmdBeginRendering(commands, &pass);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
    for (const Batch& batch : batches_) {
        const Constants constants{clip_from_world, batch.mesh.material};
        const std::array<VkDeviceSize, 3> offsets{};
        vkCmdPushConstants(commands, layout_, both_stages, 0, sizeof(constants), &constants);
        vkCmdBindVertexBuffers(commands, 0, offsets.size(), batch.attributes.data(), offsets.data());
        vkCmdBindIndexBuffer(commands, batch.indices, 0, VK_INDEX_TYPE_UINT32);
        vkCmdDrawIndexed(commands, static_cast<uint32_t>(batch.mesh.indices.size()),
                         static_cast<uint32_t>(batch.mesh.instances.size()), 0, 0, 0);
    }
    vkCmdEndRendering(commands);
}
