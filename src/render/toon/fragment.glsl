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

// VRMC_materials_mtoon 1.0, "Rim Lighting". An upward normal reads the top of the matcap.
vec3 sheen_of(TrianglePoint point, mat3 uvs, vec3 normal, vec3 view) {
    uint material = point.triangle.material;
    float grazing = saturate(1.0 - dot(normal, view) + toon_materials[material].sheen_lift);
    vec3 sheen = toon_materials[material].sheen *
                 (grazing > 0.0 ? pow(grazing, max(toon_materials[material].sheen_power, 1e-5)) : 0.0);
    if (has_toon_texture(material, MATCAP_TEXTURE)) {
        vec3 x = normalize_or(vec3(view.z, 0.0, -view.x), frame.view.world_from_camera[0]);
        vec2 uv = 0.5 + 0.495 * vec2(dot(x, normal), -dot(cross(view, x), normal));
        sheen += toon_materials[material].matcap * toon_lookup(material, MATCAP_TEXTURE, uv).rgb;
    }
    return sheen * toon_texel(RIM_MASK_TEXTURE, point, uvs).rgb;
}

// The texture is drawn for a light on the character's left, and is mirrored for one on its right.
void read_face(inout Fragment fragment, TrianglePoint point, uint head) {
    uint material = fragment.material;
    fragment.face = has_toon_texture(material, FACE_TEXTURE) && head != NONE;
    if (!fragment.face) return;
    vec3 forward = toon_materials[material].face_forward;
    fragment.face_axes = mat2x3(normalize(toon_heads[head] * forward),
                                normalize(toon_heads[head] * cross(toon_materials[material].face_up, forward)));
    vec2 uv = corner_uvs(point.triangle, toon_materials[material].textures[FACE_TEXTURE]) * point.weights;
    fragment.face_limits =
        vec2(toon_lookup(material, FACE_TEXTURE, uv).r, toon_lookup(material, FACE_TEXTURE, vec2(1.0 - uv.x, uv.y)).r);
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
    fragment.base = base_color_at(point, remapped(materials[material].base_color_texture, uvs));
    uint mode = materials[material].alpha_mode;
    if (mode != ALPHA_BLEND)
        fragment.base.a = mode == ALPHA_MASK ? step(materials[material].alpha_cutoff, fragment.base.a) : 1.0;
    fragment.emission = materials[material].emission;
    if (HAS_EMITTERS)
        fragment.emission *= sample_texture(remapped(materials[material].emission_texture, uvs), point).rgb;

    fragment.shade = toon_materials[material].shade * toon_texel(SHADE_TEXTURE, point, uvs).rgb;
    if ((toon_materials[material].flags & TOON_SHADE_FROM_BASE) != 0u) fragment.shade *= fragment.base.rgb;
    fragment.shift = toon_materials[material].shift;
    if (has_toon_texture(material, SHIFT_TEXTURE))
        fragment.shift += toon_materials[material].shift_scale * toon_texel(SHIFT_TEXTURE, point, uvs).r;
    fragment.sheen = sheen_of(point, uvs, fragment.normal, fragment.view);
    read_face(fragment, point, toon_instances[triangle.instance].head);
    return fragment;
}

#endif
