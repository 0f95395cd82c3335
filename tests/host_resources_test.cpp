// Meshes, skinned vertices and textures in the host's own buffers and images.
#include <gmock/gmock.h>

#include <deque>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/packing.hpp>

#include "host/commands.hpp"
#include "tracing.hpp"

namespace lambent::test {
namespace {

class HostResources : public Tracing {
protected:
    template <class T>
    VkBuffer buffer_of(const std::vector<T>& items) {
        buffers.emplace_back(rig.renderer.device(), items.size() * sizeof(T), 0).upload(items);
        return buffers.back().handle();
    }
    lmb_vertex_streams streams_of(const std::vector<vec3>& positions) {
        return {sizeof(lmb_vertex_streams),
                static_cast<uint32_t>(positions.size()),
                {buffer_of(positions), 0, 0, VK_FORMAT_R32G32B32_SFLOAT}};
    }
    lmb_mesh add(lmb_device_mesh_desc desc, std::vector<lmb_index_range> parts) {
        desc.struct_size = sizeof(desc);
        desc.parts = parts.data();
        desc.part_count = static_cast<uint32_t>(parts.size());
        lmb_mesh mesh = 0;
        rig.check(rig.context().add_device_mesh(desc, mesh));
        return mesh;
    }
    lmb_material material(const lmb_material_desc& desc) {
        lmb_material added = 0;
        rig.check(rig.context().add_material(desc, added));
        return added;
    }
    int disagreements(Embree& embree) {
        std::vector<lmb_ray> rays(3000);
        for (lmb_ray& each : rays) each = ray(in_cube(3.0f), glm::normalize(in_cube(1.0f)));
        const std::vector<lmb_hit> hits = trace(rays);
        EXPECT_GT(hit_share(hits), 0.05);
        return embree.count_disagreements(rays, hits);
    }

