// A scene file's contents as plain data, whatever its format. Units are the library's. A loaded model is consistent:
// every index is in range and every number finite.
#pragma once

#include <lambent/lambent.h>

#include <array>
#include <cstdint>
#include <filesystem>
#include <glm/ext/quaternion_double.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <optional>
#include <string>
#include <vector>

#include "io/image.hpp"

namespace lambent::io {

// An image and the way it is read.
struct Texture {
    uint32_t image = 0;
    bool srgb = false;
    bool nearest = false;
    lmb_wrap wrap_u = LMB_WRAP_REPEAT;
    lmb_wrap wrap_v = LMB_WRAP_REPEAT;

    auto operator<=>(const Texture&) const = default;  // NOLINT(modernize-use-nullptr): misreads the implied `!= 0`
};

struct Material {
    std::string name;
    lmb_material_desc desc{};  // its name is null, and its texture handles count from 1 into Model::textures
};

// Pointers to the four texture references of an lmb_material_desc, const or not.
auto texture_slots(auto& desc) {
    return std::array{&desc.base_color_texture, &desc.metallic_roughness_texture, &desc.normal_texture,
                      &desc.emission_texture};
}

// Triangles of one material. Each attribute but the positions is empty or has one entry a vertex.
struct MeshPart {
    std::optional<uint32_t> material;
    std::vector<uint32_t> indices;  // 3 a triangle
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec4> tangents;
    std::array<std::vector<glm::vec2>, 2> uvs;
    std::vector<glm::vec4> colors;
};

struct Mesh {
    std::string name;
    std::vector<MeshPart> parts;  // at least one, and each has a triangle
};

// Scale, then rotation, then translation.
struct Transform {
    glm::dvec3 translation{0.0};
    glm::dquat rotation{1.0, 0.0, 0.0, 0.0};
    glm::dvec3 scale{1.0};
};

struct Node {
    std::string name;
    std::optional<uint32_t> parent;    // always an earlier node
    Transform transform;               // parent from node, at rest
    std::optional<glm::dmat4> matrix;  // replaces `transform` on a node that is not animated
};

struct Instance {
    uint32_t node = 0;
    uint32_t mesh = 0;
};

struct Light {
    uint32_t node = 0;
    lmb_light_desc desc{};  // position and direction are left to the node, whose -Z the light travels along
};

struct Camera {
    uint32_t node = 0;
    std::string name;   // may be empty, like its node's; either selects it
    lmb_camera lens{};  // world_from_camera is left to the node
};

// Key frames for one property of one node.
struct Channel {
    enum class Property { translation, rotation, scale };
    enum class Interpolation { step, linear, cubic_spline };

    uint32_t node = 0;
    Property property = Property::translation;
    Interpolation interpolation = Interpolation::linear;
    std::vector<double> times_s;     // at least one, never decreasing
    std::vector<glm::dvec4> values;  // xyz or quaternion xyzw; a spline has (in tangent, value, out tangent) a key
};

struct Model {
    std::string name;  // for messages
    std::vector<Image8> images;
    std::vector<Texture> textures;
    std::vector<Material> materials;
    std::vector<Mesh> meshes;
    std::vector<Node> nodes;
    std::vector<Instance> instances;
    std::vector<Light> lights;
    std::vector<Camera> cameras;
    std::vector<Channel> channels;
    std::vector<std::string> warnings;  // one line for each thing in the file that will not look as intended
};

// Reads a glTF or GLB file's default scene, and only what that scene uses. Throws InputError.
Model load_model(const std::filesystem::path& path);

// Whether the model has a lamp, a sun or an emissive surface.
bool has_light(const Model& model);

}  // namespace lambent::io
