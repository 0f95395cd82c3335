#ifndef LAMBENT_GI_PROBE_FIELD_CLIENT_GLSL
#define LAMBENT_GI_PROBE_FIELD_CLIENT_GLSL

#include "gi/probe_field/field.glsl"
#include "render/gbuffer.glsl"

// The way back to the camera is known to be free, so a client there is on the visible side of every wall, even if
// the G-buffer's depth is a little off.
Client client_of_pixel(ivec2 pixel) {
    PixelSurface surface = surface_at(pixel);
    vec3 position = unproject(ray_position(pixel), surface.depth_m * (1.0 - field.depth_tolerance));
    return Client(position, pack_direction(surface.normal));
}

#endif
