#pragma once

#include <algorithm>

#include "rig.hpp"

namespace lambent::test {

struct Score {
    double error;
    double energy;
};

// Both pictures are clamped at four times the truth's 90th percentile, so that visible emitters do not dominate.
inline Score score(Picture picture, Picture truth) {
    truth = truth.shrunk(truth.size().x / picture.size().x);
    std::vector<float> sorted = truth.image.rgb;
    std::ranges::sort(sorted);
    for (Picture* each : {&picture, &truth}) {
        for (float& value : each->image.rgb) value = std::min(value, 4.0f * sorted[sorted.size() * 9 / 10]);
    }
    return {relative_error(picture.shrunk(5), truth.shrunk(5)), picture.mean() / truth.mean()};
}

}  // namespace lambent::test
