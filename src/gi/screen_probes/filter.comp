#version 460
// Pools each probe with those about it on the same surface. Its irradiance is blurred only as far as its noise and the
// youth of its history call for; what varies slowly, or matters less, takes the whole pool.
#define SCREEN_WRITABLE
#include "gi/gather/estimate.glsl"
#include "gi/screen_probes/probes.glsl"

// Each of a probe's threads takes one row of tiles.
const int RADIUS = 2, ROWS = 2 * RADIUS + 1;
layout(local_size_x = GROUP_PROBES * ROWS) in;

// clang-format off
layout(std430) writeonly buffer Guides { vec4 guides[]; };
// clang-format on

const float GUIDE_BLEND = 0.2;
const float NEAR_TOLERANCE = 0.2;

struct Pool {
    HemisphereSums sums;
    vec4 near;
    vec3 spread;
    vec2 stored;  // (weight of history, 1)
};

struct Blur {
    vec4 light;
    float occlusion;  // weighted as the light is
    vec3 change;
};

shared Pool pools[GROUP_PROBES][ROWS];
shared Blur blurs[GROUP_PROBES][ROWS];

// Runs a statement for each `other` slot in a row that has some `weight`. `apart` is its offset in tiles.
#define FOR_EACH_NEIGHBOUR(statement)                                                                             \
    for (ivec2 apart = ivec2(-RADIUS, row - RADIUS); site.normal != 0u && apart.x <= RADIUS; ++apart.x) {         \
        for (uint which = 0u; all(lessThan(uvec2(tile + apart), screen.tiles)) && which < TILE_PROBES; ++which) { \
            uint other = slot_of(tile + apart, which);                                                            \
            if (which > 0u && sites[other].normal == 0u) break;                                                   \
            float weight = affinity(sites[other], site.position, normal, unit_m);                                 \
            if (weight > 0.0 && probe_samples[other].moments.z > 1e-12) statement                                 \
        }                                                                                                         \
    }

float near_share(uint slot) {
    return probe_samples[slot].near.w / max(probe_samples[slot].sums.light.w, 1e-20);
}

void add(inout Pool pool, Pool more) {
    add(pool.sums, more.sums);
    pool = Pool(pool.sums, pool.near + more.near, pool.spread + more.spread, pool.stored + more.stored);
}

// The variance, in tiles squared, of the Gaussian that brings the noise of the pixels' history down to what is
// tolerated.
float blur_variance(Pool pool) {
    float rays_wanted = pow(relative_noise(pool.spread) / screen.tolerated_noise + 1e-3, 2.0);
    float frames = 1.0 + 2.0 * pool.stored.x / pool.stored.y;  // an exponential mean is worth twice its weight
    // However noisy, an old history is not blurred far.
    float widest = clamp(40.0 / frames, 0.5, 4.0);
    // Bilinear interpolation alone averages 9 / 4 probes, and a Gaussian 4 pi variance more.
    return clamp((rays_wanted / (frames * float(TILE_RAYS)) - 2.25) / (4.0 * PI), 0.05, widest);
}

void main() {
    uint own = gl_LocalInvocationID.x % GROUP_PROBES, index = gl_WorkGroupID.x * GROUP_PROBES + own;
    uint slot = index < placed.count ? placed_slots[index] : 0u;
    int row = int(gl_LocalInvocationID.x / GROUP_PROBES);
    ProbeSite site = ProbeSite(vec3(0.0), 0u);
    if (index < placed.count) site = sites[slot];
    ivec2 tile = tile_of(slot);
    vec3 normal = unpack_direction(site.normal);
    float unit_m = spacing_m(site.position);

    Pool pool = Pool(NO_RAYS, vec4(0.0), vec3(0.0), vec2(0.0));
    FOR_EACH_NEIGHBOUR({
        ProbeSamples samples = probe_samples[other];
        add(pool, Pool(scaled(samples.sums, vec2(weight)), weight * samples.near, spread_term(weight, samples.moments),
                       weight * vec2(samples.stored.y, 1.0)));
    })
    pools[own][row] = pool;
    barrier();
    pool = pools[own][0];
    [[unroll]] for (int i = 1; i < ROWS; ++i) add(pool, pools[own][i]);

    float falloff = -0.5 / blur_variance(pool);
    Blur blur = Blur(vec4(0.0), 0.0, vec3(0.0));
    FOR_EACH_NEIGHBOUR({
        vec2 stored = probe_samples[other].stored;
        // A probe in a crease and one in the open differ by more than noise.
        float unlike = (near_share(other) - near_share(slot)) / NEAR_TOLERANCE;
        vec4 light = probe_samples[other].sums.light *
                     (weight * (exp(falloff * dot(vec2(apart), vec2(apart)) - unlike * unlike) + 1e-6));
        blur.light += light;
        blur.occlusion += light.w * probe_samples[other].occlusion;
        if (stored.y > 0.0)
            blur.change +=
                change_term(weight, vec4(1.0, stored.x, 0.0, 0.0), probe_samples[other].moments, pool.spread);
    })
    blurs[own][row] = blur;
    barrier();
    if (row != 0 || site.normal == 0u) return;
    [[unroll]] for (int i = 1; i < ROWS; ++i) {
        blur = Blur(blur.light + blurs[own][i].light, blur.occlusion + blurs[own][i].occlusion,
                    blur.change + blurs[own][i].change);
    }

    vec3 mean = mean_radiance(pool.sums), contrast = vec3(0.0);
    // With E = mix(far, near, occlusion), dE / d occlusion is near - far. One phantom ray keeps a few from deciding it.
    vec4 far = pool.sums.light - pool.near;
    if (luminance(mean) > 0.0) {
        contrast = ((pool.near.rgb + mean) / (pool.near.w + 1.0) - (far.rgb + mean) / (far.w + 1.0)) /
                   max(mean, 0.01 * luminance(mean));
    }
    probe_lights[slot] =
        blur.light.w > 0.0
            ? pack_light(ProbeLight(PI * blur.light.rgb / blur.light.w, rotation_gradient(pool.sums, normal),
                                    lag_of(blur.change), contrast, blur.occlusion / blur.light.w))
            : uvec4(0u);
    if (slot >= tile_count()) return;
    float total = luminance(pool.sums.light.rgb);
    guides[slot] =
        total > 0.0 ? mix(last_guide(motion_at(pixel_of(site))), pool.sums.guide / total, GUIDE_BLEND) : vec4(0.0);
}
