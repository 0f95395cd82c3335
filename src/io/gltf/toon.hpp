// Toon materials and VRM avatars.
#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>

#include "io/gltf/import.hpp"

namespace lambent::io::gltf {

inline constexpr const char* toon_extension = "LAMBENT_materials_toon";
inline constexpr const char* mtoon_extension = "VRMC_materials_mtoon";
inline constexpr const char* vrm_extension = "VRMC_vrm";

// Rewrites a VRM 0.x file's JSON as VRM 1.0, and leaves any other alone. May throw the JSON library's exceptions.
void upgrade_vrm0(nlohmann::json& root);

// Stages, as in import.hpp. The first comes before read_materials, and the second after it.
void prefer_toon(Import& job);
void read_avatar(Import& job);

using TextureReader = std::function<lmb_texture_ref(const tinygltf::TextureInfo& info, bool srgb)>;
// Nothing if the material has neither toon extension.
std::optional<lmb_toon_desc> read_toon(Import& job, const tinygltf::Material& source,
                                       const TextureReader& read_texture);

}  // namespace lambent::io::gltf
