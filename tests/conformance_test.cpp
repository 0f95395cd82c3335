// What Khronos's glTF sample models exercise, from a small file to its pixels.
#include <glm/gtc/color_space.hpp>
#include <map>

#include "io/gltf/test_file.hpp"
#include "io/placed_model.hpp"
#include "rig.hpp"

namespace lambent::test {
namespace {

// A square that faces +Z and fills the view of the file's orthographic camera.
class Conformance : public io::GltfFile {
protected:
    static constexpr int side = 9;

    Conformance() {
        add_texture();
        primitive()["indices"] = add<uint8_t>("SCALAR", {0, 2, 1, 1, 2, 3});
        attribute("POSITION") = add<float>("VEC3", {-1, 1, 0, 1, 1, 0, -1, -1, 0, 1, -1, 0});
        attribute("TEXCOORD_0") = add<float>("VEC2", {-1, -1, 2, -1, -1, 2, 2, 2});
        set("/cameras", R"([{"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 1, "znear": 0, "zfar": 9}}])");
        set("/nodes/1", R"({"camera": 0, "translation": [0, 0, 2]})");
        root_.erase("scenes");
    }

    nlohmann::json& attribute(const char* name) { return primitive()["attributes"][name]; }

    // Its red counts the columns and its green the rows. A gamma chunk, which glTF ignores, follows its header.
    void use_grid_texture() {
        io::Image8 grid{3, 3};
        for (int i = 0; i < 9; ++i) grid.rgba.insert(grid.rgba.end(), {level(i % 3), level(i / 3), 255, 255});
        io::Bytes png = io::encode_png(grid);
        png.insert(png.begin() + 33, {0, 0, 0, 4, 'g', 'A', 'M', 'A', 0, 1, 0x86, 0xa0, 0x31, 0xe8, 0x96, 0x5f});
        root_["images"][0]["bufferView"] = add_view(png);
    }
    static uint8_t level(int step) { return static_cast<uint8_t>(50 + 100 * step); }
    static vec3 grid_color(int column, int row) {
        return glm::convertSRGBToLinear(vec3(level(column), level(row), 255) / 255.0f);
    }

    Picture show(const char* aov) const {
        Rig rig({side, side});
        rig.set("method", "none").set("aov", aov);
        return rig.draw(io::PlacedModel(rig.context(), load()).camera().value());
    }
};

TEST_F(Conformance, AnOddSizedTextureWrapsFromItsTopLeft) {
    use_grid_texture();
    const std::map<int, std::array<int, side>> texels{{10497, {0, 1, 2, 0, 1, 2, 0, 1, 2}},
                                                      {33071, {0, 0, 0, 0, 1, 2, 2, 2, 2}},
                                                      {33648, {2, 1, 0, 0, 1, 2, 2, 1, 0}}};
    for (const auto& [across, down] : {std::pair{10497, 33071}, {33071, 33648}, {33648, 10497}}) {
        root_["samplers"][0].update({{"wrapS", across}, {"wrapT", down}});
        const Picture picture = show("albedo");
        for (int i = 0; i < side * side; ++i) {
            const vec3 expected = grid_color(texels.at(across)[i % side], texels.at(down)[i / side]);
            ASSERT_LT(glm::distance(picture.at({i % side, i / side}), expected), 0.01f) << across << " " << i;
        }
    }
}

TEST_F(Conformance, ASecondUvSetIsTransformedAndTintedByVertexColours) {
    use_grid_texture();
    attribute("TEXCOORD_1") = add<float>("VEC2", {0.25f, 0, 0.25f, 0, 0.25f, 0, 0.25f, 0});
    attribute("COLOR_0") = add("VEC3", std::vector<uint8_t>(12, 51), true);
    // (0.25, 0) is scaled to (0.5, 0), turned to (0, -0.5) and moved to (0.9, 0.1).
    set("/materials/0/pbrMetallicRoughness/baseColorTexture", R"({"index": 0, "texCoord": 1, "extensions":
        {"KHR_texture_transform": {"scale": [2, 1], "rotation": 1.5707963, "offset": [0.9, 0.6]}}})");
    EXPECT_LT(glm::distance(show("albedo").at({4, 4}), 0.2f * grid_color(2, 0)), 0.002f);
}

TEST_F(Conformance, MirrorsKeepTheFrontAndTurnTheNormalMap) {
    root_["images"][0]["bufferView"] = add_view(io::encode_png({1, 1, {191, 159, 233, 255}}));  // right and up
    set("/materials/0", R"({"normalTexture": {"index": 0}})");
    attribute("NORMAL") = add<float>("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1});
    const auto error = [&](float x, float y) {
        return glm::distance(show("normal").at({4, 4}), glm::normalize(vec3(x * 63.5f, y * 31.5f, 105.5f)));
    };
    EXPECT_LT(error(1, 1), 0.002f);
    set("/nodes/0/scale", "[-1, 1, 1]");
    EXPECT_LT(error(-1, 1), 0.002f);
    attribute("TANGENT") = add<float>("VEC4", {1, 0, 0, -1, 1, 0, 0, -1, 1, 0, 0, -1, 1, 0, 0, -1});
    EXPECT_LT(error(-1, -1), 0.002f);
}

// Blender writes a 1000 W lamp as 54,351 cd.
TEST_F(Conformance, VeryLargeIntensitiesAreExposedLikeSmallOnes) {
    set("/materials/0", R"({"pbrMetallicRoughness": {"metallicFactor": 0}})");
    set("/nodes/1/extensions/KHR_lights_punctual/light", "0");
    for (const double intensity : {1.0, 54351.0, 5e9}) {
        root_["extensions"]["KHR_lights_punctual"]["lights"][0] = {{"type", "point"}, {"intensity", intensity}};
        Rig rig({side, side});
        rig.set("method", "none").renderer.resize({side, side}, host::PixelFormat::display);
        rig.renderer.draw(io::PlacedModel(rig.context(), load()).camera().value());
        EXPECT_NEAR(rig.renderer.output().read_display()[size_t{4} * (side * 2 + 2)], 120, 6) << intensity;
    }
}

}  // namespace
}  // namespace lambent::test
