#pragma once

#include <functional>
#include <vector>

#include "gpu/resource.hpp"

namespace lambent::gpu {

struct FrameStats {
    uint64_t frame = 0;
    float frame_ms = 0.0f;
    float gi_ms = 0.0f;
    uint64_t rays = 0;
    uint64_t memory_bytes = 0;
    uint64_t gi_memory_bytes = 0;
    std::vector<lmb_pass_time> passes;
    float cache_load = 0.0f;
    float pool_load = 0.0f;
};

// Everything that one frame in flight holds until the GPU has finished it.
class FrameSlot {
public:
    explicit FrameSlot(const Device& device) : device_(device) {}

    void begin(VkCommandBuffer commands, uint64_t frame);
    bool in_flight() const { return commands_ != nullptr; }
    // Call once the GPU has finished the frame: runs the completions and frees what the frame held.
    FrameStats retire();
    // Frees the slot of a frame that will never be submitted.
    void discard();

    VkDescriptorSet allocate_set(VkDescriptorSetLayout layout);
    // Charges the GPU time since the previous call to `name`, which must outlive the statistics.
    void timestamp(const char* name, Account account);
    void keep(std::shared_ptr<Resource> resource) { kept_.push_back(std::move(resource)); }
    void on_completion(std::function<void(FrameStats&)> action) { completions_.push_back(std::move(action)); }

private:
    struct Interval {
        const char* name;
        Account account;
    };
    void add_times(FrameStats& stats) const;

    const Device& device_;
    VkCommandBuffer commands_ = nullptr;
    uint64_t frame_ = 0;
    std::vector<Owned<VkDescriptorPool>> descriptor_pools_;
    uint32_t sets_used_ = 0;
    std::vector<Owned<VkQueryPool>> query_pools_;
    std::vector<Interval> intervals_;  // one for each timestamp; the first only opens the frame
    std::vector<std::shared_ptr<Resource>> kept_;
    std::vector<std::function<void(FrameStats&)>> completions_;
};

}  // namespace lambent::gpu
