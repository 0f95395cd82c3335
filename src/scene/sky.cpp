#include "scene/sky.hpp"

#include <cstring>
#include <glm/gtc/packing.hpp>
#include <numbers>

#include "core/parallel.hpp"

namespace lambent::scene {
namespace {

constexpr uvec2 max_grid(512, 256);  // a cell is about as wide as the sun
constexpr double cap_over_mean = 8.0;

// Of one cell in this row of a latitude-longitude grid.
double solid_angle(uint row, uvec2 grid) {
    constexpr double pi = std::numbers::pi;
    return 2.0 * pi / grid.x * (std::cos(pi * row / grid.y) - std::cos(pi * (row + 1) / grid.y));
}

// Each texel's light goes to the cell that holds its centre, so that none is lost or counted twice.
std::vector<SkyCell> average_cells(const Sky& sky, uvec2 grid) {
    std::vector<glm::dvec4> sums(size_t{grid.x} * grid.y, glm::dvec4(0.0));
    for (uint y = 0; y < sky.size.y; ++y) {
        const double weight = solid_angle(y, sky.size);
        for (uint x = 0; x < sky.size.x; ++x) {
            const uvec2 cell = (2u * uvec2(x, y) + 1u) * grid / (2u * sky.size);
            sums[cell.y * grid.x + cell.x] += glm::dvec4(sky.radiance[size_t{y} * sky.size.x + x], 1.0) * weight;
        }
    }
    std::vector<SkyCell> cells(sums.size());
    for (size_t i = 0; i < cells.size(); ++i) cells[i].radiance = glm::dvec3(sums[i]) / sums[i].w;
    return cells;
}

}  // namespace

void GpuSky::build(gpu::Graph& graph, const Sky& sky) {
    // A whole number of texels a cell where that is possible, which keeps a sun's energy exact.
    const uvec2 grid = sky.size / ((sky.size + max_grid - 1u) / max_grid);
    std::vector<SkyCell> cells = average_cells(sky, grid);
    std::vector<double> cell_angles(grid.y);
    for (uint row = 0; row < grid.y; ++row) cell_angles[row] = solid_angle(row, grid);
    double total = 0.0;
    for (uint i = 0; i < cells.size(); ++i) total += luminance(cells[i].radiance) * cell_angles[i / grid.x];
    const auto cap = static_cast<float>(cap_over_mean * total / (4.0 * std::numbers::pi));
    double excess = 0.0;
    for (uint i = 0; i < cells.size(); ++i) {
        excess += std::max(luminance(cells[i].radiance) - cap, 0.0f) * cell_angles[i / grid.x];
        cells[i].cdf = static_cast<float>(excess);
    }
    graph.assign(cells_, cells);

    float peak = 0.0f;
    for (const vec3& texel : sky.radiance) peak = std::max(peak, max_component(texel));
    const float scale = peak > 0.0f ? peak / 32768.0f : 1.0f;
    info_ = {grid, scale, cap, static_cast<float>(excess)};

    if (!panorama_ || panorama_->shape.size != sky.size) {
        panorama_ = graph.image({.format = VK_FORMAT_R16G16B16A16_SFLOAT, .size = sky.size, .storage = false});
    }
    const std::span<std::byte> texels = graph.stage(panorama_, sky.radiance.size() * sizeof(uint64_t));
    parallel_for(sky.size.y, [&](size_t y) {
        for (size_t i = y * sky.size.x; i < (y + 1) * sky.size.x; ++i) {
            const uint64_t halves = glm::packHalf4x16(vec4(sky.radiance[i] / scale, 0.0f));
            std::memcpy(&texels[i * sizeof(halves)], &halves, sizeof(halves));
        }
    });
}

void GpuSky::add_to(gpu::Bundle& bundle) const {
    bundle.add({{"panorama", panorama_}, {"sky_cells", cells_}});
}

}  // namespace lambent::scene
