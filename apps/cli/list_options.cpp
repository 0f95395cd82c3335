#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <span>

#include "cli/commands.hpp"
#include "cli/shot/settings.hpp"
#include "host/renderer.hpp"

namespace lambent::cli {
namespace {

using Json = nlohmann::ordered_json;

std::span<const char* const> choices_of(const lmb_option_info& option) {
    return {option.choices, option.choice_count};
}

bool is_number(const lmb_option_info& option) {
    return option.type == LMB_OPTION_INT || option.type == LMB_OPTION_FLOAT;
}

const char* type_name(const lmb_option_info& option) {
    if (is_number(option)) return option.type == LMB_OPTION_INT ? "int" : "float";
    if (option.type == LMB_OPTION_TEXT) return "text";
    return option.type == LMB_OPTION_BOOL ? "bool" : "choice";
}

// Options hold floats: as a double, 0.1f would print as 0.10000000149.
std::string limit_text(const lmb_option_info& option, double limit) {
    if (option.type == LMB_OPTION_INT) return fmt::to_string(static_cast<int64_t>(limit));
    return fmt::to_string(static_cast<float>(limit));
}

std::string accepted_text(const lmb_option_info& option) {
    if (is_number(option))
        return fmt::format("{} to {}", limit_text(option, option.min), limit_text(option, option.max));
    if (option.type == LMB_OPTION_BOOL) return "false, true";
    return fmt::format("{}", fmt::join(choices_of(option), ", "));
}

void print_text(const lmb_option_info& option) {
    const bool changed = std::string_view(option.value) != option.default_value;
    fmt::print("{} = {}  ({}{})\n    {}\n", option.name, option.value, accepted_text(option),
               changed ? fmt::format("; default {}", option.default_value) : "", option.help);
}

Json to_json(const lmb_option_info& option) {
    // Numbers and booleans are spelt as JSON spells them.
    const auto typed = [&](const std::string& text) {
        return option.type == LMB_OPTION_CHOICE || option.type == LMB_OPTION_TEXT ? Json(text) : Json::parse(text);
    };
    Json json{{"name", option.name},
              {"type", type_name(option)},
              {"value", typed(option.value)},
              {"default", typed(option.default_value)}};
    if (is_number(option)) {
        json["min"] = typed(limit_text(option, option.min));
        json["max"] = typed(limit_text(option, option.max));
    }
    if (option.type == LMB_OPTION_CHOICE) {
        for (const char* choice : choices_of(option)) json["choices"].push_back(choice);
    }
    json["help"] = option.help;
    return json;
}

}  // namespace

void list_options(const OptionsRequest& request) {
    host::Renderer renderer;
    host::Renderer2d renderer2d;
    const io::Registry options = request.flat ? io::Registry(renderer2d.context()) : io::Registry(renderer.context());
    apply_settings(options, request.settings);

    Json all = Json::array();
    for (const lmb_option_info& option : options.list()) {
        if (request.json) {
            all.push_back(to_json(option));
        } else {
            print_text(option);
        }
    }
    if (request.json) fmt::print("{}\n", all.dump(2));
}

}  // namespace lambent::cli
