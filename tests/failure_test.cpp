// Missing features, small limits, running out of memory and a lost device, all through what the host lends.
#include <gmock/gmock.h>

#include <cstdlib>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <map>

#include "tracing.hpp"

namespace {

// While it is above 0, it counts this thread's allocations down to one that fails.
thread_local int allocations_to_failure = 0;

}  // namespace

[[gnu::noinline]] void* operator new(size_t bytes, const std::nothrow_t&) noexcept {
    return allocations_to_failure > 0 && --allocations_to_failure == 0 ? nullptr
                                                                       : std::malloc(std::max<size_t>(bytes, 1));
}
[[gnu::noinline]] void* operator new(size_t bytes) {
    if (void* memory = operator new(bytes, std::nothrow)) return memory;
    throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, size_t) noexcept {
    std::free(memory);
}

namespace lambent::test {
namespace {

using testing::HasSubstr;

// What the mocked driver does differently.
struct Sabotage {
    int calls_to_failure = 0;
    VkResult failure = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    std::string_view missing_function;
    bool scalar_layout = true;
    uint32_t storage_range = UINT32_MAX;
    uint32_t storage_buffers = UINT32_MAX;
} sabotage;

template <auto* function>
struct Fallible;
template <class... Args, VkResult(VKAPI_PTR* function)(Args...)>
struct Fallible<function> {
    static inline int calls = 0;
    static VKAPI_ATTR VkResult VKAPI_CALL call(Args... args) {
        ++calls;
        return sabotage.calls_to_failure > 0 && --sabotage.calls_to_failure == 0 ? sabotage.failure : function(args...);
    }
};

template <class Function>
PFN_vkVoidFunction untyped(Function* function) {
    return reinterpret_cast<PFN_vkVoidFunction>(function);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL mocked_device_function(VkDevice device, const char* name) {
#define FALLIBLE(function) \
    { #function, untyped(Fallible <function>::call) }
    static const std::map<std::string_view, PFN_vkVoidFunction> fallible{FALLIBLE(vkAllocateMemory),
                                                                         FALLIBLE(vkMapMemory),
                                                                         FALLIBLE(vkCreateBuffer),
                                                                         FALLIBLE(vkBindBufferMemory),
                                                                         FALLIBLE(vkCreateBufferView),
                                                                         FALLIBLE(vkCreateImage),
                                                                         FALLIBLE(vkBindImageMemory),
                                                                         FALLIBLE(vkCreateImageView),
                                                                         FALLIBLE(vkCreateSampler),
                                                                         FALLIBLE(vkCreateShaderModule),
                                                                         FALLIBLE(vkCreateComputePipelines),
                                                                         FALLIBLE(vkCreatePipelineLayout),
                                                                         FALLIBLE(vkCreateDescriptorSetLayout),
                                                                         FALLIBLE(vkCreateDescriptorPool),
                                                                         FALLIBLE(vkAllocateDescriptorSets),
                                                                         FALLIBLE(vkCreateQueryPool),
                                                                         FALLIBLE(vkGetQueryPoolResults),
                                                                         FALLIBLE(vkCreatePipelineCache)};
    if (name == sabotage.missing_function) return nullptr;
    return fallible.contains(name) ? fallible.at(name) : vkGetDeviceProcAddr(device, name);
}

VKAPI_ATTR void VKAPI_CALL mocked_features(VkPhysicalDevice device, VkPhysicalDeviceFeatures2* features) {
    vkGetPhysicalDeviceFeatures2(device, features);
    static_cast<VkPhysicalDeviceVulkan12Features*>(features->pNext)->scalarBlockLayout = sabotage.scalar_layout;
}

VKAPI_ATTR void VKAPI_CALL mocked_properties(VkPhysicalDevice device, VkPhysicalDeviceProperties* properties) {
    vkGetPhysicalDeviceProperties(device, properties);
    properties->limits.maxStorageBufferRange =
        std::min(properties->limits.maxStorageBufferRange, sabotage.storage_range);
    properties->limits.maxPerStageDescriptorStorageBuffers =
        std::min(properties->limits.maxPerStageDescriptorStorageBuffers, sabotage.storage_buffers);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL mocked_instance_function(VkInstance instance, const char* text) {
    const std::string_view name = text;
    if (name == "vkGetDeviceProcAddr") return untyped(mocked_device_function);
    if (name == "vkGetPhysicalDeviceFeatures2") return untyped(mocked_features);
    if (name == "vkGetPhysicalDeviceProperties") return untyped(mocked_properties);
    return vkGetInstanceProcAddr(instance, text);
}

void mocked(lmb_device_desc& desc, lmb_device_extras&) {
    desc.get_instance_proc_addr = mocked_instance_function;
}

class Failures : public testing::Test {
protected:
    void TearDown() override { sabotage = {}; }

    // Its picture under `camera` is 1 / pi.
    static void add_scene(Rig& rig) {
        lmb_material_desc textured = lambertian(0.5f);
        textured.base_color_texture.texture = rig.texture({2, 2}, std::vector<uint8_t>(16, 255), true);
        rig.check(rig.context().mark_moving(rig.add(Shape().ground(4), textured)));
        rig.light(sun({0, -1, 0}, 2.0f));
    }
    template <class Call>
    static void expect_error(const Call& call, const char* cause) {
        EXPECT_THAT(call, testing::ThrowsMessage<std::exception>(HasSubstr(cause)));
    }
    // The result itself, where a Rig would throw.
    lmb_result record(Rig& rig) const {
        host::CommandRing ring(rig.renderer.device());
        try {
            ring.submit([&](VkCommandBuffer commands) {
                const lmb_result result = rig.context().record_frame(
                    {sizeof(lmb_frame), commands, camera, rig.renderer.output().target(), 0.01f});
                if (result != LMB_OK) throw lmb_result{result};
            });
        } catch (const lmb_result& result) {
            return result;
        }
        return LMB_OK;
    }

    const lmb_camera camera = look_down(1.0);
};

TEST_F(Failures, WhatTheDeviceLacksIsNamed) {
    sabotage = {.scalar_layout = false};
    expect_error([] { Rig({4, 4}, mocked); }, "lacks scalarBlockLayout");
    sabotage = {.missing_function = "vkCmdDispatch"};
    expect_error([] { Rig({4, 4}, mocked); }, "no vkCmdDispatch");
    sabotage = {.storage_buffers = 4};
    expect_error([&] { Rig({4, 4}, mocked).draw(camera); }, "storage buffers, but");
    expect_error(
        [] {
            Rig({4, 4}, [](lmb_device_desc& desc, auto&) { desc.device = VK_NULL_HANDLE; });
        },
        "null handle");
    expect_error([] { Rig({4, 4}, [](lmb_device_desc& desc, auto&) { desc.queue_family = 99; }); }, "queue family 99");
    expect_error(
        [] {
            Rig({4, 4}, [](lmb_device_desc& desc, auto&) { desc.frames_in_flight = 0; });
        },
        "frames_in_flight");

    Rig rig({4, 4}, [](auto&, lmb_device_extras& extras) { extras.ray_query = 0; });
    add_scene(rig);
    EXPECT_EQ(record(rig.set("tracer", "ray_query")), LMB_ERROR_UNSUPPORTED);
    EXPECT_THAT(rig.context().last_error(), HasSubstr("VK_KHR_ray_query"));
    EXPECT_CLOSE(rig.set("tracer", "compute").set("method", "none").draw(camera).mean(), 1.0 / pi, 1e-3);
}

TEST_F(Failures, ANewLightingOptionReusesTheMemoryOfTheOld) {
    Rig rig({16, 16}, mocked);
    add_scene(rig);
    int& allocations = Fallible<vkAllocateMemory>::calls;
    allocations = 0;
    const double before = rig.draw(camera, 2).mean();
    rig.renderer.finish();
    const int at_first = std::exchange(allocations, 0);
    EXPECT_EQ(rig.set("field.smoothing", "1").draw(camera, 2).mean(), before);
    EXPECT_LT(allocations, at_first / 10);
}

// The validation layer reports whatever leaks.
TEST_F(Failures, AnyVulkanCallMayRunOutOfMemory) {
    for (const int call : {1, 2, 3}) {
        sabotage = {.calls_to_failure = call};
        expect_error([] { Rig({4, 4}, mocked); }, "out of memory");
    }
    Rig rig({4, 4}, mocked);
    add_scene(rig);
    rig.check(rig.context().set_memory_budget(UINT64_MAX));  // so that there is no spare memory to make room with
    int call = 0;
    for (lmb_result result = LMB_ERROR_OUT_OF_MEMORY; result != LMB_OK;) {
        ASSERT_EQ(result, LMB_ERROR_OUT_OF_MEMORY) << rig.context().last_error();
        sabotage.calls_to_failure = ++call;
        result = record(rig);
    }
    EXPECT_GT(call, 200);
    sabotage = {};
    EXPECT_CLOSE(rig.draw(camera).mean(), 1.0 / pi, 1e-3);
    // Now in a frame that follows others.
    for (call = 1; call < 12; ++call) {
        sabotage.calls_to_failure = call;
        EXPECT_EQ(record(rig), LMB_ERROR_OUT_OF_MEMORY);
        EXPECT_CLOSE(rig.draw(camera, 3).mean(), 1.0 / pi, 1e-3);
    }
}

TEST_F(Failures, LostDeviceStaysLost) {
    Rig rig({4, 4}, mocked);
    add_scene(rig.set("method", "none"));
    rig.draw(camera, 2);
    sabotage = {.calls_to_failure = 1, .failure = VK_ERROR_DEVICE_LOST};
    for (int frame = 0; frame < 2; ++frame) {
        EXPECT_EQ(record(rig), LMB_ERROR_DEVICE_LOST);
        EXPECT_THAT(rig.context().last_error(), HasSubstr("lost"));
    }
    EXPECT_EQ(rig.context().frames_finished(), LMB_ERROR_DEVICE_LOST);
}

TEST_F(Failures, EditThatRunsOutOfMemoryChangesNothing) {
    Rig rig({4, 4});
    add_scene(rig.set("method", "none"));
    lmb::Context& context = rig.context();
    const auto persist = [&](const auto& edit) {
        for (int failing = 1;; ++failing) {
            allocations_to_failure = failing;
            const lmb_result result = edit();
            allocations_to_failure = 0;
            if (result == LMB_OK) break;
            ASSERT_EQ(result, LMB_ERROR_OUT_OF_MEMORY) << context.last_error();
            ASSERT_STREQ(context.last_error(), "out of memory");
        }
    };
    const Shape roof = Shape().quad({-2, 1, 2}, {4, 0, 0}, {0, 0, -4});
    const std::array<uint8_t, 4> grey{51, 51, 51, 255};
    lmb_material_desc desc = lambertian(1.0f);
    desc.name = "a name too long for a small string";
    lmb_mesh_part part{sizeof(part), 0, 4, 2, roof.indices.data(), glm::value_ptr(roof.positions[0])};
    lmb_mesh mesh = 0;
    lmb_instance instance = 0;
    lmb_light light = 0;
    persist([&] {
        return context.add_texture({sizeof(lmb_texture_desc), 1, 1, grey.data()}, desc.base_color_texture.texture);
    });
    persist([&] { return context.add_material(desc, part.material); });
    persist([&] { return context.add_mesh(desc.name, {&part, 1}, mesh); });
    persist([&] { return context.add_instance(mesh, lmb::Matrix(glm::value_ptr(identity), 16), instance); });
    persist([&] { return context.add_light(sun({0, -1, 0}, 3.0f), light); });
    EXPECT_THAT((std::array{desc.base_color_texture.texture, part.material, mesh, instance, light}), testing::Each(2u));
    EXPECT_CLOSE(rig.settle(camera).mean(), 0.2 * 5.0 / pi, 1e-3);

    desc.emission[0] = 1.0f;
    persist([&] { return context.set_material(part.material, desc); });
    persist([&] { return context.remove_light(light); });
    persist([&] { return context.remove_instance(instance); });
    persist([&] { return context.remove_mesh(mesh); });
    persist([&] { return context.remove_material(part.material); });
    persist([&] { return context.remove_texture(desc.base_color_texture.texture); });
    EXPECT_CLOSE(rig.settle(camera).mean(), 1.0 / pi, 1e-3);

    for (int failing = 1; failing < 400; failing += 7) {
        allocations_to_failure = failing;
        lmb_context* made = lmb_create_context();
        const bool failed = std::exchange(allocations_to_failure, 0) == 0;
        EXPECT_EQ(made == nullptr, failed);
        lmb_destroy_context(made);
    }
}

TEST_F(Failures, TreesMayExceedTheStorageRangeAndArraysThatDoSaySo) {
    sabotage = {.storage_range = 1 << 20};
    Rig rig({4, 4}, mocked);
    add_scene(rig.set("method", "none"));
    Shape tiles;
    for (int i = 0; i < 100; ++i) tiles.quad({static_cast<float>(i), -1, 0}, {1, 0, 0}, {0, 0, 1});
    const lmb_mesh mesh = rig.mesh(tiles, lambertian(0.5f));
    lmb_instance last = 0;
    for (int i = 0; i < 250; ++i) last = rig.place(mesh, glm::translate(identity, {0.0, 0.0, i}));  // 2.3 MiB of leaves
    rig.draw(camera);
    rig.move(last, identity);
    EXPECT_CLOSE(rig.draw(camera).mean(), 1.0 / pi, 1e-3);

    tiles.positions.resize(70000);
    tiles.uvs.clear();
    const lmb_mesh large = rig.mesh(tiles, lambertian(0.5f));
    EXPECT_EQ(record(rig), LMB_ERROR_UNSUPPORTED);
    EXPECT_THAT(rig.context().last_error(), testing::ContainsRegex("3 MiB for its vertices, but .* allows 1 MiB"));
    rig.check(rig.context().remove_mesh(large));
    EXPECT_CLOSE(rig.draw(camera).mean(), 1.0 / pi, 1e-3);
}

// Gives each resource a place some way into memory of its own.
struct OffsetAllocator {
    static VkResult allocate(void* user, const lmb_allocation_request* request, lmb_allocation* allocation) {
        auto& self = *static_cast<OffsetAllocator*>(user);
        if (self.full) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
        VkMemoryRequirements needs = request->requirements;
        const VkDeviceSize offset = 64 * needs.alignment;
        needs.size += offset;
        host::Owned<VkDeviceMemory> memory =
            self.device->allocate(needs, request->required, request->preferred, request->flags);
        *allocation = {memory, offset};
        if (request->required & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) {
            vkMapMemory(self.device->handle(), memory, offset, VK_WHOLE_SIZE, 0, &allocation->mapped);
        }
        self.live.emplace(allocation->memory, std::move(memory));
        return VK_SUCCESS;
    }
    static void release(void* user, const lmb_allocation* allocation) {
        EXPECT_EQ(static_cast<OffsetAllocator*>(user)->live.erase(allocation->memory), 1u);
    }

    const host::Device* device = nullptr;
    std::map<VkDeviceMemory, host::Owned<VkDeviceMemory>> live;
    bool full = false;
};

TEST_F(Failures, HostsAllocatorServesEverythingAndGetsItAllBack) {
    OffsetAllocator allocator;
    {
        Rig rig({4, 4}, [&](lmb_device_desc&, lmb_device_extras& extras) {
            extras.allocate = OffsetAllocator::allocate;
            extras.release = OffsetAllocator::release;
            extras.user = &allocator;
        });
        allocator.device = &rig.renderer.device();
        add_scene(rig.set("method", "none"));
        allocator.full = true;
        EXPECT_EQ(record(rig), LMB_ERROR_OUT_OF_MEMORY);
        EXPECT_THAT(rig.context().last_error(), testing::ContainsRegex("needs .* MiB beside .* has .* MiB in all"));
        allocator.full = false;
        EXPECT_CLOSE(rig.draw(camera).mean(), 1.0 / pi, 1e-3);
        EXPECT_GT(allocator.live.size(), 20u);
    }
    EXPECT_TRUE(allocator.live.empty());
}

TEST_F(Failures, BudgetIsKeptToAndLighterSettingsGetWithinIt) {
    Rig rig({4, 4});
    add_scene(rig);
    constexpr uint64_t budget = 2 << 20;
    rig.check(rig.context().set_memory_budget(budget));
    EXPECT_EQ(record(rig), LMB_ERROR_OUT_OF_MEMORY);
    EXPECT_THAT(rig.context().last_error(), HasSubstr("the budget is 2.0 MiB"));
    EXPECT_CLOSE(rig.set("method", "none").draw(camera).mean(), 1.0 / pi, 1e-3);
    EXPECT_LE(rig.renderer.take_stats().back().gpu_memory_bytes, budget);
}

}  // namespace
}  // namespace lambent::test
