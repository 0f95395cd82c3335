#version 460
// Gives each mover its new transform and its motion, and boxes those that rays enter.
#include "scene/gpu_tree/bounded.glsl"
#include "scene/moving/movers.glsl"

layout(local_size_x = 128) in;

// clang-format off
readonly buffer Transforms { mat4x3 transforms[]; };
buffer Instances { Instance instances[]; };
writeonly buffer Items { TreeItem items[]; };
// clang-format on

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= params.count) return;
    Mover mover = movers[index];
    mat4x3 now = transforms[index], before = instances[mover.instance].world_from_mesh;
    bool shown = determinant(mat3(now)) != 0.0;
    mat3 linear = shown ? inverse(mat3(now)) : mat3(0.0);
    mat4x3 mesh_from_world = mat4x3(linear[0], linear[1], linear[2], -(linear * now[3]));
    bool tracked = shown && determinant(mat3(before)) != 0.0;

    instances[mover.instance].world_from_mesh = now;
    instances[mover.instance].mesh_from_world = mesh_from_world;
    instances[mover.instance].motion = tracked ? (before - now) * mat4(mesh_from_world) : mat4x3(0.0);
    instances[mover.instance].root = shown ? mover.root : BVH_EMPTY;
    instances[mover.instance].first_deformed = index < params.movers[BY_VERTEX] ? mover.first[BY_VERTEX] : NONE;
    if (index < params.movers[BY_TRIANGLE]) return;

    vec3 center = now * vec4(0.5 * (mover.lo + mover.hi), 1.0);
    vec3 reach = mat3(abs(now[0]), abs(now[1]), abs(now[2])) * (0.5 * (mover.hi - mover.lo));
    reach += (abs(center) + reach) * exp2(-21.0);  // rounding
    Bounded box = shown ? bounded(center - reach, center + reach, BVH_INSTANCE | mover.instance) : nothing_bounded();
    items[index - params.movers[BY_TRIANGLE]] = TreeItem(box, 0.5 * (box.lo + box.hi));
}
