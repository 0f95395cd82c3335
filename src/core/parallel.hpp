#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <future>
#include <thread>
#include <vector>

namespace lambent {

// Calls work(i) for i in [0, count) on the CPU's threads, handing the items out in order.
template <class Work>
void parallel_for(size_t count, const Work& work) {
    std::atomic<size_t> next = 0;
    const auto drain = [&] {
        for (size_t i = next++; i < count; i = next++) work(i);
    };
    std::vector<std::future<void>> helpers;
    const size_t threads = std::min<size_t>(std::thread::hardware_concurrency(), count);
    for (size_t i = 1; i < threads; ++i) helpers.push_back(std::async(std::launch::async, drain));
    drain();
    for (auto& helper : helpers) helper.get();
}

}  // namespace lambent
