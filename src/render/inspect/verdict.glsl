// Checks a recorded lookup against real rays. The includer declares `LookupRecord lookup`.
#ifndef LAMBENT_RENDER_INSPECT_VERDICT_GLSL
#define LAMBENT_RENDER_INSPECT_VERDICT_GLSL

#include "scene/surface.glsl"

// Light that differs by this factor from what the visible probes give is a fault.
const float FAULT_RATIO = 1.5;

// Traces from the surface to a probe. If that is blocked and `thorough`, the probe is buried if it sees the backs of
// triangles both towards the surface and away from it.
void check_probe(uint i, vec3 surface, bool thorough) {
    vec3 offset = lookup.probes[i].position - surface;
    for (uint leg = 0u; lookup.probes[i].slot != NONE && leg < (thorough ? 3u : 1u); ++leg) {
        Ray ray = Ray(leg == 0u ? surface : surface + offset, leg == 1u ? -offset : offset, 0.0, leg == 0u ? 1.0 : FAR);
        Hit hit = trace(ray, TRACE_CLOSEST, i);
        if (missed(hit)) return;
        BvhTriangle triangle = triangle_of(hit);
        if (leg == 0u) {
            lookup.probes[i].blocker = triangle.instance;
        } else if (dot(front_of(triangle), ray.direction) < 0.0) {
            return;
        }
        lookup.probes[i].buried = uint(leg == 2u);
    }
}

// Keeps the probe with the highest score.
void nominate(inout vec2 best, float score, uint i) {
    if (score > best.x) best = vec2(score, float(i));
}

// The worst thing about a lookup whose probes have been checked.
Judgement judge() {
    if (lookup.miss != 0u) return Judgement(VERDICT_HOLE, NONE, 0.0);
    float light = 0.0, rays = 0.0, lag = 0.0, blocked_weight = 0.0;
    vec2 seen = vec2(0.0);   // (light, weight) of the visible probes
    vec2 sight = vec2(0.0);  // trilinear weight of the visible probes: (taken for hidden, all)
    vec2 brightest_blocked = vec2(0.0), heaviest_blocked = vec2(0.0), heaviest = vec2(0.0);
    for (uint i = 0u; i < lookup.probe_count; ++i) {
        ProbeRecord probe = lookup.probes[i];
        if (probe.slot == NONE) continue;
        float share = probe.weight * luminance(probe.irradiance);
        light += share;
        rays += probe.weight * probe.rays;
        lag += probe.weight * probe.lag;
        nominate(heaviest, probe.weight, i);
        if (probe.blocker == NONE) {
            seen += vec2(share, probe.weight);
            sight += probe.trilinear * vec2(probe.chebyshev * probe.validity < 0.2, 1.0);
        } else {
            blocked_weight += probe.weight;
            nominate(brightest_blocked, share, i);
            nominate(heaviest_blocked, probe.weight, i);
        }
    }
    float honest = seen.y > 0.0 ? seen.x / seen.y : 0.0;
    if (light > FAULT_RATIO * honest) return Judgement(VERDICT_LEAK, uint(brightest_blocked.y), light - honest);
    if (FAULT_RATIO * light < honest) return Judgement(VERDICT_BURIED, uint(heaviest_blocked.y), blocked_weight);
    if (rays < 128.0 || abs(lag) > 0.05) return Judgement(VERDICT_UNSETTLED, NONE, rays);
    if (sight.x > 0.5 * sight.y) return Judgement(VERDICT_SELF_OCCLUSION, NONE, sight.x / sight.y);
    if (heaviest.x > 0.9 && lookup.probes[uint(heaviest.y)].trilinear < 0.2) {
        return Judgement(VERDICT_DOMINATED, uint(heaviest.y), heaviest.x);
    }
    return Judgement(VERDICT_SOUND, NONE, 0.0);
}

// For the audit's map, in sRGB.
vec3 verdict_color(uint verdict) {
    switch (verdict) {
        case VERDICT_LEAK:
            return vec3(1.0, 0.1, 0.1);
        case VERDICT_HOLE:
            return vec3(1.0, 0.2, 1.0);
        case VERDICT_BURIED:
            return vec3(0.15, 0.35, 1.0);
        case VERDICT_SELF_OCCLUSION:
            return vec3(0.1, 0.85, 0.85);
        case VERDICT_DOMINATED:
            return vec3(1.0, 0.85, 0.1);
        case VERDICT_UNSETTLED:
            return vec3(0.45, 0.6, 0.4);
        default:
            return vec3(0.55);
    }
}

#endif
