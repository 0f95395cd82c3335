#include "gi/light_volume/light_volume.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "core/error.hpp"
#include "gi/light_volume/params.h"
#include "render/host/area_light.hpp"

namespace lambent::gi {

// The options are cosmetic, as they leave the picture's light alone.
LightVolume::LightVolume(Options& options, const SurfaceCache& cache)
    : enabled_(options.add<bool>({.name = "volume.enabled",
                                  .initial = false,
                                  .cosmetic = true,
                                  .help = "Keep a volume of probes about the camera, from which a host reads the light "
                                          "at any point. The picture does not use it."})),
      spacing_m_(options.add<float>({.name = "volume.spacing",
                                     .initial = 0.5f,
                                     .range = {0.001f, 1000.0f},
                                     .cosmetic = true,
                                     .help = "Metres between the volume's probes near the camera."})),
      side_(options.add<uint>({.name = "volume.side",
                               .initial = 16,
                               .range = {8, 32},
                               .cosmetic = true,
                               .help = "Probes along each edge of a cascade, rounded up to a power of two."})),
      cascades_(options.add<uint>({.name = "volume.cascades",
                                   .initial = 5,
                                   .range = {1, 10},
                                   .cosmetic = true,
                                   .help = "Grids in the volume, each twice as wide as the last."})),
      ray_budget_(options.add<uint>({.name = "volume.rays",
                                     .initial = 1u << 17,
                                     .range = {1u << 10, 1u << 19},
                                     .presets = {{Preset::low, 1u << 15}, {Preset::high, 1u << 18}},
                                     .cosmetic = true,
                                     .help = "Rays in a frame that light the volume, 64 for each probe in turn. Shadow "
                                             "rays and the search for walls are extra."})),
      cache_(cache) {
    cache_.reset();
}

void LightVolume::require_enabled() const {
    require(*enabled_, "there is no light volume; set the option volume.enabled to true");
}

VkDescriptorBufferInfo LightVolume::descriptor() const {
    require_enabled();
    require(volume_ != nullptr, "the light volume is made by the first frame after it is enabled; record one");
    return {volume_->buffer, 0, volume_->bytes};
}

void LightVolume::release() {
    batches_.clear();
    volume_ = rays_ = nullptr;
    cache_.reset();
}

void LightVolume::update(const render::FrameContext& context, bool indirect) {
    const uint probes = shape_.side * shape_.side * shape_.side * shape_.cascades;
    const uint budget = shape_.rays / VOLUME_RAYS;
    const uint period = (probes + budget - 1) / budget;
    const uint first = context.frame.index % period;
    if (context.change != scene::Change::none) changed_frame_ = context.frame.index;
    const VolumeTurn turn{first, period, (probes - first + period - 1) / period, indirect,
                          context.frame.index - changed_frame_ < period};
    const uint most_rays = (probes + period - 1) / period * VOLUME_RAYS;
    if (!rays_) rays_ = context.graph.buffer<VolumeRay>(most_rays);

    // A probe's turn comes seldom, so the cells that it meets must be lit in this same frame, as after a cut.
    render::FrameContext at_once = context;
    at_once.cut = true;
    cache_.begin(at_once, most_rays, most_rays);
    const auto pass = [&](std::string_view kernel) {
        return context.graph.compute(kernel)
            .use(context.inputs)
            .use(cache_.bundle())
            .use(render::without_lamps())
            .write("lmb_volume", volume_)
            .params(turn);
    };
    pass("light_volume/walls").dispatch(turn.probes * VOLUME_RAYS);
    cache_.light(context,
                 [&] { pass("light_volume/trace").write("volume_rays", rays_).dispatch(turn.probes * VOLUME_RAYS); });
    cache_.chain(context);
    cache_.resolve(context);
    pass("light_volume/blend").read("volume_rays", rays_).dispatch(turn.probes);
    cache_.report(context.graph);
}

void LightVolume::record(const render::FrameContext& context, const glm::dvec3& origin, bool indirect) {
    const std::vector<lmb_point_batch> batches = std::exchange(batches_, {});
    const Shape shape{*spacing_m_, std::bit_ceil(*side_), *cascades_, *ray_budget_};
    // A batch that was accepted is served, even if the volume has been switched off since.
    const bool wanted = *enabled_ || !batches.empty();
    if (std::exchange(shape_, shape) != shape || !wanted || context.change == scene::Change::everything) release();
    if (!wanted) return;

    gpu::Graph& graph = context.graph;
    graph.charge(gpu::Account::gi);
    const size_t probes = size_t{shape.side} * shape.side * shape.side * shape.cascades;
    if (!volume_) volume_ = graph.buffer<std::byte>(sizeof(LmbVolume) + probes * sizeof(LmbProbe));
    const vec3 anchor = context.frame.view.position + context.frame.grid_origin;
    const glm::dvec3 camera = origin + glm::dvec3(context.frame.view.position);
    graph.set(volume_, LmbVolume{camera, shape.spacing_m, anchor, shape.side, {}, shape.cascades});
    update(context, indirect);

    for (const lmb_point_batch& batch : batches) {
        graph.compute("light_volume/points")
            .read("lmb_volume", volume_)
            .read("points", std::make_shared<gpu::Resource>(batch.points, batch.count * sizeof(lmb_point)))
            .write("point_light", std::make_shared<gpu::Resource>(batch.light, batch.count * sizeof(lmb_point_light)))
            .params(PointParams{glm::make_vec3(batch.origin) - camera, batch.count})
            .dispatch(batch.count);
    }
    graph.charge(gpu::Account::base);
}

}  // namespace lambent::gi
