#version 460
// The toon rim light on the host's G-buffer, from the suns and each pixel's strongest lamps.
#define TRACE_FILTER
#include "render/host/decode.glsl"
#include "render/inspect/pick.glsl"
#include "render/toon/rim.glsl"
#include "scene/lights.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// clang-format off
layout(push_constant, scalar) uniform Push { HostRimParams params; };
// clang-format on
layout(rg32ui) writeonly uniform uimage2D out_rim;

const uint RIM_LAMPS = 4u;

// A rim is lit from behind, so its own instance casts no shadow on it.
uint own_instance = NONE;

bool trace_filter(Candidate met) {
    return met.instance != own_instance;
}

float rim_depth_at(ivec2 pixel) {
    // Past the viewport nothing is known, and nothing makes a silhouette.
    return texelFetch(depth, min(pixel, ivec2(host.viewport) - 1), 0).x;
}

uvec4 strongest_lamps(vec3 position) {
    LampRanking best = NO_LAMPS;
    for (uint i = 0u; HAS_LAMPS && i < params.lamps; ++i)
        rank_lamp(best, i, luminance(sample_lamp(lamps[i], position, vec2(0.0)).value));
    return best.lamps;
}

vec3 rim_at(ivec2 pixel) {
    PixelSurface place = surface_at(pixel);
    vec2 material = unpack_rim(uint(round(255.0 * decode_channel(host_rim, pixel, host.rim, 0.0))));
    if (place.depth_m == 0.0 || material.x * material.y == 0.0) return vec3(0.0);
    vec3 view = towards_camera(place.position), origin = ray_origin_at(pixel), sum = vec3(0.0);
    Surface surface = decode_surface(pixel, view);
    uvec4 near = strongest_lamps(origin);
    uint instance = instance_at(pixel);
    for (uint i = 0u; i < scene.sun_count + RIM_LAMPS; ++i) {
        LightSample light;
        if (i < scene.sun_count) {
            light = LightSample(suns[i].towards, FAR, suns[i].irradiance, 0.0);
        } else {
            if (!HAS_LAMPS || near[i - scene.sun_count] == NONE) break;
            light = sample_lamp(lamps[near[i - scene.sun_count]], origin, vec2(0.0));
        }
        own_instance = NONE;
        float strength = params.rim.mode == RIM_FRESNEL
                             ? fresnel_rim(params.rim, place.normal, view)
                             : test_rim_depth(params.rim, pixel, place, material.y, light.direction).strength;
        own_instance = instance;
        if (strength > 0.0 && visible(origin, light.direction, light.distance_m, 0u))
            sum += rim_radiance(params.rim, strength, material.x, surface.base_color, surface.metallic, light.value);
    }
    return sum;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, frame.size))) return;
    imageStore(out_rim, pixel, pack_radiance(rim_at(pixel)));
}
