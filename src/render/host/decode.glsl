// Reading the host's G-buffer, whatever its conventions.
#ifndef LAMBENT_RENDER_HOST_DECODE_GLSL
#define LAMBENT_RENDER_HOST_DECODE_GLSL

#include "render/frame.glsl"
#include "render/host/params.h"
#include "render/radiance.glsl"
#include "scene/surface.glsl"

// clang-format off
uniform HostBlock { HostEncoding host; };
// clang-format on
uniform sampler2D host_depth;
uniform sampler2D host_normals;
uniform sampler2D host_motion;
uniform sampler2D host_roughness;
uniform sampler2D host_metalness;
uniform sampler2D host_specular;
uniform sampler2D host_rim;
uniform sampler2D host_base_color;
uniform sampler2D host_emission;

bool in_viewport(ivec2 pixel) {
    return all(lessThan(uvec2(pixel), host.viewport));
}

// Along the view axis; 0 on the sky. It is rounded towards the camera, so that rays start in front of the surface.
float decode_depth_m(ivec2 pixel) {
    float value = texelFetch(host_depth, pixel, 0).x;
    bool drawn = in_viewport(pixel) && value >= 0.0 && value <= (host.depth.linear != 0u ? FAR : 1.0) &&
                 value != host.depth.far_value;
    precise float from_far =
        (value - host.depth.far_value) + host.depth.nearwards * dot(host.depth.step, vec2(1.0, value));
    vec4 terms = vec4(view_plane(ray_position(pixel)), from_far, 1.0);
    return drawn ? clamp(dot(host.depth.above, terms) / dot(host.depth.below, terms), 1e-20, 1e15) : 0.0;
}

vec3 decode_normal(ivec2 pixel, vec3 fallback) {
    vec3 stored = texelFetch(host_normals, pixel, 0).xyz * host.normal_range.x + host.normal_range.y;
    if (host.octahedral != 0u) stored = direction_from_octahedral(stored.xy);
    return any(isinf(stored)) ? fallback : normalize_or(host.world_from_normal * stored, fallback);
}

// From where a pixel's surface is to where it was, in the world.
vec3 decode_motion(ivec2 pixel, vec3 position, float depth_m) {
    if (host.has_motion == 0u) return vec3(0.0);
    vec3 stored = texelFetch(host_motion, pixel, 0).xyz * host.motion_scale;
    vec2 picture = (ray_position(pixel) + stored.xy + host.motion_offset) * host.last_scale;
    float before_m = host.motion_scale.z != 0.0 ? depth_m + stored.z : project(frame.previous_view, position).z;
    vec3 moved = unproject(frame.previous_view, picture, before_m) - position;
    return any(isnan(moved)) || any(isinf(moved)) ? vec3(0.0) : moved;
}

float decode_channel(sampler2D image, ivec2 pixel, uint channel, float otherwise) {
    return channel == NONE ? otherwise : min(sanitize(vec3(texelFetch(image, pixel, 0)[channel & 3u])).x, 1.0);
}

Surface decode_surface(ivec2 pixel, vec3 view) {
    Surface surface = Surface(decode_normal(pixel, view), vec3(1.0), vec3(0.0), 0.0, 1.0, 0.0, NONE);
    if (host.has_base_color != 0u) surface.base_color = min(sanitize(texelFetch(host_base_color, pixel, 0).rgb), 1.0);
    if (host.emission_scale > 0.0)
        surface.emission = sanitize(texelFetch(host_emission, pixel, 0).rgb * host.emission_scale);
    if (host.roughness == NONE || scene.lambert != 0u) return surface;
    float roughness = dot(host.roughness_range, vec2(decode_channel(host_roughness, pixel, host.roughness, 1.0), 1.0));
    surface.roughness = host.roughness_squared != 0u ? sqrt(roughness) : roughness;
    surface.metallic = decode_channel(host_metalness, pixel, host.metalness, 0.0);
    surface.specular = decode_channel(host_specular, pixel, host.specular, 1.0);
    return surface;
}

#endif
