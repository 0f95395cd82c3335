#include "io/convert/ply_check.hpp"

#include <algorithm>
#include <map>
#include <sstream>
#include <vector>

#include "io/error.hpp"

namespace lambent::io::convert {
namespace {

// In bytes. A list is a count and then that many values.
struct PlyProperty {
    size_t count_size = 0;  // 0 unless it is a list
    size_t value_size = 0;
};

struct PlyElement {
    std::string name;
    uint64_t count = 0;
    std::vector<PlyProperty> properties;
};

size_t ply_type_size(const std::string& type) {
    static const std::map<std::string, size_t> sizes{{"char", 1},  {"uchar", 1},   {"int8", 1},   {"uint8", 1},
                                                     {"short", 2}, {"ushort", 2},  {"int16", 2},  {"uint16", 2},
                                                     {"int", 4},   {"uint", 4},    {"int32", 4},  {"uint32", 4},
                                                     {"float", 4}, {"float32", 4}, {"double", 8}, {"float64", 8}};
    const auto entry = sizes.find(type);
    if (entry == sizes.end()) refuse("its header has the unknown type '{:.40}'", type);
    return entry->second;
}

struct PlyHeader {
    explicit PlyHeader(std::string_view text) {
        std::istringstream lines{std::string(text)};
        for (std::string line; std::getline(lines, line);) {
            std::istringstream words(line);
            std::string keyword, first, second, third;
            words >> keyword >> first;
            if (keyword == "format") format = first;
            if (keyword == "element") words >> elements.emplace_back(PlyElement{first}).count;
            if (keyword != "property" || elements.empty()) continue;
            words >> second >> third;
            elements.back().properties.push_back(first == "list"
                                                     ? PlyProperty{ply_type_size(second), ply_type_size(third)}
                                                     : PlyProperty{0, ply_type_size(first)});
        }
    }

    std::string format;
    std::vector<PlyElement> elements;
};

// Each takes one item off the front of `data`, or gives false if it is not all there.
bool skip_text_item(std::string_view& data, const PlyElement& element) {
    const auto word = [&] {
        constexpr std::string_view space = " \t\r\n";
        data.remove_prefix(std::min(data.find_first_not_of(space), data.size()));
        const std::string_view found = data.substr(0, data.find_first_of(space));
        data.remove_prefix(found.size());
        return found;
    };
    for (const PlyProperty& property : element.properties) {
        const std::string_view first = word();
        if (first.empty()) return false;
        if (property.count_size == 0) continue;
        for (long count = std::strtol(std::string(first).c_str(), nullptr, 10); count > 0; --count) {
            if (word().empty()) return false;
        }
    }
    return true;
}

bool skip_binary_item(std::string_view& data, const PlyElement& element, bool big_endian) {
    for (const PlyProperty& property : element.properties) {
        if (data.size() < property.count_size) return false;
        uint64_t count = property.count_size == 0 ? 1 : 0;
        for (size_t i = 0; i < property.count_size; ++i) {
            count = count << 8 | static_cast<uint8_t>(data[big_endian ? i : property.count_size - 1 - i]);
        }
        data.remove_prefix(property.count_size);
        if (count > data.size() / property.value_size) return false;
        data.remove_prefix(count * property.value_size);
    }
    return true;
}

}  // namespace

void check_ply(std::string_view file) {
    const size_t end = file.find('\n', file.find("end_header"));
    if (end == std::string_view::npos) refuse("it has no whole PLY header");
    const PlyHeader header(file.substr(0, end));
    std::string_view data = file.substr(end + 1);
    for (const PlyElement& element : header.elements) {
        for (uint64_t item = 0; item < element.count && !element.properties.empty(); ++item) {
            const bool whole = header.format == "ascii"
                                   ? skip_text_item(data, element)
                                   : skip_binary_item(data, element, header.format == "binary_big_endian");
            if (!whole)
                refuse("it is truncated: it has {} of its {} items of '{:.40}'", item, element.count, element.name);
        }
    }
}

}  // namespace lambent::io::convert
