// A context's scene as the flags describe it: models, sun, sky and camera. It needs no device.
#pragma once

#include <lambent/lambent.hpp>

#include "cli/shot/desc.hpp"
#include "cli/shot/timeline.hpp"
#include "io/placed_model.hpp"

namespace lambent::cli {

// Radiance of a clear day.
inline constexpr glm::dvec3 default_sky{0.35, 0.48, 0.75};

// Daylight, steep enough to reach into a courtyard.
SunDesc default_sun();

class Stage {
public:
    // Loads everything, posed at `time_s`, or throws io::InputError. The context must outlive this object.
    // `aspect` is the picture's width over its height, for when a view has to be chosen.
    Stage(lmb::Context& context, StageDesc desc, double time_s, double aspect);

    // Tells the context of just what has moved, and returns the camera.
    lmb_camera pose(const Moment& moment);

    // Each replaces what its flag gave, or throws io::InputError and changes nothing.
    void set_camera(const CameraDesc& camera);
    void set_sun(const SunDesc& sun);
    void set_sky(const SkyDesc& sky);
    void set_expressions(const io::ExpressionWeights& weights);
    // Those of all avatars.
    std::vector<std::string> expression_names() const;
    // With the defaults filled in. The scene's first camera has an empty name.
    const StageDesc& desc() const { return desc_; }

    // The scene first, then what was added.
    const std::vector<io::PlacedModel>& models() const { return models_; }
    io::PlacedModel& model(size_t index) { return models_.at(index); }
    // One line for each thing that the user should be told: the files' warnings, and what was chosen for them.
    const std::vector<std::string>& notes() const { return notes_; }
    // Options for a scene whose brightness is known, where metering would only turn white to grey.
    const std::vector<io::Setting>& display_settings() const { return display_settings_; }

private:
    void add_models(double time_s);
    void add_daylight();
    void add_sun_and_sky();
    void choose_camera(double aspect);
    lmb_camera find_camera(const CameraDesc& desc) const;

    lmb::Context* context_;
    StageDesc desc_;
    std::vector<io::PlacedModel> models_;
    lmb_light sun_ = 0;
    double glide_ = 0.0;
    std::vector<std::string> notes_;
    std::vector<io::Setting> display_settings_;
};

}  // namespace lambent::cli
