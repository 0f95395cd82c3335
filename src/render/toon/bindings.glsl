// The toon materials and characters, and what the camera saw of them.
#ifndef LAMBENT_RENDER_TOON_BINDINGS_GLSL
#define LAMBENT_RENDER_TOON_BINDINGS_GLSL

#include "render/toon/params.h"
#include "scene/material.glsl"

layout(constant_id = 60) const bool HAS_TOON = true;
layout(constant_id = 61) const bool HAS_LAYERS = true;
layout(constant_id = 62) const bool HAS_HULLS = true;
layout(constant_id = 63) const bool HAS_SCENERY = true;

// clang-format off
readonly buffer ToonMaterials { ToonMaterial toon_materials[]; };  // parallel to `materials`
readonly buffer ToonInstances { ToonInstance toon_instances[]; };  // parallel to `instances`
// clang-format on
uniform usampler2D toon_pixels;

struct ToonPixel {
    SceneTriangle surface;  // the opaque one; its instance is NONE unless it is toon
    bool layered;
    uint closeness;  // 0 to 7: every layer is within 2^-closeness of the surface's depth, in front of it
    bool hair;       // whether what is at `front_m` casts a hair shadow
    float front_m;   // the depth of the first translucent layer, or else of the surface; 0 on the sky
    float hulls_m;   // hulls that are deeper than this are hidden
};

uvec4 pack_toon_pixel(ToonPixel seen) {
    return uvec4(seen.surface.instance,
                 seen.surface.triangle << 5u | seen.closeness << 2u | uint(seen.layered) << 1u | uint(seen.hair),
                 floatBitsToUint(vec2(seen.front_m, seen.hulls_m)));
}

ToonPixel toon_pixel_at(ivec2 pixel) {
    uvec4 bits = texelFetch(toon_pixels, pixel, 0);
    return ToonPixel(SceneTriangle(bits.x, bits.y >> 5u), (bits.y & 2u) != 0u, bits.y >> 2u & 7u, (bits.y & 1u) != 0u,
                     uintBitsToFloat(bits.z), uintBitsToFloat(bits.w));
}

// Whether the camera puts it on the list of pixels to shade.
bool shows_toon(ToonPixel seen) {
    return seen.surface.instance != NONE || seen.layered;
}

uint toon_flags(uint triangle) {
    return toon_materials[triangles[triangle].material].flags;
}

bool is_layer(SceneTriangle source) {
    return HAS_LAYERS && (toon_flags(source.triangle) & TOON_LAYER) != 0u &&
           toon_instances[source.instance].character != NONE;
}

#endif
