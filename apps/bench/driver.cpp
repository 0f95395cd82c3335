#include "bench/driver.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "host/commands.hpp"
#include "host/error.hpp"

namespace lambent::bench {
namespace {

host::Owned<VkQueryPool> create_timestamps(const host::Device& device, uint32_t count) {
    const VkQueryPoolCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, .queryType = VK_QUERY_TYPE_TIMESTAMP, .queryCount = count};
    VkQueryPool pool = VK_NULL_HANDLE;
    host::check(vkCreateQueryPool(device.handle(), &info, nullptr, &pool), "create a query pool");
    return {pool, vkDestroyQueryPool, device.handle()};
}

void wait_for_earlier_batch(VkCommandBuffer commands) {
    const VkMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                  .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                                  .dstAccessMask = VK_ACCESS_SHADER_WRITE_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1,
                         &barrier, 0, nullptr, 0, nullptr);
}

}  // namespace

void DriverFeatures::request(const host::PhysicalDevice& physical, host::DeviceFeatures& features) {
    // This extension depends on the others, and guarantees the features.
    if (!physical.has_extension(VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME)) return;
    features.enable_structures();
    features.extensions.push_back(VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME);
    pipeline_ = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR,
                 .pNext = features.vulkan12.pNext,
                 .rayTracingPipeline = VK_TRUE};
    features.vulkan12.pNext = &pipeline_;
}

DriverTracer::DriverTracer(const host::Device& device, const std::vector<Triangle>& triangles, const host::Buffer& rays)
    : device_(device),
      rays_(rays),
      ray_count_(static_cast<uint32_t>(rays.size_bytes() / sizeof(lmb_ray))),
      scene_(device, triangles),
      pipeline_(device),
      distances_(device, sizeof(float) * ray_count_,
                 VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT) {}

std::vector<double> DriverTracer::time(uint32_t batches) const {
    const uint32_t count = 2 * batches;
    const host::Owned<VkQueryPool> pool = create_timestamps(device_, count);
    host::run_now(device_, [&](VkCommandBuffer commands) {
        vkCmdResetQueryPool(commands, pool, 0, count);
        for (uint32_t batch = 0; batch < batches; ++batch) {
            wait_for_earlier_batch(commands);
            vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool, 2 * batch);
            pipeline_.record(commands, {scene_.address(), rays_.address(), distances_.address()}, ray_count_);
            vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool, 2 * batch + 1);
        }
    });

    std::vector<uint64_t> ticks(count);
    host::check(vkGetQueryPoolResults(device_.handle(), pool, 0, count, count * sizeof(uint64_t), ticks.data(),
                                      sizeof(uint64_t), VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
                "read timestamps");
    constexpr uint64_t valid_bits = (uint64_t{1} << 36) - 1;  // the fewest that Vulkan allows
    const double tick_ms = 1e-6 * device_.physical().properties.limits.timestampPeriod;
    std::vector<double> milliseconds;
    for (size_t i = 0; i < ticks.size(); i += 2) {
        milliseconds.push_back(tick_ms * static_cast<double>((ticks[i + 1] - ticks[i]) & valid_bits));
    }
    return milliseconds;
}

double agreement(std::span<const lmb_ray> rays, std::span<const lmb_hit> hits, std::span<const float> distances) {
    // Rounding grows with the coordinates, and more where a ray grazes its triangle.
    constexpr float tolerance = 1e-3f;
    size_t agreeing = 0;
    for (size_t i = 0; i < rays.size(); ++i) {
        if (hits[i].t < 0.0f || distances[i] < 0.0f) {
            agreeing += hits[i].t < 0.0f && distances[i] < 0.0f;
        } else {
            const float reach_m = glm::length(glm::make_vec3(rays[i].origin)) + hits[i].t;
            agreeing += std::abs(hits[i].t - distances[i]) <= tolerance * reach_m;
        }
    }
    return static_cast<double>(agreeing) / static_cast<double>(rays.size());
}

}  // namespace lambent::bench
