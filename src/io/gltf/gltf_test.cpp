// What a sound glTF file loads as.
#include <numbers>

#include "io/error.hpp"
#include "io/gltf/test_file.hpp"
#include "io/pose.hpp"

namespace lambent::io {
namespace {

namespace fs = std::filesystem;
using glm::vec2;
using glm::vec3;
using glm::vec4;
using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pointwise;

using Gltf = GltfFile;

TEST_F(Gltf, LoadsATriangle) {
    const Model model = load();
    const MeshPart& part = model.meshes.at(0).parts.at(0);
    EXPECT_THAT(part.indices, ElementsAre(0, 1, 2));
    EXPECT_THAT(part.positions, ElementsAre(vec3(0, 0, 0), vec3(1, 0, 0), vec3(0, 1, 0)));
    EXPECT_TRUE(part.normals.empty() && !part.material && !has_light(model));
    EXPECT_THAT(model.warnings, IsEmpty());
}

TEST_F(Gltf, StripsAndFansKeepTheirWinding) {
    primitive().erase("indices");
    primitive()["attributes"]["POSITION"] = add("VEC3", std::vector(15, 0.0f));
    primitive()["mode"] = 5;
    EXPECT_THAT(load_part().indices, ElementsAre(0, 1, 2, 1, 3, 2, 2, 3, 4));
    primitive()["mode"] = 6;
    EXPECT_THAT(load_part().indices, ElementsAre(1, 2, 0, 2, 3, 0, 3, 4, 0));
}

TEST_F(Gltf, LinesAreLeftOutWithTheirInstances) {
    root_["meshes"][1] = root_["meshes"][0];
    primitive()["mode"] = 1;
    set("/nodes", R"([{"mesh": 0, "children": [1, 2]}, {"mesh": 1}, {"mesh": 1}])");
    const Model model = load();
    EXPECT_EQ(model.meshes.size(), 1u);
    EXPECT_THAT(model.instances, ElementsAre(testing::FieldsAre(1, 0, IsEmpty(), IsEmpty()),
                                             testing::FieldsAre(2, 0, IsEmpty(), IsEmpty())));
    EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("lines")));
}

TEST_F(Gltf, NormalisedIntegersSpanTheirRange) {
    json& attributes = primitive()["attributes"];
    attributes["POSITION"] = add<int16_t>("VEC3", {-7, 0, 300, 0, 0, 0, 0, 0, 0});
    attributes["NORMAL"] = add<int8_t>("VEC3", {-128, -127, 127, 0, 0, 0, 0, 0, 0}, true);
    attributes["TEXCOORD_1"] = add<uint16_t>("VEC2", {65535, 13107, 0, 0, 0, 0}, true);
    attributes["COLOR_0"] = add<uint8_t>("VEC3", {255, 51, 0, 0, 0, 0, 0, 0, 0}, true);
    const MeshPart part = load_part();
    EXPECT_EQ(part.positions.at(0), vec3(-7, 0, 300));
    EXPECT_EQ(part.normals.at(0), vec3(-1, -1, 1));
    EXPECT_EQ(part.uvs[1].at(0), vec2(1, 0.2f));
    EXPECT_EQ(part.colors.at(0), vec4(1, 0.2f, 0, 1));
}

TEST_F(Gltf, AnyLayoutGivesTheSameCorners) {
    std::mt19937 random(1);
    for (int trial = 0; trial < 40; ++trial) {
        const size_t count = 3 + random() % 20;
        const size_t stride = 3 + random() % 5;
        const size_t offset = random() % 4;
        const bool backed = trial % 4 != 0;
        std::vector<float> floats(offset + stride * (count - 1) + 3);
        for (float& value : floats) value = static_cast<float>(random() % 1000);

        std::vector<vec3> expected(count, vec3(0));
        std::vector<uint8_t> replaced;
        std::vector<vec3> replacements;
        for (size_t i = 0; i < count; ++i) {
            const float* source = &floats[offset + stride * i];
            if (backed) expected[i] = {source[0], source[1], source[2]};
            if (i != 1 && random() % 3 != 0) continue;
            replaced.push_back(static_cast<uint8_t>(i));
            expected[i] = replacements.emplace_back(-1, -2, i);
        }
        json accessor = {{"componentType", 5126}, {"type", "VEC3"}, {"count", count}};
        accessor["sparse"] = {{"count", replaced.size()},
                              {"indices", {{"bufferView", add_view(replaced)}, {"componentType", 5121}}},
                              {"values", {{"bufferView", add_view(replacements)}}}};
        if (backed) {
            accessor.update({{"bufferView", add_view(floats)}, {"byteOffset", 4 * offset}});
            root_["bufferViews"].back()["byteStride"] = 4 * stride;
        }
        root_["accessors"][0] = accessor;
        std::vector<uint32_t> indices(6);
        for (uint32_t& index : indices) index = random() % count;
        primitive()["indices"] = add("SCALAR", indices);

        const MeshPart part = load_part();
        for (size_t i = 0; i < 6; ++i) ASSERT_EQ(part.positions.at(part.indices.at(i)), expected[indices[i]]) << trial;
    }
}

