// The C boundary of lambent/toon.h.
#include <lambent/toon.h>

#include <algorithm>
#include <cmath>

#include "api/context.hpp"
#include "scene/toon_fields.hpp"

using lambent::api::given;
using lambent::api::guarded;

lmb_toon_desc lmb_default_toon() {
    return lambent::scene::default_toon();
}

lmb_result lmb_set_toon(lmb_context* context, lmb_material material, const lmb_toon_desc* desc) {
    return guarded(context, [&] { context->scene.set_toon(material, desc ? &given(desc) : nullptr); });
}

lmb_result lmb_get_toon(lmb_context* context, lmb_material material, lmb_toon_desc* desc) {
    return guarded(context, [&] {
        lmb_toon_desc& out = given(desc);
        const uint32_t index = context->scene.material_index(material);
        lmb_toon_desc ordinary = lambent::scene::default_toon();
        ordinary.enabled = 0;
        out = context->renderer.toon().looks().resolve(context->scene)[index].value_or(ordinary);
    });
}

lmb_result lmb_check_toon_overrides(lmb_context* context) {
    return guarded(context, [&] { context->renderer.toon().looks().check(context->scene); });
}

lmb_result lmb_set_toon_time(lmb_context* context, double seconds) {
    return guarded(context, [&] { context->scene.set_toon_time(seconds); });
}

lmb_result lmb_set_character(lmb_context* context, const lmb_instance* instances, uint32_t count) {
    return guarded(context, [&] { context->scene.set_character({count > 0 ? &given(instances) : nullptr, count}); });
}

const lmb_toon_field* lmb_toon_fields(uint32_t* count) {
    const std::span<const lmb_toon_field> fields = lambent::scene::toon_fields();
    if (count) *count = static_cast<uint32_t>(fields.size());
    return fields.data();
}

uint8_t lmb_pack_rim(float intensity, float width) {
    const auto nibble = [](float value) { return value > 0.0f ? std::lround(15.0f * std::min(value, 1.0f)) : 0; };
    return static_cast<uint8_t>(nibble(intensity) << 4 | nibble(width));
}

const char* lmb_toon_light_name(lmb_toon_light_kind kind) {
    return lambent::render::toon_light_name(kind);
}

int lmb_get_toon_report(lmb_context* context, lmb_toon_report* report) {
    bool found = false;
    guarded(context, [&] {
        lmb_toon_report& out = given(report);
        const auto& facts = context->renderer.inspector().pixel();
        if (!facts) return;
        const auto& toon = context->pixel_report.emplace(*facts, context->scene).toon();
        if (toon) out = toon->view();
        found = toon.has_value();
    });
    return found;
}
