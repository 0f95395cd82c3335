#pragma once

#include <memory>
#include <vector>

#include "core/options.hpp"
#include "gi/surface_cache/surface_cache.hpp"
#include "render/technique.hpp"

namespace lambent::gi {

// The list of techniques, and the option that picks one.
class Methods {
public:
    explicit Methods(Options& options);

    // Null for direct light alone.
    render::Technique* chosen() const { return techniques_[*method_].get(); }

private:
    Option<uint32_t> method_;
    SurfaceCache cache_;
    std::vector<std::unique_ptr<render::Technique>> techniques_;  // in the order of the option's choices
};

}  // namespace lambent::gi
