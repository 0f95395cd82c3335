#pragma once

#include <lambent/lambent.hpp>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/model.hpp"
#include "io/pose.hpp"

namespace lambent::io {

// A model that has been added to a context's scene, and keeps that scene in step with its animation.
class PlacedModel {
public:
    // The context must outlive this object, and stay where it is. The model's images are freed once it has them.
    PlacedModel(lmb::Context& context, Model model, const glm::dmat4& world_from_model = glm::dmat4(1.0),
                double time_s = 0.0);

    // Tells the context of what the animation changes.
    void set_time(double time_s);

    // Edits, by the model's indices. One that the library refuses throws InputError and changes nothing.
    // An offset is a shift in the world, on top of the animation.
    void set_instance_offset(size_t instance, const glm::dvec3& offset);
    void set_light_offset(size_t light, const glm::dvec3& offset);
    const glm::dvec3& instance_offset(size_t instance) const { return instance_offsets_.at(instance); }
    const glm::dvec3& light_offset(size_t light) const { return light_offsets_.at(light); }
    // Properties that are animated go back to their animation at the next change of time.
    void set_material(size_t material, const lmb_material_desc& desc);
    // Likewise, but it outlasts an avatar's next expressions, which start from it.
    void edit_material(size_t material, const std::function<void(lmb_material_desc&)>& edit);

    // Replaces an avatar's expressions. Names that it lacks are ignored.
    void set_expressions(const ExpressionWeights& weights);

    const Model& model() const { return model_; }
    const Pose& pose() const { return pose_; }
    const std::vector<lmb_instance>& instances() const { return instances_; }  // parallel to the model's
    const std::vector<lmb_material>& materials() const { return materials_; }  // likewise
    Bounds bounds() const { return bounds_of(model_, pose_); }

    // In the current pose: the first camera with this name or on a node of this name. An empty name matches any.
    std::optional<lmb_camera> camera(std::string_view name = {}) const;
    // One name for each camera that has one, for messages.
    std::vector<std::string> camera_names() const;

private:
    void add_instances(const std::vector<lmb_mesh>& meshes);
    void send_instance(size_t instance, const glm::dvec3& offset);
    void send_light(size_t light, const glm::dvec3& offset);
    void send_toon(size_t material);
    void add_characters();
    lmb_material_desc with_handles(size_t material, lmb_material_desc desc) const;

    lmb::Context* context_;
    Model model_;
    glm::dmat4 world_from_model_;
    double time_s_;
    Pose pose_;
    std::vector<lmb_texture> textures_;
    std::vector<lmb_material> materials_;
    std::vector<lmb_instance> instances_;
    std::vector<lmb_light> lights_;
    // An avatar's, with no expression.
    std::vector<Material> neutral_materials_;
    std::vector<Instance> neutral_instances_;
    std::vector<size_t> animated_instances_;
    std::vector<glm::dvec3> instance_offsets_;
    std::vector<glm::dvec3> light_offsets_;
};

}  // namespace lambent::io
