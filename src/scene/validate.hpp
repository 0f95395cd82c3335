// Checks of what the host describes. Each throws an Error that names the thing and the cause.
#pragma once

#include <lambent/lambent.h>

#include <glm/mat4x4.hpp>
#include <span>
#include <string_view>

namespace lambent::scene {

void validate(const lmb_texture_desc& texture);
// `subject` begins the message.
void validate(const lmb_texture_ref& use, size_t texture_count, std::string_view subject);
void validate(const lmb_material_desc& material, size_t texture_count);
void validate(const lmb_mesh_desc& mesh, size_t material_count, size_t triangles_so_far);
void validate(const glm::dmat4& transform, const char* of);
void validate(std::span<const float> numbers, const char* what);
void validate(const lmb_light_desc& light);
void validate(const lmb_sky_desc& sky);
void validate(const lmb_camera& camera);

}  // namespace lambent::scene
