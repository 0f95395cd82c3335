// OBJ, FBX, PLY and STL files, through the converter.
#include <sys/stat.h>

#include "io/fuzz/samples.hpp"
#include "io/image_codecs.hpp"
#include "io/pose.hpp"
#include "io/test_support.hpp"

namespace lambent::io {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;
using testing::IsEmpty;

class Convert : public InFolder {
protected:
    Model load_obj(std::string_view library) const {
        write("paint.mtl", fmt::format("newmtl paint\n{}\n", library));
        return load_model(write("model.obj", fuzz::obj_triangle));
    }
    std::string refusal_of(const std::string& name, std::string_view content) const {
        return refusal([&] { load_model(write(name, content)); });
    }
};

void expect_triangle(const Model& model, double time_s = 0.0, double x = 0.0) {
    const Bounds bounds = bounds_of(model, pose_at(model, time_s));
    EXPECT_LT(glm::distance(bounds.min, {x, 0, 0}) + glm::distance(bounds.max, {x + 1, 2, 0}), 1e-5) << model.name;
    EXPECT_EQ(model.meshes.at(0).parts.at(0).indices.size(), 3u);
    EXPECT_THAT(model.warnings, IsEmpty());
}

std::string as_notepad_saves_it(std::string_view text) {
    std::string saved = "\xef\xbb\xbf";
    for (const char letter : text) saved += letter == '\n' ? std::string("\r\n") : std::string(1, letter);
    return saved;
}

TEST_F(Convert, EachFormatGivesTheTriangleAsSavedOnAnySystem) {
    write("PAINT.MTL", as_notepad_saves_it("newmtl paint\nKd 0.25 0.5 1\n"));
    for (const auto& [extension, text] : {std::pair{"OBJ", fuzz::obj_triangle},
                                          {"PLY", fuzz::ply_triangle},
                                          {"STL", fuzz::stl_triangle},
                                          {"FBX", fuzz::fbx_triangle}}) {
        expect_triangle(load_model(write(lower_case(std::string("a.") + extension), text)));
        expect_triangle(load_model(write(std::string("-ü 100%.") + extension, as_notepad_saves_it(text))));
    }
    EXPECT_THAT(load_model(folder_ / "a.obj").materials.at(0).desc.base_color, ElementsAre(0.25f, 0.5f, 1.0f, 1.0f));
}

TEST_F(Convert, ObjMayBeLaidOutFreely) {
    for (const char* text : {"  v 0 0 0\n\tv 1 0 0 \nv 0 2 0\nv 9 9 9\n f 1 2 3 # the 4th is unused",
                             "v .0 -.0 +.0\rv .1e1 0 0\rv 0 2. 0\rv 9 9 9\rvt .5 .5\rf 1/1 2/1 3/1\r",
                             "# C:\\\nv 0 0 \\\r\n  0\nv 1 0 0\nv 0 2 0\nf 1 2\\\n3\n",
                             "v 0 0 0 1 1 1 1\nv 1 0 0 1 1 1 1\nv 0 2 0 1 1 1 1\nf 1 2 3\n"}) {
        SCOPED_TRACE(text);
        expect_triangle(load_model(write("a.obj", text)));
    }
    EXPECT_THAT(refusal_of("a.obj", "v 5 6\n" + fuzz::obj_triangle), HasSubstr("'v 5 6' is not a vertex"));
}

TEST_F(Convert, LibrariesAreFoundOrNamed) {
    write("my paint.mtl", "  newmtl paint \n\tKd .25\n");
    write("other.mtl", "map_Kd stray.png\nnewmtl other\nKd 1 0 0\nmap_Kd\n");
    write("wide.mtl", "\xff\xfen");
    const auto load = [&](const std::string& names) {
        const std::string rest = fuzz::obj_triangle.substr(fuzz::obj_triangle.find('\n'));
        return load_model(write("a.obj", "mtllib " + names + rest));
    };
    for (const char* names : {"my paint.mtl ", "other.mtl my paint.mtl", R"("my paint.mtl" "other.mtl")",
                              R"(C:\Users\me\my paint.mtl)", "my paint.mtl\nmtllib other.mtl"}) {
        const Model model = load(names);
        EXPECT_THAT(model.materials.at(0).desc.base_color, ElementsAre(0.25f, 0.25f, 0.25f, 1.0f)) << names;
        EXPECT_THAT(model.warnings, IsEmpty());
    }
    EXPECT_THAT(load("other.mtl\nmtllib gone.mtl").warnings, ElementsAre(HasSubstr("gone.mtl: no such file")));
    EXPECT_THAT(load("wide.mtl").warnings, ElementsAre(HasSubstr("wide.mtl: it is saved as UTF-16")));
    std::filesystem::rename(folder_ / "my paint.mtl", folder_ / "a.mtl");
    EXPECT_EQ(load("renamed.mtl").materials.at(0).desc.base_color[0], 0.25f);
}

TEST_F(Convert, DissolveOverridesTransparency) {
    for (const char* lines : {"d 1\nTr 1", "Tr 1\nd 1", "Tr 0"})
        EXPECT_EQ(load_obj(lines).materials.at(0).desc.base_color[3], 1.0f) << lines;
    EXPECT_EQ(load_obj("newmtl x\nd 1\nnewmtl paint\nTr .25").materials.at(0).desc.base_color[3], 0.75f);
}

TEST_F(Convert, MtlMapsTakeOptionsAndQuotes) {
    write_png(folder_ / "my 1.png", {1, 1, {1, 2, 3, 255}});
    for (const char* line : {"map_Kd -s 4 2 1 -o 0.5 .25 0 my 1.png ", "map_Kd -o .5 .25 -bm 1 -s 4 2 \"my 1.png\""}) {
        // With v running down, v' = 1 - (2 (1 - v) + 0.25).
        EXPECT_THAT(load_obj(line).materials.at(0).desc.base_color_texture.transform,
                    ElementsAre(4, 0, 0, 2, 0.5f, -1.25f));
    }
    EXPECT_EQ(load_obj("map_Kd -clamp on my 1.png").textures.at(0).wrap_u, LMB_WRAP_CLAMP);
}

TEST_F(Convert, OnlyAnAlphaOfClearAndSolidCutsOut) {
    const auto mode = [&](uint8_t a, uint8_t b, uint8_t rest) {
        write_png(folder_ / "a.png", {4, 1, {9, 9, 9, a, 9, 9, 9, b, 9, 9, 9, rest, 9, 9, 9, rest}});
        return load_obj("map_Kd a.png").materials.at(0).desc.alpha_mode;
    };
    EXPECT_EQ(mode(128, 255, 0), LMB_ALPHA_MASK);
    EXPECT_EQ(mode(0, 255, 90), LMB_ALPHA_OPAQUE);
    EXPECT_EQ(mode(255, 255, 255), LMB_ALPHA_OPAQUE);
    EXPECT_EQ(mode(0, 0, 0), LMB_ALPHA_OPAQUE);
    EXPECT_EQ(load_obj("d 0.5\nmap_Kd a.png").images.at(0).rgba.at(3), 255);
}

TEST_F(Convert, BlendersShininessIsRoughness) {
    write_png(folder_ / "r.png", {1, 1, {40, 40, 40, 255}});
    write_png(folder_ / "m.png", {1, 1, {90, 90, 90, 255}});
    const std::string maps = "map_Ns r.png\nmap_refl m.png\n";
    EXPECT_THAT(load_obj(maps).warnings, ElementsAre(HasSubstr("reflection maps"), HasSubstr("shininess maps")));
    write("paint.mtl", "# Blender 4.0.2 MTL File: 'None'\nnewmtl paint\n" + maps);
    EXPECT_THAT(load_model(folder_ / "model.obj").images.at(0).rgba, ElementsAre(255, 40, 90, 255));

    std::string fbx = fuzz::fbx_triangle;
    const auto insert = [&](std::string_view after, const char* text) {
        fbx.insert(fbx.find(after) + after.size(), text);
    };
    insert("0,1,-3\n        }\n", R"(LayerElementMaterial: 0 {
        MappingInformationType: "AllSame"
        ReferenceInformationType: "IndexToDirect"
        Materials: *1 { a: 0 } }
        Layer: 0 { LayerElement: {
            Type: "LayerElementMaterial"
            TypedIndex: 0 } }
    )");
    insert("Objects: {\n", R"(Material: 7, "Material::paint", "" { }
        Texture: 8, "Texture::r", "" { RelativeFilename: "r.png" }
        Texture: 9, "Texture::m", "" { RelativeFilename: "m.png" }
    )");
    insert("Connections: {\n",
           "C: \"OO\",7,2\nC: \"OP\",8,7,\"ShininessExponent\"\nC: \"OP\",9,7,\"ReflectionFactor\"\n");
    EXPECT_THAT(load_model(write("a.fbx", fbx)).warnings, testing::Contains(HasSubstr("shininess maps")));
    insert("7400\n", "Creator: \"Blender (stable FBX IO) - 4.0.2\"\n");
    EXPECT_THAT(load_model(write("a.fbx", fbx)).images.at(0).rgba, ElementsAre(255, 40, 90, 255));
}

