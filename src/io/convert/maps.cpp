#include "io/convert/maps.hpp"

#include <algorithm>
#include <functional>

#include "io/error.hpp"
#include "io/image_codecs.hpp"
#include "io/references.hpp"

namespace lambent::io::convert {
namespace {

namespace fs = std::filesystem;

// A file often names its images by their place on its author's machine. Then the image is sought by its last name:
// beside the model, and in the folders where exporters and asset sites put it.
fs::path locate_image(const fs::path& model, const std::string& name) {
    const fs::path folder = model.parent_path();
    const std::string last = name.substr(name.find_last_of("/\\") + 1);
    const bool on_share = name.starts_with("\\\\");
    fs::path given = resolve_reference(folder, on_share ? last : name);
    std::error_code ignored;
    if (fs::exists(given, ignored)) return given;
    for (const std::string& place :
         {std::string("./"), model.stem().string() + ".fbm/", std::string("textures/"), std::string("../textures/")}) {
        if (fs::path path = resolve_reference(folder, place + last); fs::exists(path, ignored)) return path;
    }
    return given;
}

void read_encoded(const Conversion& job, const std::string& name, Map& map) {
    if (const aiTexture* embedded = job.scene->GetEmbeddedTexture(name.c_str())) {
        if (embedded->mHeight != 0) refuse("{}: it is stored as raw texels", name);
        const auto* bytes = reinterpret_cast<const uint8_t*>(embedded->pcData);
        map.encoded.assign(bytes, bytes + embedded->mWidth);
    } else {
        map.file = locate_image(job.path, name);
        map.encoded = read_file(map.file);
    }
    map.key = map.file.empty() ? name : map.file.string();
    naming(map.key, [&] { measure_image8(map.encoded); });
}

Image8 decode_map(const Map& map) {
    return naming(map.key, [&] { return decode_image8(map.encoded); });
}

std::string uri_of(const fs::path& path) {
    std::string uri;
    for (const char letter : path.string()) {
        const auto byte = static_cast<uint8_t>(letter);
        uri += byte == '%' || byte >= 0x80 ? fmt::format("%{:02X}", byte) : std::string(1, letter);
    }
    return uri;
}

// A reference to the image `key`, which `make` describes on its first use, placed as `map` is.
json write_reference(Conversion& job, const std::string& key, const Map& map, const std::function<json()>& make) {
    if (!job.images.contains(key)) job.images[key] = job.out.append("images", make());
    const int wrap = map.clamped ? 33071 : 10497;
    const size_t sampler = job.out.append("samplers", {{"wrapS", wrap}, {"wrapT", wrap}});
    json reference{{"index", job.out.append("textures", {{"source", job.images[key]}, {"sampler", sampler}})},
                   {"texCoord", map.uv_set}};
    const aiVector2D scale = map.transform.mScaling;
    const aiVector2D offset = map.transform.mTranslation;
    // v runs the other way before and after the transform.
    reference["extensions"]["KHR_texture_transform"] = {{"scale", {scale.x, scale.y}},
                                                        {"offset", {offset.x, 1.0f - scale.y - offset.y}}};
    return reference;
}

// The channel that holds a grey map's values: its alpha, if it is to be an opacity and has one.
int source_channel(const Image8& image, int target) {
    for (size_t i = 3; target == 3 && i < image.rgba.size(); i += 4) {
        if (image.rgba[i] != 255) return 3;
    }
    return 1;
}

Image8 pack_channels(Conversion& job, const std::optional<Map>& base,
                     const std::map<int, std::optional<Map>>& channels) {
    ImageSize size = base ? measure_image8(base->encoded) : ImageSize{1, 1};
    for (const auto& [channel, map] : channels) {
        const ImageSize other = map ? measure_image8(map->encoded) : size;
        size = {std::max(size.width, other.width), std::max(size.height, other.height)};
    }
    job.allowance.take(size.rgba_bytes(), "images");
    Image8 packed{size.width, size.height, Bytes(size_t{4} * size.width * size.height, 255)};
    const auto copy = [&](const Image8& source, int from, int to, size_t count) {
        for (size_t y = 0, out = to; y < size.height; ++y) {
            for (size_t x = 0; x < size.width; ++x, out += 4) {
                std::copy_n(source.stretched(x, y, size.width, size.height) + from, count, &packed.rgba[out]);
            }
        }
    };
    if (base) copy(decode_map(*base), 0, 0, 3);
    for (const auto& [channel, map] : channels) {
        if (!map) continue;
        const Image8 source = decode_map(*map);
        copy(source, source_channel(source, channel), channel, 1);
    }
    return packed;
}

}  // namespace

std::optional<Map> find_map(Conversion& job, const aiMaterial& material, std::initializer_list<aiTextureType> kinds) {
    for (const aiTextureType kind : kinds) {
        aiString name;
        if (material.Get(AI_MATKEY_TEXTURE(kind, 0), name) != AI_SUCCESS || name.length == 0) continue;
        Map map;
        int wrap = aiTextureMapMode_Wrap;
        int uv_set = 0;
        material.Get(AI_MATKEY_MAPPINGMODE_U(kind, 0), wrap);
        material.Get(AI_MATKEY_UVWSRC(kind, 0), uv_set);
        material.Get(AI_MATKEY_UVTRANSFORM(kind, 0), map.transform);
        map.clamped = wrap == aiTextureMapMode_Clamp;
        map.uv_set = std::max(uv_set, 0);
        try {
            read_encoded(job, name.C_Str(), map);
            return map;
        } catch (const InputError& error) {
            job.warnings.insert(fmt::format("a texture is left out: {}", error.what()));
        }
    }
    return std::nullopt;
}

bool holds_normals(const Map& map) {
    const Image8 image = decode_map(map);
    double blue_excess = 0.0;
    for (size_t i = 0; i < image.rgba.size(); i += 4)
        blue_excess += image.rgba[i + 2] - 0.5 * (image.rgba[i] + image.rgba[i + 1]);
    return blue_excess / (static_cast<double>(image.width) * image.height) > 64.0;  // 127 if flat, 0 if grey
}

json write_map(Conversion& job, const Map& map) {
    return write_reference(job, map.key, map, [&] {
        return map.file.empty() ? json{{"name", map.key}, {"bufferView", job.out.add_view(map.encoded)}}
                                : json{{"uri", uri_of(map.file)}};
    });
}

json write_packed(Conversion& job, const std::optional<Map>& base, const std::map<int, std::optional<Map>>& channels) {
    std::string key = base ? base->key : "";
    const Map* first = base ? &*base : nullptr;
    for (const auto& [channel, map] : channels) {
        if (!map) continue;
        key += fmt::format("\n{}{}", channel, map->key);
        if (first == nullptr) first = &*map;
    }
    return write_reference(job, key, *first, [&] {
        return json{{"bufferView", job.out.add_view(encode_tga(pack_channels(job, base, channels)))}};
    });
}

}  // namespace lambent::io::convert
