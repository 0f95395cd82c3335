// Small scenes built in code, and the pictures that they give.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <glm/glm.hpp>
#include <numbers>

#include "host/renderer.hpp"
#include "io/image.hpp"

namespace lambent::test {

using glm::dmat4, glm::dvec3, glm::ivec2, glm::vec2, glm::vec3;

inline constexpr double pi = std::numbers::pi;
inline constexpr dmat4 identity(1.0);

struct Picture {
    io::Image image;

    ivec2 size() const { return {image.width, image.height}; }
    vec3 at(ivec2 pixel) const;
    // Each is over all channels. The rectangle includes `lo` and excludes `hi`.
    double mean(ivec2 lo, ivec2 hi) const;
    double mean() const { return mean({0, 0}, size()); }
    double center(int side = 2) const { return mean((size() - side) / 2, (size() + side) / 2); }
    double min() const;
    double max() const;
    // Means of square blocks.
    Picture shrunk(int factor) const;
};

// sum |a - b| / sum b.
double relative_error(const Picture& a, const Picture& b);

// A mesh part, with its arrays.
struct Shape {
    std::vector<vec3> positions;
    std::vector<uint32_t> indices;
    std::vector<vec2> uvs;

    // A parallelogram whose front faces u x v.
    Shape& quad(vec3 corner, vec3 u, vec3 v);
    // Six quads that face out.
    Shape& box(vec3 lo, vec3 hi);
    // Six boxes about the space from lo to hi.
    Shape& walls(vec3 lo, vec3 hi, float thickness);
    // A square in the plane y = 0 that faces up.
    Shape& ground(float side) { return quad({-side / 2, 0, side / 2}, {side, 0, 0}, {0, 0, -side}); }
};

lmb_camera look(dvec3 eye, dvec3 target, double fov_y_degrees = 60.0);
// Orthographic, from 5 m above a point of the ground, with -Z at the top of the picture.
lmb_camera look_down(double half_height, double x = 0.0, double z = 0.0);

lmb_material_desc lambertian(float albedo, float emission = 0.0f);

// A renderer on the fastest device. Library errors become exceptions. It has a small ray budget, to suit CPUs.
// LAMBENT_TEST_TRACER in the environment sets its option `tracer`.
class Rig {
public:
    explicit Rig(ivec2 size = {48, 27}, const host::Lend& lend = {});
    // A view of the scene that `other` has.
    Rig(Rig& other, ivec2 size);

    Rig& set(const char* option, const std::string& value);
    Rig& preset(const char* name);
    lmb_texture texture(ivec2 size, std::vector<uint8_t> rgba, bool srgb, lmb_wrap wrap = LMB_WRAP_REPEAT);
    lmb_mesh mesh(const Shape& shape, const lmb_material_desc& material, const char* name = nullptr);
    lmb_mesh mesh(const Shape& shape, lmb_material material, const char* name = nullptr);
    lmb_instance place(lmb_mesh mesh, const dmat4& transform = identity);
    lmb_instance add(const Shape& shape, const lmb_material_desc& material, const dmat4& transform = identity) {
        return place(mesh(shape, material), transform);
    }
    void move(lmb_instance instance, const dmat4& transform);
    lmb_light light(const lmb_light_desc& desc);
    void change(lmb_light light, const lmb_light_desc& desc);
    void sky(float radiance);

    // Each gives its last frame.
    Picture draw(const lmb_camera& camera, int frames = 1, float delta_s = host::Renderer::default_delta_s);
    Picture settle(const lmb_camera& camera);

    void check(lmb_result result);
    lmb::Context& context() { return renderer.context(); }

    host::Renderer renderer;

private:
    Picture picture() const;
};

lmb_light_desc sun(vec3 direction, float irradiance);
lmb_light_desc lamp(dvec3 position, float intensity);

// Passes if `actual` is within this fraction of `expected`.
#define EXPECT_CLOSE(actual, expected, fraction) EXPECT_NEAR(actual, expected, (fraction) * (expected))

}  // namespace lambent::test
