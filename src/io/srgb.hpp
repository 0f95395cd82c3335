// Between 8-bit sRGB and linear light, by table, for whole images.
#pragma once

#include <array>
#include <cstdint>
#include <glm/gtc/color_space.hpp>

namespace lambent::io {

class SrgbTables {
public:
    SrgbTables() {
        for (size_t i = 0; i < linear_.size(); ++i) {
            linear_[i] = glm::convertSRGBToLinear(glm::vec3(static_cast<float>(i) / 255.0f)).x;
        }
        for (size_t i = 0; i < encoded_.size(); ++i) {
            encoded_[i] = to_byte(glm::convertLinearToSRGB(glm::vec3(static_cast<float>(i) / steps)).x);
        }
    }

    glm::vec3 decode(const uint8_t* rgb) const { return {linear_[rgb[0]], linear_[rgb[1]], linear_[rgb[2]]}; }
    uint8_t encode(float linear) const { return encoded_[static_cast<size_t>(glm::clamp(linear, 0.0f, 1.0f) * steps)]; }
    static uint8_t to_byte(float fraction) { return static_cast<uint8_t>(std::lround(255.0f * fraction)); }

private:
    static constexpr size_t steps = 16384;  // a fifth of the darkest byte
    std::array<float, 256> linear_{};
    std::array<uint8_t, steps + 1> encoded_{};
};

}  // namespace lambent::io
