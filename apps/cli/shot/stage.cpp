#include "cli/shot/stage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <set>

#include "cli/shot/auto_view.hpp"
#include "cli/shot/camera.hpp"
#include "cli/shot/values.hpp"
#include "core/nearest.hpp"
#include "io/check.hpp"

namespace lambent::cli {
namespace {

void store(const glm::vec3& value, float* triple) {
    std::copy_n(glm::value_ptr(value), 3, triple);
}

lmb_light_desc light_of(const SunDesc& sun) {
    auto light = lmb::make<lmb_light_desc>();
    light.type = LMB_LIGHT_SUN;
    store(sun.direction, light.direction);
    store(sun.irradiance, light.intensity);
    return light;
}

void send_sky(lmb::Context& context, const SkyDesc& desc) {
    auto sky = lmb::make<lmb_sky_desc>();
    io::Image panorama;
    if (const auto* radiance = std::get_if<glm::dvec3>(&desc)) {
        store(*radiance, sky.radiance);
    } else {
        panorama = io::read_image(std::get<std::filesystem::path>(desc));
        store(glm::vec3(1.0f), sky.radiance);
        sky.width = panorama.width;
        sky.height = panorama.height;
        sky.panorama = panorama.rgb.data();
    }
    io::check(context, context.set_sky(sky));
}

bool is_all_unlit(const io::PlacedModel& placed) {
    const io::Model& model = placed.model();
    const auto is_unlit = [&](const io::MeshPart& part) {
        return part.material && model.materials[*part.material].desc.unlit != 0;
    };
    return !model.meshes.empty() && std::ranges::all_of(model.meshes, [&](const io::Mesh& mesh) {
        return std::ranges::all_of(mesh.parts, is_unlit);
    });
}

// Daylight for an object: from over the viewer's left shoulder, under a sky darker than most things in the sun. A white
// surface that faces the sun has a radiance of about 1.
constexpr glm::dvec3 object_sky{0.19, 0.23, 0.31};
SunDesc object_sun(const lmb_camera& camera) {
    const double heading = std::atan2(-camera.world_from_camera[2], camera.world_from_camera[0]);
    const glm::dvec3 direction(io::placement({}, glm::degrees(heading)) * glm::dvec4(0.5, -0.67, -0.55, 0.0));
    return {.direction = glm::normalize(direction), .irradiance = {3.0, 2.85, 2.55}};
}

}  // namespace

SunDesc default_sun() {
    return {.direction = glm::normalize(glm::dvec3(0.35, -0.88, -0.32)), .irradiance = {3.2, 3.0, 2.6}};
}

Stage::Stage(lmb::Context& context, StageDesc desc, double time_s, double aspect)
    : context_(&context), desc_(std::move(desc)) {
    if (desc_.sun_end && !desc_.sun) io::refuse("--sun-end turns the sun that --sun adds, so it needs that flag too");
    add_models(time_s);
    io::check(context, lmb_check_toon_overrides(context.get()));
    if (!desc_.expressions.empty()) io::naming("--expression", [&] { set_expressions(desc_.expressions); });
    choose_camera(aspect);
    add_sun_and_sky();
    if (std::ranges::all_of(models_, is_all_unlit))
        display_settings_ = {{"exposure.auto", "false"}, {"tonemap", "authored"}};
}

lmb_camera Stage::pose(const Moment& moment) {
    for (io::PlacedModel& model : models_) model.set_time(moment.time_s);
    if (desc_.sun_end && moment.glide != glide_) {
        const SunDesc sun{turn(desc_.sun->direction, *desc_.sun_end, moment.glide), desc_.sun->irradiance};
        io::check(*context_, context_->set_light(sun_, light_of(sun)));
    }
    glide_ = moment.glide;

    const lmb_camera camera = find_camera(*desc_.camera);
    return desc_.camera_end ? glide(camera, find_camera(*desc_.camera_end), moment.glide) : camera;
}

void Stage::set_camera(const CameraDesc& camera) {
    find_camera(camera);
    desc_.camera = camera;
}

void Stage::set_sun(const SunDesc& sun) {
    const lmb_light_desc light = light_of(sun);
    io::check(*context_, sun_ != 0 ? context_->set_light(sun_, light) : context_->add_light(light, sun_));
    desc_.sun = sun;
}

void Stage::set_sky(const SkyDesc& sky) {
    send_sky(*context_, sky);
    desc_.sky = sky;
}

std::vector<std::string> Stage::expression_names() const {
    std::set<std::string> names;
    for (const io::PlacedModel& placed : models_) {
        const std::optional<io::Avatar>& avatar = placed.model().avatar;
        if (!avatar) continue;
        for (const auto& entry : avatar->expressions) names.insert(entry.first);
    }
    return {names.begin(), names.end()};
}

void Stage::set_expressions(const io::ExpressionWeights& weights) {
    const std::vector<std::string> names = expression_names();
    for (const auto& entry : weights) {
        if (std::ranges::count(names, entry.first) > 0) continue;
        if (names.empty()) io::refuse("there is no expression '{}': the scene has no avatar with any", entry.first);
        io::refuse("there is no expression '{}'; the scene has: {}", entry.first, fmt::join(names, ", "));
    }
    for (io::PlacedModel& model : models_) model.set_expressions(weights);
    desc_.expressions = weights;
}

void Stage::add_models(double time_s) {
    std::vector<ModelDesc> descs{desc_.scene};
    descs.insert(descs.end(), desc_.added.begin(), desc_.added.end());
    bool clip_found = false;
    std::vector<std::string> clips;
    for (const ModelDesc& desc : descs) {
        io::LoadOptions options{.scene = models_.empty() ? desc_.scene_name : std::nullopt, .relax = !desc_.rest_pose};
        if (desc_.max_decoded_gib) options.max_decoded_bytes = *desc_.max_decoded_gib * io::gib;
        io::Model model = io::load_model(desc.path, options);
        if (model.instances.empty() && model.lights.empty()) model.warnings.emplace_back("its scene has no triangles");
        if (desc_.clip) clip_found |= io::play_clip(model, *desc_.clip);
        for (size_t i = 0; i < model.clips.size(); ++i) {
            clips.push_back(model.clips[i].name.empty() ? std::to_string(i) : model.clips[i].name);
        }
        for (const std::string& warning : model.warnings)
            notes_.push_back(fmt::format("{}: {}", desc.path.string(), warning));
        glm::dmat4 world_from_model = io::placement(desc.position, desc.yaw_degrees);
        if (desc_.z_up && models_.empty()) world_from_model *= glm::dmat4(glm::dmat3(1, 0, 0, 0, 0, -1, 0, 1, 0));
        models_.emplace_back(*context_, std::move(model), world_from_model, time_s);
    }
    if (!desc_.clip || clip_found) return;
    if (clips.empty()) io::refuse("--clip: the scene has no animation");
    io::refuse("--clip: there is no clip '{}'; the scene has: {}", *desc_.clip, fmt::join(clips, ", "));
}

void Stage::add_daylight() {
    io::Bounds bounds;
    for (const io::PlacedModel& model : models_) bounds.grow(model.bounds());
    const lmb_camera camera = find_camera(*desc_.camera);
    const glm::dvec3 eye = glm::make_vec3(&camera.world_from_camera[12]);
    const bool outside = bounds.empty() || eye != glm::clamp(eye, bounds.min, bounds.max);
    desc_.sun = outside ? object_sun(camera) : default_sun();
    desc_.sky = outside ? object_sky : default_sky;
    notes_.emplace_back("the scene has no light, so a sun and a sky were added; --sun and --sky replace them");
    if (outside) display_settings_ = {{"exposure.auto", "false"}};
}

void Stage::add_sun_and_sky() {
    const auto is_lit = [](const io::PlacedModel& placed) { return io::has_light(placed.model()); };
    if (!desc_.sun && !desc_.sky && std::ranges::none_of(models_, is_lit)) add_daylight();
    // A product with one glowing part is shown black around it, as its file says, which few users expect.
    const auto is_staged = [](const io::PlacedModel& placed) {
        return !placed.model().lights.empty() || placed.camera();
    };
    if (!desc_.sun && !desc_.sky && std::ranges::none_of(models_, is_staged)) {
        notes_.emplace_back("the scene is lit only by its emissive surfaces; --sun and --sky add daylight");
    }
    if (desc_.sun) io::naming("--sun", [&] { set_sun(*desc_.sun); });
    if (desc_.sky) io::naming("--sky", [&] { set_sky(*desc_.sky); });
}

void Stage::choose_camera(double aspect) {
    if (!desc_.camera && models_.front().camera()) desc_.camera = std::string();  // matches the first
    if (!desc_.camera) {
        const LookAt view = choose_view(models_, aspect);
        desc_.camera = view;
        notes_.push_back("the scene has no camera, so this view was chosen: --camera=" + spell(view));
    }
    const lmb_camera start = io::naming("--camera", [&] { return find_camera(*desc_.camera); });
    if (!desc_.camera_end) return;
    const lmb_camera end = io::naming("--camera-end", [&] { return find_camera(*desc_.camera_end); });
    if ((start.fov_y == 0.0f) != (end.fov_y == 0.0f)) {
        io::refuse("--camera-end: cannot glide between a perspective camera and an orthographic one");
    }
}

lmb_camera Stage::find_camera(const CameraDesc& desc) const {
    if (const auto* view = std::get_if<LookAt>(&desc)) return make_camera(*view);
    const auto& name = std::get<std::string>(desc);
    std::vector<std::string> names;
    for (const io::PlacedModel& model : models_) {
        if (const std::optional<lmb_camera> camera = model.camera(name)) return *camera;
        std::ranges::move(model.camera_names(), std::back_inserter(names));
    }
    if (names.empty()) io::refuse("no camera is named '{}'; give a view as EX,EY,EZ:TX,TY,TZ[:FOV]", name);
    io::refuse("no camera is named '{}'{}; the scene has: {}", name, suggestion(name, names), fmt::join(names, ", "));
}

}  // namespace lambent::cli
