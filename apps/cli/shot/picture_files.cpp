#include "cli/shot/picture_files.hpp"

#include <fmt/core.h>

#include <thread>

#include "cli/shot/interruption.hpp"
#include "io/error.hpp"
#include "io/file.hpp"
#include "io/image.hpp"

namespace lambent::cli {
namespace {

constexpr size_t max_pending_pixels = size_t{1} << 26;

}  // namespace

std::filesystem::path frame_path(const std::filesystem::path& pattern, uint32_t frame) {
    std::string name = pattern.filename().string();
    for (int digits = 0; digits <= 9; ++digits) {
        const std::string field = digits == 0 ? "%d" : fmt::format("%0{}d", digits);
        if (const size_t at = name.find(field); at != std::string::npos) {
            return pattern.parent_path() / name.replace(at, field.size(), fmt::format("{:0{}}", frame, digits));
        }
    }
    return pattern;
}

std::filesystem::path free_path(const std::filesystem::path& pattern) {
    uint32_t number = 1;
    while (exists(frame_path(pattern, number))) ++number;
    return frame_path(pattern, number);
}

PictureFiles::PictureFiles(std::filesystem::path pattern)
    : pattern_(std::move(pattern)),
      format_(io::check_image_output(frame_path(pattern_, 0)) == io::ImageFormat::png ? host::PixelFormat::display
                                                                                      : host::PixelFormat::radiance) {}

bool PictureFiles::holds(uint32_t frame, VkExtent2D size) const {
    const std::filesystem::path path = frame_path(pattern_, frame);
    const auto size_of = [](const auto& image) { return VkExtent2D{image.width, image.height}; };
    VkExtent2D found{};
    try {
        found = format_ == host::PixelFormat::display ? size_of(io::decode_image8(io::read_file(path)))
                                                      : size_of(io::read_image(path));
    } catch (const io::InputError&) {
        return false;
    }
    if (found.width == size.width && found.height == size.height) return true;
    io::refuse("{} is {}x{}, not {}x{}: it belongs to another sequence", path.string(), found.width, found.height,
               size.width, size.height);
}

void PictureFiles::add(const host::OutputImage& image, uint32_t frame) {
    const auto [width, height] = image.target().extent;
    const std::filesystem::path path = frame_path(pattern_, frame);
    if (format_ == host::PixelFormat::display) {
        pending_.push_back(
            {path, std::async(std::launch::async, io::png_file, io::Image8{width, height, image.read_display()})});
    } else {
        pending_.push_back({path, std::async(std::launch::async, io::image_file, path,
                                             io::Image::from_rgba(width, height, image.read_radiance()))});
    }
    const size_t room = std::min<size_t>(std::thread::hardware_concurrency() / 2, max_pending_pixels / width / height);
    while (pending_.size() > room) write_oldest();
}

void PictureFiles::write_oldest() {
    const io::Bytes bytes = pending_.front().bytes.get();
    Interruption::defer([&] { io::write_file(pending_.front().path, bytes); });
    pending_.pop_front();
}

void PictureFiles::finish() {
    while (!pending_.empty()) write_oldest();
}

void PictureFiles::write(const host::OutputImage& image) {
    add(image, 0);
    finish();
}

}  // namespace lambent::cli
