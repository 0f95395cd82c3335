#include "gpu/frame_slot.hpp"

#include <algorithm>

namespace lambent::gpu {
namespace {

// Descriptor sets and timestamps come in pools of this many, added as a frame needs them.
constexpr uint32_t pool_size = 64;
constexpr uint32_t max_bindings_of_a_type = 32;

}  // namespace

void FrameSlot::begin(VkCommandBuffer commands, uint64_t frame) {
    commands_ = commands;
    frame_ = frame;
    for (const auto& pool : descriptor_pools_) device_.ResetDescriptorPool(device_.handle, *pool, 0);
    timestamp("", Account::base);
}

VkDescriptorSet FrameSlot::allocate_set(VkDescriptorSetLayout layout) {
    if (sets_used_ == descriptor_pools_.size() * pool_size) {
        constexpr uint32_t count = pool_size * max_bindings_of_a_type;
        const VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, count},
                                              {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, count},
                                              {VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, count},
                                              {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, count},
                                              {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, count},
                                              {VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER, count},
                                              {VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR, pool_size}};
        const uint32_t kinds = std::size(sizes) - (device_.extras.ray_query ? 0 : 1);
        const VkDescriptorPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                              .maxSets = pool_size,
                                              .poolSizeCount = kinds,
                                              .pPoolSizes = sizes};
        descriptor_pools_.emplace_back(device_, device_.CreateDescriptorPool, device_.DestroyDescriptorPool, info,
                                       "creating a descriptor pool");
    }
    const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
                                           *descriptor_pools_[sets_used_++ / pool_size], 1, &layout};
    VkDescriptorSet set{};
    check(device_.AllocateDescriptorSets(device_.handle, &info, &set), "allocating a descriptor set");
    return set;
}

void FrameSlot::timestamp(const char* name, Account account) {
    if (device_.timestamp_bits == 0) return;
    const auto index = static_cast<uint32_t>(intervals_.size());
    if (index == query_pools_.size() * pool_size) {
        const VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                         .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                         .queryCount = pool_size};
        query_pools_.emplace_back(device_, device_.CreateQueryPool, device_.DestroyQueryPool, info,
                                  "creating a query pool");
    }
    VkQueryPool pool = *query_pools_[index / pool_size];
    if (index % pool_size == 0) device_.CmdResetQueryPool(commands_, pool, 0, pool_size);
    device_.CmdWriteTimestamp(commands_, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool, index % pool_size);
    intervals_.push_back({name, account});
}

void FrameSlot::add_times(FrameStats& stats) const {
    if (intervals_.empty()) return;
    std::vector<uint64_t> ticks(intervals_.size());
    for (size_t first = 0; first < ticks.size(); first += pool_size) {
        const auto count = static_cast<uint32_t>(std::min<size_t>(pool_size, ticks.size() - first));
        const VkResult result = device_.GetQueryPoolResults(device_.handle, *query_pools_[first / pool_size], 0, count,
                                                            count * sizeof(uint64_t), &ticks[first], sizeof(uint64_t),
                                                            VK_QUERY_RESULT_64_BIT);
        if (result == VK_NOT_READY) return;
        check(result, "reading timestamps");
    }
    stats.passes.reserve(ticks.size());
    const uint64_t valid = ~uint64_t{0} >> (64 - device_.timestamp_bits);
    for (size_t i = 1; i < ticks.size(); ++i) {
        const float ms =
            static_cast<float>((ticks[i] - ticks[i - 1]) & valid) * device_.properties.limits.timestampPeriod * 1e-6f;
        stats.frame_ms += ms;
        if (intervals_[i].account == Account::gi) stats.gi_ms += ms;
        // The graph keeps one copy of each name.
        const auto pass = std::ranges::find(stats.passes, intervals_[i].name, &lmb_pass_time::name);
        if (pass == stats.passes.end()) {
            stats.passes.push_back({intervals_[i].name, ms});
        } else {
            pass->milliseconds += ms;
        }
    }
}

FrameStats FrameSlot::retire() {
    FrameStats stats{.frame = frame_};
    // Each runs once, even if a later one fails.
    for (auto& action : completions_) {
        if (action) std::exchange(action, nullptr)(stats);
    }
    add_times(stats);
    discard();
    return stats;
}

void FrameSlot::discard() {
    commands_ = nullptr;
    sets_used_ = 0;
    intervals_.clear();
    completions_.clear();
    kept_.clear();
}

}  // namespace lambent::gpu
