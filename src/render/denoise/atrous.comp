#version 460
// One level of the edge-avoiding a-trous wavelet filter, guided by variance
// (Schied et al. 2017, "Spatiotemporal Variance-Guided Filtering").
#include "render/denoise/params.h"
#include "render/denoise/texel.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

// clang-format off
layout(push_constant, scalar) uniform Push { FilterParams params; };
// clang-format on
uniform usampler2D texels;
// Its first two words are packed radiance, so the last level can write an image of that.
writeonly uniform uimage2D out_texels;

const float TOLERANCE = 4.0;  // standard errors

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, frame.size))) return;
    FilterTexel center = unpack_texel(texelFetch(texels, pixel, 0));
    PixelSurface here = PixelSurface(unproject(ray_position(pixel), center.depth_m), center.normal, center.depth_m);

    vec3 light = center.light;
    vec2 sums = vec2(1.0, center.noise * center.noise);  // of weights, and of squared weighted errors
    [[unroll]] for (int i = 0; i < 9; ++i) {
        if (i == 4) continue;
        ivec2 offset = ivec2(i % 3, i / 3) - 1,
              neighbour = clamp(pixel + offset * params.step_size, ivec2(0), ivec2(frame.size) - 1);
        FilterTexel tap = unpack_texel(texelFetch(texels, neighbour, 0));
        // Both pixels' noise counts, so a rare bright sample is spread rather than lost.
        float difference =
            luminance(tap.light - center.light) / max(TOLERANCE * length(vec2(tap.noise, center.noise)), 1e-30);
        float weight = (offset.x * offset.y == 0 ? 0.5 : 0.25) *
                       same_surface(here, neighbour, tap.depth_m, tap.normal) * exp(-difference * difference);
        light += weight * tap.light;
        sums += vec2(weight, weight * weight * tap.noise * tap.noise);
    }
    imageStore(out_texels, pixel,
               pack_texel(FilterTexel(light / sums.x, sqrt(sums.y) / sums.x, center.normal, center.depth_m)));
}
