#include "cli/shot/explanation2d.hpp"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <map>

#include "gpu/shared.h"

namespace lambent::cli {
namespace {

// Of the rays, one in this many is drawn; more of those that are brighter than the mean.
constexpr size_t dim_stride = 16;
constexpr size_t bright_stride = 4;

bool stops_a_stroke(const io::Scene2d& scene, vec2 point) {
    const ivec2 pixel = glm::floor(point);
    if (pixel != glm::clamp(pixel, ivec2(0), scene.size - 1)) return true;
    return !scene.solid.empty() && scene.solid[pixel.y * scene.size.x + pixel.x].a >= 128;
}

}  // namespace

vec3 mean_radiance(std::span<const lmb2d_ray> rays) {
    vec3 mean(0.0f);
    for (const lmb2d_ray& ray : rays) mean += glm::make_vec3(ray.radiance) / static_cast<float>(rays.size());
    return mean;
}

std::vector<LevelShare> shares_by_level(std::span<const lmb2d_ray> rays) {
    std::map<uint32_t, vec3> sums;
    for (const lmb2d_ray& ray : rays) {
        vec3 weight(1.0f / static_cast<float>(rays.size()));
        for (const lmb2d_interval& interval : std::span(ray.intervals, ray.interval_count)) {
            sums.try_emplace(interval.level, 0.0f).first->second += weight * glm::make_vec3(interval.radiance);
            weight *= glm::make_vec3(interval.transmittance);
        }
    }
    const float total = luminance(mean_radiance(rays));
    std::vector<LevelShare> shares;
    shares.reserve(sums.size());
    for (const auto& [level, light] : sums)
        shares.push_back({level, light, total > 0.0f ? luminance(light) / total : 0.0f});
    return shares;
}

// Hues a golden angle apart, so that neighbouring levels differ clearly.
vec3 level_color(uint32_t level) {
    return 0.6f + 0.4f * glm::cos(2.39996f * static_cast<float>(level) - vec3(0.0f, 2.0f, 4.0f) * (PI / 3.0f));
}

std::vector<Stroke2d> strokes_of(std::span<const lmb2d_ray> rays, const io::Scene2d& scene) {
    const float mean = luminance(mean_radiance(rays));
    std::vector<Stroke2d> strokes;
    for (size_t index = 0; index < rays.size(); ++index) {
        const lmb2d_ray& ray = rays[index];
        const bool bright = luminance(glm::make_vec3(ray.radiance)) > mean;
        if (index % (bright ? bright_stride : dim_stride) != 0) continue;
        for (const lmb2d_interval& interval : std::span(ray.intervals, ray.interval_count)) {
            const vec2 start = glm::make_vec2(interval.start);
            const vec2 span = glm::make_vec2(interval.end) - start;
            const float steps = std::ceil(glm::length(span)) + 1.0f;
            float taken = 0.0f;
            while (taken < steps && !stops_a_stroke(scene, start + span * ((taken + 0.5f) / steps))) ++taken;
            strokes.push_back(
                {start, start + span * (taken / steps), {level_color(interval.level), bright ? 0.9f : 0.3f}});
            if (taken < steps) break;
        }
    }
    return strokes;
}

}  // namespace lambent::cli
