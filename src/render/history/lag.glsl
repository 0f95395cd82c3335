#ifndef LAMBENT_RENDER_HISTORY_LAG_GLSL
#define LAMBENT_RENDER_HISTORY_LAG_GLSL

// The part of a difference between fresh and stored light that noise cannot explain, as a fraction of the greater.
// `sums` is (fresh - stored, fresh + stored, the variance of the first). It is rounded, so that the order of a sum
// cannot change a decision.
float significant_change(vec3 sums) {
    float excess = max(abs(sums.x) - 3.0 * sqrt(sums.z), 0.0);
    return excess > 0.0 ? round(128.0 * excess / (0.5 * (sums.y + abs(sums.x)))) / 128.0 : 0.0;
}

// The longest time constant for light that is behind by this fraction: 6 ms for all of it, 0.6 s for 1%.
float time_constant_for(float change) {
    return 0.006 / max(change, 1e-6);
}

#endif
