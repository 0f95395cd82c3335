// KHR_materials_pbrSpecularGlossiness: each such material is rewritten as a metallic-roughness one.
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <tuple>

#include "core/parallel.hpp"
#include "io/file.hpp"
#include "io/gltf/checked.hpp"
#include "io/gltf/import.hpp"
#include "io/srgb.hpp"

namespace lambent::io::gltf {
namespace {

constexpr const char* glossiness_extension = "KHR_materials_pbrSpecularGlossiness";
constexpr float dielectric_f0 = 0.04f;

float brightest(glm::vec3 color) {
    return std::max({color.r, color.g, color.b});
}

// Base colour and metalness. The extension's surface reflects D = diffuse (1 - max specular) diffusely and S = specular
// head on. With F0 = 0.04, ours reflects D = (1 - m) (1 - F0) base and S = (1 - m) F0 + m base. Removing the base from
// these, for the brightest channels, leaves a quadratic in m; their sum then gives each channel of the base.
glm::vec4 to_metallic(glm::vec3 diffuse, glm::vec3 specular) {
    constexpr float f0 = dielectric_f0;
    const float s = brightest(specular);
    if (s <= f0) return {diffuse, 0.0f};  // the specular factor does the rest
    diffuse *= 1.0f - s;
    const float b = brightest(diffuse) / (1.0f - f0) + s - 2.0f * f0;
    const float m = std::min((std::sqrt(b * b + 4.0f * f0 * (s - f0)) - b) / (2.0f * f0), 1.0f);
    return {glm::clamp((diffuse + specular - (1.0f - m) * f0) / ((1.0f - m) * (1.0f - f0) + m), 0.0f, 1.0f), m};
}

// What a pair of baked images is made from.
struct Recipe {
    int diffuse_image = absent;
    int specular_image = absent;  // with glossiness in alpha
    std::array<float, 3> diffuse{};
    std::array<float, 3> specular{};
    float glossiness = 1.0f;

    bool operator<(const Recipe& other) const { return tied(*this) < tied(other); }

private:
    static auto tied(const Recipe& r) -> std::tuple<int, int, std::array<float, 3>, std::array<float, 3>, float> {
        return {r.diffuse_image, r.specular_image, r.diffuse, r.specular, r.glossiness};
    }
};

// Sets the pixels of a base colour image and a metallic-roughness one, as large as the larger source.
void bake(const Import& job, const Recipe& recipe, tinygltf::Image& base, tinygltf::Image& surface) {
    const auto read = [&](int image) {
        return image == absent ? Image8{1, 1, Bytes(4, 255)} : read_image8(job, image);
    };
    const Image8 diffuse = read(recipe.diffuse_image);
    const Image8 specular = read(recipe.specular_image);
    const uint32_t width = std::max(diffuse.width, specular.width);
    const uint32_t height = std::max(diffuse.height, specular.height);
    for (tinygltf::Image* image : {&base, &surface}) {
        image->width = static_cast<int>(width);
        image->height = static_cast<int>(height);
        image->image.resize(size_t{4} * width * height, 255);
    }
    static const SrgbTables srgb;
    const glm::vec3 diffuse_factor(recipe.diffuse[0], recipe.diffuse[1], recipe.diffuse[2]);
    const glm::vec3 specular_factor(recipe.specular[0], recipe.specular[1], recipe.specular[2]);
    parallel_for(height, [&](size_t y) {
        for (size_t x = 0, out = 4 * y * width; x < width; ++x, out += 4) {
            const uint8_t* d = diffuse.stretched(x, y, width, height);
            const uint8_t* s = specular.stretched(x, y, width, height);
            const glm::vec4 converted = to_metallic(diffuse_factor * srgb.decode(d), specular_factor * srgb.decode(s));
            for (int i = 0; i < 3; ++i) base.image[out + i] = srgb.encode(converted[i]);
            base.image[out + 3] = d[3];
            surface.image[out + 1] = SrgbTables::to_byte(1.0f - recipe.glossiness * static_cast<float>(s[3]) / 255.0f);
            surface.image[out + 2] = SrgbTables::to_byte(converted.a);
        }
    });
}

class GlossinessConverter {
public:
    explicit GlossinessConverter(Import& job) : job_(job), first_baked_(job.file.images.size()) {}

