// The viewer's rows for toon materials.
#pragma once

#include <lambent/toon.h>

#include "shell/console.hpp"
#include "view/session.hpp"

namespace lambent::view {

// The option that overrides `name`, which is MATERIAL.FIELD.
inline std::string toon_override(std::string_view name) {
    return std::string("toon.material.").append(name);
}

// A row for each field but the textures. An edit sets an override by the material's name, so it is saved with the
// options. A refused one goes to the console.
void draw_toon_fields(Session& session, shell::Console& console, lmb_material material, const std::string& name);

// For the pixel debugger.
void draw_toon_report(const lmb_toon_report& report);

}  // namespace lambent::view
