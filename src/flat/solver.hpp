#pragma once

#include <optional>

#include "flat/params.h"
#include "gpu/graph.hpp"

namespace lambent::flat {

// What a frame gives to the code that lights it.
struct FrameContext {
    gpu::Graph& graph;
    Grid grid;
    FlatSky sky;
    bool media;          // whether there is fog or glass
    gpu::Bundle inputs;  // all that grid.glsl, layers.glsl and gather.glsl declare, and the distance field

    // If not null, receives the ExplainedRays of `explained_pixel`, which is in the grid.
    gpu::Buffer explained;
    ivec2 explained_pixel;
    // If not null, receives a picture of the level `shown_level`, or of the highest that there is.
    gpu::Image level_picture;
    int shown_level;

    gpu::Pass pass(std::string_view kernel) const { return graph.compute(kernel).use(inputs); }

    void show_level(const gpu::Buffer& entries, const LevelLayout& layout) const {
        pass("flat/show_level")
            .read("entries", entries)
            .write("out_image", level_picture)
            .params(layout)
            .dispatch(level_picture->shape.size);
    }

    // Makes `buffer` hold at least `count` of T, with any contents.
    template <class T>
    const gpu::Buffer& reserve(gpu::Buffer& buffer, size_t count) const {
        if (!buffer || buffer->bytes < count * sizeof(T)) buffer = graph.buffer<T>(count);
        return buffer;
    }
};

// A way to find the light that faces, media and the sky send to every pixel.
class Solver {
public:
    virtual ~Solver() = default;

    // Adds to the sums of gather.glsl, and is the first to do so.
    virtual void solve(const FrameContext& context) = 0;
    // Frees what it holds on the GPU.
    virtual void release() = 0;
    // For FinishParams.
    virtual float smoothing() const = 0;
};

}  // namespace lambent::flat
