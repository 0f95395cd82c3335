// Removal, building in the background, masks, a moving origin and several views.
#include <gmock/gmock.h>

#include <glm/ext/matrix_transform.hpp>
#include <thread>

#include "io/error.hpp"
#include "tracing.hpp"

namespace lambent::test {
namespace {

dmat4 moved_to(dvec3 position) {
    return glm::translate(identity, position);
}

bool ran(const std::vector<host::FrameStats>& frames, std::string_view kernel) {
    return std::ranges::any_of(frames, [&](const host::FrameStats& frame) {
        return std::ranges::any_of(
            frame.passes, [&](const host::PassTime& pass) { return pass.name.find(kernel) != std::string::npos; });
    });
}

class Streaming : public Tracing {
protected:
    struct Live {
        const Shape* shape;
        dmat4 transform;
        lmb_instance instance;
    };

    int disagreements(const std::vector<Live>& scene, int ray_count) {
        Embree embree;
        for (const Live& each : scene) embree.add(*each.shape, each.transform, each.instance);
        std::vector<lmb_ray> rays;
        rays.reserve(ray_count);
        for (int i = 0; i < ray_count; ++i) rays.push_back(ray(in_cube(3.0f), glm::normalize(in_cube(1.0f))));
        const std::vector<lmb_hit> hits = trace(rays);
        EXPECT_GT(hit_share(hits), 0.02);
        return embree.count_disagreements(rays, hits);
    }
    dmat4 somewhere() { return glm::rotate(moved_to(in_cube(1.0f)), 1.0, dvec3(in_cube(1.0f))); }
};

// Builds finish whenever they do, so edits meet them at every stage.
TEST_F(Streaming, EveryFrameOfRandomEditsAgreesWithEmbree) {
    rig.set("stream.background", "true").set("stream.upload_mib", "1");
    const Shape fixed = soup(12000);
    const std::array shapes{soup(40), soup(700), soup(3000)};
    std::vector<Live> scene{{&fixed, identity, rig.add(fixed, lambertian(0.5f))}};
    lmb_material material = 0;
    rig.check(rig.context().add_material(lambertian(0.5f), material));
    std::map<lmb_instance, lmb_mesh> meshes;
    for (int frame = 0; frame < 60; ++frame) {
        const size_t chosen = 1 + random() % 6;
        if (chosen >= scene.size()) {
            const Shape& shape = shapes.at(random() % shapes.size());
            const lmb_mesh mesh = rig.mesh(shape, material);
            const dmat4 transform = somewhere();
            meshes[scene.emplace_back(Live{&shape, transform, rig.place(mesh, transform)}).instance] = mesh;
        } else if (frame % 3 == 0) {
            rig.move(scene[chosen].instance, scene[chosen].transform = somewhere());
        } else {
            rig.check(rig.context().remove_instance(scene[chosen].instance));
            rig.check(rig.context().remove_mesh(meshes[scene[chosen].instance]));
            scene.erase(scene.begin() + static_cast<ptrdiff_t>(chosen));
        }
        ASSERT_LE(disagreements(scene, 500), 2) << "frame " << frame;
    }
}

TEST_F(Streaming, CrowdOfANewMeshShowsAtOnceAndIsBuiltLater) {
    rig.set("stream.background", "true");
    const Shape first = soup(2000);
    const Shape later = soup(1500);
    std::vector<Live> scene{{&first, identity, rig.add(first, lambertian(0.5f))}};
    trace({ray({0, 0, 0}, {0, 1, 0})});
    // Too many to flatten. All but three are out of the rays' reach.
    const lmb_mesh mesh = rig.mesh(later, lambertian(0.5f));
    for (int i = 0; i < 800; ++i) {
        const dmat4 transform = i < 3 ? somewhere() : glm::scale(moved_to({500.0, i, 0.0}), dvec3(1e-4));
        const lmb_instance instance = rig.place(mesh, transform);
        if (i < 3) scene.push_back({&later, transform, instance});
    }
    rig.renderer.trace({});
    EXPECT_TRUE(ran(rig.renderer.take_stats(), "moving/draft"));
    EXPECT_LE(disagreements(scene, 4000), 3);

    // Once the build has taken over, nothing is left for a move to refit but what moves.
    for (bool drafted = true; drafted; std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
        rig.check(rig.context().remove_instance(rig.place(mesh)));
        rig.renderer.trace({});
        drafted = ran(rig.renderer.take_stats(), "gpu_tree/fit");
    }
    EXPECT_LE(disagreements(scene, 4000), 3);
}

TEST(Removal, IsRefusedWhileInUseAndHandlesStayDead) {
    Rig rig({4, 4});
    lmb::Context& context = rig.context();
    const auto refused = [&](lmb_result result, const char* cause) {
        EXPECT_EQ(result, LMB_ERROR_INVALID);
        EXPECT_THAT(context.last_error(), testing::HasSubstr(cause));
    };
    lmb_material_desc textured = lambertian(1.0f);
    const lmb_texture texture = textured.base_color_texture.texture = rig.texture({1, 1}, {51, 51, 51, 255}, false);
    lmb_material material = 0;
    rig.check(context.add_material(textured, material));
    const lmb_mesh mesh = rig.mesh(Shape().ground(4), material);
    const lmb_instance instance = rig.place(mesh);
    refused(context.remove_texture(texture), "texture 1 is still used by a material");
    refused(context.remove_material(material), "material 1 is still used by a mesh");
    refused(context.remove_mesh(mesh), "mesh 1 is still used");
    refused(context.remove_material(0), "no material 0");
    EXPECT_CLOSE(rig.set("aov", "albedo").draw(look_down(1.0)).mean(), 0.2, 1e-3);

    rig.check(context.remove_instance(instance));
    rig.check(context.remove_mesh(mesh));
    rig.check(context.remove_material(material));
    rig.check(context.remove_texture(texture));
    EXPECT_EQ(rig.draw(look_down(1.0)).max(), 0.0);
    // These take the same slots.
    lmb_material_desc other = lambertian(1.0f);
    other.base_color_texture.texture = rig.texture({1, 1}, {153, 153, 153, 255}, false);
    EXPECT_EQ(rig.add(Shape().ground(4), other), instance + 1);
    refused(context.mark_moving(instance), "instance 1 has been removed");
    refused(context.remove_mesh(mesh), "mesh 1 has been removed");
    refused(context.set_material(material, other), "material 1 has been removed");
    refused(context.add_material(textured, material), "no texture 1");
    EXPECT_CLOSE(rig.draw(look_down(1.0)).mean(), 0.6, 1e-3);
}

// Each has its own value, and a size that leaves odd gaps. Far enough away, a pixel is the mean of a whole texture.
TEST(Removal, TexturesKeepTheirTexelsAsOthersComeAndGo) {
    Rig rig({8, 1});
    rig.set("aov", "albedo").set("stream.background", "true");
    std::mt19937 random(3);
    std::array<lmb_material, 8> materials{};
    std::array<lmb_texture, 8> textures{};
    std::array<uint8_t, 8> values{};
    for (size_t i = 0; i < materials.size(); ++i) {
        rig.check(rig.context().add_material(lambertian(0.0f), materials[i]));
        rig.place(rig.mesh(Shape().ground(1), materials[i]), moved_to({static_cast<double>(i) - 3.5, 0.0, 0.0}));
    }
    for (int step = 0; step < 60; ++step) {
        const size_t i = random() % materials.size();
        const ivec2 size(1 + random() % 700, 1 + random() % (10 + 8 * step));
        values[i] = static_cast<uint8_t>(random());
        lmb_material_desc material = lambertian(1.0f);
        material.base_color_texture.texture =
            rig.texture(size, std::vector(size_t{4} * size.x * size.y, values[i]), false);
        rig.check(rig.context().set_material(materials[i], material));
        const lmb_texture old = std::exchange(textures[i], material.base_color_texture.texture);
        if (old != 0) rig.check(rig.context().remove_texture(old));
        rig.set("aov", "depth").draw(look_down(0.5));  // which restarts the film
        const Picture picture = rig.set("aov", "albedo").draw(look_down(0.5));
        for (int x = 0; x < 8; ++x) ASSERT_NEAR(picture.at({x, 0}).x, values.at(x) / 255.0, 2e-3) << step << ", " << x;
    }
}

// A roof over a floor, lit from above by a sun, and seen from between them or from above.
TEST(Masks, HideAnInstanceFromEachKindOfRayAlone) {
    Rig rig({2, 2});
    rig.add(Shape().ground(200), lambertian(0.5f));
    const lmb_instance roof = rig.add(Shape().ground(200), lambertian(0.0f), moved_to({0, 0.1, 0}));
    const lmb_light light = rig.light(sun({0, -1, 0}, 2.0f));
    const lmb_camera above = look_down(0.5);
    const auto with = [&](uint32_t mask) {
        rig.check(rig.context().set_instance_mask(roof, mask));
        return rig.set("method", "reference").draw(above, 4).mean();
    };
    EXPECT_EQ(with(LMB_MASK_SHADOWS | LMB_MASK_GI), 0.0);
    EXPECT_EQ(with(LMB_MASK_CAMERA), 0.0);
    EXPECT_CLOSE(with(LMB_MASK_GI), 1.0 / pi, 1e-3);

    rig.check(rig.context().remove_light(light));
    rig.sky(1.0f);
    EXPECT_EQ(with(LMB_MASK_GI), 0.0);
    EXPECT_CLOSE(with(LMB_MASK_SHADOWS), 0.5, 1e-3);
    rig.move(roof, moved_to({0, 0.2, 0}));
    EXPECT_CLOSE(with(LMB_MASK_SHADOWS), 0.5, 1e-3);
    EXPECT_EQ(with(LMB_MASK_GI), 0.0);
    EXPECT_EQ(rig.context().set_instance_mask(roof, 8), LMB_ERROR_INVALID);
}

class Origin : public testing::Test {
protected:
    // A pale room, which takes many frames to fill with light.
    void add_room(dvec3 at) {
        rig.add(Shape().box({-4, 0, -2}, {4, 3, 2}), lambertian(0.9f), moved_to(at));
        rig.light(lamp(at + dvec3(2, 2.5, 0), 10.0f));
    }
    static lmb_camera in_room(dvec3 at) { return look(at + dvec3(0, 1.5, 1.8), at + dvec3(0, 1.3, -2), 70); }

