// Light at any point, for a host's own shaders of any stage (GLSL 450):
//
//     #define LMB_VOLUME_LAYOUT layout(set = 0, binding = 3) readonly
//     #include <lambent/light_volume.glsl>
//
// Bind there what lmb_get_light_volume returns. Each function takes a point's offset from the camera, which stays exact
// in a large world; otherwise pass `position - lmb_volume.camera`. Directions are unit vectors in world space. Each
// returns light in rgb, and in alpha how well probes see the point: 0 if none does, as inside a wall. A point beyond
// the volume gets the light at its edge.
#ifndef LAMBENT_LIGHT_VOLUME_GLSL
#define LAMBENT_LIGHT_VOLUME_GLSL

// Cubic grids of probes about the camera, each twice as wide as the last.
struct LmbVolume {
    vec3 camera;      // in the world
    float spacing_m;  // of the finest grid
    vec3 anchor;      // the camera in the space of the grids, in metres
    uint side;        // probes along an edge
    uvec3 unused;
    uint cascades;
};

const int LMB_WALL_SIDE = 8;

struct LmbProbe {
    // Irradiance as a quadratic in the normal: spherical harmonics of order 2 (Ramamoorthi and Hanrahan 2001).
    vec4 linear[3];     // for each colour, the factors of 1, x, y and z
    vec4 quadratic[3];  // of xy, yz, zx and x^2 - y^2
    vec3 zonal;         // of 3 z^2 - 1
    float weight;       // 0 until it has light
    ivec3 cell;         // where it stood then
    uint clock;
    // The plane of the nearest surface in each direction of an octahedral map; see lmb_behind.
    uint walls[LMB_WALL_SIDE * LMB_WALL_SIDE];
};

#ifndef __cplusplus  // the library sizes its buffer by the structs above

// clang-format off
LMB_VOLUME_LAYOUT layout(std430) buffer LmbVolumeBlock { LmbVolume lmb_volume; LmbProbe lmb_probes[]; };
// clang-format on

const float LMB_PI = 3.14159265358979;
const float LMB_GRID_SHIFT = 0.2887;  // in cells: keeps probes off the round numbers that floors and walls lie on
const float LMB_WALL_REACH = 2.0;     // in cells: more than a cell's diagonal
const float LMB_LIFT = 0.025;         // in cells: takes a surface's point out of its own shadow

float lmb_spacing_m(uint cascade) {
    return lmb_volume.spacing_m * float(1u << cascade);
}

// A point in a cascade's cells, whose corners are the probes.
vec3 lmb_grid(vec3 offset, uint cascade) {
    return (lmb_volume.anchor + offset) / lmb_spacing_m(cascade) + LMB_GRID_SHIFT;
}

// Storage wraps around, so a probe keeps its place as the camera moves. `side` is a power of two.
uint lmb_probe_index(ivec3 cell, uint cascade) {
    uvec3 place = uvec3(cell) & (lmb_volume.side - 1u);
    return ((cascade * lmb_volume.side + place.z) * lmb_volume.side + place.y) * lmb_volume.side + place.x;
}

vec2 lmb_fold(vec2 p) {
    return (1.0 - abs(p.yx)) * mix(vec2(1.0), vec2(-1.0), lessThan(p, vec2(0.0)));
}

// From [0, 1]^2 to the octahedron |x| + |y| + |z| = 1, and back from any direction.
vec3 lmb_octahedron(vec2 uv) {
    vec2 p = 2.0 * uv - 1.0;
    float z = 1.0 - abs(p.x) - abs(p.y);
    return vec3(z >= 0.0 ? p : lmb_fold(p), z);
}

vec2 lmb_octahedral_uv(vec3 direction) {
    vec2 p = direction.xy / (dot(abs(direction), vec3(1.0)) + 1e-30);
    return 0.5 + 0.5 * (direction.z >= 0.0 ? p : lmb_fold(p));
}

// `normal` points away from the probe, and the plane is `height` cells from it.
uint lmb_pack_wall(vec3 normal, float height) {
    uvec2 uv = uvec2(round(lmb_octahedral_uv(normal) * 1022.0));
    return uv.x | uv.y << 10u | uint(clamp(height / LMB_WALL_REACH, 0.0, 1.0) * 4095.0) << 20u;
}

// How many cells behind a wall a point lies, given its offset from the probe.
float lmb_behind(uint wall, vec3 point) {
    vec3 normal = normalize(lmb_octahedron(vec2(uvec2(wall, wall >> 10u) & 1023u) / 1022.0));
    return dot(normal, point) - float(wall >> 20u) * (LMB_WALL_REACH / 4095.0);
}

