#pragma once

#include <span>
#include <vector>

#include "gpu/graph.hpp"

namespace lambent::gpu {

// What one acceleration structure is built over.
struct StructureInput {
    std::vector<VkAccelerationStructureGeometryKHR> geometries;
    uint count;  // of primitives in each
};

// The driver's acceleration structures, built together in one buffer. A kernel that binds this gets the first.
class Structures : public Resource {
public:
    // `often` prefers a quick build to quick rays.
    Structures(Graph& graph, std::span<const StructureInput> inputs, bool often);

    // Whether `build` can take these in place of the inputs that it was made for.
    bool fits(std::span<const StructureInput> inputs) const;
    // `source` is the buffer that the inputs point into.
    static void build(Graph& graph, const std::shared_ptr<Structures>& target, std::span<const StructureInput> inputs,
                      const Buffer& source);
    VkDeviceAddress address(size_t index) const { return members_[index].address; }

    // The structures that this one's instances name.
    std::vector<std::shared_ptr<Resource>> below;

private:
    struct Member {
        Owned<VkAccelerationStructureKHR> handle;
        VkDeviceAddress address;
        VkDeviceSize scratch_offset;
        size_t geometries;
        uint count;
    };
    VkAccelerationStructureBuildGeometryInfoKHR describe(const StructureInput& input) const;

    bool often_;
    VkDeviceSize scratch_bytes_ = 0;
    Buffer scratch_;  // kept if `often`
    Buffer storage_;
    std::vector<Member> members_;
};

VkDeviceAddress address_of(const Device& device, const Buffer& buffer);

}  // namespace lambent::gpu
