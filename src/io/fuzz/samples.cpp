#include "io/fuzz/samples.hpp"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>
#include <webp/encode.h>

#include <random>

#include "io/image_codecs.hpp"

namespace lambent::io::fuzz {

using nlohmann::json;

namespace {

gltf::Writer one_node() {
    gltf::Writer file;
    file.root().update(json::parse(R"({"scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}]})"));
    return file;
}

json& primitive_of(gltf::Writer& file) {
    return file.root()["meshes"][0]["primitives"][0];
}

// An accessor, described by `accessor`, whose view is `data` as meshopt's `stream` describes it.
size_t add_meshopt(gltf::Writer& file, const Bytes& data, json stream, json accessor) {
    const size_t view = file.add_view(data);
    json& entry = file.root()["bufferViews"][view];
    stream.update(entry);
    stream["count"] = accessor["count"];
    entry = {{"buffer", 1}, {"byteLength", stream["count"].get<size_t>() * stream["byteStride"].get<size_t>()}};
    entry["extensions"]["EXT_meshopt_compression"] = stream;
    accessor["bufferView"] = view;
    return file.append("accessors", accessor);
}

Bytes meshopt_vertices(const void* vertices, size_t count, size_t stride) {
    Bytes data(meshopt_encodeVertexBufferBound(count, stride));
    data.resize(meshopt_encodeVertexBuffer(data.data(), data.size(), vertices, count, stride));
    return data;
}

gltf::Writer textured_gltf() {
    gltf::Writer file = plain_gltf(Terrain(1, 1));
    const Image8 image{2, 2, {255, 0, 0, 255, 0, 255, 0, 128, 0, 0, 255, 0, 9, 9, 9, 255}};
    for (const Bytes& bytes : {encode_png(image, true), lossless_webp(2, 2, image.rgba), encode_tga(image)}) {
        file.append("images", {{"bufferView", file.add_view(bytes)}});
    }
    file.root().update(json::parse(R"({
        "extensionsUsed": ["EXT_texture_webp", "KHR_texture_transform"],
        "samplers": [{"magFilter": 9728, "wrapS": 33071, "wrapT": 33648}],
        "textures": [{"source": 0, "sampler": 0}, {"extensions": {"EXT_texture_webp": {"source": 1}}},
                     {"source": 2, "extensions": {"KHR_texture_basisu": {"source": 0}}}],
        "materials": [
            {"pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.5], "metallicFactor": 0.5, "roughnessFactor": 0.5,
                "baseColorTexture": {"index": 0, "texCoord": 0, "extensions": {"KHR_texture_transform":
                    {"offset": [1, 2], "rotation": 1, "scale": [2, 2]}}}, "metallicRoughnessTexture": {"index": 1}},
             "normalTexture": {"index": 2, "scale": 1}, "emissiveTexture": {"index": 1}, "emissiveFactor": [1, 1, 0],
             "alphaMode": "MASK", "alphaCutoff": 0.3, "doubleSided": true,
             "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4},
                            "KHR_materials_specular": {"specularFactor": 0.5},
                            "KHR_materials_transmission": {"transmissionFactor": 0.5}}},
            {"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [1, 1, 1, 1],
                "specularFactor": [0.5, 0.5, 0.5], "glossinessFactor": 0.5, "diffuseTexture": {"index": 0},
                "specularGlossinessTexture": {"index": 2}}}, "alphaMode": "BLEND"},
            {"extensions": {"KHR_materials_unlit": {}}}]})"));
    const json primitive = primitive_of(file);
    for (int material = 0; material < 3; ++material) {
        json& copy = file.root()["meshes"][0]["primitives"][material] = primitive;
        copy.update({{"material", material}, {"mode", 4 + material}});
    }
    return file;
}

