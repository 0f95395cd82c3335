// The scene being painted, and its history. It needs no window and no GPU.
#pragma once

#include <climits>
#include <deque>

#include "io/scene2d.hpp"

namespace lambent::paint {

// One pixel of every layer.
struct Cell {
    glm::vec4 emission{0.0f, 0.0f, 0.0f, 1.0f};
    glm::u8vec4 solid{0};
    glm::u8vec4 fog{0};
    glm::u8vec4 glass{0};

    bool operator==(const Cell&) const = default;
};

// Includes `low` and excludes `high`.
struct Box {
    glm::ivec2 low{INT_MAX};
    glm::ivec2 high{0};

    bool empty() const { return low.x >= high.x; }
};

// How a scene differs from the one in its folder when it is opened.
enum class Opened { as_saved, edited, resampled };

// Changes gather in a draft, which becomes one step of the history when it is committed.
class Document {
public:
    explicit Document(io::Scene2d scene, Opened opened = Opened::as_saved);

    const io::Scene2d& scene() const { return scene_; }
    Cell at(glm::ivec2 pixel) const;

    // Pixels outside the scene are left out.
    void set(glm::ivec2 pixel, const Cell& cell);
    void set_lighting(const io::Lighting2d& lighting);
    // A draft that changed nothing leaves no step.
    void commit();
    void discard_draft();

    // Each commits the draft first, and returns whether there was a step to take.
    bool undo();
    bool redo();

    // Whether it differs from what its folder holds.
    bool unsaved() const;
    // Whether its folder still holds it at another size.
    bool resampled() const { return opened_ == Opened::resampled; }
    void save(const std::filesystem::path& folder);
    // Saves to a new folder in the first of `places` that can take it, and returns that. It first forgets the history,
    // as memory may have run out.
    std::optional<std::filesystem::path> rescue(std::initializer_list<std::filesystem::path> places);

    // The box around the pixels that have changed since the last call.
    Box take_dirty();

private:
    // What it takes to get to the neighbouring state. Taking the step turns it into the step back.
    struct Step {
        std::vector<std::pair<glm::ivec2, Cell>> cells;
        std::optional<io::Lighting2d> lighting;
        uint64_t state = 0;
    };

    size_t index_of(glm::ivec2 pixel) const { return size_t{1} * pixel.y * scene_.size.x + pixel.x; }
    void write(glm::ivec2 pixel, const Cell& cell);
    void swap_with(Step& step);
    bool move(std::deque<Step>& from, std::deque<Step>& to);

    io::Scene2d scene_;
    Opened opened_;  // as_saved after a save
    Step draft_;
    std::deque<Step> undo_;
    std::deque<Step> redo_;
    Box dirty_;
    uint64_t state_ = 0;  // each commit makes a new one
    uint64_t last_state_ = 0;
    uint64_t saved_state_ = 0;
};

}  // namespace lambent::paint
