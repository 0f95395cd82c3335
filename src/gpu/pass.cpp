#include "gpu/pass.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "gpu/graph.hpp"

namespace lambent::gpu {

Pass::Pass(Graph& graph, const Kernel& kernel)
    : graph_(graph), kernel_(kernel), bound_(kernel.bindings.size()), constants_(kernel.constants.size()) {}

bool Pass::bind(const Bundle::Entry& entry) {
    const KernelBinding* binding = kernel_.binding_index.find(entry.name);
    if (!binding) return false;
    if (binding->writable && !entry.write) {
        fail(LMB_ERROR_INTERNAL, "{} may write '{}', which its pass only reads", kernel_.name, entry.name);
    }
    bound_[static_cast<size_t>(binding - kernel_.bindings.data())] = entry.resource;
    return true;
}

void Pass::bind_required(const Bundle::Entry& entry) {
    if (!bind(entry)) fail(LMB_ERROR_INTERNAL, "{} does not use '{}'", kernel_.name, entry.name);
}

Pass& Pass::read(std::string_view name, const std::shared_ptr<Resource>& resource) {
    bind_required({name, resource, false});
    return *this;
}

Pass& Pass::write(std::string_view name, const std::shared_ptr<Resource>& resource) {
    bind_required({name, resource, true});
    return *this;
}

Pass& Pass::use(const Bundle& bundle) {
    for (const Bundle::Entry& entry : bundle.resources) bind(entry);
    for (const auto& [name, value] : bundle.constants) {
        const KernelConstant* constant = kernel_.constant_index.find(name);
        if (!constant) continue;
        constants_[static_cast<size_t>(constant - kernel_.constants.data())] = value;
    }
    return *this;
}

void Pass::prepare(const Buffer& arguments) {
    if (kernel_.push_constant_bytes != push_.size()) {
        fail(LMB_ERROR_INTERNAL, "{} takes {} bytes of parameters, not {}", kernel_.name, kernel_.push_constant_bytes,
             push_.size());
    }
    const Device& vk = graph_.device_;
    const Resource* table = nullptr;
    for (size_t i = 0; i < bound_.size(); ++i) {
        if (!bound_[i]) fail(LMB_ERROR_INTERNAL, "{} needs '{}'", kernel_.name, kernel_.bindings[i].name);
        if (kernel_.bindings[i].table) table = bound_[i].get();
    }
    Pipeline& pipeline =
        graph_.backend_->pipelines.get(kernel_, constants_, table ? table->set_layout : VK_NULL_HANDLE);
    const VkDescriptorSet sets[] = {graph_.slot().allocate_set(*pipeline.set_layout),
                                    table ? table->set : VK_NULL_HANDLE};

    auto& [accesses, buffers, images, writes] = graph_.scratch_;
    accesses.clear();
    buffers.resize(bound_.size());
    images.resize(bound_.size());
    writes.clear();
    VkWriteDescriptorSetAccelerationStructureKHR structure{
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR, nullptr, 1};
    for (size_t i = 0; i < bound_.size(); ++i) {
        const KernelBinding& binding = kernel_.bindings[i];
        Resource& bound = *bound_[i];
        accesses.push_back({bound_[i], binding.writable});
        if (binding.table) continue;
        buffers[i] = {bound.buffer, 0, bound.bytes};
        images[i] = {bound.sampler ? bound.sampler : graph_.sampler_for(bound.shape.format), bound.view, bound.layout};
        if (bound.structure) structure.pAccelerationStructures = &bound.structure;
        const bool texels = binding.type == VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER ||
                            binding.type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
        if (!texels) require_fit(vk, bound.bytes, vk.properties.limits.maxStorageBufferRange, binding.name);
        writes.push_back({VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, bound.structure ? &structure : nullptr, sets[0],
                          binding.binding, 0, 1, binding.type, &images[i], &buffers[i],
                          texels ? &bound.texels(vk) : nullptr});
    }
    if (arguments) accesses.push_back({arguments, false});
    vk.UpdateDescriptorSets(vk.handle, static_cast<uint32_t>(writes.size()), writes.data(), 0, nullptr);

    VkCommandBuffer commands = graph_.begin_command(kernel_.name, accesses);
    vk.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, *pipeline.handle);
    vk.CmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, *pipeline.layout, 0, table ? 2 : 1, sets, 0,
                             nullptr);
    if (!push_.empty()) {
        vk.CmdPushConstants(commands, *pipeline.layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, kernel_.push_constant_bytes,
                            push_.data());
    }
    // Lavapipe 22 may specialise a kernel for its uniforms at every dispatch, which takes milliseconds, and never frees
    // the copies. It gives that up once it meets the pipeline with no new uniforms to specialise for.
    if (vk.is_cpu() && !std::exchange(pipeline.dispatched, true)) {
        vk.CmdDispatch(commands, 0, 0, 0);
        graph_.record_barrier(graph_.own_stages_, graph_.own_stages_);
        vk.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, *pipeline.handle);
    }
}

void Pass::compile() {
    graph_.backend_->pipelines.get(kernel_, constants_, VK_NULL_HANDLE);
}

void Pass::dispatch(uvec2 threads) {
    const uvec2 group(kernel_.group_size[0], kernel_.group_size[1]);
    const uvec2 groups = (threads + group - 1u) / group;
    const Device& vk = graph_.device_;
    if (groups.x > vk.properties.limits.maxComputeWorkGroupCount[0]) {
        fail(LMB_ERROR_UNSUPPORTED, "{} threads are more than {} runs at once", threads.x, vk.properties.deviceName);
    }
    prepare(nullptr);
    vk.CmdDispatch(graph_.commands_, groups.x, groups.y, 1);
}

void Pass::dispatch_over(const Buffer& list) {
    prepare(list);
    graph_.device_.CmdDispatchIndirect(graph_.commands_, list->buffer, 0);
}

}  // namespace lambent::gpu
