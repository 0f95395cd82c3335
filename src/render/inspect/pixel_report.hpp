#pragma once

#include <lambent/inspect.h>

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "render/inspect/record.h"
#include "render/toon/report.hpp"
#include "scene/scene.hpp"

namespace lambent::render {

// The path tracer's samples of one pixel's irradiance.
struct TracedLight {
    void add(std::span<const vec3> samples);
    vec3 mean() const;
    float standard_error() const;  // of the mean's luminance

    glm::dvec3 sum{0.0};
    double squares = 0.0;
    uint paths = 0;
};

// All that one frame found out about a pixel.
struct PixelFacts {
    ivec2 pixel;
    const char* method;
    glm::dvec3 origin;  // of the records' space
    PixelRecord surface{};
    std::optional<LookupRecord> lookup;
    std::optional<ToonRecord> toon;
    TracedLight traced;
};

// An lmb_pixel_report with the memory that it points to. Mesh names point into the scene.
class PixelReport {
public:
    PixelReport(const PixelFacts& facts, const scene::Scene& scene);
    PixelReport(const PixelReport&) = delete;
    PixelReport& operator=(const PixelReport&) = delete;

    const lmb_pixel_report& view() const { return report_; }
    const std::optional<ToonReport>& toon() const { return toon_; }

private:
    lmb_pixel_report report_;
    std::vector<lmb_probe_report> probes_;
    std::optional<ToonReport> toon_;
    std::string explanation_;
    std::string table_;
};

}  // namespace lambent::render
