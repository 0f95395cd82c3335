// A Rig that can place toon shapes.
#pragma once

#include <lambent/toon.h>

#include <glm/gtc/type_ptr.hpp>

#include "rig.hpp"

namespace lambent::test {

// A Shape with vertex normals.
struct SmoothShape {
    Shape shape;
    std::vector<vec3> normals;
};

// A surface of revolution about the Y axis. `outline` gives (radius, y) for t from 0 at the bottom to 1 at the top.
template <class Outline>
SmoothShape revolve(vec3 center, Outline outline, uint32_t steps = 48) {
    SmoothShape made;
    for (uint32_t row = 0; row <= steps; ++row) {
        const float t = static_cast<float>(row) / static_cast<float>(steps);
        const vec2 point = outline(t);
        const vec2 along = glm::normalize(outline(t + 1e-3f) - outline(t - 1e-3f));
        for (uint32_t column = 0; column < steps; ++column) {
            const double angle = 2.0 * pi * column / steps;
            const vec3 out(std::sin(angle), 0.0, std::cos(angle));
            made.shape.positions.push_back(center + out * point.x + vec3(0.0f, point.y, 0.0f));
            made.normals.push_back(out * along.y - vec3(0.0f, along.x, 0.0f));
            const uint32_t a = row * steps + column;
            const uint32_t b = row * steps + (column + 1) % steps;
            if (row < steps)
                made.shape.indices.insert(made.shape.indices.end(), {a, b, b + steps, a, b + steps, a + steps});
        }
    }
    return made;
}

inline SmoothShape ball(vec3 center, float radius) {
    return revolve(center, [=](float t) { return radius * vec2(std::sin(pi * t), -std::cos(pi * t)); });
}

// A rectangle that faces +Z.
inline SmoothShape card(vec2 lo, vec2 hi, float z) {
    return {Shape().quad({lo, z}, {hi.x - lo.x, 0, 0}, {0, hi.y - lo.y, 0})};
}

// A step from the base colour to a grey shade, with no rim.
inline lmb_toon_desc plain_toon(float shade = 0.0f) {
    lmb_toon_desc toon = lmb_default_toon();
    std::fill_n(toon.shade_color, 3, shade);
    toon.shade_from_base = 0;
    toon.shading_toony = 1.0f;
    toon.rim_width = 0.0f;
    return toon;
}

inline lmb_toon_desc rim_toon(float width = 1.0f) {
    lmb_toon_desc toon = plain_toon();
    toon.rim_width = width;
    return toon;
}

// Lavapipe compiles each kernel again if the size of an image or of the hierarchy is a power of two. So no picture's
// is, and a far speck keeps the hierarchy from being so small that its size often would be.
class ToonRig : public Rig {
public:
    struct Placed {
        lmb_material material;
        lmb_instance instance;
    };

    explicit ToonRig(ivec2 size, const char* method = "none") : Rig(size) {
        set("method", method).set("toon.rays", "1024").set("still.frames", "16").set("still.samples", "4");
        add_smooth(ball({-100, 100, 100}, 0.01f), 0);
    }

    Placed add_toon(const SmoothShape& smooth, const lmb_toon_desc& toon,
                    const lmb_material_desc& desc = lambertian(1)) {
        lmb_material material = 0;
        check(context().add_material(desc, material));
        restyle(material, toon);
        return {material, add_smooth(smooth, material)};
    }

    lmb_instance add_smooth(const SmoothShape& smooth, lmb_material material) {
        const Shape& shape = smooth.shape;
        auto part = lmb::make<lmb_mesh_part>();
        part.material = material;
        part.vertex_count = static_cast<uint32_t>(shape.positions.size());
        part.triangle_count = static_cast<uint32_t>(shape.indices.size() / 3);
        part.indices = shape.indices.data();
        part.positions = glm::value_ptr(shape.positions[0]);
        if (!smooth.normals.empty()) part.normals = glm::value_ptr(smooth.normals[0]);
        if (!shape.uvs.empty()) part.uvs[0] = glm::value_ptr(shape.uvs[0]);
        lmb_mesh mesh = 0;
        check(context().add_mesh(nullptr, {&part, 1}, mesh));
        return place(mesh);
    }

    void restyle(lmb_material material, const lmb_toon_desc& toon) {
        check(lmb_set_toon(context().get(), material, &toon));
    }

    void join(std::initializer_list<lmb_instance> instances) {
        check(lmb_set_character(context().get(), instances.begin(), static_cast<uint32_t>(instances.size())));
    }

    // A speck, far behind every camera, that uses every feature. Tests that add it share one variant of each kernel.
    ToonRig& use_every_feature() {
        lmb_toon_desc toon = plain_toon();
        toon.shading_shift_texture = {texture({1, 1}, {255, 255, 255, 255}, false)};
        toon.shade_texture = {texture({1, 1}, {255, 255, 255, 255}, true)};
        toon.outline_mode = LMB_OUTLINE_WORLD;
        toon.outline_width = 0.001f;
        toon.scenery = 1;
        lmb_material_desc desc = lambertian(0.0f, 1e-6f);
        desc.alpha_mode = LMB_ALPHA_BLEND;
        desc.double_sided = 0;  // so it shines away
        add_toon(card({100, 100}, {100.01f, 100.01f}, 100), toon, desc);
        light(lamp({100, 100, 101}, 0.0f));
        return *this;
    }
};

// Orthographic, from +Z.
inline lmb_camera look_at_cards(float half_height) {
    lmb_camera camera = look({0, 0, 2}, {0, 0, 0}, 0.0);
    camera.half_height = half_height;
    return camera;
}

}  // namespace lambent::test
