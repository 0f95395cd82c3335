#include "view/session.hpp"

#include <algorithm>
#include <cmath>

#include "cli/shot/settings.hpp"
#include "cli/shot/shot.hpp"

namespace lambent::view {
namespace {

constexpr size_t frames_averaged = 12;

// How long UV animation plays for, since it has no end of its own.
constexpr double scrolling_s = 60.0;

bool scrolls(const io::Material& material) {
    const std::optional<lmb_toon_desc>& toon = material.toon;
    return toon && (toon->uv_scroll_x != 0.0f || toon->uv_scroll_y != 0.0f || toon->uv_rotation != 0.0f);
}

bool same(VkExtent2D a, VkExtent2D b) {
    return a.width == b.width && a.height == b.height;
}

}  // namespace

Session::Session(cli::ShotDesc desc) : desc_(std::move(desc)), size_(desc_.size.value_or(cli::default_size)) {
    io::Registry noting(context());
    noting.set = [this](const std::string& name, const std::string& value) {
        options_.set(name, value);
        users_options_.insert(name);
    };
    cli::apply_settings(noting, desc_.settings);
    if (!desc_.stage.scene.path.empty()) load(*world_, desc_.stage);
}

void Session::load(World& world, const cli::StageDesc& desc) const {
    const double aspect = static_cast<double>(size_.width) / size_.height;
    world.first_camera = world.stage.emplace(world.renderer.context(), desc, 0.0, aspect).desc().camera.value();
    const io::Registry options(world.renderer.context());
    for (const io::Setting& setting : world.stage->display_settings()) {
        const lmb_option_info option = options.find(setting.name);
        if (users_options_.contains(setting.name) || std::string_view(option.value) != option.default_value) continue;
        options.set(setting.name, setting.value);
        world.chosen.push_back(setting);
    }
}

std::vector<io::Setting> Session::render_settings() const {
    std::vector<io::Setting> settings = options_.changed();
    for (const io::Setting& chosen : stage().display_settings()) {
        const io::Setting now{chosen.name, options_.value(chosen.name)};
        if (std::ranges::count(settings, now) == 0) settings.push_back(now);
    }
    return settings;
}

void Session::attach(std::shared_ptr<const host::Device> device) {
    device_ = std::move(device);
    world_->renderer.attach(device_);
    const bool on_cpu = device_->physical().is_cpu();
    pacer_ = Pacer(on_cpu);
    // A CPU takes about 3 ms for every thousand of the field's rays, however small the picture.
    if (on_cpu && !desc_.settings.preset && desc_.settings.configs.empty()) {
        cli::apply_settings(context(), {.preset = "low", .settings = {{"field.rays", "8192"}}});
        cli::apply_settings(context(), desc_.settings);
    }
}

void Session::open(const std::filesystem::path& path) {
    auto world = std::make_unique<World>();
    // Toon overrides name the old scene's materials.
    std::vector<io::Setting> settings = options_.changed();
    std::erase_if(settings, [&](const io::Setting& each) { return options_.find(each.name).type == LMB_OPTION_TEXT; });
    for (const io::Setting& chosen : world_->chosen) {
        if (std::erase(settings, chosen) == 0) users_options_.insert(chosen.name);
    }
    shell::Options(world->renderer.context()).replace(settings);
    load(*world, {.scene = {path},
                  .sun = desc_.stage.sun,
                  .sky = desc_.stage.sky,
                  .rest_pose = desc_.stage.rest_pose,
                  .max_decoded_gib = desc_.stage.max_decoded_gib});
    // Only a frame shows whether the scene fits the device.
    world->renderer.attach(device_);
    world->renderer.resize({1, 1}, host::PixelFormat::display);
    io::naming(path.string(), [&] { world->renderer.draw(world->stage.value().pose({})); });

    options_ = shell::Options(world->renderer.context());
    world_ = std::move(world);
    recent_.clear();
    pacer_.relight();
}

cli::Stage& Session::editable_stage() const {
    if (!world_->stage) io::refuse("no scene is open");
    return *world_->stage;
}

const cli::Stage& Session::stage() const {
    return editable_stage();
}

void Session::set_camera(const cli::CameraDesc& camera) {
    editable_stage().set_camera(camera);
    pacer_.relight();
}

void Session::set_sun(const cli::SunDesc& sun) {
    editable_stage().set_sun(sun);
    pacer_.relight();
}

void Session::set_sky(const cli::SkyDesc& sky) {
    editable_stage().set_sky(sky);
    pacer_.relight();
}

void Session::set_expressions(const io::ExpressionWeights& weights) {
    editable_stage().set_expressions(weights);
    pacer_.relight();
}

io::PlacedModel& Session::edit(size_t model) {
    pacer_.relight();
    return editable_stage().model(model);
}

double Session::duration_s() const {
    double longest_s = 0.0;
    if (!has_scene()) return longest_s;
    for (const io::PlacedModel& placed : stage().models()) {
        const bool endless = std::ranges::any_of(placed.model().materials, scrolls);
        longest_s = std::max(longest_s,
                             placed.model().channels.empty() && endless ? scrolling_s : io::duration_s(placed.model()));
    }
    return longest_s;
}

void Session::set_time(double time_s) {
    editable_stage().pose({time_s});
    world_->time_s = time_s;
    pacer_.relight();
}

void Session::set_playing(bool playing) {
    if (playing && duration_s() <= 0.0) io::refuse("the scene has no animation");
    world_->playing = playing;
    pacer_.relight();
}

std::optional<VkExtent2D> Session::plan(VkExtent2D size, bool user_active) {
    if (std::exchange(seen_options_, options_.revision()) != options_.revision()) pacer_.repaint();
    if (std::exchange(seen_lighting_, options_.lighting_revision()) != options_.lighting_revision()) pacer_.relight();
    const bool path_traced = options_.value("method") == "reference";
    pacer_.require(path_traced ? std::stoul(options_.value("still.paths")) : 0);
    size = {std::min(size.width, LMB_MAX_PICTURE_SIDE), std::min(size.height, LMB_MAX_PICTURE_SIDE)};
    if (!same(std::exchange(size_, size), size)) pacer_.repaint();
    const std::optional<uint32_t> divisor = has_scene() ? pacer_.next(user_active) : std::nullopt;
    if (!divisor) return std::nullopt;
    return VkExtent2D{std::max(size.width / *divisor, 1u), std::max(size.height / *divisor, 1u)};
}

void Session::draw(VkExtent2D extent, float delta_s) {
    if (!world_->drawn || !same(world_->renderer.output().target().extent, extent)) {
        host::check(vkQueueWaitIdle(device_->queue()), "finish submitted work");  // the window reads the old image
        world_->drawn = false;
        world_->renderer.resize(extent, host::PixelFormat::display);
        recent_.clear();
    }
    if (playing()) set_time(std::fmod(time_s() + delta_s, duration_s()));
    world_->renderer.draw(camera(), delta_s);
    world_->drawn = true;
}

void Session::finish() {
    for (host::FrameStats& frame : world_->renderer.take_stats()) {
        pacer_.measured(frame.frame_ms);
        if (recent_.size() == frames_averaged) recent_.erase(recent_.begin());
        recent_.push_back(std::move(frame));
    }
}

}  // namespace lambent::view
