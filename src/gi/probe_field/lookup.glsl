// The field as gather/blocks_main.glsl and strays_main.glsl want it.
#ifndef LAMBENT_GI_PROBE_FIELD_LOOKUP_GLSL
#define LAMBENT_GI_PROBE_FIELD_LOOKUP_GLSL

#include "gi/probe_field/sample.glsl"

BlockLayout block_layout() {
    return field.blocks;
}

vec4 look_up(PixelSurface surface) {
    return sample_field(surface.position, surface.normal, towards_camera(surface.position));
}

#endif
