// Choosing a light for a point, and a direction towards it.
#ifndef LAMBENT_SCENE_LIGHTS_GLSL
#define LAMBENT_SCENE_LIGHTS_GLSL

#include "scene/sky.glsl"
#include "scene/surface.glsl"

struct LightSample {
    vec3 direction;
    float distance_m;  // to test for shadow
    vec3 value;        // radiance over density; times the BRDF and cosine, it estimates the reflected light
    float density;     // per steradian; 0 for lights that no ray can hit
};

const LightSample NO_LIGHT = LightSample(vec3(0.0, 0.0, 1.0), 0.0, vec3(0.0), 0.0);

// Takes the first option with this chance and returns its probability, or else the other's, negated. `u` stays uniform.
float choose(float chance, inout float u) {
    bool first = u < chance;
    u = min(first ? u / chance : (u - chance) / (1.0 - chance), 0.99999994);
    return first ? chance : chance - 1.0;
}

// One of the suns, in proportion to their brightness.
LightSample sample_suns(vec2 u) {
    uint chosen = 0u;
    float total = 0.0;
    for (uint i = 0u; i < scene.sun_count; ++i) {
        float weight = luminance(suns[i].irradiance);
        total += weight;
        if (weight > 0.0 && choose(weight / total, u.x) > 0.0) chosen = i;
    }
    if (total == 0.0) return NO_LIGHT;
    Sun sun = suns[chosen];
    // The disc's mean cosine is divided out, so that a surface facing it gets exactly its irradiance.
    vec3 value = sun.irradiance * (total / luminance(sun.irradiance)) / (1.0 - 0.5 * sun.versine);
    return LightSample(frame_around(sun.towards) * sample_cone(u, sun.versine), FAR, value, 0.0);
}

// The sky's excess as a light, for the real-time methods.
LightSample sample_sky_light(vec2 u) {
    if (scene.sky.excess == 0.0) return NO_LIGHT;
    vec3 direction = sample_sky_excess(u);
    vec3 radiance = sky_cell_radiance(direction);
    return LightSample(direction, FAR, radiance * (scene.sky.excess / max(luminance(radiance), scene.sky.cap)),
                       max(luminance(radiance) - scene.sky.cap, 0.0) / scene.sky.excess);
}

// The four strongest of the lamps that it has been offered, strongest first; NONE where there are too few.
struct LampRanking {
    uvec4 lamps;
    vec4 strengths;
};

const LampRanking NO_LAMPS = LampRanking(uvec4(NONE), vec4(0.0));

void rank_lamp(inout LampRanking best, uint lamp, float strength) {
    bvec4 beaten = greaterThan(vec4(strength), best.strengths), shifted = bvec4(false, beaten.xyz);
    best.lamps = mix(mix(best.lamps, uvec4(lamp), beaten), best.lamps.xxyz, shifted);
    best.strengths = mix(mix(best.strengths, vec4(strength), beaten), best.strengths.xxyz, shifted);
}

// A lamp with a radius is a sphere of uniform radiance.
LightSample sample_lamp(Lamp lamp, vec3 position, vec2 u) {
    vec3 offset = lamp.position - position;
    float distance_m = max(length(offset), 1e-10);
    vec3 direction = offset / distance_m;
    float cone = saturate(dot(lamp.direction, -direction) * lamp.cone_scale + lamp.cone_offset);
    float reach = min(distance_m * lamp.inverse_range, 1.0);
    float outer_m = max(distance_m, lamp.radius);
    vec3 value = lamp.intensity * cone * cone * (1.0 - reach * reach * reach * reach) / (outer_m * outer_m);
    if (lamp.radius == 0.0)
        return LightSample(direction, distance_m - 4.0 * rounding_m(abs(position) + distance_m), value, 0.0);

    float sine = lamp.radius / outer_m;
    float cosine = sqrt(1.0 - sine * sine);
    vec3 local = sample_cone(u, sine * sine / (1.0 + cosine));
    float chord = sqrt(max(sine * sine - dot(local.xy, local.xy), 0.0));
    return LightSample(frame_around(direction) * local, max(distance_m * local.z - outer_m * chord, 0.0),
                       value * 2.0 / (1.0 + cosine), 0.0);
}

// An emitter as seen from a point.
struct EmitterView {
    mat3 corners;  // relative to the point
    vec3 area;     // along the normal of the counter-clockwise side
    vec3 terms;    // tan(solid angle / 2) = x / (y + z), after Van Oosterom and Strackee 1983
    float solid_angle;
};

// Smaller triangles than this, in steradians, are sampled by area, which is then as good and rounds less.
const float MIN_SPHERICAL_TRIANGLE = 0.05;

EmitterView view_emitter(Emitter emitter, vec3 position) {
    mat3 corners = mat3(emitter.a - position, emitter.b - position, emitter.c - position);
    vec3 a = normalize(corners[0]), b = normalize(corners[1]), c = normalize(corners[2]);
    vec3 terms = vec3(abs(dot(a, cross(b, c))), dot(a + b, c), 1.0 + dot(a, b));
    return EmitterView(corners, 0.5 * cross(emitter.b - emitter.a, emitter.c - emitter.a), terms,
                       terms.x > 0.0 ? 2.0 * atan(terms.x, terms.y + terms.z) : 0.0);
}

