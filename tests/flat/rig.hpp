// Small 2D scenes built in code, and the light that they give.
#pragma once

#include <gmock/gmock.h>

#include <numbers>

#include "host/renderer2d.hpp"
#include "io/config.hpp"
#include "io/image.hpp"
#include "io/registry.hpp"
#include "io/scene2d.hpp"

namespace lambent::flat_test {

using glm::ivec2, glm::u8vec4, glm::vec2, glm::vec3, glm::vec4;
using Settings = std::vector<io::Setting>;

inline constexpr float pi = std::numbers::pi_v<float>;

// Rectangles include `low` and exclude `high`.
template <class Visit>
void for_each_pixel(ivec2 low, ivec2 high, const Visit& visit) {
    for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) visit(ivec2(x, y));
    }
}

struct Sketch : io::Scene2d {
    explicit Sketch(ivec2 extent) { size = extent; }
    Sketch(int width, int height) : Sketch(ivec2(width, height)) {}

    template <class Pixel>
    Sketch& fill(std::vector<Pixel>& layer, ivec2 low, ivec2 high, Pixel value) {
        layer.resize(size_t{1} * size.x * size.y);
        for_each_pixel(low, high, [&](ivec2 p) { layer[p.y * size.x + p.x] = value; });
        return *this;
    }
    Sketch& glow(ivec2 low, ivec2 high, float radiance) {
        return fill(emission, low, high, vec4(vec3(radiance), 1.0f));
    }
    Sketch& wall(ivec2 low, ivec2 high, int srgb = 0) { return fill(solid, low, high, u8vec4(srgb, srgb, srgb, 255)); }
    Sketch& disc(ivec2 center, int radius, float radiance) {
        for_each_pixel(center - radius, center + radius, [&](ivec2 p) {
            if (glm::length(vec2(p - center) + 0.5f) < static_cast<float>(radius)) glow(p, p + 1, radiance);
        });
        return *this;
    }
    // One pixel thick, just inside the rectangle.
    Sketch& box(ivec2 low, ivec2 high, float radiance, int srgb = 0) {
        wall(low, high, srgb).glow(low, high, radiance);
        return fill(solid, low + 1, high - 1, u8vec4(0)).glow(low + 1, high - 1, 0.0f);
    }
};

struct Picture {
    io::Image image;

    ivec2 size() const { return {image.width, image.height}; }
    vec3 at(ivec2 p) const {
        const float* rgb = &image.rgb[size_t{3} * (p.y * image.width + p.x)];
        return {rgb[0], rgb[1], rgb[2]};
    }
    // Of the red channel.
    std::vector<float> values(ivec2 low, ivec2 high) const {
        std::vector<float> all;
        for_each_pixel(low, high, [&](ivec2 p) { all.push_back(at(p).r); });
        return all;
    }
};

// sum |a - b| / sum b, where b is the part of `whole` that starts at `corner`.
inline double relative_error(const Picture& a, const Picture& whole, ivec2 corner = {0, 0}) {
    double difference = 0.0;
    double total = 0.0;
    for_each_pixel({0, 0}, a.size(), [&](ivec2 p) {
        difference += glm::dot(glm::abs(a.at(p) - whole.at(p + corner)), vec3(1.0f));
        total += glm::dot(whole.at(p + corner), vec3(1.0f));
    });
    return difference / total;
}

// Every rig is the same context, put back to its defaults, so that each kernel is compiled once.
class Rig {
public:
    explicit Rig(const io::Scene2d& scene, const Settings& settings = {}) {
        if (!renderer.attached()) renderer.attach(std::make_shared<host::Device>());
        const io::Registry options(context);
        for (const lmb_option_info& option : options.list()) options.set(option.name, option.default_value);
        options.set("aov", "light");
        for (const auto& [name, value] : settings) options.set(name, value);
        io::send_scene(context, scene);
        resize(scene.size);
    }

    void resize(glm::uvec2 size) const { renderer.resize({size.x, size.y}); }
    Picture draw(const lmb2d_frame& frame = {}) const {
        renderer.draw(frame);
        renderer.finish();
        return read(renderer.output());
    }
    Picture settle() const {
        EXPECT_TRUE(renderer.settle());
        return read(renderer.output());
    }
    static Picture read(const host::OutputImage& image) {
        return {io::Image::from_rgba(image.target().extent.width, image.target().extent.height, image.read_radiance())};
    }

    host::Renderer2d& renderer = *shared();
    lmb::Context2d& context = renderer.context();

    // Closed when the tests end, which is before the Vulkan loader goes.
    static std::unique_ptr<host::Renderer2d>& shared() {
        static auto instance = std::make_unique<host::Renderer2d>();
        return instance;
    }
};

class RigEnvironment : public testing::Environment {
    void TearDown() override { Rig::shared().reset(); }
};
inline const auto* const rig_environment = testing::AddGlobalTestEnvironment(new RigEnvironment);

// For tests that both methods must pass.
class EachMethod : public testing::TestWithParam<std::string> {
protected:
    static Rig rig(const io::Scene2d& scene, Settings settings = {}) {
        settings.push_back({"method", GetParam()});
        return Rig(scene, settings);
    }
    static bool holographic() { return GetParam() == "holographic"; }
};

}  // namespace lambent::flat_test
