// What Lambent's interactive programs share: a window, a device that draws to it, and Dear ImGui.
//
//     Shell shell({.title = "Lambent"});
//     renderer.attach(shell.device());
//     while (shell.begin_frame(still_rendering)) {
//         ...                                       // widgets, from shell/widgets.hpp and Dear ImGui
//         renderer.draw(camera);
//         shell.show(renderer.output(), place);
//         shell.end_frame();
//     }
#pragma once

#include <functional>

#include "shell/canvas.hpp"
#include "shell/swapchain.hpp"
#include "shell/widgets.hpp"
#include "shell/window.hpp"

namespace lambent::shell {

struct ShellDesc {
    std::string title;
    VkExtent2D size{1280, 720};
    std::optional<uint32_t> device;  // none for the fastest
};

class Shell {
public:
    // Throws host::Error if there is no display. There is one shell at a time.
    explicit Shell(const ShellDesc& desc);

    const std::shared_ptr<const host::Device>& device() const { return device_; }
    void set_title(const std::string& title) { glfwSetWindowTitle(window_.handle(), title.c_str()); }

    // Starts a frame of widgets, or returns false once closed. It sleeps while the window is minimised, and until
    // the user does something unless `busy`.
    bool begin_frame(bool busy);
    // Stretches a display image over `place`, under this frame's widgets. The image has been drawn to.
    // It is read until the GPU has finished the frame: see wait.
    void show(const host::OutputImage& image, const Rect& place, VkFilter filter = VK_FILTER_LINEAR);
    void end_frame();
    // Returns once the GPU is idle. Call it before resizing or destroying an image that has been shown.
    void wait() const;

    // The pixels of the window that `place` covers, which on a HiDPI screen may be more than its size.
    VkRect2D pixels_of(const Rect& place) const;
    // Seconds since the user last touched the mouse or a key.
    double idle_s() const { return glfwGetTime() - last_event_s_; }
    // Whether there is input that this frame had no room for. Slow work should let it pass first.
    bool input_waiting() const { return window_.has_events(); }
    // Where the mouse has been since the frame before. Dear ImGui sees only the last place.
    const std::vector<glm::vec2>& mouse_path() const { return window_.mouse_path(); }
    void move_mouse(glm::vec2 position, bool pressed) { window_.move_mouse(position, pressed); }
    // The files dropped on the window since the last call.
    std::vector<std::filesystem::path> take_dropped() { return window_.take_dropped(); }
    // Writes the window as the last frame left it, as a PNG.
    void save_screenshot(const std::filesystem::path& path) const;

    // Asked when the user closes the window. A program with unsaved work returns false, and later calls close.
    std::function<bool()> may_close = [] { return true; };
    void request_close() { glfwSetWindowShouldClose(window_.handle(), GLFW_TRUE); }
    void close() { closed_ = true; }

private:
    struct Gui {
        explicit Gui(const Window& window);
        Gui(const Gui&) = delete;
        Gui& operator=(const Gui&) = delete;
        ~Gui();
    };

    void wait_for_events(bool busy);
    void follow_window();

    Window window_;
    std::shared_ptr<const host::Device> device_;
    Gui gui_;
    Swapchain swapchain_;
    std::optional<Canvas> canvas_;
    std::optional<Picture> picture_;
    float content_scale_ = 0.0f;
    double last_event_s_ = 0.0;
    int frames_owed_ = 1;
    bool closed_ = false;
};

}  // namespace lambent::shell
