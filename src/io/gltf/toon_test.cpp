// Toon materials and VRM avatars, from small files and from real ones.
#include "io/characters.hpp"
#include "io/gltf/test_file.hpp"

namespace lambent::io {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;

class ToonFile : public GltfFile {
protected:
    ToonFile() { add_texture(); }
};

glm::dvec3 place_of(const Model& model, const char* bone) {
    return pose_at(model, 0.0).at(model.avatar.value().bones.at(bone))[3];
}

TEST_F(ToonFile, TheOwnExtensionLiesOverMToonAndBothBeatUnlit) {
    set("/materials/0/extensions", R"({"KHR_materials_unlit": {},
        "VRMC_materials_mtoon": {"specVersion": "1.0", "shadingToonyFactor": 0.5, "outlineWidthMode": "screenCoordinates",
                                 "shadingShiftTexture": {"index": 0, "scale": 0.25}, "matcapTexture": {"index": 0}},
        "LAMBENT_materials_toon": {"shadingToonyFactor": 0.75, "rimWidth": 0.25, "hair": true}})");
    const Model model = load();
    const lmb_toon_desc& toon = model.materials.at(0).toon.value();
    EXPECT_THAT(model.warnings, testing::IsEmpty());
    EXPECT_FALSE(model.materials[0].desc.unlit);
    EXPECT_EQ(model.materials[0].desc.metallic, 0.0f);
    EXPECT_THAT(toon.shade_color, ElementsAre(0.0f, 0.0f, 0.0f));
    EXPECT_THAT((std::array{toon.shading_toony, toon.rim_width, toon.shading_shift_scale}),
                ElementsAre(0.75f, 0.25f, 0.25f));
    EXPECT_EQ(toon.outline_mode, LMB_OUTLINE_SCREEN);
    EXPECT_TRUE(toon.hair);
    EXPECT_FALSE(model.textures.at(toon.shading_shift_texture.texture - 1).srgb);
    EXPECT_TRUE(model.textures.at(toon.matcap_texture.texture - 1).srgb);
}

TEST_F(ToonFile, BadValuesAreNamed) {
    const auto refused = [&](const char* fields) {
        set("/materials/0/extensions/LAMBENT_materials_toon", fields);
        return refusal([&] { load(); });
    };
    EXPECT_THAT(refused(R"({"rimWidth": 2})"),
                HasSubstr("\"paint\": LAMBENT_materials_toon: rimWidth is 2, but must be from 0 to 1"));
    EXPECT_THAT(refused(R"({"faceShadowTexture": {"index": 7}})"),
                HasSubstr("faceShadowTexture: texture 7 is out of range"));
    EXPECT_THAT(refused(R"({"faceShadowTexture": "face.png"})"), HasSubstr("faceShadowTexture: it must be an object"));
    EXPECT_THAT(refused(R"({"hair": 1})"), HasSubstr("hair must be true or false"));
    EXPECT_THAT(refused(R"({"outlineWidthMode": "thick"})"), HasSubstr("outlineWidthMode is \"thick\""));

    set("/materials/0/extensions", R"({"VRMC_materials_mtoon": {"shadingToonyFactor": 1.5, "rimwidth": 1}})");
    EXPECT_THAT(load().warnings, ElementsAre(HasSubstr("rimwidth is not a toon field"),
                                             HasSubstr("shadingToonyFactor is 1.5, and is clamped to 1")));
}

TEST_F(ToonFile, Vrm0IsTurnedAboutAndItsMaterialsConverted) {
    set("/extensions/VRM/materialProperties", R"([{"shader": "VRM/MToon", "renderQueue": 3000,
        "floatProperties": {"_BlendMode": 2, "_CullMode": 0, "_OutlineWidthMode": 1, "_OutlineWidth": 0.3,
                            "_UvAnimScrollY": 0.5, "_UvAnimRotation": 1},
        "vectorProperties": {"_Color": [0.5, 1, 0, 0.5], "_EmissionColor": [2, 0.5, 0, 1], "_MainTex": [0.1, 0.2, 2, 0.5]},
        "textureProperties": {"_MainTex": 0, "_SphereAdd": 0}},
        {"shader": "VRM/UnlitTransparent", "renderQueue": 3050}])");
    const Model model = load();
    const lmb_material_desc& desc = model.materials.at(0).desc;
    const lmb_toon_desc& toon = model.materials[0].toon.value();
    const auto near = [](float value) { return FloatNear(value, 1e-4f); };
    EXPECT_NEAR(bounds_of(model, pose_at(model, 0.0)).min.x, -1.0, 1e-9);
    EXPECT_THAT(desc.base_color, ElementsAre(near(0.21404f), near(1), near(0), near(0.5f)));
    EXPECT_THAT(desc.emission, ElementsAre(2.0f, 0.5f, 0.0f));
    EXPECT_TRUE(desc.alpha_mode == LMB_ALPHA_BLEND && desc.double_sided && !toon.blend_writes_depth);
    EXPECT_THAT(toon.shade_texture.transform, ElementsAre(2, 0, 0, 0.5f, near(0.1f), near(0.3f)));
    EXPECT_THAT(toon.matcap_texture.transform, testing::Each(0.0f));
    EXPECT_THAT((std::array{toon.shading_toony, toon.shading_shift, toon.gi_equalization, toon.outline_width,
                            toon.outline_lighting_mix, toon.uv_scroll_y, toon.uv_rotation, toon.parametric_rim_power}),
                ElementsAre(near(0.95f), near(-0.05f), near(0.9f), near(0.003f), 0, -0.5f, near(6.28319f), 1));
    EXPECT_EQ(toon.queue_offset, -1);
    EXPECT_EQ(toon.outline_width_channel, 0);
}

