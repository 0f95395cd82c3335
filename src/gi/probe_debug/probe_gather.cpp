#include "gi/probe_debug/probe_gather.hpp"

#include "render/inspect/inspector.hpp"
#include "render/overlay/overlay.hpp"
#include "render/params.h"

namespace lambent::gi {

void ProbeGather::reset() {
    release();
    debug_params_.reset();
    cache_.reset();
}

void ProbeGather::explain(const render::FrameContext& context) {
    pass(context, kernels_.explain).write("lookup_record", context.inspector.lookup(context.graph)).dispatch(1);
}

void ProbeGather::draw_overlay(const render::FrameContext& context) {
    gpu::Graph& graph = context.graph;
    const bool draw_lookup = context.frame.inspected.x >= 0 && context.inspector.drawing();
    if (!draw_lookup && *debug_.probes == PROBES_OFF) return;
    graph.assign(debug_params_, std::vector{ProbeDebugParams{*debug_.pixel_scale, *debug_.probe_scale,
                                                             static_cast<uint>(*debug_.clipmap), slots()}});
    gpu::Bundle drawing = context.overlay.bundle(graph);
    drawing.add({{"debug", debug_params_}});
    drawing.constants.emplace_back("PROBES", *debug_.probes);

    if (draw_lookup) {
        graph.compute("probe_debug/draw_lookup")
            .use(context.inputs)
            .use(drawing)
            .read("lookup_record", context.inspector.lookup(graph))
            .dispatch(1);
    }
    constexpr uint groups_across = 256;
    if (*debug_.probes != PROBES_OFF) {
        pass(context, kernels_.draw_probes)
            .use(drawing)
            .dispatch({groups_across * LIST_GROUP, (slots() + groups_across - 1) / groups_across});
    }
}

void ProbeGather::draw_view(const render::FrameContext& context, const gpu::Image& target) {
    if (context.aov == AOV_CACHE) {
        cache_.draw_view(context, target);
    } else if (context.aov == AOV_AUDIT) {
        pass(context, kernels_.audit)
            .write("verdicts", context.inspector.verdicts(context.graph, context.frame.size))
            .write("out_view", target)
            .dispatch(context.frame.size);
    } else {
        pass(context, kernels_.views).write("out_view", target).dispatch(context.frame.size);
    }
}

}  // namespace lambent::gi
