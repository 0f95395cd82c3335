// Finds each picture that the materials use, and decodes it once to see what it holds.
#include "core/parallel.hpp"
#include "io/convert/maps.hpp"
#include "io/error.hpp"
#include "io/image.hpp"
#include "io/references.hpp"

namespace lambent::io::convert {
namespace {

// Those that write_material asks for.
constexpr aiTextureType map_kinds[] = {
    aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE,        aiTextureType_OPACITY, aiTextureType_DIFFUSE_ROUGHNESS,
    aiTextureType_SHININESS,  aiTextureType_METALNESS,      aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA,
    aiTextureType_HEIGHT,     aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE};

ImageSize read_encoded(const Conversion& job, const std::string& name, Picture& picture) {
    if (const aiTexture* embedded = job.scene->GetEmbeddedTexture(name.c_str())) {
        if (embedded->mHeight != 0) refuse("{}: it is stored as raw texels", name);
        const auto* bytes = reinterpret_cast<const uint8_t*>(embedded->pcData);
        picture.encoded.assign(bytes, bytes + embedded->mWidth);
    } else {
        // Where exporters and asset sites put them.
        picture.file = seek_reference(job.path.parent_path(), name,
                                      {"./", job.path.stem().string() + ".fbm/", "textures/", "../textures/"});
        picture.encoded = read_file(picture.file);
    }
    picture.key = picture.file.empty() ? name : picture.file.string();
    return naming(picture.key, [&] { return measure_image8(picture.encoded); });
}

void classify(Picture& picture) {
    const Image8 image = naming(picture.key, [&] { return decode_image8(picture.encoded); });
    const size_t texels = image.rgba.size() / 4;
    size_t clear = 0, solid = 0, opaque = 0;
    double blue_excess = 0.0;
    for (size_t i = 0; i < image.rgba.size(); i += 4) {
        blue_excess += image.rgba[i + 2] - 0.5 * (image.rgba[i] + image.rgba[i + 1]);
        clear += image.rgba[i + 3] < 16;
        solid += image.rgba[i + 3] >= 240;
        opaque += image.rgba[i + 3] == 255;
    }
    picture.holds_normals = blue_excess / static_cast<double>(texels) > 64.0;  // 127 if flat, 0 for a grey height map
    // An alpha that is unused, or that holds gloss or height, is not mostly clear or solid with some of each.
    const bool cutout = clear > 0 && solid > 0 && clear + solid > texels / 2;
    if (opaque < texels) picture.alpha = cutout ? Picture::Alpha::cutout : Picture::Alpha::other;
}

}  // namespace

void read_pictures(Conversion& job) {
    for (const aiMesh* mesh : std::span(job.scene->mMeshes, job.scene->mNumMeshes)) {
        if (mesh->mMaterialIndex >= job.scene->mNumMaterials) refuse("a mesh has no material");
        for (const aiTextureType kind : map_kinds) {
            const std::optional<MapUse> use = find_use(job, *job.scene->mMaterials[mesh->mMaterialIndex], kind);
            if (use) job.pictures.try_emplace(use->name);
        }
    }
    Allowance allowance = job.allowance;  // a copy, since the pixels are not kept
    std::vector<Picture*> found;
    for (auto& [name, picture] : job.pictures) {
        ImageSize size;
        try {
            size = read_encoded(job, name, picture);
            found.push_back(&picture);
        } catch (const InputError& error) {
            picture.failure = error.what();
        }
        allowance.take(size.rgba_bytes(), "images");
    }
    parallel_for(found.size(), [&](size_t i) {
        try {
            classify(*found[i]);
        } catch (const std::exception& error) {
            found[i]->failure = error.what();
        }
    });
}

}  // namespace lambent::io::convert
