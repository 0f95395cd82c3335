#include "io/placed_model.hpp"

#include <algorithm>
#include <utility>

#include "io/characters.hpp"
#include "io/check.hpp"
#include "io/toon_fields.hpp"

namespace lambent::io {
namespace {

lmb::Matrix elements(const glm::dmat4& matrix) {
    return lmb::Matrix(&matrix[0][0], 16);
}

template <class Vector>
const auto* data_or_null(const std::vector<Vector>& attribute) {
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

std::vector<lmb_mesh> add_meshes(lmb::Context& context, const Model& model,
                                 const std::vector<lmb_material>& materials) {
    std::vector<lmb_mesh> handles;
    for (const Mesh& mesh : model.meshes) {
        std::vector<lmb_mesh_part> parts;
        parts.reserve(mesh.parts.size());
        std::vector<std::vector<lmb_morph_target>> all_targets(mesh.parts.size());
        for (const MeshPart& part : mesh.parts) {
            std::vector<lmb_morph_target>& targets = all_targets[parts.size()];
            for (const MorphTarget& target : part.targets) {
                targets.push_back(
                    {data_or_null(target.positions), data_or_null(target.normals), data_or_null(target.tangents)});
            }
            parts.push_back(
                {.struct_size = sizeof(lmb_mesh_part),
                 .material = part.material ? materials[*part.material] : 0,
                 .vertex_count = static_cast<uint32_t>(part.positions.size()),
                 .triangle_count = static_cast<uint32_t>(part.indices.size() / 3),
                 .indices = part.indices.data(),
                 .positions = data_or_null(part.positions),
                 .normals = data_or_null(part.normals),
                 .tangents = data_or_null(part.tangents),
                 .uvs = {data_or_null(part.uvs[0]), data_or_null(part.uvs[1])},
                 .colors = data_or_null(part.colors),
                 .joints = {data_or_null(part.joints[0]), data_or_null(part.joints[1])},
                 .joint_weights = {data_or_null(part.joint_weights[0]), data_or_null(part.joint_weights[1])},
                 .targets = targets.data(),
                 .target_count = static_cast<uint32_t>(targets.size())});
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
      time_s_(time_s),
      pose_(pose_at(model_, time_s, world_from_model)),
      instance_offsets_(model_.instances.size(), glm::dvec3(0.0)),
      light_offsets_(model_.lights.size(), glm::dvec3(0.0)) {
    animate_properties(model_, time_s);
    naming(model_.name, [&] {
        textures_ = add_textures(context, model_);
        for (size_t i = 0; i < model_.materials.size(); ++i) {
            check(context, context.add_material(with_handles(i, model_.materials[i].desc), materials_.emplace_back()));
            send_toon(i);
        }
        add_instances(add_meshes(context, model_, materials_));
        add_characters();
        for (const Light& light : model_.lights) {
            check(context, context.add_light(posed(light, pose_), lights_.emplace_back()));
        }
    });
    check(context, lmb_set_toon_time(context.get(), time_s));
    for (Image8& image : model_.images) image = {};
    if (!model_.avatar) return;
    neutral_materials_ = model_.materials;
    neutral_instances_ = model_.instances;
}

void PlacedModel::send_toon(size_t material) {
    std::optional<lmb_toon_desc> toon = model_.materials[material].toon;
    if (!toon) return;
    for (const lmb_toon_field& field : toon_fields()) {
        if (!is_texture(field)) continue;
        lmb_texture& texture = field_of<lmb_texture_ref>(*toon, field).texture;
        if (texture != 0) texture = textures_.at(texture - 1);
    }
    check(*context_, lmb_set_toon(context_->get(), materials_[material], &*toon));
}

void PlacedModel::add_characters() {
    for (std::vector<uint32_t>& members : find_characters(model_, pose_)) {
        for (uint32_t& member : members) member = instances_[member];
        check(*context_, lmb_set_character(context_->get(), members.data(), static_cast<uint32_t>(members.size())));
    }
}

void PlacedModel::set_expressions(const ExpressionWeights& weights) {
    if (!model_.avatar) return;
    model_.materials = neutral_materials_;
    model_.instances = neutral_instances_;
    animate_properties(model_, time_s_);
    express(model_, weights);
    naming(model_.name, [&] {
        for (size_t i = 0; i < materials_.size(); ++i) {
            set_material(i, model_.materials[i].desc);
            send_toon(i);
        }
        for (size_t i = 0; i < instances_.size(); ++i) send_instance(i, instance_offsets_[i]);
    });
}

lmb_material_desc PlacedModel::with_handles(size_t material, lmb_material_desc desc) const {
    desc.name = model_.materials.at(material).name.c_str();
    for (lmb_texture_ref* slot : texture_slots(desc)) {
        if (slot->texture != 0) slot->texture = textures_.at(slot->texture - 1);
    }
    return desc;
}

void PlacedModel::add_instances(const std::vector<lmb_mesh>& meshes) {
    const std::vector<bool> animated = animated_nodes(model_);
    std::vector<bool> morphed(model_.instances.size());
    for (const Channel& channel : model_.channels) {
        if (channel.property == Channel::Property::weight) morphed[channel.target] = true;
    }
    for (size_t i = 0; i < model_.instances.size(); ++i) {
        const Instance& instance = model_.instances[i];
        lmb_instance& handle = instances_.emplace_back();
        check(*context_,
              context_->add_instance(meshes[instance.mesh], elements(posed(instance, pose_).world_from_mesh), handle));
        send_instance(i, instance_offsets_[i]);
        if (morphed[i] || animated[instance.node] ||
            std::ranges::any_of(instance.joints, [&](const Joint& joint) { return animated[joint.node]; })) {
            animated_instances_.push_back(i);
            check(*context_, context_->mark_moving(handle));
        }
        // Artists name their objects, and seldom the meshes in them.
        const std::string& node = model_.nodes[instance.node].name;
        const std::string& mesh = model_.meshes[instance.mesh].name;
        if (!node.empty() && node != mesh) {
            check(*context_, context_->name_instance(handle, fmt::format("{} ({})", node, mesh).c_str()));
        }
    }
}

// The library ignores whatever has not changed.
void PlacedModel::send_instance(size_t instance, const glm::dvec3& offset) {
    const Instance& source = model_.instances.at(instance);
    const lmb_instance handle = instances_[instance];
    auto [world_from_mesh, joints] = posed(source, pose_);
    world_from_mesh[3] += glm::dvec4(offset, 0.0);
    check(*context_, context_->move_instance(handle, elements(world_from_mesh)));
    if (!joints.empty())
        check(*context_, context_->set_joints(handle, &joints[0][0][0], static_cast<uint32_t>(joints.size())));
    if (!source.weights.empty()) check(*context_, context_->set_morph_weights(handle, source.weights));
}

void PlacedModel::send_light(size_t light, const glm::dvec3& offset) {
    lmb_light_desc desc = posed(model_.lights.at(light), pose_);
    for (int axis = 0; axis < 3; ++axis) desc.position[axis] += offset[axis];
    check(*context_, context_->set_light(lights_[light], desc));
}

void PlacedModel::set_time(double time_s) {
    check(*context_, lmb_set_toon_time(context_->get(), time_s));
    if (model_.channels.empty() || std::exchange(time_s_, time_s) == time_s) return;
    pose_ = pose_at(model_, time_s, world_from_model_);
    animate_properties(model_, time_s);
    naming(model_.name, [&] {
        for (const size_t i : animated_instances_) send_instance(i, instance_offsets_[i]);
        for (size_t i = 0; i < lights_.size(); ++i) send_light(i, light_offsets_[i]);
        for (const Channel& channel : model_.channels) {
            if (channel.edits_material()) set_material(channel.target, model_.materials[channel.target].desc);
        }
    });
}

void PlacedModel::set_instance_offset(size_t instance, const glm::dvec3& offset) {
    send_instance(instance, offset);
    instance_offsets_[instance] = offset;
}

void PlacedModel::set_light_offset(size_t light, const glm::dvec3& offset) {
    send_light(light, offset);
    light_offsets_[light] = offset;
}

void PlacedModel::set_material(size_t material, const lmb_material_desc& desc) {
    check(*context_, context_->set_material(materials_.at(material), with_handles(material, desc)));
    model_.materials[material].desc = desc;
}

void PlacedModel::edit_material(size_t material, const std::function<void(lmb_material_desc&)>& edit) {
    lmb_material_desc desc = model_.materials.at(material).desc;
    edit(desc);
    set_material(material, desc);
    if (model_.avatar) edit(neutral_materials_[material].desc);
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