    std::deque<host::Buffer> buffers;
};

TEST_F(HostResources, MeshIsTracedAtOnceAndOutlivesItsBuffers) {
    const Shape shape = soup(1001);
    std::vector<uint16_t> indices{9, 9};
    indices.insert(indices.end(), shape.indices.begin(), shape.indices.end());
    const lmb_mesh mesh =
        add({.vertices = streams_of(shape.positions), .indices = {buffer_of(indices), 2, 0, VK_FORMAT_R16_UINT}},
            {{0, 1, 400}, {0, 0, 0}, {0, 1201, 1}, {0, 1204, 600}});
    Embree embree;
    embree.add(shape, identity, rig.place(mesh));
    EXPECT_LE(disagreements(embree), 2);

    buffers.clear();
    const dmat4 turned = glm::rotate(identity, 1.0, dvec3(1, 2, 3));
    embree.add(shape, turned, rig.place(mesh, turned));
    EXPECT_LE(disagreements(embree), 2);
    // A frame that fails frees everything on the GPU.
    rig.check(rig.context().set_memory_budget(1));
    EXPECT_ANY_THROW(rig.draw(look_down(1.0)));
    rig.check(rig.context().set_memory_budget(0));
    EXPECT_LE(disagreements(embree), 2);
}

TEST_F(HostResources, InterleavedQuantisedVerticesGiveTheSameLight) {
    struct Packed {
        uint64_t position;  // halves
        uint32_t normal;
        uint32_t uv;
        uint32_t color;
    };
    const Shape floor = Shape().ground(4);
    const vec3 normal(0.6f, 0.8f, 0.0f);
    std::vector<Packed> packed(1);
    for (const uint32_t i : floor.indices) {
        packed.push_back({glm::packHalf4x16({floor.positions[i], 0.0f}), glm::packSnorm3x10_1x2({normal, 0.0f}),
                          glm::packUnorm2x16(floor.uvs[i]), 0xffcccccc});
    }
    VkBuffer buffer = buffer_of(packed);
    const auto stream = [&](size_t offset, VkFormat format) {
        return lmb_stream{buffer, sizeof(Packed) + offset, sizeof(Packed), format};
    };
    lmb_material_desc halves = lambertian(1.0f);
    halves.base_color_texture.texture = rig.texture({2, 1}, {51, 51, 51, 255, 255, 255, 255, 255}, false);
    rig.place(add({.vertices = {sizeof(lmb_vertex_streams), 6, stream(0, VK_FORMAT_R16G16B16A16_SFLOAT),
                                stream(8, VK_FORMAT_A2B10G10R10_SNORM_PACK32)},
                   .uvs = {stream(12, VK_FORMAT_R16G16_UNORM)},
                   .colors = stream(16, VK_FORMAT_R8G8B8_UNORM)},
                  {{material(halves), 0, 2}}));
    rig.light(sun({0, -1, 0}, 2.0f));
    for (int frame = 0; frame < 4; ++frame) {
        const Picture picture = rig.set("method", "none").draw(look_down(0.5));
        EXPECT_CLOSE(picture.at({8, 13}).x, 0.2 * 0.8 * 2.0 * normal.y / pi, 3e-3) << frame;
        EXPECT_CLOSE(picture.at({40, 13}).x, 0.8 * 2.0 * normal.y / pi, 3e-3) << frame;
    }
}

// Under a square of side 2 at a height of 1, the form factor is 0.5541.
TEST_F(HostResources, EmitterFromABufferLightsTheScene) {
    rig.add(Shape().ground(0.1f), lambertian(0.5f));
    const Shape lamp = Shape().quad({-1, 1, -1}, {2, 0, 0}, {0, 0, 2});
    rig.place(
        add({.vertices = streams_of(lamp.positions), .indices = {buffer_of(lamp.indices), 0, 0, VK_FORMAT_R32_UINT}},
            {{material(lambertian(0.0f, 3.0f)), 0, 2}}));
    EXPECT_CLOSE(rig.set("method", "none").settle(look({0, 0.5, 0.01}, {0, 0, 0}, 2)).mean(), 0.5 * 3.0 * 0.5541, 0.02);
}

TEST_F(HostResources, MeshIsCompletedThoughTheViewThatImportedItPauses) {
    const lmb_camera camera = look({0, 0.5, 0.01}, {0, 0, 0}, 2);
    rig.add(Shape().ground(0.1f), lambertian(0.5f));
    rig.set("method", "none").draw(camera);
    const Shape lamp = Shape().quad({-1, 1, -1}, {2, 0, 0}, {0, 0, 2});
    rig.place(
        add({.vertices = streams_of(lamp.positions), .indices = {buffer_of(lamp.indices), 0, 0, VK_FORMAT_R32_UINT}},
            {{material(lambertian(0.0f, 3.0f)), 0, 2}}));
    Rig minimap(rig, {4, 4});
    minimap.set("method", "none").renderer.draw(camera);
    EXPECT_CLOSE(rig.settle(camera).mean(), 0.5 * 3.0 * 0.5541, 0.02);
}

TEST_F(HostResources, BrokenIndicesAndPositionsDoNoHarm) {
    Shape shape = Shape().ground(2).quad({NAN, 0, 0}, {INFINITY, 0, 0}, {0, 0, 1e30f});
    shape.indices[3] = 0xfffffff0;
    rig.place(
        add({.vertices = streams_of(shape.positions), .indices = {buffer_of(shape.indices), 0, 0, VK_FORMAT_R32_UINT}},
            {{0, 0, 4}}));
    for (int frame = 0; frame < 3; ++frame) {
        const auto hits = trace({ray({0.5f, 1, 0.4f}, {0, -1, 0}), ray({-0.5f, 1, -0.4f}, {0, -1, 0})});
        EXPECT_FLOAT_EQ(hits[0].t, 1.0f);
        EXPECT_EQ(hits[1].instance, 0u);
    }
}

TEST_F(HostResources, StreamsThatCannotBeReadAreRefused) {
    const lmb_vertex_streams good = streams_of(soup(100).positions);
    const lmb_instance instance = rig.place(add({.vertices = good}, {{0, 0, 100}}));
    const auto refused = [&](const auto& spoil, const char* cause) {
        lmb_vertex_streams bad = good;
        spoil(bad);
        EXPECT_THAT(
            [&] {
                add({.vertices = bad}, {{0, 0, 100}});
            },
            testing::ThrowsMessage<std::exception>(testing::HasSubstr(cause)));
        EXPECT_EQ(rig.context().set_vertices(instance, bad), LMB_ERROR_INVALID) << cause;
    };
    refused([](auto& s) { s.positions.buffer = VK_NULL_HANDLE; }, "no positions");
    refused([](auto& s) { s.positions.format = VK_FORMAT_R32G32_SFLOAT; }, "positions cannot have the format");
    refused(
        [](auto& s) {
            s.normals = {s.positions.buffer, 0, 0, VK_FORMAT_D32_SFLOAT};
        },
        "normals cannot have the format");
    refused([](auto& s) { s.positions.stride = 8; }, "stride");
    refused([](auto& s) { s.positions.stride = 6; }, "multiples of 4");
    refused([](auto& s) { s.positions.stride = 4096; }, "its buffer has only");
    refused([](auto& s) { s.positions.offset = ~VkDeviceSize{3}; }, "its buffer has only");
    refused([](auto& s) { s.count = 299; }, "need 300 vertices");
    refused([](auto& s) { s.struct_size = 0; }, "struct_size");
    trace({ray({0, 0, 0}, {0, 1, 0})});
}

TEST_F(HostResources, SkinnedVerticesMoveOneInstanceAndHoldTheirPose) {
    const dvec3 far(0, 100, 0);  // so that the mesh is stored less its centre
    Shape rest = soup(500);
    for (vec3& position : rest.positions) position += far;
    const dmat4 back = glm::translate(identity, -far);
    const lmb_mesh mesh = rig.mesh(rest, lambertian(0.5f));
    const std::array instances{rig.place(mesh, back), rig.place(mesh, back), rig.place(mesh, back)};
    std::array poses{rest, rest, rest};
    for (const size_t posed : {2, 1, 2, 0}) {
        if (posed != 0) {
            for (vec3& position : poses.at(posed).positions) position += in_cube(0.2f);
            rig.check(rig.context().set_vertices(instances.at(posed), streams_of(poses.at(posed).positions)));
        } else {
            rig.check(rig.context().remove_instance(instances[1]));
        }
        Embree embree;
        for (const size_t i : {0, 1, 2}) {
            if (posed != 0 || i != 1) embree.add(poses.at(i), back, instances.at(i));
        }
        // At first two instances coincide, and either may be named.
        if (std::ranges::equal(poses[0].positions, poses[1].positions)) {
            trace({ray({0, 0, 0}, {0, 1, 0})});
        } else {
            EXPECT_LE(disagreements(embree), 6) << posed;
        }
        buffers.clear();
    }
}

// A sampled image whose levels are filled from the CPU.
class HostImage {
public:
    HostImage(const host::Device& device, VkFormat format, VkExtent2D extent, uint32_t levels)
        : device_(device), extent_(extent) {
        const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                     .imageType = VK_IMAGE_TYPE_2D,
                                     .format = format,
                                     .extent = {extent.width, extent.height, 1},
                                     .mipLevels = levels,
                                     .arrayLayers = 1,
                                     .samples = VK_SAMPLE_COUNT_1_BIT,
                                     .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
        VkImage image{};
        host::check(vkCreateImage(device.handle(), &info, nullptr, &image), "create an image");
        image_ = {image, vkDestroyImage, device.handle()};
        VkMemoryRequirements needs;
        vkGetImageMemoryRequirements(device.handle(), image, &needs);
        memory_ = device.allocate(needs, 0);
        host::check(vkBindImageMemory(device.handle(), image, memory_, 0), "bind an image");
        const VkImageViewCreateInfo view_info{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                              .image = image,
                                              .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                              .format = format,
                                              .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, levels, 0, 1}};
        VkImageView view{};
        host::check(vkCreateImageView(device.handle(), &view_info, nullptr, &view), "create a view");
        view_ = {view, vkDestroyImageView, device.handle()};
        desc = {sizeof(desc), view, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL, extent, levels};
    }