// Whether a probe sees a point. Planes, unlike mean distances, make this exact for a flat wall however thin.
float lmb_visibility(uint probe, vec3 point) {
    vec2 map = lmb_octahedral_uv(point) * float(LMB_WALL_SIDE) - 0.5;
    const int last = LMB_WALL_SIDE - 1;
    float visibility = 1.0;
    for (int i = 0; i < 4; ++i) {
        ivec2 texel = ivec2(floor(map)) + ivec2(i & 1, i >> 1);
        vec2 nearness = 1.0 - abs(map - vec2(texel));
        // Past an edge, the map continues upside down.
        if (texel.x < 0 || texel.x > last) texel = ivec2(clamp(texel.x, 0, last), last - texel.y);
        if (texel.y < 0 || texel.y > last) texel = ivec2(last - texel.x, clamp(texel.y, 0, last));
        // The shadow is whole just in front of the wall, which covers the packing's error.
        float behind = lmb_behind(lmb_probes[probe].walls[texel.y * LMB_WALL_SIDE + texel.x], point);
        visibility *= 1.0 - min(16.0 * nearness.x * nearness.y, 1.0) * smoothstep(-LMB_LIFT, -0.005, behind);
    }
    return visibility;
}

// The functions of a direction that a probe holds the factors of.
struct LmbBasis {
    vec4 linear;
    vec4 quadratic;
    float zonal;
};

// `bands` scales those of degree 0, 1 and 2.
LmbBasis lmb_basis(vec3 d, vec3 bands) {
    return LmbBasis(vec4(bands.x, bands.y * d), bands.z * vec4(d * d.yzx, d.x * d.x - d.y * d.y),
                    bands.z * (3.0 * d.z * d.z - 1.0));
}

// From radiance to irradiance, for each band.
const vec3 LMB_COSINE_BANDS = LMB_PI * vec3(1.0, 2.0 / 3.0, 0.25);

vec3 lmb_probe_light(uint probe, LmbBasis basis) {
    vec3 light = lmb_probes[probe].zonal * basis.zonal;
    for (int i = 0; i < 3; ++i) {
        light[i] +=
            dot(lmb_probes[probe].linear[i], basis.linear) + dot(lmb_probes[probe].quadratic[i], basis.quadratic);
    }
    return light;
}

// The weighted sum over the corners of a cell, and the total weight.
vec4 lmb_sum_corners(vec3 grid, uint cascade, LmbBasis basis) {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 8; ++i) {
        ivec3 cell = ivec3(floor(grid)) + ivec3(i & 1, i >> 1 & 1, i >> 2);
        uint probe = lmb_probe_index(cell, cascade);
        if (lmb_probes[probe].weight == 0.0 || lmb_probes[probe].cell != cell) continue;
        vec3 point = grid - vec3(cell), trilinear = 1.0 - abs(point);
        float weight = trilinear.x * trilinear.y * trilinear.z * lmb_visibility(probe, point);
        if (weight > 0.0) sum += weight * vec4(lmb_probe_light(probe, basis), 1.0);
    }
    return sum;
}

// The finest cascade that reaches and sees the point serves it. `lift` is a surface's normal, or zero.
vec4 lmb_look_up(vec3 offset, vec3 lift, LmbBasis basis) {
    float reach = 0.5 * float(lmb_volume.side) - 1.0 - LMB_LIFT;  // in cells
    vec4 sum = vec4(0.0);
    for (uint cascade = 0u; cascade < lmb_volume.cascades && sum.a < 0.9999; ++cascade) {
        float spacing_m = lmb_spacing_m(cascade);
        float cells = max(abs(offset.x), max(abs(offset.y), abs(offset.z))) / spacing_m;
        float share = cascade + 1u < lmb_volume.cascades ? clamp(reach - cells, 0.0, 1.0) : 1.0;
        if (share == 0.0) continue;
        vec3 grid = lmb_grid(offset * (reach / max(cells, reach)), cascade) + LMB_LIFT * lift;
        vec4 corners = lmb_sum_corners(grid, cascade, basis);
        sum += (1.0 - sum.a) * share * corners / max(corners.a, 1e-4);
    }
    return vec4(max(sum.rgb, 0.0) / max(sum.a, 1e-20), sum.a);
}

// For a surface. Times diffuse albedo / pi, it is radiance.
vec4 lmb_irradiance(vec3 offset, vec3 normal) {
    return lmb_look_up(offset, normal, lmb_basis(normal, vec3(1.0)));
}

// For fog and particles: the radiance scattered back along a ray that travels in `direction`, before the medium's own
// albedo and density. `anisotropy` is Henyey and Greenstein's g; at 0 this is the mean radiance.
vec4 lmb_scattered(vec3 offset, vec3 direction, float anisotropy) {
    vec3 bands = vec3(1.0, anisotropy, anisotropy * anisotropy) / LMB_COSINE_BANDS;
    return lmb_look_up(offset, vec3(0.0), lmb_basis(direction, bands));
}

#endif

#endif
