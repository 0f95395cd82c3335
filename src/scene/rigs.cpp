#include "scene/rigs.hpp"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

namespace lambent::scene {

uint Rigs::append(const lmb_mesh_part& part) {
    uint joint_count = 0;
    for (size_t vertex = 0; vertex < part.vertex_count; ++vertex) {
        VertexRig& rig = vertices.emplace_back(VertexRig{.first_delta = static_cast<uint>(deltas.size())});
        for (int i = 0; i < 8; ++i) {
            if (!part.joints[i / 4]) continue;
            const uint joint = part.joints[i / 4][4 * vertex + i % 4];
            const float weight = part.joint_weights[i / 4][4 * vertex + i % 4];
            rig.joints[i / 2] |= joint << (16 * (i % 2));
            rig.weights[i / 4][i % 4] = weight;
            if (weight > 0.0f) joint_count = std::max(joint_count, joint + 1);
        }
        const float total = glm::dot(rig.weights[0] + rig.weights[1], vec4(1.0f));
        for (vec4& weights : rig.weights) weights /= total > 0.0f ? total : 1.0f;

        const auto at = [&](const float* xyz) { return xyz ? glm::make_vec3(xyz + 3 * vertex) : vec3(0.0f); };
        for (uint i = 0; i < part.target_count; ++i) {
            const lmb_morph_target& target = part.targets[i];
            const MorphDelta delta{i, at(target.positions), at(target.normals), at(target.tangents)};
            if (mat3(delta.position, delta.normal, delta.tangent) == mat3(0.0f)) continue;
            deltas.push_back(delta);
            ++rig.delta_count;
        }
    }
    return joint_count;
}

uint main_joint(const lmb_mesh_part& part) {
    std::vector<double> totals;
    for (int set = 0; set < 2; ++set) {
        for (size_t i = 0; part.joints[set] && i < size_t{4} * part.vertex_count; ++i) {
            if (part.joint_weights[set][i] == 0.0f) continue;
            totals.resize(std::max<size_t>(totals.size(), part.joints[set][i] + 1));
            totals[part.joints[set][i]] += part.joint_weights[set][i];
        }
    }
    return totals.empty() ? NONE : static_cast<uint>(std::ranges::max_element(totals) - totals.begin());
}

}  // namespace lambent::scene
