// The tracer that asks the driver, through VK_KHR_ray_query. Kernels include scene/trace.glsl.
#ifndef LAMBENT_SCENE_QUERY_TRACE_GLSL
#define LAMBENT_SCENE_QUERY_TRACE_GLSL

#extension GL_EXT_ray_query : require

#include "scene/query/params.h"
#include "scene/ray.glsl"

uniform accelerationStructureEXT query_top;
// clang-format off
readonly buffer QueryPieces { QueryPiece query_pieces[]; };
// clang-format on

Hit trace(Ray ray, uint flags, uint seed) {
    Hit hit = Hit(ray.t_max, NONE, NONE, vec2(0.0));
    // Vulkan leaves such rays undefined.
    if (!(ray.t_min <= ray.t_max && max_component(abs(ray.origin) + abs(ray.direction)) < FAR) ||
        ray.direction == vec3(0.0))
        return hit;

#ifdef TRACE_FILTER
    bool asks_of_all = true;
#else
    bool asks_of_all = (flags & (TRACE_CULL_BACKS | TRACE_PANES)) != 0u;
#endif
    uint query_flags = asks_of_all ? gl_RayFlagsNoOpaqueEXT : 0u;
    if (!asks_of_all && !HAS_MASKS && (!HAS_CUTOUTS || (flags & TRACE_OPAQUE) != 0u))
        query_flags = gl_RayFlagsOpaqueEXT;
    if ((flags & TRACE_ANY) != 0u) query_flags |= gl_RayFlagsTerminateOnFirstHitEXT;

    rayQueryEXT query;
    rayQueryInitializeEXT(query, query_top, query_flags, 0xffu, ray.origin, max(ray.t_min, 0.0), ray.direction,
                          ray.t_max);
    while (rayQueryProceedEXT(query)) {
        QueryPiece piece = query_pieces[rayQueryGetIntersectionInstanceIdEXT(query, false)];
        if (piece.instance != NONE && passes(instances[piece.instance].mask, flags)) continue;
        BvhTriangle triangle = load_triangle(piece.first_leaf + rayQueryGetIntersectionPrimitiveIndexEXT(query, false));
        vec3 found =
            vec3(rayQueryGetIntersectionBarycentricsEXT(query, false), rayQueryGetIntersectionTEXT(query, false));
        if (stops(triangle, found, piece.instance, rayQueryGetIntersectionObjectRayDirectionEXT(query, false), flags,
                  seed)) {
            rayQueryConfirmIntersectionEXT(query);
        }
    }
    if (rayQueryGetIntersectionTypeEXT(query, true) == gl_RayQueryCommittedIntersectionNoneEXT) return hit;
    QueryPiece piece = query_pieces[rayQueryGetIntersectionInstanceIdEXT(query, true)];
    return Hit(rayQueryGetIntersectionTEXT(query, true),
               piece.first_leaf + rayQueryGetIntersectionPrimitiveIndexEXT(query, true), piece.instance,
               rayQueryGetIntersectionBarycentricsEXT(query, true));
}

#endif
