// Batches of rays through the library, and through Embree.
#pragma once

#include <embree3/rtcore.h>

#include <algorithm>
#include <random>

#include "host/buffer.hpp"
#include "rig.hpp"

namespace lambent::test {

class Tracing : public testing::Test {
protected:
    vec3 in_cube(float half_side) {
        std::uniform_real_distribution<float> coordinate(-half_side, half_side);
        return {coordinate(random), coordinate(random), coordinate(random)};
    }

    // Mostly small triangles, and some long thin ones that the builder splits.
    Shape soup(uint32_t triangles) {
        Shape shape;
        for (uint32_t i = 0; i < triangles; ++i) {
            const vec3 a = in_cube(2.0f);
            shape.positions.insert(shape.positions.end(), {a, a + in_cube(0.2f), a + in_cube(i % 16 ? 0.2f : 3.0f)});
            shape.indices.insert(shape.indices.end(), {3 * i, 3 * i + 1, 3 * i + 2});
        }
        return shape;
    }

    static lmb_ray ray(vec3 from, vec3 direction) {
        return {{from.x, from.y, from.z}, 0.0f, {direction.x, direction.y, direction.z}, 1e9f};
    }

    std::vector<lmb_hit> trace(const std::vector<lmb_ray>& rays, lmb_ray_batch batch = {}) {
        host::Buffer in(rig.renderer.device(), rays.size() * sizeof(lmb_ray), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
        const host::Buffer out(rig.renderer.device(), rays.size() * sizeof(lmb_hit),
                               VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
        in.upload(rays);
        batch.rays = in.handle();
        batch.hits = out.handle();
        batch.count = static_cast<uint32_t>(rays.size());
        rig.renderer.trace(batch);
        rig.renderer.take_stats();
        return out.download<lmb_hit>();
    }

    static double hit_share(const std::vector<lmb_hit>& hits) {
        const auto count = std::ranges::count_if(hits, [](const lmb_hit& hit) { return hit.instance != 0; });
        return static_cast<double>(count) / static_cast<double>(hits.size());
    }

    std::mt19937 random{7};
    Rig rig;
};

class Embree {
public:
    // Hits name it as `instance`; by default, instances count from 1.
    void add(const Shape& shape, const dmat4& transform, lmb_instance instance = 0) {
        RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
        auto* positions = static_cast<vec3*>(rtcSetNewGeometryBuffer(
            geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(vec3), shape.positions.size()));
        for (const vec3& position : shape.positions) *positions++ = transform * glm::dvec4(position, 1.0);
        std::ranges::copy(shape.indices,
                          static_cast<uint32_t*>(rtcSetNewGeometryBuffer(
                              geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 12, shape.indices.size() / 3)));
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene_.get(), geometry);
        rtcReleaseGeometry(geometry);
        instances_.push_back(instance != 0 ? instance : static_cast<lmb_instance>(instances_.size() + 1));
        mirrored_.push_back(glm::determinant(transform) < 0.0);
    }

    // Rounding decides a ray that meets an edge, so a few may differ.
    int count_disagreements(const std::vector<lmb_ray>& rays, const std::vector<lmb_hit>& hits) {
        rtcCommitScene(scene_.get());
        int count = 0;
        for (size_t i = 0; i < rays.size(); ++i) {
            const lmb_hit truth = trace(rays[i]);
            count += hits[i].instance != truth.instance || hits[i].triangle != truth.triangle ||
                     hits[i].front != truth.front || std::abs(hits[i].t - truth.t) > 1e-4f;
        }
        return count;
    }

private:
    lmb_hit trace(const lmb_ray& ray) const {
        const auto& [x, y, z] = ray.direction;
        RTCRayHit query{{ray.origin[0], ray.origin[1], ray.origin[2], ray.t_min, x, y, z, 0.0f, ray.t_max, ~0u},
                        {.geomID = RTC_INVALID_GEOMETRY_ID}};
        RTCIntersectContext context;
        rtcInitIntersectContext(&context);
        rtcIntersect1(scene_.get(), &context, &query);
        const RTCHit& hit = query.hit;
        if (hit.geomID == RTC_INVALID_GEOMETRY_ID) return {.t = -1.0f};
        const bool counter_clockwise = hit.Ng_x * x + hit.Ng_y * y + hit.Ng_z * z < 0.0f;
        return {query.ray.tfar, instances_[hit.geomID], hit.primID, counter_clockwise != mirrored_[hit.geomID]};
    }

    std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device_{rtcNewDevice("threads=1"), rtcReleaseDevice};
    std::unique_ptr<RTCSceneTy, void (*)(RTCScene)> scene_{rtcNewScene(device_.get()), rtcReleaseScene};
    std::vector<lmb_instance> instances_;
    std::vector<bool> mirrored_;
};

}  // namespace lambent::test
