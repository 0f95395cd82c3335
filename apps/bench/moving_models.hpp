// Generated models that move, for timing animation in any scene.
#pragma once

#include "io/pose.hpp"

namespace lambent::bench {

// A swaying column of 20,000 triangles on 32 joints, that stands on the floor of `room` and is as tall.
io::Model make_skinned_column(const io::Bounds& room);

// 10,000 instances of one ball, which tumble and swirl about `room`. It has 2 * sides * (sides / 2 - 1) triangles.
io::Model make_swarm(const io::Bounds& room, uint32_t sides);

}  // namespace lambent::bench
