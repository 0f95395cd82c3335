// The three kinds of ray, from the most coherent to the least. Origins are relative to the camera, directions have
// unit length, and the same input always gives the same rays.
#pragma once

#include "bench/world_triangles.hpp"

namespace lambent::bench {

using Rays = std::vector<lmb_ray>;

inline constexpr uint32_t rays_per_probe = 256;

// Where a ray met a surface.
struct Contact {
    glm::vec3 ray_origin;
    glm::vec3 position;
    glm::vec3 normal;  // of the triangle, on the ray's side
};

// Through the centre of each pixel, row by row from the top.
Rays camera_rays(const lmb_camera& camera, VkExtent2D size);

// Of the rays that hit, in their order.
std::vector<Contact> find_contacts(const Rays& rays, std::span<const lmb_hit> hits, const WorldTriangles& triangles);

// Runs of `rays_per_probe` that cover the sphere, each from a point in the open, part of the way to a contact.
Rays probe_rays(std::span<const Contact> contacts, size_t count);

// A cosine-distributed bounce from each contact in turn, starting over until there are `count`.
Rays diffuse_rays(std::span<const Contact> contacts, size_t count);

}  // namespace lambent::bench
