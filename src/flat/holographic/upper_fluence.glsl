// The fluence of the level above the one being found.
// clang-format off
layout(std430) readonly buffer Upper { uvec2 upper[]; };
// clang-format on

// Beyond the grid it is the sky's.
vec3 upper_fluence(int column, int ray, int v) {
    int level = params.level + 1;
    bool inside = has_probe(level, column, v);
    vec3 stored = unpack4(upper[inside ? fluence_index(level, column, ray, v) : 0]).rgb;
    return mix(ray_entry(params.level, ray).sky, stored, bvec3(inside));
}
