// lmb_record_rays against Embree, and against what geometry alone says.
#include "tracing.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace lambent::test {
namespace {

class TracingAt : public Tracing, public testing::WithParamInterface<double> {};

// Odd instances are moved into place, which keeps them out of the merged tree. Two are mirrored.
TEST_P(TracingAt, AgreesWithEmbree) {
    const dvec3 origin = GetParam() * dvec3(0.6, 0.0, -0.8);
    const Shape shape = soup(1500);
    const lmb_mesh mesh = rig.mesh(shape, lambertian(0.5f));
    Embree embree;
    for (int i = 0; i < 6; ++i) {
        dmat4 local = glm::rotate(glm::translate(identity, dvec3(in_cube(2.0f))), 1.0 * i, dvec3(in_cube(1.0f)));
        local = glm::scale(local, {i < 2 ? -1.0 : 1.0, 0.5 + 0.2 * i, 1.0});
        embree.add(shape, local);
        const dmat4 world = glm::translate(identity, origin) * local;
        rig.move(rig.place(mesh, i % 2 ? identity : world), world);
    }
    std::vector<lmb_ray> rays;
    for (int i = 0; i < 20000; ++i) {
        vec3 direction = in_cube(1.0f);
        if (i % 8 == 0) direction[i % 3] = 0.0f;
        rays.push_back(ray(in_cube(3.0f), glm::normalize(direction)));
        if (i % 5 == 0) std::tie(rays.back().t_min, rays.back().t_max) = std::pair(0.3f, 1.0f);
    }
    const auto closest = trace(rays, {.origin = {origin.x, origin.y, origin.z}});
    const auto any = trace(rays, {.origin = {origin.x, origin.y, origin.z}, .any_hit = 1});

    for (size_t i = 0; i < rays.size(); ++i) ASSERT_EQ(any[i].instance != 0, closest[i].instance != 0);
    EXPECT_LE(embree.count_disagreements(rays, closest), 10);
    EXPECT_GT(hit_share(closest), 0.3);
}

INSTANTIATE_TEST_SUITE_P(MetresFromOrigin, TracingAt, testing::Values(0.0, 5000.0));

TEST_F(Tracing, NoRayEscapesAClosedMeshThroughItsEdgesOrCorners) {
    // A lumpy sphere. Its poles are rings of equal vertices.
    constexpr uint32_t side = 40;
    Shape shape;
    for (uint32_t row = 0; row <= side; ++row) {
        for (uint32_t column = 0; column < side; ++column) {
            const bool pole = row % side == 0;
            const double across = pole ? 0.0 : std::sin(pi * row / side) * (1.0 + in_cube(0.1f).x);
            const double angle = 2 * pi * column / side;
            shape.positions.emplace_back(across * std::cos(angle), std::cos(pi * row / side), across * std::sin(angle));
            const uint32_t a = row * side + column;
            const uint32_t b = row * side + (column + 1) % side;
            if (row < side) shape.indices.insert(shape.indices.end(), {a, b, a + side, b, b + side, a + side});
        }
    }
    rig.add(shape, lambertian(0.5f));
    std::vector<lmb_ray> rays;
    for (size_t i = 0; i + 1 < shape.indices.size(); ++i) {
        const vec3 a = shape.positions[shape.indices[i]];
        const vec3 from = i % 2 ? vec3(0.0f) : in_cube(0.3f);
        for (const float along : {0.0f, 0.5f, 0.5f + in_cube(0.5f).x}) {
            rays.push_back(ray(from, glm::mix(a, shape.positions[shape.indices[i + 1]], along) - from));
        }
    }
    EXPECT_EQ(hit_share(trace(rays)), 1.0);
}

// A corner is where a triangle touches its box. A third of them lie in a plane of the axes, and have no thickness.
TEST_F(Tracing, BoxesOfEverySizeHoldTheCornersOfTheirTriangles) {
    Shape shape;
    std::vector<lmb_ray> rays;
    for (uint32_t i = 0; i < 3000; ++i) {
        const float size = std::exp2(in_cube(6.0f).x - 6.0f);
        const vec3 center = in_cube(size * std::exp2(5.0f + in_cube(3.0f).x));
        std::array corners{center + in_cube(size), center + in_cube(size), center + in_cube(size)};
        if (i % 3 == 0) corners[0].y = corners[1].y = corners[2].y;
        const vec3 area = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
        if (glm::length(area) < 0.5f * size * size) continue;
        for (const vec3& corner : corners) {
            shape.indices.push_back(static_cast<uint32_t>(shape.positions.size()));
            shape.positions.push_back(corner);
            const vec3 target = glm::mix(corner, (corners[0] + corners[1] + corners[2]) / 3.0f, 0.003f);
            const vec3 back = size * (glm::normalize(area) + in_cube(0.4f));
            rays.push_back(ray(target + back, -glm::normalize(back)));
            rays.back().t_max = 1.01f * glm::length(back);
        }
    }
    rig.add(shape, lambertian(0.5f));
    EXPECT_EQ(hit_share(trace(rays)), 1.0);
}

TEST_F(Tracing, AlphaStopsItsShareOfRays) {
    lmb_material_desc masked = lambertian(0.5f);
    masked.alpha_mode = LMB_ALPHA_MASK;
    masked.base_color_texture.texture = rig.texture({2, 1}, {9, 9, 9, 100, 9, 9, 9, 200}, true);
    lmb_material_desc blended = lambertian(0.5f);
    blended.alpha_mode = LMB_ALPHA_BLEND;
    blended.base_color[3] = 0.3f;
    rig.add(Shape().ground(2), masked);
    for (const double y : {0.0, -1.0}) rig.add(Shape().ground(2), blended, glm::translate(identity, {10.0, y, 0.0}));

    const auto share_at = [&](float x, uint32_t ignore_alpha = 0) {
        return hit_share(trace(std::vector(8000, ray({x, 1.0f, 0.1f}, {0, -1, 0})), {.ignore_alpha = ignore_alpha}));
    };
    EXPECT_EQ(share_at(-0.5f), 0.0);
    EXPECT_EQ(share_at(0.5f), 1.0);
    EXPECT_EQ(share_at(-0.5f, 1), 1.0);
    EXPECT_NEAR(share_at(10.5f), 1.0 - 0.7 * 0.7, 0.02);
}

TEST_F(Tracing, SurvivesEmptyScenesCoincidentTrianglesAndBrokenRays) {
    const std::vector rays{ray({0.1f, 1.0f, 0.2f}, {0, -1, 0}), ray({0, 1, 0}, {NAN, -1, 0}),
                           ray({0, 1, 0}, {0, 0, 0})};
    EXPECT_EQ(hit_share(trace(rays)), 0.0);
    Shape pile;
    for (int i = 0; i < 500; ++i) pile.ground(2);
    rig.add(pile, lambertian(0.5f));
    const auto hits = trace(rays);
    EXPECT_FLOAT_EQ(hits[0].t, 1.0f);
    EXPECT_EQ(hits[1].instance + hits[2].instance, 0u);
}

}  // namespace
}  // namespace lambent::test
