#include "flat/scene.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/error.hpp"

namespace lambent::flat {
namespace {

constexpr std::array<const char*, LMB2D_LAYER_COUNT> layer_names{"emission", "solid", "fog", "glass"};
// A narrower sun would fall between the digits of its own bearing.
constexpr float narrowest_sun = 1e-3f;

size_t pixel_bytes(lmb2d_format format) {
    return format == LMB2D_FORMAT_FLOAT ? sizeof(vec4) : 4;
}

void require_range(std::span<const float> values, float low, float high, const char* what) {
    for (const float value : values) {
        require(value >= low && value <= high, "{} is {}, but must be from {} to {}", what, value, low, high);
    }
}

void validate_floats(const lmb2d_pixels& pixels, size_t row_bytes) {
    const vec4 limits(vec3(pixels.layer == LMB2D_LAYER_EMISSION ? LMB2D_MAX_RADIANCE : 1.0f), 1.0f);
    for (uint y = 0; y < pixels.height; ++y) {
        for (uint x = 0; x < pixels.width; ++x) {
            vec4 value;
            std::memcpy(&value, static_cast<const std::byte*>(pixels.rgba) + y * row_bytes + x * sizeof(vec4),
                        sizeof(vec4));
            for (int i = 0; i < 4; ++i) {
                if (value[i] >= 0.0f && value[i] <= limits[i]) continue;
                fail(LMB_ERROR_INVALID, "{} at pixel {},{} is {}, but must be from 0 to {}", layer_names[pixels.layer],
                     pixels.x + x, pixels.y + y, std::isnan(value[i]) ? "NaN" : fmt::format("{}", value[i]), limits[i]);
            }
        }
    }
}

void copy_rows(std::byte* to, size_t to_stride, const std::byte* from, size_t from_stride, size_t bytes, uint rows) {
    for (uint y = 0; y < rows; ++y) std::memcpy(to + y * to_stride, from + y * from_stride, bytes);
}

}  // namespace

uvec2 Scene::size() const {
    require(size_.x > 0, "there is no scene; call lmb2d_new_scene first");
    return size_;
}

void Scene::reset(uvec2 size) {
    require(std::min(size.x, size.y) >= 1 && std::max(size.x, size.y) <= LMB2D_MAX_SIDE,
            "the scene is {}x{}, but each side must be 1 to {}", size.x, size.y, LMB2D_MAX_SIDE);
    size_ = size;
    layers_ = {};
    ++revision_;
}

void Scene::set_pixels(const lmb2d_pixels& pixels) {
    require(static_cast<uint>(pixels.layer) < LMB2D_LAYER_COUNT, "there is no layer {}",
            static_cast<int>(pixels.layer));
    require(static_cast<uint>(pixels.format) <= LMB2D_FORMAT_FLOAT, "there is no pixel format {}",
            static_cast<int>(pixels.format));
    require(uint64_t{pixels.x} + pixels.width <= size().x && uint64_t{pixels.y} + pixels.height <= size().y,
            "{}x{} pixels at {},{} do not fit the scene, which is {}x{}", pixels.width, pixels.height, pixels.x,
            pixels.y, size_.x, size_.y);
    if (pixels.width == 0 || pixels.height == 0) return;

    Layer& layer = layers_[pixels.layer];
    const size_t bytes = pixel_bytes(pixels.format);
    const size_t row_bytes = pixels.row_bytes ? pixels.row_bytes : pixels.width * bytes;
    require(pixels.rgba != nullptr, "the pixels are null");
    require(row_bytes >= pixels.width * bytes, "row_bytes is {}, but a row takes {}", row_bytes, pixels.width * bytes);
    require(layer.pixels.empty() || layer.format == pixels.format, "the {} layer was first given in the other format",
            layer_names[pixels.layer]);
    if (pixels.format == LMB2D_FORMAT_FLOAT) validate_floats(pixels, row_bytes);

    layer.pixels.resize(bytes * size_.x * size_.y);
    layer.format = pixels.format;
    copy_rows(&layer.pixels[bytes * (pixels.y * size_.x + pixels.x)], bytes * size_.x,
              static_cast<const std::byte*>(pixels.rgba), row_bytes, bytes * pixels.width, pixels.height);
    layer.dirty_low = glm::min(layer.dirty_low, uvec2(pixels.x, pixels.y));
    layer.dirty_high = glm::max(layer.dirty_high, uvec2(pixels.x + pixels.width, pixels.y + pixels.height));
    ++revision_;
}

void Scene::set_lamps(std::span<const lmb2d_lamp> lamps) {
    require(lamps.size() <= LMB2D_MAX_LAMPS, "there are {} lamps, and the limit is {}", lamps.size(), LMB2D_MAX_LAMPS);
    constexpr float side = LMB2D_MAX_SIDE;
    for (const lmb2d_lamp& lamp : lamps) {
        require_range(lamp.position, -side, 2.0f * side, "a lamp's position");
        require_range(lamp.intensity, 0.0f, LMB2D_MAX_RADIANCE, "a lamp's intensity");
        require_range({&lamp.range, 1}, 0.0f, 1e9f, "a lamp's range");
        require_range(lamp.direction, -1e9f, 1e9f, "a lamp's direction");
        require_range({&lamp.outer_cone, 1}, 0.0f, PI, "a lamp's outer cone");
        require_range({&lamp.inner_cone, 1}, 0.0f, lamp.outer_cone, "a lamp's inner cone");
    }
    lamps_.assign(lamps.begin(), lamps.end());
    ++revision_;
}

void Scene::set_sky(const lmb2d_sky& sky) {
    require_range(sky.radiance, 0.0f, LMB2D_MAX_RADIANCE, "the sky's radiance");
    require_range(sky.sun_irradiance, 0.0f, LMB2D_MAX_RADIANCE, "the sun's irradiance");
    require_range(sky.sun_direction, -1e9f, 1e9f, "the sun's direction");
    require_range({&sky.sun_angle, 1}, 0.0f, PI, "the sun's angle");
    const vec3 irradiance(sky.sun_irradiance[0], sky.sun_irradiance[1], sky.sun_irradiance[2]);
    const auto [x, y] = sky.sun_direction;
    require(irradiance == vec3(0.0f) || x != 0.0f || y != 0.0f, "the sun's direction is zero");
    sky_ = {.radiance = {sky.radiance[0], sky.radiance[1], sky.radiance[2]},
            .sun_irradiance = irradiance,
            .sun_bearing = std::atan2(-y, -x),
            .sun_width = std::max(sky.sun_angle, narrowest_sun)};
    ++revision_;
}

gpu::Image Scene::upload(gpu::Graph& graph, size_t index) {
    Layer& layer = layers_[index];
    if (layer.pixels.empty()) return nullptr;
    if (!layer.image) {
        const bool floats = layer.format == LMB2D_FORMAT_FLOAT;
        layer.image = graph.image({.format = floats ? VK_FORMAT_R32G32B32A32_SFLOAT : VK_FORMAT_R8G8B8A8_SRGB,
                                   .size = size_,
                                   .storage = false});
        layer.dirty_low = uvec2(0);
        layer.dirty_high = size_;
    }
    if (layer.dirty_high.x > 0) {
        const uvec2 low = std::exchange(layer.dirty_low, uvec2(NONE));
        const uvec2 extent = std::exchange(layer.dirty_high, uvec2(0)) - low;
        const size_t bytes = pixel_bytes(layer.format);
        const VkRect2D area{{static_cast<int>(low.x), static_cast<int>(low.y)}, {extent.x, extent.y}};
        copy_rows(graph.stage(layer.image, bytes * extent.x * extent.y, area).data(), bytes * extent.x,
                  &layer.pixels[bytes * (low.y * size_.x + low.x)], bytes * size_.x, bytes * extent.x, extent.y);
    }
    return layer.image;
}

void Scene::release() {
    for (Layer& layer : layers_) layer.image.reset();
}

}  // namespace lambent::flat
