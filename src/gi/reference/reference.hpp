#pragma once

#include "render/technique.hpp"

namespace lambent::gi {

// The unbiased path tracer that the other methods are judged by. It shares their scene code, but no cache.
class Reference : public render::Technique {
public:
    Product product() const override { return Product::picture; }
    void record(const render::FrameContext& context, const gpu::Image& target) override;
    void reset() override { paths_ = {}; }

private:
    gpu::History paths_;
    uint capacity_ = 0;
};

}  // namespace lambent::gi
