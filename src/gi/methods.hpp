#pragma once

#include "core/options.hpp"
#include "gi/light_volume/light_volume.hpp"
#include "gi/path/path.hpp"
#include "gi/probe_field/probe_field.hpp"
#include "gi/reference/reference.hpp"
#include "gi/reflections/reflections.hpp"
#include "gi/screen_probes/screen_probes.hpp"
#include "gi/surface_cache/surface_cache.hpp"
#include "gi/surfels/surfels.hpp"

namespace lambent::gi {

// The list of techniques, and the option that picks one.
class Methods {
public:
    explicit Methods(Options& options);

    render::Method chosen();
    LightVolume& volume() { return volume_; }

private:
    Option<uint32_t> method_;
    SurfaceCache cache_;
    ProbeDebugOptions debug_;
    ProbeField field_;
    ScreenProbes screen_;
    Surfels surfels_;
    PathGather path_;
    Reflections reflections_;
    Reference reference_;
    LightVolume volume_;
};

}  // namespace lambent::gi