gltf::Writer animated_gltf() {
    gltf::Writer file = plain_gltf(Terrain(1, 2));
    file.root().update(json::parse(R"({
        "scene": 0, "scenes": [{"nodes": [0, 1]}], "skins": [{"joints": [1, 2]}],
        "nodes": [{"mesh": 0, "skin": 0, "weights": [0.5]},
                  {"translation": [0, 1, 0], "children": [2, 3], "camera": 0},
                  {"rotation": [0, 0, 0, 1], "scale": [1, 2, 1], "extensions": {"KHR_lights_punctual": {"light": 0}}},
                  {"matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,5,1], "camera": 1}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1, "zfar": 9}},
                    {"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 1, "znear": 0, "zfar": 9}}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "spot", "color": [1, 1, 1], "intensity": 2, "range": 9,
            "spot": {"innerConeAngle": 0.1, "outerConeAngle": 0.5}, "extras": {"radius": 0.1}}]}},
        "animations": [{"channels": [{"sampler": 0, "target": {"node": 2, "path": "rotation"}},
            {"sampler": 1, "target": {"node": 0, "path": "weights"}},
            {"sampler": 1, "target": {"path": "pointer", "extensions": {"KHR_animation_pointer":
                {"pointer": "/extensions/KHR_lights_punctual/lights/0/intensity"}}}}]}]})"));
    const size_t times = file.add<float>("SCALAR", {0, 2});
    file.root()["animations"][0]["samplers"] = {
        {{"input", times}, {"output", file.add<int16_t>("VEC4", {0, 0, 0, 32767, 32767, 0, 0, 0}, true)}},
        {{"input", times},
         {"output", file.add<float>("SCALAR", {0, 0, 1, 1, 1, 0})},
         {"interpolation", "CUBICSPLINE"}}};
    std::vector<float> identities(32);
    for (size_t i = 0; i < identities.size(); ++i) identities[i] = i % 16 % 5 == 0 ? 1.0f : 0.0f;
    file.root()["skins"][0]["inverseBindMatrices"] = file.add("MAT4", identities);

    json& primitive = primitive_of(file);
    primitive["attributes"].update({{"JOINTS_0", file.add("VEC4", std::vector<uint8_t>(16, 1))},
                                    {"WEIGHTS_0", file.add("VEC4", std::vector<uint8_t>(16, 64), true)},
                                    {"NORMAL", file.add("VEC3", std::vector(12, 0.5f))},
                                    {"TANGENT", file.add("VEC4", std::vector(16, 0.5f))},
                                    {"COLOR_0", file.add("VEC3", std::vector(12, 0.5f))}});
    json sparse = json::parse(R"({"componentType": 5126, "type": "VEC3", "count": 4, "sparse": {"count": 2}})");
    sparse["sparse"]["indices"] = {{"bufferView", file.add_view<uint8_t>({1, 3})}, {"componentType", 5121}};
    sparse["sparse"]["values"]["bufferView"] = file.add_view(std::vector(6, 1.0f));
    primitive["targets"][0]["POSITION"] = file.append("accessors", sparse);
    return file;
}

// The skinned sample with a texture, and with `extensions` merged in.
gltf::Writer avatar_gltf(const char* extensions) {
    gltf::Writer file = animated_gltf();
    file.root().erase("animations");
    file.append("images", {{"bufferView", file.add_view(encode_png({1, 1, {1, 2, 3, 255}}))}});
    file.append("textures", {{"source", 0}});
    file.append("materials", {{"name", "skin"}});
    primitive_of(file)["material"] = 0;
    file.root().merge_patch(json::parse(extensions));
    return file;
}

constexpr const char* vrm0_extensions = R"({"extensions": {"VRM": {
    "humanoid": {"humanBones": [{"bone": "leftUpperArm", "node": 1}, {"bone": "leftLowerArm", "node": 2}, {"bone": "head", "node": 3}]},
    "blendShapeMaster": {"blendShapeGroups": [{"name": "Joy", "presetName": "joy", "isBinary": false,
        "binds": [{"mesh": 0, "index": 0, "weight": 100}],
        "materialValues": [{"materialName": "skin", "propertyName": "_Color", "targetValue": [1, 0, 0, 1]},
                           {"materialName": "skin", "propertyName": "_MainTex_ST", "targetValue": [1, 1, 0, 1]}]}]},
    "materialProperties": [{"shader": "VRM/MToon", "renderQueue": 3000, "keywordMap": {"_ALPHABLEND_ON": true},
        "floatProperties": {"_BlendMode": 2, "_CullMode": 0, "_OutlineWidthMode": 1, "_OutlineWidth": 0.3, "_ShadeToony": 0.5},
        "vectorProperties": {"_Color": [0.5, 1, 0, 0.5], "_MainTex": [0.1, 0.2, 2, 0.5]},
        "textureProperties": {"_MainTex": 0, "_SphereAdd": 0}}]}}})";

