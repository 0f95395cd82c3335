// main() of a kernel that judges every pixel's lookup, and draws the verdicts over a grey picture of the scene's shape.
// The includer provides what explain.glsl asks for, but not shared.
#ifndef LAMBENT_GI_PROBE_DEBUG_AUDIT_GLSL
#define LAMBENT_GI_PROBE_DEBUG_AUDIT_GLSL

#include "render/display.glsl"
#include "render/inspect/pick.glsl"
#include "render/inspect/verdict.glsl"
#include "render/radiance.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// clang-format off
writeonly buffer Verdicts { AuditRecord verdicts[]; };
// clang-format on
layout(rg32ui) writeonly uniform uimage2D out_view;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, frame.size))) return;
    PixelSurface surface = surface_at(pixel);
    AuditRecord result = AuditRecord(VERDICT_SKY, NONE, 0.0);
    vec3 color = vec3(0.0);
    if (surface.depth_m > 0.0) {
        record_lookup(pixel, surface);
        vec3 start = ray_origin_at(pixel);
        for (uint i = 0u; i < lookup.probe_count; ++i) check_probe(i, start, false);
        Judgement judgement = judge();
        result = AuditRecord(judgement.verdict, NONE, judgement.amount);
        if (result.verdict == VERDICT_LEAK) result.instance = lookup.probes[judgement.culprit].blocker;
        if (result.verdict == VERDICT_HOLE) result.instance = instance_at(pixel);
        color = linear_from_srgb(verdict_color(result.verdict)) * shape_shading(surface);
    }
    verdicts[pixel.y * frame.size.x + pixel.x] = result;
    imageStore(out_view, pixel, pack_radiance(color));
}

#endif
