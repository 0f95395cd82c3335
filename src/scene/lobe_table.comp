#version 460
// Integrates the specular lobe over all light directions: as it is, and times Schlick's weight.
#include "scene/brdf.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(rgba16f) writeonly uniform image2D out_table;

const uint SAMPLES = 512u;

void main() {
    vec2 place = vec2(gl_GlobalInvocationID.xy) / float(LOBE_TABLE_SIDE - 1u);
    float cos_view = clamp(place.x * place.x, 1e-4, 1.0), alpha = ggx_alpha(place.y);
    vec3 view = vec3(sqrt(1.0 - cos_view * cos_view), 0.0, cos_view);
    vec2 sums = vec2(0.0);
    for (uint i = 0u; i < SAMPLES; ++i) {
        vec2 hammersley = vec2((float(i) + 0.5) / float(SAMPLES), unit_float(bitfieldReverse(i)));
        vec3 light = sample_lobe(vec3(0.0, 0.0, 1.0), alpha, view, hammersley);
        sums += lobe_weight(cos_view, max(light.z, 0.0), alpha) * vec2(1.0, grazing_share(0.5 * length(view + light)));
    }
    imageStore(out_table, ivec2(gl_GlobalInvocationID.xy), vec4(sums / float(SAMPLES), 0.0, 0.0));
}
