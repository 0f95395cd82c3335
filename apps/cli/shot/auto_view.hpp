// A useful view of a scene that comes with no camera.
#pragma once

#include <span>

#include "cli/shot/desc.hpp"
#include "io/placed_model.hpp"

namespace lambent::cli {

// A room or a courtyard is seen from within, along its length. Anything else is seen whole, bar strays, from the front
// right and above. `aspect` is the picture's width over its height.
LookAt choose_view(std::span<const io::PlacedModel> models, double aspect);

}  // namespace lambent::cli
