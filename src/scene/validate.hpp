// Checks of what the host describes. Each throws an Error that names the thing and the cause.
#pragma once

#include <glm/mat4x4.hpp>
#include <span>
#include <string_view>

#include "scene/scene.hpp"

namespace lambent::scene {

void validate(const lmb_texture_desc& texture);
void validate(const lmb_image_texture_desc& texture);
// `subject` begins the message.
void validate(const lmb_texture_ref& use, const Slots<Texture>& textures, std::string_view subject);
void validate(const lmb_material_desc& material, const Slots<Texture>& textures);
void validate(const lmb_mesh_desc& mesh, const Slots<Material>& materials, size_t triangles_so_far);
void validate(const lmb_device_mesh_desc& mesh, const Slots<Material>& materials, size_t triangles_so_far);
void validate(const lmb_vertex_streams& vertices, const char* mesh);
void validate_emitter_count(size_t count);
void validate(const glm::dmat4& transform, const char* of);
void validate(std::span<const float> numbers, const char* what);
void validate(const lmb_light_desc& light);
void validate(const lmb_sky_desc& sky);
void validate(const lmb_camera& camera);

}  // namespace lambent::scene
