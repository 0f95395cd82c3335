// tinygltf parses the scene description. Buffers and images are kept from it and read here: it would search the working
// folder, open devices, take "+" for a space, and load every image before an extension could be refused by name.
#include <nlohmann/json.hpp>
#include <set>

#include "io/gltf/checked.hpp"
#include "io/gltf/container.hpp"
#include "io/gltf/import.hpp"
#include "io/gltf/schema.hpp"
#include "io/gltf/toon.hpp"

namespace lambent::io::gltf {
namespace {

using Json = nlohmann::json;

constexpr std::string_view supported_extensions[] = {"EXT_mesh_gpu_instancing",
                                                     meshopt_extension,
                                                     "EXT_texture_webp",
                                                     "KHR_animation_pointer",
                                                     "KHR_draco_mesh_compression",
                                                     "KHR_lights_punctual",
                                                     "KHR_materials_emissive_strength",
                                                     "KHR_materials_pbrSpecularGlossiness",
                                                     "KHR_materials_specular",
                                                     "KHR_materials_transmission",
                                                     "KHR_materials_unlit",
                                                     "KHR_mesh_quantization",
                                                     "KHR_texture_basisu",  // through its fallback
                                                     "KHR_texture_transform",
                                                     toon_extension,
                                                     "VRM",
                                                     mtoon_extension,
                                                     vrm_extension};
// Ignoring these changes nothing: they are metadata, or come with a plain copy of their data unless they are required.
constexpr std::string_view invisible_extensions[] = {"EXT_mesh_features",       "EXT_structural_metadata",
                                                     "EXT_texture_avif",        "KHR_materials_variants",
                                                     "KHR_meshopt_compression", "KHR_xmp",
                                                     "KHR_xmp_json_ld",         "MSFT_lod",
                                                     "MSFT_texture_dds",        "VRMC_springBone"};

bool contains(std::span<const std::string_view> names, std::string_view name) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

// Runs a function that reads JSON, and turns a syntax error or a member of the wrong type into a refusal.
template <class Function>
auto reading_json(std::string_view subject, Function&& function) {
    return naming(subject, [&] {
        try {
            return function();
        } catch (const Json::exception& error) {
            std::string_view message = error.what();
            message.remove_prefix(message.find("] ") + 2);                 // the exception's class
            refuse("{}", message.substr(0, message.find("; last read")));  // which may be megabytes of base64
        }
    });
}

// Parsing, by two libraries, takes about a kibibyte for each object, and an eighth of that for any other value.
double parsed_bytes(std::string_view text) {
    return 1024.0 * static_cast<double>(std::ranges::count(text, '{')) +
           128.0 * static_cast<double>(std::ranges::count(text, ',') + std::ranges::count(text, '['));
}

Json parse_json(std::string_view text) {
    if (text.empty()) refuse("it is empty");
    if (text.starts_with("\xff\xfe")) refuse("it is saved as UTF-16, but glTF must be UTF-8");
    const size_t start = text.find_first_not_of(" \t\r\n\xef\xbb\xbf");  // white space and a byte-order mark
    if (start == std::string_view::npos || text[start] != '{') {
        refuse("it is not a glTF or GLB file; a scene's format must be {}", model_formats);
    }
    Json root = reading_json("its JSON is truncated or malformed", [&] { return Json::parse(text); });
    const auto version =
        reading_json("it is not a glTF file", [&] { return root.at("asset").at("version").get<std::string>(); });
    if (!version.starts_with("2.")) refuse("it is glTF {}, and only glTF 2 is supported", version);
    check_schema(root);
    return root;
}

// Removes an array from an object, and returns it.
Json take_array(Json& object, const char* name) {
    const auto entry = object.find(name);
    if (entry == object.end()) return Json::array();
    if (!entry->is_array()) refuse("{} must be an array", name);
    Json array = std::move(*entry);
    object.erase(entry);
    return array;
}

void check_extensions(Import& job, Json& root) {
    reading_json("extensions", [&] {
        for (const Json& entry : take_array(root, "extensionsRequired")) {
            const auto name = entry.get<std::string>();
            if (!contains(supported_extensions, name)) refuse("{} is required by the file but not supported", name);
        }
        for (const Json& entry : take_array(root, "extensionsUsed")) {
            const auto name = entry.get<std::string>();
            if (contains(supported_extensions, name) || contains(invisible_extensions, name)) continue;
            job.warn(fmt::format("the extension {} is not supported, and is ignored", name));
        }
    });
}

// tinygltf demands two members that the specification makes optional.
void fill_optional_members(Json& root) {
    reading_json("skins", [&] {
        for (Json& skin : root["skins"]) skin.emplace("inverseBindMatrices", absent);
    });
    reading_json("animations", [&] {
        for (Json& animation : root["animations"]) {
            for (Json& channel : animation.at("channels")) channel.at("target").emplace("node", absent);
        }
    });
}

// It also demands a buffer view for indices. Accessors without one are lent a view, the last, and are listed.
std::vector<size_t> lend_view(Json& root) {
    return reading_json("accessors", [&] {
        Json& views = root["bufferViews"];
        views.push_back({{"buffer", 0}, {"byteLength", 0}});
        Json& accessors = root["accessors"];
        std::vector<size_t> borrowers;
        for (size_t i = 0; i < accessors.size(); ++i) {
            if (accessors[i].emplace("bufferView", views.size() - 1).second) borrowers.push_back(i);
        }
        return borrowers;
    });
}

tinygltf::Model parse_description(Json root) {
    fill_optional_members(root);
    const std::vector<size_t> borrowers = lend_view(root);
    const std::string text = std::exchange(root, {}).dump();
    tinygltf::Model file;
    std::string error;
    std::string warning;
    const bool parsed = tinygltf::TinyGLTF().LoadASCIIFromString(&file, &error, &warning, text.data(),
                                                                 static_cast<unsigned>(text.size()), "");
    // Some errors are reported with success, after dropping the primitive or material that has them.
    if (!parsed || !error.empty()) refuse("it is not valid glTF: {}", error.substr(0, error.find('\n')));
    file.bufferViews.pop_back();
    for (const size_t accessor : borrowers) file.accessors[accessor].bufferView = absent;
    return file;
}

Bytes read_buffer(const Json& buffer, size_t length, std::span<const uint8_t> binary_chunk,
                  const std::filesystem::path& folder) {
    Bytes bytes = buffer.contains("uri") ? read_uri(buffer["uri"].get_ref<const std::string&>(), folder, length)
                                         : Bytes(binary_chunk.begin(), binary_chunk.end());
    if (length > bytes.size()) refuse("it is truncated: it has {} of its {} bytes", bytes.size(), length);
    bytes.resize(length);
    return bytes;
}

// Only those that a view reads: the one that stands for a compressed view's plain form need not exist.
void read_buffers(Import& job, const Json& buffers, std::span<const uint8_t> binary_chunk) {
    std::set<int> used;
    for (const tinygltf::BufferView& view : job.file.bufferViews) {
        used.insert(integer(member(view.extensions, meshopt_extension), "buffer", view.buffer));
    }
    std::map<size_t, size_t> lengths;
    for (size_t i = 0; i < buffers.size(); ++i) {
        if (!used.contains(static_cast<int>(i))) continue;
        const double length =
            reading_json(label("buffer", i), [&] { return buffers[i].at("byteLength").get<double>(); });
        if (length < 0 || length > max_file_bytes)
            refuse("buffer {}: byteLength is {}, but must be from 0 to {}", i, length, max_file_bytes);
        job.allowance.take(length, "buffers");
        lengths[i] = static_cast<size_t>(length);
    }
    job.file.buffers.resize(buffers.size());
    for (const auto& entry : lengths) {
        const size_t i = entry.first;
        const std::span<const uint8_t> chunk = i == 0 ? binary_chunk : std::span<const uint8_t>();
        job.file.buffers[i].data =
            reading_json(label("buffer", i), [&] { return read_buffer(buffers[i], entry.second, chunk, job.folder); });
    }
}

tinygltf::Image describe_image(const Json& source) {
    tinygltf::Image image;
    image.name = source.value("name", "");
    image.uri = source.value("uri", "");
    image.bufferView = source.value("bufferView", absent);
    return image;
}

}  // namespace

void read_document(Import& job, std::span<const uint8_t> bytes) {
    const Chunks chunks = split_chunks(bytes);
    job.allowance.take(parsed_bytes(chunks.json), "JSON objects");
    Json root = parse_json(chunks.json);
    check_extensions(job, root);
    reading_json("the extension VRM", [&] { upgrade_vrm0(root); });
    const Json buffers = take_array(root, "buffers");
    const Json images = take_array(root, "images");
    job.file = parse_description(std::move(root));
    read_buffers(job, buffers, chunks.binary);
    for (size_t i = 0; i < images.size(); ++i) {
        job.file.images.push_back(reading_json(label("image", i), [&] { return describe_image(images[i]); }));
    }
}

}  // namespace lambent::io::gltf
