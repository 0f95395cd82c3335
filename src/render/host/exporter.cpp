#include "render/host/exporter.hpp"

#include "render/display.hpp"
#include "render/host/area_light.hpp"

namespace lambent::render {
namespace {

constexpr uint area_filter_levels = 4;

const lmb_image& output_for(const FrameContext& context, bool lobe) {
    return lobe ? context.host->desc.reflections : context.host->desc.irradiance;
}

// An output is their sum. Any may be null.
struct Terms {
    gpu::Image added;
    gpu::Image irradiance;
    gpu::Image reflections;
    bool lobe = false;
};

void write_output(const FrameContext& context, const lmb_image& output, const Terms& terms) {
    // A binding that is not read takes any image of its kind.
    const gpu::Image& any = context.input("reflectance");
    context.graph.compute("host/export")
        .use(context.inputs)
        .use({.constants = {{"HAS_REFLECTIONS", terms.reflections != nullptr}}})
        .read("gathered", terms.irradiance ? terms.irradiance : any)
        .read("reflections", terms.reflections ? terms.reflections : any)
        .read("added", terms.added ? terms.added : any)
        .write("out_image", context.graph.borrow(output))
        .params(ExportParams{terms.irradiance != nullptr, terms.lobe, terms.added != nullptr,
                             context.host->pre_exposure, largest_value(output.format)})
        .dispatch(context.host->viewport);
}

}  // namespace

HostExporter::Signal* HostExporter::prepare(const FrameContext& context, bool lobe, bool needs_image) {
    Signal& signal = signals_[lobe];
    const bool wanted = output_for(context, lobe).image != VK_NULL_HANDLE;
    if (!wanted || !needs_image || (signal.light && signal.light->shape.size != context.frame.size)) signal = {};
    if (!wanted) return nullptr;
    if (needs_image && !signal.light) signal.light = context.graph.image({radiance_format, context.frame.size});
    return &signal;
}

void HostExporter::record(const FrameContext& context, const scene::Scene& scene, const gpu::Image& irradiance,
                          const gpu::Image& reflections) {
    gpu::Graph& graph = context.graph;
    // Only a panorama has an excess.
    const bool sky = irradiance && scene.sky().size != uvec2(1);
    const bool area = sky || context.inputs.constant("HAS_EMITTERS");
    for (const bool lobe : {false, true}) {
        Signal* signal = prepare(context, lobe, area);
        if (!signal) continue;
        if (area) {
            graph.compute("host/area")
                .use(context.inputs)
                .use(without_lamps())
                .use({.constants = {{"LOBE", lobe}}})
                .write("out_samples", signal->denoiser.samples(context))
                .params(AreaParams{sky, reflections != nullptr})
                .dispatch(context.frame.size);
            signal->denoiser.record(context,
                                    graph.compute("render/lamp_gradient").use(context.inputs).use(without_lamps()),
                                    area_filter_levels, signal->light);
        }
        write_output(context, output_for(context, lobe), {signal->light, irradiance, reflections, lobe});
    }
}

void HostExporter::record(const FrameContext& context, Truth& truth, bool changed) {
    for (const bool lobe : {false, true}) {
        Signal* signal = prepare(context, lobe, true);
        if (!signal) continue;
        if (changed || !signal->mean) signal->samples = 0;
        if (!signal->mean) signal->mean = context.graph.image({VK_FORMAT_R32G32B32A32_SFLOAT, context.frame.size});
        truth.sample_gbuffer(context, lobe, signal->light);
        context.graph.compute("host/average")
            .write("mean", signal->mean)
            .write("light", signal->light)
            .params(AverageParams{1.0f / static_cast<float>(++signal->samples)})
            .dispatch(context.frame.size);
        write_output(context, output_for(context, lobe), {signal->light});
    }
}

void HostExporter::record_rim(const FrameContext& context, const scene::Scene& scene, const RimSettings& settings,
                              const gpu::Image& color) {
    const lmb_gbuffer_frame& desc = context.host->desc;
    const bool shown = context.host->wants_picture() && (context.aov <= AOV_DIRECT || context.aov == AOV_RIM);
    if (!desc.rim.image.image || !(shown || desc.rim_light.image)) return rim_.reset();
    gpu::Graph& graph = context.graph;
    if (!rim_ || rim_->shape.size != context.frame.size) rim_ = graph.image({radiance_format, context.frame.size});
    graph.compute("host/rim")
        .use(context.inputs)
        .write("out_rim", rim_)
        .params(HostRimParams{settings, scene.lamp_count()})
        .dispatch(context.frame.size);
    if (shown) graph.compute("host/add").read("light", rim_).write("color", color).dispatch(context.frame.size);
    if (desc.rim_light.image) write_output(context, desc.rim_light, {rim_});
}

}  // namespace lambent::render
