// The window's contents as an image: a picture of Lambent's, with Dear ImGui's widgets over it.
#pragma once

#include <optional>

#include "host/output_image.hpp"

namespace lambent::shell {

struct Picture {
    lmb_image image;
    VkRect2D place;  // in the canvas's pixels, and within it
    VkFilter filter;
};

class Canvas {
public:
    // Uploads Dear ImGui's fonts as they now are. There is one canvas at a time.
    explicit Canvas(const host::Device& device);
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    ~Canvas();

    // Does nothing if the size is the same.
    void resize(VkExtent2D extent);
    const host::OutputImage& image() const { return image_.value(); }

    // Call after ImGui::Render.
    void draw(VkCommandBuffer commands, const std::optional<Picture>& picture) const;

private:
    const host::Device& device_;
    host::Owned<VkRenderPass> pass_;
    host::Owned<VkDescriptorPool> pool_;
    std::optional<host::OutputImage> image_;
    host::Owned<VkFramebuffer> framebuffer_;
};

}  // namespace lambent::shell
