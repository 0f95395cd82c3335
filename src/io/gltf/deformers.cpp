// Each instance's skin, and its morph weights at rest.
#include "io/gltf/accessor.hpp"
#include "io/gltf/checked.hpp"
#include "io/gltf/import.hpp"

namespace lambent::io::gltf {
namespace {

// One more than the last joint that has a weight.
size_t joints_needed(const Mesh& mesh) {
    size_t count = 0;
    for (const MeshPart& part : mesh.parts) {
        for (size_t set = 0; set < part.joints.size(); ++set) {
            for (size_t i = 0; i < 4 * part.joints[set].size(); ++i) {
                const auto slot = static_cast<int>(i % 4);
                if (in_range(part.joint_weights[set][i / 4][slot], "a joint's weight") == 0.0f) continue;
                count = std::max(count, size_t{part.joints[set][i / 4][slot]} + 1);
            }
        }
    }
    return count;
}

std::vector<Joint> read_joints(Import& job, const tinygltf::Skin& skin, size_t count) {
    if (count > skin.joints.size()) refuse("it has {} joints, but the mesh uses {}", skin.joints.size(), count);
    const std::vector<glm::mat4> inverse_binds =
        skin.inverseBindMatrices == absent ? std::vector(count, glm::mat4(1.0f))
                                           : Accessor(job.file, skin.inverseBindMatrices).read<glm::mat4>(count);
    std::vector<Joint> joints;
    for (size_t i = 0; i < count; ++i) {
        at(job.file.nodes, skin.joints[i], "node");
        const std::optional<uint32_t> node = job.nodes.find(skin.joints[i]);
        if (!node) {
            job.warn("a skin has joints outside the scene, so its mesh keeps its bind pose");
            return {};
        }
        joints.push_back({*node, inverse_binds[i]});
    }
    return joints;
}

std::vector<float> read_weights(const std::vector<double>& given_weights, const Mesh& mesh) {
    size_t count = 0;
    for (const MeshPart& part : mesh.parts) count = std::max(count, part.targets.size());
    std::vector<float> weights(count);
    if (count == 0 || given_weights.empty()) return weights;
    if (given_weights.size() != count) refuse("it has {} weights for {} morph targets", given_weights.size(), count);
    for (size_t i = 0; i < count; ++i) weights[i] = finite(given_weights[i], "a morph weight");
    return weights;
}

}  // namespace

void read_deformers(Import& job) {
    std::vector<size_t> joint_counts;
    for (const Mesh& mesh : job.model.meshes) {
        joint_counts.push_back(naming(fmt::format("mesh \"{}\"", mesh.name), [&] { return joints_needed(mesh); }));
    }
    for (const Instance& instance : job.model.instances) {
        job.allowance.take(static_cast<double>(sizeof(Joint) * joint_counts[instance.mesh]), "skins");
    }
    for (Instance& instance : job.model.instances) {
        const Mesh& mesh = job.model.meshes[instance.mesh];
        with(job.file.nodes, job.nodes.keys()[instance.node], "node", [&](const tinygltf::Node& node) {
            instance.weights =
                read_weights(node.weights.empty() ? job.file.meshes[node.mesh].weights : node.weights, mesh);
            if (node.skin == absent) return;
            instance.joints = with(job.file.skins, node.skin, "skin", [&](const tinygltf::Skin& skin) {
                return read_joints(job, skin, joint_counts[instance.mesh]);
            });
        });
    }
}

}  // namespace lambent::io::gltf
