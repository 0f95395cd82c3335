#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "bench/driver.hpp"
#include "bench/ray_kinds.hpp"
#include "bench/report.hpp"

namespace lambent::bench {
namespace {

// The tracers take turns of this many batches, so that a drifting clock or a busy machine slows both alike.
constexpr uint32_t batches_per_turn = 20;

// Two correct tracers still differ on a ray that passes within rounding of a silhouette.
constexpr double min_agreement = 0.99;

// Lambent's two tracers, and the buffers that they work on.
class LambentTracer {
public:
    LambentTracer(host::Renderer& renderer, const glm::dvec3& origin, uint32_t ray_count, VkBufferUsageFlags ray_usage)
        : renderer_(renderer),
          rays_(renderer.device(), sizeof(lmb_ray) * ray_count, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | ray_usage),
          hits_(renderer.device(), sizeof(lmb_hit) * ray_count, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT),
          batch_{.rays = rays_.handle(),
                 .hits = hits_.handle(),
                 .count = ray_count,
                 .origin = {origin.x, origin.y, origin.z},
                 .ignore_alpha = 1} {}

    host::Buffer& rays() { return rays_; }
    std::vector<lmb_hit> hits() const { return hits_.download<lmb_hit>(); }

    // Traces the rays `batches` times, back to back, and returns each batch's milliseconds.
    std::vector<double> time(uint32_t batches, const char* tracer = "compute") {
        host::check(renderer_.context(), renderer_.context().set_option("tracer", tracer));
        for (uint32_t i = 0; i < batches; ++i) renderer_.trace(batch_);
        std::vector<double> milliseconds;
        for (const host::FrameStats& frame : renderer_.take_stats()) {
            for (const host::PassTime& pass : frame.passes) {
                if (pass.name == "scene/rays") milliseconds.push_back(pass.milliseconds);
            }
        }
        if (milliseconds.size() != batches) throw host::Error("a ray batch's statistics lack its tracing pass");
        return milliseconds;
    }

private:
    host::Renderer& renderer_;
    host::Buffer rays_;
    host::Buffer hits_;
    lmb_ray_batch batch_;
};

struct Race {
    const Session& session;
    Progress progress;
    LambentTracer& lambent;
    bool ray_query;
    std::optional<DriverTracer> driver;

    RayFigures run(const std::string& kind, const Rays& rays) {
        lambent.rays().upload(rays);
        take_turns(session.warmup);
        const Times times = take_turns(session.frames);
        const auto count = static_cast<double>(rays.size());
        const auto mrays = [&](const std::vector<double>& batches_ms) {
            return 1e-3 * count / host::quantile(batches_ms, 0.5);
        };

        const std::vector<lmb_hit> hits = lambent.hits();
        const auto hit_count =
            std::count_if(hits.begin(), hits.end(), [](const lmb_hit& hit) { return hit.t >= 0.0f; });
        RayFigures figures{kind, static_cast<double>(hit_count) / count, mrays(times.lambent_ms)};
        const auto rival = [&](const char* name, const std::vector<double>& batches_ms,
                               const std::vector<float>& distances) {
            const double agreeing = agreement(rays, hits, distances);
            if (agreeing < min_agreement) {
                throw host::Error(
                    fmt::format("Lambent and {} agree on only {:.2f}% of the {} rays", name, 100 * agreeing, kind));
            }
            return RayFigures::Driver{mrays(batches_ms), agreeing};
        };
        if (driver) figures.driver = rival("the driver", times.driver_ms, driver->distances());
        if (ray_query) {
            lambent.time(1, "ray_query");
            std::vector<float> distances;
            for (const lmb_hit& hit : lambent.hits()) distances.push_back(hit.t);
            figures.ray_query = rival("ray queries", times.ray_query_ms, distances);
        }
        return figures;
    }

private:
    struct Times {
        std::vector<double> lambent_ms;
        std::vector<double> driver_ms;
        std::vector<double> ray_query_ms;
    };

    Times take_turns(uint32_t batches) {
        const auto append = [](std::vector<double>& all, const std::vector<double>& more) {
            all.insert(all.end(), more.begin(), more.end());
        };
        Times times;
        while (batches > 0) {
            const uint32_t turn = std::min(batches, batches_per_turn);
            if (ray_query) append(times.ray_query_ms, lambent.time(turn, "ray_query"));
            append(times.lambent_ms, lambent.time(turn));
            if (driver) append(times.driver_ms, driver->time(turn));
            progress.advance(turn);
            batches -= turn;
        }
        return times;
    }
};

uint32_t count_rays(const Session& session, const host::Device& device) {
    const uint64_t count = uint64_t{session.size.width} * session.size.height;
    const uint64_t limit = device.physical().properties.limits.maxStorageBufferRange / sizeof(lmb_ray);
    if (count == 0 || count > limit) {
        io::refuse("a size of {}x{} makes {} rays, but {} takes from 1 to {} in a batch", session.size.width,
                   session.size.height, count, session.device_name, limit);
    }
    return static_cast<uint32_t>(count);
}

}  // namespace

Report time_rays(const Job& job) {
    DriverFeatures features;
    const Session session = open_session(job, {.extend = std::bind_front(&DriverFeatures::request, &features)});
    const host::Device& device = job.renderer.device();
    const uint32_t count = count_rays(session, device);
    const glm::dvec3 eye = glm::make_vec3(&job.camera.world_from_camera[12]);
    LambentTracer lambent(job.renderer, eye, count,
                          features.available() ? VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT : 0);

    // The other kinds start from what the camera sees.
    const Rays primary = camera_rays(job.camera, session.size);
    lambent.rays().upload(primary);
    lambent.time(1);
    const WorldTriangles triangles(job.models, eye);
    const std::vector<Contact> contacts = find_contacts(primary, lambent.hits(), triangles);
    if (contacts.empty()) io::refuse("the camera sees no surface for rays to start from");

    Race race{session, Progress(job, 3 * (uint64_t{session.warmup} + session.frames)), lambent,
              device.extras().ray_query != 0};
    if (features.available()) race.driver.emplace(device, triangles.all(), lambent.rays());
    const RayFigures figures[] = {race.run("camera", primary), race.run("probe", probe_rays(contacts, count)),
                                  race.run("diffuse", diffuse_rays(contacts, count))};
    return make_report(session, figures);
}

}  // namespace lambent::bench
