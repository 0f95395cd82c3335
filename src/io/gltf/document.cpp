// tinygltf parses the scene description. Buffers and images are kept from it and read here: it would search the working
// folder, open devices, take "+" for a space, and load every image before an extension could be refused by name.
#include <nlohmann/json.hpp>

#include "io/gltf/checked.hpp"
#include "io/gltf/container.hpp"
#include "io/gltf/import.hpp"

namespace lambent::io::gltf {
namespace {

using Json = nlohmann::json;

// tinygltf recurses into extras and extensions.
constexpr int max_json_depth = 100;

constexpr std::string_view supported_extensions[] = {"KHR_animation_pointer",           "KHR_lights_punctual",
                                                     "KHR_materials_emissive_strength", "KHR_materials_specular",
                                                     "KHR_mesh_quantization",           "KHR_texture_transform"};
// Ignoring these changes nothing: they are metadata, or come with a plain copy of their data unless they are required.
constexpr std::string_view invisible_extensions[] = {"EXT_meshopt_compression",    "EXT_texture_webp",
                                                     "KHR_draco_mesh_compression", "KHR_materials_variants",
                                                     "KHR_texture_basisu",         "KHR_xmp_json_ld"};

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

void check_depth(const Json& value, int depth) {
    if (!value.is_structured()) return;
    if (depth > max_json_depth) refuse("its JSON is nested more than {} deep", max_json_depth);
    for (const Json& inner : value) check_depth(inner, depth + 1);
}

Json parse_json(std::string_view text) {
    if (text.empty()) refuse("it is empty");
    const size_t start = text.find_first_not_of(" \t\r\n\xef\xbb\xbf");  // white space and a byte-order mark
    if (start == std::string_view::npos || text[start] != '{') refuse("it is not a glTF or GLB file");
    Json root = reading_json("its JSON is truncated or malformed", [&] { return Json::parse(text); });
    check_depth(root, 0);
    const auto version =
        reading_json("it is not a glTF file", [&] { return root.at("asset").at("version").get<std::string>(); });
    if (!version.starts_with("2.")) refuse("it is glTF {}, and only glTF 2 is supported", version);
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

tinygltf::Model parse_description(const Json& root) {
    const std::string text = root.dump();
    tinygltf::Model file;
    std::string error;
    std::string warning;
    const bool parsed = tinygltf::TinyGLTF().LoadASCIIFromString(&file, &error, &warning, text.data(),
                                                                 static_cast<unsigned>(text.size()), "");
    // Some errors are reported with success, after dropping the primitive or material that has them.
    if (!parsed || !error.empty()) refuse("it is not valid glTF: {}", error.substr(0, error.find('\n')));
    return file;
}

Bytes read_buffer(const Json& buffer, std::span<const uint8_t> binary_chunk, const std::filesystem::path& folder) {
    const auto length = buffer.at("byteLength").get<double>();
    Bytes bytes = buffer.contains("uri") ? read_uri(buffer["uri"].get_ref<const std::string&>(), folder)
                                         : Bytes(binary_chunk.begin(), binary_chunk.end());
    if (length < 0 || length > static_cast<double>(bytes.size())) {
        refuse("it is truncated: it has {} of its {} bytes", bytes.size(), length);
    }
    bytes.resize(static_cast<size_t>(length));
    return bytes;
}

tinygltf::Image describe_image(const Json& source) {
    tinygltf::Image image;
    image.name = source.value("name", "");
    image.uri = source.value("uri", "");
    if (source.contains("bufferView") && !source["bufferView"].is_number_integer()) {
        refuse("bufferView must be a whole number");
    }
    image.bufferView = source.value("bufferView", absent);
    return image;
}

}  // namespace

void read_document(Import& job, std::span<const uint8_t> bytes) {
    const Chunks chunks = split_chunks(bytes);
    Json root = parse_json(chunks.json);
    check_extensions(job, root);
    const Json buffers = take_array(root, "buffers");
    const Json images = take_array(root, "images");
    fill_optional_members(root);
    job.file = parse_description(root);

    for (size_t i = 0; i < buffers.size(); ++i) {
        const std::span<const uint8_t> chunk = i == 0 ? chunks.binary : std::span<const uint8_t>();
        job.file.buffers.emplace_back().data =
            reading_json(label("buffer", i), [&] { return read_buffer(buffers[i], chunk, job.folder); });
    }
    for (size_t i = 0; i < images.size(); ++i) {
        job.file.images.push_back(reading_json(label("image", i), [&] { return describe_image(images[i]); }));
    }
}

}  // namespace lambent::io::gltf
