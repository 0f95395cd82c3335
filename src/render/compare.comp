#version 460
// For the error view: the luminances of this frame's picture and of a path-traced sample, for the film to average.
#include "render/frame.glsl"
#include "render/radiance.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

uniform usampler2D color;
uniform usampler2D truth;
layout(rg32ui) writeonly uniform uimage2D out_pair;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, frame.size))) return;
    vec2 pair = vec2(luminance(unpack_radiance(texelFetch(color, pixel, 0))),
                     luminance(unpack_radiance(texelFetch(truth, pixel, 0))));
    imageStore(out_pair, pixel, pack_radiance(vec3(pair, 0.0)));
}
