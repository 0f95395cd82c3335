#include <glm/common.hpp>

#include "io/gltf/accessor.hpp"
#include "io/gltf/checked.hpp"
#include "io/gltf/import.hpp"

namespace lambent::io::gltf {
namespace {

// A primitive whose accessors are in range, before any of its data is read.
class Primitive {
public:
    Primitive(const tinygltf::Model& file, const tinygltf::Primitive& source) : file_(file), source_(source) {
        if (source.mode < TINYGLTF_MODE_POINTS || source.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
            refuse("mode {} is not one of glTF's", source.mode);
        }
        if (const std::optional<Accessor> positions = attribute(source.attributes, "POSITION")) {
            vertex_count_ = positions->count();
            corner_count_ = source.indices == absent ? vertex_count_ : Accessor(file, source.indices).count();
        }
    }

    size_t triangle_count() const {
        if (source_.mode < TINYGLTF_MODE_TRIANGLES || corner_count_ < 3) return 0;
        return source_.mode == TINYGLTF_MODE_TRIANGLES ? corner_count_ / 3 : corner_count_ - 2;
    }

    // No attribute decodes to more than four floats.
    double decoded_bytes() const {
        size_t floats = 0;
        const auto add = [&](const Attributes& attributes) {
            for (const auto& entry : attributes) {
                floats += 4 * (std::min(vertex_count_, 3 * triangle_count()) +
                               attribute(attributes, entry.first)->sparse_count());
            }
        };
        add(source_.attributes);
        std::ranges::for_each(source_.targets, add);
        return static_cast<double>(sizeof(float) * floats + triangle_bytes * triangle_count());
    }

    // For a primitive with triangles. The material is left to the caller.
    MeshPart read() const {
        MeshPart part;
        part.indices = triangles(corners());
        const std::vector<uint32_t> used = renumber(part.indices);

        part.positions = read_attribute<glm::vec3>("POSITION", used);
        part.normals = read_attribute<glm::vec3>("NORMAL", used);
        // The specification ignores tangents that come without normals.
        if (!part.normals.empty()) part.tangents = read_attribute<glm::vec4>("TANGENT", used);
        part.uvs = {read_attribute<glm::vec2>("TEXCOORD_0", used), read_attribute<glm::vec2>("TEXCOORD_1", used)};
        part.colors = read_colors(used);
        for (size_t set = 0; set < part.joints.size(); ++set) read_influences(set, used, part);
        for (const Attributes& target : source_.targets) {
            naming(label("morph target", part.targets.size()), [&] {
                part.targets.push_back({read_from<glm::vec3>(target, "POSITION", used),
                                        read_from<glm::vec3>(target, "NORMAL", used),
                                        read_from<glm::vec3>(target, "TANGENT", used)});
            });
        }
        return part;
    }

private:
    using Vertices = std::span<const uint32_t>;
    using Attributes = std::map<std::string, int>;

    std::optional<Accessor> attribute(const Attributes& attributes, const std::string& name) const {
        const auto entry = attributes.find(name);
        if (entry == attributes.end()) return std::nullopt;
        return naming(name, [&] { return Accessor(file_, entry->second); });
    }

    template <class Vector>
    std::vector<Vector> read_attribute(const std::string& name, Vertices used) const {
        return read_from<Vector>(source_.attributes, name, used);
    }

    template <class Vector>
    std::vector<Vector> read_from(const Attributes& attributes, const std::string& name, Vertices used) const {
        const std::optional<Accessor> accessor = attribute(attributes, name);
        if (!accessor) return {};
        if (accessor->count() != vertex_count_) {
            refuse("{} has {} elements, but POSITION has {}", name, accessor->count(), vertex_count_);
        }
        return naming(name, [&] { return accessor->read<Vector>(used); });
    }

    std::vector<glm::vec4> read_colors(Vertices used) const {
        const std::optional<Accessor> accessor = attribute(source_.attributes, "COLOR_0");
        std::vector<glm::vec4> colors;
        if (accessor && accessor->components() == 3) {
            for (const glm::vec3& rgb : read_attribute<glm::vec3>("COLOR_0", used)) colors.emplace_back(rgb, 1.0f);
        } else {
            colors = read_attribute<glm::vec4>("COLOR_0", used);
        }
        for (glm::vec4& color : colors) color = glm::clamp(color, 0.0f, 1.0f);
        return colors;
    }

    void read_influences(size_t set, Vertices used, MeshPart& part) const {
        for (const glm::vec4& joints : read_attribute<glm::vec4>(fmt::format("JOINTS_{}", set), used)) {
            for (int i = 0; i < 4; ++i) in_range(joints[i], "a joint's index", 0.0f, UINT16_MAX);
            part.joints[set].emplace_back(joints);
        }
        part.joint_weights[set] = read_attribute<glm::vec4>(fmt::format("WEIGHTS_{}", set), used);
        if (part.joints[set].size() != part.joint_weights[set].size())
            refuse("JOINTS_{0} and WEIGHTS_{0} must come together", set);
    }