TEST_F(ToonFile, ToonMeshesThatTouchAreOneCharacter) {
    set("/materials/0/extensions/LAMBENT_materials_toon", "{}");
    set("/nodes", R"([{"mesh": 0}, {"mesh": 0, "translation": [5, 0, 0]}, {"mesh": 0, "translation": [0.9, 0, 0]}])");
    set("/scenes/0/nodes", "[0, 1, 2]");
    const Model model = load();
    EXPECT_THAT(find_characters(model, pose_at(model, 0.0)),
                testing::UnorderedElementsAre(testing::SizeIs(2), testing::SizeIs(1)));
}

TEST_F(ToonFile, ACrowdIsGroupedOrRefused) {
    set("/materials/0/extensions/LAMBENT_materials_toon", "{}");
    Model model = load();
    model.instances.clear();
    Pose pose;
    const auto stand = [&](uint32_t column, double row) {
        model.instances.push_back({.node = static_cast<uint32_t>(pose.size())});
        pose.emplace_back(1.0)[3] = {2.0 * column, row, 0.0, 1.0};
    };
    for (uint32_t i = 0; i < 100 * 100; ++i) stand(i % 100, 0.9 * (i / 100 * 37 % 100));  // chains, out of order
    EXPECT_THAT(find_characters(model, pose),
                testing::AllOf(testing::SizeIs(100), testing::Each(testing::SizeIs(100))));
    for (uint32_t i = 100; i < LMB_MAX_TOON_CHARACTERS; ++i) stand(i, 0.0);
    EXPECT_EQ(find_characters(model, pose).size(), LMB_MAX_TOON_CHARACTERS);
    stand(0, -5.0);
    EXPECT_THAT(refusal([&] { find_characters(model, pose); }), HasSubstr("more than 65535 toon characters"));
}

TEST(Avatar, TheShippedFigureRelaxesAndMakesFaces) {
    const std::filesystem::path path = std::filesystem::path(LAMBENT_SCENES) / "ember.vrm";
    const Model rest = load_model(path, {.relax = false});
    EXPECT_THAT(rest.warnings, testing::IsEmpty());
    EXPECT_DOUBLE_EQ(place_of(rest, "leftHand").y, place_of(rest, "leftUpperArm").y);

    Model model = load_model(path);
    const glm::dvec3 arm = place_of(model, "leftLowerArm") - place_of(model, "leftUpperArm");
    EXPECT_NEAR(glm::degrees(std::atan2(-arm.y, arm.x)), 68.0, 1e-6);
    EXPECT_GT(place_of(model, "leftHand").z, 0.02);
    EXPECT_LT(glm::distance(place_of(model, "leftHand"), place_of(model, "rightHand") * glm::dvec3(-1, 1, 1)), 1e-9);

    // Being happy blocks the blink, which would otherwise shift the eyes' texture along u too.
    express(model, {{"happy", 0.8f}, {"blink", 1.0f}, {"oh", 0.25f}});
    const auto eyes = std::ranges::find(model.materials, "Eyes", &Material::name);
    EXPECT_THAT(eyes->desc.base_color_texture.transform, ElementsAre(1, 0, 0, 1, 0, 0.5f));
    EXPECT_THAT(model.instances, testing::Contains(testing::Field(&Instance::weights, ElementsAre(1.0f, 0.25f))));
}

TEST(Avatar, BothVersionsOfARealOneAgree) {
    const std::filesystem::path folder = std::filesystem::path(LAMBENT_MODELS) / "characters";
    if (!std::filesystem::exists(folder)) GTEST_SKIP() << "there are no models in " << folder;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path().extension() != ".vrm") continue;
        EXPECT_THAT(load_model(entry.path()).warnings, testing::IsEmpty()) << entry.path();
    }
    const Model old = load_model(folder / "Godette_vrm_v4.vrm");
    const Model now = load_model(folder / "Godette_vrm1_converted.vrm");
    EXPECT_LT(glm::distance(place_of(old, "leftHand"), place_of(now, "leftHand")), 1e-6);
    EXPECT_EQ(old.avatar.value().expressions.at("happy").morphs.size(),
              now.avatar.value().expressions.at("happy").morphs.size());
    for (const char* name : {"Face", "Body"}) {
        const auto numbers = [&](const Model& model) {
            const lmb_toon_desc& toon = std::ranges::find(model.materials, name, &Material::name)->toon.value();
            return std::array{toon.shade_color[0],      toon.shading_shift,           toon.shading_toony,
                              toon.gi_equalization,     toon.parametric_rim_color[2], toon.outline_width,
                              toon.outline_lighting_mix};
        };
        EXPECT_THAT(numbers(old), testing::Pointwise(FloatNear(1e-5f), numbers(now)));
    }
}

}  // namespace
}  // namespace lambent::io
