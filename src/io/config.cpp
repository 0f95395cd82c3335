#include "io/config.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "io/error.hpp"
#include "io/file.hpp"

namespace lambent::io {
namespace {

// TOML's tables are sorted by key; their places in the file restore the written order.
using SettingsByPlace = std::map<toml::source_position, Setting>;

std::string spell(const toml::node& node, const std::string& name) {
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* flag = node.as_boolean()) return fmt::format("{}", flag->get());
    if (const auto* integer = node.as_integer()) return fmt::format("{}", integer->get());
    if (const auto* real = node.as_floating_point()) return fmt::format("{}", real->get());
    if (const auto* list = node.as_array(); list && list->size() == 3) {
        const auto is_number = [](const toml::node& item) { return item.is_number(); };
        if (std::all_of(list->begin(), list->end(), is_number))
            return fmt::format("{},{},{}", spell((*list)[0], name), spell((*list)[1], name), spell((*list)[2], name));
    }
    refuse("line {}: {} must be a string, a number, true or false", node.source().begin.line, name);
}

void collect(const toml::table& table, const std::string& prefix, SettingsByPlace& settings) {
    for (const auto& [key, node] : table) {
        const std::string name = prefix + std::string(key.str());
        if (const toml::table* inner = node.as_table()) {
            collect(*inner, name + ".", settings);
        } else {
            settings[node.source().begin] = {name, spell(node, name)};
        }
    }
}

toml::table parse(std::string_view text) {
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        refuse("line {}: {}", error.source().begin.line, error.description());
    }
}

// Toon overrides have a material's name in theirs, which may hold anything.
bool is_plain_key(std::string_view name) {
    return name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.") == std::string_view::npos;
}

// Whether `value` reads back as itself with no quotes, as a number or a boolean does.
bool stands_bare(const std::string& value) {
    try {
        return spell(parse("value = " + value).at("value"), "") == value;
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace

std::vector<Setting> read_config(const std::filesystem::path& path) {
    const Bytes bytes = read_file(path);
    SettingsByPlace by_place;
    naming(path.string(), [&] { collect(parse(as_utf8(bytes)), "", by_place); });
    std::vector<Setting> settings;
    settings.reserve(by_place.size());
    for (auto& [place, setting] : by_place) settings.push_back(std::move(setting));
    return settings;
}

void write_config(const std::filesystem::path& path, const std::vector<Setting>& settings) {
    std::ostringstream text;
    text << "# Lambent options, for --config. `lambent options` explains them.\n";
    for (const auto& [name, value] : settings) {
        (is_plain_key(name) ? text << name : text << toml::value(name)) << " = ";
        (stands_bare(value) ? text << value : text << toml::value(value)) << '\n';
    }
    write_text_file(path, text.str());
}

}  // namespace lambent::io
