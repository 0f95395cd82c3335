#include "scene/validate.hpp"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <numbers>
#include <span>

#include "core/error.hpp"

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

void validate_part(const lmb_mesh_part& part, const char* mesh, size_t material_count) {
    require(part.struct_size == sizeof(part), "mesh '{}': a part has the wrong struct_size", mesh);
    require(part.material < material_count, "mesh '{}': there is no material {}", mesh, part.material);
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
    require(within(texture.width, 1, LMB_MAX_TEXTURE_SIDE) && within(texture.height, 1, LMB_MAX_TEXTURE_SIDE),
            "a texture is {}x{}, but each side must be 1 to {}", texture.width, texture.height, LMB_MAX_TEXTURE_SIDE);
    require(texture.rgba != nullptr, "a texture's pixels are null");
    require(within(texture.wrap_u, 0, LMB_WRAP_MIRROR) && within(texture.wrap_v, 0, LMB_WRAP_MIRROR),
            "a texture has an unknown wrap mode");
}

void validate(const lmb_texture_ref& use, size_t texture_count, std::string_view subject) {
    require(use.texture <= texture_count, "{}: there is no texture {}", subject, use.texture);
    require(use.uv_set < 2, "{}: UV set {} is not 0 or 1", subject, use.uv_set);
    require(usable(use.transform), "{}: a texture transform is not finite", subject);
}

void validate(const lmb_material_desc& material, size_t texture_count) {
    const char* name = material.name ? material.name : "";
    require(all_within(material.base_color, 0, 1), "material '{}': base colour must be 0 to 1", name);
    require(all_within(std::array{material.metallic, material.roughness, material.specular}, 0, 1),
            "material '{}': metallic, roughness and specular must be 0 to 1", name);
    require(all_within(material.emission, 0, largest), "material '{}': emission must be 0 to {:g}", name, largest);
    require(usable(std::array{material.normal_scale, material.alpha_cutoff}),
            "material '{}': normal scale and alpha cutoff must be finite", name);
    require(within(material.alpha_mode, 0, LMB_ALPHA_BLEND), "material '{}' has an unknown alpha mode", name);
    for (const lmb_texture_ref& use : {material.base_color_texture, material.metallic_roughness_texture,
                                       material.normal_texture, material.emission_texture}) {
        validate(use, texture_count, fmt::format("material '{}'", name));
    }
}

void validate(const lmb_mesh_desc& mesh, size_t material_count, size_t triangles_so_far) {
    const char* name = mesh.name ? mesh.name : "";
    require(mesh.parts || mesh.part_count == 0, "mesh '{}': its parts are null", name);
    for (const lmb_mesh_part& part : std::span(mesh.parts, mesh.part_count)) {
        triangles_so_far += part.triangle_count;
        require(triangles_so_far <= LMB_MAX_TRIANGLES, "mesh '{}' takes the scene past its limit of {} triangles", name,
                LMB_MAX_TRIANGLES);
        validate_part(part, name, material_count);
    }
}

void validate(const glm::dmat4& transform, const char* of) {
    require(usable(std::span(glm::value_ptr(transform), 16)), "the transform of {} holds NaN or a number beyond {:g}",
            of, largest);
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
