// EXT_mesh_gpu_instancing: each copy becomes an instance on a new child of its node.
#include <glm/gtc/quaternion.hpp>

#include "io/gltf/accessor.hpp"
#include "io/gltf/checked.hpp"
#include "io/gltf/import.hpp"

namespace lambent::io::gltf {
namespace {

// A node's copies, whose accessors are in range and agree in length.
class Copies {
public:
    Copies(const tinygltf::Model& file, const tinygltf::Node& node) {
        const tinygltf::Value& attributes = member(member(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
        for (const auto& entry : attributes.Get<tinygltf::Value::Object>()) {
            const std::string& name = entry.first;
            const Accessor accessor = naming(name, [&] { return Accessor(file, integer(attributes, name, absent)); });
            if (accessor.count() == 0) refuse("{} has no elements", name);
            if (count_ != 0 && accessor.count() != count_) {
                refuse("{} has {} elements, but another attribute has {}", name, accessor.count(), count_);
            }
            count_ = accessor.count();
            accessors_.emplace(name, accessor);
        }
    }

    // 0 without the extension.
    size_t count() const { return count_; }

    std::vector<Transform> read() const {
        const std::vector<glm::vec3> translations = read_or("TRANSLATION", glm::vec3(0.0f));
        const std::vector<glm::vec4> rotations = read_or("ROTATION", glm::vec4(0.0f, 0.0f, 0.0f, 1.0f));
        const std::vector<glm::vec3> scales = read_or("SCALE", glm::vec3(1.0f));
        std::vector<Transform> transforms;
        for (size_t i = 0; i < count_; ++i) {
            const glm::dvec4 xyzw = rotations[i];
            if (xyzw == glm::dvec4(0.0)) refuse("ROTATION {} is zero, but must be a unit quaternion", i);
            transforms.push_back(
                {translations[i], glm::normalize(glm::dquat(xyzw.w, xyzw.x, xyzw.y, xyzw.z)), scales[i]});
        }
        return transforms;
    }

private:
    template <class Vector>
    std::vector<Vector> read_or(const std::string& name, Vector fallback) const {
        const auto entry = accessors_.find(name);
        if (entry == accessors_.end()) return std::vector(count_, fallback);
        return naming(name, [&] { return entry->second.template read<Vector>(count_); });
    }

    std::map<std::string, Accessor> accessors_;
    size_t count_ = 0;
};

// Decoded bytes for one instance of each mesh. Instances share all but deformed vertices and emissive triangles.
std::vector<double> instance_costs(const Model& model) {
    std::vector<double> costs;
    for (const Mesh& mesh : model.meshes) {
        size_t bytes = sizeof(Node) + sizeof(Instance);
        for (const MeshPart& part : mesh.parts) {
            const bool deforms = !part.joints[0].empty() || !part.targets.empty();
            const bool emits = part.material && model.materials[*part.material].emission.color != glm::dvec3(0.0);
            bytes += sizeof(float) * part.targets.size();
            if (deforms || emits) bytes += triangle_bytes * (part.indices.size() / 3);
        }
        costs.push_back(static_cast<double>(bytes));
    }
    return costs;
}

// The first copy takes the instance's place.
void add_copies(Model& model, uint32_t instance, const std::vector<Transform>& transforms) {
    Instance copy = model.instances[instance];
    const uint32_t parent = copy.node;
    for (const Transform& transform : transforms) {
        copy.node = static_cast<uint32_t>(model.nodes.size());
        model.nodes.push_back({.parent = parent, .transform = transform});
        (&transform == &transforms.front() ? model.instances[instance] : model.instances.emplace_back()) = copy;
    }
}

template <class Function>
void with_copies(const Import& job, const Instance& instance, Function&& function) {
    with(job.file.nodes, job.nodes.keys()[instance.node], "node", [&](const tinygltf::Node& node) {
        naming("EXT_mesh_gpu_instancing", [&] { function(Copies(job.file, node)); });
    });
}

}  // namespace

void read_instancing(Import& job) {
    Model& model = job.model;
    const std::vector<double> costs = instance_costs(model);
    double total_bytes = 0.0;
    for (const Instance& instance : model.instances) {
        const size_t bytes = sizeof(Joint) * instance.joints.size();
        with_copies(job, instance, [&](const Copies& copies) {
            total_bytes += std::max(1.0, static_cast<double>(copies.count())) *
                           (costs[instance.mesh] + static_cast<double>(bytes));
        });
    }
    job.allowance.take(total_bytes, "instances");

    const auto originals = static_cast<uint32_t>(model.instances.size());
    for (uint32_t instance = 0; instance < originals; ++instance) {
        with_copies(job, model.instances[instance], [&](const Copies& copies) {
            if (copies.count() == 0) return;
            const Instance& original = model.instances[instance];
            if (copies.count() > 1 && !(original.joints.empty() && original.weights.empty())) {
                job.warn(
                    "of the copies that EXT_mesh_gpu_instancing makes, only the first follows a morph animation, and "
                    "skinned ones coincide");
            }
            add_copies(model, instance, copies.read());
        });
    }
}

}  // namespace lambent::io::gltf
