// What the flags that commands share ask for, as plain data.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <filesystem>
#include <glm/vec3.hpp>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "io/avatar.hpp"
#include "io/config.hpp"

namespace lambent::cli {

// Library options. Each member overrides those above it.
struct SettingsDesc {
    std::optional<std::string> preset;
    std::vector<std::filesystem::path> configs;
    std::vector<io::Setting> settings;
};

struct LookAt {
    glm::dvec3 eye{0.0};
    glm::dvec3 target{0.0, 0.0, -1.0};
    double fov_y_degrees = 50.0;
};

// The name of a camera in the scene, or a view.
using CameraDesc = std::variant<std::string, LookAt>;

struct SunDesc {
    glm::dvec3 direction;  // the way the light travels; unit length
    glm::dvec3 irradiance;
};

// Uniform radiance, or a panorama.
using SkyDesc = std::variant<glm::dvec3, std::filesystem::path>;

struct ModelDesc {
    std::filesystem::path path;
    glm::dvec3 position{0.0};
    double yaw_degrees = 0.0;
};

struct StageDesc {
    ModelDesc scene;
    std::vector<ModelDesc> added;
    std::optional<CameraDesc> camera;
    std::optional<CameraDesc> camera_end;
    std::optional<SunDesc> sun;
    std::optional<glm::dvec3> sun_end;  // a unit direction
    std::optional<SkyDesc> sky;
    std::optional<std::string> clip;        // a name or a number, for each model that has such a clip
    io::ExpressionWeights expressions;      // for each avatar that has them
    bool rest_pose = false;                 // whether avatars keep their T pose
    std::optional<std::string> scene_name;  // or number, among those in the scene's file
    std::optional<double> max_decoded_gib;  // for each model
    bool z_up = false;                      // whether the scene's file has +Z up
};

struct TimeSpan {
    double start_s = 0.0;
    std::optional<double> end_s;  // none to hold the pose
};

struct TimelineDesc {
    std::optional<uint32_t> frames;
    std::optional<uint32_t> warmup;
    TimeSpan time;
    double fps = 60.0;
};

struct ShotDesc {
    SettingsDesc settings;
    StageDesc stage;
    TimelineDesc timeline;
    std::optional<VkExtent2D> size;
    std::optional<uint32_t> device;  // none for the fastest
};

}  // namespace lambent::cli
