#include "bench/world_triangles.hpp"

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

namespace lambent::bench {

WorldTriangles::WorldTriangles(std::span<const io::PlacedModel* const> models, const glm::dvec3& origin) {
    for (const io::PlacedModel* placed : models) {
        const io::Model& model = placed->model();
        for (size_t i = 0; i < model.instances.size(); ++i) {
            const io::InstancePose pose = io::posed(model.instances[i], placed->pose());
            if (glm::determinant(glm::dmat3(pose.world_from_mesh)) == 0.0) continue;  // the library hides it
            firsts_[placed->instances()[i]] = triangles_.size();
            for (const io::MeshPart& part : model.meshes[model.instances[i].mesh].parts) {
                const std::vector<glm::dvec3> positions = io::world_positions(part, model.instances[i], pose);
                const auto corner = [&](size_t at) { return glm::vec3(positions[part.indices[at]] - origin); };
                for (size_t at = 0; at < part.indices.size(); at += 3) {
                    triangles_.push_back({corner(at), corner(at + 1), corner(at + 2)});
                }
            }
        }
    }
}

}  // namespace lambent::bench
