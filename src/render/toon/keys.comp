#version 460
// Averages each character's probe over time, and finds its key lights. A group takes one character.
#include "gpu/directions.glsl"
#include "render/history/history.glsl"
#include "render/toon/moments.glsl"

layout(local_size_x = PROBE_GROUP) in;

// clang-format off
layout(push_constant, scalar) uniform Push { ProbeParams params; };
readonly buffer Partials { ProbeSums partials[]; };
buffer CharacterLights { CharacterLight character_lights[]; };
// clang-format on

// One directional light has as much flux as fluence, and light from all sides has none. So the flux is the key, and
// what is left of the fluence is the fill. Each channel is split apart, which keeps a warm key warm in a cool room.
KeyLight split(Moments light, float contrast) {
    vec3 flux = light.flux * vec3(luminance(vec3(1, 0, 0)), luminance(vec3(0, 1, 0)), luminance(vec3(0, 0, 1)));
    vec3 direction = normalize_or(flux / max(luminance(light.fluence), 1e-30), vec3(0.0, 1.0, 0.0));
    vec3 key = clamp(contrast * (direction * light.flux), vec3(0.0), light.fluence);
    return KeyLight(direction, key, (light.fluence - key) / 4.0);
}

void main() {
    uint character = gl_WorkGroupID.x;
    ProbeSums sums = NO_SUMS;
    for (uint i = gl_LocalInvocationID.x; i < params.groups; i += PROBE_GROUP) {
        sums = add_scaled(sums, partials[character * params.groups + i], 1.0);
    }
    sums = group_sum(sums);
    if (gl_LocalInvocationID.x != 0u) return;

    CharacterLight light = character_lights[character];
    // A frame in which every path went on has no count to divide its light by, and so must keep the last one's.
    float kept = sums.paths > 0.0 ? history_weight(light.clock) : 1.0;
    light.sums = params.afresh != 0u ? sums : add_scaled(sums, light.sums, kept);
    light.clock = history.ticks;
    ProbeSums mean = add_scaled(NO_SUMS, light.sums, 1.0 / light.sums.paths);
    light.bounced = mean.bounced;
    light.pooled_key = split(mean.pooled, 1.0);
    light.bounced_key = split(mean.bounced, params.key_contrast);
    // With no cosine, half the irradiance on half of a body is as much light as a diffuse body would take.
    light.bounced_key.key *= 0.5;
    // Bounced light often comes from a patch of floor, and a face that is lit from below looks sinister.
    vec3 key = light.bounced_key.direction;
    light.bounced_key.direction = normalize_or(vec3(key.x, mix(key.y, abs(key.y), params.key_lift), key.z), key);
    character_lights[character] = light;
}
