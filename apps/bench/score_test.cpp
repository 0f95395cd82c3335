#include "bench/score.hpp"

#include <gmock/gmock.h>

#include <random>

namespace lambent::bench {
namespace {

io::Image grey_row(const std::vector<float>& values) {
    io::Image image{static_cast<uint32_t>(values.size()), 1};
    for (const float value : values) image.rgb.insert(image.rgb.end(), 3, value);
    return image;
}

TEST(Score, AveragesBlocksAndWeighsShortOnesByTheirPixels) {
    const Score found = score(grey_row({0, 2, 1, 1, 4}), grey_row({1, 1, 1, 1, 1}), 2).value();
    EXPECT_DOUBLE_EQ(found.error, 3.0 / 5.0);
    EXPECT_DOUBLE_EQ(found.dark_error, 3.0 / 1.05 / 5.0);
    EXPECT_DOUBLE_EQ(found.energy, 8.0 / 5.0);
    EXPECT_THAT(found.differences, testing::ElementsAre(0.0f, 0.0f, testing::FloatEq(3.0f / 1.05f)));
}

TEST(Score, ClampsAtFourTimesTheNinetiethPercentileOfWhatCounts) {
    const io::Image reference = grey_row({1, 1, 1000});
    EXPECT_DOUBLE_EQ(score(grey_row({1, 100, 0}), reference, 1, {true, true, false}).value().error, 3.0 / 2.0);
    EXPECT_FALSE(score(reference, reference, 1, {false, false, false}));
    EXPECT_FALSE(score(reference, grey_row({0, 0, 0})));
}

TEST(Score, OfAScaledPictureIsItsScale) {
    std::mt19937 random(1);
    io::Image reference{13, 7, std::vector<float>(size_t{3} * 13 * 7)};
    for (float& value : reference.rgb) value = std::uniform_real_distribution<float>()(random);
    io::Image picture = reference;
    for (float& value : picture.rgb) value *= 0.75f;
    for (const uint32_t block : {1, 4, 20}) {
        const Score found = score(picture, reference, block).value();
        EXPECT_NEAR(found.error, 0.25, 1e-6);
        EXPECT_NEAR(found.energy, 0.75, 1e-6);
    }
}

}  // namespace
}  // namespace lambent::bench
