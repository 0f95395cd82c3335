#version 460
// One reflection ray for each listed block. It touches no cell of the cache, so that it can overlap a gather's rays.
#include "gi/reflections/draw.glsl"
#include "gi/reflections/lobes.glsl"

layout(rgba32ui) writeonly uniform uimage2D out_hits;  // the packed direction; then a Hit's t, leaf and instance

void main() {
    FOR_EACH_LISTED(index, traced.list) {
        ivec2 block = listed_block(index), pixel = pixel_of_block(params.blocks, block);
        PixelSurface surface = surface_at(pixel);
        Sampler numbers = numbers_of(block);
        vec2 u = next_2d(numbers);
        uint seed = hash(numbers.index, numbers.seed);
        uint direction = pack_direction(draw_direction(surface.normal, ggx_alpha(gloss_at(pixel).roughness),
                                                       towards_camera(surface.position), u, seed));
        Hit hit = trace(Ray(ray_origin_at(pixel), unpack_direction(direction), 0.0, FAR), TRACE_CLOSEST, ~seed);
        imageStore(out_hits, block, uvec4(direction, floatBitsToUint(hit.t), hit.leaf, hit.instance));
    }
}