    void fill(uint32_t level, const std::vector<uint8_t>& bytes) {
        host::Buffer source(device_, bytes.size(), 0, host::Memory::host);
        source.upload(bytes);
        host::run_now(device_, [&](VkCommandBuffer commands) {
            constexpr VkImageLayout target = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
            change_layout(commands, level, VK_IMAGE_LAYOUT_UNDEFINED, target);
            const VkBufferImageCopy region{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1},
                                           .imageExtent = {extent_.width >> level, extent_.height >> level, 1}};
            vkCmdCopyBufferToImage(commands, source.handle(), image_, target, 1, &region);
            change_layout(commands, level, target, desc.layout);
        });
    }

    lmb_image_texture_desc desc{};

private:
    void change_layout(VkCommandBuffer commands, uint32_t level, VkImageLayout from, VkImageLayout to) const {
        const VkImageMemoryBarrier change{VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          nullptr,
                                          VK_ACCESS_MEMORY_WRITE_BIT,
                                          VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                          from,
                                          to,
                                          VK_QUEUE_FAMILY_IGNORED,
                                          VK_QUEUE_FAMILY_IGNORED,
                                          image_,
                                          {VK_IMAGE_ASPECT_COLOR_BIT, level, 1, 0, 1}};
        vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                             nullptr, 0, nullptr, 1, &change);
    }

    const host::Device& device_;
    VkExtent2D extent_;
    host::Owned<VkDeviceMemory> memory_;
    host::Owned<VkImage> image_;
    host::Owned<VkImageView> view_;
};

