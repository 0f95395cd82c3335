// The C boundary of lambent/inspect.h.
#include <lambent/inspect.h>

#include "api/context.hpp"
#include "render/inspect/wording.hpp"

using lambent::api::given;
using lambent::api::guarded;

const char* lmb_verdict_name(lmb_verdict verdict) {
    return lambent::render::verdict_name(verdict);
}

lmb_result lmb_name_instance(lmb_context* context, lmb_instance instance, const char* name) {
    return guarded(context, [&] { context->scene.name_instance(instance, &given(name)); });
}

lmb_result lmb_inspect_pixel(lmb_context* context, int32_t x, int32_t y) {
    return guarded(context, [&] {
        context->renderer.inspector().inspect(x < 0 ? std::nullopt : std::optional(lambent::ivec2(x, y)));
    });
}

int lmb_get_pixel_report(lmb_context* context, lmb_pixel_report* report) {
    bool found = false;
    guarded(context, [&] {
        lmb_pixel_report& out = given(report);
        const auto& facts = context->renderer.inspector().pixel();
        if (facts) out = context->pixel_report.emplace(*facts, context->scene).view();
        found = facts.has_value();
    });
    return found;
}

lmb_result lmb_request_audit(lmb_context* context) {
    return guarded(context, [&] { context->renderer.request_audit(context->methods.chosen()); });
}

int lmb_get_audit_report(lmb_context* context, lmb_audit_report* report) {
    bool found = false;
    guarded(context, [&] {
        lmb_audit_report& out = given(report);
        const auto& audit = context->renderer.inspector().audit();
        if (!audit) return;
        context->findings = audit->findings;
        for (lmb_finding& finding : context->findings) {
            finding.instance = context->scene.instances().handle_at(finding.instance);
            finding.mesh_name = context->scene.mesh_name(finding.instance);
        }
        out = {sizeof(out), audit->leak_fraction, audit->miss_fraction, context->findings.data(),
               static_cast<uint32_t>(context->findings.size())};
        found = true;
    });
    return found;
}
