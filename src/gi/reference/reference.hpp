#pragma once

#include "gi/reference/params.h"
#include "render/technique.hpp"

namespace lambent::gi {

// The unbiased path tracer that the other methods are judged by. It shares their scene code, but no cache.
class Reference : public render::Truth {
public:
    Product product() const override { return Product::picture; }
    void record(const render::FrameContext& context, const gpu::Image& target) override;
    void gather_toon(const render::FrameContext& context, const gpu::Image& target) override;
    void sample_gbuffer(const render::FrameContext& context, bool lobe, const gpu::Image& target) override;
    void sample_inspected(const render::FrameContext& context, uint batch, const gpu::Buffer& samples) override;
    void reset() override { paths_ = {}; }

private:
    void trace_pixels(const render::FrameContext& context, const gpu::Image& target, PathParams params,
                      std::string_view kernel = "reference/paths");
    // Runs the rounds of `count` paths. `target` is what the kernel writes.
    void trace(const render::FrameContext& context, std::string_view kernel, const gpu::Bundle::Entry& target,
               uint count, PathParams params);

    gpu::History paths_;
    uint capacity_ = 0;
};

}  // namespace lambent::gi
