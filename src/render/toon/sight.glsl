// A camera ray among toon surfaces. Include this before anything that includes trace.glsl.
#ifndef LAMBENT_RENDER_TOON_SIGHT_GLSL
#define LAMBENT_RENDER_TOON_SIGHT_GLSL

#define TRACE_FILTER
#include "render/toon/bindings.glsl"
#include "scene/trace.glsl"

// The nearest things of three kinds that the camera ray has passed through, as distances along it.
struct Passed {
    float layer_t;
    float front_t;  // a layer that is at least half opaque
    bool front_is_hair;
    float hulls_t;  // a surface with a hull, which must not show through it
};
Passed passed = Passed(FAR, FAR, false, FAR);

bool trace_filter(Candidate met) {
    if (!(HAS_LAYERS || HAS_HULLS) || (met.ray_flags & TRACE_CAMERA) == 0u) return true;
    if (!met.culled && !met.cutout) return true;
    SceneTriangle source = SceneTriangle(met.instance, met.triangle);
    uint flags = toon_flags(source.triangle);
    if (!(met.culled ? (flags & TOON_HULL) != 0u : is_layer(source))) return true;

    // A scrolling layer's alpha is known only once it is shaded.
    float alpha = HAS_CUTOUTS ? coverage_at(point_on(source.triangle, met.barycentrics, 0.0)) : 1.0;
    if (alpha >= 0.5 && (flags & TOON_HULL) != 0u) passed.hulls_t = min(passed.hulls_t, met.t);
    if (met.culled) return false;
    if (alpha > 0.0 || (flags & TOON_SCROLLS) != 0u) passed.layer_t = min(passed.layer_t, met.t);
    if (alpha >= 0.5 && met.t < passed.front_t) {
        passed.front_t = met.t;
        passed.front_is_hair = (flags & TOON_HAIR) != 0u;
    }
    return false;
}

#endif
