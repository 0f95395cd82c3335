#include "gi/methods.hpp"

#include "gi/probe_field/probe_field.hpp"
#include "gi/reference/reference.hpp"

namespace lambent::gi {

Methods::Methods(Options& options)
    : method_(options.add<uint32_t>(
          {.name = "method",
           .initial = 0,
           .choices = {"field", "reference", "none"},
           .help = "How sky light and bounces are found: an irradiance field, a path tracer, or not at all."})),
      cache_(options) {
    techniques_.push_back(std::make_unique<ProbeField>(options, cache_));
    techniques_.push_back(std::make_unique<Reference>());
    techniques_.push_back(nullptr);
}

}  // namespace lambent::gi
