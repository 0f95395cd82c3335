// All that the user can ask of the viewer: console commands, and the menus, keys and dropped files that run them.
#include <glm/gtc/type_ptr.hpp>

#include "cli/shot/picture_files.hpp"
#include "cli/shot/values.hpp"
#include "io/file.hpp"
#include "view/render_command.hpp"
#include "view/toon_panel.hpp"
#include "view/viewer.hpp"

namespace lambent::view {
namespace {

using Text = const std::string&;

// `name`, or if that is empty a name that overwrites nothing.
std::filesystem::path png_path(Text name) {
    std::filesystem::path path = name.empty() ? cli::free_path("lambent-%03d.png") : std::filesystem::path(name);
    if (io::extension_of(path) != ".png") io::refuse("{}: the name must end in .png", name);
    io::check_writable(path);
    return path;
}

}  // namespace

void Viewer::greet_scene() {
    const std::filesystem::path& path = session_.stage().desc().scene.path;
    shell_.set_title(path.filename().string() + " - Lambent");
    camera_.fit_scene();
    editor_.fit_scene();
    debugger_.unpin();
    console_.print("opened " + path.string());
    for (Text note : session_.stage().notes()) console_.print(note);
}

void Viewer::open_dropped(const std::filesystem::path& path) {
    const std::string extension = io::extension_of(path);
    const bool is_panorama = extension == ".hdr" || extension == ".exr";
    console_.run((extension == ".toml" ? "load " : is_panorama ? "sky " : "open ") + absolute(path).string());
}

void Viewer::add_file_commands() {
    const auto open = [this](Text path) {
        shell_.wait();
        session_.open(path);
        greet_scene();
    };
    const auto load = [this](Text path) {
        session_.options().load(path);
        console_.print("loaded " + path);
    };
    const auto save = [this](Text path) {
        if (io::extension_of(path) != ".toml") io::refuse("{}: the name must end in .toml", path);
        session_.options().save(path);
        console_.print("saved " + path);
    };
    // A command that has `write` make a PNG, once the picture is sharp.
    const auto capture = [this](const std::function<void(const std::filesystem::path&)>& write) {
        return [=, this](Text name) {
            waiting_.emplace_back([=, this] {
                const std::filesystem::path path = png_path(name);
                write(path);
                console_.print("saved " + path.string());
            });
        };
    };
    const auto write_window = [this](const std::filesystem::path& path) { shell_.save_screenshot(path); };
    const auto write_picture = [this](const std::filesystem::path& path) {
        if (session_.picture() == nullptr) io::refuse("there is no picture to export");
        cli::PictureFiles(path).write(*session_.picture());
    };
    const auto copy = [this](Text) {
        std::vector<io::Setting> settings = session_.render_settings();
        std::erase_if(settings, [](const io::Setting& setting) { return setting.name.starts_with("debug.pixel"); });
        const std::string command =
            render_command(session_.stage().desc(), settings, session_.size(), session_.time_s());
        ImGui::SetClipboardText(command.c_str());
        console_.print("copied " + command);
    };
    console_.add("open", {"FILE", fmt::format("Open a {} file", io::model_formats), open, shell::suggest_files});
    console_.add("load", {"FILE.toml", "Replace the options with a file's", load, shell::suggest_files});
    console_.add("save", {"FILE.toml", "Save the options, for load or --config", save, shell::suggest_files});
    console_.add("screenshot", {"[FILE.png]", "Save the window", capture(write_window), shell::suggest_files});
    console_.add("export", {"[FILE.png]", "Save the picture alone", capture(write_picture), shell::suggest_files});
    console_.add("copy", {"", "Copy this view as a `lambent render` command", copy});
    console_.add("quit", {"", "Close the viewer", [this](Text) { shell_.request_close(); }});
}

void Viewer::add_scene_commands() {
    const auto camera = [this](Text text) { session_.set_camera(cli::parse_camera(text)); };
    const auto cameras = [this](Text) {
        return session_.has_scene() ? session_.stage().models().front().camera_names() : shell::Words();
    };
    const auto sun = [this](Text text) { session_.set_sun(cli::parse_sun(text)); };
    const auto sky = [this](Text text) { session_.set_sky(cli::parse_sky(text)); };
    console_.add("camera", {"CAMERA", "Go to a camera by name, or to EX,EY,EZ:TX,TY,TZ[:FOV]", camera, cameras});
    console_.add("sun", {"X,Y,Z:R,G,B", "Set the added sun's direction and irradiance", sun});
    console_.add("sky", {"R,G,B|FILE", "Set the sky's radiance or panorama", sky, shell::suggest_files});
}

void Viewer::add_editor_commands() {
    const auto announce = [this](Text name) {
        just_selected_ = true;
        console_.print("selected " + name);
    };
    // The debugger finds what is under the mouse.
    const auto select = [=, this](Text name) {
        if (!name.empty()) return announce(editor_.select(name));
        const bool was_on = debugger_.on();
        debugger_.pin();
        session_.pacer().repaint();
        waiting_.emplace_back([=, this] {
            const std::optional<lmb_pixel_report> report = debugger_.report();
            debugger_.set_on(was_on);
            announce(editor_.select(report ? report->instance : 0));
        });
    };
    const auto time = [this](Text text) { session_.set_time(cli::parse_number(text, 0.0, 1e6)); };
    const auto move = [this](Text text) { editor_.set_offset(cli::parse_point(text)); };
    const auto color = [this](Text text) { editor_.set_color(cli::parse_color(text, "R,G,B")); };
    const auto emission = [this](Text text) { editor_.set_emission(cli::parse_color(text, "R,G,B")); };
    console_.add("play",
                 {"", "Play or pause the animation", [this](Text) { session_.set_playing(!session_.playing()); }});
    console_.add("time", {"T", "Go to T seconds in the animation", time});
    console_.add("select", {"[NAME]", "Select an object or a lamp by name, or the object under the mouse", select,
                            [this](Text) { return editor_.names(); }});
    console_.add("move", {"X,Y,Z", "Put the selection this many metres from its own place", move});
    console_.add("color", {"R,G,B", "Set the base colour of the selection's material", color});
    console_.add("emission", {"R,G,B", "Set the radiance that it emits", emission});

    const auto toon = [this](Text text) {
        const io::Setting setting = cli::parse_setting(toon_override(text));
        session_.options().set(setting.name, setting.value);
        console_.print(fmt::format("{} = {}", setting.name, setting.value));
    };
    const auto express = [this](Text text) { session_.set_expressions(cli::parse_expressions(text)); };
    const auto faces = [this](Text) {
        return session_.has_scene() ? session_.stage().expression_names() : shell::Words();
    };
    console_.add_family(toon_override(""));
    console_.add("toon", {"MATERIAL.FIELD=VALUE", "Override a toon value; an empty one undoes that", toon});
    console_.add("expression", {"[NAME[=WEIGHT],...]", "Set the avatars' expressions", express, faces});
}

void Viewer::add_debugger_commands() {
    const auto pin = [this](Text text) {
        const size_t comma = text.find(',');
        if (!text.empty() && comma == std::string::npos) io::refuse("expected X,Y, not '{}'", text);
        const auto number = [](Text digits) { return cli::parse_count(digits, 0, UINT32_MAX); };
        text.empty() ? debugger_.pin() : debugger_.pin({number(text.substr(0, comma)), number(text.substr(comma + 1))});
        const glm::uvec2 pixel = debugger_.pixel(session_.size());
        console_.print(fmt::format("pinned {},{}", pixel.x, pixel.y));
    };
    const auto explain = [this](Text) {
        debugger_.set_on(true);
        waiting_.emplace_back([this] {
            const std::optional<lmb_pixel_report> report = debugger_.report();
            if (!report) io::refuse("there is no pixel to explain");
            console_.print(fmt::format("explaining {},{}\n{}", report->x, report->y, report->table));
        });
    };
    const auto focus = [this](Text) {
        const std::optional<lmb_pixel_report> report = debugger_.report();
        if (!report || report->instance == 0) io::refuse("inspect a surface first: press I and point at it");
        camera_.focus(glm::make_vec3(report->position));
        if (debugger_.pinned()) debugger_.pin({session_.size().width / 2, session_.size().height / 2});
    };
    console_.add("pin", {"[X,Y]", "Pin the pixel debugger under the mouse, or to a pixel", pin});
    console_.add("unpin", {"", "Let it follow the mouse again", [this](Text) { debugger_.unpin(); }});
    console_.add("explain", {"", "Print the inspected pixel's report", explain});
    console_.add("focus", {"", "Orbit the inspected point", focus});
}

void Viewer::add_actions() {
    const auto run = [this](const char* line) { return [=, this] { console_.run(line); }; };
    const auto prompt = [this](const char* start) { return [=, this] { console_panel_.prompt(start); }; };
    const auto help = [this] {
        console_.run("help");
        console_panel_.prompt();
    };
    actions_ = {
        {"File", "Open a scene...", "Ctrl+O", GLFW_KEY_O, prompt("open ")},
        {"File", "Load options...", "Ctrl+L", GLFW_KEY_L, prompt("load ")},
        {"File", "Save options...", "Ctrl+S", GLFW_KEY_S, prompt("save ")},
        {"File", "Screenshot", "F12", GLFW_KEY_F12, run("screenshot")},
        {"File", "Export the picture", "Ctrl+E", GLFW_KEY_E, run("export")},
        {"File", "Copy as a render command", "Ctrl+C", GLFW_KEY_C, run("copy")},
        {"File", "Quit", "Ctrl+Q", GLFW_KEY_Q, run("quit")},
        {"View", "Orbit or fly", "O", GLFW_KEY_O, [this] { camera_.toggle_mode(); }},
        {"View", "Back to the first view", "Home", GLFW_KEY_HOME, [this] { session_.reset_camera(); }},
        {"View", "Show or hide the sidebar", "H", GLFW_KEY_H, [this] { show_sidebar_ = !show_sidebar_; }},
        {"View", "Play or pause", "Space", GLFW_KEY_SPACE, run("play")},
        {"Pixel", "Inspect", "I", GLFW_KEY_I, [this] { debugger_.set_on(!debugger_.on()); }},
        {"Pixel", "Pin or let go", "P", GLFW_KEY_P, [this] { console_.run(debugger_.pinned() ? "unpin" : "pin"); }},
        {"Pixel", "Orbit this point", "F", GLFW_KEY_F, run("focus")},
        {"Help", "Console and its commands", "F1", GLFW_KEY_F1, help},
    };
}

}  // namespace lambent::view
