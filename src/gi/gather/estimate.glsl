// How probes and surfels add rays to their history, pool it with their neighbours, and ask for more.
#ifndef LAMBENT_GI_GATHER_ESTIMATE_GLSL
#define LAMBENT_GI_GATHER_ESTIMATE_GLSL

#include "gi/gather/params.h"
#include "render/frame.glsl"
#include "render/history/history.glsl"
#include "render/history/lag.glsl"

const float RECENT_S = 0.06;
const uint YOUNG_RAYS = 512u;

Estimate new_estimate() {
    return Estimate(vec4(0.0), vec4(0.0), 0.0, 0.0, 1.0, history.ticks, frame.microseconds, 0u);
}

// One ray's part of Estimate::moments.
vec4 moments_of(float weight, vec3 radiance) {
    vec2 term = weight * vec2(1.0, luminance(radiance));
    return vec4(term, term * term);
}

// 1, unless a change has faded the light of an entry that has not yet had its turn since.
float freshness(uint clock) {
    return min(2.0 * history_weight(clock) + 0.02, 1.0);
}

// Of the mean luminance. Stratified rays do somewhat better than this.
float standard_error(vec4 moments) {
    if (moments.z <= 0.0) return 0.0;
    float mean = moments.y / moments.x;
    return sqrt(max(moments.w - mean * mean * moments.z, 0.0)) / moments.x;
}

// The variance of a mean, over that of one ray.
float variance_share(vec4 moments) {
    return moments.x > 0.0 ? moments.z / (moments.x * moments.x) : 1.0;
}

// Factors on the old sums of weight (x) and of weighted light (y). Where the neighbourhood has seen a change, the
// history is cut short, and scaled to meet the recent light.
vec2 kept_history(Estimate old) {
    float kept = history_weight(old.clock);
    if (frame.watchful == 0u || old.lag == 0.0) return vec2(kept);
    kept *= min(time_constant_for(abs(old.lag)) / RECENT_S * old.recent.x / max(old.moments.x, 1e-20), 1.0);
    return kept * vec2(1.0, 1.0 + old.lag);
}

Estimate with_rays(Estimate old, vec4 moments, uint rays, uint evidence_bin) {
    if (frame.watchful != 0u && old.moments.x > 0.0) {
        report_evidence(EVIDENCE_GATHER, evidence_bin, moments.y, moments.x * old.moments.y / old.moments.x);
    }
    vec2 kept = kept_history(old);
    float recent = min(history_weight(old.clock), exp(-1e-6 * float(frame.microseconds - old.microseconds) / RECENT_S));
    return Estimate(old.moments * vec4(kept, kept * kept) + moments,
                    old.recent * vec2(recent, recent * recent).xxyy + moments, old.lag, old.noise,
                    moments.x / max(old.moments.x * kept.x + moments.x, 1e-20), history.ticks, frame.microseconds,
                    old.traced + rays);
}

// A claim on the budget: a floor, so that none sleeps; more while young, then by noise; and more while it lags.
uint need_of(Estimate light) {
    uint youth = 56u * (YOUNG_RAYS - min(light.traced, YOUNG_RAYS)) / YOUNG_RAYS;
    return 4u + (youth > 0u ? 4u + youth : uint(4.0 * min(light.noise, 4.0))) + uint(64.0 * abs(light.lag));
}

// ---- Pooling. Each neighbour comes with a weight: how surely it is on the same surface, and up to date. ----

bool can_pool(Estimate light) {
    return min(light.moments.z, light.recent.z) >= 1e-12;
}

// A few rays that all miss a small light show no variance of their own, so the pool's stands for all.
// Summed, this is (one ray's variance, the mean, 1) times the total weight.
vec3 spread_term(float weight, vec4 moments) {
    float error = standard_error(moments);
    return weight * vec3(error * error / variance_share(moments), moments.y / moments.x, 1.0);
}

float ray_variance(vec3 spread) {
    return spread.x / max(spread.z, 1e-20);
}

float relative_noise(vec3 spread) {
    return sqrt(ray_variance(spread)) * spread.z / max(spread.y, 1e-30);
}

// How far a difference between two means looks like noise. It is the same both ways round, so that light is moved but
// not made or lost.
float agreement(vec3 difference, vec4 moments, vec4 other_moments, vec3 spread, float standard_errors) {
    float error = sqrt(ray_variance(spread) * (variance_share(moments) + variance_share(other_moments)));
    float ratio = luminance(difference) / max(standard_errors * error, 1e-30);
    return exp(-ratio * ratio);
}

// Summed, the argument of significant_change. The pool has enough recent rays to tell a change from noise.
vec3 change_term(float weight, vec4 moments, vec4 recent, vec3 spread) {
    float old = moments.y / moments.x, fresh = recent.y / recent.x, error = standard_error(recent);
    return weight *
           vec3(fresh - old, fresh + old, weight * max(error * error, ray_variance(spread) * variance_share(recent)));
}

float lag_of(vec3 change) {
    return frame.watchful != 0u ? sign(change.x) * significant_change(change) : 0.0;
}

#endif
