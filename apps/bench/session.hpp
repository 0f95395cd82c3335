// What a benchmark of a scene begins with: a device, and an amount of work that suits it.
#pragma once

#include "bench/bench.hpp"

namespace lambent::bench {

struct Session {
    std::string device_name;
    VkExtent2D size{};
    uint32_t warmup = 0;
    uint32_t frames = 0;
};

// Opens the job's device and attaches its renderer. Refuses a device that cannot time its work.
Session open_session(const Job& job, host::DeviceDesc desc = {});

// Every choice of the option "method" but the path tracer, whose frames are samples of one picture.
std::vector<std::string> real_time_methods(lmb::Context& context);

// Reports progress through the job's callback, in steps of equal weight.
class Progress {
public:
    Progress(const Job& job, uint64_t total_steps) : job_(job), total_steps_(total_steps) {}

    void advance(uint64_t steps) {
        done_steps_ += steps;
        if (job_.on_progress) job_.on_progress(static_cast<float>(done_steps_) / static_cast<float>(total_steps_));
    }

private:
    const Job& job_;
    uint64_t total_steps_;
    uint64_t done_steps_ = 0;
};

}  // namespace lambent::bench
