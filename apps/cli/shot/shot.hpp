// From flags to frames on the GPU: what every command that renders a scene has in common.
//
//     Shot shot(desc);                         // refuses bad input, with no device yet
//     shot.open(host::PixelFormat::radiance);
//     shot.play();
//     std::vector<float> rgba = shot.renderer().output().read_radiance();
#pragma once

#include <functional>

#include "cli/shot/stage.hpp"
#include "cli/shot/timeline.hpp"
#include "host/renderer.hpp"

namespace lambent::cli {

inline constexpr VkExtent2D default_size{1280, 720};

class Shot {
public:
    explicit Shot(const ShotDesc& desc);
    Shot(const Shot&) = delete;  // the stage points into the renderer
    Shot& operator=(const Shot&) = delete;

    // Opens the device and makes the output image.
    void open(host::PixelFormat format);

    // Renders the warm-up and then each frame, with a progress bar, and calls `on_frame` once a frame is submitted.
    // Returns when the GPU has finished, with the statistics of everything after the warm-up. `drawn`, if given, says
    // which frames to render; the warm-up is then in the state of the first of them.
    host::StatsSummary play(const std::function<void(uint32_t frame)>& on_frame = {},
                            const std::vector<bool>& drawn = {});

    host::Renderer& renderer() { return renderer_; }
    VkExtent2D size() const { return size_; }
    Stage& stage() { return *stage_; }
    const Timeline& timeline() const { return timeline_; }

private:
    void warm_up(const Moment& moment);

    VkExtent2D size_;
    std::optional<uint32_t> device_;
    Timeline timeline_;
    host::Renderer renderer_;
    std::optional<Stage> stage_;  // made after the options are set, as they are quicker to refuse
};

}  // namespace lambent::cli
