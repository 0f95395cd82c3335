// What a broken glTF file is refused with.
#include <cmath>

#include "io/gltf/test_file.hpp"
#include "io/placed_model.hpp"

namespace lambent::io {
namespace {

using testing::HasSubstr;

// A sound file with one of everything. Accessors 2 to 4 are UVs, key times and key values.
class BrokenGltf : public GltfFile {
protected:
    BrokenGltf() {
        add_texture();
        add_clip("translation", "LINEAR", {3, 1, 0, 0, 0, 0});
        set("/accessors/0/sparse",
            R"({"count": 2, "indices": {"bufferView": 1, "componentType": 5123}, "values": {"bufferView": 0}})");
        set("/cameras", R"([{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}])");
        set("/extensions/KHR_lights_punctual/lights", R"([{"type": "spot", "spot": {"innerConeAngle": 0}}])");
        set("/nodes", R"([{"name": "top", "mesh": 0, "camera": 0, "children": [1]},
                          {"scale": [1, 1, 1], "extensions": {"KHR_lights_punctual": {"light": 0}}}])");
    }

    std::string refusal_of(std::string_view content) const {
        return refusal([&] { load_model(write("model.glb", content)); });
    }
};

TEST_F(BrokenGltf, EachFaultIsNamed) {
    struct Fault {
        const char* pointer;
        const char* value;
        const char* message;
    };
    const Fault faults[] = {
        {"/asset/version", R"("1.0")", "it is glTF 1.0"},
        {"/extensionsRequired", R"(["ACME_magic"])", "ACME_magic is required"},
        {"/buffers/0/byteLength", "9000", "buffer 0: it is truncated"},
        {"/buffers/0/uri", R"("gone.bin")", "gone.bin: no such file"},
        {"/buffers/0/uri", R"(".")", "it is a folder"},
        {"/buffers/0/uri", R"("scheme://data.bin")", "only local files"},
        {"/buffers/0/uri", R"("data:,text")", "holds no base64"},
        {"/bufferViews/0/buffer", "1", "buffer view 0: buffer 1 is out of range"},
        {"/bufferViews/0/byteOffset", "18446744073709551615", "past the end of buffer 0"},
        {"/bufferViews/0/byteStride", "8", "12 bytes but a stride of 8"},
        {"/accessors/0/count", "4", "POSITION: accessor 0: 4 elements from byte 0 run past the end"},
        {"/accessors/0/count", "4611686018427387905", "run past the end"},
        {"/accessors/0/count", "2", "index 2 is out of range: there are 2 vertices"},
        {"/accessors/0/type", R"("VEC2")", "2 components, but 3 are needed"},
        {"/accessors/0", R"({"count": 4000000000, "type": "VEC3", "componentType": 5126})", "the limit without"},
        {"/accessors/0/sparse/count", "-1", "sparse indices"},
        {"/accessors/0/sparse/indices/componentType", "5121", "they must increase"},
        {"/accessors/0/sparse/values/byteOffset", "16", "sparse values"},
        {"/accessors/1/componentType", "5122", "accessor 1: indices must be single unsigned"},
        {"/accessors/1/count", "-3", "not valid glTF"},
        {"/accessors/2/count", "2", "TEXCOORD_0 has 2 elements, but POSITION has 3"},
        {"/accessors/3/bufferView", "5", "key times go backwards"},
        {"/accessors/4/count", "1", "it has 1 values, but its key times need 2"},
        {"/meshes/0/primitives/0/attributes/NORMAL", "9", "mesh 0: primitive 0: NORMAL: accessor 9 is out of range"},
        {"/meshes/0/primitives/0/attributes", "3", "not valid glTF"},
        {"/meshes/0/primitives/0/material", "1", "material 1 is out of range"},
        {"/meshes/0/primitives/0/mode", "7", "mode 7"},
        {"/materials/0/alphaMode", R"("two\nlines")", R"(material 0 "paint": alphaMode is "two lines")"},
        {"/materials/0/alphaMode", "1", "/materials/0: alphaMode is 1"},
        {"/materials/0/doubleSided", R"("true")", R"(doubleSided is "true")"},
        {"/materials/0/normalTexture", "0", "normalTexture is 0"},
        {"/meshes/0/primitives", "{}", "primitives is {}"},
        {"/materials/0/emissiveFactor", "[1e300, 0, 0]", "its emission is 1e+300"},
        {"/textures/0/source", "1", "texture 0: image 1 is out of range"},
        {"/samplers/0/wrapS", "1", "sampler 0: wrap mode 1"},
        {"/images/0", R"({"uri": "gone.png"})", "gone.png: no such file"},
        {"/images/0/bufferView", "0", "image 0: it is neither a PNG nor a JPEG"},
        {"/bufferViews/3/byteLength", "45", "image 0: it is truncated"},
        {"/scene", "1", "scene 1 is out of range"},
        {"/scenes/0/nodes", "[0, 0]", "lists it twice"},
        {"/scenes/0/nodes", "[1]", "also a child"},
        {"/nodes/1/children", "[0]", R"(node 0 "top" is its own ancestor)"},
        {"/nodes/1/children", "[1]", "cycle"},
        {"/nodes/1/children", "[2]", "child node 2 is out of range"},
        {"/nodes/0/mesh", "-2", "mesh -2 is out of range"},
        {"/nodes/1/scale", "[1, 1]", "scale must be 3 numbers"},
        {"/nodes/1/rotation", "[0, 0, 0, 0]", "unit quaternion"},
        {"/nodes/0/matrix", "[1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]", "cannot be animated"},
        {"/cameras/0/perspective/yfov", "60", "camera 0: yfov is 60"},
        {"/cameras/0/perspective/zfar", "0.5", "greater than znear"},
        {"/extensions/KHR_lights_punctual/lights/0/intensity", "-1", "light 0: its color times its intensity"},
        {"/extensions/KHR_lights_punctual/lights/0/extras/radius", R"("big")", "radius must be a number"},
        {"/animations/0/channels/0/sampler", "1", "animation 0: channel 0: sampler 1 is out of range"},
    };
    const json sound = root_;
    ASSERT_EQ(refusal_of(glb()), "accepted");
    for (const Fault& fault : faults) {
        root_ = sound;
        set(fault.pointer, fault.value);
        EXPECT_THAT(refusal_of(glb()), testing::AllOf(HasSubstr("model.glb: "), HasSubstr(fault.message)))
            << fault.pointer;
    }
}

TEST_F(BrokenGltf, PositionsMustBeFinite) {
    primitive()["attributes"]["POSITION"] = add<float>("VEC3", {0, 0, 0, 0, NAN, 0, 0, 0, 0});
    EXPECT_THAT(refusal_of(glb()), HasSubstr("POSITION: accessor 5: element 1 is NaN"));
}

TEST_F(BrokenGltf, TrianglesAreCountedBeforeTheyAreRead) {
    set("/accessors/0", R"({"count": 15000000, "type": "VEC3", "componentType": 5126})");
    root_["meshes"][0]["primitives"] = json(100, json::parse(R"({"attributes": {"POSITION": 0}})"));
    EXPECT_THAT(refusal_of(glb()), HasSubstr("it has 500000000 triangles"));
}

TEST_F(BrokenGltf, OtherContentIsRecognised) {
    EXPECT_THAT(refusal_of(""), HasSubstr("it is empty"));
    EXPECT_THAT(refusal_of("v 0 0 0"), HasSubstr("not a glTF or GLB file"));
    EXPECT_THAT(refusal_of("<COLLADA>"), HasSubstr(model_formats));
    EXPECT_THAT(refusal_of("{}"), HasSubstr("not a glTF file"));
    EXPECT_THAT(refusal_of(root_.dump().substr(0, 50)), HasSubstr("truncated or malformed"));
    EXPECT_THAT(refusal_of(R"({"asset": {"version": "2.0"}, "extras":)" + std::string(100000, '[') +
                           std::string(100000, ']') + "}"),
                HasSubstr("nested"));
}

TEST_F(BrokenGltf, EveryTruncationIsRefused) {
    const std::string whole = glb();
    for (size_t size = 4; size < whole.size(); size += 7) {
        EXPECT_THAT(refusal_of(whole.substr(0, size)), HasSubstr("truncated")) << size;
    }
}

// The library checks all that it is given, so a model that it takes is consistent. It also bounds magnitudes.
TEST_F(BrokenGltf, AMutantIsRefusedOrSound) {
    const json sound = root_;
    const json leaves = sound.flatten();
    const json values =
        json::parse(R"([0, 1, 2, 3, 4, -1, -2, 255, 5121, 5126, 2147483647, 0.5, "", "VEC4", null, [], {}])");
    std::mt19937 random(1);
    int accepted = 0;
    for (int trial = 0; trial < 900; ++trial) {
        root_ = sound;
        for (int change = 0; change <= trial % 2; ++change) {
            const std::string pointer = std::next(leaves.begin(), static_cast<int>(random() % leaves.size())).key();
            root_[json::json_pointer(pointer)] = values[random() % values.size()];
        }
        Model model;
        if (refusal([&] { model = load(); }) != "accepted") continue;
        lmb::Context context;
        EXPECT_THAT(refusal([&] { PlacedModel(context, model).set_time(2); }),
                    testing::AnyOf("accepted", HasSubstr("a number beyond")))
            << root_;
        ++accepted;
    }
    EXPECT_GT(accepted, 50);
    EXPECT_LT(accepted, 550);
}

}  // namespace
}  // namespace lambent::io
