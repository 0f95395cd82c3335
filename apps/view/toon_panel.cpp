#include "view/toon_panel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "io/toon_fields.hpp"
#include "shell/widgets.hpp"

namespace lambent::view {
namespace {

// The field's new value as an option spells it, if the user has just changed it.
std::optional<std::string> edit_toon_field(lmb_toon_desc& desc, const lmb_toon_field& field) {
    const auto spelt = [](bool edited, const auto& value) {
        return edited ? std::optional(fmt::format("{}", value)) : std::nullopt;
    };
    constexpr ImGuiSliderFlags clamped = ImGuiSliderFlags_AlwaysClamp;
    if (field.type == LMB_TOON_BOOL) {
        bool on = io::field_of<uint32_t>(desc, field) != 0;
        return spelt(ImGui::Checkbox("##value", &on), on);
    }
    if (field.type == LMB_TOON_CHOICE || field.type == LMB_TOON_INT) {
        int& value = io::field_of<int32_t>(desc, field);
        const int max = static_cast<int>(field.max);
        if (field.type == LMB_TOON_INT)
            return spelt(ImGui::SliderInt("##value", &value, static_cast<int>(field.min), max, "%d", clamped), value);
        return spelt(ImGui::Combo("##value", &value, field.choices, max + 1), field.choices[value]);
    }
    float* values = &io::field_of<float>(desc, field);
    if (field.type == LMB_TOON_FLOAT) {
        // Widths are millimetres within a range of a metre, so the step follows the value.
        const float step = std::max(0.01f * std::abs(*values), 1e-4f);
        return spelt(ImGui::DragFloat("##value", values, step, field.min, field.max, "%.4f", clamped), *values);
    }
    const bool edited = field.type == LMB_TOON_COLOR
                            ? ImGui::ColorEdit3("##value", values, ImGuiColorEditFlags_Float)
                            : ImGui::SliderFloat3("##value", values, field.min, field.max, "%.2f", clamped);
    return spelt(edited, fmt::format("{}", fmt::join(values, values + 3, ",")));
}

}  // namespace

void draw_toon_fields(Session& session, shell::Console& console, lmb_material material, const std::string& name) {
    auto desc = lmb::make<lmb_toon_desc>();
    io::check(session.context(), lmb_get_toon(session.context().get(), material, &desc));
    shell::heading("Toon");
    for (const lmb_toon_field& field : io::toon_fields()) {
        if (io::is_texture(field)) continue;
        const std::string option = toon_override(fmt::format("{}.{}", name, field.name));
        ImGui::PushID(field.name);
        shell::text(field.name, shell::colors::dim);
        ImGui::SetNextItemWidth(-FLT_MIN);
        std::optional<std::string> edit = edit_toon_field(desc, field);
        if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) edit = "";
        shell::tooltip(fmt::format("{}\n\n{}\n\nRight-click for the model's own value.", option, field.help));
        if (edit) console.attempt([&] { session.options().set(option, *edit); });
        ImGui::PopID();
        if (!desc.enabled) break;  // that field comes first
    }
}

void draw_toon_report(const lmb_toon_report& report) {
    const auto row = [](std::string_view name, const std::string& value) {
        shell::label(name, shell::colors::dim);
        shell::text(value);
    };
    shell::heading(report.outline ? "Toon outline" : "Toon");
    row("Material", report.material_name);
    row("Depth", fmt::format("{:.4g} m", report.depth));
    for (const lmb_toon_light_report& light : std::span(report.lights, report.light_count)) {
        shell::text(fmt::format("{} from {:.2f}", lmb_toon_light_name(light.kind), fmt::join(light.direction, " ")),
                    shell::colors::accent);
        row("Visible past", fmt::format("scene {:.2f}, self {:.2f}, hair {:.2f}", light.scene_visibility,
                                        light.self_visibility, light.hair_visibility));
        row("Ramp", fmt::format("at {:.3f}, {:.0f}% lit", light.ramp_position, 100.0f * light.lit));
        if (light.tapped) {
            row("Depth tap", fmt::format("{:.1f}: {}", fmt::join(light.tap, ","),
                                         light.tap_depth > 0.0f ? fmt::format("{:.4g} m", light.tap_depth) : "sky"));
        }
        row("Rim's fade", fmt::format("{:.2f}", light.rim_fade));
    }
}

}  // namespace lambent::view
