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
