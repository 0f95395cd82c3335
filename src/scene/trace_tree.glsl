// The compute tracer: a walk through the hierarchy of bvh.h. Kernels include trace.glsl.
#ifndef LAMBENT_SCENE_TRACE_TREE_GLSL
#define LAMBENT_SCENE_TRACE_TREE_GLSL

#include "scene/ray.glsl"

// A CPU driver pays for a branch on every turn of a loop, taken or not. There the walk pauses for each alpha test,
// which lies outside its loop.
layout(constant_id = 82) const bool CUTOUTS_APART = false;

// A ray in the space of the tree being walked, with what the box and triangle tests derive from it.
struct PreparedRay {
    vec3 origin;
    vec3 inverse;
    mat3 shear;  // its columns measure a point across the ray (x, y) and along it (t)
};

PreparedRay prepare_ray(vec3 origin, vec3 direction) {
    vec3 size = abs(direction);
    vec3 inverse = 1.0 / mix(direction, vec3(1e-20), lessThan(size, vec3(1e-20)));
    vec3 z = size.x >= max(size.y, size.z) ? vec3(1, 0, 0) : size.y >= size.z ? vec3(0, 1, 0) : vec3(0, 0, 1);
    vec3 along = z * inverse;
    return PreparedRay(origin, inverse,
                       mat3(z.zxy - along * dot(direction, z.zxy), z.yzx - along * dot(direction, z.yzx), along));
}

// The bounds keep a box test's distances within a float's range. No geometry is as far as the upper one.
float scale_for(float t_max) {
    return 1.0 / clamp(t_max, 1e-6, 1e18);
}

// For each child, a key that sorts by distance and has its sign bit set if it is missed. `per_t` scales distances so
// that the ray ends at 1. On GPUs that run comparisons at half the rate of arithmetic, this form needs the fewest: a
// clamp to [0, 1] is free, and floats that are not negative compare as integers do, three at a time.
ivec4 intersect_children(BvhNode node, PreparedRay ray, float t_min, float per_t) {
    vec3 inverse = ray.inverse * per_t;
    vec3 origin_t = (node.origin - ray.origin) * inverse;
    // A box behind the origin is left at 0, so the ray starts just above that.
    ivec4 enter = ivec4(floatBitsToInt(max(t_min * per_t, 1e-36))), leave;
    [[unroll]] for (int axis = 0; axis < 3; ++axis) {
        vec4 center_t = uintBitsToFloat(node.spans[axis]) * inverse[axis] + origin_t[axis];
        vec4 half_width = abs(uintBitsToFloat(node.spans[axis] << BVH_SPAN_SHIFT));
        vec4 near = fma(half_width, vec4(-abs(inverse[axis])), center_t);
        ivec4 far = floatBitsToInt(clamp(fma(half_width, vec4(abs(inverse[axis])), center_t), 0.0, 1.0));
        enter = max(enter, floatBitsToInt(near));
        leave = axis == 0 ? far : min(leave, far);
    }
    // The margin covers rounding (Ize 2013, "Robust BVH Ray Traversal").
    vec4 overlap = intBitsToFloat(leave) * 1.000001 - intBitsToFloat(enter);
    return enter | (floatBitsToInt(overlap) & int(0x80000000u));
}

void order_pair(inout ivec4 keys, inout uvec4 children, int first, int second) {
    bool swap = uint(keys[second]) < uint(keys[first]);
    ivec2 pair = ivec2(keys[first], keys[second]);
    uvec2 references = uvec2(children[first], children[second]);
    keys[first] = swap ? pair.y : pair.x;
    keys[second] = swap ? pair.x : pair.y;
    children[first] = swap ? references.y : references.x;
    children[second] = swap ? references.x : references.y;
}

vec2 project_vertex(vec3 v, mat3 shear) {
    precise vec2 p = fma(v.xx, vec2(shear[0].x, shear[1].x),
                         fma(v.yy, vec2(shear[0].y, shear[1].y), v.zz * vec2(shear[0].z, shear[1].z)));
    return p;
}

