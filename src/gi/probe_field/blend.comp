#version 460
// Adds this frame's rays to a probe's atlases. One group does one probe, and each thread a few texels of both maps.
#include "gi/gather/rays.glsl"
#include "gi/probe_field/budget.glsl"

const uint GROUP = 32u;
layout(local_size_x = GROUP) in;

const uint IRRADIANCE_TEXELS = IRRADIANCE_SIDE * IRRADIANCE_SIDE;
const uint OCCLUSION_TEXELS = OCCLUSION_SIDE * OCCLUSION_SIDE;
const uint IRRADIANCE_SHARE = (IRRADIANCE_TEXELS + GROUP - 1u) / GROUP;
const uint OCCLUSION_SHARE = (OCCLUSION_TEXELS + GROUP - 1u) / GROUP;
const float OCCLUSION_MEMORY = 16.0;  // the most weight that an occlusion texel keeps

struct LitRay {
    uint direction;  // packed
    uint halves;     // weight, and depth over MAX_DEPTH_CELLS
    vec3 radiance;
};

shared LitRay batch[GROUP];
shared uint backfaces;

vec3 texel_direction(uint texel, uint side) {
    return direction_from_octahedral(2.0 * vec2(texel % side, texel / side) / float(side - 1u) - 1.0);
}

LitRay light_ray(uint number, PacketRun run, Probe probe) {
    GatherRay ray = gather_rays[run.first * field.budget.packet_rays + number];
    vec4 light =
        light_of(ray, frame_around(unpack_direction(poses[run.slot].normal)) * unpack_direction(ray.direction));
    if (!LINKS && ray.distance_m < 0.0 && probe.light.traced + number < BACKFACE_RAYS) atomicAdd(backfaces, 1u);
    float depth = min(abs(ray.distance_m) / (MAX_DEPTH_CELLS * cell_size_m(probe.level)), 1.0);
    return LitRay(ray.direction, packHalf2x16(vec2(light.w, depth)), light.rgb);
}

// `sum` is of weight * (depth, depth^2, 1).
void store_occlusion(uint address, vec3 sum, bool first) {
    // Until a ray has gone this way, nothing is known to block it.
    vec4 old = first ? vec4(1.0, 0.0, 0.0, 0.0) : unpackUnorm4x8(occlusion_atlas[address]);
    sum += (old.z * OCCLUSION_MEMORY + 1e-3) * vec3(old.x, dot(old.xy, old.xy), 1.0);
    vec2 moments = sum.xy / sum.z;
    float deviation = sqrt(max(moments.y - moments.x * moments.x, 0.0));
    occlusion_atlas[address] = packUnorm4x8(vec4(moments.x, deviation, sum.z / OCCLUSION_MEMORY, 0.0));
}

void main() {
    PacketRun run = packet_runs[gl_WorkGroupID.x];
    uint slot = run.slot, lane = gl_LocalInvocationID.x;
    Probe probe = probes[slot];
    uint ray_count = run.count * field.budget.packet_rays;
    if (lane == 0u) backfaces = probe.backfaces;

    vec3 normals[IRRADIANCE_SHARE], axes[OCCLUSION_SHARE], depths[OCCLUSION_SHARE];
    vec4 light[IRRADIANCE_SHARE];
    [[unroll]] for (uint i = 0u; i < IRRADIANCE_SHARE; ++i) {
        normals[i] = texel_direction(i * GROUP + lane, IRRADIANCE_SIDE);
        light[i] = vec4(0.0);
    }
    [[unroll]] for (uint i = 0u; i < OCCLUSION_SHARE; ++i) {
        axes[i] = texel_direction(i * GROUP + lane, OCCLUSION_SIDE);
        depths[i] = vec3(0.0);
    }
    vec4 moments = vec4(0.0);
    // An occlusion texel's lobe ends a texel and a half from its axis.
    float edge = cos(1.5 * PI / float(OCCLUSION_SIDE - 1u));

    for (uint first = 0u; first < ray_count; first += GROUP) {
        barrier();
        if (first + lane < ray_count) batch[lane] = light_ray(first + lane, run, probe);
        barrier();
        for (uint r = 0u; r < min(ray_count - first, GROUP); ++r) {
            LitRay ray = batch[r];
            vec3 direction = unpack_direction(ray.direction);
            vec2 halves = unpackHalf2x16(ray.halves);
            moments += moments_of(halves.x * max(direction.z, 0.0), ray.radiance);
            // Dividing by the sum of the cosines, not by its expectation, makes uniform light exact from the first ray.
            [[unroll]] for (uint i = 0u; i < IRRADIANCE_SHARE; ++i) {
                light[i] += vec4(ray.radiance, 1.0) * (halves.x * max(dot(normals[i], direction), 0.0));
            }
            [[unroll]] for (uint i = 0u; i < OCCLUSION_SHARE; ++i) {
                float weight = max(dot(axes[i], direction) - edge, 0.0) / (1.0 - edge);
                depths[i] += weight * weight * vec3(halves.y, halves.y * halves.y, 1.0);
            }
        }
    }

    vec2 kept = kept_history(probe.light);
    [[unroll]] for (uint i = 0u; i < IRRADIANCE_SHARE; ++i) {
        uint texel = i * GROUP + lane, address = slot * IRRADIANCE_TEXELS + texel;
        if (texel < IRRADIANCE_TEXELS) irradiance_atlas[address] = irradiance_atlas[address] * kept.yyyx + light[i];
    }
    [[unroll]] for (uint i = 0u; i < OCCLUSION_SHARE; ++i) {
        uint texel = i * GROUP + lane;
        if (texel < OCCLUSION_TEXELS)
            store_occlusion(slot * OCCLUSION_TEXELS + texel, depths[i], probe.light.traced == 0u);
    }
    if (lane != 0u) return;
    probes[slot].light = with_rays(probe.light, moments, ray_count, slot);
    probes[slot].backfaces = backfaces;
}
