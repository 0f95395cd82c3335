// The fields of lmb_toon_desc, each declared once: name, range and meaning.
#pragma once

#include <lambent/toon.h>

#include <cstddef>
#include <span>
#include <string_view>

namespace lambent::scene {

std::span<const lmb_toon_field> toon_fields();
lmb_toon_desc default_toon();

inline bool is_texture(const lmb_toon_field& field) {
    return field.type == LMB_TOON_COLOR_TEXTURE || field.type == LMB_TOON_DATA_TEXTURE;
}

// T must be the type that the field says.
template <class T>
const T& field_of(const lmb_toon_desc& desc, const lmb_toon_field& field) {
    return *reinterpret_cast<const T*>(reinterpret_cast<const std::byte*>(&desc) + field.offset);
}

// Checks every field but the textures. `subject` begins the message.
void validate(const lmb_toon_desc& desc, std::string_view subject);
// Sets the field of this name from an option's text, or throws an Error that begins with `subject`.
void set_toon_field(lmb_toon_desc& desc, std::string_view name, std::string_view text, std::string_view subject);

}  // namespace lambent::scene
