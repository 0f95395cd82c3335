// The lights of a toon fragment, each as one direction and one irradiance. Include rays.glsl first.
#ifndef LAMBENT_RENDER_TOON_LIGHTS_GLSL
#define LAMBENT_RENDER_TOON_LIGHTS_GLSL

#include "render/direct_light.glsl"
#include "render/toon/fragment.glsl"

// clang-format off
readonly buffer Places { Place places[]; };
readonly buffer CharacterLights { CharacterLight character_lights[]; };
// clang-format on

struct ToonLight {
    uint kind;
    vec3 direction;  // to its middle, which keeps the shade's edge crisp however large the light is
    vec3 irradiance;
    vec3 shadow_direction;  // to a random point of it
    float shadow_m;         // 0 if the probe has already found its shadows
};

ToonLight key_light(uint kind, KeyLight light) {
    return ToonLight(kind, light.direction, light.key, light.direction, 0.0);
}

// Scenery is too large for one probe, so each pixel draws one of the lamps and emitters.
ToonLight scenery_light(Fragment fragment, vec2 choices, vec2 u) {
    const uint candidates = 4u;
    Contact contact = Contact(fragment.place.position, fragment.place.normal, 0.0);
    LightReservoir kept = LightReservoir(vec3(0.0, 1.0, 0.0), 0.0, vec3(0.0), 0.0, choices.x);
    for (uint i = 0u; (HAS_LAMPS || HAS_EMITTERS) && i < candidates; ++i) {
        float choice = (float(i) + choices.y) / float(candidates);
        consider(kept, sample_light_tree(contact.position, contact.normal, choice, u), vec3(1.0 / candidates), contact);
    }
    return ToonLight(TOON_LAMP, kept.direction, kept.tint * kept.total, kept.direction, kept.distance_m);
}

// The lights that a character has one by one: the suns, then its own lamps.
uint own_light_count() {
    return scene.sun_count + (HAS_LAMPS ? OWN_LAMPS : 0u);
}

ToonLight own_light(vec3 position, uint character, uint index, vec2 u) {
    if (!HAS_LAMPS || index < scene.sun_count) {
        Sun sun = suns[index];
        return ToonLight(TOON_SUN, sun.towards, sun.irradiance, frame_around(sun.towards) * sample_cone(u, sun.versine),
                         FAR);
    }
    uint lamp = places[character].lamps[index - scene.sun_count];
    if (lamp == NONE) return ToonLight(TOON_LAMP, vec3(0.0), vec3(0.0), vec3(0.0), 0.0);
    LightSample drawn = sample_lamp(lamps[lamp], position, u);
    return ToonLight(TOON_LAMP, normalize_or(lamps[lamp].position - position, drawn.direction), drawn.value,
                     drawn.direction, drawn.distance_m);
}

// After its own lights a character has its two keys. After the suns, scenery has a lamp and the sky's excess.
uint toon_light_count(Fragment fragment) {
    return 2u + (fragment.character == NONE ? scene.sun_count : own_light_count());
}

ToonLight toon_light(Fragment fragment, uint index, bool sky_light, inout Sampler numbers) {
    vec2 u = next_2d(numbers);
    uint character = fragment.character, from_last = toon_light_count(fragment) - 1u - index;
    if (from_last >= 2u) return own_light(fragment.place.position, character, index, u);
    if (HAS_SCENERY && character == NONE) {
        if (from_last == 1u) return scenery_light(fragment, next_2d(numbers), u);
        LightSample sky = sky_light ? sample_sky_light(u) : NO_LIGHT;
        return ToonLight(TOON_SUN, sky.direction, sky.value, sky.direction, FAR);
    }
    return from_last == 1u ? key_light(TOON_POOLED, character_lights[character].pooled_key)
                           : key_light(TOON_BOUNCED, character_lights[character].bounced_key);
}

// The pixel of each block whose turn it is to trace the block's shadows.
ivec2 block_pixel(uint turn, uint block) {
    return ivec2(uvec2(turn, turn + turn / block) % block);
}

// Whether the light gets past the rest of the scene, and past the character itself. `place` has the triangle's normal.
bvec2 shadows_at(ivec2 pixel, PixelSurface place, uint character, ToonLight light, float self_bias_m, uint seed) {
    vec3 origin = unproject(ray_position(pixel), place.depth_m * (1.0 - frame.depth_tolerance));
    return trace_shadows(Ray(origin, light.shadow_direction, 0.0, light.shadow_m), character, self_bias_m,
                         dot(place.normal, light.direction) > 0.0, seed);
}

#endif