TEST_F(Gltf, ReadsEveryMaterialFactor) {
    primitive()["material"] = 1;
    set("/materials", R"([{}, {
        "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.25, 2, 0.75], "metallicFactor": 0.125, "roughnessFactor": 0.5},
        "emissiveFactor": [1, 0.5, 0], "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true,
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 8},
                       "KHR_materials_specular": {"specularFactor": 0}}}])");
    const Model model = load();
    ASSERT_EQ(model.materials.size(), 1u);
    const lmb_material_desc& desc = model.materials[0].desc;
    EXPECT_THAT(desc.base_color, ElementsAre(0.5f, 0.25f, 1.0f, 0.75f));
    EXPECT_THAT(desc.emission, ElementsAre(8, 4, 0));
    EXPECT_EQ(vec4(desc.metallic, desc.roughness, desc.specular, desc.alpha_cutoff), vec4(0.125, 0.5, 0, 0.25));
    EXPECT_TRUE(desc.alpha_mode == LMB_ALPHA_MASK && desc.double_sided && has_light(model));
    EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("baseColorFactor")));
}

TEST_F(Gltf, OneImageServesAsColourAndAsData) {
    add_texture();
    set("/materials/0/emissiveTexture", R"({"index": 0})");
    set("/materials/0/normalTexture", R"({"index": 0, "scale": 2})");
    set("/images/1", R"({"uri": "unused and missing.png"})");
    const Model model = load();
    ASSERT_EQ(model.images.size(), 1u);
    EXPECT_THAT(model.images[0].rgba, ElementsAre(10, 20, 30, 255));
    EXPECT_THAT(model.textures, ElementsAre(Texture{0, true, true, LMB_WRAP_CLAMP, LMB_WRAP_MIRROR},
                                            Texture{0, false, true, LMB_WRAP_CLAMP, LMB_WRAP_MIRROR}));
    const lmb_material_desc& desc = model.materials.at(0).desc;
    EXPECT_EQ(desc.emission_texture.texture, 1u);
    EXPECT_EQ(desc.normal_texture.texture, 2u);
    EXPECT_EQ(desc.normal_scale, 2.0f);
}

TEST_F(Gltf, TextureTransformScalesThenTurnsThenOffsets) {
    add_texture();
    set("/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform",
        R"({"offset": [5, 7], "rotation": 1.57079632679, "scale": [2, 3], "texCoord": 1})");
    const Model model = load();
    const lmb_texture_ref& slot = model.materials.at(0).desc.base_color_texture;
    EXPECT_THAT(slot.transform, Pointwise(FloatNear(1e-6f), std::vector<float>{0, -2, 3, 0, 5, 7}));
    EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("TEXCOORD_1")));
}

TEST_F(Gltf, FindsFilesBesideItAndInDataUris) {
    add_texture();
    fs::create_directory(folder_ / "maps");
    write_png(folder_ / "maps/a+b ü.png", {1, 1, {1, 2, 3, 255}});
    set("/images/0", R"({"uri": "maps\\a+b%20%C3%BC.png"})");
    write("data.bin", binary_ + "padding");
    root_["buffers"][0]["uri"] = "data.bin";
    set("/buffers/1", R"({"byteLength": 6, "uri": "data:any/type;base64,AgABAAAA"})");
    set("/bufferViews/1", R"({"buffer": 1, "byteLength": 6})");
    const Model model = load_model(write("MODEL.GLTF", "\xef\xbb\xbf" + root_.dump() + "\r\n"));
    EXPECT_THAT(model.images.at(0).rgba, ElementsAre(1, 2, 3, 255));
    EXPECT_THAT(model.meshes.at(0).parts.at(0).indices, ElementsAre(2, 1, 0));
}

