#include "bench/moving_models.hpp"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <numbers>
#include <random>

namespace lambent::bench {
namespace {

constexpr double full_turn = 2.0 * std::numbers::pi;
constexpr int animated_s = 16;

// A surface of revolution about +Y. `profile` gives the radius and height of each ring from 0 to `bands`.
template <class Profile>
io::MeshPart lathe(uint32_t sides, uint32_t bands, const Profile& profile) {
    io::MeshPart part{.material = 0};
    for (uint32_t ring = 0; ring <= bands; ++ring) {
        const glm::dvec2 at = profile(ring);
        for (uint32_t side = 0; side < sides; ++side) {
            const glm::dvec3 outwards(std::sin(full_turn * side / sides), 0.0, std::cos(full_turn * side / sides));
            part.positions.emplace_back(outwards * at.x + glm::dvec3(0.0, at.y, 0.0));
            const uint32_t a = ring * sides + side;
            const uint32_t b = ring * sides + (side + 1) % sides;
            if (ring == bands) continue;
            if (at.x > 0.0) part.indices.insert(part.indices.end(), {a, b, a + sides});
            if (profile(ring + 1).x > 0.0) part.indices.insert(part.indices.end(), {b, b + sides, a + sides});
        }
    }
    return part;
}

io::Model model_of(const std::string& name, io::MeshPart part) {
    lmb_material_desc clay = lmb_default_material();
    clay.metallic = 0.0f;
    std::copy_n(std::array{0.8f, 0.4f, 0.2f}.begin(), 3, clay.base_color);
    return {.name = name, .materials = {{"clay", clay}}, .meshes = {{name, {std::move(part)}}}};
}

// Keys from a function of time, four a second.
template <class Function>
io::Channel keyed(uint32_t node, io::Channel::Property property, const Function& value_at) {
    io::Channel channel{node, property};
    for (int key = 0; key <= 4 * animated_s; ++key) {
        channel.times_s.push_back(key / 4.0);
        channel.values.push_back(value_at(key / 4.0));
    }
    return channel;
}

glm::dvec4 turn_about(const glm::dvec3& axis, double angle) {
    return {glm::normalize(axis) * std::sin(0.5 * angle), std::cos(0.5 * angle)};
}

}  // namespace

io::Model make_skinned_column(const io::Bounds& room) {
    constexpr uint32_t sides = 50;
    constexpr uint32_t bands = 200;
    constexpr uint32_t joints = 32;
    const double height_m = room.max.y - room.min.y;
    io::MeshPart part =
        lathe(sides, bands, [&](uint32_t ring) { return height_m * glm::dvec2(0.12, 1.0 * ring / bands); });
    for (const glm::vec3& position : part.positions) {
        const auto along = static_cast<float>(position.y / height_m * (joints - 1));
        const uint32_t below = std::min(static_cast<uint32_t>(along), joints - 2);
        const float share = std::min(along - static_cast<float>(below), 1.0f);
        part.normals.emplace_back(position.x, 0.0f, position.z);
        part.joints[0].emplace_back(below, below + 1, 0, 0);
        part.joint_weights[0].emplace_back(1.0f - share, share, 0.0f, 0.0f);
    }
    io::Model model = model_of("column", std::move(part));
    io::Instance& instance = model.instances.emplace_back();
    const glm::dvec3 bone(0.0, height_m / (joints - 1), 0.0);
    for (uint32_t joint = 0; joint < joints; ++joint) {
        model.nodes.push_back(joint == 0
                                  ? io::Node{.transform = {glm::mix(room.min, room.max, glm::dvec3(0.5, 0.0, 0.5))}}
                                  : io::Node{.parent = joint - 1, .transform = {bone}});
        instance.joints.push_back({joint, glm::translate(glm::dmat4(1.0), -bone * (1.0 * joint))});
        model.channels.push_back(keyed(joint, io::Channel::Property::rotation, [&](double time_s) {
            return turn_about({std::cos(time_s), 0.0, std::sin(time_s)}, 0.08 * std::sin(3.0 * time_s - 0.2 * joint));
        }));
    }
    return model;
}

io::Model make_swarm(const io::Bounds& room, uint32_t sides) {
    constexpr uint32_t count = 10'000;
    const glm::dvec3 size = room.max - room.min;
    // A tenth of the mean distance between neighbours.
    const double radius_m = 0.1 * std::cbrt(size.x * size.y * size.z / count);
    io::Model model =
        model_of("ball", lathe(sides, sides / 2, [&](uint32_t ring) {
                     const double angle = full_turn * ring / sides;
                     return radius_m * glm::dvec2(ring == sides / 2 ? 0.0 : std::sin(angle), -std::cos(angle));
                 }));
    std::mt19937 random(1);
    const auto in_unit_cube = [&] { return glm::dvec3{random(), random(), random()} / (std::mt19937::max() + 1.0); };
    for (uint32_t node = 0; node < count; ++node) {
        model.nodes.emplace_back();
        model.instances.push_back({node});
        const glm::dvec3 home = in_unit_cube();
        const glm::dvec3 phase = full_turn * in_unit_cube();
        model.channels.push_back(keyed(node, io::Channel::Property::translation, [&](double time_s) {
            return glm::dvec4(room.min + size * (0.8 * home + 0.1 + 0.1 * glm::sin(phase + time_s)), 0.0);
        }));
        model.channels.push_back(keyed(node, io::Channel::Property::rotation,
                                       [&](double time_s) { return turn_about(phase, 2.0 * time_s); }));
    }
    return model;
}

}  // namespace lambent::bench
