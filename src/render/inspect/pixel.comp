#version 460
// Records the inspected pixel's surface, and the irradiance that it was shaded with.
#include "render/inspect/pick.glsl"
#include "render/inspect/record.h"
#include "render/radiance.glsl"

layout(local_size_x = 1) in;
layout(constant_id = 9) const bool HAS_GATHER = true;

// clang-format off
writeonly buffer PixelBlock { PixelRecord pixel_record; };
// clang-format on
uniform usampler2D irradiance;

void main() {
    PixelSurface surface = surface_at(frame.inspected);
    vec3 light = HAS_GATHER ? unpack_radiance(texelFetch(irradiance, frame.inspected, 0)) : vec3(0.0);
    pixel_record = PixelRecord(instance_at(frame.inspected), surface.position, surface.normal, light);
}
