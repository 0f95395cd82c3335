#version 460
// Cuts the view out of the grid. The light is solved on whole pixels of the world, and only shifted here, so scrolling
// cannot make it shimmer.
#include "flat/layers.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(constant_id = 2) const uint SHOW = SHOW_COLOR;

// clang-format off
layout(push_constant, scalar) uniform Push { ComposeParams params; };
// clang-format on
uniform usampler2D light;
uniform usampler2D gathered;
uniform usampler2DArray gathered_at_faces;
uniform sampler2D gathered_directions;
uniform sampler2D distances;
writeonly uniform image2D out_image;

// A wall shows the brightest of its nearest faces, fading with the depth below it.
vec3 wall_color(ivec2 pixel) {
    Matter wall = matter_at(pixel);
    vec4 nearest = vec4(0.0);
    for (int depth = 0; depth < params.wall_depth && nearest.a == 0.0 && wall.albedo != vec3(0.0); ++depth) {
        [[unroll]] for (int i = 0; i < 4; ++i) {
            ivec3 face = face_of(clamp(pixel + depth * SIDES[i], ivec2(0), grid.size - 1), SIDES[i]);
            vec4 arriving = unpack4(texelFetch(gathered_at_faces, face, 0).xy);
            arriving.rgb *= 1.0 - float(depth) / float(params.wall_depth);
            if (arriving.a != 0.0 && luminance(arriving.rgb) >= luminance(nearest.rgb)) nearest = arriving;
        }
    }
    return outgoing(wall, nearest.rgb);
}

vec3 value_at(ivec2 pixel) {
    pixel = clamp(pixel, ivec2(0), grid.size - 1);
    if (SHOW == SHOW_DISTANCE) return texelFetch(distances, pixel, 0).rrr;
    if (SHOW == SHOW_DIRECTION) {
        float total = luminance(unpack4(texelFetch(gathered, pixel, 0).xy).rgb);
        return vec3(total > 0.0 ? texelFetch(gathered_directions, pixel, 0).xy / total : vec2(0.0), 0.0);
    }
    vec4 value = unpack4(texelFetch(light, pixel, 0).xy);
    return SHOW == SHOW_COLOR && value.a != 0.0 ? wall_color(pixel) : value.rgb;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!within(pixel, imageSize(out_image))) return;
    vec3 sum = vec3(0.0);
    int taps = params.fraction == vec2(0.0) ? 1 : 4;
    for (int i = 0; i < taps; ++i) {
        ivec2 offset = ivec2(i & 1, i >> 1);
        vec2 weight = mix(1.0 - params.fraction, params.fraction, bvec2(offset));
        sum += weight.x * weight.y * value_at(pixel + params.corner + offset);
    }
    if (params.biased != 0u) sum = 0.5 + 0.5 * sum;
    imageStore(out_image, pixel, vec4(min(sum, params.limit), 1.0));
}
