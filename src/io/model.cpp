#include "io/model.hpp"

#include <algorithm>

#include "io/converter.hpp"
#include "io/file.hpp"
#include "io/gltf/import.hpp"
#include "io/gltf/toon.hpp"

namespace lambent::io {

Model load_model(const std::filesystem::path& path, const LoadOptions& options) {
    Bytes bytes = read_file(path, needs_conversion(path) ? 0 : UINT64_MAX);  // the converter reads its own
    return naming(path.string(), [&] {
        gltf::Import job{.folder = path.parent_path(), .allowance = Allowance(options.max_decoded_bytes)};
        job.model.name = path.string();
        if (needs_conversion(path)) {
            Converted converted = convert_to_glb(path, options.max_decoded_bytes);
            bytes = std::move(converted.glb);
            for (const std::string& warning : converted.warnings) job.warn(warning);
        }
        gltf::read_document(job, bytes);
        bytes = Bytes();  // the document has its own copy
        gltf::decode_meshopt(job);
        gltf::choose_images(job);
        gltf::read_nodes(job, options.scene);
        gltf::decode_draco(job);
        gltf::read_meshes(job);
        gltf::read_deformers(job);
        gltf::read_animations(job);
        gltf::convert_specular_glossiness(job);
        gltf::prefer_toon(job);
        gltf::read_materials(job);
        gltf::read_avatar(job);
        gltf::read_instancing(job);
        gltf::read_images(job);
        if (options.relax) relax_pose(job.model);
        return std::move(job.model);
    });
}

bool play_clip(Model& model, std::string_view clip) {
    auto chosen = std::ranges::find(model.clips, clip, &Clip::name);
    for (size_t i = 0; i < model.clips.size() && chosen == model.clips.end(); ++i) {
        if (clip == std::to_string(i)) chosen = model.clips.begin() + static_cast<ptrdiff_t>(i);
    }
    if (chosen == model.clips.end()) return false;
    model.channels = chosen->channels;
    std::erase(model.warnings, gltf::clash_warning);
    return true;
}

double duration_s(const Model& model) {
    double last_s = 0.0;
    for (const Channel& channel : model.channels) last_s = std::max(last_s, channel.times_s.back());
    return last_s;
}

bool has_light(const Model& model) {
    const auto drives_emission = [](const Channel& channel) {
        return channel.property == Channel::Property::emission_color ||
               channel.property == Channel::Property::emission_strength;
    };
    return !model.lights.empty() || std::ranges::any_of(model.channels, drives_emission) ||
           std::any_of(model.materials.begin(), model.materials.end(), [](const Material& material) {
               const float* emission = material.desc.emission;
               return emission[0] + emission[1] + emission[2] > 0.0f;
           });
}

}  // namespace lambent::io
