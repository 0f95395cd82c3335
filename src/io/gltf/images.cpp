#include <atomic>
#include <future>
#include <thread>

#include "io/gltf/accessor.hpp"
#include "io/gltf/checked.hpp"
#include "io/gltf/container.hpp"
#include "io/gltf/import.hpp"

namespace lambent::io::gltf {
namespace {

Image8 read_image8(const Import& job, int index) {
    return with(job.file.images, index, "image", [&](const tinygltf::Image& source) {
        if (source.bufferView != absent) return decode_image8(view_bytes(job.file, source.bufferView));
        if (source.uri.empty()) refuse("it has neither a uri nor a bufferView");
        const Bytes bytes = read_uri(source.uri, job.folder);
        if (source.uri.starts_with("data:")) return decode_image8(bytes);
        return naming(source.uri, [&] { return decode_image8(bytes); });
    });
}

}  // namespace

// Decoding is most of the time that a textured model takes to load, so every core does it.
void read_images(Import& job) {
    std::vector<std::packaged_task<Image8()>> tasks;
    for (const int index : job.images.keys()) tasks.emplace_back([&job, index] { return read_image8(job, index); });

    std::atomic<size_t> next = 0;
    std::vector<std::jthread> workers(
        std::min<size_t>(std::max(std::thread::hardware_concurrency(), 1u), tasks.size()));
    for (std::jthread& worker : workers) {
        worker = std::jthread([&] {
            for (size_t i = next++; i < tasks.size(); i = next++) tasks[i]();
        });
    }
    workers.clear();
    // In order, so that the same file always gives the same refusal.
    for (auto& task : tasks) job.model.images.push_back(task.get_future().get());
}

}  // namespace lambent::io::gltf
