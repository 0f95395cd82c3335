// The benchmarks' figures, as text and as JSON.
#pragma once

#include <span>

#include "bench/dynamics.hpp"

namespace lambent::bench {

struct MethodFigures {
    std::string method;
    host::StatsSummary stats;
    Dynamics dynamics;
};

// Rates are millions of rays a second, in the median batch.
struct RayFigures {
    struct Driver {
        double mrays = 0;
        double agreement = 0;  // the fraction of the rays on which both tracers find the same distance
    };

    std::string kind;
    double hit_fraction = 0;
    double lambent_mrays = 0;
    std::optional<Driver> driver;     // through its ray-tracing pipeline
    std::optional<Driver> ray_query;  // Lambent's kernel with the option tracer=ray_query
};

Report make_report(const Session& session, std::span<const MethodFigures> methods);
Report make_report(const Session& session, std::span<const RayFigures> kinds);

}  // namespace lambent::bench
