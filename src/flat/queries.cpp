#include "flat/queries.hpp"

#include <bit>
#include <cstring>

namespace lambent::flat {
namespace {

static_assert(EXPLAINED_INTERVALS == LMB2D_MAX_INTERVALS);

lmb2d_ray join_intervals(const ExplainedRay& recorded, float angle, vec2 grid_in_scene, const FlatSky& sky) {
    lmb2d_ray ray{.angle = angle};
    vec3 radiance(0.0f);
    vec3 transmittance(1.0f);
    for (ExplainedInterval interval : std::span(recorded.intervals, recorded.count)) {
        if (transmittance == vec3(0.0f)) break;
        radiance += transmittance * interval.radiance;
        transmittance *= interval.transmittance;
        interval.start += grid_in_scene;
        interval.end += grid_in_scene;
        ray.intervals[ray.interval_count++] = std::bit_cast<lmb2d_interval>(interval);
    }
    radiance += transmittance * sky_radiance(sky, angle, 2.0f * PI / EXPLAINED_RAYS);
    std::memcpy(ray.radiance, &radiance, sizeof(radiance));
    return ray;
}

}  // namespace

void Queries::begin(FrameContext& context, const lmb2d_frame& frame) {
    const ivec2 pixel = ivec2(frame.explain_pixel[0], frame.explain_pixel[1]) - context.grid.in_scene;
    if (!frame.explain || pixel != glm::clamp(pixel, ivec2(0), context.grid.size - 1)) return;
    context.explained = context.reserve<ExplainedRay>(explained_, EXPLAINED_RAYS);
    context.explained_pixel = pixel;
    context.graph.clear(explained_);
}

void Queries::end(const FrameContext& context, const lmb2d_frame& frame) {
    context.graph.on_completion([this] {
        lights_.clear();
        rays_.clear();
    });
    if (frame.point_count > 0) read_points(context, {frame.points, size_t{2} * frame.point_count});
    if (context.explained) read_rays(context);
}

void Queries::read_points(const FrameContext& context, std::span<const float> xy) {
    const size_t count = xy.size() / 2;
    // Few sizes, so that the graph can reuse its read-back buffers.
    std::vector<LightQuery> queries(std::bit_ceil(count));
    for (size_t i = 0; i < count; ++i) {
        const vec2 point = glm::clamp(vec2(xy[2 * i], xy[2 * i + 1]), -1.0f, float{LMB2D_MAX_SIDE});
        queries[i].pixel = ivec2(glm::floor(point)) - context.grid.in_scene;
    }
    context.graph.assign(points_, queries);
    context.pass("flat/points").write("queries", points_).dispatch(static_cast<uint>(count));
    context.graph.read_back(points_, [this, count](const void* data, gpu::FrameStats&) {
        for (const LightQuery& query : std::span(static_cast<const LightQuery*>(data), count)) {
            lights_.push_back(query.light);
        }
    });
}

void Queries::read_rays(const FrameContext& context) {
    context.graph.read_back(
        explained_, [this, grid = context.grid, sky = context.sky](const void* data, gpu::FrameStats&) {
            for (uint i = 0; i < EXPLAINED_RAYS; ++i) {
                rays_.push_back(
                    join_intervals(static_cast<const ExplainedRay*>(data)[i], explained_angle(i), grid.in_scene, sky));
            }
        });
}

void Queries::release() {
    points_.reset();
    explained_.reset();
}

}  // namespace lambent::flat
