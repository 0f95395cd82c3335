#version 460
// Draws each listed pixel's toon surface, outline and translucent layers over the picture, in MToon's order.
#include "render/toon/params.h"

// clang-format off
layout(push_constant, scalar) uniform Push { ToonShadeParams params; };
    // clang-format on

#include "render/toon/model.glsl"

#include "render/motion.glsl"
#include "render/radiance.glsl"
#include "render/toon/worklist.glsl"

layout(local_size_x = LIST_GROUP) in;

// clang-format off
readonly buffer Hulls { Hull hulls[]; };
// clang-format on
uniform usampler2D outlines;
uniform usampler2D irradiance;
layout(rg32ui) uniform uimage2D out_color;
layout(rg32ui) uniform uimage2D out_matte;
layout(rg32ui) uniform uimage2D out_motion;

// The gather knows only the G-buffer's surface. For what lies over that, the probe's two moments give the irradiance
// as spherical harmonics of order 1 (Ramamoorthi and Hanrahan 2001).
vec3 indirect_irradiance(Fragment fragment, bool in_gbuffer) {
    if (!in_gbuffer && fragment.character != NONE) {
        Moments light = character_lights[fragment.character].bounced;
        return max(0.25 * light.fluence + 0.5 * (fragment.normal * light.flux), 0.0);
    }
    bool gathered = params.has_irradiance != 0u && texelFetch(depth, fragment.pixel, 0).x > 0.0;
    return gathered ? unpack_radiance(texelFetch(irradiance, fragment.pixel, 0)) : vec3(0.0);
}

// Has the film follow this fragment, and not the surface behind it. The rest of the texel stays the surface's.
void claim_motion(Fragment fragment, vec3 moved) {
    uvec4 bits = imageLoad(out_motion, fragment.pixel);
    bits.x = pack_motion(fragment.place.position, moved, 0u).x;
    imageStore(out_motion, fragment.pixel, bits);
}

void shade_pixel(ivec2 pixel) {
    ToonPixel seen = toon_pixel_at(pixel);
    Ray ray = camera_ray(ray_position(pixel));
    float surface_m = texelFetch(depth, pixel, 0).x;
    if (surface_m > 0.0) ray.t_max = -surface_m / dot(ray.direction, frame.view.world_from_camera[2]);
    uint key = HAS_HULLS ? texelFetch(outlines, pixel, 0).x : NONE,
         hull = bitfieldExtract(key, 0, int(params.index_bits));

    draw_count = 0u;
    if (seen.surface.instance != NONE) draws[draw_count++] = Draw(seen.surface, QUEUE_OPAQUE, 0.0);
    if (key != NONE) draws[draw_count++] = Draw(hulls[hull].source, QUEUE_OUTLINE, 0.0);
    if (HAS_LAYERS && seen.layered) {
        // Most layers lie on a surface, and a short ray meets few boxes.
        ray.t_min = max(ray.t_min, ray.t_max * (1.0 - exp2(-float(seen.closeness))));
        collect_layers(ray);
    }

    vec3 color = unpack_radiance(imageLoad(out_color, pixel));
    float covered = 0.0, hidden_t = FAR;
    for (uint drawn = 0u; drawn < draw_count; ++drawn) {
        Draw draw = next_draw();
        if (draw.t > hidden_t) continue;
        bool opaque = draw.queue == QUEUE_OPAQUE, outline = draw.queue == QUEUE_OUTLINE;
        shading_layer = !opaque && !outline;
        BvhTriangle triangle = posed_triangle(draw.source);
        vec3 found = meet_plane(ray, outline ? hulls[hull].corners : mat3(triangle.a, triangle.b, triangle.c));
        if (!outline) found.z = opaque ? ray.t_max : draw.t;
        Fragment fragment = fragment_of(pixel, ray, triangle, found, outline);
        float alpha = opaque ? 1.0 : fragment.base.a;
        if (outline) alpha *= dot(hulls[hull].coverage, vec3(1.0 - found.x - found.y, found.xy));
        if (alpha <= 0.0) continue;

        // The debugger explains the last fragment that outweighs what is under it.
        bool recorded = pixel == frame.inspected && (alpha >= 0.5 || covered == 0.0);
        // An outline takes the shadows of the surface that it was pushed out from, and a layer those of one it lies on.
        const float lying_on_m = 0.03;
        vec3 source = triangle.a + mat2x3(triangle.b - triangle.a, triangle.c - triangle.a) * found.xy;
        ShadowBlock shadows = shared_shadows(source, fragment.character, shading_layer ? lying_on_m : FAR);
        // Where that surface is too thin to have met a ray, a dark line is better than a wait for one.
        if (outline && params.shadows.block > 1u) shadows.character = fragment.character;
        color = mix(color, shade_fragment(fragment, indirect_irradiance(fragment, opaque), shadows, recorded), alpha);
        covered = mix(covered, 1.0, alpha);
        if (!opaque && alpha >= 0.5) claim_motion(fragment, motion_of(triangle, found.xy));
        if (outline ? alpha >= 0.5
                    : shading_layer && (toon_materials[fragment.material].flags & TOON_WRITES_DEPTH) != 0u)
            hidden_t = found.z;
    }
    imageStore(out_color, pixel, pack_radiance(color));
    if (params.has_matte != 0u)
        imageStore(out_matte, pixel,
                   pack_radiance(mix(unpack_radiance(imageLoad(out_matte, pixel)), vec3(1.0), covered)));
}

void main() {
    FOR_EACH_LISTED(i, toon_work) {
        shade_pixel(unpack_pixel(toon_work_pixels[i]));
    }
}
