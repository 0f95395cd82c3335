// Chooses the pixel that the library inspects, and shows its report. The library draws the marks in the picture.
#pragma once

#include <lambent/inspect.h>

#include <glm/vec2.hpp>

#include "view/session.hpp"

namespace lambent::view {

// A spot is a place in the picture, from (0, 0) at the top left to (1, 1). Unlike a pixel, it holds in a draft.
class PixelDebugger {
public:
    explicit PixelDebugger(Session& session) : session_(session) {}

    // The option debug.pixel.
    bool on() const;
    void set_on(bool on);

    // Call on every frame, with the mouse's spot if it is over the picture.
    void follow(std::optional<glm::vec2> mouse);
    // Pins the spot that is followed, or a pixel, which must lie in the picture. Both switch the debugger on.
    void pin();
    void pin(glm::uvec2 pixel);
    void unpin() { pin_.reset(); }
    bool pinned() const { return pin_.has_value(); }
    // The pinned spot, else the mouse's, else the centre, in a picture of this size.
    glm::uvec2 pixel(VkExtent2D extent) const;

    // Tells the library, before a frame of this size.
    void aim(VkExtent2D extent);
    // Its pointers last until the next call on the context.
    std::optional<lmb_pixel_report> report() const;
    void draw_panel();

private:
    glm::vec2 spot() const { return pin_.value_or(mouse_.value_or(glm::vec2(0.5f))); }

    Session& session_;
    std::optional<glm::vec2> mouse_;
    std::optional<glm::vec2> pin_;
    glm::vec2 seen_spot_{0.5f};
    std::vector<float> trace_;  // that spot's irradiance in each frame, as luminance
};

}  // namespace lambent::view
