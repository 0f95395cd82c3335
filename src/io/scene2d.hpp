// 2D scenes in memory and on disk. docs/2d.md describes the files.
#pragma once

#include <lambent/lambent2d.hpp>

#include <array>
#include <filesystem>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/glm.hpp>
#include <optional>
#include <vector>

namespace lambent::io {

// All of a scene that is not pixels.
struct Lighting2d {
    std::vector<lmb2d_lamp> lamps;
    lmb2d_sky sky = lmb::make<lmb2d_sky>();
};

// The layers of lmb2d_layer, top row first. One that is not there is empty.
struct Scene2d {
    glm::ivec2 size{0};
    std::vector<glm::vec4> emission;  // linear, with alpha 1
    std::vector<glm::u8vec4> solid;   // sRGB, like the next two
    std::vector<glm::u8vec4> fog;
    std::vector<glm::u8vec4> glass;
    Lighting2d lighting;

    // Calls `visit(layer, member)` with a pointer to each layer's member.
    template <class Visit>
    static void for_each_layer(const Visit& visit) {
        visit(LMB2D_LAYER_EMISSION, &Scene2d::emission);
        visit(LMB2D_LAYER_SOLID, &Scene2d::solid);
        visit(LMB2D_LAYER_FOG, &Scene2d::fog);
        visit(LMB2D_LAYER_GLASS, &Scene2d::glass);
    }
};

struct Scene2dFiles {
    std::optional<std::filesystem::path> folder;
    // By lmb2d_layer. Each takes the place of the folder's own.
    std::array<std::optional<std::filesystem::path>, LMB2D_LAYER_COUNT> layers;
};

Scene2d read_scene2d(const Scene2dFiles& files);
// Whether write_scene2d would replace or remove a file there.
bool holds_scene2d(const std::filesystem::path& folder);
// Makes the folder if need be. Wherever this fails or is killed, the folder reads as the old scene or as the new one.
void write_scene2d(const std::filesystem::path& folder, const Scene2d& scene);

// By the nearest pixel. Lamps move with the picture, and light it as before.
Scene2d resampled(const Scene2d& scene, glm::ivec2 size);

// Refuses a scene that the library would. It needs no GPU.
void check_scene(const Scene2d& scene);

// Give a context the whole scene, its pixels from `low` up to `high`, or its lighting.
void send_scene(lmb::Context2d& context, const Scene2d& scene);
void send_pixels(lmb::Context2d& context, const Scene2d& scene, glm::ivec2 low, glm::ivec2 high);
void send_lighting(lmb::Context2d& context, const Lighting2d& lighting);

// The text of scene.toml.
Lighting2d parse_lighting(std::string_view text);
std::string spell_lighting(const Lighting2d& lighting);

}  // namespace lambent::io
