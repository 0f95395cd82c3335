// Scenes that are edited, skinned and morphed: their rays against Embree, and their light against closed forms.
#include <gmock/gmock.h>

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <map>

#include "io/placed_model.hpp"
#include "tracing.hpp"

namespace lambent::test {
namespace {

using Channel = io::Channel;

class Moving : public Tracing {
protected:
    dmat4 anywhere(float spread = 2.0f) {
        const dmat4 turned = glm::rotate(glm::translate(identity, dvec3(in_cube(spread))), double{in_cube(3.0f).x},
                                         dvec3(in_cube(1.0f)));
        return glm::scale(turned, (1.0 + dvec3(in_cube(0.4f))) * (random() % 4 == 0 ? -1.0 : 1.0));
    }

    void expect_agreement(Embree& embree) {
        std::vector<lmb_ray> rays(1500);
        for (lmb_ray& each : rays) each = ray(in_cube(2.5f), glm::normalize(in_cube(1.0f)));
        const std::vector<lmb_hit> hits = trace(rays);
        EXPECT_LE(embree.count_disagreements(rays, hits), 2);
        EXPECT_GT(hit_share(hits), 0.03);
    }

    // Draws a frame, and says whether it ran this pass.
    bool ran(std::string_view pass) {
        rig.draw(look_down(1));
        const auto frames = rig.renderer.take_stats();
        return std::ranges::any_of(frames.back().passes, [&](const auto& time) {
            return std::string_view(time.name).find(pass) != std::string_view::npos;
        });
    }

    // A model of one shape on node 0.
    static io::Model model_with(const Shape& shape, const lmb_material_desc& material) {
        return {.materials = {{"", material}},
                .meshes = {{"", {{.material = 0, .indices = shape.indices, .positions = shape.positions}}}},
                .nodes = {{}},
                .instances = {{}}};
    }

