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
    Blocks made{{{}, request.requirements.size, memory_type(request), request.flags}};
    Block& block = made.front();
    block.mapped = request.required & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT;
    const auto spare = std::ranges::find_if(spares_, [&](const Block& held) {
        return !block.mapped && held.type == block.type && held.flags == block.flags && held.size >= block.size &&
               held.size - block.size <= block.size / 32;
    });
    if (spare != spares_.end()) {
        block = *spare;
        spares_.erase(spare);
    } else if (const VkResult result = allocate_new(block); result != VK_SUCCESS) {
        return result;
    }
    allocation = {.memory = block.memory};
    used_.splice(used_.begin(), made);
    if (!block.mapped) return VK_SUCCESS;
    const VkResult result = device_.MapMemory(device_.handle, block.memory, 0, VK_WHOLE_SIZE, 0, &allocation.mapped);
    if (result != VK_SUCCESS) release(allocation);
    return result;
}

Heap::Blocks::iterator Heap::free(Blocks& blocks, Blocks::iterator block) noexcept {
    device_.FreeMemory(device_.handle, block->memory, device_.callbacks());
    return blocks.erase(block);
}

void Heap::release(const lmb_allocation& allocation) noexcept {
    const auto block = std::ranges::find(used_, allocation.memory, &Block::memory);
    // A budget has no room for spares.
    if (block->mapped || device_.budget_bytes != 0) {
        free(used_, block);
    } else {
        block->idle_frames = 0;
        spares_.splice(spares_.begin(), used_, block);
    }
}

void Heap::end_frame() noexcept {
    uint64_t room = device_.allocated_bytes[0] + device_.allocated_bytes[1];
    for (auto block = spares_.begin(); block != spares_.end();) {
        const bool kept = ++block->idle_frames < spare_frames && block->size <= room;
        if (kept) room -= block->size;
        block = kept ? std::next(block) : free(spares_, block);
    }
}

void Heap::free_spares() noexcept {
    while (!spares_.empty()) free(spares_, spares_.begin());
}

}  // namespace lambent::gpu
