#include "gi/gather/blocks.hpp"

namespace lambent::gi {

BlockLayout block_layout(const Frame& frame, uint side, float reach) {
    const uint turn = frame.index % (side * side);
    return {side, {turn % side, (turn + turn / side) % side}, reach};
}

uvec2 block_count(const Frame& frame, const BlockLayout& grid) {
    return (frame.size + grid.side - 1u) / grid.side;
}

void BlockGather::begin(const render::FrameContext& context, const BlockLayout& grid) {
    const uvec2 count = block_count(context.frame, grid);
    if (!blocks_ || blocks_->shape.size != count) blocks_ = context.graph.image({VK_FORMAT_R32G32B32A32_UINT, count});
    const uint strays = std::min(context.frame.size.x * context.frame.size.y, MAX_STRAYS);
    if (std::exchange(stray_capacity_, strays) != strays) strays_ = context.graph.list<uint>(strays);
    context.graph.clear_list(strays_);
}

void BlockGather::record(const render::FrameContext& context, const BlockLayout& grid, gpu::Pass blocks_pass,
                         gpu::Pass strays_pass, const gpu::Image& target) {
    blocks_pass.write("out_blocks", blocks_).dispatch(blocks_->shape.size);
    context.graph.compute("gather/upsample")
        .use(context.inputs)
        .read("blocks", blocks_)
        .write("strays", strays_)
        .write("out_irradiance", target)
        .params(grid)
        .dispatch(context.frame.size);
    strays_pass.read("strays", strays_).read("blocks", blocks_).write("out_irradiance", target).dispatch_over(strays_);
}

}  // namespace lambent::gi
