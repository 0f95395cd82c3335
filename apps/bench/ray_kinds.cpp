#include "bench/ray_kinds.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <numbers>
#include <random>

namespace lambent::bench {
namespace {

constexpr float far_m = 1e20f;

// From 0 to 1, and the same with every standard library.
float uniform(std::mt19937& random) {
    return static_cast<float>(random() >> 8) * 0x1p-24f;
}

// Maps the unit square to the unit sphere, preserving area.
glm::vec3 on_sphere(float turns, float height) {
    const float y = 1.0f - 2.0f * height;
    const float radius = std::sqrt(1.0f - y * y);
    const float angle = 2.0f * std::numbers::pi_v<float> * turns;
    return {radius * std::cos(angle), y, radius * std::sin(angle)};
}

lmb_ray make_ray(const glm::vec3& origin, const glm::vec3& toward) {
    const glm::vec3 direction = glm::normalize(toward);
    return {{origin.x, origin.y, origin.z}, 0.0f, {direction.x, direction.y, direction.z}, far_m};
}

}  // namespace

Rays camera_rays(const lmb_camera& camera, VkExtent2D size) {
    const auto axis = [&](size_t column) {
        return glm::vec3(glm::normalize(glm::make_vec3(&camera.world_from_camera[4 * column])));
    };
    const glm::vec3 right = axis(0);
    const glm::vec3 up = axis(1);
    const glm::vec3 forward = -axis(2);
    const glm::vec2 extent(size.width, size.height);
    const float spread = std::tan(0.5f * camera.fov_y);

    Rays rays;
    rays.reserve(size_t{size.width} * size.height);
    for (uint32_t y = 0; y < size.height; ++y) {
        for (uint32_t x = 0; x < size.width; ++x) {
            const glm::vec2 film = (2.0f * glm::vec2(x, y) + 1.0f - extent) / extent.y;  // in half heights
            const glm::vec3 across = film.x * right - film.y * up;
            rays.push_back(camera.fov_y > 0.0f ? make_ray(glm::vec3(0.0f), forward + spread * across)
                                               : make_ray(camera.half_height * across, forward));
        }
    }
    return rays;
}

std::vector<Contact> find_contacts(const Rays& rays, std::span<const lmb_hit> hits, const WorldTriangles& triangles) {
    std::vector<Contact> contacts;
    for (size_t i = 0; i < rays.size(); ++i) {
        if (hits[i].t < 0.0f) continue;
        const glm::vec3 origin = glm::make_vec3(rays[i].origin);
        const glm::vec3 direction = glm::make_vec3(rays[i].direction);
        const auto& [a, b, c] = triangles.of(hits[i]);
        const glm::dvec3 area = glm::cross(glm::dvec3(b - a), glm::dvec3(c - a));
        const glm::vec3 normal = area != glm::dvec3(0.0) ? glm::vec3(glm::normalize(area)) : direction;
        contacts.push_back({origin, origin + hits[i].t * direction, glm::faceforward(normal, direction, normal)});
    }
    return contacts;
}

Rays probe_rays(std::span<const Contact> contacts, size_t count) {
    std::mt19937 random(1);
    Rays rays;
    rays.reserve(count);
    while (rays.size() < count) {
        const Contact& contact = contacts[rays.size() * contacts.size() / count];
        const glm::vec3 origin = glm::mix(contact.ray_origin, contact.position, 0.1f + 0.8f * uniform(random));
        // A spherical Fibonacci lattice, turned at random about the vertical.
        const float start = uniform(random);
        for (uint32_t i = 0; i < rays_per_probe && rays.size() < count; ++i) {
            const auto step = static_cast<float>(i);
            const float turns = glm::fract(start + step * (std::numbers::phi_v<float> - 1.0f));
            rays.push_back(make_ray(origin, on_sphere(turns, (step + 0.5f) / rays_per_probe)));
        }
    }
    return rays;
}

Rays diffuse_rays(std::span<const Contact> contacts, size_t count) {
    // Of the distance from the camera: a thousand times a float's rounding there, so that no ray meets its own surface.
    constexpr float lift = 1e-4f;
    std::mt19937 random(2);
    Rays rays;
    rays.reserve(count);
    for (size_t i = 0; i < count; ++i) {
        const Contact& contact = contacts[i % contacts.size()];
        const glm::vec3 origin = contact.position + lift * glm::length(contact.position) * contact.normal;
        // A point on the unit sphere that rests on the surface is cosine-distributed. A hair less keeps the sum from 0.
        const float turns = uniform(random);
        rays.push_back(make_ray(origin, contact.normal + 0.9999f * on_sphere(turns, uniform(random))));
    }
    return rays;
}

}  // namespace lambent::bench
