#include "render/host/host_frame.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>

#include "core/error.hpp"

namespace lambent::render {
namespace {

// How many channels a format has; 0 if it is compressed, or does not sample as floats.
uint32_t float_channels(VkFormat format) {
    switch (format) {
        case VK_FORMAT_R8_UNORM:
        case VK_FORMAT_R8_SNORM:
        case VK_FORMAT_R16_UNORM:
        case VK_FORMAT_R16_SNORM:
        case VK_FORMAT_R16_SFLOAT:
        case VK_FORMAT_R32_SFLOAT:
        case VK_FORMAT_D16_UNORM:
        case VK_FORMAT_X8_D24_UNORM_PACK32:
        case VK_FORMAT_D32_SFLOAT:
        case VK_FORMAT_D16_UNORM_S8_UINT:
        case VK_FORMAT_D24_UNORM_S8_UINT:
        case VK_FORMAT_D32_SFLOAT_S8_UINT:
            return 1;
        case VK_FORMAT_R8G8_UNORM:
        case VK_FORMAT_R8G8_SNORM:
        case VK_FORMAT_R16G16_UNORM:
        case VK_FORMAT_R16G16_SNORM:
        case VK_FORMAT_R16G16_SFLOAT:
        case VK_FORMAT_R32G32_SFLOAT:
            return 2;
        case VK_FORMAT_R5G6B5_UNORM_PACK16:
        case VK_FORMAT_B5G6R5_UNORM_PACK16:
        case VK_FORMAT_B10G11R11_UFLOAT_PACK32:
        case VK_FORMAT_E5B9G9R9_UFLOAT_PACK32:
            return 3;
        case VK_FORMAT_R8G8B8A8_UNORM:
        case VK_FORMAT_R8G8B8A8_SNORM:
        case VK_FORMAT_R8G8B8A8_SRGB:
        case VK_FORMAT_B8G8R8A8_UNORM:
        case VK_FORMAT_B8G8R8A8_SRGB:
        case VK_FORMAT_A8B8G8R8_UNORM_PACK32:
        case VK_FORMAT_A8B8G8R8_SNORM_PACK32:
        case VK_FORMAT_A8B8G8R8_SRGB_PACK32:
        case VK_FORMAT_A2R10G10B10_UNORM_PACK32:
        case VK_FORMAT_A2B10G10R10_UNORM_PACK32:
        case VK_FORMAT_A2B10G10R10_SNORM_PACK32:
        case VK_FORMAT_R16G16B16A16_UNORM:
        case VK_FORMAT_R16G16B16A16_SNORM:
        case VK_FORMAT_R16G16B16A16_SFLOAT:
        case VK_FORMAT_R32G32B32A32_SFLOAT:
            return 4;
        default:
            return 0;
    }
}

bool holds_negatives(VkFormat format) {
    constexpr std::array formats{VK_FORMAT_R8G8_SNORM,
                                 VK_FORMAT_R16G16_SNORM,
                                 VK_FORMAT_R16G16_SFLOAT,
                                 VK_FORMAT_R32G32_SFLOAT,
                                 VK_FORMAT_R8G8B8A8_SNORM,
                                 VK_FORMAT_A8B8G8R8_SNORM_PACK32,
                                 VK_FORMAT_A2B10G10R10_SNORM_PACK32,
                                 VK_FORMAT_R16G16B16A16_SNORM,
                                 VK_FORMAT_R16G16B16A16_SFLOAT,
                                 VK_FORMAT_R32G32B32A32_SFLOAT};
    return std::ranges::count(formats, format) > 0;
}

struct NamedImage {
    const char* name;
    const lmb_image& image;
    uint64_t channels;  // that are read from it; 0 for an output
};

void validate_image(const NamedImage& named, const lmb_gbuffer_frame& frame) {
    const auto& [name, image, channels] = named;
    require(image.view != VK_NULL_HANDLE, "`{}` has an image but no view", name);
    const VkExtent2D& size = frame.depth.extent;
    require(image.extent.width == size.width && image.extent.height == size.height,
            "`{}` is {}x{}, but `depth` is {}x{}; to draw at a lower resolution, set `viewport`", name,
            image.extent.width, image.extent.height, size.width, size.height);
    require(image.layout_after != VK_IMAGE_LAYOUT_UNDEFINED && image.layout_after != VK_IMAGE_LAYOUT_PREINITIALIZED,
            "the layout_after of `{}` must be a layout that an image can be left in", name);
    if (channels > 0) {
        require(image.layout_before != VK_IMAGE_LAYOUT_UNDEFINED,
                "the layout_before of `{}` is undefined, which would discard what it holds", name);
        const uint32_t has = float_channels(image.format);
        require(has > 0, "`{}` has format {}, but must have an uncompressed one that samples as floats", name,
                static_cast<int>(image.format));
        require(has >= channels, "`{}` needs {} channels, but its format has {}", name, channels, has);
    } else if (&image == &frame.picture) {
        require(image.format == VK_FORMAT_R32G32B32A32_SFLOAT || image.format == VK_FORMAT_R16G16B16A16_SFLOAT ||
                    image.format == VK_FORMAT_R8G8B8A8_UNORM,
                "the format of `picture` must be R32G32B32A32_SFLOAT, R16G16B16A16_SFLOAT or R8G8B8A8_UNORM");
    } else {
        require(image.format == VK_FORMAT_R32G32B32A32_SFLOAT || image.format == VK_FORMAT_R16G16B16A16_SFLOAT ||
                    image.format == VK_FORMAT_B10G11R11_UFLOAT_PACK32,
                "the format of `{}` must be R32G32B32A32_SFLOAT, R16G16B16A16_SFLOAT or B10G11R11_UFLOAT_PACK32", name);
    }
}

void validate_sharing(const NamedImage& a, const NamedImage& b) {
    if (a.image.image != b.image.image) return;
    require(a.image.view != b.image.view || (a.channels > 0 && b.channels > 0),
            "`{}` and `{}` are the same view, but an output needs one of its own", a.name, b.name);
    require(a.image.layout_before == b.image.layout_before && a.image.layout_after == b.image.layout_after,
            "`{}` and `{}` are the same image, but their layouts differ", a.name, b.name);
}

void validate_images(const lmb_gbuffer_frame& frame) {
    require(frame.depth.image && frame.normals.image, "a G-buffer needs both `depth` and `normals`");
    const auto [width, height] = frame.depth.extent;
    require(std::min(width, height) >= 1 && std::max(width, height) <= LMB_MAX_PICTURE_SIDE,
            "`depth` is {}x{}, but each side must be 1 to {}", width, height, LMB_MAX_PICTURE_SIDE);
    const auto channel = [](const char* name, const lmb_channel& of) {
        return NamedImage{name, of.image, uint64_t{of.index} + 1};
    };
    const std::array<NamedImage, 13> images{
        {{"depth", frame.depth, 1},
         {"normals", frame.normals, frame.conventions & LMB_NORMALS_OCTAHEDRAL ? 2u : 3u},
         {"motion", frame.motion, frame.motion_scale[2] != 0.0f ? 3u : 2u},
         channel("roughness", frame.roughness),
         channel("metalness", frame.metalness),
         channel("specular", frame.specular),
         channel("rim", frame.rim),
         {"base_color", frame.base_color, 3},
         {"emission", frame.emission, 3},
         {"irradiance", frame.irradiance, 0},
         {"reflections", frame.reflections, 0},
         {"rim_light", frame.rim_light, 0},
         {"picture", frame.picture, 0}}};
    for (size_t i = 0; i < images.size(); ++i) {
        if (!images[i].image.image) continue;
        validate_image(images[i], frame);
        for (size_t j = 0; j < i; ++j) validate_sharing(images[j], images[i]);
    }
    require((frame.conventions & LMB_NORMALS_UNSIGNED) || holds_negatives(frame.normals.format),
            "the format of `normals` holds no negative values; set LMB_NORMALS_UNSIGNED");
    require(!frame.motion.image || holds_negatives(frame.motion.format),
            "the format of `motion` holds no negative values");
    require(frame.roughness.image.image ||
                !(frame.reflections.image || frame.metalness.image.image || frame.specular.image.image),
            "`reflections`, `metalness` and `specular` need `roughness`");
    require(frame.rim.image.image || !frame.rim_light.image, "`rim_light` needs `rim`");
}

const lmb_gbuffer_frame& validated(const lmb_gbuffer_frame& frame) {
    validate_images(frame);
    require(frame.conventions < 2 * LMB_ROUGHNESS_SQUARED, "`conventions` is {:#x}, which has unknown bits",
            frame.conventions);
    const auto [width, height] = frame.viewport;
    require((width == 0) == (height == 0) && width <= frame.depth.extent.width && height <= frame.depth.extent.height,
            "the viewport is {}x{}, but must be 0x0 or fit in the images' {}x{}", width, height,
            frame.depth.extent.width, frame.depth.extent.height);
    require(std::abs(frame.jitter[0]) <= 1.0f && std::abs(frame.jitter[1]) <= 1.0f,
            "the jitter is ({}, {}), but must be within one pixel", frame.jitter[0], frame.jitter[1]);
    require(frame.pre_exposure == 0.0f || (frame.pre_exposure > 0.0f && std::isnormal(frame.pre_exposure)),
            "pre_exposure is {}, but must be above 0, or 0 for none", frame.pre_exposure);
    const float* scale = frame.motion_scale;
    require(!frame.motion.image || (std::isnormal(scale[0]) && std::isnormal(scale[1]) && std::isfinite(scale[2])),
            "motion_scale is ({}, {}, {}), but must turn `motion` into pixels", scale[0], scale[1], scale[2]);
    return frame;
}

}  // namespace

HostFrame::HostFrame(const lmb_gbuffer_frame& request)
    : desc(validated(request)),
      viewport(desc.viewport.width > 0 ? uvec2(desc.viewport.width, desc.viewport.height)
                                       : uvec2(desc.depth.extent.width, desc.depth.extent.height)),
      jitter(glm::make_vec2(desc.jitter)),
      pre_exposure(desc.pre_exposure > 0.0f ? desc.pre_exposure : 1.0f),
      projection(desc, viewport) {}

lmb_frame HostFrame::plain() const {
    lmb_frame frame{.commands = desc.commands, .output = desc.picture, .delta_time = desc.delta_time};
    frame.output.extent = desc.depth.extent;
    return frame;
}

}  // namespace lambent::render
