// The two searches that toon/shade makes. Include this before anything that includes trace.glsl.
#ifndef LAMBENT_RENDER_TOON_RAYS_GLSL
#define LAMBENT_RENDER_TOON_RAYS_GLSL

#define TRACE_FILTER
#include "render/frame.glsl"
#include "render/toon/bindings.glsl"

const uint SEARCH_PLAIN = 0u, SEARCH_SHADOWS = 1u, SEARCH_LAYERS = 2u;
uint search = SEARCH_PLAIN;

bool stops_light(Candidate met) {
    return !HAS_CUTOUTS || !met.cutout || coverage_at(point_on(met.triangle, met.barycentrics, 0.0)) >= 0.5;
}

// ---- Two kinds of shadow, from one ray ----

struct ShadowSearch {
    uint character;
    float bias_m;
    bool outward;  // whether the ray leaves its surface, or sets off through the body
    bool self_shadowed;
} shadow;

bool filter_shadow(Candidate met, SceneTriangle source) {
    if (shadow.character == NONE || toon_instances[source.instance].character != shadow.character) return true;
    // Coming out of the body is no shadow: the ramp has drawn that edge, and more smoothly than the triangles would.
    if (!shadow.self_shadowed && met.t > shadow.bias_m && (shadow.outward || met.front))
        shadow.self_shadowed = stops_light(met);
    return false;
}

// Whether light gets past the rest of the scene, and past the character itself.
bvec2 trace_shadows(Ray ray, uint character, float bias_m, bool outward, uint seed) {
    shadow = ShadowSearch(character, bias_m, outward, false);
    search = SEARCH_SHADOWS;
    bool clear = visible(ray.origin, ray.direction, ray.t_max, seed);
    search = SEARCH_PLAIN;
    return bvec2(clear, !shadow.self_shadowed);
}

// ---- All that is drawn over a pixel ----

struct Draw {
    SceneTriangle source;
    uint queue;  // NONE once it is drawn
    float t;
};

// A surface, an outline and the nearest layers.
const uint MAX_DRAWS = HAS_LAYERS ? 10u : 2u;
Draw draws[MAX_DRAWS];
uint draw_count;

bool filter_layer(Candidate met, SceneTriangle source) {
    if (met.culled || !met.cutout || !is_layer(source)) return false;
    bool scrolls = (toon_flags(source.triangle) & TOON_SCROLLS) != 0u;
    if (!scrolls && coverage_at(point_on(source.triangle, met.barycentrics, 0.0)) == 0.0) return false;
    uint farthest = draw_count, material = triangles[source.triangle].material;
    float farthest_t = met.t;
    for (uint i = 0u; i < draw_count; ++i) {
        // A triangle may be in several leaves, and a ray through an edge meets both of its triangles.
        if (draws[i].queue <= QUEUE_OUTLINE) continue;
        if (abs(draws[i].t - met.t) <= 1e-6 * met.t && triangles[draws[i].source.triangle].material == material)
            return false;
        if (draws[i].t > farthest_t) farthest = i, farthest_t = draws[i].t;
    }
    uint slot = draw_count < MAX_DRAWS ? draw_count++ : farthest;
    if (slot < MAX_DRAWS) draws[slot] = Draw(source, toon_materials[material].queue, met.t);
    return false;
}

// Adds the layers along a camera ray to `draws`.
void collect_layers(Ray ray) {
    search = SEARCH_LAYERS;
    trace(ray, camera_flags() | TRACE_ANY | TRACE_OPAQUE, 0u);
    search = SEARCH_PLAIN;
}

// Takes the next in MToon's order: by queue, and within one from back to front.
Draw next_draw() {
    uint next = 0u;
    for (uint i = 1u; i < draw_count; ++i) {
        if (draws[i].queue < draws[next].queue || (draws[i].queue == draws[next].queue && draws[i].t > draws[next].t))
            next = i;
    }
    Draw draw = draws[next];
    draws[next].queue = NONE;
    return draw;
}

bool trace_filter(Candidate met) {
    SceneTriangle source = SceneTriangle(met.instance, met.triangle);
    if (search == SEARCH_SHADOWS) return filter_shadow(met, source);
    return search == SEARCH_LAYERS ? filter_layer(met, source) : true;
}

#endif
