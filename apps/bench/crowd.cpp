#include "bench/crowd.hpp"

#include <cmath>
#include <random>

#include "io/gltf/writer.hpp"

namespace lambent::bench {
namespace {

constexpr float crowd_side_m = 100.0f;

float hill_height_m(float x, float z) {
    return std::sin(0.7f * x) * std::cos(0.9f * z) - 1.0f;
}

nlohmann::json add_hills(io::gltf::Writer& file, uint32_t triangles) {
    const auto cells = static_cast<uint32_t>(std::ceil(std::sqrt(triangles / 2.0)));
    const float cell_m = crowd_side_m / static_cast<float>(cells);
    std::vector<float> positions;
    std::vector<uint32_t> indices;
    for (uint32_t row = 0, i = 0; row <= cells; ++row) {
        for (uint32_t column = 0; column <= cells; ++column, ++i) {
            const float x = cell_m * static_cast<float>(column);
            const float z = cell_m * static_cast<float>(row);
            positions.insert(positions.end(), {x, hill_height_m(x, z), z});
            if (row == cells || column == cells) continue;
            indices.insert(indices.end(), {i, i + cells + 1, i + 1, i + 1, i + cells + 1, i + cells + 2});
        }
    }
    return {{"attributes", {{"POSITION", file.add("VEC3", positions)}}}, {"indices", file.add("SCALAR", indices)}};
}

// An octahedron.
nlohmann::json add_rock(io::gltf::Writer& file) {
    constexpr float r = 0.1f;
    const size_t positions = file.add<float>("VEC3", {r, 0, 0, 0, 0, -r, -r, 0, 0, 0, 0, r, 0, r, 0, 0, -r, 0});
    const size_t indices =
        file.add<uint8_t>("SCALAR", {0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4, 1, 0, 5, 2, 1, 5, 3, 2, 5, 0, 3, 5});
    return {{"attributes", {{"POSITION", positions}}}, {"indices", indices}};
}

}  // namespace

std::string crowd_glb(const Crowd& crowd) {
    io::gltf::Writer file;
    file.root().update(nlohmann::json::parse(R"({
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0.6, 0.6, 0.6, 1], "metallicFactor": 0}}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 0.9, "znear": 0.1}}],
        "nodes": [{"mesh": 0}, {"camera": 0, "translation": [50, 60, 130], "rotation": [-0.3420201, 0, 0, 0.9396926]}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 2}]}}})"));
    for (nlohmann::json primitive : {add_hills(file, crowd.triangles), add_rock(file)}) {
        primitive["material"] = 0;
        file.append("meshes", {{"primitives", nlohmann::json::array({primitive})}});
    }
    std::mt19937 random(1);
    const auto scatter = [&](uint32_t count, nlohmann::json node, float height_m) {
        const auto coordinate = [&] { return crowd_side_m * static_cast<float>(random() % 65536) / 65536.0f; };
        for (uint32_t i = 0; i < count; ++i) {
            node["translation"] = {coordinate(), height_m, coordinate()};
            file.append("nodes", node);
        }
    };
    scatter(crowd.instances, {{"mesh", 1}}, 0.1f);
    scatter(crowd.lights, {{"extensions", {{"KHR_lights_punctual", {{"light", 0}}}}}}, 1.0f);
    return file.glb();
}

}  // namespace lambent::bench
