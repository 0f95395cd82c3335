#include "render/denoise/denoiser.hpp"

#include "render/denoise/params.h"
#include "render/shift.hpp"

namespace lambent::render {

const gpu::Image& Denoiser::samples(const FrameContext& context) {
    const uvec2 size = context.frame.size;
    if (samples_ && samples_->shape.size == size) return samples_;
    gpu::Graph& graph = context.graph;
    const uvec2 tiles = (size + GRADIENT_TILE - 1u) / GRADIENT_TILE;
    const gpu::ImageDesc wide{VK_FORMAT_R32G32B32A32_UINT, size};
    gradient_samples_ = graph.buffer<GradientSample>(size_t{tiles.x} * tiles.y);
    gradient_ = graph.image({VK_FORMAT_R32G32B32A32_SFLOAT, tiles});
    change_ = graph.image({VK_FORMAT_R32_SFLOAT, tiles});
    means_ = {graph.image(wide), graph.image(wide)};
    texels_ = graph.image(wide);
    return samples_ = graph.image({radiance_format, size});
}

void Denoiser::record(const FrameContext& context, gpu::Pass gradient_pass, uint levels, const gpu::Image& target) {
    gpu::Graph& graph = context.graph;
    const uvec2 tiles = gradient_->shape.size;
    shift_positions<GradientSample>(context, gradient_samples_);
    gradient_pass.write("gradient_samples", gradient_samples_).write("out_gradient", gradient_).dispatch(tiles);
    if (context.frame.watchful)
        graph.compute("denoise/pool").read("gradient", gradient_).write("out_change", change_).dispatch(tiles);

    means_.advance();
    graph.compute("denoise/temporal")
        .use(context.inputs)
        .read("samples", samples_)
        .read("change", change_)
        .read("last_means", means_.previous)
        .write("out_means", means_.current)
        .write("out_texels", texels_)
        .dispatch(context.frame.size);

    // Last frame's means have been read, so their image is free.
    gpu::History work{means_.previous, texels_};
    for (uint level = 0; level < levels; ++level) {
        work.advance();
        graph.compute("denoise/atrous")
            .use(context.inputs)
            .read("texels", work.previous)
            .write("out_texels", level + 1 == levels ? target : work.current)
            .params(FilterParams{1 << level})
            .dispatch(context.frame.size);
    }
}

}  // namespace lambent::render
