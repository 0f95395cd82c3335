// What the commands that take a 2D scene share: their flags, and the scene and renderer that these ask for.
#pragma once

#include <functional>

#include "cli/shot/desc.hpp"
#include "host/renderer2d.hpp"
#include "io/scene2d.hpp"

namespace lambent::cli {

struct View2d {
    glm::dvec2 corner;
    VkExtent2D size;
};

struct Shot2dDesc {
    io::Scene2dFiles files;
    SettingsDesc settings;
    TimelineDesc timeline;
    std::optional<VkExtent2D> size;
    std::optional<uint32_t> device;  // none for the fastest
    std::optional<View2d> view;      // none for the whole scene
    std::optional<glm::dvec2> view_end;
    std::vector<std::function<void(io::Lighting2d&)>> lighting_edits;
};

struct Flag2d {
    const char* name;
    const char* value;
    const char* help;
    std::function<void(const std::string&)> take;
};

// The flags that name or change the scene. They fill in `desc`, which must outlive them.
std::vector<Flag2d> scene_flags(Shot2dDesc& desc);
// Those that choose a part of it to show.
std::vector<Flag2d> view_flags(Shot2dDesc& desc);

// Resampled and relit as the flags ask.
io::Scene2d apply_flags(io::Scene2d scene, const Shot2dDesc& desc);

// For a still that Renderer2d::settle gave up on.
std::string unsettled_warning();

class Shot2d {
public:
    // Refuses bad input before a device is opened.
    explicit Shot2d(const Shot2dDesc& desc);

    const io::Scene2d& scene() const { return scene_; }
    host::Renderer2d& renderer() { return renderer_; }

    // Opens the device and solves every frame, each with what `frame` asks for besides the view. Calls `on_frame` with
    // its number and whether it is the last.
    host::StatsSummary play(host::PixelFormat format, lmb2d_frame frame,
                            const std::function<void(uint32_t, bool)>& on_frame = {});

private:
    const Shot2dDesc& desc_;
    io::Scene2d scene_;
    host::Renderer2d renderer_;
};

}  // namespace lambent::cli
