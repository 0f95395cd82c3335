#include "cli/shot/picture_files.hpp"

#include <fmt/core.h>

#include "io/image.hpp"

namespace lambent::cli {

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

PictureFiles::PictureFiles(std::filesystem::path pattern)
    : pattern_(std::move(pattern)),
      format_(io::check_image_output(frame_path(pattern_, 0)) == io::ImageFormat::png ? host::PixelFormat::display
                                                                                      : host::PixelFormat::radiance) {}

void PictureFiles::write(const host::OutputImage& image, uint32_t frame) const {
    const auto [width, height] = image.target().extent;
    if (format_ == host::PixelFormat::display) {
        io::write_png(frame_path(pattern_, frame), {width, height, image.read_display()});
    } else {
        io::write_image(frame_path(pattern_, frame), io::Image::from_rgba(width, height, image.read_radiance()));
    }
}

}  // namespace lambent::cli
