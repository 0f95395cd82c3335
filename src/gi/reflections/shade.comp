#version 460
// The light that each listed block's ray has found.
#include "gi/reflections/follow.glsl"
#include "gi/reflections/lobes.glsl"
#include "render/denoise/texel.glsl"
#include "render/motion.glsl"

uniform usampler2D hits;
uniform usampler2D last_history;
layout(rgba32ui) writeonly uniform uimage2D out_samples;  // filter texels, with the ray's length in place of noise

Hit unpack_hit(uvec4 bits, Ray ray) {
    Hit hit = Hit(uintBitsToFloat(bits.y), bits.z, bits.w, vec2(0.0));
    if (missed(hit)) return hit;
    BvhTriangle triangle = triangle_of(hit);
    hit.barycentrics = meet_plane(ray, mat3(triangle.a, triangle.b, triangle.c)).xy;
    return hit;
}

void main() {
    FOR_EACH_LISTED(index, traced.list) {
        ivec2 block = listed_block(index), pixel = pixel_of_block(params.blocks, block);
        float roughness = gloss_at(pixel).roughness;
        PixelSurface surface = surface_at(pixel);
        uvec4 bits = texelFetch(hits, block, 0);
        float spread = frame.view.orthographic != 0u ? 0.0 : frame.view.half_extent.y / float(frame.size.y);
        LobeRay lobe = lobe_ray_along(Ray(ray_origin_at(pixel), unpack_direction(bits.x), 0.0, FAR), surface.normal,
                                      roughness, towards_camera(surface.position), spread);
        vec3 guess = unpack_radiance(
            texelFetch(last_history, clamp(ivec2(motion_at(pixel).picture), ivec2(0), ivec2(frame.size) - 1), 0));
        Sampler numbers = numbers_of(block);
        next_2d(numbers);  // which drew the ray
        vec4 found = follow(lobe, unpack_hit(bits, lobe.ray), roughness, guess, params.visit_chance, numbers);
        imageStore(out_samples, block, pack_texel(FilterTexel(found.rgb, found.w, surface.normal, surface.depth_m)));
    }
}
