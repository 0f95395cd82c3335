#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <limits>

namespace lambent {

// An axis-aligned box, empty until it grows.
struct Box {
    glm::vec3 lo{std::numeric_limits<float>::infinity()};
    glm::vec3 hi{-std::numeric_limits<float>::infinity()};

    void grow(glm::vec3 point) { grow({point, point}); }
    void grow(const Box& other) {
        lo = {std::min(lo.x, other.lo.x), std::min(lo.y, other.lo.y), std::min(lo.z, other.lo.z)};
        hi = {std::max(hi.x, other.hi.x), std::max(hi.y, other.hi.y), std::max(hi.z, other.hi.z)};
    }

    bool empty() const { return lo.x > hi.x || lo.y > hi.y || lo.z > hi.z; }
    glm::vec3 size() const { return hi - lo; }
    glm::vec3 center() const { return 0.5f * (lo + hi); }
    float half_area() const {
        const glm::vec3 s = size();
        return empty() ? 0.0f : s.x * s.y + s.y * s.z + s.z * s.x;
    }

    Box transformed(const glm::dmat4& matrix) const {
        Box result;
        for (int i = 0; i < 8; ++i) {
            const glm::dvec4 corner(i & 1 ? hi.x : lo.x, i & 2 ? hi.y : lo.y, i & 4 ? hi.z : lo.z, 1.0);
            result.grow(glm::vec3(matrix * corner));
        }
        return result;
    }
};

inline float max_component(glm::vec3 v) {
    return std::max(v.x, std::max(v.y, v.z));
}

inline int largest_axis(glm::vec3 v) {
    if (v.x >= v.y && v.x >= v.z) return 0;
    return v.y >= v.z ? 1 : 2;
}

}  // namespace lambent
