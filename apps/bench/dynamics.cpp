#include "bench/dynamics.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>
#include <numbers>
#include <numeric>

#include "bench/score.hpp"
#include "io/check.hpp"

namespace lambent::bench {
namespace {

// The sums of R + G + B over square blocks of the picture.
std::vector<double> read_blocks(const host::OutputImage& image) {
    const auto [width, height] = image.target().extent;
    const BlockGrid grid{width, height, std::max(height / 45, 1u)};
    std::vector<double> blocks(grid.count());
    const std::vector<float> rgba = image.read_radiance();
    for (size_t i = 0; i < rgba.size(); i += 4) {
        blocks[grid.block_of(i / 4)] += rgba[i] + rgba[i + 1] + rgba[i + 2];
    }
    return blocks;
}

double total(const std::vector<double>& blocks) {
    return std::accumulate(blocks.begin(), blocks.end(), 0.0);
}

// A lamp at the camera that lights the far corners of the scene as brightly as the picture is on average.
lmb_light_desc headlamp(const Job& job, double mean_radiance) {
    const glm::dvec3 eye = glm::make_mat4(job.camera.world_from_camera)[3];
    double reach_m = 0.0;
    for (const io::PlacedModel* model : job.models) {
        const io::Bounds bounds = model->bounds();
        if (!bounds.empty()) reach_m = std::max(reach_m, glm::length(glm::max(eye - bounds.min, bounds.max - eye)));
    }
    const auto intensity =
        static_cast<float>(std::clamp(std::numbers::pi * mean_radiance * reach_m * reach_m, 1e-6, 1e11));
    return {.struct_size = sizeof(lmb_light_desc),
            .type = LMB_LIGHT_POINT,
            .position = {eye.x, eye.y, eye.z},
            .intensity = {intensity, intensity, intensity}};
}

}  // namespace

std::optional<double> response_time(double before, std::span<const double> means, double step_s) {
    const double after = means.back();
    size_t frames = means.size();
    while (frames > 1 && std::abs(means[frames - 2] - after) <= 0.05 * std::abs(after - before)) --frames;
    return 2 * frames <= means.size() ? std::optional(static_cast<double>(frames) * step_s) : std::nullopt;
}

uint32_t dynamics_frames(const Session& session) {
    return std::min(session.frames, 60u);
}

Dynamics measure_dynamics(const Job& job, const Session& session, Progress& progress) {
    const auto next_frame = [&] {
        job.renderer.draw(job.camera);
        return read_blocks(job.renderer.output());
    };
    for (uint32_t frame = 0; frame < session.warmup; ++frame, progress.advance(1)) job.renderer.draw(job.camera);
    const std::vector<double> first = next_frame();
    const std::vector<double> second = next_frame();
    const double brightness = total(second);
    Dynamics dynamics;
    for (size_t i = 0; brightness > 0.0 && i < first.size(); ++i)
        dynamics.flicker += std::abs(first[i] - second[i]) / brightness;

    lmb::Context& context = job.renderer.context();
    const lmb_light_desc lamp = headlamp(job, brightness / (3.0 * session.size.width * session.size.height));
    lmb_light light = 0;
    io::check(context, context.add_light(lamp, light));
    std::vector<double> totals;
    for (; totals.size() < dynamics_frames(session); progress.advance(1)) totals.push_back(total(next_frame()));
    io::check(context, context.remove_light(light));
    // The camera may be behind a wall that it sees through, and the lamp does not.
    if (totals.back() <= 1.02 * brightness) return dynamics;
    dynamics.response_s = response_time(brightness, totals, host::Renderer::default_delta_s);
    dynamics.response = {0.0};
    for (const double each : totals) dynamics.response.push_back((each - brightness) / (totals.back() - brightness));
    return dynamics;
}

}  // namespace lambent::bench
