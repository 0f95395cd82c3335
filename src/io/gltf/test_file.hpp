// Small glTF files for tests to alter and load.
#pragma once

#include <nlohmann/json.hpp>

#include "io/gltf/writer.hpp"
#include "io/image_codecs.hpp"
#include "io/model.hpp"
#include "io/test_support.hpp"

namespace lambent::io {

using nlohmann::json;

// Starts as one node with one indexed triangle: accessor 0 is its positions, and accessor 1 its indices.
class GltfFile : public InFolder, protected gltf::Writer {
protected:
    GltfFile() {
        set("/scenes", R"([{"nodes": [0]}])");
        set("/nodes", R"([{"mesh": 0}])");
        primitive()["attributes"]["POSITION"] = add<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});
        primitive()["indices"] = add<uint16_t>("SCALAR", {0, 1, 2});
    }

    json& primitive() { return root_["meshes"][0]["primitives"][0]; }

    // Sets the member at a JSON pointer.
    void set(const std::string& pointer, std::string_view value) {
        root_[json::json_pointer(pointer)] = json::parse(value);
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

    Model load(const LoadOptions& options = {}) const { return load_model(write("model.glb", glb()), options); }
    MeshPart load_part() const { return load().meshes.at(0).parts.at(0); }
};

}  // namespace lambent::io
