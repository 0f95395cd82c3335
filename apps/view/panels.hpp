// The viewer's controls for light, and its figures.
#pragma once

#include "view/session.hpp"

namespace lambent::view {

// A light as a colour and a strength, which keeps its colour while the strength is 0.
struct Tint {
    glm::vec3 color{1.0f};
    float strength = 0.0f;

    // Draws the row for `rgb`, and returns whether the user has changed it.
    bool edit(const char* name, glm::dvec3& rgb);
};

// Sun and sky.
class LightPanel {
public:
    void draw(Session& session);

private:
    void draw_sun(Session& session);
    void draw_sky(Session& session);

    Tint sun_;
    Tint sky_;
};

// Play, pause and a slider over the animation.
void draw_timeline(Session& session);
// Time for each pass, rays and memory.
void draw_timing(const host::StatsSummary& stats);
// One line: the size, the speed and how far the picture has settled.
void draw_status(Session& session, const std::string& device_name);

}  // namespace lambent::view
