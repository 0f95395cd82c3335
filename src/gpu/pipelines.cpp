#include "gpu/pipelines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <random>
#include <sstream>
#include <string>

#include "core/error.hpp"

namespace lambent::gpu {
namespace {

// A cache file is the hash of its data on one line, then the data: drivers need not survive damaged data.
std::string checksum(const std::string& data) {
    return std::to_string(std::hash<std::string>{}(data));
}

std::string read_cache(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    std::string expected;
    std::getline(file, expected);
    std::ostringstream data;
    data << file.rdbuf();
    return checksum(data.str()) == expected ? data.str() : std::string();
}

// For a device without descriptor indexing, where tables hold one image and the code that indexes them is never
// reached: drops the capabilities and decorations that `nonuniformEXT` brings (SPIR-V 1.5, sections 2.3 and 3).
std::vector<uint32_t> without_indexing(std::span<const uint32_t> spirv) {
    constexpr size_t header_words = 5;
    constexpr uint32_t op_capability = 17, op_decorate = 71;
    constexpr uint32_t non_uniform = 5300, shader_non_uniform = 5301, sampled_image_array_non_uniform = 5307;
    std::vector<uint32_t> kept(spirv.begin(), spirv.begin() + header_words);
    for (auto rest = spirv.subspan(header_words); !rest.empty(); rest = rest.subspan(rest[0] >> 16)) {
        const uint32_t op = rest[0] & 0xffff;
        if (op == op_capability && (rest[1] == shader_non_uniform || rest[1] == sampled_image_array_non_uniform))
            continue;
        if (op == op_decorate && rest[2] == non_uniform) continue;
        kept.insert(kept.end(), rest.begin(), rest.begin() + (rest[0] >> 16));
    }
    return kept;
}

// Vulkan promises far less than devices have: groups of 128 threads, and four storage buffers.
void require_within_limits(const Device& device, const Kernel& kernel) {
    const auto require_at_most = [&](uint32_t limit, int64_t needed, const char* what) {
        if (needed <= limit) return;
        fail(LMB_ERROR_UNSUPPORTED, "{} needs {} {}, but {} allows {}", kernel.name, needed, what,
             device.properties.deviceName, limit);
    };
    const auto count = [&](VkDescriptorType type) {
        return std::ranges::count(kernel.bindings, type, &KernelBinding::type);
    };
    const VkPhysicalDeviceLimits& limits = device.properties.limits;
    const int64_t sampled = count(VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER);
    require_at_most(std::min(limits.maxComputeWorkGroupInvocations, limits.maxComputeWorkGroupSize[0]),
                    int64_t{kernel.group_size[0]} * kernel.group_size[1], "threads in a group");
    require_at_most(limits.maxPerStageDescriptorStorageBuffers, count(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER),
                    "storage buffers");
    require_at_most(limits.maxPerStageDescriptorStorageImages,
                    count(VK_DESCRIPTOR_TYPE_STORAGE_IMAGE) + count(VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER),
                    "storage images");
    require_at_most(limits.maxPerStageDescriptorSamplers, sampled, "samplers");
    require_at_most(limits.maxPerStageDescriptorSampledImages, sampled + count(VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER),
                    "sampled images");
}

}  // namespace

Pipelines::Pipelines(const Device& device, std::filesystem::path cache_file)
    : device_(device), cache_file_(std::move(cache_file)) {
    const std::string data = read_cache(cache_file_);
    loaded_bytes_ = data.size();
    const VkPipelineCacheCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                         .initialDataSize = data.size(),
                                         .pInitialData = data.data()};
    cache_ = {device, device.CreatePipelineCache, device.DestroyPipelineCache, info, "creating the pipeline cache"};
}

Pipelines::~Pipelines() {
    try {
        if (!cache_file_.empty()) save();
    } catch (const std::exception&) {
        // An unwritable cache only costs the next run its compile time.
    }
}

