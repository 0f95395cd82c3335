#version 460
// Traces the scheduled probe rays into the surface cache.
#include "gi/gather/packets.glsl"
#include "gi/gather/trace.glsl"
#include "gi/probe_field/sample.glsl"

layout(local_size_x = LIST_GROUP) in;

// The share of a probe's rays that go into the hemisphere about its normal.
float upper_share(bool flat_surface) {
    if (!RELOCATION) return 0.5;
    return flat_surface ? 15.0 / 16.0 : 0.75;
}

void main() {
    Packet packet;
    if (!this_ray(field.budget, packet)) return;
    ProbePose pose = poses[packet.slot];

    // Each probe works through a Sobol sequence of its own, so its rays are stratified across frames too.
    uint number = packet.first_ray;
    uint fingerprint = probe_keys[packet.slot / 4u][packet.slot % 4u];
    vec2 u = sobol(number, fingerprint);
    float upper = upper_share(packet.traits >> 2u != 0u);
    float share = u.x < upper ? upper : 1.0 - upper;
    u.x = u.x < upper ? 0.5 * u.x / upper : 1.0 - 0.5 * (1.0 - u.x) / share;
    vec3 local = sample_cone(u, 2.0);

    uint seed = hash(fingerprint, number);
    Ray ray = Ray(pose.position, frame_around(unpack_direction(pose.normal)) * local, 0.0, FAR);
    Hit hit = trace(ray, TRACE_CLOSEST, seed);
    // Its direction is in the probe's frame, and its distance negative at the back of a single-sided surface.
    GatherRay result = GatherRay(pack_direction(local), 0.5 / share, hit.t, RAY_SKY);
    if (!missed(hit)) {
        vec4 around = irradiance_sums(packet.slot, vec3(0.0, 0.0, 1.0));
        result.cell =
            visit_cache(ray, hit, seed, RANK_PIXEL - (packet.traits & 3u) + 1u, around.rgb / max(around.w, 1e-20));
        BvhTriangle triangle = triangle_of(hit);
        bool back = dot(front_of(triangle), ray.direction) > 0.0;
        if (back && (triangle.flags & TRIANGLE_SINGLE_SIDED) != 0u) result.distance_m = -hit.t;
        if (is_swallowed(ray, hit)) result.cell = NONE;
    }
    gather_rays[gl_GlobalInvocationID.x] = result;
    count_rays(1u);
}
