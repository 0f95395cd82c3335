#include "scene/host/skins.hpp"

namespace lambent::scene {

bool HostSkins::receive(gpu::Graph& graph, const Scene& scene, const std::map<uint, lmb_vertex_streams>& given) {
    std::erase_if(skins_,
                  [&](const auto& each) { return scene.instances().handle_at(each.first) != each.second.handle; });
    const size_t known = skins_.size();
    for (const auto& [instance, vertices] : given) {
        Skin& skin = skins_[instance];
        skin.handle = scene.instances().handle_at(instance);
        if (!skin.streams.empty()) skin.last_positions = skin.streams[0];
        skin.bytes.advance();
        skin.streams = copy_streams(graph, streams_of(vertices), skin.bytes.current);
    }
    return skins_.size() > known;
}

void HostSkins::pose(gpu::Graph& graph, const Mesh& mesh, uint instance, uint first_deformed,
                     const gpu::Buffer& deformed) {
    Skin& skin = skins_.at(instance);
    const std::optional<Stream> last = std::exchange(skin.last_positions, std::nullopt);
    const std::vector<Stream>& now = skin.streams;
    graph.compute("host/skin")
        .read("bytes", skin.bytes.current)
        .read("last_bytes", last ? skin.bytes.previous : skin.bytes.current)
        .write("deformed", deformed)
        .params(
            SkinParams{now[0], now[1], now[2], last.value_or(now[0]), mesh.center, first_deformed, mesh.vertex_count})
        .dispatch(mesh.vertex_count);
}

}  // namespace lambent::scene
