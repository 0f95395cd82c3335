#include "paint/document.hpp"

#include <algorithm>
#include <utility>

#include "cli/shot/picture_files.hpp"

namespace lambent::paint {
namespace {

// The oldest steps are forgotten once the history holds this many pixels, which take 36 bytes each.
constexpr size_t max_remembered_cells = size_t{1} << 24;

template <class Pixel>
Pixel read_layer(const std::vector<Pixel>& layer, size_t index, Pixel blank) {
    return layer.empty() ? blank : layer[index];
}

// A layer is made only once something is painted on it, since fog and glass double the solver's work.
template <class Pixel>
void write_layer(std::vector<Pixel>& layer, size_t size, size_t index, Pixel value, Pixel blank) {
    if (layer.empty() && value == blank) return;
    layer.resize(size, blank);
    layer[index] = value;
}

}  // namespace

Document::Document(io::Scene2d scene, Opened opened) : scene_(std::move(scene)), opened_(opened) {}

Cell Document::at(glm::ivec2 pixel) const {
    const size_t index = index_of(pixel);
    const Cell blank;
    return {read_layer(scene_.emission, index, blank.emission), read_layer(scene_.solid, index, blank.solid),
            read_layer(scene_.fog, index, blank.fog), read_layer(scene_.glass, index, blank.glass)};
}

void Document::write(glm::ivec2 pixel, const Cell& cell) {
    const size_t size = index_of({0, scene_.size.y});
    const size_t index = index_of(pixel);
    const Cell blank;
    write_layer(scene_.emission, size, index, cell.emission, blank.emission);
    write_layer(scene_.solid, size, index, cell.solid, blank.solid);
    write_layer(scene_.fog, size, index, cell.fog, blank.fog);
    write_layer(scene_.glass, size, index, cell.glass, blank.glass);
    dirty_ = {glm::min(dirty_.low, pixel), glm::max(dirty_.high, pixel + 1)};
}

void Document::set(glm::ivec2 pixel, const Cell& cell) {
    if (pixel != glm::clamp(pixel, glm::ivec2(0), scene_.size - 1) || at(pixel) == cell) return;
    draft_.cells.emplace_back(pixel, at(pixel));
    write(pixel, cell);
}

void Document::set_lighting(const io::Lighting2d& lighting) {
    if (!draft_.lighting) draft_.lighting = scene_.lighting;
    scene_.lighting = lighting;
}

// Latest first, since a step may have changed a pixel more than once.
void Document::swap_with(Step& step) {
    std::ranges::reverse(step.cells);
    for (auto& [pixel, cell] : step.cells) write(pixel, std::exchange(cell, at(pixel)));
    if (step.lighting) std::swap(*step.lighting, scene_.lighting);
}

void Document::commit() {
    if (draft_.cells.empty() && !draft_.lighting) return;
    draft_.state = std::exchange(state_, ++last_state_);
    undo_.push_back(std::exchange(draft_, {}));
    redo_.clear();

    size_t cells = 0;
    for (const Step& step : undo_) cells += step.cells.size();
    for (; cells > max_remembered_cells && undo_.size() > 1; undo_.pop_front()) cells -= undo_.front().cells.size();
}

void Document::discard_draft() {
    swap_with(draft_);
    draft_ = {};
}

bool Document::move(std::deque<Step>& from, std::deque<Step>& to) {
    commit();
    if (from.empty()) return false;
    Step& step = to.emplace_back(std::move(from.back()));
    from.pop_back();
    swap_with(step);
    std::swap(step.state, state_);
    return true;
}

bool Document::undo() {
    return move(undo_, redo_);
}

bool Document::redo() {
    return move(redo_, undo_);
}

bool Document::unsaved() const {
    return opened_ != Opened::as_saved || state_ != saved_state_ || !draft_.cells.empty() || draft_.lighting;
}

void Document::save(const std::filesystem::path& folder) {
    commit();
    io::write_scene2d(folder, scene_);
    saved_state_ = state_;
    opened_ = Opened::as_saved;
}

std::optional<std::filesystem::path> Document::rescue(std::initializer_list<std::filesystem::path> places) {
    undo_.clear();
    redo_.clear();
    for (const std::filesystem::path& place : places) {
        try {
            const std::filesystem::path folder = absolute(cli::free_path(place / "lambent-rescued-%03d"));
            io::write_scene2d(folder, scene_);
            return folder;
        } catch (const std::exception&) {
            continue;
        }
    }
    return std::nullopt;
}

Box Document::take_dirty() {
    return std::exchange(dirty_, {});
}

}  // namespace lambent::paint
