// Steers the camera by mouse and keys.
#pragma once

#include "shell/widgets.hpp"
#include "view/navigation.hpp"
#include "view/session.hpp"

namespace lambent::view {

class CameraControl {
public:
    explicit CameraControl(Session& session) : session_(session) {}

    // Suits the speed to a scene that has just been opened.
    void fit_scene();
    // Call straight after the picture's own widget, whose hover and drag it reads.
    void steer(const shell::Rect& picture);
    void draw_panel();
    // Whether a key that moves the camera has just gone down. In some layouts its letter is also a shortcut.
    static bool takes_key();

    void toggle_mode() { orbiting_ = !orbiting_; }
    // Turns to a point, and orbits it from now on.
    void focus(const glm::dvec3& point);

private:
    LookAt view() const;
    void drag(const shell::Rect& picture);
    void walk();

    Session& session_;
    bool orbiting_ = true;
    float speed_mps_ = 1.0f;
};

}  // namespace lambent::view
