#include "view/editor.hpp"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <map>

#include "shell/widgets.hpp"
#include "view/toon_panel.hpp"

namespace lambent::view {
namespace {

// A drop-down list of `count` names. Returns the one that the user has just picked.
std::optional<size_t> pick_row(const char* name, size_t count, std::optional<size_t> current,
                               const std::function<std::string(size_t)>& name_at) {
    shell::label(name);
    if (!ImGui::BeginCombo(fmt::format("##{}", name).c_str(), current ? name_at(*current).c_str() : ""))
        return std::nullopt;
    std::optional<size_t> picked;
    for (size_t i = 0; i < count; ++i) {
        if (ImGui::Selectable(fmt::format("{}##{}", name_at(i), i).c_str(), current == i)) picked = i;
    }
    ImGui::EndCombo();
    return picked;
}

}  // namespace

void Editor::fit_scene() {
    things_.clear();
    selected_.reset();
    std::map<std::string, size_t> uses;
    const auto unique = [&](const std::string& name, const std::string& fallback) {
        const std::string& base = name.empty() ? fallback : name;
        const size_t use = ++uses[base];
        return use == 1 ? base : fmt::format("{} ({})", base, use);
    };
    const std::vector<io::PlacedModel>& models = session_.stage().models();
    for (size_t m = 0; m < models.size(); ++m) {
        const io::Model& file = models[m].model();
        for (size_t i = 0; i < file.lights.size(); ++i) {
            if (file.lights[i].desc.type == LMB_LIGHT_SUN) continue;  // it has no place to move from
            things_.push_back({unique(file.nodes[file.lights[i].node].name, "light"), m, i, 0});
        }
        for (size_t i = 0; i < file.instances.size(); ++i) {
            const io::Instance& instance = file.instances[i];
            things_.push_back({unique(file.nodes[instance.node].name, file.meshes[instance.mesh].name), m, i,
                               models[m].instances()[i]});
        }
    }
    // A drag of a thousand pixels crosses the scene.
    const io::Bounds bounds = models.front().bounds();
    if (!bounds.empty()) drag_step_m_ = static_cast<float>(glm::distance(bounds.min, bounds.max) / 1000.0);
}

shell::Words Editor::names() const {
    shell::Words words;
    for (const Thing& thing : things_) words.push_back(thing.name);
    return words;
}

std::string Editor::select_thing(size_t thing) {
    selected_ = thing;
    materials_.clear();
    material_ = 0;
    if (selected().instance == 0) return selected().name;
    const io::Model& file = model().model();
    for (const io::MeshPart& part : file.meshes[file.instances[selected().index].mesh].parts) {
        if (part.material && std::ranges::count(materials_, *part.material) == 0) materials_.push_back(*part.material);
    }
    return selected().name;
}

std::string Editor::select(const std::string& name) {
    const auto thing = std::ranges::find(things_, name, &Thing::name);
    if (thing == things_.end()) io::refuse("no object or lamp is named '{}'; Tab lists them", name);
    return select_thing(thing - things_.begin());
}

std::string Editor::select(lmb_instance instance) {
    const auto thing = std::ranges::find(things_, instance, &Thing::instance);
    if (instance == 0 || thing == things_.end()) io::refuse("there is no object there");
    return select_thing(thing - things_.begin());
}

const Editor::Thing& Editor::selected() const {
    if (!selected_) io::refuse("nothing is selected: Ctrl-click an object, or use `select NAME`");
    return things_[*selected_];
}

uint32_t Editor::chosen_material() const {
    const std::string& name = selected().name;
    if (materials_.empty()) io::refuse("'{}' has no material to edit", name);
    return materials_[material_];
}

void Editor::set_offset(const glm::dvec3& offset) {
    const Thing& thing = selected();
    io::PlacedModel& placed = session_.edit(thing.model);
    thing.instance != 0 ? placed.set_instance_offset(thing.index, offset)
                        : placed.set_light_offset(thing.index, offset);
}

void Editor::set_color(const glm::vec3& color) {
    const auto paint = [&](lmb_material_desc& desc) { std::copy_n(glm::value_ptr(color), 3, desc.base_color); };
    session_.edit(selected().model).edit_material(chosen_material(), paint);
}

void Editor::set_emission(const glm::vec3& radiance) {
    const auto light = [&](lmb_material_desc& desc) { std::copy_n(glm::value_ptr(radiance), 3, desc.emission); };
    session_.edit(selected().model).edit_material(chosen_material(), light);
}

void Editor::draw_material(shell::Console& console) {
    const std::vector<io::Material>& all = model().model().materials;
    const auto name_at = [&](size_t i) {
        const std::string& name = all[materials_[i]].name;
        return name.empty() ? fmt::format("material {}", materials_[i]) : name;
    };
    material_ = pick_row("Material", materials_.size(), material_, name_at).value_or(material_);
    const lmb_material_desc& desc = all[chosen_material()].desc;
    glm::vec3 color = glm::make_vec3(desc.base_color);
    shell::label("Colour");
    if (ImGui::ColorEdit3("##base", glm::value_ptr(color), ImGuiColorEditFlags_Float)) {
        console.attempt([&] { set_color(glm::clamp(color, 0.0f, 1.0f)); });
    }
    glm::dvec3 emission = glm::make_vec3(desc.emission);
    if (emission_.edit("Emission", emission)) console.attempt([&] { set_emission(emission); });
    shell::tooltip("Radiance. Every object with this material changes.");
    draw_toon_fields(session_, console, model().materials()[chosen_material()], all[chosen_material()].name);
}

void Editor::draw_panel(shell::Console& console) {
    const auto picked = pick_row("Selected", things_.size(), selected_, [&](size_t i) { return things_[i].name; });
    if (picked) select_thing(*picked);
    if (!selected_) return shell::text("Ctrl-click an object, or choose an object or a lamp here.", shell::colors::dim);
    const Thing& thing = selected();
    glm::vec3 offset = thing.instance != 0 ? model().instance_offset(thing.index) : model().light_offset(thing.index);
    shell::label("Moved by");
    if (ImGui::DragFloat3("##offset", glm::value_ptr(offset), drag_step_m_))
        console.attempt([&] { set_offset(offset); });
    shell::tooltip("Metres along X, Y and Z. Drag a number, or Ctrl-click it to type.");
    if (!materials_.empty()) draw_material(console);
}

}  // namespace lambent::view
