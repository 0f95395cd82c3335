// Toon triangles where they are now, and their textures.
#ifndef LAMBENT_RENDER_TOON_MESH_GLSL
#define LAMBENT_RENDER_TOON_MESH_GLSL

#include "render/toon/bindings.glsl"
#include "scene/surface.glsl"

// clang-format off
readonly buffer Positions { vec3 positions[]; };
// clang-format on

// In world space.
BvhTriangle posed_triangle(SceneTriangle source) {
    uvec3 ids = triangles[source.triangle].vertices;
    mat3 corners = mat3(positions[ids.x], positions[ids.y], positions[ids.z]);
    if (is_deformed(source.instance)) {
        ids = deformed_corners(source.instance, ids);
        corners = mat3(deformed[ids.x].position, deformed[ids.y].position, deformed[ids.z].position);
    }
    mat4x3 m = instances[source.instance].world_from_mesh;
    return BvhTriangle(m * vec4(corners[0], 1.0), source.triangle, m * vec4(corners[1], 1.0), source.instance,
                       m * vec4(corners[2], 1.0), determinant(mat3(m)) < 0.0 ? TRIANGLE_MIRRORED : 0u);
}

bool has_toon_texture(uint material, uint slot) {
    return (toon_materials[material].used_textures >> slot & 1u) != 0u;
}

// `use`, with `uvs` applied to the mesh's coordinates first.
TextureUse remapped(TextureUse use, mat3 uvs) {
    use.transform = use.transform * uvs;
    return use;
}

// White without a texture.
vec4 toon_texel(uint slot, TrianglePoint point, mat3 uvs) {
    return sample_texture(remapped(toon_materials[point.triangle.material].textures[slot], uvs), point);
}

// For toon_texel, to read at these coordinates whatever the mesh's are.
mat3 fixed_uvs(vec2 uv) {
    return mat3(vec3(0.0), vec3(0.0), vec3(uv, 1.0));
}

// MToon's UV animation: a turn about the middle of the texture, then a shift, both scaled by a mask.
mat3 scrolled_uvs(TrianglePoint point) {
    uint material = point.triangle.material;
    if ((toon_materials[material].flags & TOON_SCROLLS) == 0u) return mat3(1.0);
    point.footprint = 0.0;
    vec3 scroll = toon_materials[material].scroll *
                  toon_texel(SCROLL_MASK_TEXTURE, point, mat3(1.0))[toon_materials[material].scroll_channel];
    float angle = 2.0 * PI * (fract(scroll.z / (2.0 * PI) + 0.5) - 0.5);  // where Vulkan's sine is exact
    mat2 turn = mat2(cos(angle), -sin(angle), sin(angle), cos(angle));
    return mat3(vec3(turn[0], 0.0), vec3(turn[1], 0.0), vec3(0.5 - turn * vec2(0.5) + scroll.xy, 1.0));
}

#endif
