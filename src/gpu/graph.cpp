#include "gpu/graph.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "core/error.hpp"

namespace lambent::gpu {
namespace {

constexpr VkPipelineStageFlags compute_stages =
    VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT | VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT;
constexpr VkPipelineStageFlags all_stages = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
constexpr VkAccessFlags any_access = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
constexpr size_t max_inline_upload = 65536;  // vkCmdUpdateBuffer's limit
constexpr size_t max_reused_staging = size_t{16} << 20;
constexpr uint64_t staging_idle_frames = 32;
constexpr size_t max_kept_stats = 64;

std::filesystem::path utf8_path(const char* text) {
    return text ? std::filesystem::path(reinterpret_cast<const char8_t*>(text)) : std::filesystem::path();
}

Owned<VkSampler> make_sampler(const Device& device, VkFilter filter) {
    const VkSamplerCreateInfo info{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                   .magFilter = filter,
                                   .minFilter = filter,
                                   .addressModeU = VK_SAMPLER_ADDRESS_MODE_REPEAT,
                                   .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE};
    return {device, device.CreateSampler, device.DestroySampler, info, "creating a sampler"};
}

VkImageAspectFlags aspects_of(VkFormat format) {
    if (format >= VK_FORMAT_D16_UNORM && format <= VK_FORMAT_D32_SFLOAT) return VK_IMAGE_ASPECT_DEPTH_BIT;
    const bool with_stencil = format >= VK_FORMAT_D16_UNORM_S8_UINT && format <= VK_FORMAT_D32_SFLOAT_S8_UINT;
    return with_stencil ? VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
}

}  // namespace

Backend::Backend(const lmb_device_desc& desc, const lmb_device_extras& extras)
    : device(desc, extras),
      pipelines(device, utf8_path(desc.pipeline_cache_path)),
      linear_sampler(make_sampler(device, VK_FILTER_LINEAR)),
      nearest_sampler(make_sampler(device, VK_FILTER_NEAREST)),
      frames_in_flight(desc.frames_in_flight) {
    require(frames_in_flight >= 1 && frames_in_flight <= 8, "frames_in_flight is {}, but must be 1 to 8",
            frames_in_flight);
}

Graph::Graph(std::shared_ptr<Backend> backend)
    : backend_(std::move(backend)), device_(backend_->device), own_stages_(compute_stages) {
    if (device_.extras.ray_query) own_stages_ |= VK_PIPELINE_STAGE_ACCELERATION_STRUCTURE_BUILD_BIT_KHR;
    for (uint32_t i = 0; i < backend_->frames_in_flight; ++i) slots_.emplace_back(device_);
}

// Other graphs keep the device, and may be idle.
Graph::~Graph() {
    slots_.clear();
    device_.heap.free_spares();
}

void Graph::begin_frame(VkCommandBuffer commands) {
    retire(slot());
    std::erase_if(stagings_, [&](const Staging& held) { return held.last_frame + staging_idle_frames < frame_; });
    commands_ = commands;
    recording_ = ++backend_->recordings;
    account_ = Account::base;
    barrier(all_stages, own_stages_);
    slot().begin(commands, frame_);
}

void Graph::end_frame() {
    for (const auto& [source, target] : readbacks_)
        copy(source, target, std::array{VkBufferCopy{.size = source->bytes}});
    readbacks_.clear();
    for (const lmb_image& image : borrowed_)
        change_layout(image.image, VK_IMAGE_LAYOUT_GENERAL, image.layout_after, aspects_of(image.format));
    borrowed_.clear();
    barrier(own_stages_, all_stages | VK_PIPELINE_STAGE_HOST_BIT);
    const uint64_t gi_bytes = device_.allocated_bytes[static_cast<int>(Account::gi)];
    const uint64_t bytes = device_.allocated_bytes[static_cast<int>(Account::base)] + gi_bytes;
    slot().on_completion([=](FrameStats& stats) {
        stats.memory_bytes = bytes;
        stats.gi_memory_bytes = gi_bytes;
    });
    device_.heap.end_frame();
    ++frame_;
}

void Graph::abandon_frame() {
    readbacks_.clear();
    borrowed_.clear();
    untimed_passes_.clear();
    untimed_transfers_ = false;
    slot().discard();
}

void Graph::retire(FrameSlot& slot) {
    if (!slot.in_flight()) return;
    finished_.push_back(slot.retire());
    if (finished_.size() > max_kept_stats) finished_.pop_front();
}

void Graph::retire_all() {
    for (size_t i = 0; i < slots_.size(); ++i) retire(slots_[(frame_ + i) % slots_.size()]);
    device_.heap.free_spares();
}

std::optional<FrameStats> Graph::pop_stats() {
    if (finished_.empty()) return std::nullopt;
    FrameStats stats = std::move(finished_.front());
    finished_.pop_front();
    return stats;
}

void Graph::charge(Account account) {
    // Work that overlapped could not be told apart.
    if (untimed_transfers_ || !untimed_passes_.empty()) start_batch();
    account_ = account;
}

void Graph::start_batch() {
    barrier(own_stages_, own_stages_);
}

Pass Graph::compute(std::string_view kernel_name) {
    const Kernel* kernel = backend_->kernels.find(kernel_name);
    if (!kernel) fail(LMB_ERROR_INTERNAL, "there is no kernel '{}'", kernel_name);
    return {*this, ray_queries_ && kernel->with_ray_query ? *kernel->with_ray_query : *kernel};
}

VkCommandBuffer Graph::begin_command(std::string_view name, std::span<const Access> accesses) {
    synchronise(accesses, name);
    note_pass(name);
    return commands_;
}

Buffer Graph::allocate(size_t bytes) {
    return std::make_shared<Resource>(device_, account_, bytes, Resource::Memory::device);
}

void Graph::grow(Buffer& target, size_t bytes) {
    if (target && target->bytes >= bytes) return;
    // What has grown once is likely to again, but spare room must not put it past a limit. Sizes stay whole texels.
    const size_t limit = device_.properties.limits.maxStorageBufferRange - sizeof(uvec4);
    const size_t roomy = bytes + (target ? bytes / 4 : 0);
    const size_t size = bytes <= limit ? std::min(roomy, limit) : roomy;
    const Buffer old = std::exchange(target, buffer<uvec4>((size - 1) / sizeof(uvec4) + 1));
    if (old) copy(old, target, std::array{VkBufferCopy{.size = old->bytes}});
}

void Graph::copy(const Buffer& source, const Buffer& target, std::span<const VkBufferCopy> regions) {
    synchronise(std::array<Access, 2>{{{source, false}, {target, true}}});
    untimed_transfers_ = true;
    device_.CmdCopyBuffer(commands_, source->buffer, target->buffer, static_cast<uint32_t>(regions.size()),
                          regions.data());
}

void Graph::copy(const Buffer& source, const Image& target, std::span<const VkBufferImageCopy> regions) {
    synchronise(std::array<Access, 2>{{{source, false}, {target, true}}});
    untimed_transfers_ = true;
    constexpr VkImageLayout layout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    change_layout(target->image, VK_IMAGE_LAYOUT_GENERAL, layout);
    device_.CmdCopyBufferToImage(commands_, source->buffer, target->image, layout,
                                 static_cast<uint32_t>(regions.size()), regions.data());
    change_layout(target->image, layout, VK_IMAGE_LAYOUT_GENERAL);
}

void Graph::copy(const Image& source, const Image& target) {
    synchronise(std::array<Access, 2>{{{source, true}, {target, true}}});
    untimed_transfers_ = true;
    constexpr VkImageLayout from = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, to = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    const VkImageSubresourceLayers layers{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, std::max(source->shape.layers, 1u)};
    const VkImageCopy region{layers, {}, layers, {}, {source->shape.size.x, source->shape.size.y, 1}};
    change_layout(source->image, VK_IMAGE_LAYOUT_GENERAL, from);
    change_layout(target->image, VK_IMAGE_LAYOUT_GENERAL, to);
    device_.CmdCopyImage(commands_, source->image, from, target->image, to, 1, &region);
    change_layout(source->image, from, VK_IMAGE_LAYOUT_GENERAL);
    change_layout(target->image, to, VK_IMAGE_LAYOUT_GENERAL);
}

Image Graph::image(const ImageDesc& desc) {
    auto made = std::make_shared<Resource>(device_, account_, desc);
    change_layout(made->image, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
    begin_transfer(made, true);
    const VkClearColorValue zero{};
    device_.CmdClearColorImage(commands_, made->image, VK_IMAGE_LAYOUT_GENERAL, &zero, 1, &whole_image);
    return made;
}

Image Graph::borrow(const lmb_image& image) {
    if (std::ranges::count(borrowed_, image.image, &lmb_image::image) == 0) {
        change_layout(image.image, image.layout_before, VK_IMAGE_LAYOUT_GENERAL, aspects_of(image.format));
        borrowed_.push_back(image);
    }
    return std::make_shared<Resource>(image);
}

void Graph::upload(const Buffer& target, std::span<const std::byte> bytes, size_t offset) {
    if (bytes.size() > max_inline_upload) {
        std::ranges::copy(bytes, stage_buffer(target, bytes.size(), offset).begin());
        return;
    }
    begin_transfer(target, true);
    device_.CmdUpdateBuffer(commands_, target->buffer, offset, bytes.size(), bytes.data());
}

// It is reused while transfers of about that size keep coming: allocating costs more than a whole frame's recording.
Buffer Graph::staging(size_t bytes) {
    const bool reusable = bytes <= max_reused_staging;
    if (reusable) bytes = std::bit_ceil(bytes);
    const auto spare = std::ranges::find_if(
        stagings_, [&](const Staging& held) { return held.buffer.use_count() == 1 && held.buffer->bytes == bytes; });
    Buffer found;
    if (spare != stagings_.end()) {
        spare->last_frame = frame_;
        found = spare->buffer;
    } else {
        found = std::make_shared<Resource>(device_, account_, bytes, Resource::Memory::host);
        if (reusable) stagings_.push_back({found, frame_});
    }
    return found;
}

std::span<std::byte> Graph::stage_buffer(const Buffer& target, size_t bytes, size_t offset) {
    const Buffer source = staging(bytes);
    copy(source, target, std::array{VkBufferCopy{.dstOffset = offset, .size = bytes}});
    return {static_cast<std::byte*>(source->mapped), bytes};
}

std::span<std::byte> Graph::stage_ranges(const Buffer& target, std::span<const Range> ranges, size_t item_bytes) {
    std::vector<VkBufferCopy> regions;
    size_t bytes = 0;
    for (const Range& range : ranges) {
        if (range.count == 0) continue;
        const size_t offset = range.first * item_bytes;
        if (regions.empty() || regions.back().dstOffset + regions.back().size != offset)
            regions.push_back({bytes, offset, 0});
        regions.back().size += range.count * item_bytes;
        bytes += range.count * item_bytes;
    }
    if (bytes == 0) return {};
    const Buffer source = staging(bytes);
    copy(source, target, regions);
    return {static_cast<std::byte*>(source->mapped), bytes};
}

std::span<std::byte> Graph::stage(const std::shared_ptr<Resource>& target, size_t bytes, std::optional<VkRect2D> area) {
    if (target->buffer) return stage_buffer(target, bytes, 0);
    const Buffer source = staging(bytes);
    const ImageDesc& shape = target->shape;
    const auto [offset, extent] = area.value_or(VkRect2D{{}, {shape.size.x, shape.size.y}});
    const VkBufferImageCopy region{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, std::max(shape.layers, 1u)},
                                   .imageOffset = {offset.x, offset.y, 0},
                                   .imageExtent = {extent.width, extent.height, 1}};
    copy(source, target, std::array{region});
    return {static_cast<std::byte*>(source->mapped), bytes};
}

void Graph::clear(const Buffer& target) {
    begin_transfer(target, true);
    device_.CmdFillBuffer(commands_, target->buffer, 0, VK_WHOLE_SIZE, 0);
}

Buffer Graph::download(const Buffer& source, size_t offset, size_t bytes) {
    Buffer target = staging(bytes);
    copy(source, target, std::array{VkBufferCopy{.srcOffset = offset, .size = bytes}});
    return target;
}

void Graph::read_back(const Buffer& source, std::function<void(const void*, FrameStats&)> receive) {
    const Buffer held = readbacks_.emplace_back(source, staging(source->bytes)).second;
    slot().on_completion([held, receive = std::move(receive)](FrameStats& stats) { receive(held->mapped, stats); });
}

// Vulkan guarantees linear filtering only for some formats.
VkSampler Graph::sampler_for(VkFormat format) const {
    const bool filterable = format == VK_FORMAT_R8G8B8A8_UNORM || format == VK_FORMAT_R8G8B8A8_SRGB ||
                            format == VK_FORMAT_R16G16B16A16_SFLOAT;
    return filterable ? *backend_->linear_sampler : *backend_->nearest_sampler;
}

void Graph::synchronise(std::span<const Access> accesses, std::string_view pass) {
    const bool hazard = std::ranges::any_of(accesses, [&](const Access& access) {
        return access.resource->write_epoch == epoch_ || (access.write && access.resource->read_epoch == epoch_);
    });
    if (hazard) barrier(own_stages_, own_stages_, pass);
    for (const Access& access : accesses) {
        (access.write ? access.resource->write_epoch : access.resource->read_epoch) = epoch_;
        if (std::exchange(access.resource->kept_for, recording_) != recording_) slot().keep(access.resource);
    }
}

void Graph::begin_transfer(const std::shared_ptr<Resource>& resource, bool write) {
    const Access access{resource, write};
    synchronise({&access, 1});
    untimed_transfers_ = true;
}

void Graph::note_pass(std::string_view name) {
    if (untimed_passes_.ends_with(name)) return;
    if (!untimed_passes_.empty()) untimed_passes_ += " + ";
    untimed_passes_ += name;
}

void Graph::stop_timer() {
    if (std::exchange(untimed_transfers_, false) && untimed_passes_.empty()) note_pass("transfers");
    if (untimed_passes_.empty()) return;
    slot().timestamp(pass_names_.insert(untimed_passes_).first->c_str(), account_);
    untimed_passes_.clear();
}

void Graph::barrier(VkPipelineStageFlags after, VkPipelineStageFlags before, std::string_view next_pass) {
    // Timestamps take time too, and a kernel that runs again and again is reported as one sum.
    if (next_pass.empty() || next_pass != untimed_passes_) stop_timer();
    record_barrier(after, before);
    ++epoch_;
}

void Graph::record_barrier(VkPipelineStageFlags after, VkPipelineStageFlags before) const {
    const VkMemoryBarrier memory{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT, any_access};
    device_.CmdPipelineBarrier(commands_, after, before, 0, 1, &memory, 0, nullptr, 0, nullptr);
}

void Graph::change_layout(VkImage image, VkImageLayout from, VkImageLayout to, VkImageAspectFlags aspects) const {
    if (from == to) return;  // a host's image, which the barriers at the ends of the frame cover
    const VkImageMemoryBarrier change{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                      .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                      .dstAccessMask = any_access,
                                      .oldLayout = from,
                                      .newLayout = to,
                                      .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                      .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                      .image = image,
                                      .subresourceRange = {aspects, 0, 1, 0, VK_REMAINING_ARRAY_LAYERS}};
    device_.CmdPipelineBarrier(commands_, all_stages, all_stages, 0, 0, nullptr, 0, nullptr, 1, &change);
}

}  // namespace lambent::gpu
