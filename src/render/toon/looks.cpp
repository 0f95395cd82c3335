#include "render/toon/looks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/error.hpp"
#include "scene/toon_fields.hpp"

namespace lambent::render {
namespace {

constexpr std::string_view override_prefix = "toon.material.";

struct Override {
    std::string_view pattern;
    std::string_view field;
};

// A material's name may hold dots, but a field's does not.
Override parse_override(std::string_view option) {
    const std::string_view rest = option.substr(override_prefix.size());
    const size_t dot = rest.rfind('.');
    require(dot != std::string_view::npos, "option {} must be spelt {}NAME.FIELD", option, override_prefix);
    return {rest.substr(0, dot), rest.substr(dot + 1)};
}

void apply_override(lmb_toon_desc& desc, std::string_view option, std::string_view text) {
    scene::set_toon_field(desc, parse_override(option).field, text, fmt::format("option {}", option));
}

// A star matches any run of characters. Each piece between stars takes its earliest place, which never loses a match.
bool matches_pattern(std::string_view name, std::string_view pattern) {
    size_t star = pattern.find('*');
    if (star == std::string_view::npos) return name == pattern;
    if (!name.starts_with(pattern.substr(0, star))) return false;
    name.remove_prefix(star);
    pattern.remove_prefix(star + 1);
    while ((star = pattern.find('*')) != std::string_view::npos) {
        const size_t found = name.find(pattern.substr(0, star));
        if (found == std::string_view::npos) return false;
        name.remove_prefix(found + star);
        pattern.remove_prefix(star + 1);
    }
    return name.ends_with(pattern);
}

// For a material that was not made to be toon. Its mesh may have split normals, which would tear a hull.
lmb_toon_desc converted_look(bool scenery) {
    lmb_toon_desc desc = scene::default_toon();
    desc.scenery = scenery;
    desc.outline_mode = LMB_OUTLINE_EDGES;
    desc.outline_width = 0.003f;
    std::fill_n(desc.outline_color, 3, 0.12f);
    return desc;
}

}  // namespace

ToonLooks::ToonLooks(Options& options)
    : options_(options),
      apply_(options.add<Apply>({.name = "toon.apply",
                                 .initial = Apply::authored,
                                 .choices = {"authored", "characters", "all", "none"},
                                 .cosmetic = true,
                                 .help = "Which materials are drawn as toon: those made so, those of every character "
                                         "too, those of any ordinary model, or none."})) {
    options.add_family({.prefix = override_prefix,
                        .help = "Overrides one toon field of the materials that have this name.",
                        .check = [](std::string_view option, std::string_view text) {
                            lmb_toon_desc trial = scene::default_toon();
                            apply_override(trial, option, text);
                        }});
}

std::vector<bool> ToonLooks::converted(const scene::Scene& scene) const {
    std::vector<bool> chosen(scene.looks().size(), *apply_ == Apply::all);
    if (*apply_ != Apply::characters) return chosen;
    for (const scene::Placement& instance : scene.instances()) {
        if (instance.removed || instance.character == 0) continue;
        for (const scene::Part& part : scene.meshes()[instance.mesh].parts) chosen[part.material] = true;
    }
    return chosen;
}

std::vector<std::optional<lmb_toon_desc>> ToonLooks::resolve(const scene::Scene& scene) const {
    std::vector<std::optional<lmb_toon_desc>> looks(scene.looks().size());
    if (*apply_ == Apply::none) return looks;
    const std::vector<bool> convert = converted(scene);
    for (size_t i = 0; i < looks.size(); ++i) {
        looks[i] = scene.looks()[i].toon;
        const Material& material = scene.materials()[i];
        if (!looks[i] && convert[i] && !material.unlit && material.transmission == 0.0f)
            looks[i] = converted_look(true);
    }
    for (const OptionEntry& option : options_.entries()) {
        if (!std::string_view(option.name).starts_with(override_prefix)) continue;
        for (size_t i = 0; i < looks.size(); ++i) {
            if (!matches_pattern(scene.looks()[i].name, parse_override(option.name).pattern)) continue;
            apply_override(looks[i] ? *looks[i] : looks[i].emplace(converted_look(false)), option.name,
                           option.value_text);
        }
    }
    for (std::optional<lmb_toon_desc>& look : looks) {
        if (look && !look->enabled) look.reset();
    }
    return looks;
}

void ToonLooks::check(const scene::Scene& scene) const {
    for (const OptionEntry& option : options_.entries()) require_overridden_material(scene, option.name);
    // Values that are each in range may still disagree.
    const std::vector<std::optional<lmb_toon_desc>> looks = resolve(scene);
    for (size_t i = 0; i < looks.size(); ++i) {
        if (looks[i]) scene::validate(*looks[i], fmt::format("material '{}'", scene.looks()[i].name));
    }
}

void require_overridden_material(const scene::Scene& scene, std::string_view option) {
    constexpr size_t max_listed = 40;
    if (!option.starts_with(override_prefix)) return;
    const std::string_view pattern = parse_override(option).pattern;
    std::set<std::string_view> names;
    for (const scene::Look& look : scene.looks()) {
        if (matches_pattern(look.name, pattern)) return;
        if (!look.name.empty() && names.size() <= max_listed) names.insert(look.name);
    }
    std::vector<std::string_view> listed(names.begin(), names.end());
    if (listed.size() > max_listed) listed.back() = "...";
    if (listed.empty()) listed.emplace_back("none with a name");
    fail(LMB_ERROR_INVALID, "option {}: no material is named '{}'; the scene has: {}", option, pattern,
         fmt::join(listed, ", "));
}

}  // namespace lambent::render
