// From glTF to Model, in stages. Each stage reads what the earlier ones found to be in use, and checks what it reads.
#pragma once

#include <tiny_gltf.h>

#include <algorithm>
#include <map>
#include <span>

#include "io/error.hpp"
#include "io/model.hpp"

namespace lambent::io::gltf {

// Numbers keys from 0, in order of first use.
template <class Key>
class Numbering {
public:
    uint32_t add(const Key& key) {
        const auto [entry, added] = numbers_.try_emplace(key, static_cast<uint32_t>(keys_.size()));
        if (added) keys_.push_back(key);
        return entry->second;
    }
    std::optional<uint32_t> find(const Key& key) const {
        const auto entry = numbers_.find(key);
        return entry == numbers_.end() ? std::nullopt : std::optional(entry->second);
    }
    const std::vector<Key>& keys() const { return keys_; }

private:
    std::map<Key, uint32_t> numbers_;
    std::vector<Key> keys_;
};

struct Import {
    std::filesystem::path folder;  // that relative URIs start from
    Allowance allowance;
    tinygltf::Model file;
    Model model;

    // From the file's indices, all in range, to the model's.
    Numbering<int> nodes;
    Numbering<int> meshes;
    Numbering<int> materials;
    Numbering<int> images;
    std::multimap<int, uint32_t> lights;  // several nodes may hold one

    // A repeated warning is given once.
    void warn(const std::string& message) {
        constexpr size_t max_warnings = 50;
        std::vector<std::string>& warnings = model.warnings;
        const std::string line = warnings.size() < max_warnings ? one_line(message) : "further warnings are left out";
        if (std::find(warnings.begin(), warnings.end(), line) == warnings.end()) warnings.push_back(line);
    }
};

inline constexpr const char* clash_warning =
    "of several animations that drive the same thing, only the first is played";

inline constexpr const char* meshopt_extension = "EXT_meshopt_compression";

// One of the file's images, whose index is checked. It is halved if the library would refuse its size.
ImageSize measure_image8(const Import& job, int index);  // before any halving
Image8 read_image8(const Import& job, int index);

// The stages, in order. Those that do not begin with `read` rewrite an extension in `file` as plain glTF.
void read_document(Import& job, std::span<const uint8_t> bytes);  // fills `file`, with its buffers but no pixels
void decode_meshopt(Import& job);
void choose_images(Import& job);                                        // among each texture's formats
void read_nodes(Import& job, const std::optional<std::string>& scene);  // with their instances, lights and cameras
void decode_draco(Import& job);
void read_meshes(Import& job);
void read_deformers(Import& job);  // the instances' joints and morph weights
void read_animations(Import& job);
void convert_specular_glossiness(Import& job);
void read_materials(Import& job);   // with their textures
void read_instancing(Import& job);  // adds nodes that `nodes` does not number
void read_images(Import& job);

}  // namespace lambent::io::gltf
