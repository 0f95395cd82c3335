// KHR_draco_mesh_compression: each compressed primitive gets plain accessors of its own.
#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include <cstring>

#include "io/file.hpp"
#include "io/gltf/accessor.hpp"
#include "io/gltf/checked.hpp"
#include "io/gltf/import.hpp"

namespace lambent::io::gltf {
namespace {

constexpr const char* draco_extension = "KHR_draco_mesh_compression";
// The decoder's tables and its output, for each triangle or vertex.
constexpr double draco_bytes_an_element = 64.0;

draco::DecoderBuffer open_stream(const tinygltf::Model& file, const tinygltf::Value& source) {
    const std::string_view bytes = as_text(view_bytes(file, integer(source, "bufferView", absent)));
    draco::DecoderBuffer stream;
    stream.Init(bytes.data(), bytes.size());
    return stream;
}

// The triangles and vertices that the decoder will take memory for. Both of the bitstream's methods begin with these
// two counts, Edgebreaker after one byte. glTF specifies version 2.2.
double count_elements(draco::DecoderBuffer stream) {
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&stream, &header).ok()) refuse("it is not Draco data");
    if (header.version_major != 2 || header.version_minor != 2 || header.encoder_type != draco::TRIANGULAR_MESH) {
        refuse("it is not a triangle mesh in Draco's bitstream 2.2");
    }
    draco::GeometryMetadata metadata;
    uint8_t traversal = 0;
    std::array<uint32_t, 2> counts{};
    const bool read = ((header.flags & METADATA_FLAG_MASK) == 0 ||
                       draco::MetadataDecoder().DecodeGeometryMetadata(&stream, &metadata)) &&
                      (header.encoder_method != draco::MESH_EDGEBREAKER_ENCODING || stream.Decode(&traversal)) &&
                      draco::DecodeVarint(&counts[0], &stream) && draco::DecodeVarint(&counts[1], &stream);
    if (!read) refuse("its header is truncated or damaged");
    return static_cast<double>(counts[0]) + counts[1];
}

int component_type_of(const draco::PointAttribute& attribute) {
    switch (attribute.data_type()) {
        case draco::DT_INT8:
            return TINYGLTF_COMPONENT_TYPE_BYTE;
        case draco::DT_UINT8:
            return TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE;
        case draco::DT_INT16:
            return TINYGLTF_COMPONENT_TYPE_SHORT;
        case draco::DT_UINT16:
            return TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
        case draco::DT_UINT32:
            return TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
        case draco::DT_FLOAT32:
            return TINYGLTF_COMPONENT_TYPE_FLOAT;
        default:
            refuse("its type of number is not one of glTF's");
    }
}

// Adds `accessor` to the file, with `bytes` in a buffer and a view of their own.
int add_plain_accessor(tinygltf::Model& file, tinygltf::Accessor accessor, Bytes bytes) {
    accessor.bufferView = static_cast<int>(file.bufferViews.size());
    accessor.byteOffset = 0;
    tinygltf::BufferView& view = file.bufferViews.emplace_back();
    view.buffer = static_cast<int>(file.buffers.size());
    view.byteLength = bytes.size();
    file.buffers.emplace_back().data = std::move(bytes);
    file.accessors.push_back(std::move(accessor));
    return static_cast<int>(file.accessors.size()) - 1;
}

// Exporters miscount the vertices that Draco splits, so the count and the type of number are the stream's.
int add_draco_attribute(tinygltf::Model& file, const draco::Mesh& mesh, int id, tinygltf::Accessor accessor) {
    const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id);
    if (attribute == nullptr) refuse("the data has no attribute {}", id);
    if (attribute->num_components() != tinygltf::GetNumComponentsInType(accessor.type)) {
        refuse("the data has {} components, unlike its accessor", attribute->num_components());
    }
    accessor.componentType = component_type_of(*attribute);
    accessor.count = mesh.num_points();
    const auto stride = static_cast<size_t>(attribute->byte_stride());
    Bytes bytes(stride * accessor.count);
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
        const draco::AttributeValueIndex value = attribute->mapped_index(point);
        if (value.value() >= attribute->size()) refuse("vertex {} has no value", point.value());
        attribute->GetValue(value, &bytes[stride * point.value()]);
    }
    return add_plain_accessor(file, std::move(accessor), std::move(bytes));
}

int add_draco_indices(tinygltf::Model& file, const draco::Mesh& mesh) {
    using Corners = std::array<uint32_t, 3>;
    Bytes bytes(sizeof(Corners) * mesh.num_faces());
    for (draco::FaceIndex index(0); index < mesh.num_faces(); ++index) {
        const draco::Mesh::Face& face = mesh.face(index);
        const Corners corners{face[0].value(), face[1].value(), face[2].value()};
        std::memcpy(&bytes[sizeof(Corners) * index.value()], corners.data(), sizeof(Corners));
    }
    tinygltf::Accessor accessor;
    accessor.componentType = TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    accessor.type = TINYGLTF_TYPE_SCALAR;
    accessor.count = size_t{3} * mesh.num_faces();
    return add_plain_accessor(file, std::move(accessor), std::move(bytes));
}

void decode_primitive(tinygltf::Model& file, const tinygltf::Value& source, tinygltf::Primitive& primitive) {
    draco::DecoderBuffer stream = open_stream(file, source);
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&stream);
    if (!decoded.ok()) refuse("its data is truncated or damaged ({})", decoded.status().error_msg());
    const draco::Mesh& mesh = *decoded.value();
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.indices = add_draco_indices(file, mesh);
    for (auto& attribute : primitive.attributes) {
        const int id = integer(member(source, "attributes"), attribute.first, absent);
        if (id == absent) continue;  // it is stored plainly
        attribute.second = naming(attribute.first, [&] {
            return add_draco_attribute(file, mesh, id, at(file.accessors, attribute.second, "accessor"));
        });
    }
}

// Calls `function(extension, primitive)` for each compressed primitive that the scene uses.
template <class Function>
void for_each_compressed(Import& job, Function&& function) {
    for (const int index : job.meshes.keys()) {
        tinygltf::Mesh& mesh = job.file.meshes[index];
        for (size_t i = 0; i < mesh.primitives.size(); ++i) {
            const tinygltf::Value& source = member(mesh.primitives[i].extensions, draco_extension);
            if (!given(source)) continue;
            naming(fmt::format("{}: primitive {}: {}", label("mesh", index, mesh.name), i, draco_extension),
                   [&] { function(source, mesh.primitives[i]); });
        }
    }
}

}  // namespace

void decode_draco(Import& job) {
    double elements = 0.0;
    for_each_compressed(job, [&](const tinygltf::Value& source, const tinygltf::Primitive&) {
        elements += count_elements(open_stream(job.file, source));
    });
    job.allowance.take(draco_bytes_an_element * elements, "Draco meshes");
    for_each_compressed(job, [&](const tinygltf::Value& source, tinygltf::Primitive& primitive) {
        decode_primitive(job.file, source, primitive);
    });
}

}  // namespace lambent::io::gltf