// Per steradian, for a point `offset` away.
float emitter_density(EmitterView view, vec3 offset) {
    if (view.solid_angle >= MIN_SPHERICAL_TRIANGLE) return 1.0 / view.solid_angle;
    float distance_m = length(offset);
    return distance_m * distance_m / max(abs(dot(view.area, offset / distance_m)), 1e-30);
}

// Barycentrics that are uniform in solid angle: Arvo 1995, as rearranged in Peters 2021, "BRDF Importance Sampling for
// Polygonal Lights".
vec3 sample_spherical_triangle(EmitterView view, vec2 u) {
    vec3 a = normalize(view.corners[0]), b = normalize(view.corners[1]), c = normalize(view.corners[2]);
    float angle = 0.5 * u.x * view.solid_angle;
    vec3 r = (view.terms.x * cos(angle) - view.terms.y * sin(angle)) * a + view.terms.z * sin(angle) * c;
    c = -reflect(a, normalize_or(r, a));
    float cos_bc = dot(b, c), cosine = mix(1.0, cos_bc, u.y);
    vec3 direction = cosine * b + sqrt(max(1.0 - cosine * cosine, 0.0)) * normalize_or(c - cos_bc * b, vec3(0.0));
    vec3 weights =
        abs(direction * mat3(cross(view.corners[1], view.corners[2]), cross(view.corners[2], view.corners[0]),
                             cross(view.corners[0], view.corners[1])));
    return weights / max(weights.x + weights.y + weights.z, 1e-30);
}

LightSample sample_emitter(Emitter emitter, vec3 position, vec2 u) {
    EmitterView view = view_emitter(emitter, position);
    float root = sqrt(u.x);
    vec3 weights = vec3(1.0 - root, root * u.y, root * (1.0 - u.y));
    if (view.solid_angle >= MIN_SPHERICAL_TRIANGLE) weights = sample_spherical_triangle(view, u);
    vec3 offset = view.corners * weights;
    float height = -dot(view.area, offset);
    if (height == 0.0) return NO_LIGHT;

    TrianglePoint point = point_on(emitter.triangle, weights.yz, 0.0);
    vec3 radiance = emission_at(point, (height > 0.0) != (emitter.mirrored != 0u));
    if (HAS_CUTOUTS) radiance *= coverage_at(point) * (1.0 - clear_share_at(point));
    float density = emitter_density(view, offset);
    // The shadow ray stops short of the emitter's plane by more than rounding.
    float clearance_m = 4.0 * rounding_m(max(max(abs(emitter.a), abs(emitter.b)), abs(emitter.c)) + abs(position));
    float share = max(1.0 - clearance_m * length(view.area) / abs(height), 0.0);
    return LightSample(normalize(offset), length(offset) * share, radiance / density, density);
}

// Roughly the irradiance from a node of the light tree, and 0 only if none of its lights reach the point.
float importance(LightNode node, vec3 position, vec3 normal) {
    vec3 offset = node.center - position;
    float inverse_distance = inversesqrt(max(dot(offset, offset), 0.25 * node.radius * node.radius) + 1e-20);
    float received = saturate((dot(offset, normal) + node.radius) * inverse_distance);
    float emitted = mix(0.25, saturate((node.depth - dot(offset, node.axis)) * inverse_distance), node.focus);
    return node.power * received * emitted * inverse_distance * inverse_distance;
}

// The chance of taking the first of two sibling nodes.
float first_child_chance(uint first, vec3 position, vec3 normal) {
    float a = importance(light_nodes[first], position, normal),
          b = importance(light_nodes[first + 1u], position, normal);
    return a + b > 0.0 ? a / (a + b) : 0.5;
}

// One of the lamps and emissive triangles. The scene must have some.
LightSample sample_light_tree(vec3 position, vec3 normal, float choice, vec2 u) {
    uint child = light_nodes[0].child;
    float probability = 1.0;
    while (child < LIGHT_LAMP) {
        float taken = choose(first_child_chance(child, position, normal), choice);
        probability *= abs(taken);
        child = light_nodes[taken > 0.0 ? child : child + 1u].child;
    }
    LightSample light = NO_LIGHT;
    if (HAS_LAMPS && child < LIGHT_EMITTER) light = sample_lamp(lamps[child & LIGHT_INDEX_MASK], position, u);
    if (HAS_EMITTERS && child >= LIGHT_EMITTER) light = sample_emitter(emitters[child & LIGHT_INDEX_MASK], position, u);
    light.value /= probability;
    light.density *= probability;
    return light;
}

// The density, per steradian, with which sample_light_tree finds the point `offset` away on this emitter.
float light_tree_density(Emitter emitter, vec3 position, vec3 normal, vec3 offset) {
    if (emitter.node == NONE) return 0.0;
    float density = emitter_density(view_emitter(emitter, position), offset);
    for (uint node = emitter.node; node != 0u; node = light_nodes[node].parent) {
        uint first = light_nodes[light_nodes[node].parent].child;
        float chance = first_child_chance(first, position, normal);
        density *= node == first ? chance : 1.0 - chance;
    }
    return density;
}

#endif
