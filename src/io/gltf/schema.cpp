#include "io/gltf/schema.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "io/error.hpp"

namespace lambent::io::gltf {
namespace {

constexpr int max_json_depth = 100;
constexpr double max_index = std::numeric_limits<int>::max();

enum class MemberType { index, offset, numbers, flag, text, object, array };

// The optional members of the specification's core and of its lights. Each name has one type throughout.
const std::unordered_map<std::string_view, MemberType>& member_types() {
    static const auto types = [] {
        std::unordered_map<std::string_view, MemberType> all;
        for (const char* name : {"bufferView", "camera",    "children", "index",     "indices", "inverseBindMatrices",
                                 "joints",     "magFilter", "material", "minFilter", "mesh",    "mode",
                                 "node",       "sampler",   "scene",    "skin",      "source",  "texCoord",
                                 "wrapS",      "wrapT"}) {
            all[name] = MemberType::index;
        }
        for (const char* name : {"byteOffset", "byteStride"}) all[name] = MemberType::offset;
        for (const char* name : {"alphaCutoff", "aspectRatio", "baseColorFactor", "color", "emissiveFactor",
                                 "innerConeAngle", "intensity", "matrix", "metallicFactor", "outerConeAngle", "range",
                                 "rotation", "roughnessFactor", "scale", "translation", "weights", "zfar"}) {
            all[name] = MemberType::numbers;
        }
        for (const char* name : {"doubleSided", "normalized"}) all[name] = MemberType::flag;
        for (const char* name : {"alphaMode", "interpolation", "path", "type"}) all[name] = MemberType::text;
        for (const char* name : {"baseColorTexture", "emissiveTexture", "metallicRoughnessTexture", "normalTexture",
                                 "pbrMetallicRoughness", "sparse", "spot"}) {
            all[name] = MemberType::object;
        }
        for (const char* name : {"animations", "cameras", "channels", "extensionsRequired", "lights", "materials",
                                 "meshes", "nodes", "primitives", "samplers", "scenes", "skins", "targets"}) {
            all[name] = MemberType::array;
        }
        return all;
    }();
    return types;
}

// An array's elements each have the member's type. A sparse accessor's "indices" is an object.
void check_member(const std::string& name, const nlohmann::json& member) {
    const auto entry = member_types().find(name);
    if (entry == member_types().end() || (name == "indices" && member.is_object())) return;
    const MemberType type = entry->second;
    const auto fits = [&](const nlohmann::json& value) {
        if (type == MemberType::flag) return value.is_boolean();
        if (type == MemberType::text) return value.is_string();
        if (type == MemberType::object) return value.is_object();
        if (type == MemberType::array) return value.is_array();
        if (type == MemberType::index) return value.is_number_integer() && std::abs(value.get<double>()) <= max_index;
        return type == MemberType::offset ? value.is_number_integer() && value.get<double>() >= 0 : value.is_number();
    };
    const bool listed = member.is_array() && (type == MemberType::numbers || name == "children" || name == "joints");
    if (listed ? std::all_of(member.begin(), member.end(), fits) : fits(member)) return;
    refuse("{} is {:.60}, which is not valid glTF", name, member.dump(-1, ' ', true));
}

// `free` is true within extras and extensions, whose readers check what they use. `place` is the JSON pointer.
void check_value(nlohmann::json& value, int depth, bool free, std::string& place) {
    if (value.is_number_float()) {
        const auto real = value.get<double>();
        if (real == std::trunc(real) && std::abs(real) <= max_index) value = static_cast<int>(real);
    } else if (free && value.is_number() && std::abs(value.get<double>()) > max_index) {
        value = value.get<double>();  // here tinygltf would cut it to an int
    }
    if (!value.is_structured()) return;
    if (depth > max_json_depth) refuse("its JSON is nested more than {} deep", max_json_depth);
    const size_t length = place.size();
    for (const auto& item : value.items()) {
        const std::string& key = item.key();
        const bool lights = depth == 1 && key == "KHR_lights_punctual";
        place.append("/").append(key);
        check_value(item.value(), depth + 1, (free && !lights) || key == "extras" || key == "extensions", place);
        place.resize(length);
        if (!free && value.is_object())
            naming(place.empty() ? "/" : std::string_view(place), [&] { check_member(key, item.value()); });
    }
}

}  // namespace

void check_schema(nlohmann::json& root) {
    std::string place;
    check_value(root, 0, false, place);
}

}  // namespace lambent::io::gltf
