// A long run of edits must leave memory as it was.
#include <malloc.h>

#include <deque>
#include <glm/ext/matrix_transform.hpp>

#include "tracing.hpp"

namespace lambent::test {
namespace {

class Soak : public Tracing {
protected:
    struct Chunk {
        lmb_texture texture;
        lmb_material material;
        lmb_mesh mesh;
        lmb_instance instance;
    };

    Chunk add_chunk() {
        const ivec2 size(1 + random() % 96, 1 + random() % 96);
        Chunk chunk{rig.texture(size, std::vector<uint8_t>(size_t{4} * size.x * size.y, 128), true)};
        lmb_material_desc material = lambertian(1.0f);
        material.base_color_texture.texture = chunk.texture;
        rig.check(rig.context().add_material(material, chunk.material));
        chunk.mesh = rig.mesh(soup(1 + random() % 200), chunk.material);
        chunk.instance = rig.place(chunk.mesh, glm::translate(identity, {0.0, -6.0, 0.0}));
        return chunk;
    }
    void remove(const Chunk& chunk) {
        rig.check(rig.context().remove_instance(chunk.instance));
        rig.check(rig.context().remove_mesh(chunk.mesh));
        rig.check(rig.context().remove_material(chunk.material));
        rig.check(rig.context().remove_texture(chunk.texture));
    }
};

TEST_F(Soak, TwoThousandFramesOfEditsLeaveMemoryFlat) {
    constexpr int round = 400;      // which goes through every method and size
    constexpr int warm_rounds = 2;  // which grow arrays and compile kernels
    constexpr int frames = warm_rounds * round + 2000;
    const std::array methods{"field", "none", "screen", "surfels", "path"};
    rig.set("stream.background", "true")
        .set("field.rays", "1024")
        .set("screen.rays", "1024")
        .set("surfels.rays", "1024")
        .set("path.cache_rays", "1024")
        .set("field.probes", "4096")
        .set("cache.cells", "8192");
    rig.add(Shape().ground(40), lambertian(0.5f));
    rig.light(sun({0, -1, 0}, 2.0f));
    const lmb_instance mover = rig.add(soup(8), lambertian(0.5f));
    std::deque<Chunk> chunks;
    std::vector<uint64_t> most_on_gpu(frames / round);
    std::vector<size_t> least_on_host(frames / round, SIZE_MAX);
    for (int frame = 0; frame < frames; ++frame) {
        if (frame % round == 0) random.seed(1);  // or a later round might, by chance, need a larger atlas
        if (frame % 80 == 0) rig.set("method", methods.at(frame % round / 80));
        if (frame % 20 == 0) rig.renderer.resize({4u + frame % 80 / 10, 6});
        chunks.push_back(add_chunk());
        if (chunks.size() > 16) {
            remove(chunks.front());
            chunks.pop_front();
        }
        rig.move(mover, glm::translate(identity, {0.1 * (frame % 7), -6.0, 0.0}));
        rig.renderer.draw(look_down(1.0));
        if (frame % 20 != 19) continue;
        for (const host::FrameStats& stats : rig.renderer.take_stats()) {
            most_on_gpu[frame / round] = std::max(most_on_gpu[frame / round], stats.gpu_memory_bytes);
        }
        const struct mallinfo2 heap = mallinfo2();
        least_on_host[frame / round] = std::min(least_on_host[frame / round], heap.uordblks + heap.hblkhd);
    }
    EXPECT_LE(most_on_gpu.back(), most_on_gpu[warm_rounds - 1] + (1 << 20)) << testing::PrintToString(most_on_gpu);
    // The heap is the driver's too, and it may compile one more kernel at any time. A leak would show in every round.
    std::vector<double> growth;
    for (size_t i = warm_rounds; i < least_on_host.size(); ++i)
        growth.push_back(static_cast<double>(least_on_host[i]) - static_cast<double>(least_on_host[i - 1]));
    EXPECT_LE(host::quantile(growth, 0.5), (1 << 20) / 3.0) << testing::PrintToString(least_on_host);
    RecordProperty("gpu_bytes", testing::PrintToString(most_on_gpu));
    RecordProperty("host_bytes", testing::PrintToString(least_on_host));
    EXPECT_CLOSE(rig.set("method", "none").draw(look_down(1.0)).mean(), 1.0 / pi, 1e-3);
}

}  // namespace
}  // namespace lambent::test
