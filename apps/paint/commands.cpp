// The editor's console commands, and the menus and keys that lead to them.
#include "cli/shot/picture_files.hpp"
#include "cli/shot/values.hpp"
#include "paint/editor.hpp"

namespace lambent::paint {

void Editor::ask(Question question) {
    question.answers.push_back({"Cancel", [] {}});
    console_.print(question.text);
    question_ = std::move(question);
}

void Editor::after_asking(const std::function<void()>& action) {
    if (!document_.unsaved()) return action();
    ask({"There is unsaved work. Save it?", {{"Save", [this, action] { save("", action); }}, {"Discard", action}}});
}

void Editor::save(const std::string& folder, const std::function<void()>& then) {
    if (folder.empty() && !folder_) return console_panel_.prompt("save ");
    const std::filesystem::path target = folder.empty() ? folder_.value_or("") : std::filesystem::path(folder);
    const auto write = [this, target, then] {
        document_.save(target);
        folder_ = target;
        console_.print("saved " + target.string());
        if (then) then();
    };
    std::error_code ignored;
    const bool is_open = folder_ && equivalent(*folder_, target, ignored);
    if ((is_open && !document_.resampled()) || !io::holds_scene2d(target)) return write();
    const char* held = is_open ? "this scene at another size" : "another scene";
    ask({fmt::format("{} holds {}. Replace it?", target.string(), held), {{"Replace", write}}});
}

void Editor::export_picture(const std::filesystem::path& path) {
    cli::PictureFiles file(path);
    const host::OutputImage image(renderer_.device(), renderer_.output().target().extent, file.format());
    send_changes(/*with_cursor_light=*/false);
    const bool settled = renderer_.settle({.output = image.target()});
    solved_for_ = {};  // the window's picture is now behind
    file.write(image);
    console_.print("exported " + path.string() + (settled ? "" : ", but " + cli::unsettled_warning()));
}

void Editor::add_commands() {
    using Text = const std::string&;
    const auto open = [this](Text folder) {
        // A bad scene is refused before any question, and read again after it: the answer may save to this very folder.
        if (document_.unsaved()) io::check_scene(io::read_scene2d({folder}));
        after_asking([this, folder] {
            start_on(Document(io::read_scene2d({folder})), folder);
            console_.print("opened " + folder);
        });
    };
    const auto start_new = [this](Text text) {
        const VkExtent2D size = text.empty() ? renderer_.output().target().extent : cli::parse_size(text);
        const io::Scene2d scene{.size = {size.width, size.height}};
        io::check_scene(scene);
        after_asking([this, scene] { start_on(Document(scene), std::nullopt); });
    };
    const auto screenshot = [this](Text path) {
        shell_.save_screenshot(path);
        console_.print("saved " + path);
    };
    console_.add("new", {"[WxH]", "Start an empty scene", start_new});
    console_.add("open", {"DIR", "Open a scene folder", open, shell::suggest_files});
    console_.add("save", {"[DIR]", "Save the scene, or save it to another folder",
                          [this](Text folder) { save(folder); }, shell::suggest_files});
    console_.add("export", {"FILE", "Write the settled picture as .png, .exr or .pfm",
                            [this](Text path) { export_picture(path); }, shell::suggest_files});
    console_.add("screenshot", {"FILE.png", "Write the whole window", screenshot, shell::suggest_files});
    console_.add("undo", {"", "Take back the last change", [this](Text) {
                              if (!document_.undo()) console_.print("there is nothing to undo");
                          }});
    console_.add("redo", {"", "Make it again", [this](Text) {
                              if (!document_.redo()) console_.print("there is nothing to redo");
                          }});
    console_.add("quit", {"", "Close the window", [this](Text) { shell_.request_close(); }});
}

void Editor::add_actions() {
    const auto run = [this](const char* line) { return [this, line] { console_.run(line); }; };
    const auto prompt = [this](const char* start) { return [this, start] { console_panel_.prompt(start); }; };
    const auto pick = [this](Tool tool) { return [this, tool] { tool_ = tool; }; };
    const auto take = [this](Material material) { return [this, material] { material_ = material; }; };
    const auto switch_method = [this] {
        options_.set("method", options_.value("method") == "cascades" ? "holographic" : "cascades");
    };
    actions_ = {
        {"File", "New...", "Ctrl+N", GLFW_KEY_N, prompt("new ")},
        {"File", "Open...", "Ctrl+O", GLFW_KEY_O, prompt("open ")},
        {"File", "Save", "Ctrl+S", GLFW_KEY_S, run("save")},
        {"File", "Save as...", "F2", GLFW_KEY_F2, prompt("save ")},
        {"File", "Export the picture...", "Ctrl+E", GLFW_KEY_E, prompt("export ")},
        {"File", "Quit", "Ctrl+Q", GLFW_KEY_Q, run("quit")},
        {"Edit", "Undo", "Ctrl+Z", GLFW_KEY_Z, run("undo")},
        {"Edit", "Redo", "Ctrl+Y", GLFW_KEY_Y, run("redo")},
        {"Tool", "Brush", "B", GLFW_KEY_B, pick(Tool::brush)},
        {"Tool", "Line", "L", GLFW_KEY_L, pick(Tool::line)},
        {"Tool", "Rectangle", "R", GLFW_KEY_R, pick(Tool::rectangle)},
        {"Tool", "Eraser", "E", GLFW_KEY_E, pick(Tool::eraser)},
        {"Tool", "Lamp", "P", GLFW_KEY_P, pick(Tool::lamp)},
        {"Paint", "Light", "1", GLFW_KEY_1, take(Material::light)},
        {"Paint", "Wall", "2", GLFW_KEY_2, take(Material::wall)},
        {"Paint", "Fog", "3", GLFW_KEY_3, take(Material::fog)},
        {"Paint", "Glass", "4", GLFW_KEY_4, take(Material::glass)},
        {"View", "Light at the cursor", "C", GLFW_KEY_C, [this] { cursor_light_ = !cursor_light_; }},
        {"View", "Rays of the pixel at the cursor", "I", GLFW_KEY_I, [this] { show_rays_ = !show_rays_; }},
        {"View", "Switch the method", "M", GLFW_KEY_M, switch_method},
    };
}

}  // namespace lambent::paint
