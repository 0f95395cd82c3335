#pragma once

#include "core/options.hpp"
#include "render/technique.hpp"
#include "render/toon/params.h"

namespace lambent::render {

// For each character, the light that arrives at it as a whole, and the key lights in that.
class CharacterProbes {
public:
    explicit CharacterProbes(Options& options);

    // ANCHORS for each character. If they are not the last ones, the probes start afresh.
    void set_characters(gpu::Graph& graph, const std::vector<SceneTriangle>& anchors);
    // The three passes, in order. They are apart so that other work can fill their waits.
    void place(const FrameContext& context, uint lamp_count, bool bounces);
    void trace(const FrameContext& context);
    void find_keys(const FrameContext& context);

    // What lights.glsl declares.
    gpu::Bundle bundle() const { return {{{"places", held_.places}, {"character_lights", held_.lights}}}; }
    // The options that show in the picture.
    vec3 settings() const { return {*rays_, *key_contrast_, *key_lift_}; }
    void release() { held_ = {}; }

private:
    struct Held {
        std::vector<SceneTriangle> characters;
        ProbeParams params{};
        gpu::Buffer anchors;
        gpu::Buffer places;
        gpu::Buffer paths;
        gpu::Buffer partials;
        gpu::Buffer lights;
    };
    uint count() const { return static_cast<uint>(held_.characters.size() / ANCHORS); }

    Option<uint> rays_;
    Option<float> key_contrast_;
    Option<float> key_lift_;
    Held held_;
};

}  // namespace lambent::render
