#pragma once

#include <lambent/resources.h>

#include <unordered_map>
#include <vector>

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
    void release(const lmb_allocation& allocation);
    // Frees the spare memory that no frame has wanted lately.
    void end_frame();
    void free_spares();

private:
    struct Block {
        VkDeviceMemory memory;
        VkDeviceSize size;
        uint32_t type;
        VkMemoryAllocateFlags flags;
        uint32_t idle_frames = 0;
    };

    // One that has what the request requires, and what it prefers too if there is one.
    uint32_t memory_type(const lmb_allocation_request& request) const;
    VkResult allocate_new(Block& block);

    const Device& device_;
    std::unordered_map<VkDeviceMemory, Block> reusable_;  // and in use
    std::vector<Block> spares_;
};

}  // namespace lambent::gpu
