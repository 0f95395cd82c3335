#include "io/config.hpp"

#include <toml++/toml.h>

#include <map>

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

}  // namespace

std::vector<Setting> read_config(const std::filesystem::path& path) {
    const Bytes bytes = read_file(path);
    SettingsByPlace by_place;
    naming(path.string(), [&] { collect(parse(as_text(bytes)), "", by_place); });
    std::vector<Setting> settings;
    settings.reserve(by_place.size());
    for (auto& [place, setting] : by_place) settings.push_back(std::move(setting));
    return settings;
}

}  // namespace lambent::io
