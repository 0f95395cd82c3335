#pragma once

#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>

#include "core/ranges.hpp"
#include "gpu/frame_slot.hpp"
#include "gpu/pass.hpp"
#include "gpu/pipelines.hpp"

namespace lambent::gpu {

// What the graphs on one device share.
struct Backend {
    Backend(const lmb_device_desc& desc, const lmb_device_extras& extras);

    Device device;
    Pipelines pipelines;
    Owned<VkSampler> linear_sampler;
    Owned<VkSampler> nearest_sampler;
    uint32_t frames_in_flight;
    NameIndex<Kernel, 1024> kernels{embedded_kernels()};
    uint64_t recordings = 0;
};

// Records passes and transfers into the host's command buffer, in the order written, with the barriers that their
// declared accesses need. Passes with no barrier between them overlap on the GPU, and are timed together under a joint
// name. Images stay in the general layout.
class Graph {
public:
    struct Access {
        const std::shared_ptr<Resource>& resource;
        bool write;
    };

    explicit Graph(std::shared_ptr<Backend> backend);
    Graph(const Graph&) = delete;
    Graph& operator=(const Graph&) = delete;
    ~Graph();

    const std::shared_ptr<Backend>& backend() const { return backend_; }
    const Device& device() const { return device_; }

    void begin_frame(VkCommandBuffer commands);
    void end_frame();
    // Forgets a frame that failed part of the way through.
    void abandon_frame();
    // The host promises that every recorded frame has finished.
    void retire_all();
    std::optional<FrameStats> pop_stats();

    // Passes and resources from here on count towards `account`.
    void charge(Account account);

    // Makes what follows wait for all that came before, and so overlap only with what comes after.
    void start_batch();

    Pass compute(std::string_view kernel_name);
    // Chooses the form of the kernels that trace, for the passes that follow.
    void use_ray_queries(bool on) { ray_queries_ = on; }
    // Records the barrier that a command needs, and times it under `name`.
    VkCommandBuffer begin_command(std::string_view name, std::span<const Access> accesses);

    // For kernels that include fence.glsl. Mesa 22's lavapipe takes a memory barrier for a control barrier, and drops
    // threads that pass more of them than the first does. Its atomics are sequentially consistent, so it needs none.
    Bundle fences() const {
        return {
            .constants = {{"NEEDS_FENCES", !std::string_view(device_.properties.deviceName).starts_with("llvmpipe")}}};
    }

    // Its contents are undefined.
    Buffer allocate(size_t bytes);
    // Other new resources hold zeros.
    template <class T>
    Buffer buffer(size_t count = 1) {
        Buffer made = allocate(std::max<size_t>(count, 1) * sizeof(T));
        clear(made);
        return made;
    }
    // An empty WorkList, followed by room for the items.
    template <class T>
    Buffer list(size_t capacity) {
        Buffer made = allocate(sizeof(WorkList) + capacity * sizeof(T));
        clear_list(made);
        return made;
    }
    Image image(const ImageDesc& desc);
    // Makes `target` start with `items`, replacing it if it is null or too small.
    template <class T>
    void assign(Buffer& target, const std::vector<T>& items) {
        const size_t bytes = std::max<size_t>(items.size(), 1) * sizeof(T);
        if (!target || target->bytes < bytes) target = allocate(bytes);
        if (!items.empty()) upload(target, std::as_bytes(std::span(items)));
    }
    // Makes `target` hold at least `count` items and keeps what it held. New room holds zeros.
    template <class T>
    void reserve(Buffer& target, size_t count) {
        grow(target, std::max<size_t>(count, 1) * sizeof(T));
    }
    // Writes `items` from index `first` on, and keeps what comes before them.
    template <class T>
    void append(Buffer& target, size_t first, std::span<const T> items) {
        reserve<T>(target, first + items.size());
        if (!items.empty()) upload(target, std::as_bytes(items), first * sizeof(T));
    }

