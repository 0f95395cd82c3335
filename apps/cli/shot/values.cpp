#include "cli/shot/values.hpp"

#include <lambent/lambent.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <glm/geometric.hpp>

#include "cli/shot/timeline.hpp"
#include "io/error.hpp"
#include "io/file.hpp"

namespace lambent::cli {
namespace {

using Fields = std::vector<std::string_view>;

// Far past any scene or light, and small enough that its square is still a finite float.
constexpr double max_magnitude = 1e15;

std::string_view trim(std::string_view text) {
    while (text.starts_with(' ')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    return text;
}

// from_chars, unlike strtod, ignores the locale. NaN fails the range test.
template <class Number>
Number parse_within(std::string_view text, Number min, Number max, std::string_view kind) {
    std::string_view digits = trim(text);
    if (digits.starts_with('+')) digits.remove_prefix(1);
    Number value{};
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc() || end != digits.data() + digits.size() || !(value >= min && value <= max)) {
        io::refuse("'{}' is not a {} from {:.10g} to {:.10g}", text, kind, static_cast<double>(min),
                   static_cast<double>(max));
    }
    return value;
}

double parse_real(std::string_view text, double min = -max_magnitude) {
    return parse_number(text, min, max_magnitude);
}

glm::dvec3 first_three(const Fields& fields, double min = -max_magnitude) {
    return {parse_real(fields[0], min), parse_real(fields[1], min), parse_real(fields[2], min)};
}

// Tells "sky.hdr" and "chair@2x.glb" from "0.1,0.2,0.3" and "chair.glb@1,0,2.5".
bool ends_in_extension(std::string_view text) {
    const std::string extension = io::extension_of(text);
    return extension.size() > 1 && std::isalpha(static_cast<unsigned char>(extension[1])) != 0 &&
           extension.find_first_of(",@") == std::string::npos;
}

std::string spell_triple(const glm::dvec3& triple, int digits) {
    return fmt::format("{0:.{3}g},{1:.{3}g},{2:.{3}g}", triple.x, triple.y, triple.z, digits);
}

}  // namespace

glm::dvec3 parse_point(std::string_view text) {
    return first_three(split(text, ',', 3, 3, "X,Y,Z"));
}

glm::dvec3 parse_color(std::string_view text, std::string_view form) {
    return first_three(split(text, ',', 3, 3, form), 0.0);
}

Fields split(std::string_view text, char separator, size_t min, size_t max, std::string_view form) {
    Fields fields;
    for (size_t begin = 0; begin <= text.size();) {
        const size_t end = std::min(text.find(separator, begin), text.size());
        fields.push_back(text.substr(begin, end - begin));
        begin = end + 1;
    }
    if (fields.size() < min || fields.size() > max) io::refuse("expected {}, not '{}'", form, text);
    return fields;
}

uint32_t parse_count(std::string_view text, uint32_t min, uint32_t max) {
    return parse_within(text, min, max, "whole number");
}

double parse_number(std::string_view text, double min, double max) {
    return parse_within(text, min, max, "number");
}

VkExtent2D parse_size(std::string_view text) {
    const Fields sides = split(text, 'x', 2, 2, "WIDTHxHEIGHT");
    return {parse_count(sides[0], 1, LMB_MAX_PICTURE_SIDE), parse_count(sides[1], 1, LMB_MAX_PICTURE_SIDE)};
}

std::array<uint32_t, 2> parse_pixel(std::string_view text) {
    const Fields fields = split(text, ',', 2, 2, "X,Y");
    return {parse_count(fields[0], 0, LMB_MAX_PICTURE_SIDE - 1), parse_count(fields[1], 0, LMB_MAX_PICTURE_SIDE - 1)};
}

std::array<uint32_t, 2> parse_part(std::string_view text) {
    const Fields fields = split(text, '/', 2, 2, "K/N");
    const uint32_t parts = parse_count(fields[1], 1, max_frames);
    return {parse_count(fields[0], 1, parts), parts};
}

TimeSpan parse_time(std::string_view text) {
    const Fields times = split(text, ':', 1, 2, "SECONDS or START:END");
    TimeSpan span{.start_s = parse_real(times[0])};
    if (times.size() == 2) span.end_s = parse_real(times[1]);
    return span;
}

CameraDesc parse_camera(std::string_view text) {
    if (text.empty()) io::refuse("expected a camera's name or EX,EY,EZ:TX,TY,TZ[:FOV]");
    // A name may hold commas and colons too, but will hardly start with a number and have a comma.
    const bool is_view = trim(text).find_first_of("+-.0123456789") == 0 && text.find(',') != std::string_view::npos;
    if (!is_view) return std::string(text);

    const Fields fields = split(text, ':', 2, 3, "EX,EY,EZ:TX,TY,TZ[:FOV]");
    LookAt view{.eye = parse_point(fields[0]), .target = parse_point(fields[1])};
    if (glm::distance(view.eye, view.target) == 0.0) io::refuse("the eye and the target are the same point");
    if (fields.size() == 3) {
        view.fov_y_degrees = io::naming("field of view", [&] { return parse_number(fields[2], 0.01, 179.0); });
    }
    return view;
}

glm::dvec3 parse_direction(std::string_view text) {
    const glm::dvec3 direction = parse_point(text);
    if (glm::length(direction) == 0.0) io::refuse("the direction '{}' has no length", text);
    return glm::normalize(direction);
}

SunDesc parse_sun(std::string_view text) {
    const Fields fields = split(text, ':', 2, 2, "X,Y,Z:R,G,B");
    return {.direction = parse_direction(fields[0]), .irradiance = parse_color(fields[1], "R,G,B")};
}

SkyDesc parse_sky(std::string_view text) {
    if (ends_in_extension(text)) return std::filesystem::path(text);
    return parse_color(text, "R,G,B or an .hdr or .exr file");
}

ModelDesc parse_model(std::string_view text) {
    const size_t at = text.rfind('@');
    if (at == std::string_view::npos || ends_in_extension(text)) return {.path = text};
    const Fields fields = split(text.substr(at + 1), ',', 3, 4, "X,Y,Z[,YAW] after the @");
    return {.path = text.substr(0, at),
            .position = first_three(fields),
            .yaw_degrees = fields.size() == 4 ? parse_real(fields[3]) : 0.0};
}

io::ExpressionWeights parse_expressions(std::string_view text) {
    io::ExpressionWeights weights;
    if (trim(text).empty()) return weights;
    for (const std::string_view item : split(text, ',', 1, SIZE_MAX, "NAME[=WEIGHT],...")) {
        const Fields fields = split(item, '=', 1, 2, "NAME[=WEIGHT]");
        weights[std::string(trim(fields[0]))] =
            fields.size() == 2 ? static_cast<float>(parse_number(fields[1], 0.0, 1.0)) : 1.0f;
    }
    return weights;
}

io::Setting parse_setting(std::string_view text) {
    // A material's name may hold "=" too.
    const bool names_material = trim(text).starts_with("toon.material.");
    const std::string_view value = split(text, '=', 2, names_material ? SIZE_MAX : 2, "NAME=VALUE").back();
    return {.name = std::string(trim(text.substr(0, text.rfind('=')))), .value = std::string(trim(value))};
}

std::string spell(const io::ExpressionWeights& weights) {
    std::string text;
    for (const auto& [name, weight] : weights) text += fmt::format("{}{}={}", text.empty() ? "" : ",", name, weight);
    return text;
}

std::string spell(const LookAt& view) {
    // A place far from the origin needs more digits to keep its aim.
    const double remoteness = glm::length(view.eye) / glm::distance(view.eye, view.target);
    const int digits = 6 + static_cast<int>(std::log10(std::clamp(remoteness, 1.0, 1e11)));
    return fmt::format("{}:{}:{:g}", spell_triple(view.eye, digits), spell_triple(view.target, digits),
                       view.fov_y_degrees);
}

std::string spell(const SunDesc& sun) {
    return spell_triple(sun.direction, 5) + ':' + spell_triple(sun.irradiance, 5);
}

std::string spell(const SkyDesc& sky) {
    const auto* radiance = std::get_if<glm::dvec3>(&sky);
    return radiance != nullptr ? spell_triple(*radiance, 5) : std::get<std::filesystem::path>(sky).string();
}

std::string spell(const ModelDesc& model) {
    return fmt::format("{}@{},{:g}", model.path.string(), spell_triple(model.position, 15), model.yaw_degrees);
}

}  // namespace lambent::cli