TEST_F(Convert, StlMayBeInCapitalsOrPadded) {
    expect_triangle(load_model(write("a.stl",
                                     "SOLID Part\nFACET NORMAL 0 0 1\nOUTER LOOP\nVERTEX 0 0 0\nVERTEX 1E0 0 0\n"
                                     "VERTEX 0 2 0\nEND LOOP\nend facet\nend  solid")));
    const float facet[] = {0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 2, 0};
    const std::string binary = std::string(80, ' ') + std::string{1, 0, 0, 0} +
                               std::string(reinterpret_cast<const char*>(facet), sizeof(facet)) + std::string(2, '\0');
    for (const std::string& tail : {std::string(), std::string("\r\n"), std::string(378, '\0')})
        expect_triangle(load_model(write("a.stl", binary + tail)));
    EXPECT_THAT(load_model(write("a.stl", binary + binary)).warnings, ElementsAre(HasSubstr("134 bytes after")));
}

TEST_F(Convert, PlyFacesKeepTheirOwnUvsAndColours) {
    const auto header = [](const char* format) {
        return fmt::format(
            "ply\nformat {} 1.0\nelement vertex 3\nproperty uchar x\nproperty uchar y\nproperty uchar z\n"
            "element face 2\nproperty list uchar uchar vertex_indices\nproperty list uchar float texcoord\n"
            "property uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n",
            format);
    };
    const std::string text = "0 0 0\n1 0 0\n0 2 0\n3 0 1 2 6 0 0 0 0 0 0 255 0 0\n3 2 1 0 6 2 0 0 0 0 0 0 0 255\n";
    std::string binary{0, 0, 0, 1, 0, 0, 0, 2, 0, 3, 0, 1, 2, 6};
    binary.append(24, '\0').append({'\xff', 0, 0, 3, 2, 1, 0, 6, 0x40}).append(25, '\0').push_back('\xff');
    for (const std::string& file : {header("ascii") + text, header("binary_big_endian") + binary}) {
        const MeshPart part = load_model(write("a.ply", file)).meshes.at(0).parts.at(0);
        const uint32_t first = part.indices.at(2), second = part.indices.at(3);  // two corners at one vertex
        EXPECT_EQ(part.positions.at(first), part.positions.at(second));
        EXPECT_EQ(glm::vec4(part.uvs[0].at(first), part.uvs[0].at(second)), glm::vec4(0, 1, 2, 1));
        EXPECT_LT(
            glm::distance(part.colors.at(first), {1, 0, 0, 1}) + glm::distance(part.colors.at(second), {0, 0, 1, 1}),
            1e-5);
    }
}

