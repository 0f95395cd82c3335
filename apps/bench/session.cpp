#include "bench/session.hpp"

#include "io/registry.hpp"

namespace lambent::bench {

Session open_session(const Job& job, host::DeviceDesc desc) {
    if (job.frames == 0u) io::refuse("a benchmark needs at least one timed frame");
    desc.index = job.device;
    job.renderer.attach(std::make_shared<host::Device>(desc));

    const host::PhysicalDevice& physical = job.renderer.device().physical();
    if (!physical.properties.limits.timestampComputeAndGraphics) {
        throw host::Error(physical.name() + " has no timestamps, so its work cannot be timed");
    }
    // A GPU needs millions of rays to fill it, and many frames to raise its clock. A CPU would take minutes over them.
    const bool cpu = physical.is_cpu();
    return {.device_name = physical.name(),
            .size = job.size.value_or(cpu ? VkExtent2D{320, 180} : VkExtent2D{1920, 1080}),
            .warmup = job.warmup.value_or(cpu ? 4 : 120),
            .frames = job.frames.value_or(cpu ? 8 : 300)};
}

std::vector<std::string> real_time_methods(lmb::Context& context) {
    const lmb_option_info option = io::Registry(context).find("method");
    std::vector<std::string> methods(option.choices, option.choices + option.choice_count);
    std::erase(methods, "reference");
    return methods;
}

}  // namespace lambent::bench
