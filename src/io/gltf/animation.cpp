#include <set>

#include "io/gltf/accessor.hpp"
#include "io/gltf/checked.hpp"
#include "io/gltf/import.hpp"

namespace lambent::io::gltf {
namespace {

std::optional<Channel::Property> to_property(const std::string& path) {
    if (path == "translation") return Channel::Property::translation;
    if (path == "rotation") return Channel::Property::rotation;
    if (path == "scale") return Channel::Property::scale;
    return std::nullopt;
}

Channel::Interpolation to_interpolation(const std::string& name) {
    if (name == "STEP") return Channel::Interpolation::step;
    if (name == "LINEAR") return Channel::Interpolation::linear;
    if (name == "CUBICSPLINE") return Channel::Interpolation::cubic_spline;
    refuse("interpolation is \"{}\", but must be STEP, LINEAR or CUBICSPLINE", name);
}

void read_keys(const tinygltf::Model& file, const tinygltf::AnimationSampler& sampler, Channel& channel) {
    channel.interpolation = to_interpolation(sampler.interpolation);
    const Accessor input(file, sampler.input);
    const std::vector<float> times_s = input.read<float>(0, input.count());
    if (times_s.empty()) refuse("it has no key frames");
    if (!std::is_sorted(times_s.begin(), times_s.end())) refuse("its key times go backwards");
    channel.times_s.assign(times_s.begin(), times_s.end());

    const Accessor output(file, sampler.output);
    const size_t count = times_s.size() * (channel.interpolation == Channel::Interpolation::cubic_spline ? 3 : 1);
    if (output.count() != count) refuse("it has {} values, but its key times need {}", output.count(), count);
    channel.values.reserve(count);
    if (channel.property == Channel::Property::rotation) {
        for (const glm::vec4& value : output.read<glm::vec4>(0, count)) channel.values.emplace_back(value);
    } else {
        for (const glm::vec3& value : output.read<glm::vec3>(0, count)) channel.values.emplace_back(value, 0.0);
    }
}

// None for a channel that moves no node of the scene.
std::optional<Channel> read_channel(Import& job, const tinygltf::Animation& clip,
                                    const tinygltf::AnimationChannel& source) {
    if (source.target_node == absent) return std::nullopt;  // an extension's, which has had its warning
    at(job.file.nodes, source.target_node, "node");
    const std::optional<uint32_t> node = job.nodes.find(source.target_node);
    if (!node) return std::nullopt;
    if (source.target_path == "weights") {
        job.warn(morph_warning);
        return std::nullopt;
    }
    const std::optional<Channel::Property> property = to_property(source.target_path);
    if (!property) refuse("path is \"{}\", but must be translation, rotation, scale or weights", source.target_path);
    if (job.model.nodes[*node].matrix) refuse("node {} has a matrix, so it cannot be animated", source.target_node);

    Channel channel{.node = *node, .property = *property};
    read_keys(job.file, at(clip.samplers, source.sampler, "sampler"), channel);
    return channel;
}

std::vector<Channel> read_clip(Import& job, const tinygltf::Animation& clip) {
    std::vector<Channel> channels;
    for (size_t i = 0; i < clip.channels.size(); ++i) {
        std::optional<Channel> channel =
            naming(label("channel", i), [&] { return read_channel(job, clip, clip.channels[i]); });
        if (channel) channels.push_back(std::move(*channel));
    }
    return channels;
}

}  // namespace

// Some files have a clip for each object, to be played together; others have alternatives, such as a walk and a run.
// So every clip plays unless it drives something that an earlier one does.
void read_animations(Import& job) {
    std::set<std::pair<uint32_t, Channel::Property>> driven;
    for (int index = 0; index < static_cast<int>(job.file.animations.size()); ++index) {
        std::vector<Channel> channels = with(job.file.animations, index, "animation",
                                             [&](const tinygltf::Animation& clip) { return read_clip(job, clip); });
        const auto is_driven = [&](const Channel& channel) {
            return driven.contains({channel.node, channel.property});
        };
        if (std::any_of(channels.begin(), channels.end(), is_driven)) {
            job.warn("of several animations that move the same node, only the first is played");
            continue;
        }
        for (Channel& channel : channels) {
            driven.emplace(channel.node, channel.property);
            job.model.channels.push_back(std::move(channel));
        }
    }
}

}  // namespace lambent::io::gltf
