// Statistics of frames, kept beyond the call that gave them, and their summary.
#pragma once

#include <lambent/lambent.h>

#include <span>
#include <string>
#include <vector>

namespace lambent::host {

struct PassTime {
    std::string name;
    double milliseconds = 0;
};

// An lmb_frame_stats that owns its passes.
struct FrameStats {
    double frame_ms = 0;
    double gi_ms = 0;
    uint64_t rays = 0;
    uint64_t gpu_memory_bytes = 0;
    uint64_t gi_memory_bytes = 0;
    double cache_load = 0;
    double pool_load = 0;
    std::vector<PassTime> passes;
};

FrameStats copy_stats(const lmb_frame_stats& stats);

// Times and rays are means unless named otherwise; memory and loads are peaks.
struct StatsSummary {
    size_t frames = 0;
    double frame_ms = 0;
    double frame_ms_median = 0;
    double frame_ms_p99 = 0;
    double gi_ms = 0;
    double rays_per_frame = 0;
    double gpu_memory_mib = 0;
    double gi_memory_mib = 0;
    double cache_load = 0;
    double pool_load = 0;
    std::vector<PassTime> passes;  // in order of first appearance; a frame that skips a pass counts 0 for it
};

StatsSummary summarize(std::span<const FrameStats> frames);

// The value below which `fraction` of the values lie, linear between neighbours; 0 if there are none.
double quantile(std::vector<double> values, double fraction);

}  // namespace lambent::host
