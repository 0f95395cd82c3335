#ifndef LAMBENT_SCENE_SKY_GLSL
#define LAMBENT_SCENE_SKY_GLSL

#include "gpu/directions.glsl"
#include "scene/bindings.glsl"

vec2 panorama_uv(vec3 direction) {
    float longitude = direction.xz == vec2(0.0) ? 0.0 : atan(direction.x, -direction.z);
    return vec2(0.5 + longitude / (2.0 * PI), atan(length(direction.xz), direction.y) / PI);
}

// Filtered, for the camera.
vec3 sky_background(vec3 direction) {
    if (scene.sky.grid == uvec2(1u)) return sky_cells[0].radiance;
    return textureLod(panorama, panorama_uv(direction), 0.0).rgb * scene.sky.panorama_scale;
}

// Unfiltered, so that a bright texel stays within the cell that is sampled for it.
vec3 sky_radiance(vec3 direction) {
    if (scene.sky.grid == uvec2(1u)) return sky_cells[0].radiance;
    ivec2 size = textureSize(panorama, 0);
    return texelFetch(panorama, min(ivec2(panorama_uv(direction) * vec2(size)), size - 1), 0).rgb *
           scene.sky.panorama_scale;
}

vec3 sky_cell_radiance(vec3 direction) {
    if (scene.sky.grid == uvec2(1u)) return sky_cells[0].radiance;
    uvec2 cell = min(uvec2(panorama_uv(direction) * vec2(scene.sky.grid)), scene.sky.grid - 1u);
    return sky_cells[cell.y * scene.sky.grid.x + cell.x].radiance;
}

// The sky without its excess: what the rays of real-time methods see.
vec3 capped_sky_radiance(vec3 direction) {
    vec3 radiance = sky_cell_radiance(direction);
    return luminance(radiance) > scene.sky.cap ? radiance * (scene.sky.cap / luminance(radiance)) : radiance;
}

// A direction drawn in proportion to the excess, which must be above 0.
vec3 sample_sky_excess(vec2 u) {
    float target = u.x * scene.sky.excess;
    uint first = 0u, last = scene.sky.grid.x * scene.sky.grid.y - 1u;
    while (first < last) {
        uint middle = (first + last) / 2u;
        if (sky_cells[middle].cdf > target) {
            last = middle;
        } else {
            first = middle + 1u;
        }
    }
    float before = first > 0u ? sky_cells[first - 1u].cdf : 0.0;
    float across = saturate((target - before) / max(sky_cells[first].cdf - before, 1e-30));
    vec2 cell = vec2(first % scene.sky.grid.x, first / scene.sky.grid.x), grid = vec2(scene.sky.grid);
    float longitude = 2.0 * PI * ((cell.x + across) / grid.x - 0.5);
    float y = mix(cos(PI * cell.y / grid.y), cos(PI * (cell.y + 1.0) / grid.y), u.y);
    float radius = sqrt(max(1.0 - y * y, 0.0));
    return vec3(radius * sin(longitude), y, -radius * cos(longitude));
}

// Per steradian.
float sky_excess_density(vec3 direction) {
    if (scene.sky.excess == 0.0) return 0.0;
    return max(luminance(sky_cell_radiance(direction)) - scene.sky.cap, 0.0) / scene.sky.excess;
}

#endif
