#include "gi/gather/blocks.hpp"

namespace lambent::gi {

BlockLayout block_layout(uint frame_index, uint side, float reach) {
    const uint turn = frame_index % (side * side);
    return {side, {turn % side, (turn + turn / side) % side}, reach};
}

uvec2 block_count(const Frame& frame, const BlockLayout& grid) {
    return (frame.size + grid.side - 1u) / grid.side;
}

void BlockGather::begin(const render::FrameContext& context, const BlockLayout& grid) {
    const uvec2 count = block_count(context.frame, grid);
    if (!blocks_ || blocks_->shape.size != count) blocks_ = context.graph.image({VK_FORMAT_R32G32B32A32_UINT, count});
    // Past this many, the pixels that no block can serve keep their nearest blocks' light.
    const uint pixels = context.frame.size.x * context.frame.size.y;
    const uint strays = std::clamp(pixels / 4, std::min(pixels, 1u << 18), 1u << 21);
    if (std::exchange(stray_capacity_, strays) != strays) strays_ = context.graph.list<uint>(strays);
    context.graph.clear_list(strays_);
}

void BlockGather::record(const render::FrameContext& context, const BlockLayout& grid, const SurfaceCache& cache,
                         gpu::Pass blocks_pass, gpu::Pass strays_pass, const std::function<void()>& update,
                         const gpu::Image& target) {
    const auto look_up = [&] { blocks_pass.write("out_blocks", blocks_).dispatch(blocks_->shape.size); };
    const auto upsample = [&] {
        context.graph.compute("gather/upsample")
            .use(context.inputs)
            .read("blocks", blocks_)
            .write("strays", strays_)
            .write("out_irradiance", target)
            .params(grid)
            .dispatch({context.frame.size.x, blocks_->shape.size.y + 1});
    };
    // While light is steady, blocks take the last frame's, and so overlap the cache's passes. Places that have none yet
    // become strays.
    const bool early = !cache.in_step();
    if (early) look_up();
    cache.resolve(context);
    if (early) upsample();
    update();
    if (!early) {
        look_up();
        upsample();
    }
    strays_pass.read("strays", strays_).read("blocks", blocks_).write("out_irradiance", target).dispatch_over(strays_);
    cache.report(context.graph);
}

}  // namespace lambent::gi
