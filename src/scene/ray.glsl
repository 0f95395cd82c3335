// Rays, and which of the triangles that they cross stop them. Both tracers share this.
#ifndef LAMBENT_SCENE_RAY_GLSL
#define LAMBENT_SCENE_RAY_GLSL

#include "gpu/directions.glsl"
#include "gpu/random.glsl"
#include "scene/hit.h"
#include "scene/material.glsl"

const float FAR = 1e30;

struct Ray {
    vec3 origin;
    vec3 direction;
    float t_min;
    float t_max;
};

const uint TRACE_CLOSEST = 0u;
const uint TRACE_ANY = 1u;         // stop at the first hit found
const uint TRACE_CULL_BACKS = 2u;  // of single-sided materials
const uint TRACE_OPAQUE = 4u;      // skip alpha tests
// A pane stops a ray with the chance that it absorbs white light, unless the ray will account for panes itself.
const uint TRACE_PAST_PANES = 8u;
const uint TRACE_PANES = 16u;  // meet nothing else
// What the ray is for, which masks go by. With none of these it carries indirect light.
const uint TRACE_CAMERA = HIDDEN_FROM_CAMERA;
const uint TRACE_SHADOW = HIDDEN_FROM_SHADOWS;
const uint TRACE_UNMASKED = 0x800u;

bool passes(uint mask, uint flags) {
    uint kind = flags & (TRACE_CAMERA | TRACE_SHADOW | TRACE_UNMASKED);
    return HAS_MASKS && (mask & (kind != 0u ? kind : HIDDEN_FROM_GI)) != 0u;
}

// Twice the area, along the normal of the front.
vec3 front_of(BvhTriangle triangle) {
    vec3 normal = cross(triangle.b - triangle.a, triangle.c - triangle.a);
    return (triangle.flags & TRIANGLE_MIRRORED) != 0u ? -normal : normal;
}

// A kernel that defines TRACE_FILTER is asked about every triangle, opaque or not, that a ray meets before its nearest
// hit so far and that no mask hides. They come in any order, and perhaps twice. False lets the ray through.
#ifdef TRACE_FILTER
struct Candidate {
    uint instance;
    uint triangle;  // in `triangles`
    vec2 barycentrics;
    float t;
    uint ray_flags;
    bool cutout;  // whether it has an alpha test, which comes after the filter
    bool front;
    bool culled;  // it is a back that the ray passes through in any case
};
bool trace_filter(Candidate met);
#endif

// `found` is the barycentrics and t, `instance` is as in Hit, and `direction` is in the triangle's space.
bool stops(BvhTriangle triangle, vec3 found, uint instance, vec3 direction, uint flags, uint seed) {
    bool accept = !passes(triangle.flags, flags);
    bool sided = (flags & TRACE_CULL_BACKS) != 0u && (triangle.flags & TRIANGLE_SINGLE_SIDED) != 0u;
#ifdef TRACE_FILTER
    bool front = dot(front_of(triangle), direction) < 0.0;
    accept = accept && trace_filter(Candidate(triangle.instance & instance, triangle.triangle, found.xy, found.z, flags,
                                              (triangle.flags & TRIANGLE_CUTOUT) != 0u, front, sided && !front));
#endif
    if (accept && sided) accept = dot(front_of(triangle), direction) < 0.0;
    if (HAS_PANES && (flags & TRACE_PANES) != 0u) {
        return accept && (triangle.flags & TRIANGLE_CUTOUT) != 0u &&
               materials[triangles[triangle.triangle].material].transmission > 0.0;
    }
    if (HAS_CUTOUTS && accept && (flags & TRACE_OPAQUE) == 0u && (triangle.flags & TRIANGLE_CUTOUT) != 0u) {
        float chance = unit_float(hash(seed, triangle.triangle, triangle.instance & instance));
        TrianglePoint point = point_on(triangle.triangle, found.xy, 0.0);
        float passing = clear_share_at(point);
        if (HAS_PANES && passing > 0.0 && (flags & TRACE_PAST_PANES) == 0u)
            passing *= luminance(base_color_at(point).rgb);
        accept = chance < coverage_at(point) * (1.0 - passing);
    }
    return accept;
}

#endif
