// Textures and vertex attributes at a point of a triangle.
#ifndef LAMBENT_SCENE_MATERIAL_GLSL
#define LAMBENT_SCENE_MATERIAL_GLSL

#extension GL_EXT_nonuniform_qualifier : require

#include "scene/bindings.glsl"

struct TrianglePoint {
    Triangle triangle;
    vec3 weights;     // of its three vertices
    float footprint;  // the area to filter over, as a fraction of the triangle's; 0 reads the sharpest level
};

TrianglePoint point_on(uint triangle, vec2 barycentrics, float footprint) {
    return TrianglePoint(triangles[triangle], vec3(1.0 - barycentrics.x - barycentrics.y, barycentrics), footprint);
}

// The texture's coordinates at the three vertices.
mat3x2 corner_uvs(Triangle triangle, TextureUse use) {
    return use.transform * mat3(vec3(vertices[triangle.vertices.x].uv[use.uv_set], 1.0),
                                vec3(vertices[triangle.vertices.y].uv[use.uv_set], 1.0),
                                vec3(vertices[triangle.vertices.z].uv[use.uv_set], 1.0));
}

float wrap_coordinate(float x, uint mode) {
    if (mode == WRAP_REPEAT) return fract(x);
    return mode == WRAP_CLAMP ? clamp(x, 0.0, 1.0) : 1.0 - abs(2.0 * fract(0.5 * x) - 1.0);
}

vec4 sample_level(AtlasTexture entry, uint level, vec2 uv) {
    if (LENT_TEXTURES > 1u && entry.lent != NONE) {
        return textureLod(lent_textures[nonuniformEXT(entry.lent)], uv, float(level));
    }
    AtlasLevel rectangle = texture_levels[entry.first_level + level];
    vec2 texel = uv * rectangle.size;
    if (entry.nearest != 0u && level == 0u) texel = min(floor(texel), rectangle.size - 1.0) + 0.5;
    texel += rectangle.corner;
    if (entry.srgb != 0u) {
        return textureLod(color_atlas, vec3(texel / vec2(textureSize(color_atlas, 0).xy), rectangle.layer), 0.0);
    }
    return textureLod(data_atlas, vec3(texel / vec2(textureSize(data_atlas, 0).xy), rectangle.layer), 0.0);
}

// Trilinear, at the level whose texels match the footprint (Akenine-Moller et al. 2019). White without a texture.
vec4 sample_texture(TextureUse use, TrianglePoint point) {
    if (use.index == NONE) return vec4(1.0);
    AtlasTexture entry = textures[use.index];
    mat3x2 uvs = corner_uvs(point.triangle, use);
    vec2 uv = uvs * point.weights;
    uv = vec2(wrap_coordinate(uv.x, entry.wrap.x), wrap_coordinate(uv.y, entry.wrap.y));
    if (point.footprint == 0.0) return sample_level(entry, 0u, uv);

    vec2 size = texture_levels[entry.first_level].size;
    float texels = 0.5 * abs(determinant(mat2(uvs[1] - uvs[0], uvs[2] - uvs[0]))) * size.x * size.y * point.footprint;
    float level = min(0.5 * log2(max(texels, 1.0)), float(entry.level_count - 1u));
    vec4 color = sample_level(entry, uint(level), uv);
    return fract(level) > 0.0 ? mix(color, sample_level(entry, uint(level) + 1u, uv), fract(level)) : color;
}

vec4 vertex_color(uint vertex) {
    uvec2 bits = vertices[vertex].color;
    return vec4(unpackUnorm2x16(bits.x), unpackUnorm2x16(bits.y));
}

// The base colour without its texture.
vec4 base_factor_at(TrianglePoint point) {
    uvec3 corners = point.triangle.vertices;
    vec4 tint = mat3x4(vertex_color(corners.x), vertex_color(corners.y), vertex_color(corners.z)) * point.weights;
    return tint * materials[point.triangle.material].base_color;
}

vec4 base_color_at(TrianglePoint point) {
    return base_factor_at(point) * sample_texture(materials[point.triangle.material].base_color_texture, point);
}

// The share of rays that stop here.
float coverage_at(TrianglePoint point) {
    uint mode = materials[point.triangle.material].alpha_mode;
    if (mode == ALPHA_OPAQUE) return 1.0;
    float alpha = base_color_at(point).a;
    return mode == ALPHA_MASK ? step(materials[point.triangle.material].alpha_cutoff, alpha) : alpha;
}

// Of what a surface covers, the share that is a pane (panes.glsl). Metal is never clear.
float clear_share_at(TrianglePoint point) {
    uint material = point.triangle.material;
    if (!HAS_PANES || materials[material].transmission == 0.0) return 0.0;
    return materials[material].transmission * sample_texture(materials[material].transmission_texture, point).r *
           (1.0 -
            materials[material].metallic * sample_texture(materials[material].metallic_roughness_texture, point).b);
}

vec3 emission_at(TrianglePoint point, bool front) {
    uint material = point.triangle.material;
    if (point.triangle.emitter == NONE || (!front && materials[material].double_sided == 0u)) return vec3(0.0);
    return materials[material].emission * sample_texture(materials[material].emission_texture, point).rgb;
}

#endif
