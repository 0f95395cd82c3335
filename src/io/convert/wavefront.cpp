#include "io/convert/wavefront.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <functional>

#include "io/error.hpp"
#include "io/references.hpp"

namespace lambent::io::convert {
namespace {

// Views of one line, in order.
using Words = std::span<const std::string_view>;

bool is_among(std::string_view word, std::initializer_list<std::string_view> list) {
    return std::ranges::find(list, word) != list.end();
}

// Calls `take` with the keyword and the other words of each statement. A backslash continues one on the next line.
void for_each_statement(std::string_view text, const std::function<void(std::string_view, Words)>& take) {
    const auto is_break = [](char letter) { return letter == '\n' || letter == '\r'; };
    const auto is_blank = [](char letter) { return static_cast<uint8_t>(letter) <= ' '; };
    std::vector<std::string_view> words;
    for (auto at = text.begin(); at != text.end();) {
        const auto line_end = std::find_if(at, text.end(), is_break);
        while ((at = std::find_if_not(at, line_end, is_blank)) != line_end) {
            const auto word_end = std::find_if(at, line_end, is_blank);
            words.emplace_back(at, word_end);
            at = word_end;
        }
        at = std::find_if_not(at, text.end(), is_break);
        if (words.empty() || words[0].starts_with('#')) {
            words.clear();
            continue;
        }
        const bool continued = words.back().ends_with('\\');
        if (continued) words.back().remove_suffix(1);
        if (words.back().empty()) words.pop_back();
        if (words.empty() || (continued && at != text.end())) continue;
        take(words[0], Words(words).subspan(1));
        words.clear();
    }
}

// With its own spaces, and without quotes.
std::string name_in(Words words) {
    if (words.empty()) return "";
    const std::string name = one_line({words.front().data(), words.back().data() + words.back().size()});
    const bool quoted = name.starts_with('"') && name.find('"', 1) == name.size() - 1;
    return quoted ? name.substr(1, name.size() - 2) : name;
}

Words before_comment(Words words) {
    return {words.begin(), std::ranges::find_if(words, [](std::string_view word) { return word.starts_with('#'); })};
}

// Puts a zero before each bare decimal point.
void add_numbers(std::string& text, std::string_view keyword, Words numbers) {
    text += keyword;
    for (const std::string_view number : numbers) {
        const size_t sign = number.starts_with('-') || number.starts_with('+') ? 1 : 0;
        text.append(" ").append(number, 0, sign).append(number.substr(sign).starts_with('.') ? "0" : "");
        text.append(number, sign);
    }
    text += '\n';
}

// A place, with a weight or a colour. Assimp would skip any other, and give its number to the next.
Words vertex_numbers(Words words) {
    const auto is_number = [](std::string_view word) { return word.find_first_of("0123456789+-.nNiI") == 0; };
    if (words.size() < 3 || words.size() == 5 || !std::ranges::all_of(words, is_number)) {
        refuse("'v {:.60}' is not a vertex: X Y Z, with or without R G B", name_in(words));
    }
    return words.first(std::min<size_t>(words.size(), 6));
}

// Options, then the picture's name.
MapUse parse_map(Words words) {
    MapUse use;
    while (words.size() > 2 &&
           is_among(words[0], {"-blendu", "-blendv", "-bm", "-boost", "-cc", "-clamp", "-colorspace", "-imfchan", "-mm",
                               "-o", "-s", "-t", "-texres", "-type"})) {
        aiVector2D unused;
        aiVector2D& target = words[0] == "-s"   ? use.transform.mScaling
                             : words[0] == "-o" ? use.transform.mTranslation
                                                : unused;
        if (words[0] == "-clamp") use.clamped = words[1] == "on";
        size_t count = 0;
        for (; count < 3 && count + 2 < words.size(); ++count) {
            const std::string_view word = words[count + 1];
            float value = 0.0f;
            if (std::from_chars(word.data(), word.data() + word.size(), value).ptr != word.data() + word.size()) break;
            if (count < 2 && std::isfinite(value)) (count == 0 ? target.x : target.y) = value;
            if (!is_among(words[0], {"-mm", "-o", "-s", "-t"})) break;
        }
        words = words.subspan(1 + std::max<size_t>(count, 1));
    }
    use.name = name_in(words);
    return use;
}

std::string tidy_mtl(Conversion& job, std::string_view source) {
    job.from_blender = job.from_blender || source.starts_with("# Blender");
    std::string text;
    bool has_d = false;
    for_each_statement(source, [&](std::string_view keyword, Words words) {
        const std::string kind = lower_case(std::string(keyword));
        if (kind != "newmtl" && (text.empty() || words.empty())) return;  // it has no material, or no value
        const bool reflection = kind == "refl" || kind == "map_refl";     // where Blender puts metalness
        if (kind == "newmtl") {
            text += fmt::format("newmtl {}\n", name_in(words));
            has_d = false;
        } else if (reflection && !job.from_blender) {
            job.warnings.insert("reflection maps are left out; metalness maps (map_Pm) are read");
        } else if (reflection || kind.starts_with("map_") || kind == "bump" || kind == "norm") {
            text += fmt::format("{} {}\n", reflection ? "map_Pm" : kind, job.mtl_maps.size());
            job.mtl_maps.push_back(parse_map(words));
        } else if (is_among(kind, {"kd", "ks", "ke", "ns", "pr", "pm", "d"}) || (kind == "tr" && !has_d)) {
            words = before_comment(words);
            const bool grey = kind.starts_with('k') && words.size() == 1;
            add_numbers(text, keyword, grey ? Words(std::array{words[0], words[0], words[0]}) : words);
            has_d = has_d || kind == "d";
        }
    });
    return text;
}

// A statement may name several libraries, and a name may have spaces: each ends at a quote or at ".mtl".
void add_library_names(std::vector<std::string>& names, Words words) {
    for (size_t first = 0, last = 0; last < words.size(); ++last) {
        const std::string word = lower_case(std::string(words[last]));
        if (last + 1 < words.size() && !word.ends_with(".mtl") && !word.ends_with('"')) continue;
        const std::string name = name_in(words.subspan(first, last + 1 - first));
        if (!name.starts_with('#') && std::ranges::count(names, name) == 0) names.push_back(name);
        first = last + 1;
    }
}

std::string join_libraries(Conversion& job, const std::vector<std::string>& names) {
    std::string text;
    std::vector<std::string> failures;
    const auto add = [&](const std::string& name) {
        try {
            const std::filesystem::path path = seek_reference(job.path.parent_path(), name, {"./"});
            const Bytes bytes = read_file(path);
            text += naming(path.string(), [&] { return tidy_mtl(job, as_utf8(bytes)); });
            return true;
        } catch (const InputError& error) {
            failures.emplace_back(error.what());
            return false;
        }
    };
    for (const std::string& name : names) add(name);
    // A model and its library are often renamed together.
    if (names.size() == 1 && failures.size() == 1) failures.resize(add(job.path.stem().string() + ".mtl") ? 0 : 1);
    for (const std::string& failure : failures) job.warnings.insert("materials are left out: " + failure);
    return text;
}

}  // namespace

Wavefront tidy_wavefront(Conversion& job, std::string_view obj) {
    std::string text = fmt::format("mtllib {}\n", joined_library_name);
    text.reserve(obj.size() + text.size());
    std::vector<std::string> libraries;
    for_each_statement(obj, [&](std::string_view keyword, Words words) {
        if (keyword == "v") {
            add_numbers(text, keyword, vertex_numbers(before_comment(words)));
        } else if (is_among(keyword, {"vt", "vn", "f", "l", "p"})) {
            add_numbers(text, keyword, before_comment(words));
        } else if (keyword == "mtllib") {
            add_library_names(libraries, words);
        } else if (is_among(keyword, {"usemtl", "o", "g"})) {
            text += fmt::format("{} {}\n", keyword, name_in(words));
        }
    });
    return {std::move(text), "# Assimp refuses a library of under 8 bytes.\n" + join_libraries(job, libraries)};
}

}  // namespace lambent::io::convert
