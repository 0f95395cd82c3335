#pragma once

#include <array>
#include <map>
#include <span>

#include "io/placed_model.hpp"

namespace lambent::bench {

using Triangle = std::array<glm::vec3, 3>;

// Every visible triangle of a scene in its current pose, relative to a point in the world.
class WorldTriangles {
public:
    WorldTriangles(std::span<const io::PlacedModel* const> models, const glm::dvec3& origin);

    const std::vector<Triangle>& all() const { return triangles_; }
    // For a hit that is not a miss.
    const Triangle& of(const lmb_hit& hit) const { return triangles_.at(firsts_.at(hit.instance) + hit.triangle); }

private:
    std::vector<Triangle> triangles_;
    std::map<lmb_instance, size_t> firsts_;
};

}  // namespace lambent::bench
