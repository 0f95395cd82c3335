#include "lighting.hpp"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <stdexcept>

using glm::value_ptr;

Lighting::Lighting(const Gpu& gpu) : device_(gpu.device), lambent_(lmb_create_context()) {
    const lmb_device_desc desc{sizeof(desc), vkGetInstanceProcAddr, gpu.instance,    gpu.physical_device,
                               gpu.device,   gpu.queue_family,      frames_in_flight};
    check(lmb_attach_device(lambent_, &desc));
}

Lighting::~Lighting() {
    vkDeviceWaitIdle(device_);
    lmb_destroy_context(lambent_);
}

void Lighting::check(lmb_result result) const {
    if (result != LMB_OK) throw std::runtime_error(lmb_last_error(lambent_));
}

void Lighting::add(const Mesh& mesh) {
    lmb_material_desc material = lmb_default_material();
    std::copy_n(value_ptr(mesh.material.base_color), 3, material.base_color);
    std::copy_n(value_ptr(mesh.material.emission), 3, material.emission);
    material.metallic = mesh.material.metalness;
    material.roughness = mesh.material.roughness;
    material.specular = mesh.material.specular;
    material.double_sided = mesh.material.double_sided;

    lmb_mesh_part part{sizeof(part),
                       0,
                       uint32_t(mesh.positions.size()),
                       uint32_t(mesh.indices.size() / 3),
                       mesh.indices.data(),
                       value_ptr(mesh.positions.at(0)),
                       value_ptr(mesh.normals.at(0))};
    check(lmb_add_material(lambent_, &material, &part.material));
    const lmb_mesh_desc desc{sizeof(desc), nullptr, &part, 1};
    lmb_mesh handle = 0;
    check(lmb_add_mesh(lambent_, &desc, &handle));
    for (const glm::dmat4& place : mesh.instances) check(lmb_add_instance(lambent_, handle, value_ptr(place), nullptr));
}

void Lighting::describe(const Scene& scene) {
    for (const Mesh& mesh : scene.meshes) add(mesh);
    for (const auto& [sun, at, to, rgb] : scene.lights) {
        const lmb_light_type type = sun ? LMB_LIGHT_SUN : LMB_LIGHT_POINT;
        const lmb_light_desc light{sizeof(light), type, {at.x, at.y, at.z}, {to.x, to.y, to.z}, {rgb.r, rgb.g, rgb.b}};
        check(lmb_add_light(lambent_, &light, nullptr));
    }
    const lmb_sky_desc sky{sizeof(sky), {scene.sky.r, scene.sky.g, scene.sky.b}};
    check(lmb_set_sky(lambent_, &sky));
}

static lmb_image lend(const Image& it, VkImageLayout before = GBuffer::layout, VkImageLayout after = GBuffer::layout) {
    return {it.image, it.view, it.format, it.extent, before, after};
}

void Lighting::record(VkCommandBuffer commands, const Camera& camera, const GBuffer& gbuffer, const Image& picture) {
    lmb_gbuffer_frame frame{sizeof(frame), commands, 1.0f / 60.0f};
    std::copy_n(value_ptr(camera.view_from_world), 16, frame.view_from_world);
    std::copy_n(value_ptr(camera.clip_from_view), 16, frame.clip_from_view);
    std::copy_n(value_ptr(camera.jitter), 2, frame.jitter);
    frame.depth = lend(gbuffer.depth);
    frame.normals = lend(gbuffer.normal_roughness);
    frame.roughness = {frame.normals, 3};
    frame.base_color = lend(gbuffer.color_metalness);
    frame.metalness = {frame.base_color, 3};
    frame.emission = lend(gbuffer.emission_specular);
    frame.specular = {frame.emission, 3};
    frame.picture = lend(picture, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    check(lmb_record_gbuffer_frame(lambent_, &frame));
}
