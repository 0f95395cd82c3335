#version 460
// Morphs and then skins each vertex (glTF 2.0, sections 3.7.2.2 and 3.7.3), for this frame and the one before.
#include "gpu/directions.glsl"
#include "scene/moving/movers.glsl"

layout(local_size_x = 128) in;

// clang-format off
readonly buffer Positions { vec3 positions[]; };
readonly buffer Vertices { Vertex vertices[]; };
readonly buffer Rigs { VertexRig rigs[]; };
readonly buffer Deltas { MorphDelta deltas[]; };
readonly buffer Joints { JointPose joints[]; };
readonly buffer Weights { vec2 weights[]; };  // now and before
writeonly buffer Deformed { DeformedVertex deformed[]; };
// clang-format on

JointPose blend_joints(VertexRig rig, uint first_joint) {
    if (rig.weights[0] + rig.weights[1] == vec4(0.0)) return JointPose(mat4x3(1.0), mat4x3(1.0));
    JointPose sum = JointPose(mat4x3(0.0), mat4x3(0.0));
    [[unroll]] for (int i = 0; i < 8; ++i) {
        float weight = rig.weights[i / 4][i % 4];
        if (weight == 0.0) continue;
        JointPose joint = joints[first_joint + bitfieldExtract(rig.joints[i / 2], 16 * (i % 2), 16)];
        sum = JointPose(sum.now + weight * joint.now, sum.before + weight * joint.before);
    }
    return sum;
}

uint repack(uint rest, vec3 direction) {
    return rest == NO_DIRECTION ? rest : pack_direction(direction);
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= params.totals[BY_VERTEX]) return;
    Mover mover = find_mover(BY_VERTEX, index);
    uint within = index - mover.first[BY_VERTEX];
    Vertex rest = vertices[mover.first_mesh_vertex + within];
    VertexRig rig = rigs[mover.first_rig + within];

    vec3 now = positions[mover.first_mesh_vertex + within], before = now;
    vec3 normal = unpack_direction(rest.normal), tangent = unpack_direction(rest.tangent);
    for (uint i = 0u; i < rig.delta_count; ++i) {
        MorphDelta delta = deltas[rig.first_delta + i];
        vec2 weight = weights[mover.first_weight + delta.target];
        now += weight.x * delta.position;
        before += weight.y * delta.position;
        normal += weight.x * delta.normal;
        tangent += weight.x * delta.tangent;
    }

    JointPose skin = blend_joints(rig, mover.first_joint);
    now = skin.now * vec4(now, 1.0);
    before = skin.before * vec4(before, 1.0);
    // The cofactors turn a normal as the inverse transpose does, but for its length and sign, and always exist.
    mat3 m = mat3(skin.now);
    normal = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * normal;
    uint packed_tangent = (repack(rest.tangent, m * tangent) & ~1u) | (rest.tangent & 1u);
    deformed[index] = DeformedVertex(now, repack(rest.normal, normal), before - now, packed_tangent);
}
