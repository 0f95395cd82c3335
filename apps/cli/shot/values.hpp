// The text of each flag's value. Anything else is an io::InputError that says what would be accepted.
#pragma once

#include <array>
#include <string_view>

#include "cli/shot/desc.hpp"

namespace lambent::cli {

// Splits `text`, which should look like `form`, into `min` to `max` fields.
std::vector<std::string_view> split(std::string_view text, char separator, size_t min, size_t max,
                                    std::string_view form);

uint32_t parse_count(std::string_view text, uint32_t min, uint32_t max);
double parse_number(std::string_view text, double min, double max);

VkExtent2D parse_size(std::string_view text);                          // WxH
std::array<uint32_t, 2> parse_pixel(std::string_view text);            // X,Y
std::array<uint32_t, 2> parse_part(std::string_view text);             // K/N
TimeSpan parse_time(std::string_view text);                            // T or A:B
CameraDesc parse_camera(std::string_view text);                        // NAME or EX,EY,EZ:TX,TY,TZ[:FOV]
glm::dvec3 parse_point(std::string_view text);                         // X,Y,Z
glm::dvec3 parse_color(std::string_view text, std::string_view form);  // R,G,B
glm::dvec3 parse_direction(std::string_view text);                     // X,Y,Z, which is normalised
SunDesc parse_sun(std::string_view text);                              // X,Y,Z:R,G,B
SkyDesc parse_sky(std::string_view text);                              // R,G,B or FILE
ModelDesc parse_model(std::string_view text);                          // FILE[@X,Y,Z[,YAW]]
// NAME[=WEIGHT],...; an empty text is no expression.
io::ExpressionWeights parse_expressions(std::string_view text);
io::Setting parse_setting(std::string_view text);  // NAME=VALUE

// The other way, to the digits that a picture can show.
std::string spell(const io::ExpressionWeights& weights);
std::string spell(const LookAt& view);
std::string spell(const SunDesc& sun);
std::string spell(const SkyDesc& sky);
std::string spell(const ModelDesc& model);

}  // namespace lambent::cli
