#include "cli/shot/camera.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <glm/gtc/type_ptr.hpp>

#include "cli/shot/auto_view.hpp"

namespace lambent::cli {
namespace {

using glm::dvec3;

enum Column { right, up, back, position };

dvec3 column(const lmb_camera& camera, Column index) {
    return glm::make_mat4(camera.world_from_camera)[index];
}

testing::AssertionResult near(const dvec3& value, const dvec3& expected) {
    if (glm::distance(value, expected) < 1e-6) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "it is " << value.x << ", " << value.y << ", " << value.z;
}

TEST(Camera, LooksLevelAtItsTarget) {
    const lmb_camera camera = make_camera({.eye = {1, 2, 3}, .target = {5, 5, 3}, .fov_y_degrees = 90});
    EXPECT_TRUE(near(column(camera, position), {1, 2, 3}));
    EXPECT_TRUE(near(column(camera, back), {-0.8, -0.6, 0}));
    EXPECT_TRUE(near(column(camera, right), {0, 0, 1}));
    EXPECT_FLOAT_EQ(camera.fov_y, glm::half_pi<float>());
}

TEST(Camera, CanLookStraightDown) {
    const lmb_camera camera = make_camera({.eye = {0, 5, 0}, .target = {0, 0, 0}});
    EXPECT_TRUE(near(column(camera, back), {0, 1, 0}));
    EXPECT_TRUE(near(column(camera, up), {0, 0, -1}));
}

TEST(Glide, MovesEvenlyAndKeepsTheHorizonLevel) {
    const lmb_camera from = make_camera({.eye = {0, 0, 0}, .target = {0, -1, -1}, .fov_y_degrees = 40});
    const lmb_camera to = make_camera({.eye = {4, 0, 0}, .target = {5, 0.5, 1}, .fov_y_degrees = 80});
    for (const double fraction : {0.0, 0.25, 0.5, 1.0}) {
        const lmb_camera camera = glide(from, to, fraction);
        EXPECT_TRUE(near(column(camera, position), {4 * fraction, 0, 0}));
        EXPECT_NEAR(column(camera, right).y, 0.0, 1e-9);
        EXPECT_NEAR(glm::degrees(camera.fov_y), 40 + 40 * fraction, 1e-4);
    }
}

TEST(Glide, TurnsTheShorterWayAndIgnoresScale) {
    lmb_camera from = make_camera({.target = {1, 0, 3}});
    for (double& element : std::span(from.world_from_camera, 12)) element *= 0.01;
    EXPECT_TRUE(near(column(glide(from, make_camera({.target = {-1, 0, 3}}), 0.5), back), {0, 0, -1}));
}

TEST(Turn, FollowsTheGreatCircle) {
    EXPECT_TRUE(near(turn({1, 0, 0}, {0, -1, 0}, 1.0 / 3.0), {std::sqrt(0.75), -0.5, 0}));
    EXPECT_TRUE(near(turn({0, -1, 0}, {0, -1, 0}, 0.5), {0, -1, 0}));
    EXPECT_TRUE(near(turn({1, 0, 0}, {-1, 0, 0}, 1.0), {-1, 0, 0}));
}

class ChooseView : public testing::Test {
protected:
    static constexpr dvec3 half_size{1.0, 1.0, 4.0};

    // A box about the origin, whose faces look out or in.
    void add_box(bool hollow, double scale = 1.0, dvec3 place = {}, double height = 1.0) {
        io::MeshPart box{.indices = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                     2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5}};
        if (hollow) std::reverse(box.indices.begin(), box.indices.end());
        for (int i = 0; i < 8; ++i)
            box.positions.emplace_back(half_size * dvec3(2 * glm::ivec3(i % 2, i / 2 % 2, i / 4) - 1));
        models.emplace_back(
            context, io::Model{.meshes = {{.parts = {box}}},
                               .nodes = {{.transform = {.translation = place, .scale = scale * dvec3(1, height, 1)}}},
                               .instances = {io::Instance{}}});
    }

    lmb::Context context;
    std::vector<io::PlacedModel> models;
};

TEST_F(ChooseView, FitsASolidToThePicture) {
    constexpr double scale = 0.001;
    add_box(false, scale);
    for (const double aspect : {0.5, 2.0}) {
        const lmb_camera camera = make_camera(choose_view(models, aspect));
        const glm::dmat4 camera_from_world = glm::inverse(glm::make_mat4(camera.world_from_camera));
        double widest = 0.0;  // 1 at the picture's edge
        for (const glm::vec3& corner : models[0].model().meshes[0].parts[0].positions) {
            const dvec3 point = camera_from_world * glm::dvec4(dvec3(corner) * scale, 1.0);
            const double half_height = -point.z * std::tan(camera.fov_y / 2.0);
            widest = std::max({widest, std::abs(point.x) / aspect / half_height, std::abs(point.y) / half_height});
        }
        EXPECT_NEAR(widest, 0.9, 0.1);
    }
}

TEST_F(ChooseView, LooksAlongARoomFromWithin) {
    add_box(true);
    const LookAt view = choose_view(models, 1.5);
    EXPECT_TRUE(glm::all(glm::lessThan(glm::abs(view.eye), half_size)));
    EXPECT_TRUE(near(glm::abs(glm::normalize(view.target - view.eye)), {0, 0, 1}));
}

TEST_F(ChooseView, IgnoresAStrayObjectAndAWideGround) {
    add_box(false);
    const dvec3 alone = choose_view(models, 1.5).eye;
    add_box(false, 0.5, {3000, 0, -40});
    add_box(false, 0.02, {0, 0, 9});
    add_box(false, 100.0, {0, -1, 0}, 0.0);
    EXPECT_TRUE(near(choose_view(models, 1.5).eye, alone));
}

TEST_F(ChooseView, KeepsNeighboursOfLikeSize) {
    add_box(false, 1.0, {-10, 0, 0});
    add_box(false, 0.8, {10, 0, 0});
    EXPECT_LT(std::abs(choose_view(models, 1.5).target.x), 3.0);
}

TEST_F(ChooseView, FindsARoomInCentimetresDespiteAStray) {
    add_box(true, 100.0);
    add_box(false, 10.0, {0, 0, 90000});
    EXPECT_TRUE(glm::all(glm::lessThan(glm::abs(choose_view(models, 1.5).eye), 100.0 * half_size)));
}

TEST_F(ChooseView, LooksDownIntoWallsWithNoRoof) {
    add_box(false);
    io::Model walls = models[0].model();
    std::vector<uint32_t>& indices = walls.meshes[0].parts[0].indices;
    indices.erase(indices.begin() + 18, indices.begin() + 24);
    models = {io::PlacedModel(context, walls)};
    const LookAt view = choose_view(models, 1.5);
    EXPECT_GT(glm::normalize(view.eye - view.target).y, 0.8);
}

TEST_F(ChooseView, IsValidForAnEmptyScene) {
    const LookAt view = choose_view(models, 1.5);
    EXPECT_GT(glm::distance(view.eye, view.target), 0.0);
}

}  // namespace
}  // namespace lambent::cli
