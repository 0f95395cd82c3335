#include "render/host/importer.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace lambent::render {

HostEncoding HostImporter::encoding(const HostFrame& host) const {
    const lmb_gbuffer_frame& desc = host.desc;
    const auto has = [&](lmb_convention bit) { return (desc.conventions & bit) != 0; };
    const auto channel = [](const lmb_channel& of) { return of.image.image ? of.index : NONE; };
    return {.viewport = host.viewport,
            .depth = host.projection.depth(),
            .world_from_normal = has(LMB_NORMALS_VIEW_SPACE) ? host.projection.world_from_view() : mat3(1.0f),
            .normal_range = has(LMB_NORMALS_UNSIGNED) ? vec2(2, -1) : vec2(1, 0),
            .octahedral = has(LMB_NORMALS_OCTAHEDRAL),
            .has_motion = desc.motion.image != VK_NULL_HANDLE,
            .motion_scale = glm::make_vec3(desc.motion_scale),
            .motion_offset = has(LMB_MOTION_JITTERED) ? host.jitter - last_jitter_ : vec2(0.0f),
            .last_scale = vec2(last_viewport_) / vec2(host.viewport),
            .roughness_range = has(LMB_ROUGHNESS_AS_SMOOTHNESS) ? vec2(-1, 1) : vec2(1, 0),
            .roughness_squared = has(LMB_ROUGHNESS_SQUARED),
            .roughness = channel(desc.roughness),
            .metalness = channel(desc.metalness),
            .specular = channel(desc.specular),
            .rim = channel(desc.rim),
            .has_base_color = desc.base_color.image != VK_NULL_HANDLE,
            .emission_scale = desc.emission.image ? 1.0f / host.pre_exposure : 0.0f};
}

void HostImporter::begin(gpu::Graph& graph, const HostFrame& host, gpu::Bundle& inputs) {
    graph.assign(block_, std::vector{encoding(host)});
    last_viewport_ = host.viewport;
    last_jitter_ = host.jitter;

    const lmb_gbuffer_frame& desc = host.desc;
    const gpu::Image normals = graph.borrow(desc.normals);
    // A binding that is not read takes any image.
    const auto lend = [&](const lmb_image& image) { return image.image ? graph.borrow(image) : normals; };
    inputs.add({{"host", block_},
                {"host_depth", lend(desc.depth)},
                {"host_normals", normals},
                {"host_motion", lend(desc.motion)},
                {"host_roughness", lend(desc.roughness.image)},
                {"host_metalness", lend(desc.metalness.image)},
                {"host_specular", lend(desc.specular.image)},
                {"host_rim", lend(desc.rim.image)},
                {"host_base_color", lend(desc.base_color)},
                {"host_emission", lend(desc.emission)}});
    inputs.constants.emplace_back("PICTURE", host.wants_picture());
}

}  // namespace lambent::render
