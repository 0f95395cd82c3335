#include "compare/formats.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "io/image_codecs.hpp"

namespace lambent::compare {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view page =
#include "page.inc"
    ;

Json scores_of(const std::optional<bench::Score>& score) {
    if (!score) return {{"error", nullptr}, {"dark_error", nullptr}, {"energy", nullptr}};
    return {{"error", score->error}, {"dark_error", score->dark_error}, {"energy", score->energy}};
}

// Names from files are values, never keys: they need not be unique.
Json materials_of(const Comparison& comparison) {
    Json materials = Json::array();
    for (size_t i = 0; i < comparison.regions.materials.size(); ++i) {
        const auto& [name, share] = comparison.regions.materials[i];
        Json entry{
            {"name", name}, {"share", share}, {"noise", scores_of(comparison.reference.by_material[i])["error"]}};
        for (const MethodResult& method : comparison.methods) {
            entry["methods"][method.name] = scores_of(method.result.by_material[i]);
        }
        materials.push_back(entry);
    }
    return materials;
}

Json figures_of(const Comparison& comparison) {
    const bench::Session& session = comparison.session;
    Json noise = scores_of(comparison.reference.score);
    Json json{{"version", lmb_version()},
              {"scene", comparison.scene},
              {"command", comparison.command},
              {"notes", comparison.notes},
              {"device", session.device_name},
              {"width", session.size.width},
              {"height", session.size.height},
              {"warmup", session.warmup},
              {"frames", session.frames},
              {"reference",
               {{"samples", comparison.samples},
                {"noise", noise["error"]},
                {"dark_noise", noise["dark_error"]},
                {"brightest", comparison.reference.brightest}}}};
    for (const auto& [name, result, stats, dynamics] : comparison.methods) {
        Json& entry = json["methods"][name] = scores_of(result.score);
        entry.update({{"brightest", result.brightest},
                      {"frame_ms", stats.frame_ms},
                      {"gi_ms", stats.gi_ms},
                      {"gi_memory_mib", stats.gi_memory_mib},
                      {"flicker", dynamics.flicker},
                      {"response_s", dynamics.response_s ? Json(*dynamics.response_s) : Json()},
                      {"response", Json::array()}});
        for (size_t frame = 0; frame < dynamics.response.size(); ++frame) {
            const double time_s = static_cast<double>(frame) * host::Renderer::default_delta_s;
            entry["response"].push_back({time_s, dynamics.response[frame]});
        }
    }
    json["materials"] = materials_of(comparison);
    return json;
}

// RFC 4648.
std::string base64(std::span<const uint8_t> bytes) {
    constexpr const char* digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (size_t first = 0; first < bytes.size(); first += 3) {
        const size_t count = std::min<size_t>(bytes.size() - first, 3);
        uint32_t word = 0;
        for (size_t i = 0; i < count; ++i) word |= uint32_t{bytes[first + i]} << (16 - 8 * i);
        for (size_t i = 0; i < 4; ++i) text += i <= count ? digits[word >> (18 - 6 * i) & 63] : '=';
    }
    return text;
}

Json view_of(const Result& result) {
    Json view{{"picture", "data:image/png;base64," + base64(io::encode_png(result.shown))}};
    if (!result.score) return view;
    std::vector<long> permille;
    for (const float difference : result.score->differences) permille.push_back(std::lround(1000.0f * difference));
    view["permille"] = permille;
    return view;
}

// The material in the middle of each block.
std::vector<int8_t> block_materials(const Comparison& comparison) {
    const auto [width, height] = comparison.session.size;
    const auto middle = [](size_t first, size_t end) { return std::min(first + bench::score_block / 2, end - 1); };
    std::vector<int8_t> materials;
    for (size_t y = 0; y < height; y += bench::score_block) {
        for (size_t x = 0; x < width; x += bench::score_block) {
            materials.push_back(comparison.regions.pixels[middle(y, height) * width + middle(x, width)]);
        }
    }
    return materials;
}

// Names from files need not be UTF-8.
std::string json_of(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

std::string as_table(const Comparison& comparison) {
    const auto row = [](const auto&... cells) {
        return fmt::format("{:<10}{:>9}{:>12}{:>9}{:>11}{:>11}{:>12}\n", cells...);
    };
    const auto percent = [](const Result& result, double bench::Score::*figure) {
        return result.score ? fmt::format("{:.2f}%", 100.0 * ((*result.score).*figure)) : "-";
    };
    const auto decimal = [](std::optional<double> value) { return value ? fmt::format("{:.2f}", *value) : "-"; };
    std::string text = row("method", "error", "dark error", "energy", "frame ms", "GI ms", "response s");
    for (const auto& [name, result, stats, dynamics] : comparison.methods) {
        text += row(name, percent(result, &bench::Score::error), percent(result, &bench::Score::dark_error),
                    percent(result, &bench::Score::energy), decimal(stats.frame_ms), decimal(stats.gi_ms),
                    decimal(dynamics.response_s));
    }
    if (!comparison.reference.score) return text + "The reference is black, so no error is relative to it.\n";
    return text + fmt::format("The reference's own noise is an error of {}; --samples lowers it.\n",
                              percent(comparison.reference, &bench::Score::error));
}

std::string as_json(const Comparison& comparison) {
    return json_of(figures_of(comparison), 2) + "\n";
}

std::string as_page(const Comparison& comparison) {
    Json json = figures_of(comparison);
    json["block"] = bench::score_block;
    json["block_materials"] = block_materials(comparison);
    for (const MethodResult& method : comparison.methods) json["views"][method.name] = view_of(method.result);
    json["views"]["reference"] = view_of(comparison.reference);

    constexpr std::string_view slot = "{{report}}";
    const size_t at = page.find(slot);
    std::string text(page.substr(0, at));
    // Within a script element only '<' means anything to HTML, and JSON has it only in strings.
    for (const char letter : json_of(json, -1)) letter == '<' ? text += "\\u003c" : text += letter;
    return text.append(page.substr(at + slot.size()));
}

}  // namespace lambent::compare
