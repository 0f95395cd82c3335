#include "rig.hpp"

#include <algorithm>
#include <cstdlib>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "io/check.hpp"

namespace lambent::test {

vec3 Picture::at(ivec2 pixel) const {
    return glm::make_vec3(&image.rgb.at(3 * (static_cast<size_t>(pixel.y) * image.width + pixel.x)));
}

double Picture::mean(ivec2 lo, ivec2 hi) const {
    dvec3 sum(0.0);
    for (int y = lo.y; y < hi.y; ++y) {
        for (int x = lo.x; x < hi.x; ++x) sum += at({x, y});
    }
    return (sum.x + sum.y + sum.z) / (3.0 * (hi.x - lo.x) * (hi.y - lo.y));
}

double Picture::min() const {
    return std::ranges::min(image.rgb);
}

double Picture::max() const {
    return std::ranges::max(image.rgb);
}

Picture Picture::shrunk(int factor) const {
    const glm::uvec2 small = size() / factor;
    Picture result{{small.x, small.y, std::vector<float>(size_t{3} * small.x * small.y)}};
    for (size_t y = 0; y < size_t{small.y} * factor; ++y) {
        for (size_t i = 0; i < size_t{3} * small.x * factor; ++i) {
            result.image.rgb[3 * (y / factor * small.x + i / 3 / factor) + i % 3] +=
                image.rgb[3 * y * image.width + i] / static_cast<float>(factor * factor);
        }
    }
    return result;
}

double relative_error(const Picture& a, const Picture& b) {
    double difference = 0.0;
    for (size_t i = 0; i < b.image.rgb.size(); ++i) difference += std::abs(a.image.rgb.at(i) - b.image.rgb[i]);
    return difference / (b.mean() * static_cast<double>(b.image.rgb.size()));
}

Shape& Shape::quad(vec3 corner, vec3 u, vec3 v) {
    const auto first = static_cast<uint32_t>(positions.size());
    positions.insert(positions.end(), {corner, corner + u, corner + u + v, corner + v});
    uvs.insert(uvs.end(), {{0, 1}, {1, 1}, {1, 0}, {0, 0}});
    for (const uint32_t i : {0, 1, 2, 0, 2, 3}) indices.push_back(first + i);
    return *this;
}

Shape& Shape::box(vec3 lo, vec3 hi) {
    // Corners are picked, never computed, so that faces share them exactly.
    for (int face = 0; face < 6; ++face) {
        const int axis = face / 2;
        const bool far = face % 2 == 1;
        quad({}, {}, {});
        for (int i = 0; i < 4; ++i) {
            glm::bvec3 high;
            high[axis] = far;
            high[(axis + (far ? 1 : 2)) % 3] = i == 1 || i == 2;
            high[(axis + (far ? 2 : 1)) % 3] = i >= 2;
            positions[positions.size() - 4 + i] = glm::mix(lo, hi, high);
        }
    }
    return *this;
}

Shape& Shape::walls(vec3 lo, vec3 hi, float thickness) {
    for (int axis = 0; axis < 3; ++axis) {
        vec3 inner_lo = lo - thickness;
        vec3 inner_hi = hi + thickness;
        inner_lo[axis] = hi[axis];
        inner_hi[axis] = lo[axis];
        box(lo - thickness, inner_hi).box(inner_lo, hi + thickness);
    }
    return *this;
}

namespace {

// Some drivers cannot be loaded more than a few dozen times in a process.
std::shared_ptr<const host::Device> shared_device;

struct CloseDevice : testing::Environment {
    void TearDown() override { shared_device.reset(); }
};
[[maybe_unused]] const testing::Environment* const close_device = testing::AddGlobalTestEnvironment(new CloseDevice);

lmb_camera camera_at(dvec3 eye, dvec3 target, dvec3 up) {
    lmb_camera camera{};
    std::copy_n(glm::value_ptr(glm::inverse(glm::lookAt(eye, target, up))), 16, camera.world_from_camera);
    return camera;
}

}  // namespace

lmb_camera look(dvec3 eye, dvec3 target, double fov_y_degrees) {
    lmb_camera camera = camera_at(eye, target, {0, 1, 0});
    camera.fov_y = static_cast<float>(glm::radians(fov_y_degrees));
    return camera;
}

lmb_camera look_down(double half_height, double x, double z) {
    lmb_camera camera = camera_at({x, 5, z}, {x, 0, z}, {0, 0, -1});
    camera.half_height = static_cast<float>(half_height);
    return camera;
}

lmb_material_desc lambertian(float albedo, float emission) {
    lmb_material_desc material = lmb_default_material();
    std::fill_n(material.base_color, 3, albedo);
    std::fill_n(material.emission, 3, emission);
    material.metallic = material.specular = 0.0f;
    material.double_sided = 1;
    return material;
}

lmb_light_desc sun(vec3 direction, float irradiance) {
    return {.struct_size = sizeof(lmb_light_desc),
            .type = LMB_LIGHT_SUN,
            .direction = {direction.x, direction.y, direction.z},
            .intensity = {irradiance, irradiance, irradiance}};
}

lmb_light_desc lamp(dvec3 position, float intensity) {
    return {.struct_size = sizeof(lmb_light_desc),
            .type = LMB_LIGHT_POINT,
            .position = {position.x, position.y, position.z},
            .intensity = {intensity, intensity, intensity}};
}

Rig::Rig(Rig& other, ivec2 size) {
    renderer.share(other.renderer);
    renderer.resize({static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y)});
}

