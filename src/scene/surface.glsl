// From a Hit to a place that rays can leave, and to the material there.
#ifndef LAMBENT_SCENE_SURFACE_GLSL
#define LAMBENT_SCENE_SURFACE_GLSL

#include "scene/trace.glsl"

// How far off a triangle's plane rounding can put a point, for coordinates of this size: 8 units in the last place.
float rounding_m(vec3 magnitude) {
    return max_component(abs(magnitude)) * exp2(-20.0);
}

// The triangle that was hit, in world space, with its instance.
BvhTriangle triangle_of(Hit hit) {
    BvhTriangle triangle = load_triangle(hit.leaf);
    if (HAS_INSTANCES && hit.instance != NONE) {
        mat4x3 world_from_mesh = instances[hit.instance].world_from_mesh;
        triangle.a = world_from_mesh * vec4(triangle.a, 1.0);
        triangle.b = world_from_mesh * vec4(triangle.b, 1.0);
        triangle.c = world_from_mesh * vec4(triangle.c, 1.0);
        triangle.instance = hit.instance;
        if (determinant(mat3(world_from_mesh)) < 0.0) triangle.flags ^= TRIANGLE_MIRRORED;
    }
    return triangle;
}

// (barycentrics, t) where a ray meets a triangle's plane, for a ray that is known to meet the triangle.
vec3 meet_plane(Ray ray, mat3 corners) {
    vec3 ab = corners[1] - corners[0], ac = corners[2] - corners[0], from = ray.origin - corners[0];
    vec3 p = cross(ray.direction, ac), q = cross(from, ab);
    float volume = dot(ab, p);
    vec3 found = vec3(dot(from, p), dot(ray.direction, q), dot(ac, q)) / (volume != 0.0 ? volume : 1e-30);
    return vec3(clamp(found.xy, 0.0, 1.0), found.z);
}

bool is_deformed(uint instance) {
    return HAS_DEFORMED && instances[instance].first_deformed != NONE;
}

// From indices in `vertices` to those in `deformed`.
uvec3 deformed_corners(uint instance, uvec3 corners) {
    return corners - instances[instance].first_vertex + instances[instance].first_deformed;
}

// From where a point of a triangle in world space is now to where it was in the previous frame.
vec3 motion_of(BvhTriangle triangle, vec2 barycentrics) {
    if (scene.in_motion == 0u) return vec3(0.0);
    uint instance = triangle.instance;
    if (instances[instance].merged != 0u) return vec3(0.0);
    vec3 position = triangle.a + mat2x3(triangle.b - triangle.a, triangle.c - triangle.a) * barycentrics;
    vec3 within = vec3(0.0);
    if (is_deformed(instance)) {
        TrianglePoint point = point_on(triangle.triangle, barycentrics, 0.0);
        uvec3 corners = deformed_corners(instance, point.triangle.vertices);
        mat3 motions = mat3(deformed[corners.x].motion, deformed[corners.y].motion, deformed[corners.z].motion);
        within = mat3(instances[instance].world_from_mesh) * (motions * point.weights);
    }
    return within + instances[instance].motion * vec4(position + within, 1.0);
}

vec3 motion_of(Hit hit) {
    return motion_of(triangle_of(hit), hit.barycentrics);
}

struct Contact {
    vec3 position;  // just clear of the surface, on the side that the ray came from
    vec3 normal;    // the triangle's, on that side
    float t;        // how far along the ray it is surely free
};

// The ray's direction is a unit vector.
Contact contact_of(Ray ray, Hit hit) {
    BvhTriangle triangle = triangle_of(hit);
    vec3 normal = normalize_or(front_of(triangle), -ray.direction);
    normal = faceforward(normal, ray.direction, normal);
    vec3 position = ray.origin + ray.direction * hit.t;
    vec3 magnitude = max(max(abs(triangle.a), abs(triangle.b)), abs(triangle.c));
    if (HAS_INSTANCES && hit.instance != NONE) magnitude += abs(instances[hit.instance].world_from_mesh[3]);
    float lift_m = rounding_m(magnitude + hit.t);
    // Stepping back along the ray, which is known to be free, keeps the lift from crossing a wall at a corner.
    float retreat_m = min(4.0 * lift_m + 16.0 * rounding_m(abs(position) + hit.t), 0.5 * hit.t);
    return Contact(position - ray.direction * retreat_m + normal * lift_m, normal, hit.t - retreat_m);
}

