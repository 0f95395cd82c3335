#pragma once

#include <lambent/lambent.hpp>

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

    // Tells the context of just the instances and lights that have moved.
    void set_time(double time_s);

    const Model& model() const { return model_; }
    const Pose& pose() const { return pose_; }
    const std::vector<lmb_instance>& instances() const { return instances_; }  // parallel to the model's
    Bounds bounds() const { return bounds_of(model_, pose_); }

    // In the current pose: the first camera with this name or on a node of this name. An empty name matches any.
    std::optional<lmb_camera> camera(std::string_view name = {}) const;
    // One name for each camera that has one, for messages.
    std::vector<std::string> camera_names() const;

private:
    lmb::Context* context_;
    Model model_;
    glm::dmat4 world_from_model_;
    Pose pose_;
    std::vector<lmb_instance> instances_;
    std::vector<lmb_light> lights_;
};

}  // namespace lambent::io