constexpr const char* vrm1_extensions = R"({
    "materials": [{"extensions": {"LAMBENT_materials_toon": {"rimWidth": 0.25, "hair": true},
        "VRMC_materials_mtoon": {"specVersion": "1.0", "shadeColorFactor": [1, 0, 0], "outlineWidthFactor": 0.01,
            "outlineWidthMode": "worldCoordinates", "shadingShiftTexture": {"index": 0, "scale": 0.25}}}}],
    "extensions": {"VRMC_vrm": {"specVersion": "1.0",
        "humanoid": {"humanBones": {"leftUpperArm": {"node": 1}, "leftLowerArm": {"node": 2}, "head": {"node": 3}}},
        "expressions": {"preset": {"happy": {"isBinary": true, "overrideBlink": "block",
            "morphTargetBinds": [{"node": 0, "index": 0, "weight": 1}],
            "materialColorBinds": [{"material": 0, "type": "shadeColor", "targetValue": [1, 0, 0, 1]}],
            "textureTransformBinds": [{"material": 0, "scale": [1, 1], "offset": [0, 1]}]}}}}}})";

gltf::Writer instanced_gltf() {
    gltf::Writer file = plain_gltf(Terrain(1, 3));
    file.root()["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
        {"TRANSLATION", file.add<float>("VEC3", {0, 0, 0, 3, 0, 0})},
        {"ROTATION", file.add<int8_t>("VEC4", {0, 0, 0, 127, 0, 127, 0, 0}, true)},
        {"SCALE", file.add<float>("VEC3", {1, 1, 1, -1, 2, 1})}};
    file.append("buffers", {{"byteLength", 6}, {"uri", "data:application/octet-stream;base64,AgABAAAA"}});
    const size_t view = file.append("bufferViews", {{"buffer", 1}, {"byteLength", 6}, {"byteOffset", 0}});
    primitive_of(file)["indices"] =
        file.append("accessors", {{"bufferView", view}, {"componentType", 5123}, {"type", "SCALAR"}, {"count", 3}});
    return file;
}

}  // namespace

Terrain::Terrain(uint32_t side, uint32_t seed) {
    std::mt19937 random(seed);
    for (uint32_t z = 0; z <= side; ++z) {
        for (uint32_t x = 0; x <= side; ++x) {
            positions.insert(positions.end(),
                             {static_cast<float>(x), static_cast<float>(random() % 9), static_cast<float>(z)});
            uvs.insert(uvs.end(), {static_cast<float>(x), static_cast<float>(z)});
            const uint32_t i = z * (side + 1) + x;
            if (x < side && z < side)
                indices.insert(indices.end(), {i, i + side + 1, i + 1, i + 1, i + side + 1, i + side + 2});
        }
    }
}

gltf::Writer plain_gltf(const Terrain& terrain) {
    gltf::Writer file = one_node();
    const json primitive{
        {"attributes",
         {{"POSITION", file.add("VEC3", terrain.positions)}, {"TEXCOORD_0", file.add("VEC2", terrain.uvs)}}},
        {"indices", file.add("SCALAR", terrain.indices)}};
    primitive_of(file) = primitive;
    return file;
}

