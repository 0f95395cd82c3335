#include <charconv>
#include <set>

#include "io/gltf/accessor.hpp"
#include "io/gltf/checked.hpp"
#include "io/gltf/import.hpp"

namespace lambent::io::gltf {
namespace {

using Property = Channel::Property;

// A property that can be animated. Its JSON pointer is the array's, then an index, then the member's.
struct Animatable {
    std::string_view array;
    std::string_view member;
    Channel::Property property;
    size_t components;
};

constexpr std::string_view node_array = "/nodes/";
constexpr std::string_view material_array = "/materials/";
constexpr std::string_view light_array = "/extensions/KHR_lights_punctual/lights/";

constexpr Animatable animatables[] = {
    {node_array, "/translation", Property::translation, 3},
    {node_array, "/rotation", Property::rotation, 4},
    {node_array, "/scale", Property::scale, 3},
    {node_array, "/weights", Property::weight, 1},
    {material_array, "/pbrMetallicRoughness/baseColorFactor", Property::base_color, 4},
    {material_array, "/pbrMetallicRoughness/metallicFactor", Property::metallic, 1},
    {material_array, "/pbrMetallicRoughness/roughnessFactor", Property::roughness, 1},
    {material_array, "/extensions/KHR_materials_specular/specularFactor", Property::specular, 1},
    {material_array, "/normalTexture/scale", Property::normal_scale, 1},
    {material_array, "/alphaCutoff", Property::alpha_cutoff, 1},
    {material_array, "/emissiveFactor", Property::emission_color, 3},
    {material_array, "/extensions/KHR_materials_emissive_strength/emissiveStrength", Property::emission_strength, 1},
    {light_array, "/color", Property::light_color, 3},
    {light_array, "/intensity", Property::light_strength, 1},
    {light_array, "/range", Property::range, 1},
    {light_array, "/spot/innerConeAngle", Property::inner_cone, 1},
    {light_array, "/spot/outerConeAngle", Property::outer_cone, 1}};

struct Pointee {
    Animatable what;
    int index;  // in the file's array
};

std::optional<Pointee> parse_pointer(std::string_view pointer) {
    const char* end = pointer.data() + pointer.size();
    for (const Animatable& what : animatables) {
        if (!pointer.starts_with(what.array)) continue;
        int index = 0;
        const auto [rest, error] = std::from_chars(pointer.data() + what.array.size(), end, index);
        if (error == std::errc() && std::string_view(rest, end) == what.member) return Pointee{what, index};
    }
    return std::nullopt;
}

std::optional<Pointee> find_pointee(Import& job, const tinygltf::AnimationChannel& source) {
    if (source.target_node != absent) {
        const auto pointee = parse_pointer(fmt::format("{}{}/{}", node_array, source.target_node, source.target_path));
        if (!pointee) refuse("path is \"{}\", but must be translation, rotation, scale or weights", source.target_path);
        return pointee;
    }
    const tinygltf::Value& pointer = member(member(source.target_extensions, "KHR_animation_pointer"), "pointer");
    if (!pointer.IsString()) return std::nullopt;  // another extension's, which has had its warning
    const auto pointee = parse_pointer(pointer.Get<std::string>());
    if (!pointee)
        job.warn(fmt::format("the animation of {} is not supported, and is ignored", pointer.Get<std::string>()));
    return pointee;
}

// The model's things that a pointer drives: none if the scene does not use them.
std::vector<uint32_t> find_targets(const Import& job, const Pointee& pointee) {
    std::vector<uint32_t> targets;
    if (pointee.what.array == light_array) {
        at(job.file.lights, pointee.index, "light");
        const auto [first, last] = job.lights.equal_range(pointee.index);
        for (auto entry = first; entry != last; ++entry) targets.push_back(entry->second);
    } else if (pointee.what.array == material_array) {
        at(job.file.materials, pointee.index, "material");
        if (const std::optional<uint32_t> material = job.materials.find(pointee.index)) targets.push_back(*material);
    } else {
        at(job.file.nodes, pointee.index, "node");
        const std::optional<uint32_t> node = job.nodes.find(pointee.index);
        if (!node) return {};
        if (pointee.what.property != Property::weight) {
            if (job.model.nodes[*node].matrix) refuse("node {} has a matrix, so it cannot be animated", pointee.index);
            return {*node};
        }
        const auto instance = std::ranges::lower_bound(job.model.instances, *node, {}, &Instance::node);
        if (instance == job.model.instances.end() || instance->node != *node || instance->weights.empty()) return {};
        targets.push_back(static_cast<uint32_t>(instance - job.model.instances.begin()));
    }
    return targets;
}

Channel::Interpolation to_interpolation(const std::string& name) {
    if (name == "STEP") return Channel::Interpolation::step;
    if (name == "LINEAR") return Channel::Interpolation::linear;
    if (name == "CUBICSPLINE") return Channel::Interpolation::cubic_spline;
    refuse("interpolation is \"{}\", but must be STEP, LINEAR or CUBICSPLINE", name);
}

std::vector<glm::dvec4> read_values(const Accessor& output, size_t components) {
    if (components == 4) {
        const std::vector<glm::vec4> values = output.read<glm::vec4>(output.count());
        return {values.begin(), values.end()};
    }
    std::vector<glm::dvec4> values;
    if (components == 3) {
        for (const glm::vec3& value : output.read<glm::vec3>(output.count())) values.emplace_back(value, 0.0);
    } else {
        for (const float value : output.read<float>(output.count())) values.emplace_back(value, 0.0, 0.0, 0.0);
    }
    return values;
}

// Adds a copy of `channel` for each of the `elements` whose values the sampler interleaves.
void read_keys(const tinygltf::Model& file, const tinygltf::AnimationSampler& sampler, Channel channel,
               size_t components, size_t elements, std::vector<Channel>& channels) {
    channel.interpolation = to_interpolation(sampler.interpolation);
    const Accessor input(file, sampler.input);
    const std::vector<float> times_s = input.read<float>(input.count());
    if (times_s.empty()) refuse("it has no key frames");
    if (!std::is_sorted(times_s.begin(), times_s.end())) refuse("its key times go backwards");
    channel.times_s.assign(times_s.begin(), times_s.end());

    const Accessor output(file, sampler.output);
    const size_t count = times_s.size() * (channel.interpolation == Channel::Interpolation::cubic_spline ? 3 : 1);
    if (output.count() != count * elements)
        refuse("it has {} values, but its key times need {}", output.count(), count * elements);
    const std::vector<glm::dvec4> values = read_values(output, components);
    for (; channel.element < elements; ++channel.element) {
        channels.push_back(channel);
        for (size_t i = 0; i < count; ++i) channels.back().values.push_back(values[i * elements + channel.element]);
    }
}

// Calls `function(sampler, channel, components, elements)` for each thing of the model's that a clip drives.
template <class Function>
void for_each_driven(Import& job, int clip, Function&& function) {
    with(job.file.animations, clip, "animation", [&](const tinygltf::Animation& source) {
        for (size_t i = 0; i < source.channels.size(); ++i) {
            naming(label("channel", i), [&] {
                const std::optional<Pointee> pointee = find_pointee(job, source.channels[i]);
                if (!pointee) return;
                const Animatable& what = pointee->what;
                for (const uint32_t target : find_targets(job, *pointee)) {
                    const size_t elements =
                        what.property == Property::weight ? job.model.instances[target].weights.size() : 1;
                    function(at(source.samplers, source.channels[i].sampler, "sampler"), Channel{target, what.property},
                             what.components, elements);
                }
            });
        }
    });
}

// Channels may share their keys in the file, but not in the model.
void take_key_sizes(Import& job, int clip) {
    for_each_driven(job, clip, [&](const tinygltf::AnimationSampler& sampler, const Channel&, size_t, size_t elements) {
        const size_t values =
            std::max(Accessor(job.file, sampler.output).count(), Accessor(job.file, sampler.input).count());
        job.allowance.take(
            2.0 * static_cast<double>(values * (sizeof(double) + sizeof(glm::dvec4)) + elements * sizeof(Channel)),
            "key frames");
    });
}

}  // namespace

// Some files have a clip for each object, to be played together; others have alternatives, such as a walk and a run.
// So every clip plays unless it drives something that an earlier one does.
void read_animations(Import& job) {
    std::set<std::pair<uint32_t, Channel::Property>> driven;
    const auto count = static_cast<int>(job.file.animations.size());
    for (int index = 0; index < count; ++index) take_key_sizes(job, index);
    for (int index = 0; index < count; ++index) {
        Clip& clip = job.model.clips.emplace_back(Clip{job.file.animations[index].name});
        for_each_driven(
            job, index,
            [&](const tinygltf::AnimationSampler& sampler, const Channel& channel, size_t components, size_t elements) {
                read_keys(job.file, sampler, channel, components, elements, clip.channels);
            });
        const auto is_driven = [&](const Channel& channel) {
            return driven.contains({channel.target, channel.property});
        };
        if (std::ranges::any_of(clip.channels, is_driven)) {
            job.warn(clash_warning);
            continue;
        }
        for (const Channel& channel : clip.channels) {
            driven.emplace(channel.target, channel.property);
            job.model.channels.push_back(channel);
        }
    }
}

}  // namespace lambent::io::gltf