    // Node 1 is the only joint.
    static void bind_to_one_joint(io::Model& model) {
        io::MeshPart& part = model.meshes[0].parts[0];
        part.joints[0].assign(part.positions.size(), glm::u16vec4(0));
        part.joint_weights[0].assign(part.positions.size(), {1, 0, 0, 0});
        model.nodes.emplace_back();
        model.instances[0].joints = {{1}};
    }
};

class MovingAmong : public Moving, public testing::WithParamInterface<int> {};

// With a crowd there are too many moving triangles to flatten, so rays enter those instances.
TEST_P(MovingAmong, RandomEditsAgreeWithEmbree) {
    const std::array shapes{soup(700), soup(300), Shape().box({8.0f, 0.0f, 0.0f}, {8.5f, 0.5f, 0.5f}), soup(1)};
    std::vector<lmb_mesh> meshes(shapes.size());
    std::ranges::transform(shapes, meshes.begin(),
                           [&](const Shape& shape) { return rig.mesh(shape, lambertian(0.5f)); });
    std::map<lmb_instance, std::pair<size_t, dmat4>> placed;
    const auto add = [&](size_t shape) {
        const dmat4 transform = anywhere() * glm::translate(identity, {shape == 2 ? -8.0 : 0.0, 0.0, 0.0});
        placed[rig.place(meshes[shape], transform)] = {shape, transform};
    };
    for (size_t i = 0; i < 12; ++i) add(i % shapes.size());
    for (int i = 0; i < GetParam(); ++i) {
        rig.check(rig.context().mark_moving(rig.place(meshes[0], glm::translate(identity, {0.0, 1e5 + 9.0 * i, 0.0}))));
    }
    for (int frame = 0; frame < 16; ++frame) {
        SCOPED_TRACE(frame);
        Embree embree;
        for (const auto& [instance, place] : placed) {
            if (glm::determinant(place.second) != 0.0) embree.add(shapes[place.first], place.second, instance);
        }
        expect_agreement(embree);

        // A third stay still, and the rest set off one by one. Odd frames are refits alone.
        for (auto& [instance, place] : placed) {
            if (instance % 3 == 0 || static_cast<int>(instance % 12) > frame - frame % 2) continue;
            const dmat4 centered = glm::translate(identity, {place.first == 2 ? -8.0 : 0.0, 0.0, 0.0});
            place.second = random() % 12 == 0 ? glm::scale(identity, {1.0, 0.0, 1.0}) : anywhere() * centered;
            rig.move(instance, place.second);
        }
        if (frame % 2 == 1) continue;
        const auto victim = std::next(placed.begin(), static_cast<int>(random() % placed.size()));
        rig.check(rig.context().remove_instance(victim->first));
        placed.erase(victim);
        add(random() % shapes.size());
    }
}

INSTANTIATE_TEST_SUITE_P(Crowd, MovingAmong, testing::Values(0, 200));

TEST_F(Moving, TheTreeIsRebuiltOnlyOnceRefitsHaveSpoiltIt) {
    const Shape cube = Shape().box(vec3(-0.1f), vec3(0.1f));
    const lmb_mesh mesh = rig.set("method", "none").mesh(cube, lambertian(0.5f));
    std::vector<dmat4> places(300);
    for (dmat4& place : places) rig.check(rig.context().mark_moving(rig.place(mesh, place = anywhere())));
    const auto move_all = [&](bool scatter) {
        for (uint32_t i = 0; i < places.size(); ++i) {
            rig.move(i + 1, places[i] = scatter ? anywhere() : glm::translate(places[i], dvec3(0.001)));
        }
    };
    EXPECT_TRUE(ran("gpu_tree/sort"));
    for (const bool scatter : {false, false, true}) {
        move_all(scatter);
        EXPECT_FALSE(ran("gpu_tree/sort"));
    }
    move_all(false);
    EXPECT_TRUE(ran("gpu_tree/sort"));
    EXPECT_FALSE(ran("gpu_tree/fit"));
    Embree embree;
    for (const dmat4& place : places) embree.add(cube, place);
    expect_agreement(embree);
}

TEST_F(Moving, EightJointsAndTwoTargetsAgreeWithTheSpecification) {
    const Shape rest = soup(900);
    const size_t count = rest.positions.size();
    std::array<std::vector<uint16_t>, 2> joints;
    std::array<std::vector<float>, 2> shares;
    std::array<std::vector<vec3>, 2> deltas;
    for (size_t set = 0; set < 2; ++set) {
        for (size_t i = 0; i < 4 * count; ++i) {
            joints[set].push_back(random() % 20);
            shares[set].push_back(std::abs(in_cube(1.0f).x));
        }
        for (size_t i = 0; i < count; ++i) deltas[set].push_back(i % 3 == set ? vec3(0.0f) : in_cube(0.2f));
    }
    const std::array<lmb_morph_target, 2> targets{{{&deltas[0][0].x}, {&deltas[1][0].x}}};
    const lmb_mesh_part part{.struct_size = sizeof(lmb_mesh_part),
                             .vertex_count = static_cast<uint32_t>(count),
                             .triangle_count = static_cast<uint32_t>(count / 3),
                             .indices = rest.indices.data(),
                             .positions = &rest.positions[0].x,
                             .joints = {joints[0].data(), joints[1].data()},
                             .joint_weights = {shares[0].data(), shares[1].data()},
                             .targets = targets.data(),
                             .target_count = 2};
    lmb_mesh mesh = 0;
    rig.check(rig.context().add_mesh("rigged", {&part, 1}, mesh));
    const std::array instances{rig.place(mesh), rig.place(mesh)};

    for (int frame = 0; frame < 4; ++frame) {
        Embree embree;
        for (const lmb_instance instance : instances) {
            std::vector<glm::mat4> matrices(20);
            for (glm::mat4& m : matrices)
                m = glm::rotate(glm::translate(glm::mat4(1.0f), in_cube(0.5f)), 0.4f, in_cube(1.0f));
            const std::array weights{in_cube(2.0f).x, in_cube(2.0f).x};
            const dmat4 transform = anywhere(0.5f);
            rig.check(rig.context().set_joints(instance, glm::value_ptr(matrices[0]), 20));
            rig.check(rig.context().set_morph_weights(instance, weights));
            rig.move(instance, transform);
            Shape posed = rest;
            for (size_t v = 0; v < count; ++v) {
                const glm::vec4 morphed(rest.positions[v] + weights[0] * deltas[0][v] + weights[1] * deltas[1][v],
                                        1.0f);
                glm::vec4 sum(0.0f);
                for (size_t i = 0; i < 8; ++i)
                    sum += shares[i / 4][4 * v + i % 4] * (matrices[joints[i / 4][4 * v + i % 4]] * morphed);
                posed.positions[v] = sum / sum.w;
            }
            embree.add(posed, transform);
        }
        expect_agreement(embree);
    }
}

TEST_F(Moving, NormalsAndTangentsAreMorphedAndThenSkinned) {
    // The normal map leans the normal by 45 degrees towards the tangent.
    lmb_material_desc material = lambertian(0.5f);
    material.normal_texture.texture = 1;
    io::Model model = model_with(Shape().ground(8), material);
    model.images = {{1, 1, {218, 128, 218, 255}}};
    model.textures = {{}};
    io::MeshPart& part = model.meshes[0].parts[0];
    part.normals.assign(4, {0, 1, 0});
    part.tangents.assign(4, {1, 0, 0, 1});
    part.targets = {{.normals = std::vector(4, vec3(0, 0, 2)), .tangents = std::vector(4, vec3(0, 1, -1))}};
    model.instances[0].weights = {0.5f};
    bind_to_one_joint(model);
    model.nodes[1].matrix = glm::scale(glm::rotate(identity, 0.7, {0, 1, 0}), {1, 1, 2});
    const glm::mat3 joint(*model.nodes[1].matrix);
    const io::PlacedModel placed(rig.context(), model);

    const vec3 normal = glm::normalize(glm::inverse(glm::transpose(joint)) * vec3(0, 1, 1));
    const vec3 expected = glm::normalize(normal + glm::normalize(joint * vec3(1.0f, 0.5f, -0.5f)));
    EXPECT_LT(glm::distance(rig.set("aov", "normal").draw(look_down(1)).at({24, 13}), expected), 0.01f);
}

// Under a small panel of radiance L and area A at height h, a floor of albedo a has radiance a L A / (pi h^2).
// Enough emitters for the light tree to be refitted and not rebuilt.
TEST_F(Moving, EmittersLightTheSceneFromWhereTheyAre) {
    Shape panel;
    for (int i = 0; i < 24 * 24; ++i)
        panel.quad(0.005f * vec3(glm::ivec3(i / 24 - 12, 0, i % 24 - 12)), {0.005f, 0, 0}, {0, 0, 0.005f});
    lmb_material_desc glowing = lambertian(0.0f, 1000.0f);
    glowing.double_sided = 0;
    rig.set("method", "none").add(Shape().ground(40), lambertian(0.5f));
    for (const uint32_t driven : {0u, 1u}) {
        io::Model model = model_with(panel, glowing);
        if (driven == 1) bind_to_one_joint(model);
        model.channels = {
            {driven,
             Channel::Property::translation,
             Channel::Interpolation::linear,
             {0, 1},
             {{-9, -1, 0, 0}, {3, 2, 0, 0}}},
            {driven, Channel::Property::scale, Channel::Interpolation::linear, {0, 1}, {glm::dvec4(0), glm::dvec4(1)}}};
        io::PlacedModel placed(rig.context(), model);
        EXPECT_EQ(rig.settle(look_down(0.01, 3)).max(), 0.0);
        placed.set_time(1.0);
        EXPECT_CLOSE(rig.settle(look_down(0.01, 3)).mean(), 0.5 * 1000 * 0.12 * 0.12 / (pi * 4), 0.01);
        rig.check(rig.context().remove_instance(placed.instances()[0]));
    }
}

TEST_F(Moving, MaterialsAndLightsCanBeEditedAndRemoved) {
    lmb::Context& context = rig.set("method", "none").context();
    const auto seen = [&] { return rig.settle(look_down(0.01)).mean(); };
    rig.add(Shape().ground(40), lambertian(0.5f));
    rig.add(Shape().quad({0.95f, 1.0f, -0.05f}, {0.1f, 0, 0}, {0, 0, 0.1f}), lambertian(0.0f));
    const lmb_light bulb = rig.light(lamp({0, 2, 0}, 4));
    EXPECT_CLOSE(seen(), 0.5 / pi, 0.01);
    rig.check(context.set_material(1, lambertian(0.25f)));
    EXPECT_CLOSE(seen(), 0.25 / pi, 0.01);
    rig.change(bulb, lamp({0, 2, 0}, 0));
    EXPECT_EQ(seen(), 0.0);
    rig.change(bulb, lamp({0, 2, 0}, 4));
    rig.check(context.remove_light(bulb));
    EXPECT_EQ(seen(), 0.0);
    rig.check(context.set_material(2, lambertian(0.0f, 400.0f)));
    EXPECT_CLOSE(seen(), 0.25 / pi, 0.01);  // 400 * 0.01 m^2 * cos^2(45 degrees) / 2 m^2 is 1

    lmb_material_desc gone = lambertian(0.25f);
    gone.alpha_mode = LMB_ALPHA_MASK;
    gone.base_color[3] = 0.0f;
    rig.check(context.set_material(1, gone));
    EXPECT_EQ(hit_share(trace({ray({0, 5, 0}, {0, -1, 0})})), 0.0);
}

TEST_F(Moving, AnEditKeepsTheLightingAndAReplacedSceneHasNone) {
    const Shape room = Shape().walls(vec3(-1.0f), vec3(1.0f), 0.2f);
    const lmb_camera camera = look({0, 0, 0.9}, {0, 0, -1});
    const lmb_instance walls = rig.set("aov", "indirect").add(room, lambertian(0.8f));
    const lmb_light bulb = rig.light(lamp({0, 0, 0}, 1));
    const double settled = rig.draw(camera, 24, 0.1f).mean();
    const lmb_instance pebble = rig.add(Shape().box(vec3(0.9f), vec3(0.91f)), lambertian(0.8f));
    EXPECT_CLOSE(rig.draw(camera).mean(), settled, 0.05);

    for (const lmb_instance instance : {walls, pebble}) rig.check(rig.context().remove_instance(instance));
    rig.check(rig.context().remove_light(bulb));
    rig.add(room, lambertian(0.8f));
    EXPECT_EQ(rig.draw(camera).max(), 0.0);
}

TEST_F(Moving, BadEditsAreRefusedAndChangeNothing) {
    lmb::Context& context = rig.set("method", "none").context();
    io::Model model = model_with(Shape().ground(4), lambertian(0.5f));
    bind_to_one_joint(model);
    model.meshes[0].parts[0].targets = {{.positions = std::vector(4, vec3(1.0f))}};
    model.instances[0].weights = {0.0f};
    const io::PlacedModel placed(context, model);
    const lmb_instance gone = rig.place(1);
    rig.check(context.remove_instance(gone));
    const lmb_light bulb = rig.light(lamp({0, 1, 0}, 1));
    rig.check(context.remove_light(rig.light(lamp({0, 1, 0}, 1))));
    const Picture before = rig.settle(look_down(1));

    const auto expect_refusal = [&](lmb_result result, const char* words) {
        EXPECT_EQ(result, LMB_ERROR_INVALID) << words;
        EXPECT_THAT(context.last_error(), testing::HasSubstr(words));
    };
    const dmat4 broken = glm::translate(identity, {NAN, 0, 0});
    const glm::mat4 broken_joint(broken);
    expect_refusal(context.move_instance(1, lmb::Matrix(glm::value_ptr(broken), 16)), "NaN");
    expect_refusal(context.set_joints(1, glm::value_ptr(broken_joint), 1), "NaN");
    expect_refusal(context.set_joints(1, nullptr, 0), "has 1 joints");
    expect_refusal(context.set_morph_weights(1, std::array{NAN}), "NaN");
    expect_refusal(context.set_morph_weights(1, std::array{1.0f, 1.0f}), "has 1 morph targets");
    expect_refusal(context.set_light(bulb, lamp({NAN, 1, 0}, 1)), "finite");
    expect_refusal(context.set_light(bulb, lamp({0, 1, 0}, NAN)), "intensity");
    expect_refusal(context.set_material(1, lambertian(0.5f, NAN)), "emission");
    expect_refusal(context.set_material(0, lambertian(0.5f)), "no material 0");
    expect_refusal(context.remove_instance(gone), "instance 2 has been removed");
    expect_refusal(context.mark_moving(3), "no instance 3");
    expect_refusal(context.set_light(bulb + 1, lamp({0, 1, 0}, 1)), "light 2 has been removed");
    EXPECT_FALSE(ran("moving/"));
    EXPECT_LT(relative_error(rig.settle(look_down(1)), before), 1e-3);
}

}  // namespace
}  // namespace lambent::test