Rig::Rig(ivec2 size, const host::Lend& lend) {
    if (!shared_device) shared_device = std::make_shared<host::Device>();
    renderer.attach(shared_device, lend);
    if (const char* tracer = std::getenv("LAMBENT_TEST_TRACER")) set("tracer", tracer);
    set("stream.background", "false");
    renderer.resize({static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y)});
    set("field.rays", "8192").set("path.cache_rays", "8192").set("field.probes", "32768").set("cache.cells", "131072");
    set("screen.rays", "8192").set("surfels.rays", "8192").set("surfels.pool", "4096");
}

void Rig::check(lmb_result result) {
    io::check(context(), result);
}

Rig& Rig::set(const char* option, const std::string& value) {
    check(context().set_option(option, value.c_str()));
    return *this;
}

Rig& Rig::preset(const char* name) {
    check(context().apply_preset(name));
    return *this;
}

lmb_texture Rig::texture(ivec2 size, std::vector<uint8_t> rgba, bool srgb, lmb_wrap wrap) {
    lmb_texture handle = 0;
    const glm::uvec2 sides = size;
    check(
        context().add_texture({sizeof(lmb_texture_desc), sides.x, sides.y, rgba.data(), srgb, 1, wrap, wrap}, handle));
    return handle;
}

lmb_mesh Rig::mesh(const Shape& shape, const lmb_material_desc& material, const char* name) {
    lmb_material added = 0;
    check(context().add_material(material, added));
    return mesh(shape, added, name);
}

lmb_mesh Rig::mesh(const Shape& shape, lmb_material material, const char* name) {
    auto part = lmb::make<lmb_mesh_part>();
    part.material = material;
    part.vertex_count = static_cast<uint32_t>(shape.positions.size());
    part.triangle_count = static_cast<uint32_t>(shape.indices.size() / 3);
    part.indices = shape.indices.data();
    part.positions = glm::value_ptr(shape.positions.at(0));
    if (!shape.uvs.empty()) part.uvs[0] = glm::value_ptr(shape.uvs[0]);
    lmb_mesh handle = 0;
    check(context().add_mesh(name, {&part, 1}, handle));
    return handle;
}

lmb_instance Rig::place(lmb_mesh mesh, const dmat4& transform) {
    lmb_instance handle = 0;
    check(context().add_instance(mesh, lmb::Matrix(glm::value_ptr(transform), 16), handle));
    return handle;
}

void Rig::move(lmb_instance instance, const dmat4& transform) {
    check(context().move_instance(instance, lmb::Matrix(glm::value_ptr(transform), 16)));
}

lmb_light Rig::light(const lmb_light_desc& desc) {
    lmb_light handle = 0;
    check(context().add_light(desc, handle));
    return handle;
}

void Rig::change(lmb_light light, const lmb_light_desc& desc) {
    check(context().set_light(light, desc));
}

void Rig::sky(float radiance) {
    check(context().set_sky({sizeof(lmb_sky_desc), {radiance, radiance, radiance}}));
}

Picture Rig::picture() const {
    const VkExtent2D extent = renderer.output().target().extent;
    return {io::Image::from_rgba(extent.width, extent.height, renderer.output().read_radiance())};
}

Picture Rig::draw(const lmb_camera& camera, int frames, float delta_s) {
    for (int i = 0; i < frames; ++i) renderer.draw(camera, delta_s);
    return picture();
}

Picture Rig::settle(const lmb_camera& camera) {
    renderer.settle(camera);
    return picture();
}

}  // namespace lambent::test
