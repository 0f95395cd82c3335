// A host whose G-buffer is rasterised on the CPU, in any convention.
#pragma once

#include <lambent/embed.h>

#include <functional>
#include <list>

#include "../rig.hpp"

namespace lambent::test {

using glm::dvec2, glm::dvec4, glm::vec4;

struct Convention {
    const char* name;
    dmat4 view_from_world;
    dmat4 clip_from_view;
    uint32_t bits = 0;
    bool reversed = false;
    VkFormat depth_format = VK_FORMAT_D32_SFLOAT;
    VkFormat normal_format = VK_FORMAT_R32G32B32A32_SFLOAT;
    vec2 jitter{0.0f};
    ivec2 viewport{0};
};

// Vulkan's own, with a vertical field of view of one radian.
Convention vulkan_camera(dvec3 eye, dvec3 target);

// What a pixel shows.
struct Fragment {
    bool drawn = false;
    dvec3 position{};
    dvec3 normal{};
    float depth = 0.0f;
};

class Engine : public Rig {
public:
    static constexpr ivec2 size{32, 18};

    Engine() : Rig(size) {}
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    ~Engine();

    // Gives it both to Lambent and to the rasteriser.
    void show(const Shape& shape, const lmb_material_desc& material);

    // A frame with the camera, depth and normals filled in. It frees every earlier image.
    lmb_gbuffer_frame rasterise(const Convention& convention);
    const Fragment& fragment(ivec2 pixel) const { return fragments_.at(pixel.y * size.x + pixel.x); }
    lmb_image input(const std::function<vec4(ivec2)>& value, VkFormat format = VK_FORMAT_R32G32B32A32_SFLOAT);
    lmb_image input(vec4 value) {
        return input([=](ivec2) { return value; });
    }
    lmb_image output();

    void submit(lmb_gbuffer_frame frame, int frames = 1);
    Picture read(const lmb_image& output);

private:
    struct Storage {
        host::Owned<VkDeviceMemory> memory;
        host::Owned<VkImage> image;
        host::Owned<VkImageView> view;
    };

    lmb_image make_image(VkFormat format, VkImageUsageFlags usage);
    Fragment draw_pixel(const Convention& convention, dvec2 ndc) const;

    std::vector<Shape> shapes_;
    std::vector<Fragment> fragments_;
    std::list<Storage> images_;
};

// Calls `visit` for each pixel of a rectangle at the top left.
void for_each_pixel(ivec2 size, const std::function<void(ivec2)>& visit);

}  // namespace lambent::test
