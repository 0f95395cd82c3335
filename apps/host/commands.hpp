// Command buffers, used in turn so that recording overlaps the GPU's work.
#pragma once

#include <array>
#include <functional>

#include "host/device.hpp"

namespace lambent::host {

inline constexpr uint32_t frames_in_flight = 2;

using Record = std::function<void(VkCommandBuffer)>;

class CommandRing {
public:
    explicit CommandRing(const Device& device);
    CommandRing(const CommandRing&) = delete;
    CommandRing& operator=(const CommandRing&) = delete;
    ~CommandRing();  // waits

    // Waits for the submission `frames_in_flight` before this one, then records and submits.
    // If it throws, nothing is submitted and the ring stays usable.
    void submit(const Record& record, VkSemaphore signal = VK_NULL_HANDLE);
    // Returns once everything submitted has finished.
    void wait() const;

private:
    struct Slot {
        VkCommandBuffer commands = VK_NULL_HANDLE;
        Owned<VkFence> finished;
        bool submitted = false;  // otherwise nothing will signal the fence
    };

    void wait_for(const Slot& slot) const;

    const Device& device_;
    Owned<VkCommandPool> pool_;
    std::array<Slot, frames_in_flight> slots_;
    uint64_t submissions_ = 0;
};

// Later commands, and the CPU, see the writes of all earlier ones.
void full_barrier(VkCommandBuffer commands);

// Records, submits and waits. The commands see all earlier writes; later commands and the CPU see theirs.
void run_now(const Device& device, const Record& record);

}  // namespace lambent::host
