// The extensions that are rewritten as plain glTF, and the limits on what a file may decode to.
#include <sys/stat.h>

#include <numeric>
#include <set>

#include "io/fuzz/samples.hpp"
#include "io/gltf/test_file.hpp"
#include "io/pose.hpp"

namespace lambent::io {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Extensions : public GltfFile {
protected:
    Model load_file(const gltf::Writer& file) const { return load_model(write("other.glb", file.glb())); }
    std::string refusal_within(double mib) const {
        return refusal([&] { load({.max_decoded_bytes = mib * (1 << 20)}); });
    }
    void set_glossiness(std::string_view value) {
        set("/materials/0/extensions/KHR_materials_pbrSpecularGlossiness", value);
    }
};

// Each triangle's corners with their UVs, from its least corner on. Encoders reorder triangles, but keep their winding.
std::multiset<std::vector<float>> triangles_of(const Model& model) {
    const MeshPart& part = model.meshes.at(0).parts.at(0);
    std::multiset<std::vector<float>> triangles;
    for (size_t first = 0; first < part.indices.size(); first += 3) {
        std::array<std::vector<float>, 3> turns;
        for (size_t i = 0; i < 9; ++i) {
            const uint32_t vertex = part.indices[first + (i / 3 + i) % 3];
            const glm::vec3 p = part.positions.at(vertex);
            turns[i / 3].insert(turns[i / 3].end(), {p.x, p.y, p.z, part.uvs[0].at(vertex).x, part.uvs[0][vertex].y});
        }
        triangles.insert(std::ranges::min(turns));
    }
    return triangles;
}

TEST_F(Extensions, CompressedMeshesAreTheirPlainForms) {
    for (uint32_t seed = 1; seed <= 12; ++seed) {
        const fuzz::Terrain terrain(seed, seed);
        const auto expected = triangles_of(load_file(fuzz::plain_gltf(terrain)));
        ASSERT_EQ(expected.size(), 2 * seed * seed);
        EXPECT_EQ(triangles_of(load_file(fuzz::draco_gltf(terrain, seed % 2 == 0))), expected);
        const Model model = load_file(fuzz::meshopt_gltf(terrain));
        EXPECT_EQ(triangles_of(model), expected);
        EXPECT_THAT(model.meshes[0].parts[0].normals, testing::Each(glm::vec3(0, 1, 0)));
        EXPECT_THAT(model.warnings, IsEmpty());
    }
}

TEST_F(Extensions, BrokenStreamsAreNamed) {
    const auto refusal_with = [&](gltf::Writer file, const std::string& pointer, const json& value) {
        file.root()[json::json_pointer(pointer)] = value;
        return refusal([&] { load_file(file); });
    };
    const fuzz::Terrain terrain(2, 1);
    const std::string stream = "/bufferViews/0/extensions/EXT_meshopt_compression/";
    const gltf::Writer meshopt = fuzz::meshopt_gltf(terrain);
    EXPECT_THAT(refusal_with(meshopt, stream + "byteStride", 6), HasSubstr("needs a byteStride of 4, 8"));
    EXPECT_THAT(refusal_with(meshopt, stream + "filter", "QUATERNION"), HasSubstr("needs a byteStride of 8"));
    EXPECT_THAT(refusal_with(meshopt, stream + "byteLength", 20),
                HasSubstr("view 0: EXT_meshopt_compression: its data"));
    const gltf::Writer draco = fuzz::draco_gltf(terrain, true);
    EXPECT_THAT(refusal_with(draco, "/bufferViews/0/byteLength", 30),
                HasSubstr("KHR_draco_mesh_compression: its data"));
    EXPECT_THAT(refusal_with(draco, "/accessors/0/type", "VEC4"), HasSubstr("POSITION: the data has 3 components"));
}

TEST_F(Extensions, WebpIsPreferredAndKtx2FallsBack) {
    add_texture();
    const Bytes pixels{1, 2, 3, 255, 4, 5, 6, 128, 7, 8, 9, 255};
    root_["images"][1]["bufferView"] = add_view(fuzz::lossless_webp(3, 1, pixels));
    set("/textures/0/extensions", R"({"EXT_texture_webp": {"source": 1}})");
    EXPECT_THAT(load().images, ElementsAre(testing::FieldsAre(3, 1, pixels)));

    set("/images/1", R"({"uri": "absent.ktx2"})");
    set("/extensionsRequired", R"(["KHR_texture_basisu"])");
    set("/textures/0/extensions", R"({"KHR_texture_basisu": {"source": 1}})");
    EXPECT_THAT(load().images.at(0).rgba, ElementsAre(10, 20, 30, 255));
    root_["textures"][0].erase("source");
    EXPECT_THAT(refusal([&] { load(); }), testing::ContainsRegex("KHR_texture_basisu.*ktxdecompress"));
}

TEST_F(Extensions, AnImageTooLargeForTheLibraryIsHalved) {
    add_texture();
    root_["images"][0]["bufferView"] = add_view(encode_png({16384, 1, Bytes(size_t{4} * 16384, 90)}, true));
    const Model model = load();
    EXPECT_THAT(model.images, ElementsAre(testing::FieldsAre(8192, 1, testing::Each(90))));
    EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("halved")));
}

