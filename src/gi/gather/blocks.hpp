#pragma once

#include "gi/gather/params.h"
#include "gi/surface_cache/surface_cache.hpp"

namespace lambent::gi {

// Every pixel of a block has its turn once in side^2 frames.
BlockLayout block_layout(uint frame_index, uint side, float reach = 0.0f);
uvec2 block_count(const Frame& frame, const BlockLayout& grid);

// Looks light up once for each block of pixels, spreads it to those on the same surface, and looks up the rest.
class BlockGather {
public:
    // All that follows SurfaceCache::chain. The passes' kernels include blocks_main.glsl and strays_main.glsl, and
    // `update` records the passes that add this frame's rays to the stored light.
    void record(const render::FrameContext& context, const BlockLayout& grid, const SurfaceCache& cache,
                gpu::Pass blocks_pass, gpu::Pass strays_pass, const std::function<void()>& update,
                const gpu::Image& target);
    // Early in the frame, where a transfer holds nothing up.
    void begin(const render::FrameContext& context, const BlockLayout& grid);

private:
    gpu::Image blocks_;
    gpu::Buffer strays_;
    uint stray_capacity_ = 0;
};

}  // namespace lambent::gi
