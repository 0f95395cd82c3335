// Where a shot's pictures go.
#pragma once

#include <deque>
#include <filesystem>
#include <future>

#include "host/output_image.hpp"
#include "io/file.hpp"

namespace lambent::cli {

// Puts the frame's number in place of a %d or %0Nd in the file's name. Other names are left as they are.
std::filesystem::path frame_path(const std::filesystem::path& pattern, uint32_t frame);
// The first of those paths, counting from 1, at which there is nothing yet. The pattern must hold a number.
std::filesystem::path free_path(const std::filesystem::path& pattern);

class PictureFiles {
public:
    // Refuses an unknown format, or a place that cannot be written.
    explicit PictureFiles(std::filesystem::path pattern);

    // Whether each frame has a file of its own.
    bool numbered() const { return frame_path(pattern_, 0) != pattern_; }
    // What the image to be written must be made with.
    host::PixelFormat format() const { return format_; }

    // Whether the frame's file is there and whole. Refuses one of another size.
    bool holds(uint32_t frame, VkExtent2D size) const;

    // Waits for the GPU. Compressing a picture takes far longer than drawing it, so that goes on beside the next
    // frames, and the files follow in order. An interruption waits for the one being written, so that no part of one is
    // left.
    void add(const host::OutputImage& image, uint32_t frame);
    // Writes the files that are still to come.
    void finish();
    // Both, for a single picture.
    void write(const host::OutputImage& image);

private:
    struct Pending {
        std::filesystem::path path;
        std::future<io::Bytes> bytes;
    };
    void write_oldest();

    std::deque<Pending> pending_;
    std::filesystem::path pattern_;
    host::PixelFormat format_;
};

}  // namespace lambent::cli
