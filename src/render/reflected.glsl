#ifndef LAMBENT_RENDER_REFLECTED_GLSL
#define LAMBENT_RENDER_REFLECTED_GLSL

#include "render/history/pixel_history.glsl"

layout(constant_id = 40) const bool HAS_REFLECTIONS = true;

uniform usampler2D reflections;

// The mean radiance over a pixel's specular lobe. What was not traced is taken to be that of its diffuse lobe.
vec3 reflected_radiance(ivec2 pixel, vec3 irradiance) {
    float share = HAS_REFLECTIONS ? traced_share(gloss_at(pixel)) : 0.0;
    if (share == 0.0) return irradiance / PI;
    vec4 traced = unpack_history(texelFetch(reflections, pixel, 0));
    return mix(irradiance / PI, traced.rgb, traced.w > 0.0 ? share : 0.0);
}

#endif
