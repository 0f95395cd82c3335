#include "cli/shot/timeline.hpp"

#include <gmock/gmock.h>

#include "io/error.hpp"

namespace lambent::cli {
namespace {

using testing::ElementsAre;

std::vector<double> each(double Moment::*member, const TimelineDesc& desc) {
    const Timeline timeline(desc);
    std::vector<double> values(timeline.frames());
    for (uint32_t frame = 0; frame < timeline.frames(); ++frame) values[frame] = timeline.at(frame).*member;
    return values;
}

TEST(Timeline, IsAStillWithoutFramesOrASpan) {
    EXPECT_TRUE(Timeline({.warmup = 3, .time = {2.0}}).still());
    EXPECT_FALSE(Timeline({.frames = 1}).still());
    EXPECT_FALSE(Timeline({.time = {2.0, 2.0}}).still());
    EXPECT_THAT(each(&Moment::time_s, {.time = {2.0}}), ElementsAre(2.0));
}

TEST(Timeline, GlidesWhileThePoseIsHeld) {
    EXPECT_THAT(each(&Moment::time_s, {.frames = 3, .time = {2.0}}), ElementsAre(2.0, 2.0, 2.0));
    EXPECT_THAT(each(&Moment::glide, {.frames = 3, .time = {2.0}}), ElementsAre(0.0, 0.5, 1.0));
}

TEST(Timeline, PlaysEitherWayAndEndsExactly) {
    EXPECT_THAT(each(&Moment::time_s, {.time = {1.0, 1.6}, .fps = 4}), ElementsAre(1.0, 1.25, 1.5, 1.6));
    EXPECT_THAT(each(&Moment::time_s, {.time = {1.0, 0.5}, .fps = 4}), ElementsAre(1.0, 0.75, 0.5));
    EXPECT_EQ(Timeline({.time = {1.0, 1.1}}).frames(), 7u);
}

TEST(Timeline, FitsASpanToTheFramesAskedFor) {
    EXPECT_THAT(each(&Moment::time_s, {.frames = 4, .time = {0.0, 1.0}, .fps = 2}), ElementsAre(0.0, 0.5, 1.0, 1.0));
    EXPECT_THAT(each(&Moment::time_s, {.frames = 3, .time = {0.0, 1.0}}), ElementsAre(0.0, 0.5, 1.0));
    EXPECT_EQ(Timeline({.frames = 3, .time = {0.0, 1.0}}).step_s(), 0.5);
}

TEST(Timeline, RefusesAnEndlessSpan) {
    EXPECT_THROW(Timeline({.time = {0.0, 1e12}}), io::InputError);
}

}  // namespace
}  // namespace lambent::cli