gltf::Writer draco_gltf(const Terrain& terrain, bool edgebreaker) {
    const auto faces = static_cast<uint32_t>(terrain.indices.size() / 3);
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(static_cast<int>(faces));
    const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const int uv = builder.AddAttribute(draco::GeometryAttribute::TEX_COORD, 2, draco::DT_FLOAT32);
    for (uint32_t face = 0; face < faces; ++face) {
        const auto set = [&](int attribute, const std::vector<float>& values, size_t size) {
            const auto corner = [&](size_t i) { return &values[size * terrain.indices[size_t{3} * face + i]]; };
            builder.SetAttributeValuesForFace(attribute, draco::FaceIndex(face), corner(0), corner(1), corner(2));
        };
        set(position, terrain.positions, 3);
        set(uv, terrain.uvs, 2);
    }
    draco::Encoder encoder;
    encoder.SetEncodingMethod(edgebreaker ? draco::MESH_EDGEBREAKER_ENCODING : draco::MESH_SEQUENTIAL_ENCODING);
    const std::array<float, 3> origin{};
    encoder.SetAttributeExplicitQuantization(draco::GeometryAttribute::POSITION, 8, 3, origin.data(), 255.0f);
    draco::EncoderBuffer encoded;
    encoder.EncodeMeshToBuffer(*builder.Finalize(), &encoded);

    gltf::Writer file = one_node();
    const size_t vertices = terrain.positions.size() / 3;
    file.root()["accessors"] = {{{"componentType", 5126}, {"type", "VEC3"}, {"count", vertices}},
                                {{"componentType", 5126}, {"type", "VEC2"}, {"count", vertices}},
                                {{"componentType", 5123}, {"type", "SCALAR"}, {"count", 3 * faces}}};
    file.root()["extensionsRequired"] = file.root()["extensionsUsed"] = {"KHR_draco_mesh_compression"};
    const json extension{{"bufferView", file.add_view(*encoded.buffer())},
                         {"attributes", {{"POSITION", position}, {"TEXCOORD_0", uv}}}};
    primitive_of(file) = {{"attributes", {{"POSITION", 0}, {"TEXCOORD_0", 1}}},
                          {"indices", 2},
                          {"extensions", {{"KHR_draco_mesh_compression", extension}}}};
    return file;
}

gltf::Writer meshopt_gltf(const Terrain& terrain) {
    const size_t count = terrain.positions.size() / 3;
    std::vector<uint32_t> positions(3 * count);
    meshopt_encodeFilterExp(positions.data(), count, 12, 16, terrain.positions.data());
    std::vector<float> ups(4 * count);
    for (size_t i = 0; i < count; ++i) ups[4 * i + 1] = 1.0f;
    std::vector<int8_t> normals(4 * count);
    meshopt_encodeFilterOct(normals.data(), count, 4, 8, ups.data());
    Bytes indices(meshopt_encodeIndexBufferBound(terrain.indices.size(), count));
    indices.resize(
        meshopt_encodeIndexBuffer(indices.data(), indices.size(), terrain.indices.data(), terrain.indices.size()));

    gltf::Writer file = one_node();
    json primitive;
    primitive["attributes"]["POSITION"] =
        add_meshopt(file, meshopt_vertices(positions.data(), count, 12),
                    {{"mode", "ATTRIBUTES"}, {"filter", "EXPONENTIAL"}, {"byteStride", 12}},
                    {{"componentType", 5126}, {"type", "VEC3"}, {"count", count}});
    primitive["attributes"]["NORMAL"] =
        add_meshopt(file, meshopt_vertices(normals.data(), count, 4),
                    {{"mode", "ATTRIBUTES"}, {"filter", "OCTAHEDRAL"}, {"byteStride", 4}},
                    {{"componentType", 5120}, {"normalized", true}, {"type", "VEC3"}, {"count", count}});
    file.root()["bufferViews"][1]["byteStride"] = 4;
    primitive["attributes"]["TEXCOORD_0"] = file.add("VEC2", terrain.uvs);
    primitive["indices"] =
        add_meshopt(file, indices, {{"mode", "TRIANGLES"}, {"byteStride", 4}},
                    {{"componentType", 5125}, {"type", "SCALAR"}, {"count", terrain.indices.size()}});
    primitive_of(file) = primitive;
    file.append("buffers",
                json::parse(R"({"byteLength": 99999, "extensions": {"EXT_meshopt_compression": {"fallback": true}}})"));
    file.root()["extensionsRequired"] = file.root()["extensionsUsed"] = {"EXT_meshopt_compression"};
    return file;
}

