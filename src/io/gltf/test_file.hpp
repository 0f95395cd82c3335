// Small glTF files for tests to alter and load.
#pragma once

#include <nlohmann/json.hpp>

#include "io/image_codecs.hpp"
#include "io/model.hpp"
#include "io/test_support.hpp"

namespace lambent::io {

using nlohmann::json;

// Starts as one node with one indexed triangle: accessor 0 is its positions, and accessor 1 its indices.
class GltfFile : public InFolder {
protected:
    GltfFile() {
        primitive()["attributes"]["POSITION"] = add<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});
        primitive()["indices"] = add<uint16_t>("SCALAR", {0, 1, 2});
    }

    json& primitive() { return root_["meshes"][0]["primitives"][0]; }

    // Sets the member at a JSON pointer.
    void set(const std::string& pointer, std::string_view value) {
        root_[json::json_pointer(pointer)] = json::parse(value);
    }

    template <class Component>
    size_t add_view(const std::vector<Component>& values) {
        const size_t size = sizeof(Component) * values.size();
        root_["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", size}});
        binary_.append(reinterpret_cast<const char*>(values.data()), size).append(-size % 4, '\0');
        root_["buffers"][0]["byteLength"] = binary_.size();
        return root_["bufferViews"].size() - 1;
    }

    // Adds an accessor, with a view of its own.
    template <class Component>
    size_t add(const std::string& type, const std::vector<Component>& values, bool normalized = false) {
        const size_t integer_code = 5120 + 2 * (sizeof(Component) / 2) + std::is_unsigned_v<Component>;
        root_["accessors"].push_back({{"bufferView", add_view(values)},
                                      {"componentType", std::is_floating_point_v<Component> ? 5126 : integer_code},
                                      {"normalized", normalized},
                                      {"type", type},
                                      {"count", values.size() / (type == "SCALAR" ? 1 : type.back() - '0')}});
        return root_["accessors"].size() - 1;
    }

    // Gives the triangle UVs and a material whose base colour is a texture of one pixel.
    void add_texture() {
        primitive()["attributes"]["TEXCOORD_0"] = add<float>("VEC2", {0, 0, 1, 0, 0, 1});
        primitive()["material"] = 0;
        root_["images"][0]["bufferView"] = add_view(encode_png({1, 1, {10, 20, 30, 255}}));
        set("/textures", R"([{"source": 0, "sampler": 0}])");
        set("/samplers", R"([{"magFilter": 9728, "wrapS": 33071, "wrapT": 33648}])");
        set("/materials", R"([{"name": "paint", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])");
    }

    // Adds a clip that drives node 0 from 1 s to 3 s.
    void add_clip(const std::string& path, const std::string& interpolation, const std::vector<float>& values,
                  const std::string& type = "VEC3") {
        json clip = json::parse(R"({"channels": [{"sampler": 0, "target": {"node": 0}}]})");
        clip["channels"][0]["target"]["path"] = path;
        clip["samplers"][0] = {{"input", add<float>("SCALAR", {1, 3})},
                               {"output", add(path == "rotation" ? "VEC4" : type, values)},
                               {"interpolation", interpolation}};
        root_["animations"].push_back(clip);
    }

    std::string glb() const {
        const auto word = [](size_t value) {
            const auto narrow = static_cast<uint32_t>(value);
            return std::string(reinterpret_cast<const char*>(&narrow), sizeof(narrow));
        };
        std::string text = root_.dump();
        text.append(-text.size() % 4, ' ');
        const std::string chunks = word(text.size()) + "JSON" + text + word(binary_.size()) + "BIN" + '\0' + binary_;
        return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
    }

    Model load() const { return load_model(write("model.glb", glb())); }
    MeshPart load_part() const { return load().meshes.at(0).parts.at(0); }

    json root_ = json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}]})");
    std::string binary_;
};

}  // namespace lambent::io