TEST_F(Gltf, HierarchyKeepsMillimetresFarAway) {
    set("/nodes", R"([{"mesh": 0, "translation": [0.001, 0, 0]},
                      {"children": [0], "rotation": [0, 0, 1, 1], "scale": [2, 1, 1]},
                      {"children": [1], "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,5000000,0,1]}, {"mesh": 0}])");
    set("/scenes", R"([{"nodes": [3]}, {"nodes": [2]}])");
    root_["scene"] = 1;
    const Model model = load();
    const Bounds bounds = bounds_of(model, pose_at(model, 0));
    EXPECT_LT(glm::distance(bounds.min, {-1, 5000000.002, 0}), 1e-8);
    EXPECT_LT(glm::distance(bounds.max, {0, 5000002.002, 0}), 1e-8);

    root_.erase("scene");
    EXPECT_EQ(load().nodes.size(), 1u);
    root_.erase("scenes");
    EXPECT_EQ(load().instances.size(), 2u);
}

TEST_F(Gltf, ReadsLightsAndCameras) {
    set("/extensions/KHR_lights_punctual/lights", R"([
        {"type": "spot", "color": [1, 0.5, 0], "intensity": 4, "range": 9, "extras": {"radius": 0.25},
         "spot": {"innerConeAngle": 0.5, "outerConeAngle": 1.5708}},
        {"type": "directional", "extras": {"angle": 0.125}}])");
    set("/cameras", R"([{"type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.25}},
                        {"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 2, "znear": 0, "zfar": 8}}])");
    set("/nodes", R"([{"camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}, "children": [1]},
                      {"camera": 1, "extensions": {"KHR_lights_punctual": {"light": 1}}}])");
    const Model model = load();
    const lmb_light_desc& spot = model.lights.at(0).desc;
    EXPECT_EQ(spot.type, LMB_LIGHT_SPOT);
    EXPECT_THAT(spot.intensity, ElementsAre(4, 2, 0));
    EXPECT_EQ(vec3(spot.range, spot.radius, spot.inner_cone), vec3(9, 0.25, 0.5));
    EXPECT_NEAR(spot.outer_cone, std::numbers::pi / 2, 1e-6);
    EXPECT_EQ(model.lights.at(1).desc.type, LMB_LIGHT_SUN);
    EXPECT_EQ(model.lights.at(1).desc.sun_angle, 0.125f);
    const auto numbers = [](const lmb_camera& lens) {
        return vec4(lens.fov_y, lens.half_height, lens.near_clip, lens.far_clip);
    };
    EXPECT_EQ(numbers(model.cameras.at(0).lens), vec4(0.5, 0, 0.25, 0));
    EXPECT_EQ(numbers(model.cameras.at(1).lens), vec4(0, 2, 0, 8));
}

TEST_F(Gltf, ClipsPlayTogetherUnlessTheyClash) {
    add_clip("translation", "LINEAR", {0, 0, 0, 4, 0, 0});
    add_clip("translation", "STEP", {9, 9, 9, 9, 9, 9});
    add_clip("scale", "STEP", {2, 2, 2, 3, 3, 3});
    add_clip("rotation", "CUBICSPLINE", {0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0});
    const Model model = load();
    EXPECT_LT(glm::distance(pose_at(model, 2).at(0) * glm::dvec4(1, 0, 0, 1), {2, 2, 0, 1}), 1e-12);
    EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("only the first")));
}

TEST_F(Gltf, AClipIsChosenByNameOrNumber) {
    add_clip("translation", "STEP", {1, 0, 0, 1, 0, 0});
    add_clip("translation", "STEP", {2, 0, 0, 2, 0, 0});
    root_["animations"][0]["name"] = "walk";
    Model model = load();
    EXPECT_FALSE(play_clip(model, "2") || play_clip(model, "run"));
    EXPECT_TRUE(play_clip(model, "1") && pose_at(model, 0)[0][3].x == 2 && model.warnings.empty());
    EXPECT_TRUE(play_clip(model, "walk") && pose_at(model, 0)[0][3].x == 1);
    EXPECT_EQ(duration_s(model), 3);
}

TEST_F(Gltf, ASkinIgnoresItsMeshsNodeAndFollowsMorphing) {
    set("/nodes", R"([{"mesh": 0, "skin": 0, "translation": [9, 9, 9], "weights": [0.5]},
                      {"translation": [0, 0, 4], "children": [2]}, {"scale": [2, 2, 2]}])");
    set("/scenes/0/nodes", "[0, 1]");
    set("/skins", R"([{"joints": [1, 2]}])");
    set("/meshes/0/weights", "[1]");
    json& attributes = primitive()["attributes"];
    attributes["JOINTS_0"] = add<uint8_t>("VEC4", std::vector<uint8_t>(12, 0));
    attributes["JOINTS_1"] = add<uint8_t>("VEC4", std::vector<uint8_t>(12, 1));
    attributes["WEIGHTS_0"] = attributes["WEIGHTS_1"] = add("VEC4", std::vector(12, 0.125f));
    primitive()["targets"][0]["POSITION"] = add<float>("VEC3", {0, 0, 0, 2, 0, 0, 0, 0, 0});
    const Model model = load();
    const Bounds bounds = bounds_of(model, pose_at(model, 0));
    EXPECT_EQ(bounds.min, glm::dvec3(0, 0, 4));
    EXPECT_EQ(bounds.max, glm::dvec3(3, 1.5, 4));
    set("/skins/0/joints", "[1]");
    EXPECT_THAT([&] { load(); }, testing::ThrowsMessage<InputError>(HasSubstr("it has 1 joints, but the mesh uses 2")));
}

