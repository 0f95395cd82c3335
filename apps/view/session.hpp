// The open scene, its options and its picture: everything that the viewer shows, without the window.
#pragma once

#include <set>

#include "cli/shot/stage.hpp"
#include "host/renderer.hpp"
#include "shell/options.hpp"
#include "view/pacer.hpp"

namespace lambent::view {

class Session {
public:
    // Refuses bad input, with no device yet. The scene's path may be empty.
    explicit Session(cli::ShotDesc desc);
    // Once, before the first frame.
    void attach(std::shared_ptr<const host::Device> device);

    // Replaces the scene, keeping the user's options but for toon overrides. If this throws, nothing has changed. The
    // GPU must be idle.
    void open(const std::filesystem::path& path);
    bool has_scene() const { return world_->stage.has_value(); }
    // Throws io::InputError if there is no scene.
    const cli::Stage& stage() const;
    lmb_camera camera() { return editable_stage().pose({world_->time_s}); }
    void set_camera(const cli::CameraDesc& camera);
    void reset_camera() { set_camera(world_->first_camera); }
    void set_sun(const cli::SunDesc& sun);
    void set_sky(const cli::SkyDesc& sky);
    void set_expressions(const io::ExpressionWeights& weights);
    // For an edit, which the picture will follow.
    io::PlacedModel& edit(size_t model);

    // The animation. While it plays, each frame drawn moves it on, and it starts again at its end.
    double duration_s() const;
    double time_s() const { return world_->time_s; }
    void set_time(double time_s);
    bool playing() const { return world_->playing; }
    void set_playing(bool playing);

    shell::Options& options() { return options_; }
    // What `lambent render` must be given to have the same options.
    std::vector<io::Setting> render_settings() const;
    lmb::Context& context() { return world_->renderer.context(); }
    Pacer& pacer() { return pacer_; }

    // The picture's full size. A draft is smaller.
    VkExtent2D size() const { return size_; }
    // Takes note of what has changed, and returns the size of the frame that is due, if any.
    std::optional<VkExtent2D> plan(VkExtent2D size, bool user_active);
    // Submits that frame.
    void draw(VkExtent2D extent, float delta_s);
    // Waits for it, so that its statistics and reports are there to read.
    void finish();
    // Whether frames are still to come.
    bool busy() const { return has_scene() && (!pacer_.settled() || seen_options_ != options_.revision()); }

    // The latest frame, or null.
    const host::OutputImage* picture() const { return world_->drawn ? &world_->renderer.output() : nullptr; }
    // Of the last few frames.
    host::StatsSummary stats() const { return host::summarize(recent_); }

private:
    // A context cannot be emptied, so each scene has its own.
    struct World {
        host::Renderer renderer;
        std::optional<cli::Stage> stage;
        cli::CameraDesc first_camera;
        std::vector<io::Setting> chosen;  // the options that were set for this scene, not by the user
        double time_s = 0.0;
        bool playing = false;
        bool drawn = false;
    };

    void load(World& world, const cli::StageDesc& desc) const;
    cli::Stage& editable_stage() const;

    cli::ShotDesc desc_;
    std::set<std::string> users_options_;  // those that no scene may choose, even while they have their defaults
    VkExtent2D size_;
    std::shared_ptr<const host::Device> device_;
    std::unique_ptr<World> world_ = std::make_unique<World>();
    shell::Options options_{context()};
    uint64_t seen_options_ = 0;
    uint64_t seen_lighting_ = 0;
    Pacer pacer_{false};
    std::vector<host::FrameStats> recent_;
};

}  // namespace lambent::view
