// The lights of a toon fragment, each as one direction and one irradiance.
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

// The suns come first. A character then has its own lamps and its two keys; scenery has a lamp and the sky's excess.
uint toon_light_count(Fragment fragment) {
    return scene.sun_count + (fragment.character == NONE ? 2u : 2u + (HAS_LAMPS ? OWN_LAMPS : 0u));
}

ToonLight toon_light(Fragment fragment, uint index, bool sky_light, inout Sampler numbers) {
    vec2 u = next_2d(numbers);
    if (index < scene.sun_count) {
        Sun sun = suns[index];
        return ToonLight(TOON_SUN, sun.towards, sun.irradiance, frame_around(sun.towards) * sample_cone(u, sun.versine),
                         FAR);
    }
    index -= scene.sun_count;
    uint character = fragment.character;
    if (HAS_SCENERY && character == NONE) {
        if (index == 0u) return scenery_light(fragment, next_2d(numbers), u);
        LightSample sky = sky_light ? sample_sky_light(u) : NO_LIGHT;
        return ToonLight(TOON_SUN, sky.direction, sky.value, sky.direction, FAR);
    }
    if (HAS_LAMPS && index < OWN_LAMPS) {
        uint lamp = places[character].lamps[index];
        if (lamp == NONE) return ToonLight(TOON_LAMP, vec3(0.0), vec3(0.0), vec3(0.0), 0.0);
        LightSample drawn = sample_lamp(lamps[lamp], fragment.place.position, u);
        return ToonLight(TOON_LAMP, normalize_or(lamps[lamp].position - fragment.place.position, drawn.direction),
                         drawn.value, drawn.direction, drawn.distance_m);
    }
    return index % 2u == 0u ? key_light(TOON_POOLED, character_lights[character].pooled_key)
                            : key_light(TOON_BOUNCED, character_lights[character].bounced_key);
}

#endif
