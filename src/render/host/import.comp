#version 460
// The host's G-buffer in place of camera rays: writes what camera.comp does.
#include "render/direct_light.glsl"
#include "render/host/decode.glsl"
#include "render/motion.glsl"
#include "render/params.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(constant_id = 70) const bool PICTURE = true;  // else the host shades its own

// clang-format off
layout(push_constant, scalar) uniform Push { CameraParams params; };
// clang-format on
layout(r32f) writeonly uniform image2D out_depth;
layout(r32ui) writeonly uniform uimage2D out_normal;
layout(rg32ui) writeonly uniform uimage2D out_motion;
layout(rg32ui) writeonly uniform uimage2D out_reflectance;
layout(r32ui) writeonly uniform uimage2D out_gloss;
layout(rg32ui) writeonly uniform uimage2D out_direct;
layout(rg32ui) writeonly uniform uimage2D out_lamps;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, frame.size))) return;
    Ray ray = camera_ray(ray_position(pixel));
    float depth_m = decode_depth_m(pixel);

    vec3 normal = vec3(0.0), tint = vec3(0.0), direct = vec3(0.0);
    uvec4 motion;
    uint lobe = 0u;
    if (depth_m == 0.0) {
        motion = pack_motion(ray.origin + 1e6 * ray.direction, vec3(0.0), NONE);
        if (PICTURE && in_viewport(pixel)) direct = sky_background(ray.direction);
    } else {
        vec3 position = unproject(ray_position(pixel), depth_m);
        Surface surface = decode_surface(pixel, -ray.direction);
        normal = surface.normal;
        motion = pack_motion(position, decode_motion(pixel, position, depth_m), 0u);
        tint = params.aov == AOV_ALBEDO ? surface.base_color : reflectance(surface, -ray.direction);
        lobe = pack_gloss(Gloss(specular_albedo(surface, -ray.direction), surface.roughness));
        direct = surface.emission;
        if (PICTURE && params.aov <= AOV_DIRECT) {
            Sampler numbers = Sampler(frame.sample_index, hash(pixel.x, pixel.y));
            uint rays = 0u;
            float traced = params.reflections != 0u ? traced_share(unpack_gloss(lobe)) : 0.0;
            mat2x3 light =
                direct_light(surface, Contact(ray_origin_at(pixel, depth_m), normal, 0.0), -ray.direction,
                             LightChoice(true, params.sky_light != 0u, params.candidates, traced), numbers, rays);
            direct += light * vec2(1.0, params.lamps_apart != 0u ? 0.0 : 1.0);
            if (params.lamps_apart != 0u)
                imageStore(out_lamps, pixel, pack_radiance(light[NEAR_LIGHT] / demodulator(tint)));
        }
    }
    imageStore(out_depth, pixel, vec4(depth_m));
    imageStore(out_normal, pixel, uvec4(pack_direction(normal)));
    imageStore(out_motion, pixel, motion);
    imageStore(out_reflectance, pixel, pack_radiance(tint));
    imageStore(out_gloss, pixel, uvec4(lobe));
    imageStore(out_direct, pixel, pack_radiance(direct));
}
