#include "host/frame_stats.hpp"

#include <algorithm>
#include <cmath>

namespace lambent::host {
namespace {

double to_mib(uint64_t bytes) {
    return static_cast<double>(bytes) / (1024.0 * 1024.0);
}

PassTime& find_or_add(std::vector<PassTime>& passes, const std::string& name) {
    const auto found = std::ranges::find(passes, name, &PassTime::name);
    return found != passes.end() ? *found : passes.emplace_back(PassTime{.name = name});
}

}  // namespace

FrameStats copy_stats(const lmb_frame_stats& stats) {
    FrameStats copy{.frame_ms = stats.frame_ms,
                    .gi_ms = stats.gi_ms,
                    .rays = stats.rays,
                    .gpu_memory_bytes = stats.gpu_memory_bytes,
                    .gi_memory_bytes = stats.gi_memory_bytes,
                    .cache_load = stats.cache_load,
                    .pool_load = stats.pool_load};
    for (const lmb_pass_time& pass : std::span(stats.passes, stats.pass_count)) {
        copy.passes.push_back({pass.name, pass.milliseconds});
    }
    return copy;
}

StatsSummary summarize(std::span<const FrameStats> frames) {
    StatsSummary summary{.frames = frames.size()};
    const auto count = static_cast<double>(frames.size());
    std::vector<double> frame_ms;
    for (const FrameStats& frame : frames) {
        frame_ms.push_back(frame.frame_ms);
        summary.frame_ms += frame.frame_ms / count;
        summary.gi_ms += frame.gi_ms / count;
        summary.rays_per_frame += static_cast<double>(frame.rays) / count;
        summary.gpu_memory_mib = std::max(summary.gpu_memory_mib, to_mib(frame.gpu_memory_bytes));
        summary.gi_memory_mib = std::max(summary.gi_memory_mib, to_mib(frame.gi_memory_bytes));
        summary.cache_load = std::max(summary.cache_load, frame.cache_load);
        summary.pool_load = std::max(summary.pool_load, frame.pool_load);
        for (const PassTime& pass : frame.passes) {
            find_or_add(summary.passes, pass.name).milliseconds += pass.milliseconds / count;
        }
    }
    summary.frame_ms_median = quantile(frame_ms, 0.5);
    summary.frame_ms_p99 = quantile(frame_ms, 0.99);
    return summary;
}

double quantile(std::vector<double> values, double fraction) {
    if (values.empty()) {
        return 0;
    }
    const double position = fraction * static_cast<double>(values.size() - 1);
    const auto below = values.begin() + static_cast<std::ptrdiff_t>(position);
    std::ranges::nth_element(values, below);
    const double above = below + 1 == values.end() ? *below : *std::min_element(below + 1, values.end());
    return std::lerp(*below, above, position - std::floor(position));
}

}  // namespace lambent::host
