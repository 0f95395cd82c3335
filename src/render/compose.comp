#version 460
// This frame's picture: direct light plus the gather's, or the output that was asked for.
#include "render/gbuffer.glsl"
#include "render/params.h"
#include "render/radiance.glsl"
#include "render/reflected.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(constant_id = 8) const uint AOV = AOV_COLOR;
layout(constant_id = 9) const bool HAS_GATHER = true;
layout(constant_id = 10) const bool LAMPS_APART = true;

uniform usampler2D reflectance;
uniform usampler2D direct;
uniform usampler2D lamp_light;
uniform usampler2D irradiance;
layout(rg32ui) writeonly uniform uimage2D out_color;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, frame.size))) return;
    PixelSurface surface = surface_at(pixel);
    vec3 tint = unpack_radiance(texelFetch(reflectance, pixel, 0));
    vec3 color = vec3(0.0);
    if (AOV == AOV_COLOR || AOV == AOV_DIRECT) color = unpack_radiance(texelFetch(direct, pixel, 0));
    if (LAMPS_APART && surface.depth_m > 0.0)
        color += demodulator(tint) * unpack_radiance(texelFetch(lamp_light, pixel, 0));
    if (HAS_GATHER && surface.depth_m > 0.0) {
        vec3 light = unpack_radiance(texelFetch(irradiance, pixel, 0));
        vec3 specular = HAS_REFLECTIONS ? min(gloss_at(pixel).albedo, tint) : vec3(0.0);
        color += (tint - specular) / PI * light + specular * reflected_radiance(pixel, light);
    }
    if (HAS_GATHER && AOV >= AOV_IRRADIANCE) color = unpack_radiance(texelFetch(irradiance, pixel, 0));
    if (AOV == AOV_ALBEDO) color = tint;
    // Packed radiance has no sign; present.comp restores it.
    if (AOV == AOV_NORMAL) color = 1.0 + (surface.depth_m > 0.0 ? surface.normal : vec3(0.0));
    if (AOV == AOV_DEPTH) color = vec3(surface.depth_m);
    imageStore(out_color, pixel, pack_radiance(color));
}
