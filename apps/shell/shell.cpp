#include "shell/shell.hpp"

#include <backends/imgui_impl_glfw.h>

#include <glm/common.hpp>

#include "host/error.hpp"
#include "io/file.hpp"
#include "io/image.hpp"

namespace lambent::shell {
namespace {

// Dear ImGui takes this many frames to show all that follows from an event, such as a new window's size.
constexpr int frames_per_event = 3;

std::shared_ptr<const host::Device> open_device(std::optional<uint32_t> index) {
    uint32_t count = 0;
    const char** extensions = glfwGetRequiredInstanceExtensions(&count);
    if (extensions == nullptr) throw host::Error("no Vulkan driver can draw to a window; install mesa-vulkan-drivers");
    return std::make_shared<host::Device>(
        host::DeviceDesc{.index = index,
                         .instance_extensions = {extensions, extensions + count},
                         .extend = [](const host::PhysicalDevice&, host::DeviceFeatures& features) {
                             features.extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
                         }});
}

// For the shortcuts of text fields. The layout can change at any time.
void follow_keyboard_layout() {
    for (const auto& [shortcut_key, letter] : {std::pair(ImGuiKey_A, GLFW_KEY_A),
                                               {ImGuiKey_C, GLFW_KEY_C},
                                               {ImGuiKey_V, GLFW_KEY_V},
                                               {ImGuiKey_X, GLFW_KEY_X},
                                               {ImGuiKey_Y, GLFW_KEY_Y},
                                               {ImGuiKey_Z, GLFW_KEY_Z}}) {
        ImGui::GetIO().KeyMap[shortcut_key] = key_in_layout(letter);
    }
}

}  // namespace

Shell::Gui::Gui(const Window& window) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForVulkan(window.handle(), /*install_callbacks=*/false);
}

Shell::Gui::~Gui() {
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

Shell::Shell(const ShellDesc& desc)
    : window_(desc.title, desc.size), device_(open_device(desc.device)), gui_(window_), swapchain_(*device_, window_) {}

void Shell::wait_for_events(bool busy) {
    const bool hidden = window_.extent().width == 0 || window_.extent().height == 0;
    if (!hidden && (busy || frames_owed_ > 0 || window_.has_events() || swapchain_.stale())) {
        glfwPollEvents();
    } else {
        glfwWaitEvents();
        frames_owed_ = frames_per_event;
    }
}

void Shell::follow_window() {
    if (window_.content_scale() != content_scale_) {
        content_scale_ = window_.content_scale();
        canvas_.reset();
        apply_theme(content_scale_, ImGui::GetIO().DisplayFramebufferScale.x);
        canvas_.emplace(*device_);
    }
    canvas_.value().resize(pixels_of({{0.0f, 0.0f}, to_glm(ImGui::GetIO().DisplaySize)}).extent);
}

bool Shell::begin_frame(bool busy) {
    ImGuiIO& io = ImGui::GetIO();
    do {
        if (closed_) return false;
        if (!glfwWindowShouldClose(window_.handle())) wait_for_events(busy);
        if (glfwWindowShouldClose(window_.handle())) {
            glfwSetWindowShouldClose(window_.handle(), GLFW_FALSE);
            closed_ = may_close();
            // The question that keeps it open must be seen.
            if (!closed_ && glfwGetWindowAttrib(window_.handle(), GLFW_ICONIFIED)) glfwRestoreWindow(window_.handle());
            frames_owed_ = frames_per_event;
        }
    } while (closed_ || window_.extent().width == 0 || window_.extent().height == 0);

    ImGui_ImplGlfw_NewFrame();
    // After a sleep, a key that has only just gone down must not seem to have been held all along.
    io.DeltaTime = std::min(io.DeltaTime, 0.1f);
    follow_window();
    follow_keyboard_layout();
    // The widgets describe the work of the frame before, so one more follows the last busy one.
    frames_owed_ = std::max(frames_owed_ - 1, busy ? 1 : 0);
    if (window_.feed_events()) {
        last_event_s_ = glfwGetTime();
        frames_owed_ = frames_per_event;
    }
    picture_.reset();
    ImGui::NewFrame();
    return true;
}

VkRect2D Shell::pixels_of(const Rect& place) const {
    const glm::vec2 scale = to_glm(ImGui::GetIO().DisplayFramebufferScale);
    const auto pixel_at = [&](glm::vec2 point) { return glm::ivec2(glm::round(point * scale)); };
    const glm::ivec2 end = glm::max(pixel_at(to_glm(ImGui::GetIO().DisplaySize)), 1);
    const glm::ivec2 first = glm::clamp(pixel_at(place.corner), glm::ivec2(0), end - 1);
    const glm::uvec2 size = glm::clamp(pixel_at(place.corner + place.size), first + 1, end) - first;
    return {{first.x, first.y}, {size.x, size.y}};
}

void Shell::show(const host::OutputImage& image, const Rect& place, VkFilter filter) {
    picture_ = Picture{image.target(), pixels_of(place), filter};
}

void Shell::end_frame() {
    ImGui::Render();
    const Canvas& canvas = canvas_.value();
    swapchain_.present(canvas.image().target(), [&](VkCommandBuffer commands) { canvas.draw(commands, picture_); });
}

void Shell::wait() const {
    host::check(vkQueueWaitIdle(device_->queue()), "finish submitted work");
}

void Shell::save_screenshot(const std::filesystem::path& path) const {
    if (io::extension_of(path) != ".png") io::refuse("{}: a screenshot's name must end in .png", path.string());
    const host::OutputImage& image = canvas_.value().image();
    io::write_png(path, {image.target().extent.width, image.target().extent.height, image.read_display()});
}

}  // namespace lambent::shell
