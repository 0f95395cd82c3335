// glTF's metallic-roughness BRDF (glTF 2.0, appendix B) with KHR_materials_specular's factor, made to conserve
// energy: the diffuse layer gets what the specular one leaves, and rough metal keeps its later bounces.
// `view` and `light` point away from the surface.
#ifndef LAMBENT_SCENE_BRDF_GLSL
#define LAMBENT_SCENE_BRDF_GLSL

#include "scene/lobe_table.h"
#include "scene/surface.glsl"

uniform sampler2D lobe_table;

const float DIELECTRIC_F0 = 0.04;

// A perfect mirror's lobe cannot be evaluated, so the narrowest is about a tenth of a degree.
float ggx_alpha(float roughness) {
    return max(roughness * roughness, 2e-3);
}

// The sine comes from a cross product, because 1 - cos^2 rounds away a narrow lobe.
float ggx_distribution(vec3 normal, vec3 half_vector, float alpha) {
    vec3 across = cross(normal, half_vector);
    float cosine = dot(normal, half_vector);
    float k = alpha / (dot(across, across) + alpha * alpha * cosine * cosine);
    return cosine > 0.0 ? k * k / PI : 0.0;
}

// cos * (1 + 2 Lambda), with Smith's Lambda.
float smith_term(float cosine, float alpha) {
    return sqrt(mix(cosine * cosine, 1.0, alpha * alpha));
}

float view_cosine(Surface surface, vec3 view) {
    return max(dot(surface.normal, view), 1e-4);
}

bool is_lambertian(Surface surface) {
    return surface.metallic == 0.0 && surface.specular == 0.0;
}

// D V of the lobe, without Fresnel's factor.
float ggx_lobe(vec3 normal, vec3 half_vector, float cos_view, float cos_light, float alpha) {
    return 0.5 * ggx_distribution(normal, half_vector, alpha) /
           (cos_light * smith_term(cos_view, alpha) + cos_view * smith_term(cos_light, alpha));
}

// Schlick's weight of white in Fresnel's factor.
float grazing_share(float cosine) {
    return pow(clamp(1.0 - cosine, 1e-6, 1.0), 5.0);
}

struct LobeAlbedo {
    float dielectric;
    vec3 metal;
    vec3 metal_gain;  // restores the light that scatters between microfacets
};

// The gain is that of Turquin 2019, "Practical Multiple Scattering Compensation for Microfacet Models".
LobeAlbedo lobe_albedo(Surface surface, vec3 view) {
    vec2 texel = 0.5 + vec2(sqrt(view_cosine(surface, view)), surface.roughness) * float(LOBE_TABLE_SIDE - 1u);
    vec2 integrals = textureLod(lobe_table, texel / float(LOBE_TABLE_SIDE), 0.0).xy;
    vec3 gain = 1.0 + surface.base_color * (1.0 / integrals.x - 1.0);
    return LobeAlbedo(surface.specular * mix(integrals.y, integrals.x, DIELECTRIC_F0),
                      mix(vec3(integrals.y), vec3(integrals.x), surface.base_color) * gain, gain);
}

// The shares of uniform light that go towards the viewer. For white they sum to 1.
vec3 diffuse_albedo(Surface surface, vec3 view) {
    if (is_lambertian(surface)) return surface.base_color;
    return surface.base_color * (1.0 - surface.metallic) * (1.0 - lobe_albedo(surface, view).dielectric);
}

vec3 specular_albedo(Surface surface, vec3 view) {
    if (is_lambertian(surface)) return vec3(0.0);
    LobeAlbedo lobe = lobe_albedo(surface, view);
    return mix(vec3(lobe.dielectric), lobe.metal, surface.metallic);
}

vec3 reflectance(Surface surface, vec3 view) {
    return min(diffuse_albedo(surface, view) + specular_albedo(surface, view), 1.0);
}

