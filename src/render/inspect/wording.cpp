#include "render/inspect/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <glm/gtc/type_ptr.hpp>
#include <span>

namespace lambent::render {
namespace {

constexpr size_t line_width = 100;

std::string name_of(const char* mesh_name, lmb_instance instance) {
    const std::string name = printable(mesh_name);
    return name.empty() ? fmt::format("instance {}", instance) : fmt::format("'{}'", name);
}

std::string wrapped(std::string text) {
    for (size_t start = 0; text.size() - start > line_width;) {
        const size_t space = text.rfind(' ', start + line_width);
        start = space != std::string::npos && space > start ? space : text.find(' ', start + line_width);
        if (start == std::string::npos) break;
        text[start++] = '\n';
    }
    return text;
}

std::string against_truth(const lmb_pixel_report& report) {
    const float ours = luminance(glm::make_vec3(report.irradiance));
    const float truth = luminance(glm::make_vec3(report.traced_irradiance));
    if (report.traced_paths == 0) return "";
    if (std::abs(ours - truth) <= std::max(2.0f * report.traced_error, 0.05f * truth))
        return " The path tracer agrees.";
    if (truth == 0.0f) return " The path tracer finds no light here.";
    return fmt::format(" The light is {:.0f}% of the path tracer's.", 100.0f * ours / truth);
}

// The options that would help, in the order of the verdicts from "leak" on.
const char* advice(const lmb_pixel_report& report) {
    constexpr std::array field{
        "field.links=true with field.relocation=true keeps probes on this side; if so set, a higher field.resolution "
        "puts the two sides in different cells.",
        "field.adaptive_placement=true adds probes, and field.probes makes room for more.",
        "field.relocation=true moves probes out of geometry, and field.links=true ignores them.",
        "A higher field.occlusion_bias or field.occlusion_texels would help.",
        "A higher field.resolution would help.",
        "A higher field.rays gets there sooner."};
    const std::string_view method = report.method;
    const bool hole = report.verdict == LMB_VERDICT_HOLE;
    if (method == "screen")
        return hole ? "screen.adaptive_placement=true adds probes."
                    : "A higher screen.rays puts probes closer together.";
    if (method == "surfels")
        return hole ? "surfels.pool makes room for more surfels." : "A higher surfels.rays makes surfels smaller.";
    return field.at(report.verdict - LMB_VERDICT_LEAK);
}

std::string diagnose(const lmb_pixel_report& report, const Judgement& judgement) {
    const lmb_probe_report culprit =
        judgement.culprit != NONE ? report.probes[judgement.culprit] : lmb_probe_report{.blocker_name = ""};
    const std::string blocker = name_of(culprit.blocker_name, culprit.blocker);
    switch (report.verdict) {
        case LMB_VERDICT_SKY:
            return "This pixel shows the sky: there is no surface to explain.";
        case LMB_VERDICT_LEAK:
            return fmt::format("Light leaks through {}: probe {} is behind it, yet has {:.2g}% of the weight. {}",
                               blocker, culprit.index, 100.0f * culprit.weight, advice(report));
        case LMB_VERDICT_BURIED:
            return fmt::format("Probe {} is {} {}, and darkens the pixel with {:.0f}% of the weight. {}", culprit.index,
                               culprit.buried ? "buried in" : "in the dark behind", blocker, 100.0f * culprit.weight,
                               advice(report));
        case LMB_VERDICT_HOLE:
            return fmt::format(
                "A coverage hole: no probe serves this point, so it borrows light from the pixels around it. {}",
                advice(report));
        case LMB_VERDICT_SELF_OCCLUSION:
            return fmt::format(
                "False self-occlusion: probes in plain sight, {:.0f}% of those about it, are weighed as hidden. {}",
                100.0f * judgement.amount, advice(report));
        case LMB_VERDICT_DOMINATED:
            return fmt::format(
                "One probe dominates: {} has {:.0f}% of the weight from far away, which can show as a block. {}",
                culprit.index, 100.0f * culprit.weight, advice(report));
        case LMB_VERDICT_UNSETTLED:
            return fmt::format("The history is still catching up: the light rests on about {:.0f} rays a probe. {}",
                               judgement.amount, advice(report));
        case LMB_VERDICT_SOUND:
            break;
    }
    return report.probe_count ? "The light comes from probes that can see this point."
                              : fmt::format("The method '{}' has no probes to check.", report.method);
}

std::string probe_row(const lmb_probe_report& probe) {
    const std::string start = fmt::format("{:>4} {:>6} ", probe.clipmap, probe.corner);
    if (!probe.allocated)
        return fmt::format("{}{:>6} {:>5} {:5.3f}   not allocated\n", start, '-', "", probe.trilinear);
    const std::string ray =
        probe.visible ? "clear" : (probe.buried ? "in " : "hits ") + name_of(probe.blocker_name, probe.blocker);
    return fmt::format("{}{:>6} {:5.2f} {:5.3f} {:5.2f} {:5.3f} {:5.1f}% {:10.3g} {:8.2g} {:>6} {:>5} {:5.3f}  {}\n",
                       start, probe.index, probe.validity, probe.trilinear, probe.wrap, probe.chebyshev,
                       100.0f * probe.weight, luminance(glm::make_vec3(probe.irradiance)), std::sqrt(probe.variance),
                       probe.rays, probe.age, probe.blend, ray);
}

}  // namespace

std::string printable(std::string name) {
    std::ranges::replace_if(
        name, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
    return name;
}

const char* verdict_name(lmb_verdict verdict) {
    constexpr std::array names{"sound", "sky", "leak", "hole", "buried", "self-occlusion", "dominated", "unsettled"};
    return static_cast<size_t>(verdict) < names.size() ? names[verdict] : "unknown";
}

std::string explain(const lmb_pixel_report& report, const Judgement& judgement) {
    return diagnose(report, judgement) + against_truth(report);
}

std::string tabulate(const lmb_pixel_report& report) {
    std::string text = fmt::format("Pixel {},{} by the method '{}'\n", report.x, report.y, report.method);
    if (report.instance) {
        text += fmt::format("Surface      {} at {:.4f}, normal {:.2f}\n", name_of(report.mesh_name, report.instance),
                            fmt::join(report.position, " "), fmt::join(report.normal, " "));
        text += fmt::format("Irradiance   {:.4g}\n", fmt::join(report.irradiance, " "));
    }
    if (report.traced_paths) {
        text += fmt::format("Path traced  {:.4g}  +- {:.2g} from {} paths\n", fmt::join(report.traced_irradiance, " "),
                            report.traced_error, report.traced_paths);
    }
    if (report.probe_count) {
        text += fmt::format("Clipmap {}, total weight {:.3g}{}\n\n", report.clipmap, report.total_weight,
                            report.miss ? ", INTERPOLATION MISS" : "");
        text += "clip corner  index valid  tri.  wrap cheb.  share irradiance       +-   rays   age blend  real ray\n";
        for (const lmb_probe_report& probe : std::span(report.probes, report.probe_count)) text += probe_row(probe);
    }
    return fmt::format("{}\n{}\n", text,
                       wrapped(fmt::format("[{}] {}", verdict_name(report.verdict), report.explanation)));
}

}  // namespace lambent::render
