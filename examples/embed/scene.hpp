// The engine's scene: the untextured, still part of a glTF file.
#pragma once

#include <glm/glm.hpp>
#include <string>
#include <vector>

// Laid out as in constants.glsl.
struct Material {
    glm::vec3 base_color{1.0f};
    float metalness = 1.0f;
    glm::vec3 emission{0.0f};
    float specular = 1.0f;
    float roughness = 1.0f;
    uint32_t double_sided = 0;
};

struct Mesh {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<uint32_t> indices;
    Material material;
    std::vector<glm::dmat4> instances;  // world_from_mesh
};

// A sun, or else a point light.
struct Light {
    bool sun;
    glm::dvec3 position;
    glm::vec3 direction;
    glm::vec3 intensity;
};

struct Scene {
    std::vector<Mesh> meshes;
    std::vector<Light> lights;
    glm::vec3 sky{0.9f, 1.15f, 1.6f};
    glm::dmat4 view_from_world{1.0};
    double fov_y = 1.0;
};

Scene load_scene(const std::string& glb_path);

// One frame's camera.
struct Camera {
    glm::dmat4 view_from_world;
    glm::dmat4 clip_from_view;
    glm::vec2 jitter;  // in pixels
};
