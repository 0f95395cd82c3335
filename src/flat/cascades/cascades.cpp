#include "flat/cascades/cascades.hpp"

namespace lambent::flat {
namespace {

// Probes lie at the centres of cells that are fixed in the world, and surround every point of the grid.
void place_probes(Cascade& cascade, const Grid& grid, int spacing) {
    const ivec2 into_cell = (grid.in_world % spacing + spacing + spacing / 2) % spacing;
    cascade.first_probe = -vec2(into_cell) - (spacing % 2 == 1 ? 0.5f : 0.0f);
    cascade.probes = (grid.size + spacing - 1) / spacing + 2;
    cascade.spacing_px = static_cast<float>(spacing);
}

}  // namespace

// Levels are added until their rays pass the grid's diagonal.
std::vector<CascadeParams> Cascades::plan(const FrameContext& context) const {
    const float diagonal = glm::length(vec2(context.grid.size));
    std::vector<CascadeParams> levels;
    Cascade cascade{.directions = BRANCHING << *options_.rays_log2};
    float length = *options_.interval_px;
    for (int level = 0; cascade.start_px < diagonal; ++level) {
        Cascade upper{};
        place_probes(cascade, context.grid, *options_.spacing_px << level);
        place_probes(upper, context.grid, *options_.spacing_px << (level + 1));
        cascade.end_px = cascade.start_px + length;
        if (level > 0) levels.back().upper = cascade;
        levels.push_back({.cascade = cascade,
                          .upper = upper,
                          .sky = context.sky,
                          .safety_margin_px = *options_.safety_margin_px,
                          .min_step_px = *options_.min_step_px,
                          .overlap_px = *options_.overlap * 2.0f * cascade.spacing_px,
                          .level = level,
                          .explained_pixel = context.explained_pixel});
        cascade.start_px = cascade.end_px;
        cascade.directions *= BRANCHING;
        length *= BRANCHING;
    }
    return levels;
}

void Cascades::solve(const FrameContext& context) {
    const std::vector<CascadeParams> levels = plan(context);
    const int top = levels.back().level;
    const int averaged = *options_.pre_average ? BRANCHING : 1;
    buffers_.resize(*options_.double_buffer ? 2 : std::max(top + 1, 2));
    const auto buffer = [&](int level) -> gpu::Buffer& { return buffers_[level % buffers_.size()]; };
    context.reserve<uvec2>(buffer(1), 1);
    for (int level = top; level >= 0; --level) {
        const Cascade& cascade = levels[level].cascade;
        context.reserve<uvec2>(buffer(level),
                               size_t{1} * cascade.probes.x * cascade.probes.y * (cascade.directions / averaged));
    }
    const auto pass = [&](std::string_view kernel, int level) {
        return context.pass(kernel)
            .use({{{"upper", buffer(level + 1)}},
                  {{"PRE_AVERAGED", *options_.pre_average}, {"BILINEAR_FIX", *options_.bilinear_fix}}})
            .params(levels[level]);
    };

    for (int level = top; level >= 0; --level) {
        const ivec2 probes = levels[level].cascade.probes;
        const int entries = levels[level].cascade.directions / averaged;
        const ivec2 tiles(1 << level, levels[level].cascade.directions / BRANCHING >> level);
        pass("cascades/merge", level).write("out_entries", buffer(level)).dispatch(probes * tiles);
        if (context.level_picture && level == std::min(context.shown_level, top)) {
            context.show_level(buffer(level), {probes, entries, tiles.x, {1, probes.x, probes.x * probes.y}, 1.0f});
        }
    }
    pass("cascades/interpolate", 0).read("entries", buffer(0)).dispatch(context.grid.size);

    for (int level = 0; context.explained && level <= top; ++level) {
        pass("cascades/explain", level).write("explained", context.explained).dispatch(EXPLAINED_RAYS);
    }
}

}  // namespace lambent::flat
