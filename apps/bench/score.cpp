#include "bench/score.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>
#include <stdexcept>

#include "host/frame_stats.hpp"

namespace lambent::bench {

std::optional<Score> score(const io::Image& picture, const io::Image& reference, uint32_t block,
                           const std::vector<bool>& counted) {
    if (picture.width != reference.width || picture.height != reference.height) {
        throw std::invalid_argument("a picture and its reference differ in size");
    }
    std::vector<size_t> pixels;
    std::vector<double> values;
    for (size_t pixel = 0; pixel < reference.rgb.size() / 3; ++pixel) {
        if (!counted.empty() && !counted.at(pixel)) continue;
        pixels.push_back(pixel);
        std::copy_n(&reference.rgb[3 * pixel], 3, std::back_inserter(values));
    }
    const double percentile = host::quantile(std::move(values), 0.9);
    const double limit = percentile > 0.0 ? 4.0 * percentile : INFINITY;

    struct Sums {
        glm::dvec3 a{0.0};
        glm::dvec3 b{0.0};
        double pixels = 0.0;
    };
    const BlockGrid grid{reference.width, reference.height, block};
    std::vector<Sums> blocks(grid.count());
    const auto sum = [](const glm::dvec3& rgb) { return rgb.r + rgb.g + rgb.b; };
    for (const size_t pixel : pixels) {
        Sums& sums = blocks[grid.block_of(pixel)];
        sums.a += glm::min(glm::dvec3(glm::make_vec3(&picture.rgb[3 * pixel])), limit);
        sums.b += glm::min(glm::dvec3(glm::make_vec3(&reference.rgb[3 * pixel])), limit);
        ++sums.pixels;
    }
    double total = 0.0;
    for (const Sums& sums : blocks) total += sum(sums.b);
    if (total <= 0.0) return std::nullopt;

    const double count = 3.0 * static_cast<double>(pixels.size());
    Score result;
    for (const auto& [a, b, weight] : blocks) {
        const glm::dvec3 relative = weight > 0.0 ? (a - b) / (b + weight * 0.05 * total / count) : glm::dvec3(0.0);
        result.error += sum(glm::abs(a - b)) / total;
        result.dark_error += weight * sum(glm::abs(relative)) / count;
        result.energy += sum(a) / total;
        result.differences.push_back(static_cast<float>(sum(relative) / 3.0));
    }
    return result;
}

}  // namespace lambent::bench
