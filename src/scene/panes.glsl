// Transmissive surfaces (KHR_materials_transmission), as thin panes that reflect or tint and do not refract.
#ifndef LAMBENT_SCENE_PANES_GLSL
#define LAMBENT_SCENE_PANES_GLSL

#include "scene/brdf.glsl"

const uint MAX_PANES = 16u;  // along a ray; any more are clear

// What a ray with TRACE_PAST_PANES has passed through.
struct Pane {
    Hit hit;
    float reflected;
    vec3 passed;
};

// Finds the ray's first pane, and moves its start past that.
bool next_pane(inout Ray ray, uint flags, out Pane pane) {
    pane.hit = trace(ray, flags | TRACE_PANES, 0u);
    if (missed(pane.hit)) return false;
    ray.t_min = pane.hit.t * (1.0 + 1e-5);
    BvhTriangle triangle = triangle_of(pane.hit);
    TrianglePoint point = point_on(triangle.triangle, pane.hit.barycentrics, 0.0);
    // The ray has already missed the opaque share.
    float alpha = coverage_at(point), clear = alpha * clear_share_at(point),
          share = clear / max(1.0 - alpha + clear, 1e-6);
    float cosine = abs(dot(vertex_normal(triangle.instance, point, normalize(front_of(triangle))), ray.direction));
    pane.reflected =
        share * materials[point.triangle.material].specular * mix(DIELECTRIC_F0, 1.0, grazing_share(cosine));
    pane.passed = 1.0 - share + (share - pane.reflected) * base_color_at(point).rgb;
    return true;
}

vec3 pane_transmittance(Ray ray, uint flags) {
    vec3 passed = vec3(1.0);
    Pane pane;
    for (uint i = 0u; HAS_PANES && i < MAX_PANES && next_pane(ray, flags, pane); ++i) passed *= pane.passed;
    return passed;
}

// A pane as the light that it reflects sees it.
Surface as_mirror(Surface surface) {
    return Surface(surface.normal, vec3(1.0), vec3(0.0), 1.0, surface.roughness, 1.0, NONE);
}

#endif
