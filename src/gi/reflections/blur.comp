#version 460
// One level of an a-trous filter over the rays, as wide as the lobe would blur them anyway. It fills the blocks that
// had no ray. The last level replaces the rays' length with the depth of the reflected image behind the surface.
#include "gi/reflections/kin.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(rgba32ui) writeonly uniform uimage2D out_samples;

// The deviation, in pixels, of a blur that is well within the lobe's own: that is about twice alpha in angle, seen at
// the distance of the reflected image.
float blur_pixels(PixelSurface surface, float alpha, float length_m) {
    float pixel_m = view_height_m(surface.position) / float(frame.size.y);
    float camera_m = frame.view.orthographic != 0u ? FAR : distance(surface.position, frame.view.position);
    return 0.6 * alpha / (pixel_m * (1.0 / length_m + 1.0 / camera_m));
}

void main() {
    ivec2 block = ivec2(gl_GlobalInvocationID.xy), pixel = pixel_of_block(params.blocks, block);
    if (any(greaterThanEqual(block, block_count(params.blocks)))) return;
    Gloss lobe = gloss_at(pixel);
    imageStore(out_samples, block, uvec4(0u));
    if (traced_share(lobe) == 0.0) return;
    PixelSurface surface = surface_at(pixel);

    Kin kin[9];
    vec2 inverse_length = vec2(0.0), bend = vec2(0.0);
    [[unroll]] for (int i = 0; i < 9; ++i) {
        kin[i] = kin_at(block + params.step_size * (ivec2(i % 3, i / 3) - 1), pixel, surface, lobe.roughness);
        inverse_length += kin[i].weight * vec2(1.0 / max(kin[i].texel.noise, 1e-10), 1.0);
        bend += kin[i].weight *
                vec2(dot(kin[i].texel.normal - surface.normal, kin[i].apart), dot(kin[i].apart, kin[i].apart));
    }
    if (inverse_length.y == 0.0) return;
    float length_m = min(inverse_length.y / inverse_length.x, 1e4 * surface.depth_m);
    float alpha = lobe.roughness * lobe.roughness, pixels = max(blur_pixels(surface, alpha, length_m), 0.4);
    vec4 sum = vec4(0.0);
    [[unroll]] for (int i = 0; i < 9; ++i) sum +=
        vec4(kin[i].texel.light, 1.0) * blur_weight(kin[i], surface.normal, alpha, pixels);

    // By the mirror equation. A rough surface shows little of an image.
    float image_m =
        (1.0 - smoothstep(0.2, 0.6, lobe.roughness)) / (1.0 / length_m + 2.0 * abs(bend.x) / max(bend.y, 1e-30));
    imageStore(out_samples, block,
               pack_texel(FilterTexel(sum.rgb / sum.w, params.last_level != 0u ? image_m : length_m, surface.normal,
                                      surface.depth_m)));
}
