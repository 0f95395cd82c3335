#include "host/device.hpp"

#include <dlfcn.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <numeric>
#include <utility>

#include "host/buffer.hpp"
#include "host/commands.hpp"
#include "host/error.hpp"

static bool fail_next_submission = false;

// Stands between this program and the loader's function.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): Vulkan's names are in another style
VkResult vkQueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo* submits, VkFence fence) {
    if (std::exchange(fail_next_submission, false)) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    return reinterpret_cast<PFN_vkQueueSubmit>(dlsym(RTLD_NEXT, "vkQueueSubmit"))(queue, count, submits, fence);
}

namespace lambent::host {
namespace {

using testing::Each;

PhysicalDevice device_of(VkPhysicalDeviceType type, uint32_t api_version = VK_API_VERSION_1_2) {
    return {.properties = {.apiVersion = api_version, .deviceType = type}, .compute_family = 0};
}

TEST(Fastest, PrefersTheFirstUsableDeviceOfTheFastestKind) {
    const std::vector devices{
        device_of(VK_PHYSICAL_DEVICE_TYPE_CPU), device_of(VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, VK_API_VERSION_1_1),
        device_of(VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU), device_of(VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU)};
    EXPECT_EQ(fastest(devices), &devices[2]);
    EXPECT_EQ(fastest({devices[1]}), nullptr);
}

TEST(Device, RefusesAnIndexPastTheLast) {
    EXPECT_THROW(Device({.index = 1000}), io::InputError);
}

TEST(Device, IsCreatedWithTheCallersExtensions) {
    const auto extend = [](const PhysicalDevice& physical, DeviceFeatures& features) {
        EXPECT_FALSE(physical.has_extension("VK_NONE_such"));
        features.extensions.push_back("VK_NONE_such");
    };
    EXPECT_THROW(Device({.extend = extend}), Error);
}

class ValidatedDevice : public testing::Test {
protected:
    Device device{{.validate = true}};
};

TEST_F(ValidatedDevice, BufferReturnsWhatWasUploaded) {
    std::vector<uint32_t> items(1000);
    std::iota(items.begin(), items.end(), 7u);
    Buffer buffer(device, items.size() * sizeof(uint32_t), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    buffer.upload(items);
    EXPECT_EQ(buffer.download<uint32_t>(), items);

    items.push_back(0);
    EXPECT_THROW(buffer.upload(items), Error);
    EXPECT_EQ(validation_message_count(), 0u);
}

TEST_F(ValidatedDevice, RingSurvivesAFailedRecording) {
    const Buffer buffer(device, 64, 0);
    CommandRing ring(device);
    for (uint32_t i = 0; i <= frames_in_flight; ++i) {
        EXPECT_THROW(ring.submit([](VkCommandBuffer) { throw Error("refused"); }), Error);
        ring.submit([](VkCommandBuffer) {});
    }
    ring.submit([&](VkCommandBuffer commands) { vkCmdFillBuffer(commands, buffer.handle(), 0, VK_WHOLE_SIZE, 5); });
    EXPECT_THAT(buffer.download<uint32_t>(), Each(5u));
    EXPECT_EQ(validation_message_count(), 0u);
}

TEST_F(ValidatedDevice, RingSurvivesAFailedSubmission) {
    CommandRing ring(device);
    for (uint32_t i = 0; i <= frames_in_flight; ++i) {
        fail_next_submission = true;
        EXPECT_THROW(ring.submit([](VkCommandBuffer) {}), Error);
        ring.wait();
        ring.submit([](VkCommandBuffer) {});
    }
}

void write_twice_without_a_barrier() {
    const Device device({.validate = true});
    const Buffer buffer(device, 64, 0);
    run_now(device, [&](VkCommandBuffer commands) {
        vkCmdFillBuffer(commands, buffer.handle(), 0, VK_WHOLE_SIZE, 1);
        vkCmdFillBuffer(commands, buffer.handle(), 0, VK_WHOLE_SIZE, 2);
    });
}

// Without this, silence in every other test could mean that nothing was listening.
TEST(ValidationDeathTest, MissingBarrierFailsTheProgram) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");  // a driver's threads do not survive a bare fork
    EXPECT_EXIT((write_twice_without_a_barrier(), std::exit(0)), testing::ExitedWithCode(1), "WRITE-AFTER-WRITE");
}

}  // namespace
}  // namespace lambent::host
