#include "api/context.hpp"

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "scene/validate.hpp"

using lambent::require;

namespace {

void validate_delta_time(float seconds) {
    require(seconds > 0.0f && std::isfinite(seconds), "delta_time is {}, but must be above 0", seconds);
}

void validate_origin(const double (&origin)[3], const char* of) {
    require(std::ranges::all_of(origin, [](double x) { return std::isfinite(x); }), "{}'s origin is not finite", of);
}

}  // namespace

// Other views may be waiting for what its last frames read back.
lmb_context::~lmb_context() {
    if (graph && shared.use_count() > 1) lambent::api::guarded(this, [&] { attached_graph().retire_all(); });
}

void lmb_context::record(VkCommandBuffer commands, const std::function<void()>& work) {
    ContextBase::record(commands, work, [&] {
        renderer.release();
        methods.volume().release();
    });
}

void lmb_context::record_frame(const lmb_frame& frame) {
    lambent::scene::validate(frame.camera);
    lambent::api::validate_output(frame.output);
    if (!frame.still) validate_delta_time(frame.delta_time);
    record(frame.commands, [&] { renderer.record(attached_graph(), scene, methods.chosen(), frame); });
}

void lmb_context::record_gbuffer_frame(const lmb_gbuffer_frame& frame) {
    const lambent::render::HostFrame host(frame);
    validate_delta_time(frame.delta_time);
    record(frame.commands, [&] { renderer.record(attached_graph(), scene, methods.chosen(), host.plain(), &host); });
}

void lmb_context::light_points(const lmb_point_batch& batch) {
    methods.volume().require_enabled();
    validate_origin(batch.origin, "a point batch");
    if (batch.count == 0) return;
    lambent::gpu::require_batch(attached_graph().device(), batch.count, batch.points, sizeof(lmb_point), batch.light,
                                sizeof(lmb_point_light), "a point batch");
    methods.volume().ask(batch);
}

void lmb_context::record_rays(const lmb_ray_batch& batch) {
    validate_origin(batch.origin, "a ray batch");
    lambent::gpu::require_batch(attached_graph().device(), batch.count, batch.rays, sizeof(lmb_ray), batch.hits,
                                sizeof(lmb_hit), "a ray batch");
    record(batch.commands, [&] { renderer.record_rays(attached_graph(), batch); });
}
