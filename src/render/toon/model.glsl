// The toon shading model: VRMC_materials_mtoon 1.0, with MooaToon's rim light, face shadow and hair shadow.
// README.md says where it departs from them. The includer declares `params`.
#ifndef LAMBENT_RENDER_TOON_MODEL_GLSL
#define LAMBENT_RENDER_TOON_MODEL_GLSL

#include "render/toon/rays.glsl"

#include "render/params.h"
#include "render/toon/lights.glsl"
#include "render/toon/rim.glsl"

// clang-format off
writeonly buffer ToonRecordBlock { ToonRecord toon_record; };
// clang-format on
uniform usampler2D shadow_blocks;

bool shading_layer = false;

// A translucent layer is tested against the first such layer, and a surface against surfaces.
float rim_depth_at(ivec2 pixel) {
    return HAS_LAYERS && shading_layer ? toon_pixel_at(pixel).front_m : texelFetch(depth, pixel, 0).x;
}

// Where a light puts the fragment on the ramp: from -1 to 1 before the shift, with the shade's edge at 0.
float ramp_position(Fragment fragment, vec3 light) {
    if (!fragment.face) return dot(fragment.normal, light) + fragment.shift;
    // The light's angle about the head is compared with the artist's limit. From overhead it has none, and counts as
    // frontal.
    vec2 across = light * fragment.face_axes;
    float angle = across == vec2(0.0) ? 0.0 : atan(abs(across.y), across.x) / PI * smoothstep(0.0, 0.2, length(across));
    return 2.0 * ((across.y >= 0.0 ? fragment.face_limits.x : fragment.face_limits.y) - angle) + fragment.shift;
}

// The base colour's share, against the shade colour's. `unshadowed` is by the character's own parts.
vec3 ramp(uint material, float position, float unshadowed) {
    if (!has_toon_texture(material, RAMP_TEXTURE))
        return vec3(unshadowed * saturate(0.5 + 0.5 * position / max(1.0 - toon_materials[material].toony, 1e-6)));
    // Half a texel in, so that a texture that repeats does not blend its two ends.
    AtlasTexture entry = textures[toon_materials[material].textures[RAMP_TEXTURE].index];
    float margin = 0.5 / texture_levels[entry.first_level].size.x;
    return sample_level(entry, 0u, vec2(clamp(unshadowed * (0.5 + 0.5 * position), margin, 1.0 - margin), 0.5)).rgb;
}

// How much light gets past hair that lies just in front of the fragment, a step towards the light in the picture.
float hair_visibility(Fragment fragment, vec3 light) {
    const float reach_m = 0.2;  // hair that is further in front is someone else's, or hangs free
    float width_m = toon_materials[fragment.material].hair_shadow_m, own_m = fragment.place.depth_m;
    if (width_m == 0.0) return 1.0;
    vec2 at = clamp(vec2(fragment.pixel) + pixels_towards(light, own_m) * width_m, vec2(0.0), vec2(frame.size - 1u));
    float shadowed = 0.0;
    [[unroll]] for (int corner = 0; corner < 4; ++corner) {
        Tap tap = bilinear_tap(at, corner);
        ToonPixel seen = toon_pixel_at(min(tap.pixel, ivec2(frame.size) - 1));
        if (seen.hair && seen.front_m < own_m + width_m && seen.front_m > own_m - reach_m) shadowed += tap.weight;
    }
    return 1.0 - shadowed;
}

