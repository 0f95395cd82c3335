// Cameras from views, and the paths that cameras and suns glide along.
#pragma once

#include <lambent/lambent.h>

#include "cli/shot/desc.hpp"

namespace lambent::cli {

// Level, with no clipping. Looking straight down, -Z is at the top of the picture.
lmb_camera make_camera(const LookAt& view);

// The camera `fraction` of the way along a straight line. It turns the shorter way, and a level camera stays level.
// Both cameras are perspective, or both orthographic.
lmb_camera glide(const lmb_camera& from, const lmb_camera& to, double fraction);

// The unit vector `fraction` of the way along the great circle between two others.
glm::dvec3 turn(const glm::dvec3& from, const glm::dvec3& to, double fraction);

}  // namespace lambent::cli
