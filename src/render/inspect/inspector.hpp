#pragma once

#include <memory>
#include <optional>

#include "core/options.hpp"
#include "render/inspect/findings.hpp"
#include "render/inspect/pixel_report.hpp"
#include "render/technique.hpp"

namespace lambent::render {

// Records one pixel, or audits them all, and keeps what comes back from the GPU.
class Inspector {
public:
    explicit Inspector(Options& options);

    void inspect(std::optional<ivec2> pixel);
    void request_audit();

    // Returns the pixel that this frame records, or -1. `changed` says that earlier path-traced samples no longer hold.
    ivec2 begin(uvec2 size, bool changed);
    bool drawing() const { return *draw_; }
    // The text for the overlay, if any.
    std::string panel(const scene::Scene& scene) const;

    // Where a gather writes. The second is for the view "audit".
    const gpu::Buffer& lookup(gpu::Graph& graph);
    const gpu::Buffer& verdicts(gpu::Graph& graph, uvec2 size);

    // `irradiance` is the gather's, or any image of packed radiance if there is no gather.
    void record_pixel(const FrameContext& context, const gpu::Image& irradiance, bool has_gather);
    // `record` holds a ToonRecord by the end of the frame.
    void record_toon(const gpu::Buffer& record) { toon_ = record; }
    void draw_marker(const FrameContext& context) const;
    // After the frame's other work.
    void read_back(const FrameContext& context, const Method& method, const glm::dvec3& origin);
    void release();

    const std::optional<PixelFacts>& pixel() const { return results_->pixel; }
    const std::optional<Audit>& audit() const { return results_->audit; }

private:
    // Shared with the readbacks that are in flight.
    struct Results {
        std::optional<PixelFacts> pixel;
        std::optional<Audit> audit;
    };
    void read_back_pixel(const FrameContext& context, const Method& method, const glm::dvec3& origin);

    Option<bool> draw_;
    Option<bool> panel_;
    Option<uint> paths_;
    std::optional<ivec2> asked_;
    ivec2 pixel_{-1};
    uint held_frames_ = 0;
    bool audit_asked_ = false;
    bool looked_up_ = false;  // in this frame, like the next
    bool judged_ = false;
    std::shared_ptr<TracedLight> traced_;
    std::shared_ptr<Results> results_ = std::make_shared<Results>();
    gpu::Buffer pixel_record_;
    gpu::Buffer lookup_;
    gpu::Buffer toon_;  // only in a frame that writes it
    gpu::Buffer samples_;
    gpu::Buffer verdicts_;
};

}  // namespace lambent::render
