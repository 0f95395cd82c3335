// A scene file's contents as plain data, whatever its format. Units are the library's. A loaded model is consistent:
// every index is in range and every number finite.
#pragma once

#include <lambent/toon.h>

#include <array>
#include <cstdint>
#include <filesystem>
#include <glm/ext/quaternion_double.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/avatar.hpp"
#include "io/image.hpp"
#include "io/limits.hpp"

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

// Light as glTF gives it, and animates it: a colour times a strength.
struct Glow {
    glm::dvec3 color{0.0};
    double strength = 1.0;
};

struct Material {
    std::string name;
    lmb_material_desc desc{};           // its name is null, and its texture handles count from 1 into Model::textures
    Glow emission;                      // the factors of desc.emission
    std::optional<lmb_toon_desc> toon;  // with texture handles like desc's
};

// Pointers to the texture references of an lmb_material_desc, const or not.
auto texture_slots(auto& desc) {
    return std::array{&desc.base_color_texture, &desc.metallic_roughness_texture, &desc.normal_texture,
                      &desc.emission_texture, &desc.transmission_texture};
}

// What a morph target adds to each vertex. Any of the three may be empty.
struct MorphTarget {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec3> tangents;
};

// Triangles of one material. Each attribute but the positions is empty or has one entry a vertex.
struct MeshPart {
    std::optional<uint32_t> material;
    std::vector<uint32_t> indices;  // 3 a triangle
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec4> tangents;
    std::array<std::vector<glm::vec2>, 2> uvs;
    std::vector<glm::vec4> colors;
    std::array<std::vector<glm::u16vec4>, 2> joints;
    std::array<std::vector<glm::vec4>, 2> joint_weights;
    std::vector<MorphTarget> targets;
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

struct Joint {
    uint32_t node = 0;
    glm::dmat4 joint_from_mesh{1.0};  // in the bind pose
};

struct Instance {
    uint32_t node = 0;
    uint32_t mesh = 0;
    std::vector<Joint> joints;   // if it has any, they place it and its node does not
    std::vector<float> weights;  // one for each of the mesh's morph targets
};

struct Light {
    uint32_t node = 0;
    lmb_light_desc desc{};  // position and direction are left to the node, whose -Z the light travels along
    Glow intensity;         // the factors of desc.intensity
};

struct Camera {
    uint32_t node = 0;
    std::string name;   // may be empty, like its node's; either selects it
    lmb_camera lens{};  // world_from_camera is left to the node
};

// Key frames for one property of one thing.
struct Channel {
    enum class Property {
        // of a node
        translation,
        rotation,
        scale,
        // of an instance
        weight,
        // of a material
        base_color,
        metallic,
        roughness,
        specular,
        normal_scale,
        alpha_cutoff,
        emission_color,
        emission_strength,
        // of a light
        light_color,
        light_strength,
        range,
        inner_cone,
        outer_cone
    };
    enum class Interpolation { step, linear, cubic_spline };

    uint32_t target = 0;  // the thing's index
    Property property = Property::translation;
    Interpolation interpolation = Interpolation::linear;
    std::vector<double> times_s;     // at least one, never decreasing
    std::vector<glm::dvec4> values;  // padded with zeros; a spline has (in tangent, value, out tangent) a key
    uint32_t element = 0;            // which weight

    bool moves_node() const { return property <= Property::scale; }
    bool edits_material() const { return property >= Property::base_color && property <= Property::emission_strength; }
};

struct Clip {
    std::string name;  // may be empty
    std::vector<Channel> channels;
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
    std::vector<Clip> clips;
    std::optional<Avatar> avatar;
    std::vector<Channel> channels;      // those that play
    std::vector<std::string> warnings;  // one line for each thing in the file that will not look as intended
};

struct LoadOptions {
    std::optional<std::string> scene;  // a name or a number, in place of the file's default scene
    double max_decoded_bytes = default_decoded_limit();
    bool relax = true;  // whether an avatar lowers its arms
};

// What load_model reads, for help and messages.
inline constexpr const char* model_formats = "glTF, VRM, OBJ, FBX, PLY or STL";

// Reads one scene of a file, and only what that scene uses. Throws InputError.
Model load_model(const std::filesystem::path& path, const LoadOptions& options = {});

// Plays only the clip of this name or, failing that, number (from 0). False, with nothing changed, if there is none.
bool play_clip(Model& model, std::string_view clip);
// The time of the last key that plays.
double duration_s(const Model& model);

// Whether the model has a lamp, a sun or an emissive surface.
bool has_light(const Model& model);

}  // namespace lambent::io
