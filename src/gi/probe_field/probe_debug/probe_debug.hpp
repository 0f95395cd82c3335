#pragma once

#include <functional>

#include "core/options.hpp"
#include "render/technique.hpp"

namespace lambent::gi {

// The field's side of the debugger. None of its passes runs unless it is asked for.
class ProbeDebug {
public:
    explicit ProbeDebug(Options& options);

    // Starts a pass that has the field's resources.
    using FieldPass = std::function<gpu::Pass(std::string_view kernel)>;

    static void draw_view(const render::FrameContext& context, const FieldPass& pass, const gpu::Image& view);
    void draw_overlay(const render::FrameContext& context, const FieldPass& pass, uint slots);
    void reset() { params_.reset(); }

private:
    Option<float> pixel_scale_;
    Option<uint> probes_;
    Option<float> probe_scale_;
    Option<int> clipmap_;
    gpu::Buffer params_;
};

}  // namespace lambent::gi