    void convert(const tinygltf::Value& source, tinygltf::Material& material) {
        const glm::vec4 diffuse = glm::clamp(numbers(source, "diffuseFactor", glm::dvec4(1.0)), 0.0, 1.0);
        const glm::vec3 specular = glm::clamp(numbers(source, "specularFactor", glm::dvec3(1.0)), 0.0, 1.0);
        const auto glossiness = static_cast<float>(std::clamp(number(source, "glossinessFactor", 1.0), 0.0, 1.0));
        const tinygltf::TextureInfo diffuse_map = texture_info(member(source, "diffuseTexture"));
        const tinygltf::TextureInfo specular_map = texture_info(member(source, "specularGlossinessTexture"));
        const Recipe recipe{image_of(diffuse_map),
                            image_of(specular_map),
                            {diffuse.r, diffuse.g, diffuse.b},
                            {specular.r, specular.g, specular.b},
                            glossiness};

        const double strength = std::min(brightest(specular) / dielectric_f0, 1.0f);
        material.extensions["KHR_materials_specular"] =
            tinygltf::Value(tinygltf::Value::Object{{"specularFactor", tinygltf::Value(strength)}});
        tinygltf::PbrMetallicRoughness& pbr = material.pbrMetallicRoughness = {};
        // A non-metal's diffuse texture is its base colour texture.
        if (recipe.specular_image == absent &&
            (recipe.diffuse_image == absent || brightest(specular) <= dielectric_f0)) {
            const glm::vec4 converted = to_metallic(diffuse, specular);
            pbr.baseColorFactor = {converted.r, converted.g, converted.b, diffuse.a};
            pbr.metallicFactor = converted.a;
            pbr.roughnessFactor = 1.0 - glossiness;
            pbr.baseColorTexture = diffuse_map;
            return;
        }
        if (recipe.diffuse_image != absent && recipe.specular_image != absent &&
            (diffuse_map.texCoord != specular_map.texCoord || diffuse_map.extensions != specular_map.extensions)) {
            job_.warn("a specular-glossiness texture is placed as its material's diffuse texture is");
        }
        const tinygltf::TextureInfo& placement = recipe.diffuse_image != absent ? diffuse_map : specular_map;
        const size_t baked = first_baked_ + size_t{2} * recipes_.add(recipe);
        pbr.baseColorFactor = {1.0, 1.0, 1.0, diffuse.a};
        pbr.baseColorTexture = with_image(placement, baked);
        pbr.metallicRoughnessTexture = with_image(placement, baked + 1);
    }

    void bake_all() {
        for (const Recipe& recipe : recipes_.keys()) {
            ImageSize size{1, 1};
            for (const int image : {recipe.diffuse_image, recipe.specular_image}) {
                const ImageSize source = image == absent ? size : measure_image8(job_, image);
                size = {std::max(size.width, source.width), std::max(size.height, source.height)};
            }
            job_.allowance.take(2.0 * size.rgba_bytes(), "specular-glossiness textures");
        }
        std::vector<tinygltf::Image>& images = job_.file.images;
        images.resize(first_baked_ + 2 * recipes_.keys().size());
        for (size_t i = 0; i < recipes_.keys().size(); ++i) {
            bake(job_, recipes_.keys()[i], images[first_baked_ + 2 * i], images[first_baked_ + 2 * i + 1]);
        }
    }

private:
    int image_of(const tinygltf::TextureInfo& info) const {
        if (info.index == absent) return absent;
        return with(job_.file.textures, info.index, "texture", [&](const tinygltf::Texture& texture) {
            if (texture.source != absent) at(job_.file.images, texture.source, "image");
            return texture.source;
        });
    }

    tinygltf::TextureInfo with_image(tinygltf::TextureInfo info, size_t image) {
        std::vector<tinygltf::Texture>& textures = job_.file.textures;
        textures.push_back(textures[info.index]);
        textures.back().source = static_cast<int>(image);
        info.index = static_cast<int>(textures.size()) - 1;
        return info;
    }

    Import& job_;
    size_t first_baked_;
    Numbering<Recipe> recipes_;
};

}  // namespace

void convert_specular_glossiness(Import& job) {
    GlossinessConverter converter(job);
    for (const int index : job.materials.keys()) {
        tinygltf::Material& material = job.file.materials[index];
        const tinygltf::Value& source = member(material.extensions, glossiness_extension);
        if (!given(source)) continue;
        naming(label("material", index, material.name), [&] { converter.convert(source, material); });
    }
    converter.bake_all();
}

}  // namespace lambent::io::gltf