TEST_F(Extensions, CopiesArePlacedWithinTheirNode) {
    set("/nodes/0/translation", "[0, 0, 10]");
    root_["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
        {"TRANSLATION", add<float>("VEC3", {0, 0, 0, 5, 0, 0})},
        {"ROTATION", add<int8_t>("VEC4", {0, 0, 0, 127, 0, 0, 90, 90}, true)},
        {"SCALE", add<float>("VEC3", {1, 1, 1, 3, 1, 1})}};
    const Model model = load();
    ASSERT_EQ(model.instances.size(), 2u);
    const auto corner = [&](size_t i) { return pose_at(model, 0)[model.instances[i].node] * glm::dvec4(1, 0, 0, 1); };
    EXPECT_LT(glm::distance(corner(0), {1, 0, 10, 1}), 1e-9);
    EXPECT_LT(glm::distance(corner(1), {5, 3, 10, 1}), 1e-9);
    root_["accessors"].back()["count"] = 1;
    EXPECT_THAT(refusal([&] { load(); }), HasSubstr("but another attribute has"));
}

// Head on, the two models reflect the same light, diffusely and specularly.
TEST_F(Extensions, SpecularGlossinessKeepsItsReflectances) {
    primitive()["material"] = 0;
    std::mt19937 random(1);
    std::uniform_real_distribution<float> unit;
    for (int trial = 0; trial < 30; ++trial) {
        const float diffuse = trial == 0 ? 0.0f : unit(random);
        const float specular = trial == 1 ? 0.01f : 0.9f * unit(random);
        set_glossiness(fmt::format(R"({{"diffuseFactor": [{0}, {0}, {0}, 0.5], "specularFactor": [{1}, {1}, {1}],
                                        "glossinessFactor": 0.75}})",
                                   diffuse, specular));
        const lmb_material_desc desc = load().materials.at(0).desc;
        const float f0 = 0.04f * desc.specular;
        EXPECT_NEAR(desc.base_color[0] * (1 - desc.metallic) * (1 - f0), diffuse * (1 - specular), 1e-4);
        EXPECT_NEAR(std::lerp(f0, desc.base_color[0], desc.metallic), specular, 1e-4);
        EXPECT_EQ(glm::vec2(desc.roughness, desc.base_color[3]), glm::vec2(0.25f, 0.5f));
    }
}

TEST_F(Extensions, SpecularGlossinessTexturesAreBaked) {
    add_texture();
    // Gold, then red paint: sRGB 56 is 0.04.
    root_["images"][0]["bufferView"] = add_view(encode_png({2, 1, {0, 0, 0, 255, 200, 30, 20, 99}}, true));
    root_["images"][1]["bufferView"] = add_view(encode_png({2, 1, {255, 200, 90, 255, 56, 56, 56, 55}}, true));
    set("/textures/1", R"({"source": 1})");
    set_glossiness(R"({"diffuseTexture": {"index": 0}, "specularGlossinessTexture": {"index": 1}})");
    const Model model = load();
    EXPECT_THAT(model.images, ElementsAre(testing::FieldsAre(2, 1, ElementsAre(255, 200, 90, 255, 200, 30, 20, 99)),
                                          testing::FieldsAre(2, 1, ElementsAre(255, 0, 255, 255, 255, 200, 0, 255))));
    EXPECT_THAT(model.textures, ElementsAre(Texture{0, true, true, LMB_WRAP_CLAMP, LMB_WRAP_MIRROR},
                                            Texture{1, false, true, LMB_WRAP_CLAMP, LMB_WRAP_MIRROR}));
}

TEST_F(Extensions, AnUnlitMaterialIsNoLight) {
    add_texture();
    set("/materials/0/emissiveFactor", "[1, 1, 1]");
    set("/materials/0/extensions/KHR_materials_unlit", "{}");
    const Model model = load();
    EXPECT_TRUE(model.materials.at(0).desc.unlit && !has_light(model));
    EXPECT_EQ(model.materials[0].desc.base_color_texture.texture, 1u);
}

TEST_F(Extensions, ASceneIsChosenByNameOrNumber) {
    set("/nodes", R"([{"mesh": 0}, {"mesh": 0}])");
    set("/scenes", R"([{"nodes": [0]}, {"name": "both", "nodes": [0, 1]}])");
    EXPECT_EQ(load({.scene = "both"}).instances.size(), 2u);
    EXPECT_EQ(load({.scene = "1"}).instances.size(), 2u);
    EXPECT_THAT(refusal([&] { load({.scene = "2"}); }), HasSubstr(R"(only: scene 0, scene 1 "both")"));
}

