#version 460
// Takes each of a pixel's rays across one level, along the stored interval that ends nearest to it.
#include "flat/holographic/params.h"
// clang-format off
layout(push_constant, scalar) uniform Push { ExplainLevelParams params; };
// clang-format on
#include "flat/explain.glsl"
#include "flat/holographic/quadrant.glsl"

layout(local_size_x = 64) in;

// clang-format off
layout(std430) readonly buffer Odd { uvec2 odd[]; };
// clang-format on

vec2 probe_position(ivec2 probe) {
    return vec2(pixel_at(probe.x, probe.y)) + 0.5 - 0.5 * vec2(forward());
}

ivec2 probe_at(vec2 position) {
    vec2 offset = position - probe_position(ivec2(0));
    return ivec2(round(vec2(dot(offset, vec2(forward())), dot(offset, vec2(across())))));
}

void main() {
    uint ray = gl_GlobalInvocationID.x;
    vec2 direction = vec2(cos(explained_angle(ray)), sin(explained_angle(ray)));
    vec2 turned = vec2(dot(direction, vec2(forward())), dot(direction, vec2(across())));
    if (turned.x < abs(turned.y)) return;
    float slope = turned.y / turned.x;

    ivec2 origin = probe_at(vec2(params.pixel) + 0.5 - 0.5 * vec2(forward()));
    uint count = explained[ray].count;
    ivec2 probe = count == 0u ? origin : probe_at(explained[ray].intervals[count - 1u].end);
    int level = params.level, span = 1 << level;
    // From the grid's edge, which has no probes, there may be two steps of level 0.
    while ((findLSB(probe.x) == level || probe.x == quadrant.first_u) && has_probe(0, probe.x, probe.y)) {
        int rise = origin.y + int(round(slope * float(probe.x + span - origin.x))) - probe.y;
        rise = clamp(rise, -span, span);
        int index = interval_index(level, probe.x >> level, rise + span, probe.y);
        Interval interval =
            level == 0 ? step_across(probe.x, probe.y, rise, float(rise)) : LOAD_INTERVAL(odd, index, level > 0);
        ivec2 next = probe + ivec2(span, rise);
        record_interval(ray, level, probe_position(probe), probe_position(next), interval);
        probe = next;
    }
}
