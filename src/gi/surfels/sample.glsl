// The irradiance at a surface point, from the surfels that cover it.
#ifndef LAMBENT_GI_SURFELS_SAMPLE_GLSL
#define LAMBENT_GI_SURFELS_SAMPLE_GLSL

#include "gi/gather/lookup_share.glsl"
#include "gi/surfels/pool.glsl"

// The debugger compiles this same file with recording on (surfel_debug/record.glsl).
#ifndef INSPECT
#define INSPECT(call)
#endif

const float MIN_TOTAL_WEIGHT = 1e-20;  // less is a miss

struct SurfelQuery {
    vec3 position;
    vec3 normal;
    float radius_m;
    vec3 retreat;  // a little towards the camera, which is clear of any wall that the point touches
};

SurfelQuery query_at(vec3 position, vec3 normal) {
    float size_m = radius_m(position);
    return SurfelQuery(position, normal, size_m, 0.1 * size_m * towards_camera(position));
}

// The radial depth test: whether a point at this offset along the surfel's plane is short of the wall in that
// direction. Between two hits on a flat wall, the inverse of the distance is a linear function of direction.
bool within_reach(SurfelReach reach, vec2 offset) {
    const float sector = 2.0 * PI / float(REACH_SECTORS);
    float turns = atan(offset.y, offset.x + 1e-30) / sector + float(REACH_SECTORS);
    uvec2 sides = (uint(turns) + uvec2(0u, 1u)) % REACH_SECTORS;
    vec2 bytes = vec2(uvec2(reach.bytes[sides.x / 4u], reach.bytes[sides.y / 4u]) >> 8u * (sides % 4u) & 0xffu);
    vec2 shares = sin(sector * vec2(1.0 - fract(turns), fract(turns))) / sin(sector);
    return length(offset) * dot(shares, 255.0 / (bytes + 0.25)) <= reach.range_m;
}

// The factors of a surfel's weight at a point, apart from its light.
struct Cover {
    float falloff;  // with distance, along and across its plane
    float facing;   // the cosine between the normals
    float sight;
};

Cover cover_of(uint slot, SurfelQuery query) {
    SurfelDisc disc = discs[slot];
    vec3 apart = query.position - disc.position;
    float inside = 1.0 - dot(apart, apart) / (query.radius_m * query.radius_m);
    if (inside <= 0.0) return Cover(0.0, 0.0, 0.0);
    vec3 disc_normal = unpack_direction(disc.normal);
    float height = dot(apart, disc_normal) / (THICKNESS * query.radius_m);
    Cover cover = Cover(inside * inside * max(1.0 - height * height, 0.0), dot(disc_normal, query.normal), 0.0);
    if (cover.falloff == 0.0 || cover.facing <= 0.1) return Cover(0.0, 0.0, 0.0);
    cover.sight = float(within_reach(reaches[slot], ((apart + query.retreat) * frame_around(disc_normal)).xy));
    return cover;
}

float wrap_of(Cover cover) {
    float wrap = smoothstep(0.1, 1.0, cover.facing);
    return wrap * wrap;
}

// For spawning and recycling. It forgives the tilt of a normal map, which no further surfel would mend.
// It is rounded, so that sums do not depend on the order of a cell's list.
float coverage_of(Cover cover) {
    return round(1024.0 * cover.falloff * smoothstep(0.1, 0.7, cover.facing)) / 1024.0;
}

// (sum of weight * irradiance, sum of weight).
vec4 sample_surfels(vec3 position, vec3 normal) {
    SurfelQuery query = query_at(position, normal);
    vec4 sum = vec4(0.0);
    uvec2 listed = listed_about(position);
    for (uint i = listed.x + lookup_lane(); i < listed.y; i += LOOKUP_THREADS) {
        uint slot = grid[i];
        Cover cover = cover_of(slot, query);
        if (cover.falloff == 0.0) continue;
        SurfelLight light = unpack_light(surfel_lights[slot]);
        float confidence = light.confidence * freshness(light.clock);
        float weight = cover.falloff * wrap_of(cover) * cover.sight * confidence;
        vec3 irradiance = light.irradiance * rotation_factor(light.gradient, normal);
        sum += vec4(irradiance, 1.0) * weight;
        INSPECT(record_surfel(slot, cover.falloff, wrap_of(cover), cover.sight, confidence, weight, irradiance));
    }
    return lookup_sum(sum);
}

#endif
