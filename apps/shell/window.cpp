#include "shell/window.hpp"

#include <backends/imgui_impl_glfw.h>
#include <imgui.h>

#include <algorithm>

#include "host/error.hpp"

namespace lambent::shell {
namespace {

[[noreturn]] void fail(std::string_view advice) {
    const char* cause = nullptr;
    glfwGetError(&cause);
    throw host::Error(
        fmt::format("cannot open a window ({}); {}", cause != nullptr ? cause : "no cause given", advice));
}

}  // namespace

Window::Library::Library() {
    if (!glfwInit()) fail("this command needs a display, but `lambent render` does not");
}

Window::Window(const std::string& title, VkExtent2D size) {
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    window_.reset(
        glfwCreateWindow(static_cast<int>(size.width), static_cast<int>(size.height), title.c_str(), nullptr, nullptr));
    if (!window_) fail(fmt::format("it was to be {}x{} pixels", size.width, size.height));
    listen();
}

VkExtent2D Window::extent() const {
    if (glfwGetWindowAttrib(handle(), GLFW_ICONIFIED)) return {};
    glm::ivec2 size;
    glfwGetFramebufferSize(handle(), &size.x, &size.y);
    return {static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y)};
}

float Window::content_scale() const {
    float scale = 1.0f;
    glfwGetWindowContentScale(handle(), &scale, nullptr);
    return scale;
}

Window& Window::of(GLFWwindow* window) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(window));
}

void Window::listen() {
    using enum Event::Kind;
    glfwSetWindowUserPointer(handle(), this);
    glfwSetCursorPosCallback(handle(), [](GLFWwindow* window, double x, double y) {
        of(window).events_.push_back({.kind = move, .amount = {x, y}});
    });
    glfwSetCursorEnterCallback(handle(), [](GLFWwindow* window, int entered) {
        if (!entered) of(window).events_.push_back({leave});
    });
    glfwSetMouseButtonCallback(handle(), [](GLFWwindow* window, int code, int action, int) {
        if (code <= GLFW_MOUSE_BUTTON_MIDDLE) of(window).events_.push_back({button, code, action});
    });
    glfwSetScrollCallback(handle(), [](GLFWwindow* window, double x, double y) {
        of(window).events_.push_back({.kind = scroll, .amount = {x, y}});
    });
    glfwSetKeyCallback(handle(), [](GLFWwindow* window, int code, int, int action, int) {
        if (action != GLFW_REPEAT) of(window).events_.push_back({key, code, action});
    });
    glfwSetCharCallback(handle(), [](GLFWwindow* window, unsigned code) {
        of(window).events_.push_back({letter, static_cast<int>(code)});
    });
    glfwSetDropCallback(handle(), [](GLFWwindow* window, int count, const char** paths) {
        std::copy_n(paths, count, std::back_inserter(of(window).dropped_));
    });
}

void Window::move_mouse(glm::vec2 position, bool pressed) {
    events_.push_back({.kind = Event::Kind::move, .amount = position});
    if (pressed == buttons_[GLFW_MOUSE_BUTTON_LEFT]) return;
    events_.push_back({Event::Kind::button, GLFW_MOUSE_BUTTON_LEFT, pressed ? GLFW_PRESS : GLFW_RELEASE});
}

// Returns whether the frame has room for another event.
bool Window::feed(const Event& event) {
    const ImGuiIO& io = ImGui::GetIO();
    switch (event.kind) {
        case Event::Kind::move:
            mouse_ = mouse_path_.emplace_back(event.amount);
            return events_.empty() || events_.front().kind == Event::Kind::move;  // hover first, then click
        case Event::Kind::leave:
            if (std::ranges::count(buttons_, true) == 0) mouse_.reset();
            return true;
        case Event::Kind::button:
            buttons_.at(event.code) = event.action == GLFW_PRESS;
            return false;
        case Event::Kind::scroll:
            ImGui_ImplGlfw_ScrollCallback(handle(), event.amount.x, event.amount.y);
            return true;
        case Event::Kind::letter:
            ImGui_ImplGlfw_CharCallback(handle(), static_cast<unsigned>(event.code));
            return true;
        case Event::Kind::key: {
            // A text field reads the letters that these keys make, so typing need not wait for frames.
            const bool is_shift = event.code == GLFW_KEY_LEFT_SHIFT || event.code == GLFW_KEY_RIGHT_SHIFT;
            const bool typing = io.WantTextInput && !io.KeyCtrl && (event.code < GLFW_KEY_ESCAPE || is_shift);
            ImGui_ImplGlfw_KeyCallback(handle(), event.code, 0, event.action, 0);
            return typing;
        }
    }
    return true;
}

bool Window::feed_events() {
    const bool any = has_events();
    mouse_path_.clear();
    for (bool room = true; room && has_events();) {
        const Event event = events_.front();
        events_.pop_front();
        room = feed(event);
    }
    ImGuiIO& io = ImGui::GetIO();
    io.MousePos = mouse_ ? ImVec2(mouse_->x, mouse_->y) : ImVec2(-FLT_MAX, -FLT_MAX);
    std::ranges::copy(buttons_, io.MouseDown);
    return any;
}

}  // namespace lambent::shell
