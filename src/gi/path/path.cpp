#include "gi/path/path.hpp"

#include "gi/path/params.h"
#include "render/params.h"

namespace lambent::gi {

PathGather::PathGather(Options& options, SurfaceCache& cache)
    : visits_(options.add<uint>({.name = "path.cache_rays",
                                 .initial = 1u << 17,
                                 .range = {1u << 10, 1u << 19},
                                 .presets = {{Preset::low, 1u << 15}, {Preset::high, 1u << 19}},
                                 .help = "Rays in a frame that keep the surface cache lit, beside each pixel's own."})),
      filter_levels_(options.add<uint>({.name = "path.filter_levels",
                                        .initial = 5,
                                        .range = {1, 7},
                                        .cosmetic = true,
                                        .help = "Levels of the denoising filter, each twice as wide as the last."})),
      cache_(cache) {}

void PathGather::reset() {
    denoiser_ = {};
    cache_.reset();
}

void PathGather::draw_view(const render::FrameContext& context, const gpu::Image& target) {
    if (context.aov == AOV_CACHE) cache_.draw_view(context, target);
}

void PathGather::record(const render::FrameContext& context, const gpu::Image& target) {
    const auto pass = [&](std::string_view kernel) {
        return context.graph.compute(kernel).use(context.inputs).use(cache_.bundle());
    };
    const gpu::Image& samples = denoiser_.samples(context);
    cache_.begin(context, *visits_, *visits_ * 3 / 2);
    context.overlap_reflections();
    cache_.light(context, [&] {
        pass("path/visit").read("last_irradiance", target).params(VisitParams{*visits_}).dispatch(*visits_);
    });
    cache_.chain(context);
    cache_.resolve(context);
    pass("path/trace").read("last_irradiance", target).write("out_samples", samples).dispatch(context.frame.size);
    denoiser_.record(context, pass("path/gradient").write("ray_count", context.ray_counters.lane(1)), *filter_levels_,
                     target);
    cache_.report(context.graph);
}

}  // namespace lambent::gi