// The parameter says whether to own up to descriptor indexing.
class HostImages : public testing::TestWithParam<bool> {
protected:
    void SetUp() override {
        if (GetParam() && !rig.renderer.device().extras().descriptor_indexing) GTEST_SKIP() << "no descriptor indexing";
        rig.set("aov", "albedo");
    }
    lmb_texture add(const HostImage& image) {
        lmb_texture texture = 0;
        rig.check(rig.context().add_image(image.desc, texture));
        return texture;
    }
    // The texture repeats twice over a square of side 2.
    static lmb_material_desc showing(lmb_texture texture) {
        lmb_material_desc material = lambertian(1.0f);
        material.base_color_texture = {texture, 0, {2, 0, 0, 2, -0.5f, -0.5f}};
        return material;
    }
    Picture draw(const lmb_camera& camera) {
        rig.set("aov", "depth").draw(camera);  // which restarts the film
        return rig.set("aov", "albedo").draw(camera);
    }

    Rig rig{{32, 32}, [](lmb_device_desc&, lmb_device_extras& extras) { extras.descriptor_indexing &= GetParam(); }};
};

TEST_P(HostImages, LookLikeTheSameTexelsFromMemory) {
    std::mt19937 random(5);
    std::vector<uint8_t> texels(size_t{4} * 5 * 3);
    std::ranges::generate(texels, [&] { return static_cast<uint8_t>(random()); });
    HostImage image(rig.renderer.device(), VK_FORMAT_R8G8B8A8_SRGB, {5, 3}, 1);
    image.fill(0, texels);
    image.desc.srgb = 1;
    lmb_material material = 0;
    rig.check(rig.context().add_material(lambertian(1.0f), material));
    rig.place(rig.mesh(Shape().ground(2), material));
    for (const lmb_wrap wrap : {LMB_WRAP_REPEAT, LMB_WRAP_CLAMP, LMB_WRAP_MIRROR}) {
        image.desc.wrap_u = wrap;
        image.desc.nearest = wrap == LMB_WRAP_CLAMP;
        lmb_texture copied = 0;
        rig.check(rig.context().add_texture(
            {sizeof(lmb_texture_desc), 5, 3, texels.data(), 1, image.desc.nearest, wrap}, copied));
        rig.check(rig.context().set_material(material, showing(copied)));
        const Picture expected = draw(look_down(0.97));
        rig.check(rig.context().set_material(material, showing(add(image))));
        EXPECT_LT(relative_error(draw(look_down(0.97)), expected), 0.01) << wrap;
    }
}

TEST_P(HostImages, GiveTheirOwnLevelsAndFollowARefresh) {
    constexpr size_t side = 1024;
    HostImage image(rig.renderer.device(), VK_FORMAT_R8G8B8A8_UNORM, {side, side}, 2);
    image.fill(0, std::vector<uint8_t>(4 * side * side, 51));
    image.fill(1, std::vector<uint8_t>(side * side, 102));
    rig.add(Shape().ground(0.1f), lambertian(0.0f), glm::translate(identity, {9.0, 0.0, 0.0}));
    draw(look_down(1.0));
    const uint64_t before = rig.renderer.take_stats().back().gpu_memory_bytes;

    const lmb_texture texture = add(image);
    rig.add(Shape().ground(2), showing(texture));
    EXPECT_CLOSE(draw(look_down(0.001)).mean(), 0.2, 0.005);
    EXPECT_CLOSE(draw(look_down(0.9)).mean(), 0.4, 0.005);
    EXPECT_EQ(rig.renderer.take_stats().back().gpu_memory_bytes < before + side * side, GetParam())
        << "whether it has no copy";

    image.fill(1, std::vector<uint8_t>(side * side, 204));
    rig.check(rig.context().refresh_image(texture));
    EXPECT_CLOSE(draw(look_down(0.9)).mean(), 0.8, 0.005);
    image.desc.mip_levels = 12;
    EXPECT_THAT([&] { add(image); }, testing::ThrowsMessage<std::exception>(testing::HasSubstr("12 mip levels")));
}

INSTANTIATE_TEST_SUITE_P(InPlace, HostImages, testing::Bool(), testing::PrintToStringParamName());

}  // namespace
}  // namespace lambent::test
