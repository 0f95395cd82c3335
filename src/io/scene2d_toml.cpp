// scene.toml: a 2D scene's version, sky and lamps.
#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <numbers>

#include "io/error.hpp"
#include "io/scene2d.hpp"

namespace lambent::io {
namespace {

constexpr int64_t version = 1;
constexpr double degree = std::numbers::pi / 180.0;

// A key, the floats that it stands for, and what one of its units is in theirs.
struct Field {
    std::string_view key;
    std::span<float> values;
    double unit = 1.0;
};

std::vector<Field> fields_of(lmb2d_sky& sky) {
    return {{"radiance", sky.radiance},
            {"sun_irradiance", sky.sun_irradiance},
            {"sun_direction", sky.sun_direction},
            {"sun_degrees", {&sky.sun_angle, 1}, degree}};
}

std::vector<Field> fields_of(lmb2d_lamp& lamp) {
    return {{"position", lamp.position},
            {"intensity", lamp.intensity},
            {"range", {&lamp.range, 1}},
            {"direction", lamp.direction},
            {"inner_degrees", {&lamp.inner_cone, 1}, degree},
            {"outer_degrees", {&lamp.outer_cone, 1}, degree}};
}

void read_field(const toml::node& node, const Field& field) {
    const size_t count = field.values.size();
    const toml::array* array = node.as_array();
    for (size_t i = 0; i < count; ++i) {
        const toml::node* item = count == 1 ? &node : array && array->size() == count ? array->get(i) : nullptr;
        const std::optional<double> number = item && item->is_number() ? item->value<double>() : std::nullopt;
        if (!number) {
            refuse("line {}: {} must be {}", node.source().begin.line, field.key,
                   count == 1 ? "a number" : fmt::format("a list of {} numbers", count));
        }
        field.values[i] = static_cast<float>(*number * field.unit);
    }
}

void read_table(const toml::node& node, const std::vector<Field>& fields) {
    if (!node.is_table()) refuse("line {}: expected a table", node.source().begin.line);
    for (const auto& [key, value] : *node.as_table()) {
        const auto field = std::ranges::find(fields, key.str(), &Field::key);
        if (field == fields.end()) refuse("line {}: unknown key '{}'", value.source().begin.line, key.str());
        read_field(value, *field);
    }
}

// The shorter of two spellings that reads back as the same float.
std::string spell_number(float value, double unit) {
    const double exact = value / unit;
    const std::string brief = fmt::format("{:.6g}", exact);
    return static_cast<float>(toml::parse("x=" + brief)["x"].value_or(0.0) * unit) == value ? brief
                                                                                            : fmt::format("{}", exact);
}

std::string spell_table(std::string_view header, const std::vector<Field>& fields) {
    std::string text = fmt::format("\n{}\n", header);
    for (const Field& field : fields) {
        std::vector<std::string> numbers(field.values.size());
        std::ranges::transform(field.values, numbers.begin(),
                               [&](float value) { return spell_number(value, field.unit); });
        text += numbers.size() == 1 ? fmt::format("{} = {}\n", field.key, numbers[0])
                                    : fmt::format("{} = [{}]\n", field.key, fmt::join(numbers, ", "));
    }
    return text;
}

}  // namespace

Lighting2d parse_lighting(std::string_view text) try {
    const toml::table file = toml::parse(text);
    const std::optional<int64_t> found = file["version"].value_exact<int64_t>();
    if (!found) refuse("it must begin with version = {}", version);
    if (*found != version) refuse("it is of version {}, but this Lambent reads version {}", *found, version);

    Lighting2d lighting;
    for (const auto& [key, node] : file) {
        if (key == "sky") {
            read_table(node, fields_of(lighting.sky));
        } else if (key == "lamp" && node.is_array()) {
            for (const toml::node& lamp : *node.as_array()) read_table(lamp, fields_of(lighting.lamps.emplace_back()));
        } else if (key != "version") {
            refuse("line {}: expected [sky] or [[lamp]], not '{}'", node.source().begin.line, key.str());
        }
    }
    return lighting;
} catch (const toml::parse_error& error) {
    refuse("line {}: {}", error.source().begin.line, error.description());
}

std::string spell_lighting(const Lighting2d& lighting) {
    lmb2d_sky sky = lighting.sky;
    std::string text = fmt::format("version = {}\n{}", version, spell_table("[sky]", fields_of(sky)));
    for (lmb2d_lamp lamp : lighting.lamps) text += spell_table("[[lamp]]", fields_of(lamp));
    return text;
}

}  // namespace lambent::io
