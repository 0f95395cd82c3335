#include "gi/methods.hpp"

#include <array>

namespace lambent::gi {
namespace {

constexpr std::array names{"field", "screen", "surfels", "path", "reference", "none"};

}  // namespace

Methods::Methods(Options& options)
    : method_(options.add<uint32_t>(
          {.name = "method",
           .initial = 0,
           .choices = {names.begin(), names.end()},
           .help = "How sky light and bounces are found: an irradiance field, screen probes, surfels, "
                   "one denoised path a pixel, an unbiased path tracer, or not at all."})),
      cache_(options),
      debug_{options},
      field_(options, debug_, cache_),
      screen_(options, debug_, cache_),
      surfels_(options, debug_, cache_),
      path_(options, cache_),
      reflections_(options, cache_),
      volume_(options, cache_) {}

render::Method Methods::chosen() {
    const std::array<render::Technique*, names.size()> techniques{&field_, &screen_,    &surfels_,
                                                                  &path_,  &reference_, nullptr};
    return {names.at(*method_), techniques.at(*method_), reference_, reflections_.enabled() ? &reflections_ : nullptr,
            volume_};
}

}  // namespace lambent::gi