// Woop, Benthin and Wald 2013, "Watertight Ray/Triangle Intersection". Triangles that share an edge compute the same
// edge function, negated, so no ray passes between them. Returns (barycentrics, t), with t = -1 or NaN on a miss.
vec3 intersect_triangle(BvhTriangle triangle, PreparedRay ray) {
    mat3 corners = mat3(triangle.a - ray.origin, triangle.b - ray.origin, triangle.c - ray.origin);
    vec2 a = project_vertex(corners[0], ray.shear);
    vec2 b = project_vertex(corners[1], ray.shear);
    vec2 c = project_vertex(corners[2], ray.shear);
    precise vec3 edges = vec3(c.x * b.y - c.y * b.x, a.x * c.y - a.y * c.x, b.x * a.y - b.y * a.x);
    vec3 weights = edges * (1.0 / (edges.x + edges.y + edges.z));
    float t = dot(corners * weights, ray.shear[2]);
    return vec3(weights.yz, min(weights.x, min(weights.y, weights.z)) >= 0.0 ? t : -1.0);
}

const uint WALK_DONE = NONE, LEAVE_INSTANCE = NONE - 1u;

// Makes a crossing the nearest hit, if the triangle stops the ray. True if that ends the search.
bool take(BvhTriangle triangle, Hit crossing, vec3 direction, uint flags, uint seed, inout Hit hit, inout float per_t) {
    if (!stops(triangle, vec3(crossing.barycentrics, crossing.t), crossing.instance, direction, flags, seed))
        return false;
    hit = crossing;
    per_t = scale_for(hit.t);
    return (flags & TRACE_ANY) != 0u;
}

Hit trace(Ray ray, uint flags, uint seed) {
    Hit hit = Hit(ray.t_max, NONE, NONE, vec2(0.0));
    PreparedRay local = prepare_ray(ray.origin, ray.direction);
    vec3 direction = ray.direction;
    uint instance = NONE;
    uint stack[BVH_STACK_SIZE];
    stack[0] = WALK_DONE;
    uint top = 1u;
    uint next = ray.t_max > ray.t_min ? scene.root : WALK_DONE;
    float per_t = scale_for(hit.t);

    do {
        Hit cutout = Hit(0.0, NONE, NONE, vec2(0.0));
        while (next != WALK_DONE && cutout.leaf == NONE) {
            if (next < BVH_TRIANGLES) {
                BvhNode node = load_node(next);
                ivec4 keys = intersect_children(node, local, ray.t_min, per_t);
                uvec4 children = node.children;
                // The nearest goes first, and the rest roughly in order. Any hit ends the other kind of search, so
                // there even that is not worth its cost.
                if ((flags & TRACE_ANY) == 0u) {
                    order_pair(keys, children, 0, 1);
                    order_pair(keys, children, 2, 3);
                    order_pair(keys, children, 0, 2);
                }
                if (keys.w >= 0) stack[top++] = children.w;
                if (keys.y >= 0) stack[top++] = children.y;
                if (keys.z >= 0) stack[top++] = children.z;
                next = keys.x >= 0 ? children.x : stack[--top];
            }
            if (next >= BVH_TRIANGLES && next < BVH_INSTANCE) {
                uint index = (next & BVH_INDEX_MASK) >> 2u;
                // One triangle a turn keeps the threads of a subgroup together: step to the next and count down.
                next = (next & 3u) != 0u ? next + 3u : stack[--top];
                BvhTriangle triangle = load_triangle(index);
                vec3 found = intersect_triangle(triangle, local);
                if (found.z > ray.t_min && found.z < hit.t) {
                    Hit crossing = Hit(found.z, index, instance, found.xy);
                    if (CUTOUTS_APART && (triangle.flags & TRIANGLE_CUTOUT) != 0u) {
                        cutout = crossing;
                    } else {
                        if (CUTOUTS_APART) triangle.flags &= ~TRIANGLE_CUTOUT;  // for the compiler to see
                        if (take(triangle, crossing, direction, flags, seed, hit, per_t)) next = WALK_DONE;
                    }
                }
            } else if (HAS_INSTANCES && next >= BVH_INSTANCE && next != WALK_DONE) {
                vec3 origin = ray.origin;
                direction = ray.direction;
                if (next == LEAVE_INSTANCE) {
                    instance = NONE;
                    next = stack[--top];
                } else {
                    instance = next & BVH_INDEX_MASK;
                    origin = instances[instance].mesh_from_world * vec4(origin, 1.0);
                    direction = mat3(instances[instance].mesh_from_world) * direction;
                    stack[top++] = LEAVE_INSTANCE;
                    next = passes(instances[instance].mask, flags) ? BVH_EMPTY : instances[instance].root;
                }
                local = prepare_ray(origin, direction);
            }
        }
        if (cutout.leaf != NONE && take(load_triangle(cutout.leaf), cutout, direction, flags, seed, hit, per_t))
            next = WALK_DONE;
    } while (CUTOUTS_APART && next != WALK_DONE);
    return hit;
}

#endif
