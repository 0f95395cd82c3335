// Straight rays among the walls. The including kernel defines clearance().
#ifndef LAMBENT_FLAT_MARCH_GLSL
#define LAMBENT_FLAT_MARCH_GLSL

#include "flat/grid.glsl"

// A distance that a ray may jump from anywhere in the pixel without meeting a wall: 0 to go pixel by pixel, and
// negative if the pixel is solid.
float clearance(ivec2 pixel);

// Whether a wall lies between two points; if so, the face that is met and the fraction of the way to it.
// The walk leads from the pixel that holds `start` to the one that holds `end`, whatever the rounding in between, so a
// chain of segments has no gap for light to leak through.
bool march(vec2 start, vec2 end, out ivec3 face, out float fraction) {
    vec2 span = end - start;
    vec2 per_px = 1.0 / mix(span, vec2(1e-20), equal(span, vec2(0.0)));
    float per_length = inversesqrt(max(dot(span, span), 1e-20));
    ivec2 pixel = ivec2(floor(start)), last = ivec2(floor(end));
    face = ivec3(pixel, 0);
    fraction = 0.0;
    while (true) {
        float jump = clearance(pixel);
        if (jump < 0.0) return true;
        if (pixel == last) return false;
        if (jump > 0.0) {
            fraction += jump * per_length;
            if (fraction >= 1.0) return false;
            pixel = ivec2(floor(start + fraction * span));
        } else {
            ivec2 side = sign(last - pixel);
            vec2 next = mix((vec2(pixel + max(side, 0)) - start) * per_px, vec2(1e30), equal(side, ivec2(0)));
            side *= next.x < next.y ? ivec2(1, 0) : ivec2(0, 1);
            fraction = min(next.x, next.y);
            face = face_of(pixel, side);
            pixel += side;
        }
    }
}

#endif
