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
    grid_ = grid;
    const uvec2 count = block_count(context.frame, grid);
    if (!blocks_ || blocks_->shape.size != count) blocks_ = context.graph.image({VK_FORMAT_R32G32B32A32_UINT, count});
    // Past this many strays, every pixel is looked up.
    const uint pixels = context.frame.size.x * context.frame.size.y;
    const uint strays = std::max(pixels / 4, std::min(pixels, 1u << 18));
    if (std::exchange(stray_capacity_, strays) != strays) strays_ = context.graph.list<uint>(strays);
    context.graph.clear_list(strays_);
}

void BlockGather::look_up(gpu::Pass pass) const {
    pass.write("out_blocks", blocks_).dispatch(blocks_->shape.size);
}

void BlockGather::upsample(const render::FrameContext& context, const gpu::Image& target) const {
    context.graph.compute("gather/upsample")
        .use(context.inputs)
        .read("blocks", blocks_)
        .write("strays", strays_)
        .write("out_irradiance", target)
        .params(grid_)
        .dispatch({context.frame.size.x, blocks_->shape.size.y + 1});
}

void BlockGather::look_up_strays(gpu::Pass pass, const gpu::Image& target) const {
    pass.read("strays", strays_).read("blocks", blocks_).write("out_irradiance", target).dispatch_over(strays_);
}

}  // namespace lambent::gi