struct Surface {
    vec3 normal;  // for shading, on the side that the ray came from
    vec3 base_color;
    vec3 emission;
    float metallic;
    float roughness;
    float specular;
    uint emitter;  // in `emitters`, or NONE
};

// Interpolates packed directions; zero if a vertex has none.
vec3 blend_directions(uvec3 packed_directions, vec3 weights) {
    if (any(equal(packed_directions, uvec3(NO_DIRECTION)))) return vec3(0.0);
    return unpack_direction(packed_directions.x) * weights.x + unpack_direction(packed_directions.y) * weights.y +
           unpack_direction(packed_directions.z) * weights.z;
}

// In world space. `front` stands in if the vertices have no normals.
vec3 vertex_normal(uint instance, TrianglePoint point, vec3 front) {
    uvec3 corners = point.triangle.vertices;
    uvec3 normals = uvec3(vertices[corners.x].normal, vertices[corners.y].normal, vertices[corners.z].normal);
    if (is_deformed(instance)) {
        corners = deformed_corners(instance, corners);
        normals = uvec3(deformed[corners.x].normal, deformed[corners.y].normal, deformed[corners.z].normal);
    }
    return normalize_or(blend_directions(normals, point.weights) * mat3(instances[instance].mesh_from_world), front);
}

// `normal` is the front's. Without tangents from the mesh, they follow the texture's u across the triangle.
vec3 apply_normal_map(BvhTriangle triangle, TrianglePoint point, TextureUse use, vec3 normal) {
    if (use.index == NONE) return normal;
    uvec3 corners = point.triangle.vertices;
    uvec3 tangents = uvec3(vertices[corners.x].tangent, vertices[corners.y].tangent, vertices[corners.z].tangent);
    if (is_deformed(triangle.instance)) {
        corners = deformed_corners(triangle.instance, corners);
        tangents = uvec3(deformed[corners.x].tangent, deformed[corners.y].tangent, deformed[corners.z].tangent);
    }
    vec3 tangent = mat3(instances[triangle.instance].world_from_mesh) * blend_directions(tangents, point.weights);
    bool flipped = (tangents.x & 1u) != 0u;
    if (tangent == vec3(0.0)) {
        mat3x2 uvs = corner_uvs(point.triangle, use);
        mat2 edges = mat2(uvs[1] - uvs[0], uvs[2] - uvs[0]);
        tangent = ((triangle.b - triangle.a) * edges[1].y - (triangle.c - triangle.a) * edges[0].y) *
                  sign(determinant(edges));
        flipped = determinant(edges) > 0.0;  // glTF's v runs down, and its normal maps' green up
    }
    if ((triangle.flags & TRIANGLE_MIRRORED) != 0u) flipped = !flipped;
    tangent = normalize_or(tangent - normal * dot(tangent, normal), vec3(0.0));
    vec3 bent = 2.0 * sample_texture(use, point).xyz - 1.0;
    bent.xy *= materials[point.triangle.material].normal_scale * vec2(1.0, flipped ? -1.0 : 1.0);
    return normalize_or(mat3(tangent, cross(normal, tangent), normal) * bent, normal);
}

// Textures are filtered over a square of side `width_m`. `lambert` keeps only base colour, emission and vertex normals.
Surface surface_of(Hit hit, Contact contact, float width_m, bool lambert) {
    BvhTriangle triangle = triangle_of(hit);
    vec3 front_area = 0.5 * front_of(triangle);
    bool front = dot(front_area, contact.normal) > 0.0;
    float side = front ? 1.0 : -1.0;
    TrianglePoint point =
        point_on(triangle.triangle, hit.barycentrics, width_m * width_m / max(length(front_area), 1e-30));

    vec3 normal = vertex_normal(triangle.instance, point, contact.normal * side);
    if (!lambert) normal = apply_normal_map(triangle, point, materials[point.triangle.material].normal_texture, normal);
    // Vertex normals that disagree with the winding would face into the surface.
    normal = faceforward(normal, -contact.normal, normal);

    Surface surface = Surface(normal, base_color_at(point).rgb, emission_at(point, front), 0.0, 1.0, 0.0, NONE);
    if (point.triangle.emitter != NONE)
        surface.emitter = instances[triangle.instance].first_emitter + point.triangle.emitter;
    if (!lambert) {
        uint material = point.triangle.material;
        vec4 texel = sample_texture(materials[material].metallic_roughness_texture, point);
        surface.metallic = materials[material].metallic * texel.b;
        surface.roughness = materials[material].roughness * texel.g;
        surface.specular = materials[material].specular;
    }
    return surface;
}

#endif
