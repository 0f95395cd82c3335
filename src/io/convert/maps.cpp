#include "io/convert/maps.hpp"

#include <algorithm>
#include <functional>

#include "io/error.hpp"
#include "io/image_codecs.hpp"

namespace lambent::io::convert {
namespace {

namespace fs = std::filesystem;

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
    ImageSize size = base ? measure_image8(base->picture->encoded) : ImageSize{1, 1};
    for (const auto& [channel, map] : channels) {
        const ImageSize other = map ? measure_image8(map->picture->encoded) : size;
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
    if (base) copy(decode_image8(base->picture->encoded), 0, 0, 3);
    for (const auto& [channel, map] : channels) {
        if (!map) continue;
        const Image8 source = decode_image8(map->picture->encoded);
        copy(source, source_channel(source, channel), channel, 1);
    }
    return packed;
}

}  // namespace

std::optional<MapUse> find_use(const Conversion& job, const aiMaterial& material, aiTextureType kind) {
    aiString name;
    if (material.Get(AI_MATKEY_TEXTURE(kind, 0), name) != AI_SUCCESS || name.length == 0) return std::nullopt;
    if (job.format == ".obj") return job.mtl_maps.at(std::stoul(name.C_Str()));
    MapUse use{name.C_Str()};
    int wrap = aiTextureMapMode_Wrap;
    int uv_set = 0;
    material.Get(AI_MATKEY_MAPPINGMODE_U(kind, 0), wrap);
    material.Get(AI_MATKEY_UVWSRC(kind, 0), uv_set);
    material.Get(AI_MATKEY_UVTRANSFORM(kind, 0), use.transform);
    use.clamped = wrap == aiTextureMapMode_Clamp;
    use.uv_set = std::max(uv_set, 0);
    return use;
}

std::optional<Map> find_map(Conversion& job, const aiMaterial& material, std::initializer_list<aiTextureType> kinds) {
    for (const aiTextureType kind : kinds) {
        const std::optional<MapUse> use = find_use(job, material, kind);
        if (!use) continue;
        const Picture& picture = job.pictures.at(use->name);
        if (picture.failure.empty()) return Map{*use, &picture};
        job.warnings.insert("a texture is left out: " + picture.failure);
    }
    return std::nullopt;
}

json write_map(Conversion& job, const Map& map) {
    const Picture& picture = *map.picture;
    return write_reference(job, picture.key, map, [&] {
        return picture.file.empty() ? json{{"name", picture.key}, {"bufferView", job.out.add_view(picture.encoded)}}
                                    : json{{"uri", uri_of(picture.file)}};
    });
}

json write_packed(Conversion& job, const std::optional<Map>& base, const std::map<int, std::optional<Map>>& channels) {
    std::string key = base ? base->picture->key + "\npacked" : "";
    const Map* first = base ? &*base : nullptr;
    for (const auto& [channel, map] : channels) {
        if (!map) continue;
        key += fmt::format("\n{}{}", channel, map->picture->key);
        if (first == nullptr) first = &*map;
    }
    return write_reference(job, key, *first, [&] {
        return json{{"bufferView", job.out.add_view(encode_tga(pack_channels(job, base, channels)))}};
    });
}

}  // namespace lambent::io::convert
