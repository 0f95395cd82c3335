// What the loaders accept, beyond the library's own limits.
#pragma once

#include <cstdint>
#include <string_view>

namespace lambent::io {

inline constexpr uint32_t max_node_depth = 10'000;
// Textures larger than the library takes are halved.
inline constexpr uint32_t max_image_side = 16384;

// What a triangle counts for, with its share of the hierarchy.
inline constexpr size_t triangle_bytes = 64;

inline constexpr double gib = 1 << 30;

// A quarter of the machine's memory, since a scene is held up to four times over on its way to the device.
double default_decoded_limit();

// The bytes that a model may decode to. A few bytes of a file can stand for gigabytes, so each stage of loading adds
// up what it will need and takes that from here first. Sums are doubles, which cannot overflow.
class Allowance {
public:
    explicit Allowance(double limit_bytes) : limit_bytes_(limit_bytes) {}

    // Refuses the model if this passes the limit. `what` is such as "images".
    void take(double bytes, std::string_view what);

private:
    double limit_bytes_;
    double taken_bytes_ = 0.0;
};

}  // namespace lambent::io
