layout(push_constant) uniform Constants {
    mat4 clip_from_world;
    vec3 base_color;
    float metalness;
    vec3 emission;
    float specular;
    float roughness;
    uint double_sided;
};
