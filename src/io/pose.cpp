#include "io/pose.hpp"

#include <algorithm>
#include <cstring>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <numbers>

namespace lambent::io {
namespace {

glm::dquat to_rotation(const glm::dvec4& xyzw) {
    return glm::normalize(glm::dquat(xyzw.w, xyzw.x, xyzw.y, xyzw.z));
}

// The glTF 2.0 specification, appendix C.
glm::dvec4 sample(const Channel& channel, double time_s) {
    const bool spline = channel.interpolation == Channel::Interpolation::cubic_spline;
    const auto value = [&](size_t key) { return channel.values[spline ? 3 * key + 1 : key]; };
    const std::vector<double>& times_s = channel.times_s;

    const size_t next = std::upper_bound(times_s.begin(), times_s.end(), time_s) - times_s.begin();
    if (next == 0) return value(0);
    const size_t key = next - 1;
    if (next == times_s.size() || channel.interpolation == Channel::Interpolation::step) return value(key);

    const double span_s = times_s[next] - times_s[key];
    const double t = (time_s - times_s[key]) / span_s;
    if (spline) {
        const glm::dvec4 leaving = span_s * channel.values[3 * key + 2];
        const glm::dvec4 arriving = span_s * channel.values[3 * next];
        return glm::mix(value(key), value(next), t * t * (3 - 2 * t)) +
               t * (1 - t) * ((1 - t) * leaving - t * arriving);
    }
    if (value(key) == value(next)) return value(key);  // rounding would make a resting node seem to move
    if (channel.property == Channel::Property::rotation) {
        const glm::dquat rotation = glm::slerp(to_rotation(value(key)), to_rotation(value(next)), t);
        return {rotation.x, rotation.y, rotation.z, rotation.w};
    }
    return glm::mix(value(key), value(next), t);
}

void animate(Transform& transform, Channel::Property property, const glm::dvec4& value) {
    if (property == Channel::Property::translation) transform.translation = value;
    if (property == Channel::Property::rotation) transform.rotation = to_rotation(value);
    if (property == Channel::Property::scale) transform.scale = value;
}

void multiply_out(const Glow& glow, float* rgb) {
    for (int i = 0; i < 3; ++i) rgb[i] = static_cast<float>(glow.color[i] * glow.strength);
}

// Here and for lights, values are clamped because splines overshoot.
void animate(Material& material, Channel::Property property, const glm::vec4& value) {
    using enum Channel::Property;
    const glm::vec4 fraction = glm::clamp(value, 0.0f, 1.0f);
    if (property == base_color) std::copy_n(&fraction[0], 4, material.desc.base_color);
    if (property == metallic) material.desc.metallic = fraction.x;
    if (property == roughness) material.desc.roughness = fraction.x;
    if (property == specular) material.desc.specular = fraction.x;
    if (property == normal_scale) material.desc.normal_scale = value.x;
    if (property == alpha_cutoff) material.desc.alpha_cutoff = value.x;
    if (property == emission_color) material.emission.color = glm::max(value, 0.0f);
    if (property == emission_strength) material.emission.strength = std::max(value.x, 0.0f);
    if (property == emission_color || property == emission_strength)
        multiply_out(material.emission, material.desc.emission);
}

void animate(Light& light, Channel::Property property, const glm::vec4& value) {
    using enum Channel::Property;
    const glm::vec4 positive = glm::max(value, 0.0f);
    if (property == light_color) light.intensity.color = positive;
    if (property == light_strength) light.intensity.strength = positive.x;
    if (property == light_color || property == light_strength) multiply_out(light.intensity, light.desc.intensity);
    if (property == range) light.desc.range = positive.x;
    if (property == inner_cone) light.desc.inner_cone = positive.x;
    if (property == outer_cone) light.desc.outer_cone = std::min(positive.x, std::numbers::pi_v<float> / 2);
}

glm::dvec4 skinned(const MeshPart& part, size_t vertex, const glm::dvec4& position,
                   const std::vector<glm::mat4>& joints) {
    glm::dvec4 sum(0.0);
    for (int i = 0; i < 8; ++i) {
        const double weight = part.joints[i / 4].empty() ? 0.0 : part.joint_weights[i / 4][vertex][i % 4];
        if (weight == 0.0) continue;
        sum += weight * glm::dvec4(glm::dmat4x3(joints[part.joints[i / 4][vertex][i % 4]]) * position, 1.0);
    }
    return sum.w > 0.0 ? sum / sum.w : position;
}

glm::dmat4 to_matrix(const Transform& transform) {
    glm::dmat4 matrix = glm::scale(glm::mat4_cast(transform.rotation), transform.scale);
    matrix[3] = glm::dvec4(transform.translation, 1.0);
    return matrix;
}

Bounds bounds_of(const Mesh& mesh) {
    Bounds bounds;
    for (const MeshPart& part : mesh.parts) {
        for (const uint32_t index : part.indices) bounds.grow({part.positions[index], part.positions[index]});
    }
    return bounds;
}

Bounds transformed(const Bounds& bounds, const glm::dmat4& matrix) {
    const glm::dvec3 centre = matrix * glm::dvec4(0.5 * (bounds.min + bounds.max), 1.0);
    glm::dvec3 reach(0.0);
    for (int axis = 0; axis < 3; ++axis) {
        reach += glm::abs(glm::dvec3(matrix[axis])) * (0.5 * (bounds.max[axis] - bounds.min[axis]));
    }
    return {centre - reach, centre + reach};
}

}  // namespace

Pose pose_at(const Model& model, double time_s, const glm::dmat4& world_from_model) {
    std::vector<Transform> transforms;
    transforms.reserve(model.nodes.size());
    for (const Node& node : model.nodes) transforms.push_back(node.transform);
    for (const Channel& channel : model.channels) {
        if (channel.moves_node()) animate(transforms[channel.target], channel.property, sample(channel, time_s));
    }

    Pose pose(model.nodes.size());
    for (size_t i = 0; i < pose.size(); ++i) {
        const Node& node = model.nodes[i];
        const glm::dmat4& world_from_parent = node.parent ? pose[*node.parent] : world_from_model;
        pose[i] = world_from_parent * (node.matrix ? *node.matrix : to_matrix(transforms[i]));
    }
    return pose;
}

void animate_properties(Model& model, double time_s) {
    for (const Channel& channel : model.channels) {
        if (channel.moves_node()) continue;
        const glm::vec4 value = sample(channel, time_s);
        if (channel.property == Channel::Property::weight) {
            model.instances[channel.target].weights[channel.element] = value.x;
        } else if (channel.edits_material()) {
            animate(model.materials[channel.target], channel.property, value);
        } else {
            animate(model.lights[channel.target], channel.property, value);
        }
    }
}

std::vector<bool> animated_nodes(const Model& model) {
    std::vector<bool> animated(model.nodes.size());
    for (const Channel& channel : model.channels) {
        if (channel.moves_node()) animated[channel.target] = true;
    }
    for (size_t i = 0; i < animated.size(); ++i) {
        const std::optional<uint32_t>& parent = model.nodes[i].parent;
        if (parent && animated[*parent]) animated[i] = true;
    }
    return animated;
}

// A skinned instance goes with its first joint, so that the joints stay exact as floats, and is mirrored if that is.
InstancePose posed(const Instance& instance, const Pose& pose) {
    if (instance.joints.empty()) return {pose[instance.node]};
    const Joint& first = instance.joints.front();
    InstancePose result{glm::translate(glm::dmat4(1.0), glm::dvec3(pose[first.node][3]))};
    if (glm::determinant(pose[first.node] * first.joint_from_mesh) < 0.0) result.world_from_mesh[0][0] = -1.0;
    const glm::dmat4 mesh_from_world = glm::inverse(result.world_from_mesh);
    for (const Joint& joint : instance.joints)
        result.joints.emplace_back(mesh_from_world * pose[joint.node] * joint.joint_from_mesh);
    return result;
}

glm::dvec3 world_position(const MeshPart& part, size_t vertex, const Instance& instance, const InstancePose& pose) {
    glm::vec3 morphed = part.positions[vertex];
    for (size_t i = 0; i < part.targets.size(); ++i) {
        if (!part.targets[i].positions.empty()) morphed += instance.weights[i] * part.targets[i].positions[vertex];
    }
    const glm::dvec4 point(morphed, 1.0);
    return pose.world_from_mesh * (pose.joints.empty() ? point : skinned(part, vertex, point, pose.joints));
}

std::vector<glm::dvec3> world_positions(const MeshPart& part, const Instance& instance, const InstancePose& pose) {
    std::vector<glm::dvec3> positions(part.positions.size());
    for (size_t vertex = 0; vertex < positions.size(); ++vertex)
        positions[vertex] = world_position(part, vertex, instance, pose);
    return positions;
}

Bounds bounds_of(const Model& model, const Pose& pose) {
    std::vector<Bounds> meshes;
    meshes.reserve(model.meshes.size());
    for (const Mesh& mesh : model.meshes) meshes.push_back(bounds_of(mesh));
    Bounds bounds;
    for (const Instance& instance : model.instances) {
        if (instance.joints.empty() && instance.weights.empty()) {
            bounds.grow(transformed(meshes[instance.mesh], pose[instance.node]));
            continue;
        }
        for (const MeshPart& part : model.meshes[instance.mesh].parts) {
            const std::vector<glm::dvec3> positions = world_positions(part, instance, posed(instance, pose));
            for (const uint32_t index : part.indices) bounds.grow({positions[index], positions[index]});
        }
    }
    return bounds;
}

lmb_light_desc posed(const Light& light, const Pose& pose) {
    const glm::dmat4& world_from_light = pose[light.node];
    const glm::dvec3 forward = -world_from_light[2];
    // Scale does not change a light, but a node scaled to nothing has no direction: its spot or sun is then off.
    const bool aimed = glm::length(forward) > 0.0;
    const glm::vec3 direction = aimed ? glm::normalize(forward) : glm::dvec3(0.0, 0.0, -1.0);
    lmb_light_desc desc = light.desc;
    desc.inner_cone = std::min(desc.inner_cone, desc.outer_cone);  // they are animated apart
    for (int i = 0; i < 3; ++i) {
        desc.position[i] = world_from_light[3][i];
        desc.direction[i] = direction[i];
        if (!aimed && desc.type != LMB_LIGHT_POINT) desc.intensity[i] = 0.0f;
    }
    return desc;
}

lmb_camera posed(const Camera& camera, const Pose& pose) {
    lmb_camera result = camera.lens;
    std::memcpy(result.world_from_camera, &pose[camera.node], sizeof(result.world_from_camera));
    return result;
}

glm::dmat4 placement(const glm::dvec3& position, double yaw_degrees) {
    return to_matrix({position, glm::angleAxis(glm::radians(yaw_degrees), glm::dvec3(0.0, 1.0, 0.0))});
}

}  // namespace lambent::io
