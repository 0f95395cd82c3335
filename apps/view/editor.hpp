// Selects an object or a light of the scene, moves it, and edits its materials. Edits last until the scene is closed.
#pragma once

#include "shell/console.hpp"
#include "view/panels.hpp"

namespace lambent::view {

class Editor {
public:
    explicit Editor(Session& session) : session_(session) {}

    // Lists the things of a scene that has just been opened.
    void fit_scene();
    shell::Words names() const;
    // Each returns the thing's name. These and the edits throw io::InputError and change nothing if they cannot be
    // done.
    std::string select(const std::string& name);
    std::string select(lmb_instance instance);

    // From where the file and its animation put the selection.
    void set_offset(const glm::dvec3& offset);
    // Of the selected object's chosen material, and so of all objects that share it.
    void set_color(const glm::vec3& color);
    void set_emission(const glm::vec3& radiance);

    // A refused edit goes to the console.
    void draw_panel(shell::Console& console);

private:
    struct Thing {
        std::string name;
        size_t model;
        size_t index;           // among the model's instances or lights
        lmb_instance instance;  // 0 for a light
    };
    std::string select_thing(size_t thing);
    const Thing& selected() const;
    const io::PlacedModel& model() const { return session_.stage().models()[selected().model]; }
    uint32_t chosen_material() const;
    void draw_material(shell::Console& console);

    Session& session_;
    std::vector<Thing> things_;
    std::optional<size_t> selected_;
    std::vector<uint32_t> materials_;  // of the selection, among its model's
    size_t material_ = 0;              // among those
    float drag_step_m_ = 0.01f;
    Tint emission_;
};

}  // namespace lambent::view
