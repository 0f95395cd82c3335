// The menu bar, and the keys that stand for its items.
#pragma once

#include <span>

#include "shell/console.hpp"
#include "shell/widgets.hpp"

namespace lambent::shell {

struct Action {
    const char* menu;
    const char* name;
    const char* keys;  // as shown; Ctrl is needed if it begins so
    int key;           // GLFW's
    std::function<void()> run;
};

// Runs the actions that are chosen or, if `keys`, typed. Their failures go to the console.
inline void draw_menus(std::span<const Action> actions, Console& console, bool keys = true) {
    for (const Action& action : actions) {
        if (keys && shortcut(action.key, std::string_view(action.keys).starts_with("Ctrl")))
            console.attempt(action.run);
    }
    if (!ImGui::BeginMainMenuBar()) return;
    for (const Action& action : actions) {
        if (!ImGui::BeginMenu(action.menu)) continue;  // a second call adds to the same menu
        if (ImGui::MenuItem(action.name, action.keys)) console.attempt(action.run);
        ImGui::EndMenu();
    }
    ImGui::EndMainMenuBar();
}

}  // namespace lambent::shell