TEST_F(Extensions, WholeNumbersMayBeDecimalsButNothingElse) {
    set("/nodes/0/mesh", "0.0");
    set("/accessors/0/count", "3e0");
    EXPECT_EQ(load().instances.size(), 1u);
    set("/nodes/0/translation", "[null, 0, 0]");
    EXPECT_THAT(refusal([&] { load(); }), HasSubstr("/nodes/0: translation is [null,0,0]"));
    set("/nodes/0", R"({"mesh": "0"})");
    EXPECT_THAT(refusal([&] { load(); }), HasSubstr("/nodes/0: mesh is"));
}

TEST_F(Extensions, APrimitiveKeepsOnlyItsOwnVertices) {
    std::vector<float> positions(3000);
    std::iota(positions.begin(), positions.end(), 0.0f);
    primitive()["attributes"]["POSITION"] = add("VEC3", positions);
    primitive()["indices"] = add<uint16_t>("SCALAR", {999, 0, 500});
    const MeshPart part = load_part();
    EXPECT_THAT(part.indices, ElementsAre(2, 0, 1));
    EXPECT_THAT(part.positions,
                ElementsAre(glm::vec3(0, 1, 2), glm::vec3(1500, 1501, 1502), glm::vec3(2997, 2998, 2999)));
}

TEST_F(Extensions, ReferencesIgnoreCaseAndAreLocalFiles) {
    add_texture();
    std::filesystem::create_directory(folder_ / "Maps");
    write_png(folder_ / "Maps/Wood.PNG", {1, 1, {1, 2, 3, 255}});
    set("/images/0", R"({"uri": ".\\maps\\wood.png"})");
    EXPECT_THAT(load().images.at(0).rgba, ElementsAre(1, 2, 3, 255));
    ASSERT_EQ(mkfifo((folder_ / "pipe.png").c_str(), 0600), 0);
    set("/images/0", R"({"uri": "pipe.png"})");
    EXPECT_THAT(refusal([&] { load(); }), HasSubstr("not a regular file"));
    set("/images/0", R"({"uri": "scheme%3A//wood.png"})");
    EXPECT_THAT(refusal([&] { load(); }), HasSubstr("only local files"));
}

TEST_F(Extensions, NodesHaveADepthLimit) {
    for (uint32_t node = 0; node < max_node_depth; ++node) root_["nodes"][node]["children"] = {node + 1};
    root_["nodes"].push_back(json::object());
    EXPECT_THAT(refusal([&] { load(); }), HasSubstr("node 10000: it is nested deeper than the limit"));
}

// Each of these files is a few kilobytes, and would fail in another way if it were decoded.
TEST_F(Extensions, DecodedSizesAreRefusedFromHeaders) {
    add_texture();
    const json sound = root_;
    const auto expect_refusal = [&](const std::string& what) {
        EXPECT_THAT(refusal_within(100),
                    testing::AllOf(HasSubstr("its " + what + " bring"), HasSubstr("limit is 0.09766 GiB")));
        root_ = sound;
    };
    Bytes png = encode_png({1, 1, Bytes(4)});
    png[18] = png[22] = 0x20;  // 8193 a side
    root_["images"][0]["bufferView"] = add_view(png);
    expect_refusal("images");

    set("/accessors/0", R"({"count": 3000000, "type": "VEC3", "componentType": 5126})");
    primitive().erase("indices");
    expect_refusal("meshes");

    set("/bufferViews/0/extensions/EXT_meshopt_compression",
        R"({"buffer": 0, "byteLength": 9, "byteStride": 256, "count": 2000000000, "mode": "ATTRIBUTES"})");
    expect_refusal("meshopt streams");

    const Bytes header{'D', 'R', 'A', 'C', 'O', 2, 2, 1, 0, 0, 0, 0xff, 0xff, 0xff, 0x7f, 3};
    primitive()["extensions"]["KHR_draco_mesh_compression"]["bufferView"] = add_view(header);
    expect_refusal("Draco meshes");

    const json zeros = json::parse(R"({"count": 16000000, "type": "VEC4", "componentType": 5126})");
    root_["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["ROTATION"] = append("accessors", zeros);
    expect_refusal("instances");

    add_clip("rotation", "LINEAR", {});
    root_["accessors"].back() = zeros;
    expect_refusal("key frames");

    set("/buffers/0/byteLength", "2000000000");
    expect_refusal("buffers");
    EXPECT_THAT(refusal_within(0.001), HasSubstr("its JSON objects bring"));
}

}  // namespace
}  // namespace lambent::io