// The shadows that toon/shadows has found nearest to a point of this character. Its `character` is NONE if no block
// about the point has any within `reach_m` of its depth.
ShadowBlock shared_shadows(vec3 position, uint character, float reach_m) {
    ShadowBlock best = ShadowBlock(NONE, 0.0, uvec2(0u));
    if (params.shadows.block == 1u || character == NONE) return best;
    vec3 at = project(frame.view, position);
    float good_m = 4.0 * float(params.shadows.block) * pixel_size_m(at.z);
    // The block whose ray is nearest, so that over the frames the result is a tent filter and not squares.
    uint side = params.shadows.block;
    ivec2 nearest = ivec2(round((at.xy - 0.5 - vec2(block_pixel(frame.sample_index, side))) / float(side)));
    for (int i = 4; i < 13 && reach_m > 0.0; ++i) {
        ivec2 block = nearest + ivec2(i % 3, i / 3 % 3) - 1;
        uvec4 bits = texelFetch(shadow_blocks, clamp(block, ivec2(0), textureSize(shadow_blocks, 0) - 1), 0);
        float off_m = abs(uintBitsToFloat(bits.y) - at.z);
        if (bits.x != character || off_m >= reach_m) continue;
        best = ShadowBlock(character, uintBitsToFloat(bits.y), bits.zw);
        reach_m = off_m < good_m ? 0.0 : off_m;
    }
    return best;
}

// All that one light does. The scene's shadow scales all of it, but the character's own only moves the ramp.
ToonLightRecord apply_light(Fragment fragment, ToonLight light, bvec2 clear) {
    uint material = fragment.material;
    ToonLightRecord terms = ToonLightRecord(light.kind, light.direction, light.irradiance, float(clear.x), 1.0, 1.0,
                                            0.0, 0.0, vec2(-1.0), 0.0, 0.0, vec3(0.0), vec3(0.0));
    // A face's shadows are the artist's.
    if (!fragment.face && !clear.y) terms.self_visibility = 1.0 - toon_materials[material].self_shadow;
    vec3 irradiance = light.irradiance * terms.scene_visibility;
    terms.hair_visibility = hair_visibility(fragment, light.direction);
    terms.ramp_position = ramp_position(fragment, light.direction);
    vec3 lit = ramp(material, terms.ramp_position, terms.self_visibility * terms.hair_visibility);
    terms.lit = luminance(lit);
    terms.diffuse = irradiance * mix(fragment.shade, fragment.base.rgb, lit) / PI;

    float intensity = toon_materials[material].rim_intensity, width = toon_materials[material].rim_width;
    if (intensity == 0.0 || width == 0.0 || fragment.outline || irradiance == vec3(0.0)) return terms;
    if (params.rim.mode == RIM_FRESNEL) {
        terms.rim_fade = fresnel_rim(params.rim, fragment.normal, fragment.view);
    } else {
        RimTest test = test_rim_depth(params.rim, fragment.pixel, fragment.place, width, light.direction);
        terms.tap = test.tap, terms.tap_depth_m = test.tap_depth_m, terms.rim_fade = test.strength;
    }
    terms.rim = rim_radiance(params.rim, terms.rim_fade, intensity, fragment.base.rgb,
                             toon_materials[material].metallic, irradiance);
    return terms;
}

// The bounced key stands for light that a flat look would spread over the whole body. The shade colour would add to
// it, so it is scaled for the lit half and the shaded half to average to that light.
float bounced_key_scale(Fragment fragment) {
    float base = luminance(fragment.base.rgb), both = base + luminance(fragment.shade);
    return toon_materials[fragment.material].equalization * (both > 0.0 ? base / both : 0.0);
}

// How much of a pixel a line covers that is drawn where the depth buffer bends or breaks.
float edge_coverage(Fragment fragment) {
    const float min_cosine = 0.8;
    float pixels = toon_materials[fragment.material].outline_width * float(frame.size.y);
    int reach = max(int(round(0.5 * pixels)), 1);
    vec3 middle = surface_at(fragment.pixel).position;
    bool bends = false;
    [[unroll]] for (int axis = 0; axis < 2; ++axis) {
        ivec2 stride = reach * ivec2(axis, 1 - axis), lo = fragment.pixel - stride, hi = fragment.pixel + stride;
        if (any(lessThan(lo, ivec2(0))) || any(greaterThanEqual(hi, ivec2(frame.size)))) continue;
        PixelSurface before = surface_at(lo), after = surface_at(hi);
        bends = bends || min(before.depth_m, after.depth_m) == 0.0 ||
                dot(normalize(middle - before.position), normalize(after.position - middle)) < min_cosine;
    }
    return bends ? min(0.5 * pixels, 1.0) : 0.0;
}

