// The figures of docs/streaming.md. They take too long for every run: pass --gtest_also_run_disabled_tests.
#include <fmt/core.h>
#include <sys/resource.h>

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
class Scale : public testing::TestWithParam<int> {
protected:
    Scale() {
        floor = rig.set("method", "none").add(Shape().ground(100), lambertian(0.5f));
        rig.light(sun({0, -1, 0}, 2.0f));
    }
    // From the first call to the first frame's submission. Run each in a process of its own, for its peak memory.
    template <class Add>
    void measure(const Add& add) {
        const double ms = milliseconds_for([&] {
            add();
            rig.renderer.draw(look_down(1.0));
        });
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        fmt::print("{:.0f} ms, {} MiB on the device, {} MiB at most in the process\n", ms,
                   rig.renderer.take_stats().back().gpu_memory_bytes >> 20, usage.ru_maxrss >> 10);
        rig.move(floor, glm::translate(identity, {0.1, 0.0, 0.0}));
        EXPECT_CLOSE(rig.draw(look_down(1.0)).mean(), 1.0 / pi, 1e-3);
    }

    Rig rig{{16, 9}};
    lmb_instance floor;
};

TEST_P(Scale, DISABLED_Triangles) {
    const Shape shape = hills(262'144.0 * GetParam());
    measure([&] { rig.add(shape, lambertian(0.5f)); });
}

TEST_P(Scale, DISABLED_Instances) {
    const lmb_mesh mesh = rig.mesh(hills(200), lambertian(0.5f));
    measure([&] {
        for (int i = 0; i < 10'000 * GetParam(); ++i) rig.place(mesh, glm::translate(identity, on_grid(i)));
    });
}

TEST_P(Scale, DISABLED_Lights) {
    measure([&] {
        for (int i = 0; i < 1000 * GetParam(); ++i) rig.light(lamp(on_grid(i) - dvec3(0, 1, 0), 1.0f));
    });
}

// A chunk comes and another goes in every tenth frame, at 60 frames a second. The parameter counts 262,144 triangles.
TEST_P(Scale, DISABLED_Streaming) {
    const Shape chunk = hills(65'536);
    const std::vector<uint8_t> texels(4 << 20, 128);
    rig.set("stream.precompile", "true").add(hills(262'144.0 * GetParam()), lambertian(0.5f));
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

INSTANTIATE_TEST_SUITE_P(Times, Scale, testing::Values(1, 10));

}  // namespace
}  // namespace lambent::test
