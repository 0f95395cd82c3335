// Rendering some frames of a sequence so that they join the others, which another run has rendered or will.
#pragma once

#include <array>
#include <vector>

#include "cli/shot/picture_files.hpp"
#include "cli/shot/timeline.hpp"

namespace lambent::cli {

struct SequenceDesc {
    std::optional<TimeSpan> range;                // from its start until its end, or the sequence's
    std::optional<std::array<uint32_t, 2>> part;  // K of N equal parts, counting from 1
    bool resume = false;                          // keep the frames whose files are whole
    std::optional<uint32_t> lead_in;              // frames

    bool partial() const { return range || part || resume; }
};

// For each frame of the timeline, whether it is in the range and the part. Refuses a range that holds none.
std::vector<bool> frames_asked_for(const Timeline& timeline, const SequenceDesc& desc);

// Clears the frames that `files` already has. Refuses one of another size, as it is from another shot.
void clear_finished(std::vector<bool>& frames, const PictureFiles& files, VkExtent2D size);

// A frame's light and exposure depend on the frames before it, so a lead-in is drawn before each wanted one.
std::vector<bool> frames_to_draw(const std::vector<bool>& wanted, const Timeline& timeline, const SequenceDesc& desc);

}  // namespace lambent::cli