    Rig rig{{32, 18}};
};

TEST_F(Origin, RebasingChangesCoordinatesAndNothingElse) {
    const dvec3 far(4e6, 0, -2e6);
    add_room(far);
    const double light = rig.set("method", "none").settle(in_room(far)).mean();
    const Picture depth = rig.set("aov", "depth").draw(in_room(far));
    rig.renderer.take_stats();
    rig.check(rig.context().rebase_origin(std::array{far.x, far.y, far.z}));
    EXPECT_LT(relative_error(rig.draw(in_room({0, 0, 0})), depth), 1e-6);
    EXPECT_CLOSE(rig.set("aov", "color").settle(in_room({0, 0, 0})).mean(), light, 1e-3);
    EXPECT_FALSE(ran(rig.renderer.take_stats(), "moving/"));

    rig.add(Shape().box({-1, 0, -1}, {1, 3, 0}), lambertian(0.0f));
    EXPECT_EQ(rig.settle(in_room({0, 0, 0})).center(), 0.0);
    EXPECT_EQ(rig.context().rebase_origin(std::array<double, 3>{NAN, 0, 0}), LMB_ERROR_INVALID);
}

// The origin is where the first frame was, and the room lies on the border of its range.
TEST_F(Origin, CameraLeavingItsRangeKeepsTheLighting) {
    const dvec3 at(1023.9, -1.5, -1.8);
    add_room(at);
    rig.set("field.resolution", "24").set("aov", "irradiance");
    for (const char* method : {"field", "screen", "surfels", "path"}) {
        rig.set("method", method).draw(look({-6000, 0, 0}, {0, 0, 0}));
        rig.draw(look({0, 0, 0}, {1, 0, 0}));
        const double fresh = rig.draw(in_room(at)).mean();
        const double settled = rig.draw(in_room(at), 60).mean();
        ASSERT_LT(fresh, 0.8 * settled) << method;
        rig.set("aov", "indirect").draw(in_room(at));  // the film must not be what remembers
        EXPECT_CLOSE(rig.set("aov", "irradiance").draw(in_room(at + dvec3(0.2, 0, 0))).mean(), settled, 0.05) << method;
        EXPECT_CLOSE(rig.draw(in_room(at + dvec3(0.2, 0, 0)), 4).mean(), settled, 0.05) << method;
        EXPECT_EQ(ran(rig.renderer.take_stats(), "probe_field/shift"), std::string_view(method) == "field");
    }
}

TEST(Views, ShareTheSceneAndItsMemoryButNotOptionsOrLighting) {
    auto first = std::make_unique<Rig>(ivec2(8, 8));
    first->set("method", "none").sky(1.0f);
    lmb_material_desc textured = lambertian(0.5f);
    textured.base_color_texture.texture = first->texture({1024, 1024}, std::vector<uint8_t>(4 << 20, 255), true);
    const lmb_instance ground = first->add(Shape().ground(4), textured);
    first->light(sun({0, -1, 0}, 2.0f));
    EXPECT_CLOSE(first->draw(look_down(1.0)).mean(), 1.0 / pi, 1e-3);
    const uint64_t alone = first->renderer.take_stats().back().gpu_memory_bytes;

    Rig second(*first, {4, 4});
    EXPECT_CLOSE(second.draw(look_down(1.0)).mean(), 1.0 / pi, 1e-3);
    EXPECT_LT(second.renderer.take_stats().back().gpu_memory_bytes, alone + (1 << 20));
    EXPECT_CLOSE(second.set("aov", "depth").draw(look_down(1.0)).mean(), 5.0, 1e-3);
    EXPECT_CLOSE(first->draw(look_down(1.0)).mean(), 1.0 / pi, 1e-3);

    // An edit through either is sent once, and a far view does not take the origin away.
    second.move(ground, moved_to({0, 1, 0}));
    first->draw(look_down(1.0));
    EXPECT_CLOSE(second.draw(look_down(1.0)).mean(), 4.0, 1e-3);
    EXPECT_EQ(second.draw(look_down(1.0, 9000.0)).mean(), 0.0);
    EXPECT_TRUE(ran(first->renderer.take_stats(), "moving/place"));
    EXPECT_FALSE(ran(second.renderer.take_stats(), "moving/place"));

    first.reset();
    second.move(ground, moved_to({0, 2, 0}));
    EXPECT_CLOSE(second.draw(look_down(1.0)).mean(), 3.0, 1e-3);
}

}  // namespace
}  // namespace lambent::test
