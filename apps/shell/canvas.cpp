#include "shell/canvas.hpp"

#include <backends/imgui_impl_vulkan.h>

#include "host/commands.hpp"
#include "host/error.hpp"
#include "shell/transfer.hpp"

namespace lambent::shell {
namespace {

using host::check;

constexpr VkImageLayout for_transfers = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
constexpr VkImageLayout for_widgets = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
constexpr VkClearColorValue backdrop{{0.06f, 0.063f, 0.075f, 1.0f}};

host::Owned<VkRenderPass> create_pass(VkDevice device) {
    const VkAttachmentDescription attachment{.format = VK_FORMAT_R8G8B8A8_UNORM,
                                             .samples = VK_SAMPLE_COUNT_1_BIT,
                                             .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
                                             .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                             .initialLayout = for_widgets,
                                             .finalLayout = for_widgets};
    const VkAttachmentReference color{0, for_widgets};
    const VkSubpassDescription subpass{.colorAttachmentCount = 1, .pColorAttachments = &color};
    const VkRenderPassCreateInfo info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                      .attachmentCount = 1,
                                      .pAttachments = &attachment,
                                      .subpassCount = 1,
                                      .pSubpasses = &subpass};
    VkRenderPass pass = VK_NULL_HANDLE;
    check(vkCreateRenderPass(device, &info, nullptr, &pass), "create a render pass");
    return {pass, vkDestroyRenderPass, device};
}

host::Owned<VkDescriptorPool> create_pool(VkDevice device) {
    const VkDescriptorPoolSize font{VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1};
    const VkDescriptorPoolCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1, .poolSizeCount = 1, .pPoolSizes = &font};
    VkDescriptorPool pool = VK_NULL_HANDLE;
    check(vkCreateDescriptorPool(device, &info, nullptr, &pool), "create a descriptor pool");
    return {pool, vkDestroyDescriptorPool, device};
}

}  // namespace

Canvas::Canvas(const host::Device& device)
    : device_(device), pass_(create_pass(device.handle())), pool_(create_pool(device.handle())) {
    ImGui_ImplVulkan_InitInfo info{.Instance = device.instance(),
                                   .PhysicalDevice = device.physical().handle,
                                   .Device = device.handle(),
                                   .QueueFamily = device.queue_family(),
                                   .Queue = device.queue(),
                                   .DescriptorPool = pool_,
                                   .MinImageCount = host::frames_in_flight,
                                   .ImageCount = host::frames_in_flight,
                                   .CheckVkResultFn = [](VkResult result) { check(result, "draw the widgets"); }};
    ImGui_ImplVulkan_Init(&info, pass_);
    host::run_now(device, ImGui_ImplVulkan_CreateFontsTexture);
    ImGui_ImplVulkan_DestroyFontUploadObjects();
}

Canvas::~Canvas() {
    vkQueueWaitIdle(device_.queue());
    ImGui_ImplVulkan_Shutdown();
}

void Canvas::resize(VkExtent2D extent) {
    if (image_ && image_->target().extent.width == extent.width && image_->target().extent.height == extent.height) {
        return;
    }
    check(vkQueueWaitIdle(device_.queue()), "finish submitted work");
    framebuffer_ = {};
    image_.emplace(device_, extent, host::PixelFormat::display,
                   VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
    const VkFramebufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                       .renderPass = pass_,
                                       .attachmentCount = 1,
                                       .pAttachments = &image_->target().view,
                                       .width = extent.width,
                                       .height = extent.height,
                                       .layers = 1};
    VkFramebuffer framebuffer = VK_NULL_HANDLE;
    check(vkCreateFramebuffer(device_.handle(), &info, nullptr, &framebuffer), "create a framebuffer");
    framebuffer_ = {framebuffer, vkDestroyFramebuffer, device_.handle()};
}

void Canvas::draw(VkCommandBuffer commands, const std::optional<Picture>& picture) const {
    const lmb_image& canvas = image().target();
    change_layout(commands, canvas.image, VK_IMAGE_LAYOUT_UNDEFINED, for_transfers);
    vkCmdClearColorImage(commands, canvas.image, for_transfers, &backdrop, 1, &whole_image);
    if (picture) {
        host::full_barrier(commands);
        stretch(commands, picture->image, canvas.image, picture->place, picture->filter);
    }
    change_layout(commands, canvas.image, for_transfers, for_widgets);

    const VkRenderPassBeginInfo begin{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                      .renderPass = pass_,
                                      .framebuffer = framebuffer_,
                                      .renderArea = {{}, canvas.extent}};
    vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    ImGui_ImplVulkan_RenderDrawData(ImGui::GetDrawData(), commands);
    vkCmdEndRenderPass(commands);
    change_layout(commands, canvas.image, for_widgets, canvas.layout_after);
}

}  // namespace lambent::shell
