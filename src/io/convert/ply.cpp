#include "io/convert/ply.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <map>
#include <sstream>
#include <vector>

#include "io/error.hpp"

namespace lambent::io::convert {
namespace {

struct PlyType {
    size_t size = 0;  // in bytes
    bool real = false;
};

// A list is a count and then that many values.
struct PlyProperty {
    std::string name;
    PlyType value;
    std::optional<PlyType> count;
};

struct PlyElement {
    std::string name;
    uint64_t count = 0;
    std::vector<PlyProperty> properties;
};

PlyType ply_type(const std::string& type) {
    static const std::map<std::string, size_t> sizes{{"char", 1},  {"uchar", 1},   {"int8", 1},   {"uint8", 1},
                                                     {"short", 2}, {"ushort", 2},  {"int16", 2},  {"uint16", 2},
                                                     {"int", 4},   {"uint", 4},    {"int32", 4},  {"uint32", 4},
                                                     {"float", 4}, {"float32", 4}, {"double", 8}, {"float64", 8}};
    const auto entry = sizes.find(type);
    if (entry == sizes.end()) refuse("its header has the unknown type '{:.40}'", type);
    return {entry->second, type.starts_with("float") || type == "double"};
}

struct PlyHeader {
    explicit PlyHeader(std::string_view text) {
        std::istringstream lines{std::string(text)};
        for (std::string line; std::getline(lines, line);) {
            std::istringstream words(line);
            std::string keyword, first, second, third, fourth;
            words >> keyword >> first;
            if (keyword == "format") format = first;
            if (keyword == "element") words >> elements.emplace_back(PlyElement{first}).count;
            if (keyword != "property" || elements.empty()) continue;
            words >> second >> third >> fourth;
            elements.back().properties.push_back(first == "list"
                                                     ? PlyProperty{fourth, ply_type(third), ply_type(second)}
                                                     : PlyProperty{second, ply_type(first)});
        }
    }

    std::string format;
    std::vector<PlyElement> elements;
};

// Each takes one value off the front of `data`, if there is one. Binary integers are taken as unsigned.
std::optional<double> take_text_value(std::string_view& data) {
    const auto is_space = [](char letter) { return static_cast<uint8_t>(letter) <= ' '; };
    const auto start = std::ranges::find_if_not(data, is_space);
    const std::string_view word(start, std::find_if(start, data.end(), is_space));
    if (word.empty()) return std::nullopt;
    data.remove_prefix(start - data.begin() + word.size());
    double value = 0.0;
    std::from_chars(word.data(), word.data() + word.size(), value);
    return value;
}

std::optional<double> take_binary_value(std::string_view& data, PlyType type, bool big_endian) {
    if (data.size() < type.size) return std::nullopt;
    uint64_t bits = 0;
    for (size_t i = 0; i < type.size; ++i)
        bits = bits << 8 | static_cast<uint8_t>(data[big_endian ? i : type.size - 1 - i]);
    data.remove_prefix(type.size);
    if (!type.real) return static_cast<double>(bits);
    return type.size == 8 ? std::bit_cast<double>(bits) : std::bit_cast<float>(static_cast<uint32_t>(bits));
}

void keep_face_value(Conversion& job, PlyFaces& faces, const PlyProperty& property, double value) {
    const std::string_view name = property.name;
    if (name == "texcoord") faces.uvs.push_back(static_cast<float>(value));
    if (name == "red" || name == "green" || name == "blue")
        faces.colors.push_back(static_cast<float>(property.value.real ? value : value / 255.0));
    if (name == "texnumber" && value > 0.0)
        job.warnings.insert("it has several textures, and all faces get one of them");
}

}  // namespace

PlyFaces scan_ply(Conversion& job, std::string_view file) {
    const size_t end = file.find('\n', file.find("end_header"));
    if (end == std::string_view::npos) refuse("it has no whole PLY header");
    const PlyHeader header(file.substr(0, end));
    const bool text = header.format == "ascii";
    const bool big_endian = header.format == "binary_big_endian";
    std::string_view data = file.substr(end + 1);
    PlyFaces faces;
    for (const PlyElement& element : header.elements) {
        const bool is_face = element.name == "face";
        for (uint64_t item = 0; item < element.count && !element.properties.empty(); ++item) {
            const auto take = [&](PlyType type) {
                const std::optional<double> value =
                    text ? take_text_value(data) : take_binary_value(data, type, big_endian);
                if (!value)
                    refuse("it is truncated: it has {} of its {} items of '{:.40}'", item, element.count, element.name);
                return *value;
            };
            for (const PlyProperty& property : element.properties) {
                const double count = property.count ? take(*property.count) : 1.0;
                for (uint64_t i = 0; static_cast<double>(i) < count; ++i) {
                    const double value = take(property.value);
                    if (is_face) keep_face_value(job, faces, property, value);
                }
            }
        }
    }
    return faces;
}

void apply_ply_faces(Conversion& job, const PlyFaces& faces, aiMesh& mesh) {
    const bool colored = !mesh.HasVertexColors(0) && faces.colors.size() == size_t{3} * mesh.mNumFaces;
    if (faces.uvs.empty() && !colored) return;
    struct Corner {
        size_t face;
        unsigned vertex;
    };
    std::vector<Corner> corners;
    for (size_t face = 0; face < mesh.mNumFaces; ++face) {
        for (unsigned& index : std::span(mesh.mFaces[face].mIndices, mesh.mFaces[face].mNumIndices)) {
            check_index(index, mesh);
            corners.push_back({face, std::exchange(index, static_cast<unsigned>(corners.size()))});
        }
    }
    mesh.mNumVertices = static_cast<unsigned>(corners.size());
    const auto replace = [&]<class Item>(Item*& items, auto value_at) {
        auto* values = new Item[corners.size()];
        for (size_t i = 0; i < corners.size(); ++i) values[i] = value_at(i);
        delete[] std::exchange(items, values);
    };
    const auto spread = [&](auto*& items) {
        if (items != nullptr) replace(items, [&](size_t i) { return items[corners[i].vertex]; });
    };
    spread(mesh.mVertices);
    spread(mesh.mNormals);
    spread(mesh.mColors[0]);
    spread(mesh.mTextureCoords[0]);
    if (colored) {
        replace(mesh.mColors[0], [&](size_t i) {
            const float* rgb = &faces.colors[3 * corners[i].face];
            return aiColor4D(rgb[0], rgb[1], rgb[2], 1.0f);
        });
    }
    if (faces.uvs.size() == 2 * corners.size()) {
        replace(mesh.mTextureCoords[0],
                [&](size_t i) { return aiVector3D(faces.uvs[2 * i], faces.uvs[2 * i + 1], 0.0f); });
    } else if (!faces.uvs.empty()) {
        job.warnings.insert("its texcoord lists do not have two numbers for each corner, so its UVs may be wrong");
    }
}

}  // namespace lambent::io::convert
