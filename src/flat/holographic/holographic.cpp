#include "flat/holographic/holographic.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace lambent::flat {
namespace {

// In the order of grid.glsl's SIDES.
constexpr std::array<ivec2, 4> forwards{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

// With fewer pixels than this a large GPU has threads to spare, and a pass lasts as long as one thread does. Threads
// then take shorter runs, and do not wait to find out whether their probe is inside a wall.
constexpr int pixels_to_fill_a_gpu = 1 << 19;

bool fills_a_gpu(ivec2 size) {
    return size.x * size.y >= pixels_to_fill_a_gpu;
}

// The level whose rays are at least this long.
int level_spanning(int pixels) {
    return static_cast<int>(std::bit_width(static_cast<uint>(pixels - 1)));
}

int column_count(const Quadrant& quadrant, int level) {
    return last_column(quadrant, level) - first_column(quadrant, level) + 1;
}

Quadrant make_quadrant(const Grid& grid, ivec2 forward, int table) {
    const int axis = forward.x != 0 ? 0 : 1;
    const int width = grid.size[axis];
    const int near_edge = forward[axis] > 0 ? grid.in_world[axis] : -(grid.in_world[axis] + width);
    // Wrapping leaves the highest level a single odd column, whose rays all leave the grid.
    return {forward, near_edge & ((1 << level_spanning(std::max(width, 2))) - 1), width, grid.size[1 - axis], table};
}

// One quadrant's RayEntry for each ray of levels 0 to `top`. The lower levels come from the kernels' own restriction,
// so even light stays exactly even.
void tabulate(std::span<vec4> table, ivec2 forward, int top, const FlatSky& sky) {
    const vec2 across = glm::abs(ivec2(forward.y, forward.x));
    const auto bearing = [&](int half_rays) {
        return std::atan(std::clamp(std::ldexp(half_rays, -top - 1) - 1.0, -1.0, 1.0));
    };
    for (int ray = 0; ray < ray_count(top); ++ray) {
        const double low = bearing(2 * ray - 1);
        const double high = bearing(2 * ray + 1);
        const vec2 direction = vec2(forward) + static_cast<float>(std::tan(0.5 * (low + high))) * across;
        const auto angle = static_cast<float>(high - low);
        table[table_start(top) + ray] =
            angle * vec4(sky_radiance(sky, std::atan2(direction.y, direction.x), angle), 1.0f);
    }
    for (int level = top; level > 0; --level) {
        const auto fine = [&](int ray) {
            return ray >= 0 && ray < ray_count(level) ? table[table_start(level) + ray] : vec4(0.0f);
        };
        for (int k = 0; k < ray_count(level - 1); ++k) {
            table[table_start(level - 1) + k] = restrict_rays(level, k, fine(2 * k - 2), fine(2 * k - 1), fine(2 * k),
                                                              fine(2 * k + 1), fine(2 * k + 2));
        }
    }
}

}  // namespace

void Holographic::Lane::begin(const FrameContext& context, const Quadrant& next) {
    quadrant = next;
    top = 0;
    while (column_count(quadrant, top + 1) > 0) ++top;
    odd.resize(std::max<size_t>(odd.size(), top + 1));

    std::array<size_t, 2> scratch_words{};
    const auto need = [&](int which, size_t words) {
        scratch_words[which & 1] = std::max(scratch_words[which & 1], words);
    };
    for (int level = 1; level <= top; ++level) {
        const size_t columns = column_count(quadrant, level);
        const size_t even_columns = column_count(quadrant, level + 1);
        const size_t column_words = size_t{context.media ? 2u : 1u} * ray_count(level) * quadrant.rows;
        context.reserve<uvec2>(odd[level], (columns - even_columns) * column_words);
        if (level % 2 == 1) need(level / 2, even_columns * column_words);
        need(level, columns * ray_count(level - 1) * quadrant.rows);
    }
    for (const int which : {0, 1}) context.reserve<uvec2>(scratch[which], scratch_words[which]);
}

void Holographic::update_table(const FrameContext& context, int levels) {
    const FlatSky& sky = context.sky;
    if (table_ && sky.radiance == table_sky_.radiance && sky.sun_irradiance == table_sky_.sun_irradiance &&
        sky.sun_bearing == table_sky_.sun_bearing && sky.sun_width == table_sky_.sun_width) {
        return;
    }
    table_sky_ = sky;
    const size_t entries = table_start(levels);
    std::vector<vec4> table(forwards.size() * entries);
    for (size_t i = 0; i < forwards.size(); ++i)
        tabulate(std::span(table).subspan(i * entries), forwards[i], levels - 1, sky);
    context.graph.assign(table_, table);
}

gpu::Pass Holographic::pass(const FrameContext& context, std::string_view kernel, const Lane& lane, int level) const {
    const bool skip_buried = fills_a_gpu(size_) && !context.level_picture;
    return context.pass(kernel)
        .use({{{"table", table_}}, {{"SKIP_BURIED", skip_buried}}})
        .params(LevelParams{lane.quadrant, level});
}

void Holographic::build_intervals(const FrameContext& context, const Lane& lane, int level) const {
    const Quadrant& quadrant = lane.quadrant;
    gpu::Pass build = pass(context, level == 1 ? "holographic/trace" : "holographic/extend", lane, level);
    build.write("out_even", lane.even(level + 1 - level % 2)).write("out_odd", lane.odd[level]);
    if (level == 1) return build.dispatch({quadrant.rows, column_count(quadrant, 1)});

    const int doublings = 1 + level % 2;
    const int columns = column_count(quadrant, level) - (doublings == 1 ? column_count(quadrant, level + 1) : 0);
    const int run = fills_a_gpu(size_) ? EXTEND_RUN : EXTEND_RUN / 2;
    build.use({.constants = {{"DOUBLINGS", doublings}, {"RUN", run}}})
        .read("base_even", lane.even(level - doublings))
        .read("base_odd", lane.odd[level - doublings])
        .read("middle_odd", lane.odd[level - 1])
        .dispatch({quadrant.rows, columns * (ray_count(level) - 1) / run});
}

void Holographic::merge(const FrameContext& context, const Lane& lane, int level) const {
    const Quadrant& quadrant = lane.quadrant;
    const int rays = ray_count(level - 1);
    const int run = std::min(MERGE_RUN, rays - 1);
    const int pairs = (last_column(quadrant, level) + 1) / 2 - (first_column(quadrant, level) + 1) / 2 + 1;
    pass(context, "holographic/merge", lane, level)
        .use({.constants = {{"RUN", run}}})
        .read("odd", lane.odd[level])
        .read("upper", lane.scratch[~level & 1])
        .write("out_fluence", lane.scratch[level & 1])
        .dispatch({quadrant.rows, pairs * (rays - 1) / run});

    if (context.level_picture && quadrant.forward == forwards[0] &&
        level == std::min(context.shown_level + 1, lane.top)) {
        context.show_level(lane.scratch[level & 1], {.probes = {column_count(quadrant, level), quadrant.rows},
                                                     .directions = rays,
                                                     .tiles_across = rays,
                                                     .strides = {rays * quadrant.rows, 1, quadrant.rows},
                                                     .gain = static_cast<float>(rays) / (0.5f * PI)});
    }
}

void Holographic::resolve(const FrameContext& context, std::span<const Lane> lanes) const {
    const Quadrant& quadrant = lanes.front().quadrant;
    pass(context, "holographic/resolve", lanes.front(), 0)
        .use({.constants = {{"WITH_OPPOSITE", lanes.size() == 2}}})
        .read("upper", lanes.front().scratch[1])
        .read("opposite_upper", lanes.back().scratch[1])
        .params(ResolveParams{quadrant, lanes.back().quadrant})
        .dispatch({quadrant.rows, column_count(quadrant, 1) + 1});
}

void Holographic::explain(const FrameContext& context, const Lane& lane) const {
    for (int level = 0; level <= lane.top; ++level) {
        pass(context, "holographic/explain", lane, level)
            .read("odd", level > 0 ? lane.odd[level] : lane.scratch[0])
            .write("explained", context.explained)
            .params(ExplainLevelParams{lane.quadrant, level, context.explained_pixel})
            .dispatch(EXPLAINED_RAYS);
    }
}

void Holographic::solve(const FrameContext& context) {
    const ivec2 size = context.grid.size;
    if (size != std::exchange(size_, size)) release();
    const int levels = level_spanning(std::max(size.x, size.y)) + 1;
    update_table(context, levels);

    // The passes of different lanes need no barrier between them.
    const uint affordable = *options_.overlap_pixels / static_cast<uint>(size.x * size.y);
    lanes_.resize(std::bit_floor(std::clamp<size_t>(affordable, 1, forwards.size())));
    for (int next = 0; next < std::ssize(forwards);) {
        for (Lane& lane : lanes_) {
            lane.begin(context, make_quadrant(context.grid, forwards[next], next * table_start(levels)));
            ++next;
        }
        for (int level = 1; level < levels; ++level) {
            for (const Lane& lane : lanes_) {
                if (level <= lane.top) build_intervals(context, lane, level);
            }
        }
        for (int level = levels - 1; level > 0; --level) {
            for (const Lane& lane : lanes_) {
                if (level <= lane.top) merge(context, lane, level);
            }
        }
        for (size_t i = 0; i < lanes_.size(); i += 2)
            resolve(context, std::span(lanes_).subspan(i, std::min<size_t>(lanes_.size(), 2)));
        for (const Lane& lane : lanes_) {
            if (context.explained) explain(context, lane);
        }
    }
}

void Holographic::release() {
    lanes_.clear();
    table_.reset();
}

}  // namespace lambent::flat
