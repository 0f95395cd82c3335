// `lambent paint`: a window in which a 2D scene is painted and lit.
#pragma once

#include "bench/features.hpp"
#include "cli/shot/shot2d.hpp"
#include "paint/brushes.hpp"
#include "shell/console_panel.hpp"
#include "shell/menus.hpp"
#include "shell/option_panel.hpp"
#include "shell/shell.hpp"

namespace lambent::paint {

enum class Tool { brush, line, rectangle, eraser, lamp };

class Editor {
public:
    explicit Editor(const cli::Shot2dDesc& desc);
    // If it throws, it first rescues any unsaved work and says where.
    void run();
    // In place of run: uses each feature as a user would, and reports the times.
    std::string rehearse(const bench::FeatureJob& job);

private:
    struct Answer {
        const char* name;  // its first letter is its key
        std::function<void()> run;
    };
    struct Question {
        std::string text;
        std::vector<Answer> answers;
    };

    // False once the window is closed.
    bool frame(bool may_sleep);

    // editor.cpp: the picture, and the mouse on it.
    void start_on(Document document, std::optional<std::filesystem::path> folder);
    void draw_picture_area(const shell::Rect& area);
    void use_tool(glm::ivec2 pixel, bool erasing);
    void place_lamp(glm::ivec2 pixel, bool erasing);
    void draw_overlays(const shell::Rect& place);
    lmb2d_lamp lamp_at(glm::ivec2 pixel) const;
    void send_changes(bool with_cursor_light);
    void render();

    // commands.cpp: the console, menus and keys.
    void add_commands();
    void add_actions();
    // Asks before it replaces another scene, or a resampled one's original. `then` runs once the scene is saved.
    void save(const std::string& folder, const std::function<void()>& then = {});
    void export_picture(const std::filesystem::path& path);
    // Adds the answer Cancel.
    void ask(Question question);
    // Runs `action` now, or once the user has said what is to become of unsaved work.
    void after_asking(const std::function<void()>& action);

    // panels.cpp
    void draw_sidebar(const shell::Rect& place);
    void draw_tool_rows();
    void draw_view_rows();
    void draw_sky_rows();
    void draw_status(const shell::Rect& place);
    void draw_question();

    bool freehand() const { return tool_ == Tool::brush || tool_ == Tool::eraser; }
    Paint& paint() { return paints_[static_cast<size_t>(material_)]; }

    Document document_;  // first, so that a bad scene is refused before a window opens
    host::Renderer2d renderer_;
    shell::Options options_;
    shell::Shell shell_;
    shell::Console console_{options_};
    shell::ConsolePanel console_panel_{console_};
    shell::OptionPanel option_panel_;
    std::vector<shell::Action> actions_;

    std::optional<std::filesystem::path> folder_;
    std::optional<Question> question_;
    std::string title_;

    Tool tool_ = Tool::brush;
    Material material_ = Material::light;
    std::array<Paint, 4> paints_{{{Material::light, {1.0f, 0.8f, 0.55f}, 4.0f},
                                  {Material::wall, {0.7f, 0.7f, 0.7f}},
                                  {Material::fog, {0.85f, 0.9f, 1.0f}, 0.25f},
                                  {Material::glass, {0.3f, 0.8f, 0.5f}, 1.0f}}};
    int width_px_ = 8;
    bool cursor_light_ = false;
    bool show_rays_ = false;
    std::optional<glm::ivec2> hovered_;
    std::optional<glm::ivec2> anchor_;  // where the stroke's next piece starts
    glm::ivec2 dragged_to_{0};

    // All that the picture depends on besides pixels, as of the latest solve.
    std::tuple<uint64_t, std::vector<std::byte>, std::optional<glm::ivec2>> solved_for_;
    uint32_t solves_left_ = 0;
    bool has_picture_ = false;
    double solve_ms_ = 0.0;
};

}  // namespace lambent::paint
