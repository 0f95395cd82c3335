#include "render/toon/toon.hpp"

#include <algorithm>
#include <bit>

#include "render/inspect/inspector.hpp"
#include "render/overlay/overlay.hpp"

namespace lambent::render {
namespace {

// The list of hulls' tiles has room for two each, and for the whole picture this many times.
constexpr uint hull_overdraw = 256;

template <class T>
void append_bytes(std::vector<std::byte>& bytes, std::span<const T> items) {
    const auto added = std::as_bytes(items);
    bytes.insert(bytes.end(), added.begin(), added.end());
}

std::vector<bool> toon_materials_of(const ToonTables& tables) {
    std::vector<bool> toon;
    for (const ToonMaterial& material : tables.materials) toon.push_back(material.flags != 0);
    return toon;
}

}  // namespace

Toon::Toon(Options& options)
    : options_(options),
      looks_(options),
      rim_{options},
      probes_(options),
      outline_scale_(options.add<float>({.name = "toon.outline.scale",
                                         .initial = 1.0f,
                                         .range = {0.0f, 16.0f},
                                         .cosmetic = true,
                                         .help = "Scales the width of every toon outline."})),
      self_shadow_bias_m_(options.add<float>(
          {.name = "toon.self_shadow.bias",
           .initial = 0.015f,
           .range = {0.0f, 10.0f},
           .cosmetic = true,
           .help = "A character's parts that are within this many metres do not shadow each other."})),
      shadow_rows_(options.add<uint>(
          {.name = "toon.shadow.rows",
           .initial = 540,
           .range = {16, LMB_MAX_PICTURE_SIDE},
           .presets = {{Preset::low, 270}, {Preset::high, LMB_MAX_PICTURE_SIDE}},
           .cosmetic = true,
           .help = "The least height at which characters' shadows are traced in real time. In a picture "
                   "that is twice as high or more, blocks of pixels take turns at a ray."})) {}

void Toon::release() {
    held_ = {};
    probes_.release();
}

scene::Change Toon::rebuild(gpu::Graph& graph, const scene::Scene& scene, bool shown) {
    const std::vector<bool> before = toon_materials_of(held_.tables);
    const ToonTables& tables = held_.tables =
        shown ? ToonTables(scene, looks_.resolve(scene), *outline_scale_) : ToonTables();
    graph.assign(held_.lambertians, tables.lambertians);
    graph.assign(held_.instances, tables.instances);
    graph.assign(held_.hull_spans, tables.hull_spans);
    graph.reserve<Hull>(held_.hulls, tables.hull_count);
    probes_.set_characters(graph, tables.anchors);

    std::vector<std::byte> style;
    if (active()) {
        const RimSettings rim = rim_.settings();
        const vec4 others(probes_.settings(), *self_shadow_bias_m_);
        append_bytes(style, std::span(tables.materials));
        append_bytes(style, std::span(tables.instances));
        append_bytes(style, std::span(&rim, 1));
        append_bytes(style, std::span(&others, 1));
    }
    restyled_ = std::exchange(held_.style, style) != style;
    return before == toon_materials_of(tables) ? scene::Change::none : scene::Change::lighting;
}

scene::Change Toon::update(gpu::Graph& graph, const scene::Scene& scene, bool shown) {
    const scene::Revisions& now = scene.revisions();
    const std::tuple revisions(now.textures, now.assets, now.materials, now.instances, scene.toon_revision(),
                               options_.revision(), shown);
    const bool stale = std::exchange(held_.revisions, revisions) != revisions;
    restyled_ = false;
    const scene::Change change = stale ? rebuild(graph, scene, shown) : scene::Change::none;

    const bool later = std::exchange(held_.time_s, scene.toon_time_s()) != scene.toon_time_s();
    const bool scrolled = later && (held_.tables.flags & TOON_SCROLLS) != 0;
    if (stale || scrolled) graph.assign(held_.materials, held_.tables.materials_at(held_.time_s));
    if (stale || !held_.tables.heads.empty()) graph.assign(held_.heads, held_.tables.head_turns(scene));
    restyled_ |= scrolled;
    return change;
}

void Toon::begin(gpu::Graph& graph, uvec2 size, gpu::Bundle& inputs) {
    if (!active()) size = uvec2(1);
    if (!held_.pixels || held_.pixels->shape.size != size) {
        held_.pixels = graph.image({VK_FORMAT_R32G32B32A32_UINT, size});
        held_.outlines = graph.image({VK_FORMAT_R32_UINT, size});
        held_.work = graph.list<uint>(size_t{size.x} * size.y);
    }
    inputs.add({{"toon_materials", held_.materials},
                {"toon_instances", held_.instances},
                {"toon_pixels", held_.pixels},
                {"out_toon_pixels", held_.pixels, true},
                {"out_outlines", held_.outlines, true},
                {"toon_work", held_.work, true}});
    if (!active()) return;

    const ToonTables& tables = held_.tables;
    inputs.add({{"materials", held_.lambertians}});
    inputs.constants.insert(inputs.constants.end(), {{"HAS_TOON", true},
                                                     {"HAS_LAYERS", (tables.flags & TOON_LAYER) != 0},
                                                     {"HAS_HULLS", tables.hull_count > 0},
                                                     {"HAS_SCENERY", tables.has_scenery}});
    graph.clear_list(held_.work);
    if (tables.hull_count == 0) return;
    const uvec2 tiles = (size + HULL_TILE - 1u) / HULL_TILE;
    const uint capacity = std::min(2 * tables.hull_count + hull_overdraw * tiles.x * tiles.y, 1u << 23);
    if (capacity != held_.hull_params.tile_capacity) held_.hull_tiles = graph.list<HullTile>(capacity);
    held_.hull_params = {static_cast<uint>(tables.hull_spans.size()), tables.hull_count, capacity,
                         static_cast<uint>(std::bit_width(tables.hull_count))};
    graph.clear_list(held_.hull_tiles);
}

void Toon::push_hulls(const FrameContext& context) const {
    context.graph.compute("toon/hulls")
        .use(context.inputs)
        .read("hull_spans", held_.hull_spans)
        .write("hulls", held_.hulls)
        .write("hull_work", held_.hull_tiles)
        .params(held_.hull_params)
        .dispatch(held_.tables.hull_count);
}

void Toon::prepare(const FrameContext& context, const scene::Scene& scene, bool bounces) {
    if (!active()) return;
    bounces_ = bounces;
    probes_.place(context, scene.lamp_count(), bounces);
    probes_.trace(context);
    if (held_.tables.hull_count > 0) push_hulls(context);
}

ToonShadowParams Toon::trace_shadows(const FrameContext& context, bool still) {
    constexpr uint max_block = 4;
    const uint block = held_.tables.character_count() > 0 && !still ? context.frame.size.y / *shadow_rows_ : 1;
    const ToonShadowParams params{std::clamp(block, 1u, max_block), *self_shadow_bias_m_};
    if (params.block == 1) {
        held_.shadow_blocks.reset();
        return params;
    }
    const uvec2 size = (context.frame.size + params.block - 1u) / params.block;
    if (!held_.shadow_blocks || held_.shadow_blocks->shape.size != size)
        held_.shadow_blocks = context.graph.image({VK_FORMAT_R32G32B32A32_UINT, size});
    context.graph.compute("toon/shadows")
        .use(context.inputs)
        .use(probes_.bundle())
        .write("out_shadow_blocks", held_.shadow_blocks)
        .params(params)
        .dispatch(size);
    return params;
}

void Toon::draw(const FrameContext& context, const gpu::Image& irradiance, const gpu::Image& color,
                const gpu::Image& matte, bool still) {
    if (!active()) return;
    gpu::Graph& graph = context.graph;
    const ToonShadowParams shadows = trace_shadows(context, still);
    probes_.find_keys(context);
    if (held_.tables.hull_count > 0) {
        graph.compute("toon/outlines")
            .use(context.inputs)
            .read("hulls", held_.hulls)
            .read("hull_work", held_.hull_tiles)
            .params(held_.hull_params)
            .dispatch_over(held_.hull_tiles);
    }

    const bool inspected = context.frame.inspected.x >= 0;
    if (!held_.record) held_.record = graph.buffer<ToonRecord>();
    if (inspected) graph.clear(held_.record);
    // A binding that the parameters switch off takes any image.
    graph.compute("toon/shade")
        .use(context.inputs)
        .use(probes_.bundle())
        .read("toon_heads", held_.heads)
        .read("hulls", held_.hulls)
        .read("outlines", held_.outlines)
        .read("shadow_blocks", held_.shadow_blocks ? held_.shadow_blocks : held_.pixels)
        .read("irradiance", irradiance ? irradiance : color)
        .write("out_color", color)
        .write("out_matte", matte ? matte : color)
        .write("out_motion", context.input("motion_vectors"))
        .write("toon_record", held_.record)
        .params(ToonShadeParams{.rim = rim_.settings(),
                                .aov = context.aov,
                                .has_irradiance = irradiance != nullptr,
                                .has_matte = matte != nullptr,
                                .sky_light = bounces_,
                                .index_bits = held_.hull_params.index_bits,
                                .shadows = shadows})
        .dispatch_over(held_.work);
    if (!inspected) return;

    context.inspector.record_toon(held_.record);
    if (!context.inspector.drawing()) return;
    graph.compute("toon/draw_taps")
        .use(context.inputs)
        .use(context.overlay.bundle(graph))
        .read("toon_record", held_.record)
        .dispatch(1);
}

}  // namespace lambent::render
