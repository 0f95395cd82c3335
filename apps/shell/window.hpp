// A GLFW window, and its events on their way to Dear ImGui.
#pragma once

#include <GLFW/glfw3.h>

#include <array>
#include <deque>
#include <filesystem>
#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace lambent::shell {

class Window {
public:
    // Throws host::Error if there is no display. `size` is before the monitor's scale.
    Window(const std::string& title, VkExtent2D size);
    Window(const Window&) = delete;  // GLFW points to it
    Window& operator=(const Window&) = delete;

    GLFWwindow* handle() const { return window_.get(); }
    // In pixels; zero while minimised.
    VkExtent2D extent() const;
    // The monitor's pixels for each one of a 96 dpi screen.
    float content_scale() const;

    // Gives Dear ImGui as many waiting events as one frame can hold, and returns whether there were any.
    // Dear ImGui samples the state of keys and buttons, so a slow frame would otherwise lose or reorder them.
    bool feed_events();
    // As if the user had moved the mouse there, and then held or let go of its left button.
    void move_mouse(glm::vec2 position, bool pressed);
    bool has_events() const { return !events_.empty(); }
    // Each place that the mouse moved to in the events last fed. Its buttons did not change on the way.
    const std::vector<glm::vec2>& mouse_path() const { return mouse_path_; }

    std::vector<std::filesystem::path> take_dropped() { return std::exchange(dropped_, {}); }

private:
    struct Library {
        Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
        ~Library() { glfwTerminate(); }
    };

    struct Event {
        enum class Kind { move, leave, button, scroll, key, letter } kind;
        int code = 0;  // of the button, key or letter
        int action = 0;
        glm::vec2 amount{0.0f};
    };

    static Window& of(GLFWwindow* window);
    void listen();
    bool feed(const Event& event);

    Library library_;
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_{nullptr, glfwDestroyWindow};
    std::deque<Event> events_;
    std::optional<glm::vec2> mouse_;
    std::vector<glm::vec2> mouse_path_;
    std::array<bool, 3> buttons_{};
    std::vector<std::filesystem::path> dropped_;
};

}  // namespace lambent::shell
