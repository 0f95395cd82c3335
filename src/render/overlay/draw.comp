#version 460
// Rasterises the overlay's items. One group does one item.
#include "render/overlay/canvas.glsl"
#include "render/overlay/params.h"

const uint GROUP = 64u;
layout(local_size_x = GROUP) in;

// clang-format off
readonly buffer OverlayItems { WorkList overlay; OverlayItem overlay_items[]; };
readonly buffer Font { uvec3 glyphs[]; };
// clang-format on

const float HIDDEN = 0.6;  // the brightness of what is behind the scene

// Text and lines are drawn larger in a large picture.
uint zoom() {
    return max((frame.size.y + 180u) / 720u, 1u);
}

void draw_line(vec3 from, vec3 to, vec3 color) {
    // Cut to the part in front of the camera, then to the part over the picture.
    vec2 depths = vec2(project(frame.view, from).z, project(frame.view, to).z);
    float near_m = 1e-3 * max(depths.x, depths.y);
    if (near_m <= 0.0) return;
    vec3 crossing = mix(from, to, (near_m - depths.x) / (depths.y - depths.x));
    vec3 a = project(frame.view, depths.x < near_m ? crossing : from),
         b = project(frame.view, depths.y < near_m ? crossing : to);
    vec2 span = b.xy - a.xy + 1e-6;
    vec2 enter = -a.xy / span, leave = (vec2(frame.size) - a.xy) / span;
    float first = max_component(vec3(min(enter, leave), 0.0)), last = -max_component(-vec3(max(enter, leave), 1.0));
    if (!(first <= last)) return;

    uint steps = uint(max(abs(span.x), abs(span.y)) * (last - first)) + 1u;
    ivec2 across = abs(span.x) > abs(span.y) ? ivec2(0, 1) : ivec2(1, 0);
    for (uint i = gl_LocalInvocationID.x; i <= steps; i += GROUP) {
        float t = mix(first, last, float(i) / float(steps));
        ivec2 pixel = ivec2(floor(a.xy + span * t));
        float depth_m = frame.view.orthographic != 0u ? mix(a.z, b.z, t) : 1.0 / mix(1.0 / a.z, 1.0 / b.z, t);
        vec3 shade = hidden_by_scene(pixel, depth_m) ? color * HIDDEN : color;
        for (int width = 0; width < int(zoom()); ++width) plot(pixel + across * width, layer_at(depth_m), shade);
    }
}

void draw_sphere(vec3 center, float radius_m, vec3 color) {
    Disc disc = disc_of(center, radius_m);
    for (uint i = gl_LocalInvocationID.x; i < disc.side * disc.side; i += GROUP) {
        ivec2 pixel;
        vec3 facing;
        if (!disc_pixel(disc, i, pixel, facing)) continue;
        float depth_m = max(disc.center.z - radius_m * facing.z, 1e-6);
        plot(pixel, layer_at(depth_m),
             color * mix(0.45, 1.0, facing.z) * (hidden_by_scene(pixel, depth_m) ? HIDDEN : 1.0));
    }
}

void draw_text(ivec2 corner, uvec3 text, vec3 color, bool panel) {
    uvec2 size = uvec2(OVERLAY_CHARACTERS * GLYPH_WIDTH, GLYPH_HEIGHT) * zoom();
    for (uint i = gl_LocalInvocationID.x; i < size.x * size.y; i += GROUP) {
        uvec2 offset = uvec2(i % size.x, i / size.x), texel = offset / zoom();
        uint column = texel.x / GLYPH_WIDTH;
        uint character = text[column / 4u] >> (8u * (column % 4u)) & 0x7fu;
        if (character == 0u) continue;
        bool ink = (glyphs[character][texel.y / 4u] >> (8u * (texel.y % 4u) + texel.x % GLYPH_WIDTH) & 1u) != 0u;
        ivec2 pixel = corner + ivec2(offset);
        if (panel) plot(pixel, LAYER_TOP, ink ? color : vec3(0.08));
        if (!panel && ink) {
            plot(pixel, LAYER_TOP - 1u, color);
            plot(pixel + int(zoom()), LAYER_TOP - 2u, vec3(0.0));
        }
    }
}

void main() {
    if (gl_WorkGroupID.x >= OVERLAY_CAPACITY) return;
    OverlayItem item = overlay_items[gl_WorkGroupID.x];
    vec3 color = unpackUnorm4x8(item.color).rgb;
    if (item.kind == OVERLAY_LINE) {
        draw_line(item.position, uintBitsToFloat(item.detail), color);
    } else if (item.kind == OVERLAY_SPHERE) {
        draw_sphere(item.position, uintBitsToFloat(item.detail.x), color);
    } else {
        bool panel = item.kind == OVERLAY_PANEL;
        vec3 at = panel ? vec3(item.position.xy * vec2(GLYPH_WIDTH, GLYPH_HEIGHT) * float(zoom()), 1.0)
                        : project(frame.view, item.position);
        if (panel && 2 * frame.inspected.y < int(frame.size.y))
            at.y += float(frame.size.y) - item.position.z * float(GLYPH_HEIGHT * zoom());
        if (at.z > 0.0) draw_text(ivec2(clamp(at.xy, -1e6, 1e6)), item.detail, color, panel);
    }
}
