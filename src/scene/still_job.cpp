#include "scene/still_job.hpp"

#include "core/parallel.hpp"

namespace lambent::scene {

StillJob::StillJob(const Scene& scene, const glm::dvec3& origin, bool background)
    : background_(background),
      job_(start_job(background, [snapshot = Snapshot(scene, origin)] { return build_still(snapshot); })) {}

bool StillJob::advance(gpu::Graph& graph, size_t bytes) {
    if (is_running(job_) || is_running(freeing_)) return false;
    if (freeing_.valid()) return true;
    if (job_.valid()) {
        build_ = job_.get();
        layout = std::move(build_.layout);
        node_count = build_.nodes.end();
        leaf_count = build_.leaves.end();
        graph.reserve<BvhNode>(nodes, node_count);
        graph.reserve<BvhTriangle>(leaves, leaf_count);
        graph.reserve<Instance>(instances, build_.records.size());
    }
    // The three arrays are sent as if they were one.
    const size_t limit = background_ ? sent_bytes_ + bytes : std::numeric_limits<size_t>::max();
    size_t start = 0;
    const auto send = [&](const gpu::Buffer& target, const auto& items) {
        const std::span<const std::byte> all = std::as_bytes(std::span(items));
        const size_t end = std::min(start + all.size(), limit);
        if (sent_bytes_ >= start && sent_bytes_ < end) {
            graph.upload(target, all.subspan(sent_bytes_ - start, end - sent_bytes_), sent_bytes_ - start);
            sent_bytes_ = end;
        }
        start += all.size();
    };
    send(nodes, build_.nodes.items);
    send(leaves, build_.leaves.items);
    send(instances, build_.records);
    if (!background_ || sent_bytes_ < start) return sent_bytes_ == start;
    // Giving back hundreds of megabytes takes longer than a frame.
    freeing_ = start_job(true, [sent = std::move(build_)] {});
    return false;
}

}  // namespace lambent::scene
