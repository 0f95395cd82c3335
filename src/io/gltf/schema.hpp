#pragma once

#include <nlohmann/json_fwd.hpp>

namespace lambent::io::gltf {

// Readies a glTF file's JSON for tinygltf, which takes a member of the wrong type for a missing one, recurses without
// limit, and knows a whole number only if it is written as one. Refuses the first two, and respells 1.0 as 1.
void check_schema(nlohmann::json& root);

}  // namespace lambent::io::gltf
