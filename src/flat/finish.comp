#version 460
// Smooths the gathered light, and notes whether another bounce would change anything.
#include "flat/layers.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

layout(constant_id = 2) const bool STILL = false;

// clang-format off
layout(push_constant, scalar) uniform Push { FinishParams params; };
writeonly buffer Unsettled { uint unsettled; };
// clang-format on
uniform usampler2D gathered;
layout(rg32ui) uniform uimage2DArray gathered_at_faces;
layout(rg32ui) writeonly uniform uimage2D out_light;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_grid(pixel)) return;
    vec4 own = unpack4(texelFetch(gathered, pixel, 0).xy);
    bool solid = own.a != 0.0;

    vec3 light = own.rgb;
    bool changed = false;
    [[unroll]] for (int i = 0; i < 4; ++i) {
        ivec3 face = face_of(pixel, SIDES[i]);
        ivec2 neighbour = clamp(pixel + SIDES[i], ivec2(0), grid.size - 1);
        vec4 beside = unpack4(texelFetch(gathered, neighbour, 0).xy);
        if (solid == (beside.a != 0.0)) {
            light += params.smoothing * (beside.rgb - own.rgb);
            // Nothing was measured here. Each face is cleared by one pixel.
            if (face.xy == pixel || neighbour == pixel) imageStore(gathered_at_faces, face, uvec4(0u));
        } else if (STILL && !solid) {
            vec3 arriving = unpack4(imageLoad(gathered_at_faces, face).xy).rgb;
            changed = changed || pack_outgoing(matter_at(neighbour), arriving).xy != face_words(face);
        }
    }
    uvec4 texel = pack_texel(light, own.a);
    imageStore(out_light, pixel, texel);

    if (STILL && MEDIA && !solid) {
        changed =
            changed || pack_outgoing(matter_at(pixel), unpack4(texel.xy).rgb).xy != texelFetch(media, pixel, 0).xy;
    }
    if (changed) unsettled = 1u;
}
