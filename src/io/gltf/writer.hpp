// Builds a GLB file in memory.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace lambent::io::gltf {

class Writer {
public:
    nlohmann::json& root() { return root_; }

    // Appends to one of the file's arrays, and gives the index.
    size_t append(const char* array, nlohmann::json item) {
        root_[array].push_back(std::move(item));
        return root_[array].size() - 1;
    }

    template <class Component>
    size_t add_view(const std::vector<Component>& values) {
        const size_t offset = binary_.size();
        const size_t size = sizeof(Component) * values.size();
        binary_.append(reinterpret_cast<const char*>(values.data()), size).append(-size % 4, '\0');
        root_["buffers"][0]["byteLength"] = binary_.size();
        return append("bufferViews", {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", size}});
    }

    // Adds an accessor, with a view of its own.
    template <class Component>
    size_t add(const std::string& type, const std::vector<Component>& values, bool normalized = false) {
        const size_t integer_code = 5120 + 2 * (sizeof(Component) / 2) + std::is_unsigned_v<Component>;
        const size_t side = type == "SCALAR" ? 1 : type.back() - '0';
        return append("accessors", {{"bufferView", add_view(values)},
                                    {"componentType", std::is_floating_point_v<Component> ? 5126 : integer_code},
                                    {"normalized", normalized},
                                    {"type", type},
                                    {"count", values.size() / (type.starts_with("MAT") ? side * side : side)}});
    }

    // Bytes of names that are not UTF-8 become U+FFFD.
    std::string glb() const {
        const auto word = [](size_t value) {
            const auto narrow = static_cast<uint32_t>(value);
            return std::string(reinterpret_cast<const char*>(&narrow), sizeof(narrow));
        };
        std::string text = root_.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
        text.append(-text.size() % 4, ' ');
        const std::string head = word(text.size()) + "JSON" + text + word(binary_.size()) + "BIN" + '\0';
        return "glTF" + word(2) + word(12 + head.size() + binary_.size()) + head + binary_;
    }

protected:
    nlohmann::json root_ = {{"asset", {{"version", "2.0"}}}};
    std::string binary_;
};

}  // namespace lambent::io::gltf
