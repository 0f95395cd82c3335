#include "view/camera_control.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace lambent::view {
namespace {

constexpr double radians_per_height = 2.5;
constexpr double wheel_factor = 1.15;
constexpr double sprint_factor = 4.0;
constexpr float min_speed_mps = 0.001f;
constexpr float max_speed_mps = 1000.0f;

io::Bounds bounds_of(const cli::Stage& stage) {
    io::Bounds bounds;
    for (const io::PlacedModel& model : stage.models()) bounds.grow(model.bounds());
    return bounds.empty() ? io::Bounds{glm::dvec3(-1.0), glm::dvec3(1.0)} : bounds;
}

// Less and more along each axis. They go by place, whatever the layout.
constexpr std::array move_keys{GLFW_KEY_A, GLFW_KEY_D, GLFW_KEY_Q, GLFW_KEY_E, GLFW_KEY_S, GLFW_KEY_W};

double key_axis(size_t axis) {
    return static_cast<double>(ImGui::IsKeyDown(move_keys[2 * axis + 1])) -
           static_cast<double>(ImGui::IsKeyDown(move_keys[2 * axis]));
}

}  // namespace

void CameraControl::fit_scene() {
    const io::Bounds bounds = bounds_of(session_.stage());
    speed_mps_ = std::clamp(static_cast<float>(glm::distance(bounds.min, bounds.max)) / 6.0f, min_speed_mps, 10.0f);
}

// A scene's own camera is used as it is until the user moves. It has no target, so it gets one as deep as the scene's
// middle, and at least a second's flight away.
LookAt CameraControl::view() const {
    if (const auto* view = std::get_if<LookAt>(&session_.stage().desc().camera.value())) return *view;
    const lmb_camera camera = session_.camera();
    const io::Bounds bounds = bounds_of(session_.stage());
    const LookAt unit = view_of(camera, 1.0);
    const double depth_m = glm::dot(0.5 * (bounds.min + bounds.max) - unit.eye, unit.target - unit.eye);
    return view_of(camera, std::max<double>(depth_m, speed_mps_));
}

void CameraControl::focus(const glm::dvec3& point) {
    LookAt focused = view();
    if (point == focused.eye) return;
    focused.target = point;
    session_.set_camera(focused);
    orbiting_ = true;
}

void CameraControl::steer(const shell::Rect& picture) {
    if (ImGui::IsItemActive()) drag(picture);
    if (const float wheel = ImGui::GetIO().MouseWheel; ImGui::IsItemHovered() && wheel != 0.0f) {
        const double factor = std::pow(wheel_factor, wheel);
        if (orbiting_) {
            session_.set_camera(dolly(view(), 1.0 / factor));
        } else {
            speed_mps_ = std::clamp(speed_mps_ * static_cast<float>(factor), min_speed_mps, max_speed_mps);
        }
    }
    walk();
}

void CameraControl::drag(const shell::Rect& picture) {
    const ImGuiIO& io = ImGui::GetIO();
    const glm::dvec2 moved = shell::to_glm(io.MouseDelta) / picture.size.y;
    if (moved == glm::dvec2(0.0)) return;
    const glm::dvec2 angles = radians_per_height * glm::dvec2(moved.x, -moved.y);
    const bool left = ImGui::IsMouseDragging(ImGuiMouseButton_Left);
    if (ImGui::IsMouseDown(ImGuiMouseButton_Middle) || (left && orbiting_ && io.KeyShift)) {
        session_.set_camera(pan(view(), moved));
    } else if (left || ImGui::IsMouseDown(ImGuiMouseButton_Right)) {
        session_.set_camera(left && orbiting_ ? orbit(view(), angles) : look(view(), angles));
    }
}

bool CameraControl::takes_key() {
    return !ImGui::GetIO().KeyCtrl &&
           std::ranges::any_of(move_keys, [](int key) { return ImGui::IsKeyPressed(key, /*repeat=*/false); });
}

void CameraControl::walk() {
    const ImGuiIO& io = ImGui::GetIO();
    const glm::dvec3 way(key_axis(0), key_axis(1), key_axis(2));
    if (io.WantTextInput || io.KeyCtrl || way == glm::dvec3(0.0)) return;
    const double step_m = speed_mps_ * io.DeltaTime * (io.KeyShift ? sprint_factor : 1.0);
    session_.set_camera(fly(view(), step_m * glm::normalize(way)));
}

void CameraControl::draw_panel() {
    shell::heading("Camera");
    shell::label("Dragging");
    if (ImGui::RadioButton("Orbit", orbiting_)) orbiting_ = true;
    ImGui::SameLine();
    if (ImGui::RadioButton("Fly", !orbiting_)) orbiting_ = false;

    if (const std::vector<std::string> names = session_.stage().models().front().camera_names(); !names.empty()) {
        const auto* chosen = std::get_if<std::string>(&session_.stage().desc().camera.value());
        shell::label("From the file");
        if (ImGui::BeginCombo("##camera", chosen == nullptr ? "" : (chosen->empty() ? names[0] : *chosen).c_str())) {
            for (const std::string& name : names) {
                if (ImGui::Selectable(name.c_str())) session_.set_camera(name);
            }
            ImGui::EndCombo();
        }
    }

    LookAt zoomed = view();
    auto degrees = static_cast<float>(zoomed.fov_y_degrees);
    shell::label("Field of view");
    if (ImGui::SliderFloat("##fov", &degrees, 5.0f, 140.0f, "%.0f°", ImGuiSliderFlags_AlwaysClamp)) {
        zoomed.fov_y_degrees = degrees;
        session_.set_camera(zoomed);
    }
    shell::label("Speed");
    ImGui::SliderFloat("##speed", &speed_mps_, min_speed_mps, max_speed_mps, "%.3f m/s",
                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
}

}  // namespace lambent::view
