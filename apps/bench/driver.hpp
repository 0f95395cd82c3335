// The driver's own ray tracer (VK_KHR_ray_tracing_pipeline), which is the yardstick for Lambent's.
#pragma once

#include "bench/world_triangles.hpp"
#include "host/buffer.hpp"

namespace lambent::bench {

// For host::DeviceDesc::extend. It must stay where it is until the device has been made.
class DriverFeatures {
public:
    // Switches on ray-tracing pipelines, if the device has them.
    void request(const host::PhysicalDevice& physical, host::DeviceFeatures& features);
    bool available() const { return pipeline_.rayTracingPipeline; }

private:
    VkPhysicalDeviceRayTracingPipelineFeaturesKHR pipeline_{};
};

// The loader exports no extension's functions.
#define LAMBENT_DEVICE_FUNCTION(device, name) \
    reinterpret_cast<PFN_##name>(vkGetDeviceProcAddr((device).handle(), #name))

// The device's properties struct of the given type.
template <class Properties>
Properties query_properties(const host::Device& device, VkStructureType type) {
    Properties properties{.sType = type};
    VkPhysicalDeviceProperties2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &properties};
    vkGetPhysicalDeviceProperties2(device.physical().handle, &all);
    return properties;
}

inline VkDeviceSize align_up(VkDeviceSize value, VkDeviceSize alignment) {
    return (value + alignment - 1) / alignment * alignment;
}

// The triangles in the driver's fastest arrangement: one opaque mesh, built for tracing speed, under one instance.
class DriverScene {
public:
    DriverScene(const host::Device& device, const std::vector<Triangle>& triangles);

    VkDeviceAddress address() const { return top_.address; }

private:
    struct Structure {
        host::Buffer storage;
        host::Owned<VkAccelerationStructureKHR> handle;
        VkDeviceAddress address = 0;
    };

    static Structure build(const host::Device& device, const VkAccelerationStructureGeometryKHR& geometry,
                           uint32_t primitives);
    static Structure build_bottom(const host::Device& device, const std::vector<Triangle>& triangles);
    static Structure build_top(const host::Device& device, VkDeviceAddress bottom);

    Structure bottom_;
    Structure top_;
};

// Reads lmb_rays, and writes a float for each: the distance to its closest hit, or -1.
class DriverPipeline {
public:
    struct Addresses {
        VkDeviceAddress scene;
        VkDeviceAddress rays;
        VkDeviceAddress distances;
    };

    explicit DriverPipeline(const host::Device& device);

    void record(VkCommandBuffer commands, const Addresses& addresses, uint32_t ray_count) const;

private:
    void create_pipeline();
    void create_binding_table();

    const host::Device& device_;
    host::Owned<VkPipelineLayout> layout_;
    host::Owned<VkPipeline> pipeline_;
    std::optional<host::Buffer> binding_table_;
    std::array<VkStridedDeviceAddressRegionKHR, 3> regions_{};  // ray generation, miss, hit
};

class DriverTracer {
public:
    // `rays` is full of lmb_rays, has a device address, and outlives this object.
    DriverTracer(const host::Device& device, const std::vector<Triangle>& triangles, const host::Buffer& rays);

    // Traces the rays `batches` times, back to back, and returns each batch's milliseconds.
    std::vector<double> time(uint32_t batches) const;
    // Of the latest batch.
    std::vector<float> distances() const { return distances_.download<float>(); }

private:
    const host::Device& device_;
    const host::Buffer& rays_;
    uint32_t ray_count_;
    DriverScene scene_;
    DriverPipeline pipeline_;
    host::Buffer distances_;
};

// The fraction of the rays that both tracers miss, or hit at the same distance but for rounding.
double agreement(std::span<const lmb_ray> rays, std::span<const lmb_hit> hits, std::span<const float> distances);

}  // namespace lambent::bench