// The radiance of the parts that params.aov asks for. `gathered` is the indirect irradiance for the fragment's normal.
vec3 shade_fragment(Fragment fragment, vec3 gathered, ShadowBlock shadows, bool recorded) {
    uint material = fragment.material, character = fragment.character;
    float direct = float(params.aov <= AOV_DIRECT),
          indirect = float(params.aov == AOV_COLOR || params.aov == AOV_INDIRECT);

    vec3 ambient = indirect * gathered, arriving = ambient;
    if (character != NONE) {
        vec3 pooled = direct * character_lights[character].pooled_key.fill;
        float flatness = toon_materials[material].equalization;
        ambient = pooled + indirect * mix(gathered, character_lights[character].bounced_key.fill, flatness);
        arriving = pooled + indirect * mix(gathered, character_lights[character].bounced.fluence / 4.0, flatness);
    }
    ambient *= fragment.base.rgb / PI;

    vec3 color = ambient, rim = vec3(0.0);
    Sampler numbers = Sampler(frame.sample_index, hash(fragment.pixel.x, fragment.pixel.y));
    uint applied = 0u;
    for (uint i = 0u; i < toon_light_count(fragment); ++i) {
        ToonLight light = toon_light(fragment, i, params.sky_light != 0u, numbers);
        bool bounced = light.kind == TOON_BOUNCED;
        if (!(luminance(light.irradiance) > 0.0) || (params.aov != AOV_RIM && (bounced ? indirect : direct) == 0.0))
            continue;
        bvec2 clear = bvec2(true);
        if (light.shadow_m > 0.0 && shadows.character != NONE && i < BLOCK_LIGHTS) {
            clear = bvec2(shadows.clear >> i & 1u);
        } else if (light.shadow_m > 0.0) {
            clear = shadows_at(fragment.pixel, fragment.place, character, light, params.shadows.self_bias_m,
                               hash(numbers.seed, numbers.index));
        }
        if (!clear.x && !recorded) continue;
        ToonLightRecord terms = apply_light(fragment, light, clear);
        terms.diffuse *= bounced ? bounced_key_scale(fragment) : 1.0;
        if (!bounced) arriving += light.irradiance * terms.scene_visibility;
        color += terms.diffuse;
        rim += terms.rim;
        if (recorded && applied < MAX_TOON_LIGHT_RECORDS) toon_record.lights[applied++] = terms;
    }

    // MToon leaves some colours partly unlit, at a radiance of 1. Here that is a white surface in the character's own
    // light, so that nothing glows in a dim room or turns black in the sun.
    vec3 white = vec3(luminance(arriving) / PI);
    vec3 added = direct * fragment.emission +
                 fragment.sheen * mix(white, arriving / PI, toon_materials[material].sheen_lighting);
    color += added;
    float ink = float(fragment.outline);
    if (toon_materials[material].outline_mode == OUTLINE_EDGES && !shading_layer) ink = edge_coverage(fragment);
    vec3 inked = toon_materials[material].outline_color * mix(white, color, toon_materials[material].outline_lighting);
    color = params.aov == AOV_RIM ? rim * (1.0 - ink) : mix(color + rim, inked, ink);

    if (recorded) {
        toon_record.material = material + 1u;
        toon_record.outline = uint(ink > 0.0);
        toon_record.face = uint(fragment.face);
        toon_record.depth_m = fragment.place.depth_m;
        toon_record.alpha = fragment.base.a;
        toon_record.base = fragment.base.rgb;
        toon_record.shade = fragment.shade;
        toon_record.ambient = ambient;
        toon_record.added = added;
        toon_record.radiance = color;
        toon_record.light_count = applied;
    }
    return color;
}

#endif