TEST_F(Gltf, WeightsAreAnimatedByEachInterpolation) {
    primitive()["targets"] = json::parse(R"([{"POSITION": 0}, {"POSITION": 0}])");
    const auto weights_at_half = [&](const char* interpolation, const std::vector<float>& values) {
        root_.erase("animations");
        add_clip("weights", interpolation, values, "SCALAR");
        Model model = load();
        animate_properties(model, 2);
        return model.instances.at(0).weights;
    };
    EXPECT_THAT(weights_at_half("STEP", {0, 1, 2, 5}), ElementsAre(0, 1));
    EXPECT_THAT(weights_at_half("LINEAR", {0, 1, 2, 5}), ElementsAre(1, 3));
    EXPECT_THAT(weights_at_half("CUBICSPLINE", {9, 9, 0, 1, 4, 0, 0, 8, 2, 5, 9, 9}), ElementsAre(2, 1));
}

TEST_F(Gltf, PointersDriveLightsAndMaterials) {
    set("/extensionsUsed", R"(["KHR_animation_pointer", "KHR_xmp_json_ld", "EXT_unheard_of"])");
    set("/materials", R"([{}, {"extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 10}}}])");
    primitive()["material"] = 1;
    set("/extensions/KHR_lights_punctual/lights", R"([{"type": "point", "color": [1, 0.5, 0]}])");
    set("/nodes/0/extensions/KHR_lights_punctual/light", "0");
    const auto point = [&](const char* pointer, const std::vector<float>& values) {
        add_clip("pointer", "LINEAR", values, values.size() == 2 ? "SCALAR" : "VEC3");
        json& target = root_["animations"].back()["channels"][0]["target"];
        target.erase("node");
        target["extensions"]["KHR_animation_pointer"]["pointer"] = pointer;
    };
    point("/materials/1/emissiveFactor", {0, 0, 0, 1, 0.5, 0});
    point("/materials/1/pbrMetallicRoughness/roughnessFactor", {1, 3});
    point("/extensions/KHR_lights_punctual/lights/0/intensity", {0, 8});
    point("/cameras/0/perspective/yfov", {1, 2});
    Model model = load();
    animate_properties(model, 2);
    EXPECT_THAT(model.materials.at(0).desc.emission, ElementsAre(5, 2.5, 0));
    EXPECT_EQ(model.materials[0].desc.roughness, 1);
    EXPECT_THAT(model.lights.at(0).desc.intensity, ElementsAre(4, 2, 0));
    EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("EXT_unheard_of"), HasSubstr("yfov")));
}

TEST(RealFiles, EveryTestSceneHasACameraAndALight) {
    size_t count = 0;
    for (const fs::path& path : fs::directory_iterator(LAMBENT_SCENES)) {
        if (extension_of(path) != ".glb") continue;
        const Model model = load_model(path);
        EXPECT_TRUE(has_light(model) && model.cameras.size() == 1 && model.warnings.empty()) << path;
        ++count;
    }
    EXPECT_GE(count, 12u);
}

TEST(RealFiles, SponzaHasItsPublishedSize) {
    if (!fs::exists(LAMBENT_MODELS)) GTEST_SKIP() << "no " LAMBENT_MODELS;
    const Model model = load_model(LAMBENT_MODELS "/architecture/sponza.glb");
    size_t indices = 0;
    for (const Instance& instance : model.instances) {
        for (const MeshPart& part : model.meshes[instance.mesh].parts) indices += part.indices.size();
    }
    EXPECT_EQ(indices / 3, 262267u);
    EXPECT_EQ(model.images.size(), 53u);
    EXPECT_LT(glm::distance(bounds_of(model, pose_at(model, 0)).max, {18.00, 14.29, 11.05}), 0.01);
}

TEST(RealFiles, EveryModelLoadsOrNamesWhatItNeeds) {
    if (!fs::exists(LAMBENT_MODELS)) GTEST_SKIP() << "no " LAMBENT_MODELS;
    for (const fs::path& path : fs::recursive_directory_iterator(LAMBENT_MODELS)) {
        const std::string extension = extension_of(path);
        if (extension != ".glb" && extension != ".gltf" && extension != ".vrm") continue;
        EXPECT_THAT(refusal([&] { EXPECT_FALSE(load_model(path).instances.empty()) << path; }),
                    testing::AnyOf("accepted", HasSubstr("KHR_texture_basisu")));
    }
}

}  // namespace
}  // namespace lambent::io