void Pipelines::save() const {
    size_t size = 0;
    check(device_.GetPipelineCacheData(device_.handle, *cache_, &size, nullptr), "sizing the pipeline cache");
    if (size == loaded_bytes_) return;
    std::string data(size, '\0');
    check(device_.GetPipelineCacheData(device_.handle, *cache_, &size, data.data()), "reading the pipeline cache");
    data.resize(size);

    // Renamed into place, because several processes may finish at once.
    std::filesystem::path temporary = cache_file_;
    temporary += fmt::format(".{}", std::random_device{}());
    if (cache_file_.has_parent_path()) std::filesystem::create_directories(cache_file_.parent_path());
    std::ofstream(temporary, std::ios::binary) << checksum(data) << '\n' << data;
    std::filesystem::rename(temporary, cache_file_);
}

Pipeline& Pipelines::get(const Kernel& kernel, const std::vector<uint32_t>& constants, VkDescriptorSetLayout table) {
    auto key = std::pair(&kernel, constants);
    if (const auto found = pipelines_.find(key); found != pipelines_.end()) return found->second;
    return pipelines_.emplace(std::move(key), create(kernel, constants, table)).first->second;
}

Pipeline Pipelines::create(const Kernel& kernel, const std::vector<uint32_t>& constants,
                           VkDescriptorSetLayout table) const {
    const Device& vk = device_;
    constexpr const char* doing = "creating a pipeline";
    require_within_limits(vk, kernel);
    Pipeline pipeline;

    std::vector<VkDescriptorSetLayoutBinding> bindings;
    for (const KernelBinding& binding : kernel.bindings) {
        if (!binding.table) bindings.push_back({binding.binding, binding.type, 1, VK_SHADER_STAGE_COMPUTE_BIT});
    }
    const VkDescriptorSetLayoutCreateInfo set_info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                   .bindingCount = static_cast<uint32_t>(bindings.size()),
                                                   .pBindings = bindings.data()};
    pipeline.set_layout = {vk, vk.CreateDescriptorSetLayout, vk.DestroyDescriptorSetLayout, set_info, doing};

    const VkDescriptorSetLayout sets[] = {*pipeline.set_layout, table};
    const VkPushConstantRange push{VK_SHADER_STAGE_COMPUTE_BIT, 0, kernel.push_constant_bytes};
    const VkPipelineLayoutCreateInfo layout_info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                                 .setLayoutCount = table ? 2u : 1u,
                                                 .pSetLayouts = sets,
                                                 .pushConstantRangeCount = push.size ? 1u : 0u,
                                                 .pPushConstantRanges = &push};
    pipeline.layout = {vk, vk.CreatePipelineLayout, vk.DestroyPipelineLayout, layout_info, doing};

    std::vector<VkSpecializationMapEntry> entries;
    for (const KernelConstant& constant : kernel.constants) {
        entries.push_back({constant.id, static_cast<uint32_t>(entries.size() * sizeof(uint32_t)), sizeof(uint32_t)});
    }
    const VkSpecializationInfo specialization{static_cast<uint32_t>(entries.size()), entries.data(),
                                              constants.size() * sizeof(uint32_t), constants.data()};
    const std::vector<uint32_t> spirv = vk.extras.descriptor_indexing
                                            ? std::vector(kernel.spirv.begin(), kernel.spirv.end())
                                            : without_indexing(kernel.spirv);
    const VkShaderModuleCreateInfo module_info{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                               .codeSize = spirv.size() * sizeof(uint32_t),
                                               .pCode = spirv.data()};
    const Owned<VkShaderModule> module(vk, vk.CreateShaderModule, vk.DestroyShaderModule, module_info, doing);
    const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                           .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                     .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                                     .module = *module,
                                                     .pName = "main",
                                                     .pSpecializationInfo = &specialization},
                                           .layout = *pipeline.layout};
    VkPipeline handle{};
    check(vk.CreateComputePipelines(vk.handle, *cache_, 1, &info, vk.callbacks(), &handle), doing);
    pipeline.handle = {vk, handle, vk.DestroyPipeline};
    return pipeline;
}

}  // namespace lambent::gpu
