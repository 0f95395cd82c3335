// A little engine with its own device and a rasterised G-buffer, lit by Lambent.
#include <stb/stb_image_write.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <stdexcept>

#include "lighting.hpp"

namespace {

constexpr const char* usage = "usage: embed OUT.png|OUT.pfm [SCENE.glb [WIDTHxHEIGHT [FRAMES]]]\n";

Camera camera_of(const Scene& scene, VkExtent2D size, int frame) {
    // Y down, and depth from 1 at the near plane to 0 at infinity.
    constexpr double near_m = 0.01;
    const double focal = 1.0 / std::tan(0.5 * scene.fov_y);
    const glm::dmat4 clip_from_view({focal * size.height / size.width, 0, 0, 0}, {0, -focal, 0, 0}, {0, 0, 0, -1},
                                    {0, 0, near_m, 0});
    // The R2 sequence (Roberts 2018).
    const glm::dvec2 jitter = glm::fract(0.5 + static_cast<double>(frame) * glm::dvec2(0.754877666, 0.569840291)) - 0.5;
    return {scene.view_from_world, clip_from_view, jitter};
}

const void* download(Gpu& gpu, const Image& picture) {
    const auto [width, height] = picture.extent;
    const Buffer pixels = gpu.buffer(sizeof(glm::vec4) * width * height, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    gpu.submit([&](VkCommandBuffer commands) {
        const VkBufferImageCopy region{.imageSubresource = {picture.aspect, 0, 0, 1},
                                       .imageExtent = {picture.extent.width, picture.extent.height, 1}};
        vkCmdCopyImageToBuffer(commands, picture.image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, pixels.buffer, 1,
                               &region);
        const VkMemoryBarrier barrier{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_TRANSFER_WRITE_BIT,
                                      VK_ACCESS_HOST_READ_BIT};
        vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0,
                             nullptr, 0, nullptr);
    });
    check(vkDeviceWaitIdle(gpu.device));
    return pixels.data;
}

bool write_pfm(const std::string& path, int width, int height, const glm::vec4* pixels) {
    std::ofstream file(path, std::ios::binary);
    file << "PF\n" << width << ' ' << height << "\n-1\n";
    for (int y = height - 1; y >= 0; --y) {
        for (int x = 0; x < width; ++x)
            file.write(reinterpret_cast<const char*>(&pixels[y * width + x]), sizeof(glm::vec3));
    }
    return static_cast<bool>(file.flush());
}

void run(const std::string& out, const Scene& scene, int width, int height, int frames) {
    const VkExtent2D size{static_cast<uint32_t>(width), static_cast<uint32_t>(height)};
    const bool linear = out.ends_with(".pfm");
    Gpu gpu(Lighting::enable_features);
    const Rasteriser rasteriser(gpu, scene, size);
    const Image picture = gpu.image(linear ? VK_FORMAT_R32G32B32A32_SFLOAT : VK_FORMAT_R8G8B8A8_UNORM, size,
                                    VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
    Lighting lighting(gpu);
    lighting.describe(scene);

    std::vector<std::chrono::duration<double, std::milli>> times;
    for (int frame = 0; frame < frames; ++frame) {
        gpu.submit([&](VkCommandBuffer commands) {
            const Camera camera = camera_of(scene, size, frame);
            rasteriser.draw(commands, camera);
            const auto start = std::chrono::steady_clock::now();
            lighting.record(commands, camera, rasteriser.gbuffer(), picture);
            times.emplace_back(std::chrono::steady_clock::now() - start);
        });
    }

    const void* pixels = download(gpu, picture);
    const bool written = linear ? write_pfm(out, width, height, static_cast<const glm::vec4*>(pixels))
                                : stbi_write_png(out.c_str(), width, height, 4, pixels, 0) != 0;
    if (!written) throw std::runtime_error("cannot write " + out);
    std::ranges::sort(times);
    std::printf("Recording the lighting took a median of %.3f ms of CPU a frame\n", times[times.size() / 2].count());
}

}  // namespace

int main(int argc, char** argv) try {
    const std::string out = argc > 1 ? argv[1] : "";
    int width = 640, height = 360, frames = 120;
    if (argc > 5 || !(out.ends_with(".png") || out.ends_with(".pfm")) ||
        (argc > 3 && std::sscanf(argv[3], "%5dx%5d", &width, &height) != 2) ||
        (argc > 4 && std::sscanf(argv[4], "%7d", &frames) != 1) || std::min({width, height, frames}) < 1 ||
        std::max(width, height) > 4096) {
        std::fputs(usage, stderr);
        return 2;
    }
    run(out, load_scene(argc > 2 ? argv[2] : DEFAULT_SCENE), width, height, frames);
} catch (const std::exception& error) {
    std::fprintf(stderr, "embed: %s\n", error.what());
    return 1;
}