// The BRDF times the cosine at the light: its diffuse and its specular part.
mat2x3 reflect_parts(Surface surface, vec3 view, vec3 light) {
    float cos_light = max(dot(surface.normal, light), 0.0);
    if (is_lambertian(surface)) return mat2x3(surface.base_color * (cos_light / PI), vec3(0.0));
    LobeAlbedo albedo = lobe_albedo(surface, view);
    vec3 half_vector = normalize_or(view + light, surface.normal);
    float lobe =
        ggx_lobe(surface.normal, half_vector, view_cosine(surface, view), cos_light, ggx_alpha(surface.roughness));
    float grazing = grazing_share(dot(view, half_vector));
    vec3 fresnel = mix(vec3(surface.specular * mix(DIELECTRIC_F0, 1.0, grazing)),
                       mix(surface.base_color, vec3(1.0), grazing) * albedo.metal_gain, surface.metallic);
    return mat2x3(surface.base_color * ((1.0 - surface.metallic) * (1.0 - albedo.dielectric) / PI), fresnel * lobe) *
           cos_light;
}

vec3 reflect_light(Surface surface, vec3 view, vec3 light) {
    return reflect_parts(surface, view, light) * vec2(1.0);
}

// Reflects about one of the visible normals (Dupuy and Benyoub 2023, "Sampling Visible GGX Normals with Spherical
// Caps").
vec3 sample_lobe(vec3 normal, float alpha, vec3 view, vec2 u) {
    mat3 frame = frame_around(normal);
    vec3 stretch = vec3(alpha, alpha, 1.0), stretched = normalize(view * frame * stretch);
    return reflect(-view,
                   frame * normalize_or((sample_cone(u, 1.0 + stretched.z) + stretched) * stretch, vec3(0, 0, 1)));
}

// Per steradian.
float lobe_density(vec3 normal, float alpha, vec3 view, vec3 light) {
    float cos_view = max(dot(normal, view), 1e-4);
    return 0.5 * ggx_distribution(normal, normalize_or(view + light, normal), alpha) /
           (cos_view + smith_term(cos_view, alpha));
}

// Reflection rays take the narrowest lobe for a perfect mirror, in which its long tail would only be specks.
bool is_mirror(float alpha) {
    return alpha <= ggx_alpha(0.0);
}

float reflection_ray_density(vec3 normal, float alpha, vec3 view, vec3 light) {
    return is_mirror(alpha) ? FAR : lobe_density(normal, alpha, view, light);
}

// The lobe times the cosine, over lobe_density: G2 / G1.
float lobe_weight(float cos_view, float cos_light, float alpha) {
    float smith_view = smith_term(cos_view, alpha);
    return cos_light * (cos_view + smith_view) / (cos_light * smith_view + cos_view * smith_term(cos_light, alpha));
}

float specular_chance(Surface surface, vec3 view) {
    if (is_lambertian(surface) || dot(surface.normal, view) <= 0.0) return 0.0;
    float specular = luminance(specular_albedo(surface, view)) + 0.01;
    return specular / (specular + luminance(diffuse_albedo(surface, view)));
}

vec3 sample_brdf(Surface surface, vec3 view, vec2 u, float choice) {
    if (choice < specular_chance(surface, view))
        return sample_lobe(surface.normal, ggx_alpha(surface.roughness), view, u);
    return frame_around(surface.normal) * sample_cosine(u);
}

// Per steradian.
float brdf_density(Surface surface, vec3 view, vec3 light) {
    return mix(max(dot(surface.normal, light), 0.0) / PI,
               lobe_density(surface.normal, ggx_alpha(surface.roughness), view, light), specular_chance(surface, view));
}

// Veach 1997, chapter 9.
float power_heuristic(float own_density, float other_density) {
    if (own_density == 0.0) return 1.0;  // the only way to make this path
    float ratio = other_density / own_density;
    return 1.0 / (1.0 + ratio * ratio);
}

#endif
