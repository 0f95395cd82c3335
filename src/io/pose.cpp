#include "io/pose.hpp"

#include <algorithm>
#include <cstring>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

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

void animate(Transform& transform, const Channel& channel, double time_s) {
    const glm::dvec4 value = sample(channel, time_s);
    switch (channel.property) {
        case Channel::Property::translation:
            transform.translation = value;
            break;
        case Channel::Property::rotation:
            transform.rotation = to_rotation(value);
            break;
        case Channel::Property::scale:
            transform.scale = value;
            break;
    }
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
    for (const Channel& channel : model.channels) animate(transforms[channel.node], channel, time_s);

    Pose pose(model.nodes.size());
    for (size_t i = 0; i < pose.size(); ++i) {
        const Node& node = model.nodes[i];
        const glm::dmat4& world_from_parent = node.parent ? pose[*node.parent] : world_from_model;
        pose[i] = world_from_parent * (node.matrix ? *node.matrix : to_matrix(transforms[i]));
    }
    return pose;
}

Bounds bounds_of(const Model& model, const Pose& pose) {
    std::vector<Bounds> meshes;
    meshes.reserve(model.meshes.size());
    for (const Mesh& mesh : model.meshes) meshes.push_back(bounds_of(mesh));
    Bounds bounds;
    for (const Instance& instance : model.instances)
        bounds.grow(transformed(meshes[instance.mesh], pose[instance.node]));
    return bounds;
}

lmb_light_desc posed(const Light& light, const Pose& pose) {
    const glm::dmat4& world_from_light = pose[light.node];
    const glm::dvec3 forward = -world_from_light[2];
    // Scale does not change a light, but a node scaled to nothing has no direction: its spot or sun is then off.
    const bool aimed = glm::length(forward) > 0.0;
    const glm::vec3 direction = aimed ? glm::normalize(forward) : glm::dvec3(0.0, 0.0, -1.0);
    lmb_light_desc desc = light.desc;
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
