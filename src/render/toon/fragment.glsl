// One toon surface under one pixel, with its textures read.
#ifndef LAMBENT_RENDER_TOON_FRAGMENT_GLSL
#define LAMBENT_RENDER_TOON_FRAGMENT_GLSL

#include "render/gbuffer.glsl"
#include "render/toon/hull.glsl"

// clang-format off
readonly buffer ToonHeads { mat3 toon_heads[]; };  // from a face's bind pose to the world
// clang-format on

struct Fragment {
    ivec2 pixel;
    PixelSurface place;  // with the triangle's normal, on the side of `normal`
    vec3 normal;         // for shading
    vec3 view;
    uint material;
    uint character;  // or NONE for scenery
    bool outline;
    vec4 base;
    vec3 shade;
    vec3 emission;
    vec3 sheen;  // matcap and parametric rim, before any light
    float shift;
    bool face;
    mat2x3 face_axes;  // forward, and to the character's left
    vec2 face_limits;  // of the light's angle, over pi, when it is to the left and to the right
};

// VRMC_materials_mtoon 1.0, "Rim Lighting". An upward normal reads the top of the picture.
vec2 matcap_uv(vec3 normal, vec3 view) {
    vec3 x = normalize_or(vec3(view.z, 0.0, -view.x), frame.view.world_from_camera[0]);
    return 0.5 + 0.495 * vec2(dot(x, normal), -dot(cross(view, x), normal));
}

// All that follows from the material's textures, once the normal is known.
void read_material(inout Fragment fragment, TrianglePoint point, mat3 uvs) {
    uint material = fragment.material;
    vec4 texels[FRAGMENT_TEXTURES];
    [[unroll]] for (uint slot = 0u; slot < FRAGMENT_TEXTURES; ++slot) texels[slot] =
        vec4(slot != SHIFT_TEXTURE && slot != MATCAP_TEXTURE);
    mat3 matcap_uvs = fixed_uvs(matcap_uv(fragment.normal, fragment.view));
    for (uint left = toon_materials[material].used_textures % (1u << FRAGMENT_TEXTURES); left != 0u;
         left &= left - 1u) {
        uint slot = findLSB(left);
        texels[slot] = toon_texel(slot, point,
                                  slot == MATCAP_TEXTURE  ? matcap_uvs
                                  : slot < MATCAP_TEXTURE ? uvs
                                                          : mat3(1.0));
    }

    fragment.base = base_factor_at(point) * texels[BASE_TEXTURE];
    uint mode = materials[material].alpha_mode;
    if (mode != ALPHA_BLEND)
        fragment.base.a = mode == ALPHA_MASK ? step(materials[material].alpha_cutoff, fragment.base.a) : 1.0;
    fragment.emission = materials[material].emission * texels[EMISSION_TEXTURE].rgb;
    fragment.shade = toon_materials[material].shade * texels[SHADE_TEXTURE].rgb;
    if ((toon_materials[material].flags & TOON_SHADE_FROM_BASE) != 0u) fragment.shade *= fragment.base.rgb;
    fragment.shift = toon_materials[material].shift + toon_materials[material].shift_scale * texels[SHIFT_TEXTURE].r;
    fragment.face_limits = vec2(texels[FACE_TEXTURE].r, texels[MIRRORED_FACE_TEXTURE].r);

    float grazing = saturate(1.0 - dot(fragment.normal, fragment.view) + toon_materials[material].sheen_lift);
    float fresnel = grazing > 0.0 ? pow(grazing, max(toon_materials[material].sheen_power, 1e-5)) : 0.0;
    fragment.sheen = texels[SHEEN_MASK_TEXTURE].rgb * (toon_materials[material].sheen * fresnel +
                                                       toon_materials[material].matcap * texels[MATCAP_TEXTURE].rgb);
}

// `found` is the barycentrics, and the distance along the pixel's ray.
Fragment fragment_of(ivec2 pixel, Ray ray, BvhTriangle triangle, vec3 found, bool outline) {
    Fragment fragment;
    fragment.pixel = pixel;
    fragment.view = -ray.direction;
    fragment.outline = outline;
    fragment.character = toon_instances[triangle.instance].character;

    // An outline is a back face, but is shaded with the outward normal.
    vec3 area = 0.5 * front_of(triangle), front = normalize_or(area, fragment.view);
    float side = outline || dot(front, fragment.view) >= 0.0 ? 1.0 : -1.0;
    fragment.place = PixelSurface(ray.origin + ray.direction * found.z, side * front,
                                  dot(fragment.view, frame.view.world_from_camera[2]) * found.z);
    float width_m = 0.5 * pixel_size_m(fragment.place.depth_m) * inversesqrt(max(abs(dot(front, fragment.view)), 0.05));
    TrianglePoint point = point_on(triangle.triangle, found.xy, width_m * width_m / max(length(area), 1e-30));
    uint material = fragment.material = point.triangle.material;

    mat3 uvs = scrolled_uvs(point);
    fragment.normal = side * apply_normal_map(triangle, point, remapped(materials[material].normal_texture, uvs),
                                              vertex_normal(triangle.instance, point, front));
    read_material(fragment, point, uvs);

    fragment.face = has_toon_texture(material, FACE_TEXTURE);
    if (fragment.face) {
        mat3 head = toon_heads[toon_instances[triangle.instance].head];
        vec3 forward = toon_materials[material].face_forward;
        fragment.face_axes = mat2x3(normalize_or(head * forward, head[2]),
                                    normalize_or(head * cross(toon_materials[material].face_up, forward), head[0]));
    }
    return fragment;
}

#endif
