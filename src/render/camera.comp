#version 460
// Camera rays in place of a rasteriser: writes the G-buffer, and emission with direct light.
#include "render/toon/hand_over.glsl"

#include "render/direct_light.glsl"
#include "render/motion.glsl"
#include "render/params.h"
#include "render/radiance.glsl"
#include "scene/unlit.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// clang-format off
layout(push_constant, scalar) uniform Push { CameraParams params; };
// clang-format on
layout(r32f) writeonly uniform image2D out_depth;
layout(r32ui) writeonly uniform uimage2D out_normal;
layout(rg32ui) writeonly uniform uimage2D out_motion;
layout(rg32ui) writeonly uniform uimage2D out_reflectance;
layout(r32ui) writeonly uniform uimage2D out_gloss;
layout(rg32ui) writeonly uniform uimage2D out_direct;
layout(rg32ui) writeonly uniform uimage2D out_lamps;  // their light over the reflectance

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, frame.size))) return;
    Sampler numbers = Sampler(frame.sample_index, hash(pixel.x, pixel.y));
    Ray ray = camera_ray(ray_position(pixel));
    Hit hit = trace(ray, camera_flags(), hash(numbers.seed, numbers.index));
    bool toon = hand_over_toon(pixel, ray, hit);

    float depth_m = 0.0;
    vec3 normal = vec3(0.0), tint = vec3(0.0), direct = vec3(0.0);
    uvec4 motion;
    uint lobe = 0u;
    vec3 through = pane_transmittance(Ray(ray.origin, ray.direction, ray.t_min, hit.t), camera_flags());
    if (missed(hit)) {
        motion = pack_motion(ray.origin + 1e6 * ray.direction, vec3(0.0), NONE);  // the sky is as good as 1000 km away
        direct = sky_background(ray.direction);
    } else {
        Contact contact = contact_of(ray, hit);
        // Half a pixel, since the jitter filters too; stretched on a slope by the root of its area.
        float slope = inversesqrt(max(-dot(contact.normal, ray.direction), 0.05));
        float width_m = 0.5 * slope * view_height_m(contact.position) / float(frame.size.y);
        Surface surface = surface_of(hit, contact, width_m, scene.lambert != 0u);
        if (is_unlit(hit) && params.aov != AOV_ALBEDO) show_unlit(surface);
        depth_m = max(-dot(ray.direction, frame.view.world_from_camera[2]) * contact.t, 1e-20);
        normal = surface.normal;
        motion = pack_motion(contact.position, motion_of(hit), triangle_of(hit).instance);
        tint = params.aov == AOV_ALBEDO ? surface.base_color : through * reflectance(surface, -ray.direction);
        lobe = pack_gloss(Gloss(through * specular_albedo(surface, -ray.direction), surface.roughness));
        direct = surface.emission;
        uint rays = 0u;
        if (toon && params.lamps_apart != 0u) imageStore(out_lamps, pixel, pack_radiance(vec3(0.0)));
        if (params.aov <= AOV_DIRECT && !toon) {
            float traced = params.reflections != 0u ? traced_share(unpack_gloss(lobe)) : 0.0;
            mat2x3 light =
                direct_light(surface, contact, -ray.direction,
                             LightChoice(true, params.sky_light != 0u, params.candidates, traced), numbers, rays);
            direct += light * vec2(1.0, params.lamps_apart != 0u ? 0.0 : 1.0);
            if (params.lamps_apart != 0u)
                imageStore(out_lamps, pixel, pack_radiance(through * light[NEAR_LIGHT] / demodulator(tint)));
        }
    }
    imageStore(out_depth, pixel, vec4(depth_m));
    imageStore(out_normal, pixel, uvec4(pack_direction(normal)));
    imageStore(out_motion, pixel, motion);
    imageStore(out_reflectance, pixel, pack_radiance(tint));
    imageStore(out_gloss, pixel, uvec4(lobe));
    imageStore(out_direct, pixel, pack_radiance(through * direct));
}
