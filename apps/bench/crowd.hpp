// A generated scene of any size, for the benchmarks.
#pragma once

#include <cstdint>
#include <string>

namespace lambent::bench {

// A GLB file of a hilly ground, copies of a small rock on it, and lamps over it, with a camera that sees them all.
struct Crowd {
    uint32_t triangles = 2;  // of the ground, or a few more
    uint32_t instances = 0;  // each a node of its own, as exporters write them
    uint32_t lights = 0;
};
std::string crowd_glb(const Crowd& crowd);

}  // namespace lambent::bench
