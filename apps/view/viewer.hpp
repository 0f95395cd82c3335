// `lambent view`: the window's layout and its loop are in viewer.cpp, and what the user can ask for in commands.cpp.
#pragma once

#include "bench/features.hpp"
#include "shell/console_panel.hpp"
#include "shell/menus.hpp"
#include "shell/option_panel.hpp"
#include "shell/shell.hpp"
#include "view/camera_control.hpp"
#include "view/editor.hpp"
#include "view/panels.hpp"
#include "view/pixel_debugger.hpp"

namespace lambent::view {

class Viewer {
public:
    explicit Viewer(const cli::ShotDesc& desc);
    void run();
    // In place of run: uses each feature as a user would, on the open scene or else on generated ones, and reports the
    // times.
    std::string rehearse(const bench::FeatureJob& job);

private:
    // False once the window is closed.
    bool frame(bool may_sleep);

    void rehearse_scene(bench::FeatureTable& table, const bench::Scale& scale, const std::string& scene);

    void add_file_commands();
    void add_scene_commands();
    void add_editor_commands();
    void add_debugger_commands();
    void add_actions();
    void open_dropped(const std::filesystem::path& path);
    void greet_scene();

    void draw_sidebar(const shell::Rect& place);
    void draw_scene_tab();
    void draw_picture_area(const shell::Rect& place);
    void render(const shell::Rect& place);
    bool ready_for_waiting();
    void run_waiting();

    Session session_;  // first, so that bad input is refused before a window opens
    shell::Shell shell_;
    shell::Console console_{session_.options()};
    shell::ConsolePanel console_panel_{console_};
    shell::OptionPanel option_panel_;
    CameraControl camera_{session_};
    PixelDebugger debugger_{session_};
    Editor editor_{session_};
    LightPanel light_panel_;

    std::vector<shell::Action> actions_;
    // Requests that wait for a picture of full size, and for the menu that made them to close.
    std::vector<std::function<void()>> waiting_;
    bool just_selected_ = false;
    bool show_sidebar_ = true;
    bool debugger_was_on_ = false;
};

}  // namespace lambent::view
