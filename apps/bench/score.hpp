// How far a picture is from its reference: the measure behind every error that Lambent reports.
//
// Both pictures are clamped at four times the reference's 90th percentile, so that visible emitters do not dominate,
// and averaged over square blocks, so that noise and anti-aliasing do not. Then a is the picture and b the reference.
#pragma once

#include <optional>

#include "io/image.hpp"

namespace lambent::bench {

inline constexpr uint32_t score_block = 4;  // pixels a side

struct Score {
    double error = 0;       // sum |a - b| / sum b
    double dark_error = 0;  // the mean of |a - b| / (b + 0.05 mean b), in which dark places count as much as bright
    double energy = 0;      // sum a / sum b
    std::vector<float> differences;  // (a - b) / (b + 0.05 mean b) in each block, row by row; the mean of R, G and B
};

// `counted` says which pixels take part; all, if it is empty. A block weighs as much as its pixels that do.
// There is no score against a reference that is black in all of them.
std::optional<Score> score(const io::Image& picture, const io::Image& reference, uint32_t block = score_block,
                           const std::vector<bool>& counted = {});

// Square blocks over a picture, numbered row by row. Those at the right and the bottom may be cut short.
struct BlockGrid {
    uint32_t width;
    uint32_t height;
    uint32_t side = score_block;

    size_t across() const { return (width + side - 1) / side; }
    size_t count() const { return across() * ((height + side - 1) / side); }
    size_t block_of(size_t pixel) const { return pixel / width / side * across() + pixel % width / side; }
};

}  // namespace lambent::bench
