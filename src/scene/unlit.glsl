// KHR_materials_unlit. Only the camera sees such a surface's own colour: to other rays it is an ordinary material.
#ifndef LAMBENT_SCENE_UNLIT_GLSL
#define LAMBENT_SCENE_UNLIT_GLSL

#include "scene/surface.glsl"

layout(constant_id = 90) const bool HAS_UNLIT = true;

bool is_unlit(Hit hit) {
    return HAS_UNLIT && scene.lambert == 0u && materials[triangles[triangle_of(hit).triangle].material].unlit != 0u;
}

// It reflects nothing, and its base colour is its radiance.
void show_unlit(inout Surface surface) {
    surface.emission = surface.base_color;
    surface.base_color = vec3(0.0);
    surface.metallic = surface.specular = 0.0;
}

#endif
