#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "gpu/device.hpp"
#include "gpu/kernel.hpp"

namespace lambent::gpu {

struct Pipeline {
    Owned<VkDescriptorSetLayout> set_layout;
    Owned<VkPipelineLayout> layout;
    Owned<VkPipeline> handle;
    bool dispatched = false;
};

// Makes each pipeline on first use, through a cache that is kept in a file between runs.
class Pipelines {
public:
    Pipelines(const Device& device, std::filesystem::path cache_file);
    ~Pipelines();

    // `constants` holds a value for each of kernel.constants, and decides the length of the kernel's table, if any.
    Pipeline& get(const Kernel& kernel, const std::vector<uint32_t>& constants, VkDescriptorSetLayout table);

private:
    Pipeline create(const Kernel& kernel, const std::vector<uint32_t>& constants, VkDescriptorSetLayout table) const;
    void save() const;

    const Device& device_;
    std::filesystem::path cache_file_;
    size_t loaded_bytes_ = 0;
    Owned<VkPipelineCache> cache_;
    std::map<std::pair<const Kernel*, std::vector<uint32_t>>, Pipeline> pipelines_;
};

}  // namespace lambent::gpu
