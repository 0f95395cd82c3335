#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <span>
#include <string_view>

#include "gpu/name_index.hpp"

namespace lambent::gpu {

struct KernelBinding {
    std::string_view name;  // an image's variable, or a block's first member
    uint32_t binding;
    VkDescriptorType type;
    bool writable;
    bool table;  // an ImageTable, which is set 1
};

struct KernelConstant {
    std::string_view name;
    uint32_t id;
};

// A compiled compute shader and what it expects. tools/embed_kernels.cpp writes these at build time.
struct Kernel {
    std::string_view name;  // folder/file, as in the profiler
    std::span<const uint32_t> spirv;
    std::span<const KernelBinding> bindings;
    std::span<const KernelConstant> constants;
    uint32_t push_constant_bytes;
    uint32_t group_size[3];
    const Kernel* with_ray_query;  // its second form, if it traces
    NameIndex<KernelBinding> binding_index{bindings};
    NameIndex<KernelConstant> constant_index{constants};
};

std::span<const Kernel> embedded_kernels();

}  // namespace lambent::gpu
