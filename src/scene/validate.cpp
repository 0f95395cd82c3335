#include "scene/validate.hpp"

#include <algorithm>
#include <bit>
#include <glm/gtc/type_ptr.hpp>
#include <numbers>
#include <span>

#include "core/error.hpp"
#include "scene/host/streams.hpp"

namespace lambent::scene {
namespace {

// Products of two or three such numbers must stay finite in single precision.
constexpr float largest = 1e12f;
constexpr float pi = std::numbers::pi_v<float>;

// False for NaN.
bool within(double value, double lo, double hi) {
    return value >= lo && value <= hi;
}

template <class Range>
bool all_within(const Range& values, double lo, double hi) {
    return std::ranges::all_of(values, [&](double value) { return within(value, lo, hi); });
}

template <class Range>
bool usable(const Range& values) {
    return all_within(values, -largest, largest);
}

template <class Desc>
void validate_sampling(const Desc& texture, uint32_t width, uint32_t height) {
    require(within(width, 1, LMB_MAX_TEXTURE_SIDE) && within(height, 1, LMB_MAX_TEXTURE_SIDE),
            "a texture is {}x{}, but each side must be 1 to {}", width, height, LMB_MAX_TEXTURE_SIDE);
    require(within(texture.wrap_u, 0, LMB_WRAP_MIRROR) && within(texture.wrap_v, 0, LMB_WRAP_MIRROR),
            "a texture has an unknown wrap mode");
}

// What both kinds of mesh have. Returns its name.
template <class Desc>
const char* validate_parts(const Desc& mesh, const Slots<Material>& materials, size_t triangles_so_far) {
    const char* name = mesh.name ? mesh.name : "";
    require(mesh.parts || mesh.part_count == 0, "mesh '{}': its parts are null", name);
    for (const auto& part : std::span(mesh.parts, mesh.part_count)) {
        if constexpr (requires { part.struct_size; }) {
            require(part.struct_size == sizeof(part), "mesh '{}': a part has the wrong struct_size", name);
        }
        triangles_so_far += part.triangle_count;
        require(triangles_so_far <= LMB_MAX_TRIANGLES, "mesh '{}' takes the scene past its limit of {} triangles", name,
                LMB_MAX_TRIANGLES);
        require(materials.contains(part.material), "mesh '{}': there is no material {}", name, part.material);
    }
    return name;
}

// A stream of indices has 1 component.
void validate_stream(const lmb_stream& stream, uint components, const char* mesh, const char* what) {
    if (!stream.buffer) return;
    const StreamFormat format = stream_format(stream.format);
    require(components == 1 ? format.components == 1 : format.components >= components,
            "mesh '{}': its {} cannot have the format {}", mesh, what, static_cast<int>(stream.format));
    require(stream.offset % format.alignment == 0 && stream.stride % format.alignment == 0,
            "mesh '{}': the offset and stride of its {} must be multiples of {}", mesh, what, format.alignment);
    require(stream.stride == 0 || stream.stride >= format.bytes,
            "mesh '{}': the stride of its {} is less than their {} bytes", mesh, what, format.bytes);
}

void validate_part(const lmb_mesh_part& part, const char* mesh) {
    require(part.triangle_count == 0 || (part.indices && part.positions), "mesh '{}': indices or positions are null",
            mesh);
    for (const uint32_t index : std::span(part.indices, size_t{3} * part.triangle_count)) {
        require(index < part.vertex_count, "mesh '{}': index {} is past its {} vertices", mesh, index,
                part.vertex_count);
    }
    const auto attribute = [&](const float* values, size_t components, const char* name) {
        require(!values || usable(std::span(values, components * part.vertex_count)),
                "mesh '{}': its {} hold NaN or a number beyond {:g}", mesh, name, largest);
    };
    attribute(part.positions, 3, "positions");
    attribute(part.normals, 3, "normals");
    attribute(part.tangents, 4, "tangents");
    attribute(part.uvs[0], 2, "UVs");
    attribute(part.uvs[1], 2, "UVs");
    attribute(part.colors, 4, "colours");
    for (int set = 0; set < 2; ++set) {
        require(!part.joints[set] == !part.joint_weights[set], "mesh '{}': joints and their weights must come together",
                mesh);
        require(!part.joints[set] ||
                    all_within(std::span(part.joint_weights[set], size_t{4} * part.vertex_count), 0, largest),
                "mesh '{}': its joint weights must be 0 to {:g}", mesh, largest);
    }
    require(part.targets || part.target_count == 0, "mesh '{}': its morph targets are null", mesh);
    for (const lmb_morph_target& target : std::span(part.targets, part.target_count)) {
        for (const float* deltas : {target.positions, target.normals, target.tangents})
            attribute(deltas, 3, "morph targets");
    }
}

}  // namespace

void validate(const lmb_texture_desc& texture) {
    validate_sampling(texture, texture.width, texture.height);
    require(texture.rgba != nullptr, "a texture's pixels are null");
}

void validate(const lmb_image_texture_desc& texture) {
    const auto [width, height] = texture.extent;
    validate_sampling(texture, width, height);
    require(texture.view != VK_NULL_HANDLE, "a texture's image view is null");
    require(texture.layout == VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL || texture.layout == VK_IMAGE_LAYOUT_GENERAL,
            "a texture's layout must be SHADER_READ_ONLY_OPTIMAL or GENERAL");
    require(within(texture.mip_levels, 1, std::bit_width(std::max(width, height))),
            "a texture of {}x{} cannot have {} mip levels", width, height, texture.mip_levels);
}

void validate(const lmb_texture_ref& use, const Slots<Texture>& textures, std::string_view subject) {
    require(use.texture == 0 || textures.contains(use.texture), "{}: there is no texture {}", subject, use.texture);
    require(use.uv_set < 2, "{}: UV set {} is not 0 or 1", subject, use.uv_set);
    require(usable(use.transform), "{}: a texture transform is not finite", subject);
}

void validate(const lmb_material_desc& material, const Slots<Texture>& textures) {
    const char* name = material.name ? material.name : "";
    require(all_within(material.base_color, 0, 1), "material '{}': base colour must be 0 to 1", name);
    require(
        all_within(std::array{material.metallic, material.roughness, material.specular, material.transmission}, 0, 1),
        "material '{}': metallic, roughness, specular and transmission must be 0 to 1", name);
    require(all_within(material.emission, 0, largest), "material '{}': emission must be 0 to {:g}", name, largest);
    require(usable(std::array{material.normal_scale, material.alpha_cutoff}),
            "material '{}': normal scale and alpha cutoff must be finite", name);
    require(within(material.alpha_mode, 0, LMB_ALPHA_BLEND), "material '{}' has an unknown alpha mode", name);
    for (const lmb_texture_ref& use :
         {material.base_color_texture, material.metallic_roughness_texture, material.normal_texture,
          material.emission_texture, material.transmission_texture}) {
        validate(use, textures, fmt::format("material '{}'", name));
    }
}

void validate(const lmb_mesh_desc& mesh, const Slots<Material>& materials, size_t triangles_so_far) {
    const char* name = validate_parts(mesh, materials, triangles_so_far);
    for (const lmb_mesh_part& part : std::span(mesh.parts, mesh.part_count)) validate_part(part, name);
}

void validate(const lmb_device_mesh_desc& mesh, const Slots<Material>& materials, size_t triangles_so_far) {
    const char* name = validate_parts(mesh, materials, triangles_so_far);
    validate(mesh.vertices, name);
    for (const lmb_stream& uvs : mesh.uvs) validate_stream(uvs, 2, name, "UVs");
    validate_stream(mesh.colors, 3, name, "colours");
    validate_stream(mesh.indices, 1, name, "indices");
    const uint64_t indices = index_count(mesh);
    require(indices > 0, "mesh '{}' has no triangles", name);
    require(mesh.indices.buffer || indices <= mesh.vertices.count,
            "mesh '{}': its parts need {} vertices, but it has {}", name, indices, mesh.vertices.count);
}

void validate(const lmb_vertex_streams& vertices, const char* mesh) {
    require(vertices.struct_size == sizeof(vertices), "mesh '{}': its vertices have the wrong struct_size", mesh);
    require(vertices.positions.buffer && vertices.count > 0, "mesh '{}': it is given no positions", mesh);
    validate_stream(vertices.positions, 3, mesh, "positions");
    validate_stream(vertices.normals, 3, mesh, "normals");
    validate_stream(vertices.tangents, 3, mesh, "tangents");
}

void validate_emitter_count(size_t count) {
    require(count <= LMB_MAX_TRIANGLES, "the scene has more than {} emissive triangles", LMB_MAX_TRIANGLES);
}

void validate(const glm::dmat4& transform, const char* of) {
    require(usable(std::span(glm::value_ptr(transform), 16)), "the transform of {} holds NaN or a number beyond {:g}",
            of, largest);
    require(glm::length(glm::dvec3(glm::transpose(transform)[3])) < 1e-6,
            "the transform of {} is not affine; matrices are column-major", of);
}

void validate(std::span<const float> numbers, const char* what) {
    require(usable(numbers), "the {} hold NaN or a number beyond {:g}", what, largest);
}

void validate(const lmb_light_desc& light) {
    require(within(light.type, 0, LMB_LIGHT_SUN), "a light has an unknown type");
    require(all_within(light.intensity, 0, largest), "a light's intensity must be 0 to {:g}", largest);
    require(usable(light.position) && usable(light.direction), "a light's position and direction must be finite");
    require(light.type == LMB_LIGHT_POINT || !all_within(light.direction, 0, 0), "a light's direction is zero");
    require(all_within(std::array{light.range, light.radius}, 0, largest),
            "a light's range and radius must be 0 to {:g}", largest);
    require(within(light.sun_angle, 0, pi), "a sun's angle is {}, but must be 0 to pi", light.sun_angle);
    require(light.type != LMB_LIGHT_SPOT ||
                (within(light.outer_cone, 0, pi / 2) && within(light.inner_cone, 0, light.outer_cone)),
            "a spot's cone angles are {} and {}, but must keep 0 <= inner <= outer <= pi / 2", light.inner_cone,
            light.outer_cone);
}

void validate(const lmb_sky_desc& sky) {
    require(all_within(sky.radiance, 0, largest), "the sky's radiance must be 0 to {:g}", largest);
    if (!sky.panorama) return;
    require(within(sky.width, 1, LMB_MAX_SKY_SIDE) && within(sky.height, 1, LMB_MAX_SKY_SIDE),
            "the panorama is {}x{}, but each side must be 1 to {}", sky.width, sky.height, LMB_MAX_SKY_SIDE);
    require(usable(std::span(sky.panorama, size_t{3} * sky.width * sky.height)),
            "the panorama holds NaN or a number beyond {:g}", largest);
}

void validate(const lmb_camera& camera) {
    const glm::dmat4 transform = glm::make_mat4(camera.world_from_camera);
    validate(transform, "the camera");
    require(glm::determinant(glm::dmat3(transform)) != 0.0, "the camera's transform is singular");
    require(camera.fov_y >= 0.0f && camera.fov_y < pi, "the camera's field of view is {}, but must be below pi",
            camera.fov_y);
    require(camera.fov_y > 0.0f || (camera.half_height > 0.0f && camera.half_height <= largest),
            "the camera needs a field of view or a half height above 0");
    require(within(camera.near_clip, 0, largest) && (camera.far_clip == 0.0f || camera.far_clip > camera.near_clip),
            "the camera's clip planes are at {} and {}, but must keep 0 <= near < far", camera.near_clip,
            camera.far_clip);
}

}  // namespace lambent::scene
