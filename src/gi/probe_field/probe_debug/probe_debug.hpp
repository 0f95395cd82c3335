#pragma once

#include "core/options.hpp"
#include "gi/probe_field/params.h"
#include "render/technique.hpp"

namespace lambent::gi {

// The field's side of the debugger. None of its passes runs unless it is asked for.
class ProbeDebug {
public:
    explicit ProbeDebug(Options& options);

    // `field` holds the field's resources and the cache's.
    void record(const render::FrameContext& context, const gpu::Bundle& field, const FieldParams& params,
                const gpu::Image& view);
    void reset() { params_.reset(); }

private:
    Option<float> pixel_scale_;
    Option<uint> probes_;
    Option<float> probe_scale_;
    Option<int> clipmap_;
    gpu::Buffer params_;
};

}  // namespace lambent::gi