    std::vector<uint32_t> corners() const {
        return source_.indices != absent ? Accessor(file_, source_.indices).indices() : sequence(corner_count_);
    }

    // Primitives often share one long vertex array. Gives the vertices that this one keeps, never more than it has
    // corners, and makes its indices count among those.
    std::vector<uint32_t> renumber(std::vector<uint32_t>& indices) const {
        const auto [lowest, highest] = std::ranges::minmax(indices);
        if (highest >= vertex_count_) refuse("index {} is out of range: there are {} vertices", highest, vertex_count_);
        if (highest - lowest < indices.size()) {
            for (uint32_t& index : indices) index -= lowest;
            return sequence(highest - lowest + 1, lowest);
        }
        std::vector<uint32_t> used = indices;
        std::ranges::sort(used);
        used.erase(std::unique(used.begin(), used.end()), used.end());
        for (uint32_t& index : indices)
            index = static_cast<uint32_t>(std::ranges::lower_bound(used, index) - used.begin());
        return used;
    }

    // The glTF 2.0 specification, section 3.7.2.1.
    std::vector<uint32_t> triangles(std::vector<uint32_t> corners) const {
        if (source_.mode == TINYGLTF_MODE_TRIANGLES) {
            if (corners.size() % 3 != 0) refuse("its {} indices do not make whole triangles", corners.size());
            return corners;
        }
        std::vector<uint32_t> indices;
        indices.reserve(3 * triangle_count());
        for (size_t i = 0; i < triangle_count(); ++i) {
            if (source_.mode == TINYGLTF_MODE_TRIANGLE_STRIP) {
                indices.insert(indices.end(), {corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]});
            } else {
                indices.insert(indices.end(), {corners[i + 1], corners[i + 2], corners[0]});
            }
        }
        return indices;
    }

    const tinygltf::Model& file_;
    const tinygltf::Primitive& source_;
    size_t vertex_count_ = 0;
    size_t corner_count_ = 0;
};

// Calls `function(source, primitive)` for each primitive of a mesh, and names both in any refusal.
template <class Function>
void for_each_primitive(const tinygltf::Model& file, int mesh, Function&& function) {
    with(file.meshes, mesh, "mesh", [&](const tinygltf::Mesh& source) {
        for (size_t i = 0; i < source.primitives.size(); ++i) {
            naming(label("primitive", i),
                   [&] { function(source.primitives[i], Primitive(file, source.primitives[i])); });
        }
    });
}

void check_mesh_sizes(Import& job) {
    uint64_t triangles = 0;
    double bytes = 0.0;
    for (const int mesh : job.meshes.keys()) {
        for_each_primitive(job.file, mesh, [&](const auto&, const Primitive& primitive) {
            triangles += primitive.triangle_count();
            bytes += primitive.decoded_bytes();
        });
    }
    if (triangles > LMB_MAX_TRIANGLES) refuse("it has {} triangles, and the limit is {}", triangles, LMB_MAX_TRIANGLES);
    job.allowance.take(bytes, "meshes");
}

Mesh read_mesh(Import& job, int index) {
    const std::string& name = job.file.meshes[index].name;
    Mesh mesh{name.empty() ? fmt::format("mesh {}", index) : name, {}};
    for_each_primitive(job.file, index, [&](const tinygltf::Primitive& source, const Primitive& primitive) {
        if (primitive.triangle_count() == 0) {
            job.warn(source.mode < TINYGLTF_MODE_TRIANGLES ? "points and lines have no area, and are left out"
                                                           : "primitives without a whole triangle are left out");
            return;
        }
        if (source.attributes.contains("JOINTS_2")) job.warn("a vertex follows only its first 8 joints");
        MeshPart& part = mesh.parts.emplace_back(primitive.read());
        if (source.material == absent) return;
        at(job.file.materials, source.material, "material");
        part.material = job.materials.add(source.material);
    });
    return mesh;
}

}  // namespace

void read_meshes(Import& job) {
    check_mesh_sizes(job);
    Model& model = job.model;
    // Meshes without triangles go, and their instances with them.
    std::vector<std::optional<uint32_t>> kept;
    for (const int index : job.meshes.keys()) {
        Mesh mesh = read_mesh(job, index);
        kept.emplace_back();
        if (mesh.parts.empty()) continue;
        kept.back() = static_cast<uint32_t>(model.meshes.size());
        model.meshes.push_back(std::move(mesh));
    }
    std::erase_if(model.instances, [&](const Instance& instance) { return !kept[instance.mesh]; });
    for (Instance& instance : model.instances) instance.mesh = *kept[instance.mesh];
}

}  // namespace lambent::io::gltf
