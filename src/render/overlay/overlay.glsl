// Debug drawing for any kernel: include this, and give the pass Overlay::bundle(). Positions are in world space and
// colours in sRGB. Items show through the scene, darker where it hides them.
#ifndef LAMBENT_RENDER_OVERLAY_OVERLAY_GLSL
#define LAMBENT_RENDER_OVERLAY_OVERLAY_GLSL

#include "gpu/containers.glsl"
#include "render/overlay/params.h"

// clang-format off
buffer OverlayItems { WorkList overlay; OverlayItem overlay_items[]; };
// clang-format on

const vec3 WHITE = vec3(1.0), RED = vec3(1.0, 0.15, 0.1), GREEN = vec3(0.1, 0.95, 0.2), BLUE = vec3(0.2, 0.45, 1.0);
const vec3 YELLOW = vec3(1.0, 0.9, 0.1);

// Red at 0, yellow at a half, green at 1.
vec3 traffic_light(float x) {
    return x < 0.5 ? mix(RED, YELLOW, 2.0 * x) : mix(YELLOW, GREEN, min(2.0 * x - 1.0, 1.0));
}

void add_overlay_item(uint kind, vec3 color, vec3 position, uvec3 detail) {
    uint index;
    LIST_APPEND(overlay, index, 1u);
    if (index < OVERLAY_CAPACITY)
        overlay_items[index] = OverlayItem(kind, packUnorm4x8(vec4(color, 0.0)), position, detail);
}

void debug_line(vec3 from, vec3 to, vec3 color) {
    add_overlay_item(OVERLAY_LINE, color, from, floatBitsToUint(to));
}

void debug_cross(vec3 center, float radius_m, vec3 color) {
    for (int axis = 0; axis < 3; ++axis) {
        vec3 arm = mat3(radius_m)[axis];
        debug_line(center - arm, center + arm, color);
    }
}

void debug_sphere(vec3 center, float radius_m, vec3 color) {
    add_overlay_item(OVERLAY_SPHERE, color, center, uvec3(floatBitsToUint(radius_m)));
}

void append_character(inout uvec3 text, inout uint count, uint character) {
    text[count / 4u] |= character << (8u * (count % 4u));
    ++count;
}

// Three significant digits: 0.0123, 1.23, 123, or else as in 1.23e-05.
void debug_value(vec3 position, float value, vec3 color) {
    const uint zero = 48u, point = 46u, minus = 45u, plus = 43u, letter_e = 101u, query = 63u;
    uvec3 text = uvec3(0u);
    uint count = 0u;
    if (value < 0.0) append_character(text, count, minus);
    if (isnan(value) || isinf(value) || abs(value) < 1e-35) {
        append_character(text, count, abs(value) < 1e-35 ? zero : query);
    } else {
        // The factor takes 9.995 and above to the next power of ten, where they round to.
        int exponent = int(floor(log2(abs(value) * (1000.0 / 999.5)) / log2(10.0)));
        uint digits = clamp(uint(round(abs(value) * pow(10.0, float(2 - exponent)))), 100u, 999u);
        bool plain = abs(exponent) <= 2;
        int lead = plain ? exponent : 0;  // the power of ten that the first digit is shown at
        for (int power = max(lead, 0); power >= lead - 2; --power) {
            if (power == -1) append_character(text, count, point);
            append_character(text, count,
                             zero + (power > lead ? 0u : digits / uvec3(100u, 10u, 1u)[lead - power] % 10u));
        }
        if (!plain) {
            append_character(text, count, letter_e);
            append_character(text, count, exponent < 0 ? minus : plus);
            append_character(text, count, zero + uint(abs(exponent)) / 10u);
            append_character(text, count, zero + uint(abs(exponent)) % 10u);
        }
    }
    add_overlay_item(OVERLAY_LABEL, color, position, text);
}

#endif
