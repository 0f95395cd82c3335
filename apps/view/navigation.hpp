// The ways that a level camera moves. Angles are radians to the right and upwards, and stop short of straight up.
#pragma once

#include <lambent/lambent.h>

#include <glm/vec2.hpp>

#include "cli/shot/desc.hpp"

namespace lambent::view {

using cli::LookAt;

// The level, perspective view nearest to a camera, with its target `distance_m` ahead.
LookAt view_of(const lmb_camera& camera, double distance_m);

// Turns the gaze about the eye, or about the target.
LookAt look(LookAt view, glm::dvec2 angles);
LookAt orbit(LookAt view, glm::dvec2 angles);
// Slides the view so that the target's plane follows a drag, given in picture heights to the right and down.
LookAt pan(const LookAt& view, glm::dvec2 drag);
// Multiplies the distance to the target.
LookAt dolly(LookAt view, double factor);
// Moves by metres to the right, along the world's +Y, and along the gaze.
LookAt fly(const LookAt& view, const glm::dvec3& step_m);

}  // namespace lambent::view
