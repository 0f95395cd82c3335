// Checked access to what tinygltf has parsed: it verifies neither indices, nor lengths, nor the types in extensions.
#pragma once

#include <tiny_gltf.h>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <limits>

#include "io/error.hpp"

namespace lambent::io::gltf {

// What tinygltf leaves in an index that the file does not give.
inline constexpr int absent = -1;

// `mesh 3 "Door"`, or `mesh 3`.
inline std::string label(std::string_view kind, size_t index, std::string_view name = {}) {
    constexpr size_t max_name_bytes = 200;
    if (name.empty() || name.size() > max_name_bytes) return fmt::format("{} {}", kind, index);
    return fmt::format("{} {} \"{}\"", kind, index, name);
}

template <class Item>
const Item& at(const std::vector<Item>& items, int index, std::string_view kind) {
    if (index < 0 || static_cast<size_t>(index) >= items.size()) {
        refuse("{} {} is out of range: there are {}", kind, index, items.size());
    }
    return items[index];
}

// Calls `function` on an item, and names the item in any refusal.
template <class Item, class Function>
auto with(const std::vector<Item>& items, int index, std::string_view kind, Function&& function) {
    const Item& item = at(items, index, kind);
    return naming(label(kind, index, item.name), [&] { return function(item); });
}

inline float in_range(double value, std::string_view name, float min = 0.0f,
                      float max = std::numeric_limits<float>::max()) {
    if (!(value >= min && value <= max)) refuse("{} is {}, but must be from {} to {}", name, value, min, max);
    return static_cast<float>(value);
}

inline float finite(double value, std::string_view name) {
    return in_range(value, name, std::numeric_limits<float>::lowest());
}

// `fallback` if the file gives no numbers.
template <glm::length_t N>
glm::vec<N, double> to_vector(const std::vector<double>& numbers, std::string_view name, glm::vec<N, double> fallback) {
    if (numbers.empty()) return fallback;
    if (numbers.size() != N) refuse("{} must be {} numbers", name, N);
    for (glm::length_t i = 0; i < N; ++i) fallback[i] = numbers[i];
    return fallback;
}

// An object's member or an extension; a null value if there is none.
inline const tinygltf::Value& member(const tinygltf::ExtensionMap& members, const std::string& name) {
    static const tinygltf::Value null;
    const auto entry = members.find(name);
    return entry == members.end() ? null : entry->second;
}

inline const tinygltf::Value& member(const tinygltf::Value& object, const std::string& name) {
    return member(object.Get<tinygltf::Value::Object>(), name);
}

inline bool given(const tinygltf::Value& value) {
    return value.Type() != tinygltf::NULL_TYPE;
}

inline double number(const tinygltf::Value& object, const std::string& name, double fallback) {
    const tinygltf::Value& value = member(object, name);
    if (!given(value)) return fallback;
    if (!value.IsNumber()) refuse("{} must be a number", name);
    return value.GetNumberAsDouble();
}

inline int integer(const tinygltf::Value& object, const std::string& name, int fallback) {
    const tinygltf::Value& value = member(object, name);
    if (!given(value)) return fallback;
    if (!value.IsInt()) refuse("{} must be a whole number", name);
    return value.GetNumberAsInt();
}

// A count or an offset; 0 if it is not given.
inline size_t natural(const tinygltf::Value& object, const std::string& name) {
    const int value = integer(object, name, 0);
    if (value < 0) refuse("{} must not be negative", name);
    return static_cast<size_t>(value);
}

inline std::string text(const tinygltf::Value& object, const std::string& name, const std::string& fallback) {
    const tinygltf::Value& value = member(object, name);
    if (!given(value)) return fallback;
    if (!value.IsString()) refuse("{} must be a string", name);
    return value.Get<std::string>();
}

template <glm::length_t N>
glm::vec<N, double> numbers(const tinygltf::Value& object, const std::string& name, glm::vec<N, double> fallback) {
    const tinygltf::Value& value = member(object, name);
    if (!given(value)) return fallback;
    for (glm::length_t i = 0; i < N; ++i) {
        if (value.ArrayLen() != N || !value.Get(i).IsNumber()) refuse("{} must be {} numbers", name, N);
        fallback[i] = value.Get(i).GetNumberAsDouble();
    }
    return fallback;
}

inline glm::dvec2 pair(const tinygltf::Value& object, const std::string& name, glm::dvec2 fallback) {
    return numbers(object, name, fallback);
}

// A texture reference within an extension; its index is `absent` if there is none.
inline tinygltf::TextureInfo texture_info(const tinygltf::Value& source) {
    tinygltf::TextureInfo info;
    info.index = integer(source, "index", absent);
    info.texCoord = integer(source, "texCoord", 0);
    info.extensions = member(source, "extensions").Get<tinygltf::Value::Object>();
    return info;
}

}  // namespace lambent::io::gltf
