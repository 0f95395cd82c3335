#pragma once

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include "gpu/kernel.hpp"
#include "gpu/resource.hpp"

namespace lambent::gpu {

class Graph;

// Named resources and constants that many kernels share, such as the scene. A kernel takes the ones it declares.
struct Bundle {
    struct Entry {
        std::string_view name;
        std::shared_ptr<Resource> resource;
        bool write = false;
    };
    std::vector<Entry> resources;
    std::vector<std::pair<std::string_view, uint32_t>> constants;

    uint32_t constant(std::string_view name) const {
        const auto found =
            std::find_if(constants.begin(), constants.end(), [&](const auto& each) { return each.first == name; });
        return found == constants.end() ? 0 : found->second;
    }
    const std::shared_ptr<Resource>& resource(std::string_view name) const {
        return resources.at(std::ranges::find(resources, name, &Entry::name) - resources.begin()).resource;
    }
    void add(std::initializer_list<Entry> entries) { resources.insert(resources.end(), entries); }
};

// One dispatch. It says what it reads and writes, by the names in the shader; the graph derives the barriers.
class Pass {
public:
    Pass(Graph& graph, const Kernel& kernel);

    Pass& read(std::string_view name, const std::shared_ptr<Resource>& resource);
    // Writes, and perhaps reads too.
    Pass& write(std::string_view name, const std::shared_ptr<Resource>& resource);
    Pass& use(const Bundle& bundle);
    template <class T>
    Pass& params(const T& value) {
        const auto bytes = std::as_bytes(std::span(&value, 1));
        push_.assign(bytes.begin(), bytes.end());
        return *this;
    }

    // The extent counts threads; the shader owns its group size.
    void dispatch(uvec2 threads);
    void dispatch(uint threads) { dispatch(uvec2(threads, 1)); }
    // Runs the groups that the WorkList at the start of `list` asks for.
    void dispatch_over(const Buffer& list);
    // Only makes the pipeline, so that its first dispatch does not wait for the compiler.
    void compile();

private:
    // False if the kernel has no such binding.
    bool bind(const Bundle::Entry& entry);
    void bind_required(const Bundle::Entry& entry);
    void prepare(const Buffer& arguments);

    Graph& graph_;
    const Kernel& kernel_;
    std::vector<std::shared_ptr<Resource>> bound_;  // for each of the kernel's bindings
    std::vector<uint32_t> constants_;               // for each of the kernel's constants
    std::vector<std::byte> push_;
};

}  // namespace lambent::gpu
