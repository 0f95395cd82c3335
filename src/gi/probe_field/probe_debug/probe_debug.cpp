#include "gi/probe_field/probe_debug/probe_debug.hpp"

#include "gi/probe_field/probe_debug/params.h"
#include "render/inspect/inspector.hpp"
#include "render/overlay/overlay.hpp"
#include "render/params.h"

namespace lambent::gi {

ProbeDebug::ProbeDebug(Options& options)
    : pixel_scale_(options.add<float>({.name = "debug.pixel_scale",
                                       .initial = 1.0f,
                                       .range = {0.1f, 10.0f},
                                       .cosmetic = true,
                                       .help = "The size of the inspected pixel's probe spheres."})),
      probes_(options.add<uint>({.name = "debug.probes",
                                 .initial = PROBES_OFF,
                                 .choices = {"off", "irradiance", "radiance", "sky_visibility", "state", "age"},
                                 .cosmetic = true,
                                 .help = "Draw every probe as a sphere that shows this."})),
      probe_scale_(options.add<float>({.name = "debug.probe_scale",
                                       .initial = 1.0f,
                                       .range = {0.1f, 10.0f},
                                       .cosmetic = true,
                                       .help = "The size of the spheres of debug.probes."})),
      clipmap_(options.add<int>({.name = "debug.clipmap",
                                 .initial = -1,
                                 .range = {-1, 39},
                                 .cosmetic = true,
                                 .help = "The one clipmap that debug.probes draws, or -1 for all."})) {}

void ProbeDebug::draw_overlay(const render::FrameContext& context, const FieldPass& pass, uint slots) {
    gpu::Graph& graph = context.graph;
    const bool draw_lookup = context.frame.inspected.x >= 0 && context.inspector.drawing();
    gpu::Bundle drawing;
    if (draw_lookup || *probes_ != PROBES_OFF) {
        graph.assign(params_,
                     std::vector{ProbeDebugParams{*pixel_scale_, *probe_scale_, static_cast<uint>(*clipmap_)}});
        drawing = context.overlay.bundle(graph);
        drawing.add({{"debug", params_}});
        drawing.constants.emplace_back("PROBES", *probes_);
    }

    if (draw_lookup) {
        pass("probe_debug/draw_lookup").use(drawing).read("lookup_record", context.inspector.lookup(graph)).dispatch(1);
    }
    constexpr uint groups_across = 256;
    if (*probes_ != PROBES_OFF) {
        pass("probe_debug/draw_probes").use(drawing).dispatch({groups_across * LIST_GROUP, slots / groups_across});
    }
}

void ProbeDebug::draw_view(const render::FrameContext& context, const FieldPass& pass, const gpu::Image& view) {
    if (context.aov == AOV_AUDIT) {
        pass("probe_debug/audit")
            .write("verdicts", context.inspector.verdicts(context.graph, context.frame.size))
            .write("out_view", view)
            .dispatch(context.frame.size);
    } else if (context.aov > AOV_IRRADIANCE) {
        pass("probe_debug/views").write("out_view", view).dispatch(context.frame.size);
    }
}

}  // namespace lambent::gi
