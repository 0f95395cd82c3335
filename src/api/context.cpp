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

void lmb_context::record_rays(const lmb_ray_batch& batch) {
    require(batch.count == 0 || (batch.rays && batch.hits), "a ray batch's buffers are null");
    require(std::ranges::all_of(batch.origin, [](double x) { return std::isfinite(x); }),
            "a ray batch's origin is not finite");
    record(batch.commands, [&] { renderer.record_rays(attached_graph(), batch); });
}
