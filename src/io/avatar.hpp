// What a VRM file says of its character beyond meshes and materials.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <map>
#include <string>
#include <vector>

namespace lambent::io {

struct Expression {
    struct Morph {
        uint32_t instance;
        uint32_t target;
        float weight;
    };
    enum class Color { base, emission, shade, matcap, rim, outline };
    struct Tint {
        uint32_t material;
        Color color;
        glm::vec4 value;
    };
    struct UvTransform {
        uint32_t material;
        glm::vec2 scale;
        glm::vec2 offset;
    };
    // What this expression does to a group of others while it is on.
    enum class Override { none, block, blend };

    bool binary = false;  // its weight is rounded
    Override blink = Override::none;
    Override look = Override::none;
    Override mouth = Override::none;
    std::vector<Morph> morphs;
    std::vector<Tint> tints;
    std::vector<UvTransform> uv_transforms;
};

// Names are VRM 1.0's, whatever the file's version.
struct Avatar {
    std::map<std::string, uint32_t> bones;  // to nodes
    std::map<std::string, Expression> expressions;
};

// By name, each from 0 to 1.
using ExpressionWeights = std::map<std::string, float>;

struct Model;

// Lowers the arms of an avatar that stands in a T and is not animated, and curls its fingers.
void relax_pose(Model& model);
// Adds expressions to the morph weights and materials, which must be neutral. Names that it lacks are ignored.
void express(Model& model, const ExpressionWeights& weights);

}  // namespace lambent::io
