#include "flat/lamps/lamps.hpp"

#include <bit>
#include <cmath>

#include "flat/lamps/params.h"

namespace lambent::flat {
namespace {

// Null if its light cannot reach the grid.
std::optional<FlatLamp> place(const lmb2d_lamp& desc, const Grid& grid) {
    FlatLamp lamp{.position = vec2(desc.position[0], desc.position[1]) - vec2(grid.in_scene),
                  .intensity = {desc.intensity[0], desc.intensity[1], desc.intensity[2]},
                  .cos_outer = -2.0f,
                  .cos_inner = -1.0f};
    if (const auto [x, y] = desc.direction; x != 0.0f || y != 0.0f) {
        lamp.direction = vec2(x, y) / std::hypot(x, y);
        lamp.cos_inner = std::cos(desc.inner_cone);
        lamp.cos_outer = std::min(std::cos(desc.outer_cone), lamp.cos_inner - 1e-6f);
    }
    const vec2 farthest = glm::max(glm::abs(lamp.position), glm::abs(lamp.position - vec2(grid.size)));
    float reach = std::max(farthest.x, farthest.y);
    if (desc.range > 0.0f) {
        if (glm::distance(lamp.position, glm::clamp(lamp.position, vec2(0.0f), vec2(grid.size))) >= desc.range)
            return {};
        lamp.per_range = 1.0f / desc.range;
        reach = std::min(reach, desc.range);
    }
    // A power of two, so that the fan stays the same while the view scrolls.
    lamp.reach_px = static_cast<int>(std::bit_ceil(static_cast<uint>(std::ceil(reach))));
    return lamp;
}

}  // namespace

void Lamps::shine(const FrameContext& context, std::span<const lmb2d_lamp> lamps) {
    std::vector<FlatLamp> placed;
    int rays = 0;
    int64_t stretches = 0;
    for (const lmb2d_lamp& desc : lamps) {
        std::optional<FlatLamp> lamp = place(desc, context.grid);
        if (!lamp) continue;
        lamp->first_ray = rays;
        lamp->first_stretch = static_cast<int>(stretches);
        rays += 4 * rays_a_side(*lamp);
        if (context.media) stretches += int64_t{4} * rays_a_side(*lamp) * stretch_count(*lamp);
        placed.push_back(*lamp);
    }
    if (placed.empty()) return;

    context.graph.assign(lamps_, placed);
    context.graph.clear(context.reserve<uint>(hits_, rays));
    context.reserve<uvec2>(stretches_, stretches);
    for (const FlatLamp& lamp : placed) {
        context.pass("lamps/shadow")
            .write("hits", hits_)
            .write("out_stretches", stretches_)
            .params(lamp)
            .dispatch({4 * rays_a_side(lamp), stretch_count(lamp)});
    }
    context.pass("lamps/shade")
        .read("lamps", lamps_)
        .read("hits", hits_)
        .read("stretches", stretches_)
        .params(static_cast<uint>(placed.size()))
        .dispatch(context.grid.size);
}

}  // namespace lambent::flat
