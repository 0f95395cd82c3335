#include "scene.hpp"

#include <tiny_gltf.h>

#include <cstring>
#include <glm/gtc/matrix_inverse.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <stdexcept>

namespace {

// Each element goes in the low bytes of a T, which widens short indices.
template <class T>
std::vector<T> read_accessor(const tinygltf::Model& model, int index) {
    const tinygltf::Accessor& accessor = model.accessors.at(index);
    const tinygltf::BufferView& view = model.bufferViews.at(accessor.bufferView);
    const std::vector<unsigned char>& bytes = model.buffers.at(view.buffer).data;
    const size_t size = static_cast<size_t>(tinygltf::GetComponentSizeInBytes(accessor.componentType)) *
                        static_cast<size_t>(tinygltf::GetNumComponentsInType(accessor.type));
    std::vector<T> items;
    for (size_t i = 0; i < accessor.count; ++i) {
        const size_t first = view.byteOffset + accessor.byteOffset + i * accessor.ByteStride(view);
        if (size > sizeof(T) || first > bytes.size() || size > bytes.size() - first) {
            throw std::runtime_error("an accessor does not fit its buffer");
        }
        std::memcpy(static_cast<void*>(&items.emplace_back()), &bytes[first], size);
    }
    return items;
}

float extension_factor(const tinygltf::Material& material, const char* extension, const char* name) {
    const auto found = material.extensions.find(extension);
    if (found == material.extensions.end() || !found->second.Has(name)) return 1.0f;
    return static_cast<float>(found->second.Get(name).GetNumberAsDouble());
}

glm::dvec3 vector_or(const std::vector<double>& values, double otherwise) {
    return values.size() >= 3 ? glm::make_vec3(values.data()) : glm::dvec3(otherwise);
}

Material read_material(const tinygltf::Material& from) {
    return {.base_color = vector_or(from.pbrMetallicRoughness.baseColorFactor, 1.0),
            .metalness = static_cast<float>(from.pbrMetallicRoughness.metallicFactor),
            .emission = glm::vec3(vector_or(from.emissiveFactor, 0.0)) *
                        extension_factor(from, "KHR_materials_emissive_strength", "emissiveStrength"),
            .specular = extension_factor(from, "KHR_materials_specular", "specularFactor"),
            .roughness = static_cast<float>(from.pbrMetallicRoughness.roughnessFactor),
            .double_sided = from.doubleSided};
}

Mesh read_mesh(const tinygltf::Model& model, const tinygltf::Primitive& from) {
    if (from.mode != TINYGLTF_MODE_TRIANGLES || from.indices < 0 || !from.attributes.contains("NORMAL")) {
        throw std::runtime_error("this engine draws only indexed triangles with normals");
    }
    Mesh mesh{read_accessor<glm::vec3>(model, from.attributes.at("POSITION")),
              read_accessor<glm::vec3>(model, from.attributes.at("NORMAL")),
              read_accessor<uint32_t>(model, from.indices),
              from.material < 0 ? Material{} : read_material(model.materials.at(from.material))};
    if (mesh.normals.size() != mesh.positions.size()) throw std::runtime_error("a mesh lacks some of its normals");
    return mesh;
}

glm::dmat4 transform_of(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) return glm::make_mat4(node.matrix.data());
    const glm::dquat rotation(node.rotation.size() == 4 ? node.rotation[3] : 1.0, vector_or(node.rotation, 0.0));
    return glm::scale(glm::translate(glm::dmat4(1.0), vector_or(node.translation, 0.0)) * glm::mat4_cast(rotation),
                      vector_or(node.scale, 1.0));
}

}  // namespace

Scene load_scene(const std::string& glb_path) {
    tinygltf::Model model;
    std::string error, warning;
    if (!tinygltf::TinyGLTF().LoadBinaryFromFile(&model, &error, &warning, glb_path)) {
        throw std::runtime_error("cannot read " + glb_path + ": " + error);
    }
    Scene scene;
    std::vector<size_t> first_primitive{0};
    for (const tinygltf::Mesh& mesh : model.meshes) {
        for (const tinygltf::Primitive& primitive : mesh.primitives)
            scene.meshes.push_back(read_mesh(model, primitive));
        first_primitive.push_back(scene.meshes.size());
    }

    std::vector<std::pair<int, glm::dmat4>> nodes;  // each with its parent's transform
    for (const int root : model.scenes.at(std::max(model.defaultScene, 0)).nodes) nodes.emplace_back(root, 1.0);
    for (size_t i = 0; i < nodes.size(); ++i) {
        if (i == model.nodes.size()) throw std::runtime_error("the nodes are not a tree");
        const tinygltf::Node& node = model.nodes.at(nodes[i].first);
        const glm::dmat4 world = nodes[i].second * transform_of(node);
        for (const int child : node.children) nodes.emplace_back(child, world);
        if (node.mesh >= 0) {
            for (size_t mesh = first_primitive.at(node.mesh); mesh < first_primitive.at(node.mesh + 1); ++mesh) {
                scene.meshes[mesh].instances.push_back(world);
            }
        }
        if (node.camera == 0) {
            scene.view_from_world = glm::affineInverse(world);
            scene.fov_y = model.cameras.at(0).perspective.yfov;
        }
        if (const auto use = node.extensions.find("KHR_lights_punctual"); use != node.extensions.end()) {
            const tinygltf::Light& light = model.lights.at(use->second.Get("light").GetNumberAsInt());
            scene.lights.push_back(
                {light.type == "directional", world[3], -world[2], vector_or(light.color, 1.0) * light.intensity});
        }
    }
    return scene;
}
