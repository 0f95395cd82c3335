#include "cli/shot/shot2d.hpp"

#include <algorithm>

#include "cli/shot/settings.hpp"
#include "cli/shot/terminal.hpp"
#include "cli/shot/timeline.hpp"
#include "cli/shot/values.hpp"

namespace lambent::cli {
namespace {

using Text = const std::string&;

constexpr double sun_degrees = 0.53;   // the real one's
constexpr float cone_softness = 0.2f;  // the share of a cone's angle over which it fades

// Numbers with commas between them. The library checks what they may be.
void parse_floats(std::string_view text, std::string_view form, std::span<float> values) {
    const auto fields = split(text, ',', values.size(), values.size(), form);
    for (size_t i = 0; i < values.size(); ++i) values[i] = static_cast<float>(parse_number(fields[i], -1e9, 1e9));
}

float parse_angle(std::string_view degrees) {
    return static_cast<float>(glm::radians(parse_number(degrees, 0.0, 180.0)));
}

glm::dvec2 parse_corner(std::string_view text) {
    const auto fields = split(text, ',', 2, 2, "X,Y");
    return {parse_number(fields[0], 0.0, LMB2D_MAX_SIDE), parse_number(fields[1], 0.0, LMB2D_MAX_SIDE)};
}

lmb2d_lamp parse_lamp(std::string_view text) {
    constexpr std::string_view form = "X,Y:R,G,B[:RANGE[:DX,DY:DEGREES]]";
    const auto fields = split(text, ':', 2, 5, form);
    if (fields.size() == 4) io::refuse("expected {}, not '{}'", form, text);
    lmb2d_lamp lamp{};
    parse_floats(fields[0], "X,Y", lamp.position);
    parse_floats(fields[1], "R,G,B", lamp.intensity);
    if (fields.size() > 2) parse_floats(fields[2], "RANGE", {&lamp.range, 1});
    if (fields.size() > 3) {
        parse_floats(fields[3], "DX,DY", lamp.direction);
        lamp.outer_cone = parse_angle(fields[4]);
        lamp.inner_cone = (1.0f - cone_softness) * lamp.outer_cone;
    }
    return lamp;
}

void add_sky(Shot2dDesc& desc, std::string_view text) {
    std::array<float, 3> radiance{};
    parse_floats(text, "R,G,B", radiance);
    desc.lighting_edits.emplace_back(
        [=](io::Lighting2d& lighting) { std::ranges::copy(radiance, lighting.sky.radiance); });
}

void add_sun(Shot2dDesc& desc, std::string_view text) {
    const auto fields = split(text, ':', 2, 3, "X,Y:R,G,B[:DEGREES]");
    auto sun = lmb::make<lmb2d_sky>();
    parse_floats(fields[0], "X,Y", sun.sun_direction);
    parse_floats(fields[1], "R,G,B", sun.sun_irradiance);
    sun.sun_angle = fields.size() > 2 ? parse_angle(fields[2]) : static_cast<float>(glm::radians(sun_degrees));
    desc.lighting_edits.emplace_back([=](io::Lighting2d& lighting) mutable {
        std::ranges::copy(lighting.sky.radiance, sun.radiance);
        lighting.sky = sun;
    });
}

}  // namespace

std::vector<Flag2d> scene_flags(Shot2dDesc& desc) {
    const auto layer = [&](lmb2d_layer which) {
        return [&desc, which](Text text) { desc.files.layers[which] = text; };
    };
    return {
        {"--emission", "FILE", "Emitted radiance: a PNG, or a linear .exr", layer(LMB2D_LAYER_EMISSION)},
        {"--solid", "FILE.png", "Walls: alpha says where, and colour is their albedo", layer(LMB2D_LAYER_SOLID)},
        {"--fog", "FILE.png", "Fog: alpha is its density, and colour what it scatters", layer(LMB2D_LAYER_FOG)},
        {"--glass", "FILE.png", "Glass: colour is what 16 pixels of it let through", layer(LMB2D_LAYER_GLASS)},
        {"--size", "WxH", "Resample the scene by the nearest pixel", [&](Text text) { desc.size = parse_size(text); }},
        {"--sky", "R,G,B", "The radiance beyond the scene's edges", [&](Text text) { add_sky(desc, text); }},
        {"--sun", "X,Y:R,G,B[:DEGREES]", "The way its light travels (y is down), its irradiance and its width",
         [&](Text text) { add_sun(desc, text); }},
        {"--lamp", "X,Y:R,G,B[:RANGE[:DX,DY:DEGREES]]", "Add a point light, or a cone of this half-angle",
         [&](Text text) {
             desc.lighting_edits.emplace_back(
                 [lamp = parse_lamp(text)](io::Lighting2d& lighting) { lighting.lamps.push_back(lamp); });
         }}};
}

std::vector<Flag2d> view_flags(Shot2dDesc& desc) {
    return {{"--view", "X,Y:WxH", "Show only this rectangle; fractions of a pixel count",
             [&](Text text) {
                 const auto fields = split(text, ':', 2, 2, "X,Y:WxH");
                 desc.view = {parse_corner(fields[0]), parse_size(fields[1])};
             }},
            {"--view-end", "X,Y", "Scroll the view's corner to here over the frames",
             [&](Text text) { desc.view_end = parse_corner(text); }}};
}

io::Scene2d apply_flags(io::Scene2d scene, const Shot2dDesc& desc) {
    if (const auto size = desc.size) {
        // Resampling could skip a bad pixel, or report it at the wrong place.
        io::check_scene(scene);
        scene = io::naming("--size", [&] { return io::resampled(scene, {size->width, size->height}); });
    }
    for (const auto& edit : desc.lighting_edits) edit(scene.lighting);
    return scene;
}

std::string unsettled_warning() {
    return fmt::format("the light is still growing after {} bounces; walls this white hardly let it settle",
                       host::Renderer2d::max_bounces);
}

Shot2d::Shot2d(const Shot2dDesc& desc) : desc_(desc), scene_(apply_flags(io::read_scene2d(desc.files), desc)) {
    apply_settings(renderer_.context(), desc.settings);
    io::send_scene(renderer_.context(), scene_);
    if (desc.view_end && !(desc.view && desc.timeline.frames)) io::refuse("--view-end needs --view and --frames");
    if (const auto view = desc.view) {
        const glm::dvec2 end = glm::max(view->corner, desc.view_end.value_or(view->corner)) +
                               glm::dvec2(view->size.width, view->size.height);
        if (end.x > scene_.size.x || end.y > scene_.size.y) {
            io::refuse("the view reaches {},{}, but the scene is {}x{}", end.x, end.y, scene_.size.x, scene_.size.y);
        }
    }
}

host::StatsSummary Shot2d::play(host::PixelFormat format, lmb2d_frame frame,
                                const std::function<void(uint32_t, bool)>& on_frame) {
    const glm::uvec2 whole = scene_.size;
    const View2d view = desc_.view.value_or(View2d{{0.0, 0.0}, {whole.x, whole.y}});
    const Timeline timeline(desc_.timeline);
    renderer_.attach(std::make_shared<host::Device>(host::DeviceDesc{.index = desc_.device}));
    renderer_.resize(view.size, format);

    const auto look = [&](double glide) -> const lmb2d_frame& {
        const glm::dvec2 corner = glm::mix(view.corner, desc_.view_end.value_or(view.corner), glide);
        frame.view[0] = corner.x;
        frame.view[1] = corner.y;
        return frame;
    };
    for (uint32_t index = 0; index < timeline.warmup(); ++index) renderer_.draw(look(0.0));
    renderer_.take_stats();  // so that those frames are not timed

    ProgressBar bar("rendering");
    for (uint32_t index = 0; index < timeline.frames(); ++index) {
        if (!timeline.still()) {
            renderer_.draw(look(timeline.at(index).glide));
        } else if (!renderer_.settle(look(0.0))) {
            say(unsettled_warning());
        }
        bar.show(static_cast<float>(index + 1) / static_cast<float>(timeline.frames()));
        if (on_frame) on_frame(index, index + 1 == timeline.frames());
    }
    return host::summarize(renderer_.take_stats());
}

}  // namespace lambent::cli
