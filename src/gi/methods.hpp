#pragma once

#include "core/options.hpp"
#include "gi/path/path.hpp"
#include "gi/probe_field/probe_field.hpp"
#include "gi/reference/reference.hpp"
#include "gi/surface_cache/surface_cache.hpp"

namespace lambent::gi {

// The list of techniques, and the option that picks one.
class Methods {
public:
    explicit Methods(Options& options);

    render::Method chosen();

private:
    Option<uint32_t> method_;
    SurfaceCache cache_;
    ProbeField field_;
    PathGather path_;
    Reference reference_;
};

}  // namespace lambent::gi
