#include "io/scene2d.hpp"

#include <algorithm>
#include <cstring>
#include <glm/gtc/color_space.hpp>

#include "io/check.hpp"
#include "io/image_codecs.hpp"

namespace lambent::io {
namespace {

namespace fs = std::filesystem;

// A save is written to the first folder, and made valid by renaming that to the second. Its files then move out one by
// one; until they all have, readers prefer those that are left.
constexpr const char* unfinished_save = ".saving";
constexpr const char* finished_save = ".saved";

constexpr const char* lighting_name = "scene.toml";
constexpr const char* srgb_emission_name = "emission.png";
constexpr std::array<const char*, LMB2D_LAYER_COUNT> layer_names{"emission.exr", "solid.png", "fog.png", "glass.png"};

std::optional<fs::path> find_file(const fs::path& folder, const char* name) {
    std::error_code ignored;
    for (const fs::path& path : {folder / finished_save / name, folder / name}) {
        if (fs::exists(fs::symlink_status(path, ignored))) return path;
    }
    return {};
}

void take_size(Scene2d& scene, uint32_t width, uint32_t height) {
    check_image_size(width, height, LMB2D_MAX_SIDE);
    const glm::ivec2 size(width, height);
    if (scene.size.x != 0 && scene.size != size) {
        refuse("it is {}x{} pixels, but the scene's other images are {}x{}; all must have the same size", width, height,
               scene.size.x, scene.size.y);
    }
    scene.size = size;
}

Image16 read_png(Scene2d& scene, const fs::path& path) {
    const Bytes bytes = read_file(path);
    return naming(path.string(), [&] {
        Image16 image = decode_image16(bytes, LMB2D_MAX_SIDE);
        take_size(scene, image.width, image.height);
        return image;
    });
}

glm::vec4 unit_pixel(const Image16& image, size_t index) {
    const uint16_t* rgba = &image.rgba[4 * index];
    return glm::vec4(rgba[0], rgba[1], rgba[2], rgba[3]) / 65535.0f;
}

void read_layer(Scene2d& scene, lmb2d_layer /*layer*/, const fs::path& path, std::vector<glm::vec4>& pixels) {
    if (const std::string type = extension_of(path); type == ".exr" || type == ".pfm" || type == ".hdr") {
        const Image image = read_image(path);
        naming(path.string(), [&] { take_size(scene, image.width, image.height); });
        for (size_t i = 0; i < image.rgb.size(); i += 3)
            pixels.emplace_back(image.rgb[i], image.rgb[i + 1], image.rgb[i + 2], 1.0f);
        return;
    }
    const Image16 image = read_png(scene, path);
    pixels.resize(image.rgba.size() / 4);
    for (size_t i = 0; i < pixels.size(); ++i) {
        const glm::vec4 color = unit_pixel(image, i);
        pixels[i] = glm::vec4(glm::convertSRGBToLinear(glm::vec3(color)) * color.a, 1.0f);
    }
}

// What a picture with no alpha means.
glm::vec4 with_alpha(lmb2d_layer layer, glm::vec3 color, bool grey) {
    const float peak = std::max({color.r, color.g, color.b});
    if (layer == LMB2D_LAYER_SOLID) return grey ? glm::vec4(0.0f, 0.0f, 0.0f, peak) : glm::vec4(color, peak > 0.0f);
    if (layer == LMB2D_LAYER_FOG) return peak > 0.0f ? glm::vec4(color / peak, peak) : glm::vec4(0.0f);
    return {color, 1.0f};
}

void read_layer(Scene2d& scene, lmb2d_layer layer, const fs::path& path, std::vector<glm::u8vec4>& pixels) {
    const Image16 image = read_png(scene, path);
    pixels.resize(image.rgba.size() / 4);
    for (size_t i = 0; i < pixels.size(); ++i) {
        const glm::vec4 color = unit_pixel(image, i);
        pixels[i] =
            glm::round(255.0f * (image.channels % 2 == 0 ? color : with_alpha(layer, color, image.channels == 1)));
    }
    // Any fog or glass, even none, would double the solver's memory.
    if (std::ranges::all_of(pixels, [](glm::u8vec4 pixel) { return pixel.a == 0; })) pixels.clear();
}

Bytes encode_layer(glm::uvec2 size, std::vector<glm::vec4> pixels) {
    pixels.resize(size_t{size.x} * size.y);
    return encode_exr(Image::from_rgba(size.x, size.y, {&pixels[0].x, 4 * pixels.size()}));
}

Bytes encode_layer(glm::uvec2 size, const std::vector<glm::u8vec4>& pixels) {
    Image8 image{size.x, size.y, Bytes(size_t{4} * size.x * size.y)};
    if (!pixels.empty()) std::memcpy(image.rgba.data(), pixels.data(), image.rgba.size());
    return encode_png(image, /*alpha=*/true);
}

void complete_save(const fs::path& folder) {
    if (!fs::exists(folder / finished_save)) return;
    const std::vector<fs::path> files(fs::directory_iterator(folder / finished_save), {});
    for (const fs::path& file : files) fs::rename(file, folder / file.filename());
    fs::remove(folder / srgb_emission_name);
    fs::remove(folder / finished_save);
}

}  // namespace

Scene2d read_scene2d(const Scene2dFiles& files) {
    Scene2d scene;
    auto paths = files.layers;
    if (files.folder) {
        const fs::path& folder = *files.folder;
        std::error_code ignored;
        if (!fs::is_directory(folder, ignored)) refuse("{}: no such folder", folder.string());
        if (const auto path = find_file(folder, lighting_name)) {
            const Bytes text = read_file(*path);
            scene.lighting = naming(path->string(), [&] { return parse_lighting(as_utf8(text)); });
        }
        for (size_t i = 0; i < paths.size(); ++i) {
            if (!paths[i]) paths[i] = find_file(folder, layer_names[i]);
        }
        if (!paths[LMB2D_LAYER_EMISSION]) paths[LMB2D_LAYER_EMISSION] = find_file(folder, srgb_emission_name);
    }
    Scene2d::for_each_layer([&](lmb2d_layer layer, auto member) {
        if (const auto& path = paths[layer]) read_layer(scene, layer, *path, scene.*member);
    });
    if (scene.size.x != 0) return scene;
    if (!files.folder) refuse("a scene is required: a folder, or images such as --emission FILE");
    refuse("{}: it holds no emission.png, emission.exr, solid.png, fog.png or glass.png", files.folder->string());
}

bool holds_scene2d(const fs::path& folder) {
    const auto holds = [&](const char* name) { return find_file(folder, name).has_value(); };
    return std::ranges::any_of(layer_names, holds) || holds(srgb_emission_name) || holds(lighting_name);
}

void write_scene2d(const fs::path& folder, const Scene2d& scene) {
    const fs::path staging = folder / unfinished_save;
    try {
        fs::create_directories(folder);
        complete_save(folder);
        fs::remove_all(staging);
        fs::create_directory(staging);
        const auto stage = [&](const char* name, std::span<const uint8_t> bytes) {
            check_writable(folder / name);
            write_file(staging / name, bytes);
        };
        Scene2d::for_each_layer([&](lmb2d_layer layer, auto member) {
            stage(layer_names[layer], encode_layer(scene.size, scene.*member));
        });
        stage(lighting_name, as_bytes(spell_lighting(scene.lighting)));
        fs::rename(staging, folder / finished_save);
        complete_save(folder);
    } catch (const std::runtime_error& error) {
        std::error_code ignored;
        fs::remove_all(staging, ignored);
        const auto* system = dynamic_cast<const fs::filesystem_error*>(&error);
        refuse("cannot save to {}: {}", folder.string(), system ? system->code().message() : error.what());
    }
}

Scene2d resampled(const Scene2d& scene, glm::ivec2 size) {
    check_image_size(size.x, size.y, LMB2D_MAX_SIDE);
    Scene2d result{.size = size, .lighting = scene.lighting};
    Scene2d::for_each_layer([&](lmb2d_layer, auto member) {
        for (int y = 0; y < size.y && !(scene.*member).empty(); ++y) {
            for (int x = 0; x < size.x; ++x) {
                const glm::ivec2 from = (2 * glm::ivec2(x, y) + 1) * scene.size / (2 * size);
                (result.*member).push_back((scene.*member)[from.y * scene.size.x + from.x]);
            }
        }
    });
    const glm::vec2 scale = glm::vec2(size) / glm::vec2(scene.size);
    const float mean_scale = std::sqrt(scale.x * scale.y);
    for (lmb2d_lamp& lamp : result.lighting.lamps) {
        for (const int axis : {0, 1}) {
            lamp.position[axis] *= scale[axis];
            lamp.direction[axis] *= scale[axis];
        }
        for (float& channel : lamp.intensity) channel *= mean_scale;
        lamp.range *= mean_scale;
    }
    return result;
}

void check_scene(const Scene2d& scene) {
    lmb::Context2d judge;
    send_scene(judge, scene);
}

void send_scene(lmb::Context2d& context, const Scene2d& scene) {
    check(context, context.new_scene(scene.size.x, scene.size.y));
    send_pixels(context, scene, {0, 0}, scene.size);
    send_lighting(context, scene.lighting);
}

void send_pixels(lmb::Context2d& context, const Scene2d& scene, glm::ivec2 low, glm::ivec2 high) {
    const glm::uvec2 corner = low;
    const glm::uvec2 extent = high - low;
    Scene2d::for_each_layer([&](lmb2d_layer layer, auto member) {
        const auto& pixels = scene.*member;
        if (pixels.empty()) return;
        const lmb2d_format format = layer == LMB2D_LAYER_EMISSION ? LMB2D_FORMAT_FLOAT : LMB2D_FORMAT_SRGB8;
        check(context, context.set_pixels({sizeof(lmb2d_pixels), layer, format, corner.x, corner.y, extent.x, extent.y,
                                           &pixels[low.y * scene.size.x + low.x], scene.size.x * sizeof(pixels[0])}));
    });
}

void send_lighting(lmb::Context2d& context, const Lighting2d& lighting) {
    check(context, context.set_lamps(lighting.lamps));
    check(context, context.set_sky(lighting.sky));
}

}  // namespace lambent::io
