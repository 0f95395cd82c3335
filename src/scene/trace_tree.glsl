// The compute tracer: a walk through the hierarchy of bvh.h. Kernels include trace.glsl.
#ifndef LAMBENT_SCENE_TRACE_TREE_GLSL
#define LAMBENT_SCENE_TRACE_TREE_GLSL

#include "scene/ray.glsl"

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

// The ray's distances to the four planes in `bytes`.
vec4 plane_distances(uint bytes, float step_t, float origin_t) {
    const uint bias = 0x64006400u;  // BVH_GRID_BIAS as two halves
    vec2 even = unpackHalf2x16((bytes & 0x00ff00ffu) | bias);
    vec2 odd = unpackHalf2x16(((bytes >> 8u) & 0x00ff00ffu) | bias);
    return vec4(even.x, odd.x, even.y, odd.y) * step_t + origin_t;
}

// For each child, a key that sorts by distance and holds the child's number in its low bits; NONE if it is missed.
uvec4 intersect_children(BvhNode node, PreparedRay ray, float t_min, float t_max) {
    vec3 step_t = node.scale * ray.inverse;
    vec3 origin_t = (node.origin - ray.origin) * ray.inverse;
    bvec3 backwards = lessThan(ray.inverse, vec3(0.0));
    uvec3 near = mix(node.lo, node.hi, backwards);
    uvec3 far = mix(node.hi, node.lo, backwards);
    vec4 enter = vec4(t_min), leave = vec4(t_max);
    [[unroll]] for (int axis = 0; axis < 3; ++axis) {
        enter = max(enter, plane_distances(near[axis], step_t[axis], origin_t[axis]));
        leave = min(leave, plane_distances(far[axis], step_t[axis], origin_t[axis]));
    }
    // The margin covers rounding (Ize 2013, "Robust BVH Ray Traversal").
    bvec4 met = lessThanEqual(enter, leave * 1.000001);
    return mix(uvec4(NONE), (floatBitsToUint(enter) & 0x7ffffffcu) | uvec4(0, 1, 2, 3), met);
}

uvec4 sort4(uvec4 k) {
    k = uvec4(min(k.xz, k.yw), max(k.xz, k.yw));
    k = uvec4(min(k.xz, k.yw), max(k.xz, k.yw));
    return uvec4(k.x, min(k.y, k.z), max(k.y, k.z), k.w);
}

uint child_of(BvhNode node, uint key) {
    uvec2 pair = (key & 2u) != 0u ? node.children.zw : node.children.xy;
    return (key & 1u) != 0u ? pair.y : pair.x;
}

vec2 project_vertex(vec3 v, mat3 shear) {
    precise vec2 p = fma(v.xx, vec2(shear[0].x, shear[1].x),
                         fma(v.yy, vec2(shear[0].y, shear[1].y), v.zz * vec2(shear[0].z, shear[1].z)));
    return p;
}

// Woop, Benthin and Wald 2013, "Watertight Ray/Triangle Intersection". Triangles that share an edge compute the same
// edge function, negated, so no ray passes between them. Returns (barycentrics, t), with t = -1 on a miss.
vec3 intersect_triangle(BvhTriangle triangle, PreparedRay ray) {
    mat3 corners = mat3(triangle.a - ray.origin, triangle.b - ray.origin, triangle.c - ray.origin);
    vec2 a = project_vertex(corners[0], ray.shear);
    vec2 b = project_vertex(corners[1], ray.shear);
    vec2 c = project_vertex(corners[2], ray.shear);
    precise vec3 edges = vec3(c.x * b.y - c.y * b.x, a.x * c.y - a.y * c.x, b.x * a.y - b.y * a.x);
    float sum = edges.x + edges.y + edges.z;
    if ((min(edges.x, min(edges.y, edges.z)) < 0.0 && max_component(edges) > 0.0) || sum == 0.0) return vec3(-1.0);
    edges /= sum;
    return vec3(edges.yz, dot(corners * edges, ray.shear[2]));
}

Hit trace(Ray ray, uint flags, uint seed) {
    const uint done = NONE, leave_instance = NONE - 1u;
    Hit hit = Hit(ray.t_max, NONE, NONE, vec2(0.0));
    PreparedRay local = prepare_ray(ray.origin, ray.direction);
    vec3 direction = ray.direction;
    uint instance = NONE;
    uint stack[BVH_STACK_SIZE];
    stack[0] = done;
    uint top = 1u;
    uint next = scene.root;

    while (next != done) {
        if (next < BVH_TRIANGLES) {
            BvhNode node = load_node(next);
            uvec4 keys = intersect_children(node, local, ray.t_min, hit.t);
            uvec4 children = node.children;
            // Any hit ends the search, so nearest-first is not worth its sort.
            if ((flags & TRACE_ANY) == 0u) {
                keys = sort4(keys);
                children = uvec4(child_of(node, keys.x), child_of(node, keys.y), child_of(node, keys.z),
                                 child_of(node, keys.w));
            }
            if (keys.w != NONE) stack[top++] = children.w;
            if (keys.z != NONE) stack[top++] = children.z;
            if (keys.y != NONE) stack[top++] = children.y;
            next = keys.x != NONE ? children.x : stack[--top];
        }
        if (next >= BVH_TRIANGLES && next < BVH_INSTANCE) {
            uint index = (next & BVH_INDEX_MASK) >> 2u;
            // One triangle a turn keeps the threads of a subgroup together: step to the next and count down.
            next = (next & 3u) != 0u ? next + 3u : stack[--top];
            BvhTriangle triangle = load_triangle(index);
            vec3 found = intersect_triangle(triangle, local);
            if (found.z > ray.t_min && found.z < hit.t && stops(triangle, found, instance, direction, flags, seed)) {
                hit = Hit(found.z, index, instance, found.xy);
                if ((flags & TRACE_ANY) != 0u) next = done;
            }
        } else if (HAS_INSTANCES && next >= BVH_INSTANCE && next != done) {
            vec3 origin = ray.origin;
            direction = ray.direction;
            if (next == leave_instance) {
                instance = NONE;
                next = stack[--top];
            } else {
                instance = next & BVH_INDEX_MASK;
                origin = instances[instance].mesh_from_world * vec4(origin, 1.0);
                direction = mat3(instances[instance].mesh_from_world) * direction;
                stack[top++] = leave_instance;
                next = passes(instances[instance].mask, flags) ? BVH_EMPTY : instances[instance].root;
            }
            local = prepare_ray(origin, direction);
        }
    }
    return hit;
}

#endif
