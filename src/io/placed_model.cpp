#include "io/placed_model.hpp"

#include <algorithm>

#include "io/check.hpp"

namespace lambent::io {
namespace {

lmb::Matrix elements(const glm::dmat4& matrix) {
    return lmb::Matrix(&matrix[0][0], 16);
}

template <class Vector>
const float* floats_or_null(const std::vector<Vector>& attribute) {
    return attribute.empty() ? nullptr : &attribute[0][0];
}

std::vector<lmb_texture> add_textures(lmb::Context& context, const Model& model) {
    std::vector<lmb_texture> handles;
    for (const Texture& texture : model.textures) {
        const Image8& image = model.images[texture.image];
        const lmb_texture_desc desc{.struct_size = sizeof(lmb_texture_desc),
                                    .width = image.width,
                                    .height = image.height,
                                    .rgba = image.rgba.data(),
                                    .srgb = texture.srgb,
                                    .nearest = texture.nearest,
                                    .wrap_u = texture.wrap_u,
                                    .wrap_v = texture.wrap_v};
        check(context, context.add_texture(desc, handles.emplace_back()));
    }
    return handles;
}

std::vector<lmb_material> add_materials(lmb::Context& context, const Model& model) {
    const std::vector<lmb_texture> textures = add_textures(context, model);
    std::vector<lmb_material> handles;
    for (const Material& material : model.materials) {
        lmb_material_desc desc = material.desc;
        desc.name = material.name.c_str();
        for (lmb_texture_ref* slot : texture_slots(desc)) {
            if (slot->texture != 0) slot->texture = textures[slot->texture - 1];
        }
        check(context, context.add_material(desc, handles.emplace_back()));
    }
    return handles;
}

std::vector<lmb_mesh> add_meshes(lmb::Context& context, const Model& model) {
    const std::vector<lmb_material> materials = add_materials(context, model);
    std::vector<lmb_mesh> handles;
    for (const Mesh& mesh : model.meshes) {
        std::vector<lmb_mesh_part> parts;
        parts.reserve(mesh.parts.size());
        for (const MeshPart& part : mesh.parts) {
            parts.push_back({.struct_size = sizeof(lmb_mesh_part),
                             .material = part.material ? materials[*part.material] : 0,
                             .vertex_count = static_cast<uint32_t>(part.positions.size()),
                             .triangle_count = static_cast<uint32_t>(part.indices.size() / 3),
                             .indices = part.indices.data(),
                             .positions = floats_or_null(part.positions),
                             .normals = floats_or_null(part.normals),
                             .tangents = floats_or_null(part.tangents),
                             .uvs = {floats_or_null(part.uvs[0]), floats_or_null(part.uvs[1])},
                             .colors = floats_or_null(part.colors)});
        }
        check(context, context.add_mesh(mesh.name.c_str(), parts, handles.emplace_back()));
    }
    return handles;
}

}  // namespace

PlacedModel::PlacedModel(lmb::Context& context, Model model, const glm::dmat4& world_from_model, double time_s)
    : context_(&context),
      model_(std::move(model)),
      world_from_model_(world_from_model),
      pose_(pose_at(model_, time_s, world_from_model)) {
    naming(model_.name, [&] {
        const std::vector<lmb_mesh> meshes = add_meshes(context, model_);
        for (const Instance& instance : model_.instances) {
            const lmb::Matrix world_from_mesh = elements(pose_[instance.node]);
            check(context, context.add_instance(meshes[instance.mesh], world_from_mesh, instances_.emplace_back()));
            // Artists name their objects, and seldom the meshes in them.
            const std::string& node = model_.nodes[instance.node].name;
            const std::string& mesh = model_.meshes[instance.mesh].name;
            if (!node.empty() && node != mesh)
                check(context, context.name_instance(instances_.back(), fmt::format("{} ({})", node, mesh).c_str()));
        }
        for (const Light& light : model_.lights) {
            check(context, context.add_light(posed(light, pose_), lights_.emplace_back()));
        }
    });
    for (Image8& image : model_.images) image = {};
}

void PlacedModel::set_time(double time_s) {
    if (model_.channels.empty()) return;
    Pose pose = pose_at(model_, time_s, world_from_model_);
    naming(model_.name, [&] {
        for (size_t i = 0; i < instances_.size(); ++i) {
            const uint32_t node = model_.instances[i].node;
            if (pose[node] == pose_[node]) continue;
            check(*context_, context_->move_instance(instances_[i], elements(pose[node])));
        }
        for (size_t i = 0; i < lights_.size(); ++i) {
            const Light& light = model_.lights[i];
            if (pose[light.node] == pose_[light.node]) continue;
            check(*context_, context_->set_light(lights_[i], posed(light, pose)));
        }
    });
    pose_ = std::move(pose);
}

std::optional<lmb_camera> PlacedModel::camera(std::string_view name) const {
    for (const Camera& camera : model_.cameras) {
        if (name.empty() || name == camera.name || name == model_.nodes[camera.node].name) return posed(camera, pose_);
    }
    return std::nullopt;
}

std::vector<std::string> PlacedModel::camera_names() const {
    std::vector<std::string> names;
    for (const Camera& camera : model_.cameras) {
        // Nodes can share a camera, and only their own names then tell them apart.
        const bool usable = !camera.name.empty() && std::find(names.begin(), names.end(), camera.name) == names.end();
        const std::string& name = usable ? camera.name : model_.nodes[camera.node].name;
        if (!name.empty()) names.push_back(name);
    }
    return names;
}

}  // namespace lambent::io
