#version 460
// Turns the layers into faces and media, lit by the previous frame's light: that is one more bounce.
#include "flat/gather.glsl"
#include "flat/layers.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

uniform usampler2D light;
layout(rg32ui) writeonly uniform uimage2DArray out_faces;
layout(rgba32ui) writeonly uniform uimage2D out_media;

vec3 light_before(ivec2 pixel) {
    pixel += grid.in_history;
    return in_grid(pixel) ? unpack4(texelFetch(light, pixel, 0).xy).rgb : vec3(0.0);
}

// A wall that has just moved here was not measured, so it takes the light of the pixel that it faces.
vec3 arriving_before(ivec3 face, ivec2 facing) {
    face.xy += grid.in_history;
    vec4 measured = within(face.xy, grid.size + 1) ? unpack4(imageLoad(gathered_at_faces, face).xy) : vec4(0.0);
    return measured.a != 0.0 ? measured.rgb : light_before(facing);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!within(pixel, grid.size + 1)) return;
    Matter here = matter_at(pixel);

    [[unroll]] for (int axis = 0; axis < 2; ++axis) {
        ivec3 face = ivec3(pixel, axis);
        ivec2 neighbour = pixel - SIDES[2 * axis];
        Matter there = matter_at(neighbour);
        uvec4 texel = pack_texel(here.solid ? here.emission : vec3(0.0), float(here.solid) + float(there.solid));
        if (here.solid != there.solid) {
            texel = pack_outgoing(here.solid ? here : there, arriving_before(face, here.solid ? neighbour : pixel));
        }
        imageStore(out_faces, face, texel);
    }

    if (!in_grid(pixel)) return;
    imageStore(gathered, pixel, pack_texel(vec3(0.0), float(here.solid)));
    if (DIRECTIONS) imageStore(gathered_directions, pixel, vec4(0.0));
    if (MEDIA) {
        uvec2 source = pack_outgoing(here, light_before(pixel)).xy;
        imageStore(out_media, pixel, uvec4(source, pack4(vec4(here.extinction, 0.0))));
    }
}
