#version 460
// Projects a probe's rays onto spherical harmonics, and adds them to its history.
#define LMB_VOLUME_LAYOUT
#include "gi/light_volume/turn.glsl"
#include "gi/surface_cache/cache.glsl"

layout(local_size_x = 32) in;

// clang-format off
readonly buffer VolumeRays { VolumeRay volume_rays[]; };
// clang-format on

// One over the mean square of each function on the sphere.
const LmbBasis NORMS = LmbBasis(vec4(1.0, 3.0, 3.0, 3.0), vec4(15.0, 15.0, 15.0, 3.75), 1.25);

// (radiance, irradiance from area lights)
mat2x3 light_of(VolumeRay ray) {
    return mat2x3(sanitize(is_lit(ray.cell) ? cache_cells[ray.cell].reflected : ray.sky), sanitize(ray.area_light));
}

void main() {
    uint number = gl_GlobalInvocationID.x;
    if (number >= turn.probes) return;
    mat2x3 mean = mat2x3(0.0);
    float sphere = 0.0;
    for (uint i = 0u; i < VOLUME_RAYS; ++i) {
        VolumeRay ray = volume_rays[number * VOLUME_RAYS + i];
        mean += light_of(ray) * ray.solid_angle;
        sphere += ray.solid_angle;
    }
    mean /= sphere;

    // The mean adds nothing to the higher bands but noise, so they are found without it.
    mat3x4 linear = outerProduct(vec4(1.0, 0.0, 0.0, 0.0), mean * vec2(LMB_COSINE_BANDS.x, 1.0));
    mat3x4 quadratic = mat3x4(0.0);
    vec3 zonal = vec3(0.0);
    for (uint i = 0u; i < VOLUME_RAYS; ++i) {
        VolumeRay ray = volume_rays[number * VOLUME_RAYS + i];
        mat2x3 light = (light_of(ray) - mean) * (ray.solid_angle / sphere);
        LmbBasis basis = lmb_basis(ray.direction, vec3(0.0, 1.0, 1.0));
        vec3 second_band = light * vec2(LMB_COSINE_BANDS.z, 1.0);
        linear += outerProduct(basis.linear * NORMS.linear, light * vec2(LMB_COSINE_BANDS.y, 1.0));
        quadratic += outerProduct(basis.quadratic * NORMS.quadratic, second_band);
        zonal += basis.zonal * NORMS.zonal * second_band;
    }

    VolumeProbe probe = probe_of_turn(number);
    uint index = probe.index;
    float weight = 1.0;
    if (lmb_probes[index].cell == probe.cell)
        weight += lmb_probes[index].weight * history_weight(lmb_probes[index].clock);
    for (int i = 0; i < 3; ++i) {
        lmb_probes[index].linear[i] = mix(lmb_probes[index].linear[i], linear[i], 1.0 / weight);
        lmb_probes[index].quadratic[i] = mix(lmb_probes[index].quadratic[i], quadratic[i], 1.0 / weight);
    }
    lmb_probes[index].zonal = mix(lmb_probes[index].zonal, zonal, 1.0 / weight);
    lmb_probes[index].weight = weight;
    lmb_probes[index].cell = probe.cell;
    lmb_probes[index].clock = history.ticks;
}
