#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/inspection.hpp"

namespace lambent::cli {
namespace {

constexpr size_t max_findings = 10;

std::string explain_command(const AuditRequest& request, const lmb_finding& finding) {
    std::string command = "lambent explain";
    for (const std::string& word : request.shot_words) command += " " + shell_word(word);
    return fmt::format("{} --pixel {},{}", command, finding.x, finding.y);
}

std::string as_json(const AuditRequest& request, const lmb_audit_report& report,
                    std::span<const lmb_finding> findings) {
    auto list = nlohmann::ordered_json::array();
    for (const lmb_finding& finding : findings) {
        list.push_back({{"kind", lmb_verdict_name(finding.verdict)},
                        {"mesh", finding.mesh_name},
                        {"fraction", finding.fraction},
                        {"pixel", {finding.x, finding.y}},
                        {"explain", explain_command(request, finding)}});
    }
    return json_text(
        {{"leak_fraction", report.leak_fraction}, {"miss_fraction", report.miss_fraction}, {"findings", list}});
}

std::string as_text(const AuditRequest& request, const lmb_audit_report& report,
                    std::span<const lmb_finding> findings) {
    std::string text = fmt::format("{:.3f}% of the pixels leak, and {:.3f}% have no probe.\n",
                                   100.0f * report.leak_fraction, 100.0f * report.miss_fraction);
    for (const lmb_finding& finding : findings) {
        text += fmt::format("\n{:.3f}%  {} '{}'\n    {}\n", 100.0f * finding.fraction,
                            finding.verdict == LMB_VERDICT_LEAK ? "leak through" : "hole on",
                            io::one_line(finding.mesh_name), explain_command(request, finding));
    }
    return text;
}

}  // namespace

void audit(const AuditRequest& request) {
    Inspection inspection(request.inspection, {{"still.samples", "4"}});
    lmb::Context& context = inspection.context();
    // Asked for at once as well, so that a method with no probes is refused before the long work.
    const auto request_audit = [&] {
        io::check(context, context.set_option("aov", "audit"));
        io::check(context, context.request_audit());
    };
    request_audit();
    io::check(context, context.set_option("aov", "color"));
    inspection.play();
    request_audit();
    inspection.draw();

    auto report = lmb::make<lmb_audit_report>();
    if (!context.get_audit_report(report)) throw std::runtime_error("the library gave no audit");
    const std::span findings(report.findings, std::min<size_t>(report.finding_count, max_findings));
    fmt::print("{}", (request.inspection.json ? as_json : as_text)(request, report, findings));
    inspection.write_picture();
    const float faulty = report.leak_fraction + report.miss_fraction;
    if (request.threshold && faulty > *request.threshold) {
        throw std::runtime_error(
            fmt::format("{:g} of the pixels leak or have no probe, which is over the threshold of {:g}", faulty,
                        *request.threshold));
    }
}

}  // namespace lambent::cli
