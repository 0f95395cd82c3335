#include <exception>

#include "core/parallel.hpp"
#include "io/gltf/accessor.hpp"
#include "io/gltf/checked.hpp"
#include "io/gltf/container.hpp"
#include "io/gltf/import.hpp"
#include "io/image_codecs.hpp"

namespace lambent::io::gltf {
namespace {

static_assert(max_image_side <= 2 * LMB_MAX_TEXTURE_SIDE);

// Calls `function` with an image's encoded bytes, and names the image in any refusal.
template <class Function>
auto with_encoded(const Import& job, int index, Function&& function) {
    return with(job.file.images, index, "image", [&](const tinygltf::Image& source) {
        if (source.bufferView != absent) return function(view_bytes(job.file, source.bufferView));
        if (source.uri.empty()) refuse("it has neither a uri nor a bufferView");
        const Bytes bytes = read_uri(source.uri, job.folder);
        if (source.uri.starts_with("data:")) return function(bytes);
        return naming(source.uri, [&] { return function(bytes); });
    });
}

bool needs_halving(ImageSize size) {
    return std::max(size.width, size.height) > LMB_MAX_TEXTURE_SIDE;
}

// An earlier stage may have made an image's pixels.
bool has_pixels(const tinygltf::Image& image) {
    return !image.image.empty();
}

// The library keeps a copy for each way in which an image is read.
void take_texture_sizes(Import& job) {
    std::vector<int> uses(job.images.keys().size());
    for (const Texture& texture : job.model.textures) ++uses[texture.image];
    for (size_t i = 0; i < uses.size(); ++i) {
        const tinygltf::Image& source = job.file.images[job.images.keys()[i]];
        if (has_pixels(source)) {
            job.allowance.take(static_cast<double>(source.image.size()) * (uses[i] - 1), "images");
            continue;
        }
        const ImageSize size = measure_image8(job, job.images.keys()[i]);
        job.allowance.take(size.rgba_bytes() * std::max(uses[i], 1), "images");
        if (needs_halving(size))
            job.warn(fmt::format("images of over {} pixels a side are halved", LMB_MAX_TEXTURE_SIDE));
    }
}

}  // namespace

ImageSize measure_image8(const Import& job, int index) {
    return with_encoded(job, index, io::measure_image8);
}

Image8 read_image8(const Import& job, int index) {
    Image8 image = with_encoded(job, index, decode_image8);
    if (needs_halving({image.width, image.height})) image = halved(image);
    return image;
}

void choose_images(Import& job) {
    for (size_t i = 0; i < job.file.textures.size(); ++i) {
        tinygltf::Texture& texture = job.file.textures[i];
        naming(label("texture", i, texture.name), [&] {
            texture.source = integer(member(texture.extensions, "EXT_texture_webp"), "source", texture.source);
            if (texture.source == absent && texture.extensions.contains("KHR_texture_basisu"))
                refuse("{}", ktx2_advice);
        });
    }
}

// Decoding is most of the time that a textured model takes to load, so every core does it.
void read_images(Import& job) {
    take_texture_sizes(job);
    const std::vector<int>& used = job.images.keys();
    job.model.images.resize(used.size());
    std::vector<std::exception_ptr> failures(used.size());
    parallel_for(used.size(), [&](size_t i) {
        tinygltf::Image& source = job.file.images[used[i]];
        try {
            job.model.images[i] = has_pixels(source)
                                      ? Image8{static_cast<uint32_t>(source.width),
                                               static_cast<uint32_t>(source.height), std::move(source.image)}
                                      : read_image8(job, used[i]);
        } catch (...) {
            failures[i] = std::current_exception();
        }
    });
    // In order, so that the same file always gives the same refusal.
    for (const std::exception_ptr& failure : failures) {
        if (failure) std::rethrow_exception(failure);
    }
}

}  // namespace lambent::io::gltf
