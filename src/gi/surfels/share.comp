#version 460
// Pools each updated surfel with those about it. Light is shared as far as the differences look like noise. The result
// is kept apart from the history, so the blur never compounds.
#define SURFELS_WRITABLE
#include "gi/gather/packets.glsl"
#include "gi/gather/team.glsl"
#include "gi/surfels/sample.glsl"

const float POOL_RADII = 2.0;
// Scattered points sample fine shadows unevenly, which more rays do not mend. A difference of this share of the sum is
// taken for that.
const float SAMPLING_ERROR = 0.15;
const float REDUNDANT_COVERAGE = 1.1;
const uint SHARE = CELL_SURFELS / TEAM_THREADS;

bool is_older(uint slot, uint than) {
    return surfels[slot].born != surfels[than].born ? surfels[slot].born < surfels[than].born
                                                    : surfels[slot].seed < surfels[than].seed;
}

void main() {
    PacketRun run = team_run();
    SurfelDisc disc = discs[run.slot];
    SurfelQuery query = query_at(disc.position, unpack_direction(disc.normal)), wide = query;
    wide.radius_m *= POOL_RADII;
    uvec2 listed = run.count > 0u ? listed_about(disc.position) + uvec2(team_lane(), 0u) : uvec2(0u);

    float weights[SHARE];
    vec4 sums = vec4(0.0);  // the spread, and the coverage by older surfels
    for (uint i = 0u; listed.x + i * TEAM_THREADS < listed.y; ++i) {
        uint other = grid[listed.x + i * TEAM_THREADS];
        weights[i] = 0.0;
        if (other == run.slot) continue;
        Cover cover = cover_of(other, wide);
        if (cover.sight == 0.0) continue;
        if (is_older(other, run.slot)) sums.w += coverage_of(cover_of(other, query));
        if (!can_pool(surfels[other].light)) continue;
        weights[i] = cover.falloff * pow(cover.facing, 8.0) * freshness(surfels[other].light.clock);
        sums.xyz += spread_term(weights[i], surfels[other].light.moments);
    }
    Estimate estimate = surfels[run.slot].light;
    HemisphereSums own = surfels[run.slot].sums;
    bool lit = can_pool(estimate);
    sums = team_sum(sums);
    vec3 spread = sums.xyz + (lit ? spread_term(1.0, estimate.moments) : vec3(0.0)), change = vec3(0.0);

    vec4 light = vec4(0.0), gradient = vec4(0.0);
    for (uint i = 0u; listed.x + i * TEAM_THREADS < listed.y; ++i) {
        if (weights[i] == 0.0) continue;
        uint slot = grid[listed.x + i * TEAM_THREADS];
        HemisphereSums other = surfels[slot].sums;
        vec4 moments = surfels[slot].light.moments;
        vec3 difference = mean_radiance(other) - mean_radiance(own);
        float contrast =
            luminance(difference) / (SAMPLING_ERROR * luminance(mean_radiance(other) + mean_radiance(own)) + 1e-30);
        float weight =
            params.smoothing > 0.0
                ? weights[i] * max(agreement(difference, estimate.moments, moments, spread, params.smoothing),
                                   exp(-contrast * contrast))
                : 0.0;
        light += vec4(mean_radiance(other), 1.0) * weight;
        gradient += vec4(rotation_gradient(other, query.normal), 1.0) * weights[i];
        change += change_term(weights[i], moments, surfels[slot].light.recent, spread);
    }
    light = team_sum(light) + vec4(mean_radiance(own), 1.0);
    gradient = team_sum(gradient) + vec4(rotation_gradient(own, query.normal), 1.0);
    change = team_sum(change);
    if (run.count == 0u || team_lane() != 0u || !lit) return;
    change += change_term(1.0, estimate.moments, estimate.recent, spread);
    surfel_lights[run.slot] = pack_light(SurfelLight(PI * light.rgb / light.w, gradient.xyz / gradient.w,
                                                     clamp(own.light.w / 128.0, 0.01, 1.0), history.ticks));
    surfels[run.slot].light.lag = lag_of(change);
    surfels[run.slot].light.noise = relative_noise(spread);
    surfels[run.slot].redundant = uint(sums.w > REDUNDANT_COVERAGE);
}
