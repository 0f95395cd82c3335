#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <future>
#include <thread>
#include <vector>

namespace lambent {

inline thread_local bool is_background_thread = false;

// Calls work(i) for i in [0, count) on the CPU's threads, handing the items out in order.
template <class Work>
void parallel_for(size_t count, const Work& work) {
    std::atomic<size_t> next = 0;
    const auto drain = [&] {
        for (size_t i = next++; i < count; i = next++) work(i);
    };
    std::vector<std::future<void>> helpers;
    const size_t threads = is_background_thread ? 1 : std::min<size_t>(std::thread::hardware_concurrency(), count);
    for (size_t i = 1; i < threads; ++i) helpers.push_back(std::async(std::launch::async, drain));
    drain();
    for (auto& helper : helpers) helper.get();
}

// Starts `work` on one thread of its own, which leaves the other cores to the host. Unless `background`, it runs when
// its result is asked for.
template <class Work>
auto start_job(bool background, Work work) {
    return std::async(background ? std::launch::async : std::launch::deferred,
                      [background, held = std::move(work)]() mutable {
                          is_background_thread = background;
                          return Work(std::move(held))();  // frees what it holds on this thread too
                      });
}

// Whether a job's thread is still at work.
template <class T>
bool is_running(const std::future<T>& job) {
    return job.valid() && job.wait_for(std::chrono::seconds(0)) == std::future_status::timeout;
}

}  // namespace lambent
