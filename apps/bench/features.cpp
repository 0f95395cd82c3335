#include "bench/features.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace lambent::bench {

io::Scene2d Scale::scene2d() const {
    const size_t pixels = static_cast<size_t>(side) * side;
    io::Scene2d scene{.size = {side, side}};
    scene.emission.assign(pixels, {0.0f, 0.0f, 0.0f, 1.0f});
    scene.solid.assign(pixels, glm::u8vec4(0));
    for (size_t i = 0; i < pixels; ++i) {
        const size_t column = i % side / 8;
        const size_t row = i / side / 8;
        if (column % 5 != 2 || row % 5 != 2) continue;
        scene.solid[i] = {180, 180, 180, 255};
        if ((column + 2 * row) % 7 == 0) scene.emission[i] = {4.0f, 3.0f, 2.0f, 1.0f};
    }
    scene.lighting.lamps.push_back({{40.0f, 40.0f}, {30.0f, 30.0f, 30.0f}});
    return scene;
}

void FeatureTable::measure(const std::string& feature, const Scale& scale, const std::function<Figures()>& time) {
    const std::string row = fmt::format("{} {}", feature, scale.name);
    const auto is_in_row = [&](const std::string& word) { return row.find(word) != std::string::npos; };
    if (!std::ranges::all_of(job_.only, is_in_row)) return;
    if (job_.on_start) job_.on_start(row);
    rows_.push_back({feature, scale.name, time()});
}

std::string FeatureTable::report(const std::string& device) const {
    if (rows_.empty()) io::refuse("--only: no feature's name and scale hold all of those words");
    nlohmann::ordered_json json{{"device", device}};
    for (const auto& [feature, scale, figures] : rows_) {
        for (size_t i = 0; i < figures.size(); ++i) json["features"][feature][scale][columns_[i]] = figures[i];
    }
    if (job_.json) return json.dump(2) + "\n";

    std::string text = fmt::format("{}\n{:<36}{:>12}{:>12}{:>12}\n", device, "", columns_[0], columns_[1], columns_[2]);
    for (const auto& [feature, by_scale] : json["features"].items()) {
        for (const auto& [scale, figures] : by_scale.items()) {
            text += fmt::format("{:<30}{:<6}", feature, scale);
            for (const double figure : figures) text += fmt::format("{:>12.3f}", figure);
            text += '\n';
        }
    }
    return text;
}

}  // namespace lambent::bench