TEST_F(Convert, PlyMayEndOrBeginWithAnyByte) {
    expect_triangle(load_model(write("a.ply", fuzz::ply_triangle.substr(0, fuzz::ply_triangle.size() - 1))));
    for (const char first : {'\n', '\r', ' '}) {
        const std::string header =
            "ply\nformat binary_little_endian 1.0\nelement vertex 3\nproperty uchar x\nproperty uchar y\n"
            "property uchar z\nelement face 1\nproperty list uchar uchar vertex_indices\nend_header\n";
        const Model model = load_model(write("a.ply", header + std::string{first, 0, 0, 1, 0, 0, 0, 2, 0, 3, 0, 1, 2}));
        EXPECT_THAT(model.meshes.at(0).parts.at(0).positions,
                    ElementsAre(glm::vec3(first, 0, 0), glm::vec3(1, 0, 0), glm::vec3(0, 2, 0)));
    }
}

TEST_F(Convert, FbxPlays) {
    const Model model = load_model(write("a.fbx", fuzz::fbx_triangle));
    EXPECT_EQ(model.clips.at(0).name, "drift");
    expect_triangle(model, 0.5, 1.5);
}

TEST_F(Convert, VertexColoursAreSrgb) {
    const Model model = load_model(write("a.ply", fuzz::ply_triangle));
    EXPECT_LT(glm::distance(model.meshes.at(0).parts.at(0).colors.at(0), {1, 0.2159, 0, 1}), 1e-3);
    EXPECT_THAT(model.materials.at(0).desc.base_color, testing::Each(1.0f));
    const Model bytes = load_model(write("a.obj", "v 0 0 0 255 128 0\nv 1 0 0 1 1 1\nv 0 2 0 0 0 0\nf 1 2 3\n"));
    EXPECT_LT(glm::distance(bytes.meshes.at(0).parts.at(0).colors.at(0), {1, 0.2159, 0, 1}), 1e-3);
}

TEST_F(Convert, MtlFactorsBecomeMetallicRoughness) {
    const lmb_material_desc phong =
        load_obj("Kd 1 0 0\nKs 0.25 0.25 0.25\nNs 30\nKe 8 4 0\nd 0.5").materials.at(0).desc;
    EXPECT_THAT(phong.emission, ElementsAre(8, 4, 0));
    EXPECT_THAT((std::array{phong.metallic, phong.roughness, phong.specular, phong.base_color[3]}),
                ElementsAre(0, FloatNear(0.5f, 1e-6f), 0.5f, 0.5f));
    EXPECT_TRUE(phong.alpha_mode == LMB_ALPHA_BLEND && phong.double_sided);
    const lmb_material_desc pbr = load_obj("Pr 0.25\nPm 1").materials.at(0).desc;
    EXPECT_EQ(glm::vec2(pbr.metallic, pbr.roughness), glm::vec2(1, 0.25f));
}

