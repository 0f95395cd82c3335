#include "compare/regions.hpp"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <numeric>

#include "bench/ray_kinds.hpp"
#include "host/buffer.hpp"

namespace lambent::compare {
namespace {

constexpr size_t rays_per_batch = 1 << 20;
constexpr int max_backs_passed = 16;

struct Seen {
    std::string name;
    bool double_sided = false;
    size_t pixels = 0;
    int8_t rank = -1;
};

// The materials that hits have met.
class Palette {
public:
    explicit Palette(std::span<const io::PlacedModel* const> models) {
        for (const io::PlacedModel* placed : models) {
            const io::Model& model = placed->model();
            for (size_t i = 0; i < model.instances.size(); ++i) {
                meshes_[placed->instances()[i]] = {&model, &model.meshes[model.instances[i].mesh]};
            }
        }
    }

    Seen& at(const lmb_hit& hit) {
        const auto [model, mesh] = meshes_.at(hit.instance);
        auto part = mesh->parts.begin();
        for (size_t index = size_t{3} * hit.triangle; index >= part->indices.size(); ++part) {
            index -= part->indices.size();
        }
        const std::optional<uint32_t> number = part->material;
        const auto [entry, is_new] = seen_.try_emplace({model, number}, Seen{"no material"});
        if (is_new && number) {
            const io::Material& material = model->materials[*number];
            entry->second = {material.name.empty() ? fmt::format("material {}", *number) : material.name,
                             material.desc.double_sided != 0};
        }
        return entry->second;
    }

    std::vector<Seen*> largest_first() {
        std::vector<Seen*> all;
        for (auto& entry : seen_) {
            if (entry.second.pixels > 0) all.push_back(&entry.second);
        }
        std::ranges::stable_sort(all, std::greater(), &Seen::pixels);
        return all;
    }

private:
    std::map<lmb_instance, std::pair<const io::Model*, const io::Mesh*>> meshes_;
    std::map<std::pair<const io::Model*, std::optional<uint32_t>>, Seen> seen_;
};

std::vector<lmb_hit> trace_all(host::Renderer& renderer, const lmb_camera& camera, std::span<const lmb_ray> rays) {
    const double* eye = &camera.world_from_camera[12];
    std::vector<lmb_hit> hits(rays.size());
    for (size_t first = 0; first < rays.size(); first += rays_per_batch) {
        const size_t count = std::min(rays.size() - first, rays_per_batch);
        host::Buffer in(renderer.device(), sizeof(lmb_ray) * count, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
        const host::Buffer out(renderer.device(), sizeof(lmb_hit) * count, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
        in.upload(std::as_bytes(rays.subspan(first, count)));
        renderer.trace({.rays = in.handle(),
                        .hits = out.handle(),
                        .count = static_cast<uint32_t>(count),
                        .origin = {eye[0], eye[1], eye[2]}});
        renderer.finish();
        out.download(std::as_writable_bytes(std::span(hits).subspan(first, count)));
    }
    return hits;
}

bench::Rays clipped_camera_rays(const lmb_camera& camera, VkExtent2D size) {
    const glm::vec3 forward = -glm::normalize(glm::make_vec3(&camera.world_from_camera[8]));
    bench::Rays rays = bench::camera_rays(camera, size);
    for (lmb_ray& ray : rays) {
        const float depth_per_m = glm::dot(glm::make_vec3(ray.direction), forward);
        ray.t_min = camera.near_clip / depth_per_m;
        if (camera.far_clip > 0.0f) ray.t_max = camera.far_clip / depth_per_m;
    }
    return rays;
}

}  // namespace

std::vector<bool> Regions::mask(size_t material) const {
    std::vector<bool> shows(pixels.size());
    for (size_t i = 0; i < pixels.size(); ++i) shows[i] = std::cmp_equal(pixels[i], material);
    return shows;
}

Regions find_regions(host::Renderer& renderer, std::span<const io::PlacedModel* const> models, const lmb_camera& camera,
                     VkExtent2D size, bool culls) {
    Palette palette(models);
    bench::Rays rays = clipped_camera_rays(camera, size);
    std::vector<const Seen*> shown(rays.size());
    std::vector<size_t> pixels(rays.size());  // of each ray that is still under way
    std::iota(pixels.begin(), pixels.end(), 0);
    for (int backs = 0; backs <= max_backs_passed && !rays.empty(); ++backs) {
        const std::vector<lmb_hit> hits = trace_all(renderer, camera, rays);
        size_t going_on = 0;
        for (size_t i = 0; i < hits.size(); ++i) {
            if (hits[i].t < 0.0f) continue;
            Seen& material = palette.at(hits[i]);
            if (culls && hits[i].front == 0 && !material.double_sided) {
                rays[i].t_min = hits[i].t * 1.00001f;  // past rounding
                rays[going_on] = rays[i];
                pixels[going_on++] = pixels[i];
            } else {
                ++material.pixels;
                shown[pixels[i]] = &material;
            }
        }
        rays.resize(going_on);
    }

    Regions regions;
    for (Seen* material : palette.largest_first()) {
        if (regions.materials.size() == Regions::max_materials) break;
        material->rank = static_cast<int8_t>(regions.materials.size());
        regions.materials.push_back(
            {material->name, static_cast<double>(material->pixels) / static_cast<double>(shown.size())});
    }
    for (const Seen* material : shown) regions.pixels.push_back(material != nullptr ? material->rank : int8_t{-1});
    return regions;
}

}  // namespace lambent::compare
