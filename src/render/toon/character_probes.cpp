#include "render/toon/character_probes.hpp"

#include <lambent/toon.h>

#include <algorithm>

#include "core/error.hpp"

namespace lambent::render {
namespace {

// A probe that starts afresh follows this many rays a thread, so that its first frame has most of the bounces.
constexpr uint first_steps = 8;

}  // namespace

CharacterProbes::CharacterProbes(Options& options)
    : rays_(options.add<uint>({.name = "toon.rays",
                               .initial = 8192,
                               .range = {64, 1u << 20},
                               .presets = {{Preset::low, 2048}, {Preset::high, 32768}},
                               .cosmetic = true,
                               .help = "Paths that are taken one bounce further in each frame to find the toon "
                                       "characters' light, shared among them. Each gets at least 64."})),
      key_contrast_(options.add<float>({.name = "toon.key.contrast",
                                        .initial = 2.0f,
                                        .range = {0.0f, 16.0f},
                                        .cosmetic = true,
                                        .help = "How strong a shade edge bounced light gives a character. At 0 it is "
                                                "flat, and has no rim."})),
      key_lift_(options.add<float>({.name = "toon.key.lift",
                                    .initial = 0.75f,
                                    .range = {0.0f, 1.0f},
                                    .cosmetic = true,
                                    .help = "Raises a bounced key that comes from below: 0 leaves it, 0.5 makes it "
                                            "level, and 1 mirrors it."})) {}

void CharacterProbes::set_characters(gpu::Graph& graph, const std::vector<SceneTriangle>& anchors) {
    if (held_.anchors &&
        std::ranges::equal(std::as_bytes(std::span(anchors)), std::as_bytes(std::span(held_.characters))))
        return;
    if (anchors.size() / ANCHORS > LMB_MAX_TOON_CHARACTERS) {  // a group each, and Vulkan promises no more
        fail(LMB_ERROR_UNSUPPORTED, "the scene has more than {} toon characters; mark the rest as scenery",
             LMB_MAX_TOON_CHARACTERS);
    }
    held_ = {.characters = anchors};
    graph.assign(held_.anchors, anchors);
    held_.places = graph.buffer<Place>(count());
    held_.lights = graph.buffer<CharacterLight>(count());
}

void CharacterProbes::place(const FrameContext& context, uint lamp_count, bool bounces) {
    if (count() == 0) return;
    gpu::Graph& graph = context.graph;
    const uint groups = std::max(*rays_ / (count() * PROBE_GROUP), 1u);
    const bool resized = groups != held_.params.groups;
    if (resized) {
        held_.paths = graph.buffer<ProbePath>(size_t{count()} * groups * PROBE_GROUP);
        held_.partials = graph.buffer<ProbeSums>(size_t{count()} * groups);
    }
    const bool afresh = resized || context.change == scene::Change::everything || context.frame.shift != vec3(0.0f) ||
                        bounces != (held_.params.bounces != 0);
    held_.params = {groups, afresh ? first_steps : 1, afresh, bounces, lamp_count, *key_contrast_, *key_lift_};
    graph.compute("toon/place")
        .use(context.inputs)
        .read("anchors", held_.anchors)
        .write("places", held_.places)
        .params(held_.params)
        .dispatch(count() * ANCHORS);
}

void CharacterProbes::trace(const FrameContext& context) {
    if (count() == 0) return;
    context.graph.compute("toon/probe")
        .use(context.inputs)
        .write("ray_count", context.ray_counters.lane(2))
        .read("places", held_.places)
        .write("paths", held_.paths)
        .write("partials", held_.partials)
        .params(held_.params)
        .dispatch({held_.params.groups * PROBE_GROUP, count()});
}

void CharacterProbes::find_keys(const FrameContext& context) {
    if (count() == 0) return;
    context.graph.compute("toon/keys")
        .use(context.inputs)
        .read("partials", held_.partials)
        .write("character_lights", held_.lights)
        .params(held_.params)
        .dispatch(count() * PROBE_GROUP);
}

}  // namespace lambent::render
