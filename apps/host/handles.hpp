// Two idioms of Vulkan's C API, written once: owning a handle, and listing things in two calls.
#pragma once

#include <vulkan/vulkan_core.h>

#include <functional>
#include <utility>
#include <vector>

namespace lambent::host {

// Move-only owner of a Vulkan handle, which it converts to.
template <class Handle>
class Owned {
public:
    Owned() = default;

    // `destroy` is the handle's vkDestroy function, and `parent` the argument that it takes before the handle, if any.
    template <class Destroy, class... Parent>
    Owned(Handle handle, Destroy destroy, Parent... parent)
        : handle_(handle), destroy_([=] { destroy(parent..., handle, nullptr); }) {}

    Owned(Owned&& other) noexcept { *this = std::move(other); }
    Owned& operator=(Owned&& other) noexcept {
        std::swap(handle_, other.handle_);
        std::swap(destroy_, other.destroy_);
        return *this;
    }
    ~Owned() {
        if (destroy_) {
            destroy_();
        }
    }

    operator Handle() const { return handle_; }

private:
    Handle handle_ = VK_NULL_HANDLE;
    std::function<void()> destroy_;
};

// Calls `list(arguments..., &count, items)` for the count and again for the items. A failure lists nothing.
template <class Item, class List, class... Arguments>
std::vector<Item> enumerate(List list, Arguments... arguments) {
    uint32_t count = 0;
    list(arguments..., &count, nullptr);
    std::vector<Item> items(count);
    list(arguments..., &count, items.data());
    items.resize(count);
    return items;
}

}  // namespace lambent::host
