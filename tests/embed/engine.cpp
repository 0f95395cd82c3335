#include "engine.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/packing.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "host/buffer.hpp"

namespace lambent::test {
namespace {

VkImageAspectFlags aspect_of(VkFormat format) {
    const bool depth =
        format == VK_FORMAT_D16_UNORM || format == VK_FORMAT_D32_SFLOAT || format == VK_FORMAT_D32_SFLOAT_S8_UINT;
    return depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
}

void append_texel(std::vector<std::byte>& bytes, VkFormat format, vec4 value) {
    const auto append = [&](const auto& texel) {
        std::ranges::copy(std::as_bytes(std::span(&texel, 1)), std::back_inserter(bytes));
    };
    switch (format) {
        case VK_FORMAT_R32G32B32A32_SFLOAT:
            return append(value);
        case VK_FORMAT_D16_UNORM:
            return append(glm::packUnorm1x16(value.x));
        case VK_FORMAT_R16G16_SNORM:
            return append(glm::packSnorm2x16(value));
        case VK_FORMAT_R16G16_UNORM:
            return append(glm::packUnorm2x16(value));
        case VK_FORMAT_A2B10G10R10_UNORM_PACK32:
            return append(glm::packUnorm3x10_1x2(value));
        default:
            return append(value.x);
    }
}

vec4 encode_normal(const Convention& convention, dvec3 normal) {
    if (convention.bits & LMB_NORMALS_VIEW_SPACE) normal = glm::dmat3(convention.view_from_world) * normal;
    if (convention.bits & LMB_NORMALS_OCTAHEDRAL) {
        normal /= std::abs(normal.x) + std::abs(normal.y) + std::abs(normal.z);
        if (normal.z < 0.0) {
            normal = {std::copysign(1.0 - std::abs(normal.y), normal.x),
                      std::copysign(1.0 - std::abs(normal.x), normal.y), 0.0};
        }
    }
    return {convention.bits & LMB_NORMALS_UNSIGNED ? 0.5 * normal + 0.5 : normal, 0.0f};
}

}  // namespace

void for_each_pixel(ivec2 size, const std::function<void(ivec2)>& visit) {
    for (int i = 0; i < size.x * size.y; ++i) visit({i % size.x, i / size.x});
}

Convention vulkan_camera(dvec3 eye, dvec3 target) {
    return {"Vulkan", glm::lookAtRH(eye, target, {0, 1, 0}),
            glm::scale(identity, {1, -1, 1}) * glm::perspectiveRH_ZO(1.0, 16.0 / 9.0, 0.1, 100.0)};
}

Engine::~Engine() {
    vkDeviceWaitIdle(renderer.device().handle());
}

void Engine::show(const Shape& shape, const lmb_material_desc& material) {
    add(shape, material);
    shapes_.push_back(shape);
}

// As a rasteriser decides: by clip space and the depth test alone.
Fragment Engine::draw_pixel(const Convention& convention, dvec2 ndc) const {
    const dmat4 clip_from_world = convention.clip_from_view * convention.view_from_world;
    const auto unproject = [&](double z) {
        const dvec4 point = glm::inverse(clip_from_world) * dvec4(ndc, z, 1.0);
        return dvec3(point) / point.w;
    };
    const dvec3 origin = unproject(convention.reversed ? 0.9 : 0.1), along = unproject(0.5) - origin;
    Fragment found{.normal = {0, 0, 1}, .depth = convention.reversed ? 0.0f : 1.0f};
    for (const Shape& shape : shapes_) {
        for (size_t i = 0; i < shape.indices.size(); i += 3) {
            const auto corner = [&](size_t k) { return dvec3(shape.positions[shape.indices[i + k]]); };
            const glm::dmat3 axes(corner(1) - corner(0), corner(2) - corner(0), -along);
            const dvec3 uvt = glm::inverse(axes) * (origin - corner(0)), position = origin + along * uvt.z;
            const dvec4 clip = clip_from_world * dvec4(position, 1.0);
            const double z = convention.bits & LMB_CLIP_Z_SIGNED ? 0.5 * clip.z / clip.w + 0.5 : clip.z / clip.w;
            const bool inside =
                std::min({uvt.x, uvt.y, 1.0 - uvt.x - uvt.y}) >= -1e-9 && clip.w > 0.0 && z >= 0.0 && z <= 1.0;
            if (!inside || (z > found.depth) != convention.reversed) continue;
            const dvec3 normal = glm::normalize(glm::cross(axes[0], axes[1]));
            found = {true, position, glm::faceforward(normal, along, normal), static_cast<float>(z)};
        }
    }
    if (convention.bits & LMB_DEPTH_LINEAR) {
        found.depth =
            found.drawn ? std::abs(vec3(convention.view_from_world * dvec4(found.position, 1.0)).z) : INFINITY;
    }
    return found;
}

lmb_gbuffer_frame Engine::rasterise(const Convention& convention) {
    vkDeviceWaitIdle(renderer.device().handle());
    images_.clear();
    fragments_.clear();
    const dvec2 viewport = convention.viewport.x > 0 ? convention.viewport : size;
    // Past the viewport it draws on, as the stale pixels of a real G-buffer would.
    for_each_pixel(size, [&](ivec2 pixel) {
        const dvec2 ndc = 2.0 * (dvec2(pixel) + 0.5 - dvec2(convention.jitter)) / viewport - 1.0;
        fragments_.push_back(draw_pixel(convention, {ndc.x, convention.bits & LMB_CLIP_Y_UP ? -ndc.y : ndc.y}));
    });
    lmb_gbuffer_frame frame{
        .struct_size = sizeof(frame),
        .delta_time = host::Renderer::default_delta_s,
        .conventions = convention.bits,
        .jitter = {convention.jitter.x, convention.jitter.y},
        .viewport = {static_cast<uint32_t>(convention.viewport.x), static_cast<uint32_t>(convention.viewport.y)},
        .depth = input([&](ivec2 pixel) { return vec4(fragment(pixel).depth); }, convention.depth_format),
        .normals = input([&](ivec2 pixel) { return encode_normal(convention, fragment(pixel).normal); },
                         convention.normal_format)};
    std::copy_n(glm::value_ptr(convention.view_from_world), 16, frame.view_from_world);
    std::copy_n(glm::value_ptr(convention.clip_from_view), 16, frame.clip_from_view);
    return frame;
}

lmb_image Engine::make_image(VkFormat format, VkImageUsageFlags usage) {
    const host::Device& device = renderer.device();
    lmb_image made{.format = format, .extent = {size.x, size.y}};
    Storage& storage = images_.emplace_back();
    const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                 .imageType = VK_IMAGE_TYPE_2D,
                                 .format = format,
                                 .extent = {size.x, size.y, 1},
                                 .mipLevels = 1,
                                 .arrayLayers = 1,
                                 .samples = VK_SAMPLE_COUNT_1_BIT,
                                 .usage = usage};
    host::check(vkCreateImage(device.handle(), &info, nullptr, &made.image), "create an image");
    storage.image = {made.image, vkDestroyImage, device.handle()};
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device.handle(), made.image, &needs);
    storage.memory = device.allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    host::check(vkBindImageMemory(device.handle(), made.image, storage.memory, 0), "bind an image");
    const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = made.image,
                                     .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                     .format = format,
                                     .subresourceRange = {aspect_of(format), 0, 1, 0, 1}};
    host::check(vkCreateImageView(device.handle(), &view, nullptr, &made.view), "create a view");
    storage.view = {made.view, vkDestroyImageView, device.handle()};
    return made;
}

