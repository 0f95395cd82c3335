#pragma once

#include "api/boundary.hpp"
#include "flat/renderer.hpp"

// Everything behind the 2D API's handle.
struct lmb2d_context : lambent::api::ContextBase {
    lambent::flat::Scene scene;
    lambent::flat::Renderer renderer{options, scene};
};
