// The field as gather/blocks_main.glsl and strays_main.glsl want it.
#ifndef LAMBENT_GI_PROBE_FIELD_LOOKUP_GLSL
#define LAMBENT_GI_PROBE_FIELD_LOOKUP_GLSL

#include "gi/probe_field/sample.glsl"

BlockLayout block_layout() {
    return field.blocks;
}

vec4 look_up(PixelSurface surface) {
    // The host did not know of a passage, so blocks may come before this frame's links. They leave it to the strays.
    if (LOOKUP_THREADS == 1u && census.cut == CUT_PASSAGE) return vec4(0.0);
    return sample_field(surface.position, surface.normal, towards_camera(surface.position));
}

#endif
