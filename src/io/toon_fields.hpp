// Reaching the fields of an lmb_toon_desc through the library's table of them.
#pragma once

#include <lambent/toon.h>

#include <cstddef>
#include <span>

namespace lambent::io {

inline std::span<const lmb_toon_field> toon_fields() {
    uint32_t count = 0;
    const lmb_toon_field* fields = lmb_toon_fields(&count);
    return {fields, count};
}

inline bool is_texture(const lmb_toon_field& field) {
    return field.type == LMB_TOON_COLOR_TEXTURE || field.type == LMB_TOON_DATA_TEXTURE;
}

// T must be the type that the field says.
template <class T>
T& field_of(lmb_toon_desc& desc, const lmb_toon_field& field) {
    return *reinterpret_cast<T*>(reinterpret_cast<std::byte*>(&desc) + field.offset);
}

}  // namespace lambent::io
