#version 460
// Adds this frame's rays to a probe's atlases. One group does one probe.
#include "gi/probe_field/budget.glsl"
#include "gi/surface_cache/cache.glsl"
#include "scene/sky.glsl"

const uint GROUP = 64u;
layout(local_size_x = GROUP) in;

const uint MAX_RAYS = 256u;
const float OCCLUSION_MEMORY = 8.0;  // the most weight that an occlusion texel keeps

shared vec4 directions[MAX_RAYS];  // and depth, over MAX_DEPTH_CELLS
shared vec4 radiances[MAX_RAYS];   // times weight, and weight
shared uint backfaces;

vec3 texel_direction(uint texel, uint side) {
    return direction_from_octahedral(2.0 * vec2(texel % side, texel / side) / float(side - 1u) - 1.0);
}

void load_ray(uint i, uint slot, Probe probe) {
    ProbeRay ray = probe_rays[probe.first_packet * field.packet_rays + i];
    vec3 direction = unpack_direction(ray.direction);
    directions[i] = vec4(direction, min(abs(ray.distance_m) / (MAX_DEPTH_CELLS * cell_size_m(probe.level)), 1.0));
    radiances[i] = vec4(0.0);
    if (ray.cell == RAY_SKY) {
        radiances[i] = vec4(capped_sky_radiance(frame_around(unpack_direction(poses[slot].normal)) * direction), 1.0) * ray.weight;
    } else if (is_lit(ray.cell)) {
        radiances[i] = vec4(cache_cells[ray.cell].reflected, 1.0) * ray.weight;
    }
    if (!LINKS && ray.distance_m < 0.0 && probe.traced + i < 256u) atomicAdd(backfaces, 1u);
}

// Dividing by the sum of the cosines, not its expectation, makes uniform light exact from the first ray.
void blend_irradiance(uint slot, uint texel, uint ray_count, float kept) {
    vec3 normal = texel_direction(texel, IRRADIANCE_SIDE);
    uint address = slot * IRRADIANCE_SIDE * IRRADIANCE_SIDE + texel;
    vec4 sum = irradiance_atlas[address] * kept;
    for (uint i = 0u; i < ray_count; ++i) sum += radiances[i] * max(dot(normal, directions[i].xyz), 0.0);
    irradiance_atlas[address] = sum;
}

void blend_occlusion(uint slot, uint texel, uint ray_count, bool first) {
    vec3 axis = texel_direction(texel, OCCLUSION_SIDE);
    // A lobe that ends two texels from its axis.
    float edge = cos(min(2.0 * PI / float(OCCLUSION_SIDE - 1u) * 0.75, 0.5 * PI));
    vec3 sum = vec3(0.0);
    for (uint i = 0u; i < ray_count; ++i) {
        vec4 ray = directions[i];
        float weight = max(dot(axis, ray.xyz) - edge, 0.0) / (1.0 - edge);
        sum += weight * weight * vec3(ray.w, ray.w * ray.w, 1.0);
    }
    uint address = slot * OCCLUSION_SIDE * OCCLUSION_SIDE + texel;
    if (sum.z == 0.0 && !first) return;
    // Until a ray has gone this way, nothing is known to block it.
    vec4 old = first ? vec4(1.0, 0.0, 0.0, 0.0) : unpackUnorm4x8(occlusion_atlas[address]);
    sum += (old.z * OCCLUSION_MEMORY + 1e-3) * vec3(old.x, old.x * old.x + old.y * old.y, 1.0);
    vec2 moments = sum.xy / sum.z;
    occlusion_atlas[address] =
        packUnorm4x8(vec4(moments.x, sqrt(max(moments.y - moments.x * moments.x, 0.0)), sum.z / OCCLUSION_MEMORY, 0.0));
}

void main() {
    uint slot = updated_probes[gl_WorkGroupID.x], lane = gl_LocalInvocationID.x;
    Probe probe = probes[slot];
    uint ray_count = probe.packets * field.packet_rays;
    if (lane == 0u) backfaces = probe.backfaces;
    barrier();
    for (uint i = lane; i < ray_count; i += GROUP) load_ray(i, slot, probe);
    barrier();

    float kept = history_weight(probe.clock);
    for (uint texel = lane; texel < IRRADIANCE_SIDE * IRRADIANCE_SIDE; texel += GROUP) blend_irradiance(slot, texel, ray_count, kept);
    // Once depths are known they need only follow moving geometry.
    if (probe.traced < 1024u || frame.index % 8u == probe_keys[slot / 4u][slot % 4u] % 8u) {
        for (uint texel = lane; texel < OCCLUSION_SIDE * OCCLUSION_SIDE; texel += GROUP) {
            blend_occlusion(slot, texel, ray_count, probe.traced == 0u);
        }
    }
    if (lane != 0u) return;
    probes[slot].traced = probe.traced + ray_count;
    probes[slot].backfaces = backfaces;
    probes[slot].clock = frame.clock;
}
