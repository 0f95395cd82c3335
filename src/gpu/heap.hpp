#pragma once

#include <lambent/resources.h>

#include <list>

namespace lambent::gpu {

class Device;

// The allocator of a host that has none. A driver takes a millisecond for a few allocations, so device memory that is
// given back is kept for some frames: a new option or size frees many resources and makes as many like them.
class Heap {
public:
    explicit Heap(const Device& device) : device_(device) {}
    Heap(const Heap&) = delete;
    Heap& operator=(const Heap&) = delete;
    ~Heap() { free_spares(); }

    VkResult allocate(const lmb_allocation_request& request, lmb_allocation& allocation);
    void release(const lmb_allocation& allocation) noexcept;
    // Frees the spare memory that no frame has wanted lately, and what there is more of than is in use.
    void end_frame() noexcept;
    void free_spares() noexcept;

private:
    struct Block {
        VkDeviceMemory memory;
        VkDeviceSize size;
        uint32_t type;
        VkMemoryAllocateFlags flags;
        bool mapped = false;
        uint32_t idle_frames = 0;
    };
    using Blocks = std::list<Block>;  // so that releasing allocates nothing

    // One that has what the request requires, and what it prefers too if there is one.
    uint32_t memory_type(const lmb_allocation_request& request) const;
    VkResult allocate_new(Block& block);
    Blocks::iterator free(Blocks& blocks, Blocks::iterator block) noexcept;

    const Device& device_;
    Blocks used_;  // the newest first, like the next
    Blocks spares_;
};

}  // namespace lambent::gpu
