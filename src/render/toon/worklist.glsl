// The pixels that toon/shade has work in.
#ifndef LAMBENT_RENDER_TOON_WORKLIST_GLSL
#define LAMBENT_RENDER_TOON_WORKLIST_GLSL

#include "gpu/containers.glsl"

// clang-format off
buffer ToonWork { WorkList toon_work; uint toon_work_pixels[]; };
// clang-format on

void list_toon_pixel(ivec2 pixel) {
    uint index;
    LIST_APPEND(toon_work, index, LIST_GROUP);
    toon_work_pixels[index] = pack_pixel(pixel);
}

#endif
