// The screen-space depth-test rim light, after MooaToon: a pixel is on the rim if its neighbour towards the light is
// further away. It needs only a G-buffer's depth and normals, the material's intensity and width, and a light.
#ifndef LAMBENT_RENDER_TOON_RIM_GLSL
#define LAMBENT_RENDER_TOON_RIM_GLSL

#include "render/gbuffer.glsl"
#include "render/toon/rim.h"

// The includer's: the depth that the rim is tested against, in metres along the view axis, and 0 on the sky.
float rim_depth_at(ivec2 pixel);

// How far the test reaches where both the material's width and toon.rim.max_width are 1.
const float RIM_REACH_M = 0.03;

// A material's (intensity, width), from the byte that lmb_pack_rim makes.
vec2 unpack_rim(uint byte) {
    return vec2(byte >> 4u & 15u, byte & 15u) / 15.0;
}

// How many pixels a point at this depth moves for each metre towards the light: (P00 Lx, -P11 Ly) / (2 depth) in UV.
// It is not renormalised, so a light along the view axis moves nothing. An orthographic camera has no 1 / depth.
vec2 pixels_towards(vec3 light, float depth_m) {
    vec2 uv = (light * frame.view.world_from_camera).xy * vec2(0.5, -0.5) / frame.view.half_extent;
    return uv * vec2(frame.size) / (frame.view.orthographic != 0u ? 1.0 : depth_m);
}

// One of the four pixels about a position that counts in whole pixels, with its bilinear weight. Filtering the outcomes
// of four tests, and not their depths, anti-aliases an edge (Reeves, Salesin and Cook 1987).
struct Tap {
    ivec2 pixel;
    float weight;
};

Tap bilinear_tap(vec2 position, int corner) {
    ivec2 side = ivec2(corner & 1, corner >> 1);
    vec2 weights = mix(1.0 - fract(position), fract(position), equal(side, ivec2(1)));
    return Tap(ivec2(floor(position)) + side, weights.x * weights.y);
}

struct RimTest {
    vec2 tap;           // in pixels from the top left
    float tap_depth_m;  // of the pixel nearest to it; 0 on the sky
    float strength;
};

float rim_fade(RimSettings settings, float own_m, float tap_m) {
    return tap_m == 0.0 ? 1.0 : saturate((tap_m - own_m - settings.threshold_m) / max(settings.fade_m, 1e-7));
}

// A floor that is seen at a grazing angle falls away fast enough to pass the depth test, but has no silhouette.
bool continues_plane(PixelSurface own, vec3 position, vec3 facing) {
    const float max_slope = 0.01;
    vec3 offset = position - own.position;
    return abs(dot(offset, own.normal)) < max_slope * length(offset) && dot(facing, own.normal) > 0.7;
}

// `own.normal` is best the triangle's. `light` is the unit vector towards the light.
RimTest test_rim_depth(RimSettings settings, ivec2 pixel, PixelSurface own, float width, vec3 light) {
    vec2 offset = pixels_towards(light, own.depth_m) * RIM_REACH_M * settings.max_width * width * width;
    vec2 at = vec2(pixel) + offset;
    RimTest test = RimTest(at + 0.5, 0.0, 0.0);
    if (any(lessThan(at, vec2(0.0))) || any(greaterThan(at, vec2(frame.size - 1u)))) {
        // The depth buffer ends at the picture's edge, but the scene does not.
        Ray ray = camera_ray(ray_position(pixel) + offset);
        Hit hit = trace(ray, camera_flags(), 0u);
        test.strength = 1.0;
        if (missed(hit)) return test;
        vec3 position = ray.origin + ray.direction * hit.t;
        test.tap_depth_m = project(frame.view, position).z;
        test.strength =
            continues_plane(own, position, own.normal) ? 0.0 : rim_fade(settings, own.depth_m, test.tap_depth_m);
        return test;
    }
    test.tap_depth_m = rim_depth_at(ivec2(test.tap));
    [[unroll]] for (int corner = 0; corner < 4; ++corner) {
        Tap tap = bilinear_tap(at, corner);
        tap.pixel = min(tap.pixel, ivec2(frame.size) - 1);
        float depth_m = rim_depth_at(tap.pixel), fade = rim_fade(settings, own.depth_m, depth_m);
        if (fade > 0.0 && depth_m > 0.0 &&
            continues_plane(own, unproject(ray_position(tap.pixel), depth_m), surface_at(tap.pixel).normal)) {
            fade = 0.0;
        }
        test.strength += tap.weight * fade;
    }
    return test;
}

// The usual rim, for comparison: it follows the normals, and lies on every side whatever the light.
float fresnel_rim(RimSettings settings, vec3 facing, vec3 view) {
    return pow(max(1.0 - abs(dot(facing, view)), 1e-6), settings.fresnel_power);
}

// Radiance to add to the specular term. `irradiance` is the light's, after shadow, with no cosine.
vec3 rim_radiance(RimSettings settings, float strength, float intensity, vec3 base_color, float metallic,
                  vec3 irradiance) {
    vec3 rim = strength * mix(vec3(0.08 * intensity), base_color, metallic) * irradiance;
    return max(mix(vec3(luminance(rim)), rim, settings.saturation), 0.0) * settings.intensity;
}

#endif
