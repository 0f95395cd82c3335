// glTF's metallic-roughness BRDF (glTF 2.0, appendix B) with KHR_materials_specular's factor.
// `view` and `light` point away from the surface.
#ifndef LAMBENT_SCENE_BRDF_GLSL
#define LAMBENT_SCENE_BRDF_GLSL

#include "scene/surface.glsl"

const float DIELECTRIC_F0 = 0.04;

// A perfect mirror's lobe cannot be evaluated, so the narrowest is about a tenth of a degree.
float ggx_alpha(Surface surface) {
    return max(surface.roughness * surface.roughness, 2e-3);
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

// The BRDF times the cosine at the light.
vec3 reflect_light(Surface surface, vec3 view, vec3 light) {
    float cos_light = max(dot(surface.normal, light), 0.0);
    vec3 diffuse = surface.base_color / PI;
    if (is_lambertian(surface)) return diffuse * cos_light;
    vec3 half_vector = normalize_or(view + light, surface.normal);
    float alpha = ggx_alpha(surface), cos_view = view_cosine(surface, view);
    float lobe = 0.5 * ggx_distribution(surface.normal, half_vector, alpha) /
                 (cos_light * smith_term(cos_view, alpha) + cos_view * smith_term(cos_light, alpha));
    float grazing = pow(clamp(1.0 - dot(view, half_vector), 1e-6, 1.0), 5.0);
    vec3 dielectric = mix(diffuse, vec3(lobe), surface.specular * mix(DIELECTRIC_F0, 1.0, grazing));
    vec3 metal = mix(surface.base_color, vec3(1.0), grazing) * lobe;
    return mix(dielectric, metal, surface.metallic) * cos_light;
}

vec3 diffuse_albedo(Surface surface) {
    return surface.base_color * (1.0 - surface.metallic) * (1.0 - surface.specular * DIELECTRIC_F0);
}

// The lobe's integral, by the fit of Karis 2014, "Physically Based Shading on Mobile".
vec3 specular_albedo(Surface surface, float cos_view) {
    vec4 r = surface.roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    vec2 fit = vec2(-1.04, 1.04) * (min(r.x * r.x, exp2(-9.28 * cos_view)) * r.x + r.y) + r.zw;
    return max(mix(vec3(surface.specular * (DIELECTRIC_F0 * fit.x + fit.y)), surface.base_color * fit.x + fit.y,
                   surface.metallic),
               0.0);
}

// The share of uniform light that goes towards the viewer.
vec3 reflectance(Surface surface, vec3 view) {
    return min(diffuse_albedo(surface) + specular_albedo(surface, view_cosine(surface, view)), 1.0);
}

float specular_chance(Surface surface, vec3 view) {
    if (is_lambertian(surface)) return 0.0;
    float specular = luminance(specular_albedo(surface, view_cosine(surface, view))) + 0.01;
    return min(specular / (specular + luminance(diffuse_albedo(surface))), dot(surface.normal, view) > 0.0 ? 1.0 : 0.0);
}

// Cosine-weighted, or from the visible normals (Dupuy and Benyoub 2023, "Sampling Visible GGX Normals with Spherical
// Caps").
vec3 sample_brdf(Surface surface, vec3 view, vec2 u, float choice) {
    mat3 frame = frame_around(surface.normal);
    if (choice >= specular_chance(surface, view)) return frame * sample_cosine(u);
    vec3 stretch = vec3(vec2(ggx_alpha(surface)), 1.0);
    vec3 stretched = normalize(view * frame * stretch);
    return reflect(-view,
                   frame * normalize_or((sample_cone(u, 1.0 + stretched.z) + stretched) * stretch, vec3(0, 0, 1)));
}

// Per steradian.
float brdf_density(Surface surface, vec3 view, vec3 light) {
    float alpha = ggx_alpha(surface), cos_view = view_cosine(surface, view);
    float lobe = 0.5 * ggx_distribution(surface.normal, normalize_or(view + light, surface.normal), alpha) /
                 (cos_view + smith_term(cos_view, alpha));
    return mix(max(dot(surface.normal, light), 0.0) / PI, lobe, specular_chance(surface, view));
}

#endif
