#include "cli/shot/sequence.hpp"

#include <gmock/gmock.h>

#include <random>

#include "io/error.hpp"

namespace lambent::cli {
namespace {

std::string as_marks(const std::vector<bool>& frames) {
    std::string marks;
    for (const bool frame : frames) marks += frame ? 'x' : '.';
    return marks;
}

TEST(Sequence, ARangeHoldsItsStartButNotItsEnd) {
    const Timeline forwards({.time = {1.0, 2.0}, .fps = 5});
    EXPECT_EQ(as_marks(frames_asked_for(forwards, {.range = TimeSpan{1.2, 1.6}})), ".xx...");
    EXPECT_EQ(as_marks(frames_asked_for(forwards, {.range = TimeSpan{1.6, 2.0}})), "...xxx");
    EXPECT_EQ(as_marks(frames_asked_for(Timeline({.time = {2.0, 1.0}, .fps = 5}), {.range = TimeSpan{1.7}})), "..xxxx");
    EXPECT_EQ(as_marks(frames_asked_for(Timeline({.frames = 4, .fps = 2}), {.range = TimeSpan{0.5, 1.0}})), ".x..");
    EXPECT_THROW(frames_asked_for(forwards, {.range = TimeSpan{3.0, 4.0}}), io::InputError);
}

TEST(Sequence, PartsAndAdjoiningRangesHoldEachFrameOnce) {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> seconds(-20.0, 20.0);
    for (int trial = 0; trial < 200; ++trial) {
        const double start_s = seconds(random);
        const double end_s = start_s + (trial % 2 == 0 ? 1.0 : -1.0) * (25.0 + seconds(random));
        const Timeline timeline({.time = {start_s, end_s}, .fps = 24.0});
        const auto cuts = static_cast<uint32_t>(1 + random() % 9);
        const auto parts = static_cast<uint32_t>(1 + random() % 20);
        std::vector<int> times(timeline.frames());
        for (uint32_t cut = 0; cut < cuts; ++cut) {
            const TimeSpan range{std::lerp(start_s, end_s, 1.0 * cut / cuts),
                                 std::lerp(start_s, end_s, (cut + 1.0) / cuts)};
            for (uint32_t part = 1; part <= parts; ++part) {
                const std::vector<bool> frames = frames_asked_for(timeline, {range, std::array{part, parts}});
                for (size_t i = 0; i < times.size(); ++i) times[i] += frames[i] ? 1 : 0;
            }
        }
        ASSERT_THAT(times, testing::Each(1)) << trial;
    }
}

TEST(Sequence, EachWantedFrameHasItsLeadIn) {
    std::vector<bool> wanted(12);
    wanted[1] = wanted[7] = wanted[9] = true;
    EXPECT_EQ(as_marks(frames_to_draw(wanted, Timeline({.frames = 12}), {.lead_in = 2})), "xx...xxxxx..");
    wanted.assign(1000, false);
    wanted[500] = true;
    EXPECT_EQ(as_marks(frames_to_draw(wanted, Timeline({.frames = 1000, .fps = 64}), {})).find('x'), 500u - 3 * 64);
}

}  // namespace
}  // namespace lambent::cli