    // Memory to fill before the frame ends, which overwrites these ranges of `target`, one after another.
    template <class T>
    std::span<T> scatter(const Buffer& target, std::span<const Range> ranges) {
        const std::span<std::byte> bytes = stage_ranges(target, ranges, sizeof(T));
        return {reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)};
    }
    // Memory to fill before the frame ends, which overwrites the start of a buffer or an image (or an area of it).
    std::span<std::byte> stage(const std::shared_ptr<Resource>& target, size_t bytes,
                               std::optional<VkRect2D> area = {});
    void upload(const Buffer& target, std::span<const std::byte> bytes, size_t offset = 0);
    template <class T>
    void set(const Buffer& target, const T& value) {
        upload(target, std::as_bytes(std::span(&value, 1)));
    }
    // Host memory, which a transfer keeps until its frame has finished.
    Buffer staging(size_t bytes);
    void copy(const Buffer& source, const Buffer& target, std::span<const VkBufferCopy> regions);
    void copy(const Buffer& source, const Image& target, std::span<const VkBufferImageCopy> regions);
    // Into the corner of an image that is no smaller. Neither may be a storage image.
    void copy(const Image& source, const Image& target);
    // Host memory that holds these bytes once this frame has finished.
    Buffer download(const Buffer& source, size_t offset, size_t bytes);
    void clear(const Buffer& target);
    // Empties the WorkList at the start of a buffer.
    void clear_list(const Buffer& list) { set(list, WorkList{.groups = {0, 1, 1}}); }

    // Calls `receive` with the buffer's contents as of the end of this frame, once that has finished. The copy waits
    // until then because a transfer between two passes keeps some GPUs from overlapping them.
    void read_back(const Buffer& source, std::function<void(const void*, FrameStats&)> receive);

    // Calls `action` once this frame has finished, in order with the calls of read_back.
    void on_completion(std::function<void()> action) {
        slot().on_completion([action = std::move(action)](FrameStats&) { action(); });
    }

    // Makes the host's image usable until the end of the frame. It may be lent again, with the same layouts.
    Image borrow(const lmb_image& image);

private:
    friend class Pass;
    // What each pass fills in, kept so that it need not allocate.
    struct Scratch {
        std::vector<Access> accesses;
        std::vector<VkDescriptorBufferInfo> buffers;
        std::vector<VkDescriptorImageInfo> images;
        std::vector<VkWriteDescriptorSet> writes;
    };
    struct Staging {
        Buffer buffer;
        uint64_t last_frame;
    };

    FrameSlot& slot() { return slots_[frame_ % slots_.size()]; }
    void grow(Buffer& target, size_t bytes);
    std::span<std::byte> stage_buffer(const Buffer& target, size_t bytes, size_t offset);
    std::span<std::byte> stage_ranges(const Buffer& target, std::span<const Range> ranges, size_t item_bytes);
    VkSampler sampler_for(VkFormat format) const;
    void synchronise(std::span<const Access> accesses, std::string_view pass = {});
    void begin_transfer(const std::shared_ptr<Resource>& resource, bool write);
    void note_pass(std::string_view name);
    void stop_timer();
    void barrier(VkPipelineStageFlags after, VkPipelineStageFlags before, std::string_view next_pass = {});
    void record_barrier(VkPipelineStageFlags after, VkPipelineStageFlags before) const;
    void change_layout(VkImage image, VkImageLayout from, VkImageLayout to,
                       VkImageAspectFlags aspects = VK_IMAGE_ASPECT_COLOR_BIT) const;
    void retire(FrameSlot& slot);

    std::shared_ptr<Backend> backend_;
    Device& device_;
    VkPipelineStageFlags own_stages_;
    std::vector<Staging> stagings_;
    std::vector<FrameSlot> slots_;
    std::deque<FrameStats> finished_;
    std::vector<lmb_image> borrowed_;
    std::vector<std::pair<Buffer, Buffer>> readbacks_;  // source and target
    VkCommandBuffer commands_ = nullptr;
    uint64_t frame_ = 0;
    uint64_t epoch_ = 1;      // counts barriers
    uint64_t recording_ = 0;  // numbers this frame among all of the backend's
    Scratch scratch_;
    Account account_ = Account::base;
    bool ray_queries_ = false;
    bool untimed_transfers_ = false;
    std::string untimed_passes_;
    std::unordered_set<std::string> pass_names_;  // that statistics point to
};

}  // namespace lambent::gpu
