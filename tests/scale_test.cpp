// Scenes that pass lavapipe's range for one buffer, or come near it. `lambent bench load` times such scenes.
#include <fmt/core.h>

#include <chrono>
#include <deque>
#include <glm/ext/matrix_transform.hpp>
#include <thread>

#include "rig.hpp"

namespace lambent::test {
namespace {

template <class Work>
double milliseconds_for(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

// Hills of about this many triangles, over a square of side 10 that lies below y = -1.
Shape hills(double triangles) {
    const auto side = static_cast<uint32_t>(std::sqrt(triangles / 2));
    Shape shape;
    for (uint32_t row = 0; row <= side; ++row) {
        for (uint32_t column = 0; column <= side; ++column) {
            const vec2 at = vec2(column, row) * 10.0f / static_cast<float>(side);
            shape.positions.emplace_back(at.x, std::sin(3 * at.x) * std::cos(2 * at.y) - 2.0f, at.y);
            const uint32_t a = row * (side + 1) + column;
            if (row < side && column < side)
                shape.indices.insert(shape.indices.end(), {a, a + side + 1, a + 1, a + 1, a + side + 1, a + side + 2});
        }
    }
    return shape;
}

dvec3 on_grid(int i) {
    const ivec2 cell(i % 300, i / 300);
    return {11.0 * cell.x, 0.0, 11.0 * cell.y};
}

// All else lies under a sunlit floor, whose radiance is 1 / pi.
class Scale : public testing::Test {
protected:
    Scale() {
        floor = rig.set("method", "none").add(Shape().ground(100), lambertian(0.5f));
        rig.light(sun({0, -1, 0}, 2.0f));
    }
    void expect_floor_still_and_moved() {
        EXPECT_CLOSE(rig.draw(look_down(1.0)).mean(), 1.0 / pi, 1e-3);
        rig.move(floor, glm::translate(identity, {0.1, 0.0, 0.0}));
        EXPECT_CLOSE(rig.draw(look_down(1.0)).mean(), 1.0 / pi, 1e-3);
    }

    Rig rig{{16, 9}};
    lmb_instance floor;
};

TEST_F(Scale, MillionsOfTriangles) {
    rig.add(hills(2'621'440), lambertian(0.5f));
    expect_floor_still_and_moved();
}

TEST_F(Scale, AHundredThousandInstances) {
    const lmb_mesh mesh = rig.mesh(hills(200), lambertian(0.5f));
    for (int i = 0; i < 100'000; ++i) rig.place(mesh, glm::translate(identity, on_grid(i)));
    expect_floor_still_and_moved();
}

TEST_F(Scale, TenThousandLamps) {
    for (int i = 0; i < 10'000; ++i) rig.light(lamp(on_grid(i) - dvec3(0, 1, 0), 1.0f));
    expect_floor_still_and_moved();
}

// A chunk comes and another goes in every tenth frame, at 60 frames a second. It prints docs/streaming.md's figures.
TEST_F(Scale, DISABLED_Streaming) {
    const Shape chunk = hills(65'536);
    const std::vector<uint8_t> texels(4 << 20, 128);
    rig.set("stream.precompile", "true").add(hills(2'621'440), lambertian(0.5f));
    rig.draw(look_down(1.0));
    std::deque<std::tuple<lmb_instance, lmb_mesh, lmb_texture>> chunks;
    for (const auto& [background, frames] : {std::pair("true", 400), std::pair("false", 60)}) {
        rig.set("stream.background", background);
        std::vector<double> times_ms;
        for (int frame = 0; frame < frames; ++frame) {
            if (frame % 10 == 0) {
                const lmb_mesh mesh = rig.mesh(chunk, 0);
                chunks.emplace_back(rig.place(mesh, glm::translate(identity, on_grid(frame + 1))), mesh,
                                    rig.texture({1024, 1024}, texels, true));
            }
            if (chunks.size() > 8) {
                const auto [instance, mesh, texture] = chunks.front();
                rig.check(rig.context().remove_instance(instance));
                rig.check(rig.context().remove_mesh(mesh));
                rig.check(rig.context().remove_texture(texture));
                chunks.pop_front();
            }
            times_ms.push_back(milliseconds_for([&] { rig.renderer.draw(look_down(1.0)); }));
            rig.renderer.finish();
            std::this_thread::sleep_for(std::chrono::milliseconds(16));
        }
        std::vector<double> gpu_ms;
        for (const host::FrameStats& stats : rig.renderer.take_stats()) gpu_ms.push_back(stats.frame_ms);
        gpu_ms.erase(gpu_ms.begin(), gpu_ms.end() - frames);
        for (const auto& [name, ms] : {std::pair("recording", times_ms), std::pair("GPU", gpu_ms)}) {
            fmt::print("background {}, {}: median {:.2f} ms, 95% {:.2f}, 99% {:.2f}, most {:.2f}\n", background, name,
                       host::quantile(ms, 0.5), host::quantile(ms, 0.95), host::quantile(ms, 0.99),
                       host::quantile(ms, 1.0));
        }
    }
    EXPECT_CLOSE(rig.draw(look_down(1.0)).mean(), 1.0 / pi, 1e-3);
}

}  // namespace
}  // namespace lambent::test
