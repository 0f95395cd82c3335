#include "gi/reflections/reflections.hpp"

#include "gi/gather/blocks.hpp"

namespace lambent::gi {

Reflections::Reflections(Options& options, const SurfaceCache& cache)
    : enabled_(options.add<bool>(
          {.name = "reflections.enabled",
           .initial = true,
           .help = "Trace what shiny surfaces reflect. If false, they reflect their diffuse light."})),
      downsample_(options.add<uint>({.name = "reflections.downsample",
                                     .initial = 2,
                                     .range = {1, 4},
                                     .presets = {{Preset::low, 3}, {Preset::high, 1}},
                                     .cosmetic = true,
                                     .help = "Pixels along each side of a block that shares one reflection ray."})),
      cache_(cache) {}

// Panes and other surfaces share the cache's spare requests.
float Reflections::visit_chance(const render::FrameContext& context, uint max_rays) const {
    const uint requests = cache_.spare_requests() / (context.inputs.constant("HAS_PANES") ? 2 : 1);
    return static_cast<float>(requests) / static_cast<float>(max_rays);
}

gpu::Pass Reflections::pass(const render::FrameContext& context, std::string_view kernel) const {
    return context.graph.compute(kernel).use(context.inputs).params(params_);
}

void Reflections::prepare(const render::FrameContext& context) {
    gpu::Graph& graph = context.graph;
    // Each round skips a turn. At even intervals, a mirror's pixel would always get nearly the same jitter.
    const uint turn = context.frame.index + context.frame.index / (*downsample_ * *downsample_);
    params_ = {.blocks = block_layout(turn, *downsample_), .hurry = context.hurry};
    const uvec2 blocks = block_count(context.frame, params_.blocks);
    const auto fit = [&](gpu::History& images, uvec2 extent) {
        const gpu::ImageDesc shape{VK_FORMAT_R32G32B32A32_UINT, extent};
        if (!images.current || images.current->shape.size != extent) images = {graph.image(shape), graph.image(shape)};
        images.advance();
    };
    if (!gpu_.traced || gpu_.samples.current->shape.size != blocks)
        gpu_.traced = graph.allocate(sizeof(TracedBlocks) + sizeof(uint) * blocks.x * blocks.y);
    fit(gpu_.samples, blocks);
    fit(gpu_.history, context.frame.size);
    graph.set(gpu_.traced, TracedBlocks{.list = {.groups = {0, 1, 1}}});
    next_ = Step::classify;
}

void Reflections::classify(const render::FrameContext& context) const {
    pass(context, "reflections/classify")
        .write("traced", gpu_.traced)
        .write("out_samples", gpu_.samples.current)
        .dispatch(gpu_.samples.current->shape.size);
}

// The hits wait in the image that the blur will write first.
void Reflections::trace(const render::FrameContext& context) const {
    pass(context, "reflections/trace")
        .read("traced", gpu_.traced)
        .write("out_hits", gpu_.samples.previous)
        .dispatch_over(gpu_.traced);
}

void Reflections::shade(const render::FrameContext& context) {
    const uvec2 blocks = block_count(context.frame, params_.blocks);
    params_.visit_chance = visit_chance(context, blocks.x * blocks.y);
    pass(context, "reflections/shade")
        .use(cache_.bundle())
        .read("traced", gpu_.traced)
        .read("hits", gpu_.samples.previous)
        .read("last_history", gpu_.history.previous)
        .write("out_samples", gpu_.samples.current)
        .dispatch_over(gpu_.traced);
}

void Reflections::blur(const render::FrameContext& context, int step_size, bool last_level) {
    params_.step_size = step_size;
    params_.last_level = last_level;
    gpu_.samples.advance();
    pass(context, "reflections/blur")
        .read("samples", gpu_.samples.previous)
        .write("out_samples", gpu_.samples.current)
        .dispatch(gpu_.samples.current->shape.size);
}

void Reflections::step(const render::FrameContext& context) {
    switch (next_) {
        case Step::classify:
            classify(context);
            break;
        case Step::trace:
            trace(context);
            break;
        case Step::shade:
            shade(context);
            break;
        case Step::narrow_blur:
            blur(context, 1, false);
            break;
        case Step::wide_blur:
            blur(context, 3, true);
            break;
        case Step::none:
            return;
    }
    next_ = static_cast<Step>(static_cast<int>(next_) + 1);
}

const gpu::Image& Reflections::finish(const render::FrameContext& context) {
    while (next_ != Step::none) step(context);
    pass(context, "reflections/resolve")
        .read("samples", gpu_.samples.current)
        .read("last_history", gpu_.history.previous)
        .write("out_history", gpu_.history.current)
        .write("out_motion", context.input("motion_vectors"))
        .dispatch(context.frame.size);
    return gpu_.history.current;
}

void Reflections::add_panes(const render::FrameContext& context, const gpu::Image& irradiance,
                            const gpu::Image& color) {
    const uvec2 size = context.frame.size;
    context.graph.compute("reflections/glass")
        .use(context.inputs)
        .use(cache_.bundle())
        .read("irradiance", irradiance)
        .write("color", color)
        .params(ReflectionParams{.visit_chance = visit_chance(context, 2 * size.x * size.y)})
        .dispatch(size);
}

}  // namespace lambent::gi
