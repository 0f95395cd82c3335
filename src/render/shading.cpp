#include "render/shading.hpp"

#include "render/host/host_frame.hpp"
#include "render/params.h"
#include "scene/lobe_table.h"

namespace lambent::render {
namespace {

// One lamp of no size needs no random numbers, so its light has no noise.
bool lamps_are_noisy(const FrameContext& context, const scene::Scene& scene) {
    const auto has_size = [](const lmb_light_desc& light) {
        return light.type != LMB_LIGHT_SUN && light.radius > 0.0f;
    };
    const bool random = scene.lamp_count() > 1 || std::ranges::any_of(scene.lights(), has_size);
    return context.inputs.constant("HAS_EMITTERS") || (context.inputs.constant("HAS_LAMPS") && random);
}

}  // namespace

Shading::Shading(Options& options)
    : candidates_(options.add<uint>({.name = "direct.candidates",
                                     .initial = 4,
                                     .range = {1, 32},
                                     .presets = {{Preset::low, 2}, {Preset::high, 8}},
                                     .cosmetic = true,
                                     .help = "Lamps and emissive triangles weighed for each pixel's shadow ray."})),
      filter_levels_(
          options.add<uint>({.name = "direct.filter_levels",
                             .initial = 4,
                             .range = {0, 6},
                             .cosmetic = true,
                             .help = "Levels of the filter on the light of lamps and emitters, each twice as "
                                     "wide as the last. 0 leaves it noisy."})) {}

void Shading::begin(gpu::Graph& graph, uvec2 size, gpu::Bundle& inputs) {
    if (!lobe_table_) {
        lobe_table_ = graph.image({VK_FORMAT_R16G16B16A16_SFLOAT, uvec2(LOBE_TABLE_SIDE)});
        graph.compute("scene/lobe_table").write("out_table", lobe_table_).dispatch(uvec2(LOBE_TABLE_SIDE));
    }
    if (!images_.direct || images_.direct->shape.size != size) {
        const auto image = [&](VkFormat format) { return graph.image({format, size}); };
        const auto pair = [&](VkFormat format) { return gpu::History{image(format), image(format)}; };
        images_ = {};
        images_ = {pair(VK_FORMAT_R32_SFLOAT), pair(VK_FORMAT_R32_UINT),  pair(VK_FORMAT_R32G32_UINT),
                   image(radiance_format),     image(VK_FORMAT_R32_UINT), image(radiance_format)};
    }
    for (gpu::History* each : {&images_.depth, &images_.normal, &images_.motion}) each->advance();
    inputs.add({{"depth", images_.depth.current},
                {"normal", images_.normal.current},
                {"reflectance", images_.reflectance},
                {"gloss", images_.gloss},
                {"lobe_table", lobe_table_},
                {"motion_vectors", images_.motion.current},
                {"last_depth", images_.depth.previous},
                {"last_normal", images_.normal.previous},
                {"last_motion_vectors", images_.motion.previous}});
}

void Shading::trace(const FrameContext& context, const scene::Scene& scene, bool sky_light, bool reflections) {
    gpu::Graph& graph = context.graph;
    const bool lit = !context.host || context.host->wants_picture();
    const bool denoise = lit && context.aov <= AOV_DIRECT && *filter_levels_ > 0 && lamps_are_noisy(context, scene);
    if (!denoise) {
        images_.lamps.reset();
        images_.denoiser = {};
    } else if (!images_.lamps) {
        images_.lamps = graph.image({radiance_format, context.frame.size});
    }
    graph.compute(context.host ? "host/import" : "render/camera")
        .use(context.inputs)
        .write("out_depth", images_.depth.current)
        .write("out_normal", images_.normal.current)
        .write("out_motion", images_.motion.current)
        .write("out_reflectance", images_.reflectance)
        .write("out_gloss", images_.gloss)
        .write("out_direct", images_.direct)
        .write("out_lamps", denoise ? images_.denoiser.samples(context) : images_.direct)  // else unwritten
        .params(CameraParams{.aov = context.aov,
                             .sky_light = sky_light,
                             .candidates = *candidates_,
                             .lamps_apart = denoise,
                             .reflections = reflections})
        .dispatch(context.frame.size);
    if (denoise) {
        images_.denoiser.record(context, graph.compute("render/lamp_gradient").use(context.inputs), *filter_levels_,
                                images_.lamps);
    }
}

void Shading::compose(const FrameContext& context, const gpu::Image& irradiance, const gpu::Image& reflections,
                      const gpu::Image& color) const {
    // A binding that the constants switch off takes any image.
    context.graph.compute("render/compose")
        .use(context.inputs)
        .use({.constants = {{"HAS_GATHER", irradiance != nullptr},
                            {"HAS_REFLECTIONS", reflections != nullptr},
                            {"LAMPS_APART", images_.lamps != nullptr}}})
        .read("direct", images_.direct)
        .read("lamp_light", images_.lamps ? images_.lamps : images_.direct)
        .read("irradiance", irradiance ? irradiance : images_.direct)
        .read("reflections", reflections ? reflections : images_.direct)
        .write("out_color", color)
        .dispatch(context.frame.size);
}

}  // namespace lambent::render
