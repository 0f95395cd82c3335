#include "host/frame_stats.hpp"

#include <gmock/gmock.h>

namespace lambent::host {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

constexpr uint64_t mib = 1 << 20;

TEST(Quantile, InterpolatesBetweenSortedValues) {
    EXPECT_DOUBLE_EQ(quantile({4, 1, 3, 2}, 0), 1);
    EXPECT_DOUBLE_EQ(quantile({4, 1, 3, 2}, 0.5), 2.5);
    EXPECT_DOUBLE_EQ(quantile({4, 1, 3, 2}, 1), 4);
    EXPECT_DOUBLE_EQ(quantile({7}, 0.99), 7);
    EXPECT_DOUBLE_EQ(quantile({}, 0.5), 0);
}

TEST(Summarize, AveragesWorkAndKeepsPeakMemory) {
    const std::vector<FrameStats> frames{
        {.frame_ms = 1, .gi_ms = 1, .rays = 100, .gpu_memory_bytes = 8 * mib, .gi_memory_bytes = mib},
        {.frame_ms = 9, .gi_ms = 4, .rays = 200, .gpu_memory_bytes = 9 * mib, .gi_memory_bytes = 3 * mib},
        {.frame_ms = 2, .gi_ms = 1, .rays = 600, .gpu_memory_bytes = 7 * mib, .gi_memory_bytes = 2 * mib}};
    const StatsSummary summary = summarize(frames);
    EXPECT_EQ(summary.frames, 3u);
    EXPECT_DOUBLE_EQ(summary.frame_ms, 4);
    EXPECT_DOUBLE_EQ(summary.frame_ms_median, 2);
    EXPECT_DOUBLE_EQ(summary.frame_ms_p99, 8.86);
    EXPECT_DOUBLE_EQ(summary.gi_ms, 2);
    EXPECT_DOUBLE_EQ(summary.rays_per_frame, 300);
    EXPECT_DOUBLE_EQ(summary.gpu_memory_mib, 9);
    EXPECT_DOUBLE_EQ(summary.gi_memory_mib, 3);
}

TEST(Summarize, SpreadsAnOccasionalPassOverAllFrames) {
    const std::vector<FrameStats> frames{{.passes = {{"upload", 6}, {"shade", 1}}}, {.passes = {{"shade", 3}}}};
    EXPECT_THAT(summarize(frames).passes, ElementsAre(FieldsAre("upload", 3), FieldsAre("shade", 2)));
}

}  // namespace
}  // namespace lambent::host