lmb_image Engine::input(const std::function<vec4(ivec2)>& value, VkFormat format) {
    std::vector<std::byte> bytes;
    for_each_pixel(size, [&](ivec2 pixel) { append_texel(bytes, format, value(pixel)); });
    host::Buffer staging(renderer.device(), bytes.size(), 0, host::Memory::host);
    staging.upload(bytes);
    lmb_image made = make_image(format, VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
    made.layout_before = made.layout_after = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    host::run_now(renderer.device(), [&](VkCommandBuffer commands) {
        const VkImageAspectFlags stencil = format == VK_FORMAT_D32_SFLOAT_S8_UINT ? VK_IMAGE_ASPECT_STENCIL_BIT : 0;
        const auto change_layout = [&](VkImageLayout from, VkImageLayout to) {
            const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                               .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                               .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                               .oldLayout = from,
                                               .newLayout = to,
                                               .image = made.image,
                                               .subresourceRange = {aspect_of(format) | stencil, 0, 1, 0, 1}};
            vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                                 nullptr, 0, nullptr, 1, &barrier);
        };
        const VkBufferImageCopy region{.imageSubresource = {aspect_of(format), 0, 0, 1},
                                       .imageExtent = {size.x, size.y, 1}};
        change_layout(VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
        vkCmdCopyBufferToImage(commands, staging.handle(), made.image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1,
                               &region);
        change_layout(VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, made.layout_before);
    });
    return made;
}

lmb_image Engine::output() {
    lmb_image made =
        make_image(VK_FORMAT_R32G32B32A32_SFLOAT, VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
    made.layout_after = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    return made;
}

void Engine::submit(lmb_gbuffer_frame frame, int frames) {
    for (int i = 0; i < frames; ++i) {
        host::run_now(renderer.device(), [&](VkCommandBuffer commands) {
            frame.commands = commands;
            check(context().record_gbuffer_frame(frame));
        });
    }
}

Picture Engine::read(const lmb_image& output) {
    const host::Buffer pixels(renderer.device(), sizeof(vec4) * size.x * size.y, 0, host::Memory::host);
    const VkBufferImageCopy region{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                   .imageExtent = {size.x, size.y, 1}};
    host::run_now(renderer.device(), [&](VkCommandBuffer commands) {
        vkCmdCopyImageToBuffer(commands, output.image, output.layout_after, pixels.handle(), 1, &region);
    });
    return {io::Image::from_rgba(size.x, size.y, pixels.download<float>())};
}

}  // namespace lambent::test
