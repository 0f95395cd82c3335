#pragma once

#include "gi/gather/params.h"
#include "render/technique.hpp"

namespace lambent::gi {

// Every pixel of a block has its turn once in side^2 frames.
BlockLayout block_layout(uint frame_index, uint side, float reach = 0.0f);
uvec2 block_count(const Frame& frame, const BlockLayout& grid);

// Looks light up once for each block of pixels, spreads it to those on the same surface, and looks up the rest. A frame
// calls these in order. While light is steady, the blocks may take the last frame's, and so overlap the passes that
// make this frame's: places that have none yet become strays.
class BlockGather {
public:
    void begin(const render::FrameContext& context, const BlockLayout& grid);
    // The pass's kernel includes blocks_main.glsl.
    void look_up(gpu::Pass pass) const;
    void upsample(const render::FrameContext& context, const gpu::Image& target) const;
    // The pass's kernel includes strays_main.glsl.
    void look_up_strays(gpu::Pass pass, const gpu::Image& target) const;

private:
    BlockLayout grid_{};
    gpu::Image blocks_;
    gpu::Buffer strays_;
    uint stray_capacity_ = 0;
};

}  // namespace lambent::gi
