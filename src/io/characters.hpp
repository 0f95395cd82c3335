#pragma once

#include <vector>

#include "io/pose.hpp"

namespace lambent::io {

// The model's characters, each as a list of instances. An avatar is one character. In any other model, instances that
// are skinned or toon, and whose boxes touch, are one. Refuses more than LMB_MAX_TOON_CHARACTERS that are toon.
std::vector<std::vector<uint32_t>> find_characters(const Model& model, const Pose& pose);

}  // namespace lambent::io