TEST_F(Convert, MtlMapsAreFoundAndPacked) {
    std::filesystem::create_directory(folder_ / "Textures");
    write_file(folder_ / "Textures/wood 1%.TGA", encode_tga({1, 1, {10, 20, 30, 255}}));
    write_png(folder_ / "holes.png", {2, 1, {0, 0, 0, 255, 77, 77, 77, 255}});
    write_png(folder_ / "flat.png", {1, 1, {128, 128, 255, 255}});
    const Model model =
        load_obj("map_Kd C:\\Users\\me\\wood 1%.tga\nmap_d holes.png\nmap_Bump flat.png\nmap_Pr holes.png");
    EXPECT_THAT(model.warnings, IsEmpty());
    const lmb_material_desc& desc = model.materials.at(0).desc;
    const auto pixels = [&](const lmb_texture_ref& slot) {
        return model.images.at(model.textures.at(slot.texture - 1).image).rgba;
    };
    EXPECT_THAT(pixels(desc.base_color_texture), ElementsAre(10, 20, 30, 0, 10, 20, 30, 77));
    EXPECT_THAT(pixels(desc.normal_texture), ElementsAre(128, 128, 255, 255));
    EXPECT_THAT(pixels(desc.metallic_roughness_texture), ElementsAre(255, 0, 255, 255, 255, 77, 255, 255));
    EXPECT_THAT(model.meshes.at(0).parts.at(0).uvs[0],
                ElementsAre(glm::vec2(0, 1), glm::vec2(1, 1), glm::vec2(0, 0.75)));
    EXPECT_EQ(load_obj("map_Kd textures\\WOOD 1%.tga").images.size(), 1u);
    EXPECT_THAT(load_obj("bump holes.png").warnings, ElementsAre(HasSubstr("bump maps are left out")));
}

TEST_F(Convert, WhatCannotBeReadIsLeftOutWithAWarning) {
    EXPECT_THAT(load_model(write("a.obj", fuzz::obj_triangle)).warnings,
                ElementsAre(HasSubstr("paint.mtl: no such file")));
    EXPECT_THAT(load_obj("map_Kd gone.png").warnings, ElementsAre(HasSubstr("gone.png: no such file")));
    EXPECT_THAT(load_obj("map_Kd scheme://a.png").warnings, ElementsAre(HasSubstr("only local files")));
    write("cut.png", as_text(encode_png({1, 1, {1, 2, 3, 255}})).substr(0, 45));
    EXPECT_THAT(load_obj("map_Kd cut.png").warnings, ElementsAre(HasSubstr("cut.png: it is truncated")));
    std::filesystem::remove(folder_ / "paint.mtl");
    ASSERT_EQ(mkfifo((folder_ / "paint.mtl").c_str(), 0600), 0);
    EXPECT_THAT(load_model(folder_ / "a.obj").warnings, ElementsAre(HasSubstr("not a regular file")));
}

TEST_F(Convert, BrokenFilesAreRefused) {
    const std::string& ply = fuzz::ply_triangle;
    EXPECT_THAT(refusal_of("a.obj", ""), HasSubstr("a.obj: it is empty"));
    EXPECT_THAT(refusal_of("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n"), HasSubstr("index out of range"));
    EXPECT_THAT(refusal_of("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2 3\n"), HasSubstr("no triangles"));
    EXPECT_THAT(refusal_of("a.ply", ply.substr(0, ply.size() - 3)),
                HasSubstr("truncated: it has 0 of its 1 items of 'face'"));
    EXPECT_THAT(
        refusal_of("a.ply",
                   "ply\nformat binary_big_endian 1.0\nelement vertex 2000000000\nproperty float x\nend_header\n12345"),
        HasSubstr("1 of its 2000000000"));
    EXPECT_THAT(refusal_of("a.stl", std::string(80, ' ') + "\xff\xff\xff\x0f" + std::string(50, '\0')),
                HasSubstr("Assimp cannot read it"));
    EXPECT_THAT(refusal_of("a.stl", fuzz::stl_triangle.substr(0, fuzz::stl_triangle.find("endfacet"))),
                HasSubstr("truncated"));
    EXPECT_THAT(refusal_of("a.fbx", fuzz::fbx_triangle.substr(0, 500)), HasSubstr("Assimp cannot read it"));
}

}  // namespace
}  // namespace lambent::io
