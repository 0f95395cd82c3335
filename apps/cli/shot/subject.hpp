// The part of a scene that a picture of it should show.
#pragma once

#include <array>
#include <span>

#include "io/placed_model.hpp"

namespace lambent::cli {

// A triangle in the world, counter-clockwise from the front, that stands for itself and some of its neighbours.
struct Patch {
    std::array<glm::dvec3, 3> corners;
    double area_m2 = 0.0;  // of them all
    bool two_sided = false;

    io::Bounds bounds() const;
};

io::Bounds bounds_of(std::span<const Patch> patches);

// A sample of the models' surfaces, without what would shrink the rest to a speck: small objects far from the others,
// and a level ground much wider than what stands on it.
std::vector<Patch> find_subject(std::span<const io::PlacedModel> models);

}  // namespace lambent::cli
