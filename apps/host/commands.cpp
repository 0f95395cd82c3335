#include "host/commands.hpp"

#include "host/error.hpp"

namespace lambent::host {

void full_barrier(VkCommandBuffer commands) {
    const VkMemoryBarrier barrier{
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, nullptr, 0,
                         nullptr);
}

CommandRing::CommandRing(const Device& device) : device_(device) {
    const VkCommandPoolCreateInfo pool_info{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                            .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                            .queueFamilyIndex = device.queue_family()};
    VkCommandPool pool = VK_NULL_HANDLE;
    check(vkCreateCommandPool(device.handle(), &pool_info, nullptr, &pool), "create a command pool");
    pool_ = {pool, vkDestroyCommandPool, device.handle()};

    const VkCommandBufferAllocateInfo buffer_info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool, .commandBufferCount = 1};
    const VkFenceCreateInfo fence_info{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    for (Slot& slot : slots_) {
        check(vkAllocateCommandBuffers(device.handle(), &buffer_info, &slot.commands), "allocate a command buffer");
        VkFence fence = VK_NULL_HANDLE;
        check(vkCreateFence(device.handle(), &fence_info, nullptr, &fence), "create a fence");
        slot.finished = {fence, vkDestroyFence, device.handle()};
    }
}

CommandRing::~CommandRing() {
    vkQueueWaitIdle(device_.queue());
}

void CommandRing::submit(const Record& record, VkSemaphore signal) {
    Slot& slot = slots_[submissions_ % frames_in_flight];
    wait_for(slot);

    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                         .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(vkResetCommandBuffer(slot.commands, 0), "reset a command buffer");
    check(vkBeginCommandBuffer(slot.commands, &begin), "begin a command buffer");
    record(slot.commands);
    check(vkEndCommandBuffer(slot.commands), "end a command buffer");

    VkFence fence = slot.finished;
    const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &slot.commands,
                            .signalSemaphoreCount = signal != VK_NULL_HANDLE,
                            .pSignalSemaphores = &signal};
    slot.submitted = false;
    check(vkResetFences(device_.handle(), 1, &fence), "reset a fence");
    check(vkQueueSubmit(device_.queue(), 1, &info, fence), "submit work");
    slot.submitted = true;
    ++submissions_;
}

void CommandRing::wait() const {
    for (const Slot& slot : slots_) {
        wait_for(slot);
    }
}

void CommandRing::wait_for(const Slot& slot) const {
    if (!slot.submitted) return;
    VkFence fence = slot.finished;
    check(vkWaitForFences(device_.handle(), 1, &fence, VK_TRUE, UINT64_MAX), "finish submitted work");
}

void run_now(const Device& device, const Record& record) {
    CommandRing ring(device);
    ring.submit([&](VkCommandBuffer commands) {
        full_barrier(commands);
        record(commands);
        full_barrier(commands);
    });
    ring.wait();
}

}  // namespace lambent::host
