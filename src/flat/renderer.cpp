#include "flat/renderer.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/error.hpp"

namespace lambent::flat {
namespace {

constexpr std::array<std::string_view, LMB2D_LAYER_COUNT> layer_bindings{"emission_layer", "solid_layer", "fog_layer",
                                                                         "glass_layer"};
constexpr int max_world_origin = 1 << 29;  // so that the difference of two fits an int

uvec2 size_of(const lmb_image& image) {
    return {image.extent.width, image.extent.height};
}

glm::dvec2 view_of(const lmb2d_frame& frame) {
    return {frame.view[0], frame.view[1]};
}

void keep_image(gpu::Graph& graph, gpu::Image& image, const gpu::ImageDesc& desc) {
    if (!image || image->shape.size != desc.size) image = graph.image(desc);
}

}  // namespace

Renderer::Renderer(Options& options, Scene& scene)
    : options_{options}, scene_(scene), holographic_(options), cascades_(options), display_(options) {}

void Renderer::validate(const lmb2d_frame& frame) const {
    const uvec2 size = scene_.size();
    for (const lmb_image& layer : frame.layers) {
        if (!layer.image) continue;
        require(layer.view, "a layer's view is null");
        require(size_of(layer) == size, "a layer is {}x{}, but the scene is {}x{}", layer.extent.width,
                layer.extent.height, size.x, size.y);
        require(layer.layout_before != VK_IMAGE_LAYOUT_UNDEFINED && layer.layout_after != VK_IMAGE_LAYOUT_UNDEFINED,
                "a layer's layouts must be defined");
        require(std::ranges::count(frame.layers, layer.image, &lmb_image::image) == 1,
                "one image is given for two layers");
    }
    const uvec2 view = size_of(frame.output);
    require(!frame.output.image || std::max(view.x, view.y) <= LMB2D_MAX_SIDE,
            "the output is {}x{}, but each side must be 1 to {}", view.x, view.y, LMB2D_MAX_SIDE);
    if (frame.directions.image) {
        require(frame.output.image && size_of(frame.directions) == view, "the directions need an output of their size");
        require(frame.directions.format != VK_FORMAT_R8G8B8A8_UNORM, "the directions need a float format");
    }
    require(holographic() || (!frame.directions.image && *options_.aov != SHOW_DIRECTION),
            "only the method holographic finds directions");
    for (int axis = 0; axis < 2; ++axis) {
        require(std::abs(frame.view[axis]) <= LMB2D_MAX_SIDE,
                "the view is at {}, but must be within {} of the scene's corner", frame.view[axis], LMB2D_MAX_SIDE);
        require(std::abs(int64_t{frame.world_origin[axis]}) <= max_world_origin,
                "the world origin must be within {} of 0", max_world_origin);
        require(!frame.explain || frame.explain_pixel[axis] < size[axis],
                "pixel {},{} is outside the scene, which is {}x{}", frame.explain_pixel[0], frame.explain_pixel[1],
                size.x, size.y);
    }
    require(frame.delta_time >= 0.0f, "delta_time is {}, but must be 0 or more", frame.delta_time);
    require(frame.point_count <= LMB2D_MAX_POINTS, "there are {} points, and the limit is {}", frame.point_count,
            LMB2D_MAX_POINTS);
    require(frame.point_count == 0 || frame.points, "the points are null");
    require(std::ranges::all_of(std::span(frame.points, size_t{2} * frame.point_count),
                                [](float x) { return std::isfinite(x); }),
            "a point is not finite");
}

// The grid keeps its size while the view scrolls, so nothing is reallocated.
Grid Renderer::place_grid(const lmb2d_frame& frame) const {
    const ivec2 scene = scene_.size();
    const int margin = *options_.margin_px;
    const ivec2 size = frame.output.image ? glm::min(ivec2(size_of(frame.output)) + 1 + 2 * margin, scene) : scene;
    const ivec2 in_scene = glm::clamp(ivec2(glm::floor(view_of(frame))) - margin, ivec2(0), scene - size);
    const ivec2 in_world = in_scene + ivec2(frame.world_origin[0], frame.world_origin[1]);
    return {size, in_scene, in_world, in_world - last_grid_.in_world, *options_.bounce};
}

void Renderer::bind_layers(FrameContext& context, const lmb2d_frame& frame) {
    keep_image(context.graph, gpu_.blank, {VK_FORMAT_R32G32B32A32_SFLOAT, uvec2(1)});
    for (size_t i = 0; i < layer_bindings.size(); ++i) {
        const gpu::Image image =
            frame.layers[i].image ? context.graph.borrow(frame.layers[i]) : scene_.upload(context.graph, i);
        context.inputs.add({{layer_bindings[i], image ? image : gpu_.blank}});
        if (image && i >= LMB2D_LAYER_FOG) context.media = true;
    }
}

void Renderer::bind_grid(FrameContext& context, bool directions) {
    gpu::Graph& graph = context.graph;
    const uvec2 size = context.grid.size;
    keep_image(graph, gpu_.faces, {VK_FORMAT_R32G32_UINT, size + 1u, 2});
    keep_image(graph, gpu_.media, {VK_FORMAT_R32G32B32A32_UINT, context.media ? size : uvec2(1)});
    keep_image(graph, gpu_.gathered, {VK_FORMAT_R32G32_UINT, size});
    keep_image(graph, gpu_.gathered_at_faces, {VK_FORMAT_R32G32_UINT, size + 1u, 2});
    keep_image(graph, gpu_.gathered_directions, {VK_FORMAT_R32G32_SFLOAT, directions ? size : uvec2(1)});
    keep_image(graph, gpu_.light, {VK_FORMAT_R32G32_UINT, size});
    if (!gpu_.grid || std::memcmp(&context.grid, &last_grid_, sizeof(Grid)) != 0) {
        graph.set(context.reserve<Grid>(gpu_.grid, 1), last_grid_ = context.grid);
    }
    context.inputs.add({{"grid", gpu_.grid},
                        {"faces", gpu_.faces},
                        {"media", gpu_.media},
                        {"gathered", gpu_.gathered, true},
                        {"gathered_at_faces", gpu_.gathered_at_faces, true},
                        {"gathered_directions", gpu_.gathered_directions, true},
                        {"light", gpu_.light},
                        {"distances", gpu_.blank}});
    context.inputs.constants = {{"MEDIA", context.media}, {"DIRECTIONS", directions}};
}

void Renderer::finish(const FrameContext& context, float smoothing, bool still) {
    context.reserve<uint>(gpu_.unsettled, 1);
    if (still) context.graph.clear(gpu_.unsettled);
    context.pass("flat/finish")
        .use({.constants = {{"STILL", still}}})
        .write("out_light", gpu_.light)
        .write("unsettled", gpu_.unsettled)
        .params(FinishParams{smoothing})
        .dispatch(context.grid.size);

    context.graph.on_completion([this] { settled_revision_.reset(); });
    if (!still) return;
    context.graph.read_back(
        gpu_.unsettled, [this, recorded = revision(), setting = settings_](const void* unsettled, gpu::FrameStats&) {
            if (*static_cast<const uint*>(unsettled) != 0) return;
            settled_revision_ = recorded;
            settled_setting_ = setting;
        });
}

void Renderer::compose(const FrameContext& context, const lmb2d_frame& frame, uint show,
                       const gpu::Image& target) const {
    const glm::dvec2 corner = glm::floor(view_of(frame));
    context.pass("flat/compose")
        .use({.constants = {{"SHOW", show}}})
        .write("out_image", target)
        .params(ComposeParams{ivec2(corner) - context.grid.in_scene, view_of(frame) - corner, *options_.wall_depth_px,
                              render::largest_value(target->shape.format),
                              target->shape.format == VK_FORMAT_R8G8B8A8_UNORM})
        .dispatch(target->shape.size);
}

// Whether the light on the GPU is already this frame's.
bool Renderer::rests(const lmb2d_frame& frame, const Setting& setting) {
    const bool lent = std::ranges::any_of(frame.layers, [](const lmb_image& layer) { return layer.image; });
    if (std::exchange(setting_, lent ? std::nullopt : std::optional(setting)) != setting || lent) ++settings_;
    // The other views and the explained rays come from the solver itself.
    const bool lit_view = setting.show != SHOW_DISTANCE && setting.show != SHOW_CASCADE;
    return frame.still && settled() && settled_setting_ == settings_ && lit_view && !frame.explain;
}

void Renderer::solve(FrameContext& context, const lmb2d_frame& frame) {
    context.pass("flat/prepare")
        .write("out_faces", gpu_.faces)
        .write("out_media", gpu_.media)
        .dispatch(context.grid.size + 1);
    if (!holographic() || *options_.aov == SHOW_DISTANCE)
        context.inputs.add({{"distances", distance_field_.build(context)}});

    Solver& solver = holographic() ? static_cast<Solver&>(holographic_) : cascades_;
    Solver& idle = holographic() ? static_cast<Solver&>(cascades_) : holographic_;
    idle.release();
    solver.solve(context);
    lamps_.shine(context, scene_.lamps());
    finish(context, solver.smoothing(), frame.still);
}

void Renderer::record(gpu::Graph& graph, const lmb2d_frame& frame) {
    const uint show = *options_.aov;
    FrameContext context{
        .graph = graph, .grid = place_grid(frame), .sky = scene_.sky(), .shown_level = *options_.shown_level};
    bind_layers(context, frame);

    // Linear light and directions go straight to the host's image.
    const bool exposed =
        frame.output.image && frame.output.format == VK_FORMAT_R8G8B8A8_UNORM && show != SHOW_DIRECTION;
    if (exposed) keep_image(graph, gpu_.picture, {VK_FORMAT_R16G16B16A16_SFLOAT, size_of(frame.output)});
    const gpu::Image picture = exposed ? gpu_.picture : frame.output.image ? graph.borrow(frame.output) : nullptr;
    if (show == SHOW_CASCADE) context.level_picture = picture;

    graph.charge(gpu::Account::gi);
    const bool directions = frame.directions.image || show == SHOW_DIRECTION;
    bind_grid(context, directions);
    queries_.begin(context, frame);
    if (!rests(frame, {context.grid.size, context.grid.in_scene, context.grid.in_world, show, directions}))
        solve(context, frame);

    graph.charge(gpu::Account::base);
    if (picture && show != SHOW_CASCADE) compose(context, frame, show, picture);
    if (frame.directions.image) compose(context, frame, SHOW_DIRECTION, graph.borrow(frame.directions));
    queries_.end(context, frame);
    if (exposed) {
        display_.meter(graph, picture, frame.delta_time > 0.0f ? frame.delta_time : INFINITY);
        display_.present(graph, picture, frame.output);
    }
}

void Renderer::release() {
    gpu_ = {};
    setting_.reset();
    scene_.release();
    holographic_.release();
    cascades_.release();
    display_.release();
    distance_field_ = {};
    lamps_ = {};
    queries_.release();
}

}  // namespace lambent::flat