Bytes lossless_webp(uint32_t width, uint32_t height, const Bytes& rgba) {
    uint8_t* data = nullptr;
    const size_t size = WebPEncodeLosslessRGBA(rgba.data(), static_cast<int>(width), static_cast<int>(height),
                                               static_cast<int>(4 * width), &data);
    Bytes bytes(data, data + size);
    WebPFree(data);
    return bytes;
}

const std::string obj_triangle = R"(mtllib paint.mtl
v 0 0 0
v 1 0 0
v 0 2 0
vt 0 0
vt 1 0
vt 0 0.25
usemtl paint
f 1/1 2/2 3/3
)";

const std::string ply_triangle = R"(ply
format ascii 1.0
element vertex 3
property float x
property float y
property float z
property uchar red
property uchar green
property uchar blue
element face 1
property list uchar int vertex_indices
end_header
0 0 0 255 128 0
1 0 0 255 128 0
0 2 0 255 128 0
3 0 1 2
)";

const std::string stl_triangle = R"(solid part
facet normal 0 0 0
outer loop
vertex 0 0 0
vertex 1 0 0
vertex 0 2 0
endloop
endfacet
endsolid part
)";

const std::string fbx_triangle = R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
    FBXVersion: 7400
}
GlobalSettings: {
    Properties70: {
        P: "UpAxis", "int", "Integer", "",2
        P: "UpAxisSign", "int", "Integer", "",1
        P: "FrontAxis", "int", "Integer", "",1
        P: "FrontAxisSign", "int", "Integer", "",-1
        P: "CoordAxis", "int", "Integer", "",0
        P: "CoordAxisSign", "int", "Integer", "",1
        P: "UnitScaleFactor", "double", "Number", "",1
    }
}
Objects: {
    Geometry: 1, "Geometry::sail", "Mesh" {
        Vertices: *9 {
            a: 0,0,0,100,0,0,0,0,200
        }
        PolygonVertexIndex: *3 {
            a: 0,1,-3
        }
    }
    Model: 2, "Model::boat", "Mesh" {
        Version: 232
    }
    AnimationStack: 3, "AnimStack::drift", "" {
    }
    AnimationLayer: 4, "AnimLayer::base", "" {
    }
    AnimationCurveNode: 5, "AnimCurveNode::T", "" {
    }
    AnimationCurve: 6, "AnimCurve::", "" {
        KeyTime: *2 {
            a: 0,46186158000
        }
        KeyValueFloat: *2 {
            a: 0,300
        }
    }
}
Connections: {
    C: "OO",2,0
    C: "OO",1,2
    C: "OO",4,3
    C: "OO",5,4
    C: "OP",5,2,"Lcl Translation"
    C: "OP",6,5,"d|X"
}
)";

std::vector<Sample> sample_files() {
    const Terrain terrain(3, 1);
    const Image sky{2, 1, {1, 2, 3, 4, 5, 6}};
    const std::string runs = std::string("\x02\x02\x00\x08", 4) + "\x88\x80\x88\x40\x88\x20\x88\x81";
    return {{".glb", textured_gltf().glb()},
            {".glb", animated_gltf().glb()},
            {".glb", instanced_gltf().glb()},
            {".vrm", avatar_gltf(vrm0_extensions).glb()},
            {".vrm", avatar_gltf(vrm1_extensions).glb()},
            {".glb", draco_gltf(terrain, true).glb()},
            {".glb", draco_gltf(terrain, false).glb()},
            {".glb", meshopt_gltf(terrain).glb()},
            {".obj", obj_triangle},
            {".ply", ply_triangle},
            {".stl", stl_triangle},
            {".fbx", fbx_triangle},
            {".exr", std::string(as_text(encode_exr(sky)))},
            {".pfm", std::string(as_text(encode_pfm(sky)))},
            {".hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n" + runs},
            {".toml", "method = 'none'\n[exposure]\nstops = 1.5\nauto = false\n"}};
}

}  // namespace lambent::io::fuzz
