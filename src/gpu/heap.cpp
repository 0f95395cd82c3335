#include "gpu/heap.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "gpu/device.hpp"

namespace lambent::gpu {
namespace {

constexpr uint32_t spare_frames = 16;

}  // namespace

uint32_t Heap::memory_type(const lmb_allocation_request& request) const {
    for (const VkMemoryPropertyFlags wanted : {request.required | request.preferred, request.required}) {
        for (uint32_t i = 0; i < device_.memory.memoryTypeCount; ++i) {
            const bool allowed = request.requirements.memoryTypeBits >> i & 1u;
            if (allowed && (device_.memory.memoryTypes[i].propertyFlags & wanted) == wanted) return i;
        }
    }
    fail(LMB_ERROR_UNSUPPORTED, "{} has no suitable memory type", device_.properties.deviceName);
}

VkResult Heap::allocate_new(Block& block) {
    const VkMemoryAllocateFlagsInfo flags{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, nullptr, block.flags};
    const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, block.flags ? &flags : nullptr, block.size,
                                    block.type};
    const VkResult result = device_.AllocateMemory(device_.handle, &info, device_.callbacks(), &block.memory);
    if (result == VK_SUCCESS || spares_.empty()) return result;
    free_spares();
    return allocate_new(block);
}

VkResult Heap::allocate(const lmb_allocation_request& request, lmb_allocation& allocation) {
    Block block{{}, request.requirements.size, memory_type(request), request.flags};
    const bool mapped = request.required & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT;
    const auto spare = std::ranges::find_if(spares_, [&](const Block& held) {
        return !mapped && held.type == block.type && held.flags == block.flags && held.size >= block.size &&
               held.size - block.size <= block.size / 32;
    });
    if (spare != spares_.end()) {
        block = {spare->memory, spare->size, block.type, block.flags};
        spares_.erase(spare);
    } else if (const VkResult result = allocate_new(block); result != VK_SUCCESS) {
        return result;
    }
    allocation.memory = block.memory;
    if (!mapped) {
        reusable_.emplace(block.memory, block);
        return VK_SUCCESS;
    }
    const VkResult result = device_.MapMemory(device_.handle, block.memory, 0, VK_WHOLE_SIZE, 0, &allocation.mapped);
    if (result != VK_SUCCESS) release(allocation);
    return result;
}

void Heap::release(const lmb_allocation& allocation) {
    const auto held = reusable_.extract(allocation.memory);
    // A budget has no room for spares.
    if (held && device_.budget_bytes == 0) {
        spares_.push_back(held.mapped());
    } else {
        device_.FreeMemory(device_.handle, allocation.memory, device_.callbacks());
    }
}

void Heap::end_frame() {
    for (Block& block : spares_) {
        if (++block.idle_frames == spare_frames) device_.FreeMemory(device_.handle, block.memory, device_.callbacks());
    }
    std::erase_if(spares_, [](const Block& block) { return block.idle_frames == spare_frames; });
}

void Heap::free_spares() {
    for (const Block& block : spares_) device_.FreeMemory(device_.handle, block.memory, device_.callbacks());
    spares_.clear();
}

}  // namespace lambent::gpu
