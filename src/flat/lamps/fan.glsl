// The rays of a lamp's shadow map.
#include "flat/grid.glsl"
#include "flat/lamps/params.h"

// The ray's offset from the lamp at depth 1.
vec2 ray_offset(FlatLamp lamp, int ray) {
    vec2 side = vec2(SIDES[ray / rays_a_side(lamp)]);
    return side + abs(side.yx) * (float(ray % rays_a_side(lamp)) / float(2 * lamp.reach_px) - 1.0);
}

// The inverse: the last ray before an offset, and the fraction of the way to the next.
int ray_before(FlatLamp lamp, vec2 offset, out float fraction) {
    bool steep = abs(offset.y) > abs(offset.x);
    if (steep) offset = offset.yx;
    float among = (offset.y / max(abs(offset.x), 1e-6) + 1.0) * float(2 * lamp.reach_px);
    int ray = clamp(int(among), 0, rays_a_side(lamp) - 2);
    fraction = clamp(among - float(ray), 0.0, 1.0);
    return (2 * int(steep) + int(offset.x < 0.0)) * rays_a_side(lamp) + ray;
}

int stretch_index(FlatLamp lamp, int ray, int stretch) {
    return lamp.first_stretch + stretch * 4 * rays_a_side(lamp) + ray;
}

// Of the fog and glass along at most one stretch, by the midpoint rule.
vec3 optical_depth(vec2 start, vec2 end) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < STRETCH_PX; ++i) {
        sum += extinction_at(ivec2(floor(mix(start, end, (float(i) + 0.5) / float(STRETCH_PX)))));
    }
    return sum * distance(start, end) / float(STRETCH_PX);
}
