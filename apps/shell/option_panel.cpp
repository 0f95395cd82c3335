#include "shell/option_panel.hpp"

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <optional>

#include "cli/shot/settings.hpp"
#include "shell/widgets.hpp"

namespace lambent::shell {
namespace {

using Edit = std::optional<std::string>;

Edit edit_choice(const std::string& value, const std::vector<std::string>& choices) {
    Edit edit;
    if (!ImGui::BeginCombo("##value", value.c_str(), ImGuiComboFlags_HeightLarge)) return edit;
    for (const std::string& choice : choices) {
        if (ImGui::Selectable(choice.c_str(), choice == value)) edit = choice;
    }
    ImGui::EndCombo();
    return edit;
}

Edit edit_number(const lmb_option_info& option) {
    const std::string_view spelt = option.value;
    double value = 0.0;
    std::from_chars(spelt.data(), spelt.data() + spelt.size(), value);
    const bool whole = option.type == LMB_OPTION_INT;
    const bool wide = option.min >= 0.0 && option.max >= 100.0 * (option.min > 0.0 ? option.min : 0.5);
    if (!ImGui::SliderScalar("##value", ImGuiDataType_Double, &value, &option.min, &option.max, whole ? "%.0f" : "%.4g",
                             wide ? ImGuiSliderFlags_Logarithmic : ImGuiSliderFlags_None) ||
        std::isnan(value)) {
        return std::nullopt;
    }
    value = std::clamp(value, option.min, option.max);  // a typed value may be anything
    return whole ? fmt::format("{:.0f}", value) : fmt::format("{}", static_cast<float>(value));
}

Edit edit_value(const lmb_option_info& option) {
    if (option.type == LMB_OPTION_CHOICE) return edit_choice(option.value, choices_of(option));
    if (option.type == LMB_OPTION_TEXT) {
        ImGui::Selectable(option.value);  // whatever made it up has its own editor
        return std::nullopt;
    }
    if (option.type != LMB_OPTION_BOOL) return edit_number(option);
    bool on = std::string_view(option.value) == "true";
    return ImGui::Checkbox("##value", &on) ? Edit(on ? "true" : "false") : std::nullopt;
}

void row(Options& options, const lmb_option_info& option, std::string_view caption) {
    ImGui::PushID(option.name);
    label(caption, std::string_view(option.value) == option.default_value ? colors::text : colors::accent);
    Edit edit = edit_value(option);
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) edit = option.default_value;
    tooltip(
        fmt::format("{}\n\n{}\n\nRight-click for the default, {}.", option.name, option.help, option.default_value));
    if (edit) options.set(option.name, *edit);
    ImGui::PopID();
}

}  // namespace

void option_row(Options& options, std::string_view name, std::string_view caption) {
    row(options, options.find(name), caption);
}

void preset_row(Options& options) {
    const auto current =
        std::ranges::find_if(cli::preset_names, [&](const std::string& name) { return options.matches_preset(name); });
    ImGui::PushID("preset");
    label("Preset");
    const Edit edit = edit_choice(current != cli::preset_names.end() ? *current : "custom", cli::preset_names);
    if (edit) options.apply_preset(*edit);
    ImGui::PopID();
}

void OptionPanel::draw(Options& options, const Filter& wanted) {
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::InputTextWithHint("##search", "Search names and help", &search_);

    std::map<std::string, std::vector<lmb_option_info>> groups;
    for (const lmb_option_info& option : options.list()) {
        const std::string name = option.name;
        if ((wanted && !wanted(name)) || (name + ' ' + option.help).find(search_) == std::string::npos) continue;
        const size_t dot = name.find('.');
        groups[dot == std::string::npos ? "" : name.substr(0, dot)].push_back(option);
    }
    for (const auto& [group, members] : groups) {
        if (!group.empty()) {
            if (!search_.empty()) ImGui::SetNextItemOpen(true);
            if (!ImGui::CollapsingHeader(group.c_str())) continue;
        }
        const size_t prefix = group.empty() ? 0 : group.size() + 1;
        for (const lmb_option_info& option : members) row(options, option, option.name + prefix);
    }
}

}  // namespace lambent::shell
