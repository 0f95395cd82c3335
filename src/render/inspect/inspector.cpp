#include "render/inspect/inspector.hpp"

#include "render/overlay/overlay.hpp"

namespace lambent::render {

Inspector::Inspector(Options& options)
    : draw_(options.add<bool>({.name = "debug.pixel",
                               .initial = false,
                               .cosmetic = true,
                               .help = "Draw how the inspected pixel, or else the centre, got its light."})),
      panel_(options.add<bool>({.name = "debug.panel",
                                .initial = false,
                                .cosmetic = true,
                                .help = "With debug.pixel, also draw the pixel's report as text."})),
      paths_(
          options.add<uint>({.name = "debug.paths",
                             .initial = 8192,
                             .range = {0, 1u << 24},
                             .cosmetic = true,
                             .help = "Paths traced, 1024 a frame, for the true value of a pixel that holds still."})) {}

// Readbacks that are in flight keep the old results, and so cannot bring back what was asked before.
void Inspector::inspect(std::optional<ivec2> pixel) {
    if (asked_ && !pixel) results_ = std::make_shared<Results>(Results{.audit = results_->audit});
    asked_ = pixel;
}

void Inspector::request_audit() {
    audit_asked_ = true;
    results_ = std::make_shared<Results>(Results{.pixel = results_->pixel});
}

ivec2 Inspector::begin(uvec2 size, bool changed) {
    ivec2 pixel = asked_.value_or(*draw_ ? ivec2(size / 2u) : ivec2(-1));
    if (glm::any(glm::greaterThanEqual(uvec2(pixel), size))) pixel = ivec2(-1);
    held_frames_ = std::exchange(pixel_, pixel) == pixel && !changed ? held_frames_ + 1 : 0;
    if (pixel.x < 0) results_->pixel.reset();
    if (pixel.x >= 0 && held_frames_ == 0) traced_ = std::make_shared<TracedLight>();
    looked_up_ = judged_ = false;
    return pixel;
}

std::string Inspector::panel(const scene::Scene& scene) const {
    const std::optional<PixelFacts>& facts = pixel();
    return *draw_ && *panel_ && facts ? PixelReport(*facts, scene).view().table : "";
}

const gpu::Buffer& Inspector::lookup(gpu::Graph& graph) {
    if (!lookup_) lookup_ = graph.buffer<LookupRecord>();
    looked_up_ = true;
    return lookup_;
}

const gpu::Buffer& Inspector::verdicts(gpu::Graph& graph, uvec2 size) {
    const size_t count = size_t{size.x} * size.y;
    if (!verdicts_ || verdicts_->bytes != count * sizeof(AuditRecord)) verdicts_ = graph.buffer<AuditRecord>(count);
    judged_ = true;
    return verdicts_;
}

void Inspector::record_pixel(const FrameContext& context, const gpu::Image& irradiance, bool has_gather) {
    gpu::Graph& graph = context.graph;
    if (!pixel_record_) pixel_record_ = graph.buffer<PixelRecord>();
    graph.compute("inspect/pixel")
        .use(context.inputs)
        .use({.constants = {{"HAS_GATHER", has_gather}}})
        .read("irradiance", irradiance)
        .write("pixel_record", pixel_record_)
        .dispatch(1);
}

void Inspector::draw_marker(const FrameContext& context) const {
    if (!*draw_ || pixel_.x < 0) return;
    context.graph.compute("inspect/marker").use(context.inputs).use(context.overlay.bundle(context.graph)).dispatch(1);
}

// Readbacks arrive in the order asked, so the last one can hand over the whole.
void Inspector::read_back_pixel(const FrameContext& context, const Method& method, const glm::dvec3& origin) {
    gpu::Graph& graph = context.graph;
    const auto facts =
        std::make_shared<PixelFacts>(PixelFacts{.pixel = pixel_, .method = method.name, .origin = origin});
    if (held_frames_ > 0 && (held_frames_ - 1) * size_t{TRACED_PATHS} < *paths_) {
        if (!samples_) samples_ = graph.buffer<vec3>(TRACED_PATHS);
        method.truth.sample_inspected(context, held_frames_ - 1, samples_);
        graph.read_back(samples_, [traced = traced_](const void* data, gpu::FrameStats&) {
            traced->add({static_cast<const vec3*>(data), TRACED_PATHS});
        });
    }
    if (looked_up_) {
        graph.read_back(lookup_, [facts](const void* data, gpu::FrameStats&) {
            facts->lookup = *static_cast<const LookupRecord*>(data);
        });
    }
    if (toon_) {
        graph.read_back(std::exchange(toon_, nullptr), [facts](const void* data, gpu::FrameStats&) {
            const auto& record = *static_cast<const ToonRecord*>(data);
            if (record.material != 0) facts->toon = record;
        });
    }
    graph.read_back(pixel_record_, [facts, traced = traced_, results = results_](const void* data, gpu::FrameStats&) {
        facts->surface = *static_cast<const PixelRecord*>(data);
        facts->traced = *traced;
        results->pixel = *facts;
    });
}

void Inspector::read_back(const FrameContext& context, const Method& method, const glm::dvec3& origin) {
    if (pixel_.x >= 0) read_back_pixel(context, method, origin);
    if (!judged_) verdicts_.reset();
    if (!judged_ || !std::exchange(audit_asked_, false)) return;
    context.graph.read_back(
        verdicts_, [size = context.frame.size, results = results_](const void* data, gpu::FrameStats&) {
            results->audit = summarise({static_cast<const AuditRecord*>(data), size_t{size.x} * size.y}, size.x);
        });
}

void Inspector::release() {
    pixel_record_ = lookup_ = toon_ = samples_ = verdicts_ = nullptr;
}

}  // namespace lambent::render
