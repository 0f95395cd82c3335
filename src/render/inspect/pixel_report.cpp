#include "render/inspect/pixel_report.hpp"

#include "render/inspect/wording.hpp"

namespace lambent::render {
namespace {

static_assert(VERDICT_SOUND == LMB_VERDICT_SOUND && VERDICT_SKY == LMB_VERDICT_SKY &&
              VERDICT_LEAK == LMB_VERDICT_LEAK && VERDICT_HOLE == LMB_VERDICT_HOLE &&
              VERDICT_BURIED == LMB_VERDICT_BURIED && VERDICT_SELF_OCCLUSION == LMB_VERDICT_SELF_OCCLUSION &&
              VERDICT_DOMINATED == LMB_VERDICT_DOMINATED && VERDICT_UNSETTLED == LMB_VERDICT_UNSETTLED);

template <class T>
void store(T (&target)[3], const glm::vec<3, T>& value) {
    for (int i = 0; i < 3; ++i) target[i] = value[i];
}

lmb_probe_report report_of(const ProbeRecord& probe, const glm::dvec3& origin, const scene::Scene& scene) {
    const bool allocated = probe.slot != NONE;
    lmb_probe_report report{.index = static_cast<int32_t>(probe.slot),
                            .clipmap = probe.clipmap,
                            .corner = probe.corner,
                            .allocated = allocated,
                            .validity = probe.validity,
                            .trilinear = probe.trilinear,
                            .wrap = probe.wrap,
                            .chebyshev = probe.chebyshev,
                            .confidence = probe.confidence,
                            .weight = probe.weight,
                            .visible = allocated && probe.blocker == NONE,
                            .blocker = scene.instances().handle_at(probe.blocker),
                            .blocker_name = scene.mesh_name(scene.instances().handle_at(probe.blocker)),
                            .buried = probe.buried,
                            .rays = static_cast<uint>(probe.rays),
                            .age = probe.age,
                            .blend = probe.blend,
                            .variance = probe.error * probe.error,
                            .lag = probe.lag};
    store(report.position, origin + glm::dvec3(probe.position));
    store(report.irradiance, probe.irradiance);
    return report;
}

}  // namespace

void TracedLight::add(std::span<const vec3> samples) {
    for (const vec3& sample : samples) {
        sum += sample;
        squares += std::pow(static_cast<double>(luminance(sample)), 2.0);
        ++paths;
    }
}

vec3 TracedLight::mean() const {
    return sum / std::max<double>(paths, 1.0);
}

float TracedLight::standard_error() const {
    const double count = std::max<double>(paths, 1.0);
    return static_cast<float>(std::sqrt(std::max(squares / count - std::pow(luminance(mean()), 2.0), 0.0) / count));
}

PixelReport::PixelReport(const PixelFacts& facts, const scene::Scene& scene)
    : report_{.struct_size = sizeof(lmb_pixel_report),
              .x = static_cast<uint>(facts.pixel.x),
              .y = static_cast<uint>(facts.pixel.y),
              .method = facts.method,
              .instance = scene.instances().handle_at(facts.surface.instance),
              .mesh_name = scene.mesh_name(scene.instances().handle_at(facts.surface.instance))} {
    Judgement judgement{report_.instance ? VERDICT_SOUND : VERDICT_SKY, NONE};
    if (report_.instance) {
        store(report_.position, facts.origin + glm::dvec3(facts.surface.position));
        store(report_.sample_position, facts.origin + glm::dvec3(facts.surface.position));
        store(report_.normal, facts.surface.normal);
        const bool path_traced = std::string_view(facts.method) == "reference";
        store(report_.irradiance, path_traced ? facts.traced.mean() : facts.surface.irradiance);
        store(report_.traced_irradiance, facts.traced.mean());
        report_.traced_error = facts.traced.standard_error();
        report_.traced_paths = facts.traced.paths;
    }
    if (report_.instance && facts.lookup) {
        const LookupRecord& lookup = *facts.lookup;
        for (const ProbeRecord& probe : std::span(lookup.probes, lookup.probe_count)) {
            probes_.push_back(report_of(probe, facts.origin, scene));
        }
        store(report_.sample_position, facts.origin + glm::dvec3(lookup.sample_position));
        report_.clipmap = lookup.clipmap;
        report_.total_weight = lookup.total_weight;
        report_.miss = lookup.miss;
        report_.sqrt_blending = lookup.sqrt_blending;
        report_.probes = probes_.data();
        report_.probe_count = lookup.probe_count;
        judgement = lookup.judgement;
    }
    report_.verdict = static_cast<lmb_verdict>(judgement.verdict);
    explanation_ = explain(report_, judgement);
    report_.explanation = explanation_.c_str();
    table_ = tabulate(report_);
    if (facts.toon) table_ += '\n' + toon_.emplace(*facts.toon, scene).table();
    report_.table = table_.c_str();
}

}  // namespace lambent::render
