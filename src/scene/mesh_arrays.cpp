#include "scene/mesh_arrays.hpp"

#include <algorithm>

#include "scene/host/streams.hpp"

namespace lambent::scene {
namespace {

// Fills one array's range for each mesh. `write` is given a mesh and its share of the staging memory.
template <class T, class RangeOf, class Write>
void send_array(gpu::Graph& graph, const gpu::Buffer& target, std::span<const Mesh* const> meshes,
                const RangeOf& range_of, const Write& write) {
    std::vector<Range> ranges;
    for (const Mesh* mesh : meshes) ranges.push_back(range_of(*mesh));
    T* out = graph.scatter<T>(target, ranges).data();
    for (size_t i = 0; i < meshes.size(); out += ranges[i++].count) write(*meshes[i], out);
}

template <class T>
std::vector<T> items_of(const gpu::Buffer& downloaded, size_t count) {
    const auto* first = static_cast<const T*>(downloaded->mapped);
    return {first, first + count};
}

}  // namespace

void require_room(const gpu::Device& device, const Scene& scene) {
    const ArraySizes sizes = scene.sizes();
    const VkDeviceSize limit = device.properties.limits.maxStorageBufferRange;
    gpu::require_fit(device, sizes.vertices * sizeof(Vertex), limit, "vertices");
    gpu::require_fit(device, sizes.triangles * sizeof(Triangle), limit, "triangles");
    gpu::require_fit(device, scene.instances().size() * sizeof(Instance), limit, "instances");
    gpu::require_fit(device, sizes.emitters * (2 * sizeof(LightNode)), limit, "emitters");
}

void MeshArrays::collect(gpu::Graph& graph, Scene& scene) {
    for (auto each = readbacks_.begin(); each != readbacks_.end();) {
        const auto& [handle, readback] = *each;
        const bool wanted = scene.meshes().contains(handle);
        if (wanted && !readback->finished) {
            // The view that imported it may have paused. Frames finish in the order of recording, so this one will
            // tell.
            graph.on_completion([waiting = readback] { waiting->finished = true; });
            ++each;
            continue;
        }
        if (wanted) {
            const uint slot = scene.meshes().slot_of(handle);
            const Mesh& mesh = scene.meshes()[slot];
            MeshData data{items_of<vec3>(readback->positions, mesh.vertex_count),
                          items_of<Vertex>(readback->vertices, mesh.vertex_count),
                          items_of<Triangle>(readback->triangles, mesh.triangle_count)};
            for (Triangle& triangle : data.triangles) {
                // In range even if the host never submitted the frame.
                triangle.vertices = glm::min(triangle.vertices - mesh.first_vertex, mesh.vertex_count - 1);
            }
            for (const Part& part : mesh.parts) {
                for (Triangle& triangle : std::span(data.triangles).subspan(part.offset, part.triangle_count)) {
                    triangle = {triangle.vertices, part.material, NONE};
                }
            }
            if (readback->released || readback->emitter_count != mesh.emitters.size()) gpu_.owed.push_back(slot);
            scene.fill_mesh(slot, std::move(data));
        }
        each = readbacks_.erase(each);
    }
}

void MeshArrays::release() {
    gpu_ = {};
    std::erase_if(readbacks_, [](const auto& each) { return each.second.use_count() == 1 && !each.second->finished; });
    for (const auto& [handle, readback] : readbacks_) readback->released = true;
}

bool MeshArrays::holds(const Scene& scene, uint mesh) const {
    return !scene.meshes()[mesh].source || !readbacks_.at(scene.meshes().handle_at(mesh))->released;
}

void MeshArrays::update(gpu::Graph& graph, const Scene& scene) {
    const ArraySizes sizes = scene.sizes();
    graph.reserve<vec3>(gpu_.positions, sizes.vertices);
    graph.reserve<Vertex>(gpu_.vertices, sizes.vertices);
    graph.reserve<Triangle>(gpu_.triangles, sizes.triangles);
    graph.reserve<VertexRig>(gpu_.rigs, sizes.rigs);
    graph.reserve<MorphDelta>(gpu_.deltas, sizes.deltas);

    std::vector<uint> slots = scene.meshes().changed_since(std::exchange(gpu_.stamp, scene.meshes().stamp()));
    for (const uint slot : std::exchange(gpu_.owed, {})) {
        if (std::ranges::find(slots, slot) == slots.end()) slots.push_back(slot);
    }
    std::vector<const Mesh*> in_memory;
    for (const uint slot : slots) {
        const Mesh& mesh = scene.meshes()[slot];
        const lmb_mesh handle = scene.meshes().handle_at(slot);
        if (mesh.data) in_memory.push_back(&mesh);
        if (mesh.source && !readbacks_.contains(handle)) readbacks_.emplace(handle, import(graph, scene, mesh));
    }
    send(graph, scene, in_memory);
}

void MeshArrays::send(gpu::Graph& graph, const Scene& scene, std::span<const Mesh* const> meshes) const {
    const auto vertices_of = [](const Mesh& mesh) { return Range{mesh.first_vertex, mesh.vertex_count}; };
    send_array<vec3>(graph, gpu_.positions, meshes, vertices_of,
                     [](const Mesh& mesh, vec3* out) { std::ranges::copy(mesh.data->positions, out); });
    send_array<Vertex>(graph, gpu_.vertices, meshes, vertices_of,
                       [](const Mesh& mesh, Vertex* out) { std::ranges::copy(mesh.data->vertices, out); });
    send_array<Triangle>(
        graph, gpu_.triangles, meshes,
        [](const Mesh& mesh) {
            return Range{mesh.first_triangle, mesh.triangle_count};
        },
        [&](const Mesh& mesh, Triangle* out) {
            uint emitters = 0;
            for (const Triangle& triangle : mesh.data->triangles) {
                *out++ = {triangle.vertices + mesh.first_vertex, triangle.material,
                          scene.looks()[triangle.material].has_emitted ? emitters++ : NONE};
            }
        });
    send_array<VertexRig>(
        graph, gpu_.rigs, meshes,
        [](const Mesh& mesh) {
            return Range{mesh.first_rig, static_cast<uint>(mesh.data->rigs.vertices.size())};
        },
        [](const Mesh& mesh, VertexRig* out) {
            for (VertexRig rig : mesh.data->rigs.vertices) {
                rig.first_delta += mesh.first_delta;
                *out++ = rig;
            }
        });
    send_array<MorphDelta>(
        graph, gpu_.deltas, meshes,
        [](const Mesh& mesh) {
            return Range{mesh.first_delta, static_cast<uint>(mesh.data->rigs.deltas.size())};
        },
        [](const Mesh& mesh, MorphDelta* out) { std::ranges::copy(mesh.data->rigs.deltas, out); });
}

std::shared_ptr<MeshArrays::Readback> MeshArrays::import(gpu::Graph& graph, const Scene& scene,
                                                         const Mesh& mesh) const {
    std::vector<ImportedPart> parts;
    uint emitters = 0;
    uint64_t indices = 0;
    for (const Part& part : mesh.parts) {
        const uint first_index = mesh.source->first_indices[parts.size()];
        const bool emits = scene.looks()[part.material].has_emitted;
        parts.push_back({part.offset, first_index, part.material, emits ? emitters : NONE});
        emitters += emits ? part.triangle_count : 0;
        indices = std::max(indices, first_index + uint64_t{3} * part.triangle_count);
    }
    gpu::Buffer bytes;
    gpu::Buffer part_table;
    const std::vector<Stream> s = copy_streams(graph, streams_of(mesh.source->desc, indices), bytes);
    graph.assign(part_table, parts);
    graph.compute("host/import_vertices")
        .read("bytes", bytes)
        .write("positions", gpu_.positions)
        .write("vertices", gpu_.vertices)
        .params(ImportVerticesParams{s[0], s[1], s[2], {s[3], s[4]}, s[5], mesh.first_vertex, mesh.vertex_count})
        .dispatch(mesh.vertex_count);
    graph.compute("host/import_triangles")
        .read("bytes", bytes)
        .read("parts", part_table)
        .write("triangles", gpu_.triangles)
        .params(ImportTrianglesParams{s[6], mesh.first_vertex, mesh.vertex_count, mesh.first_triangle,
                                      mesh.triangle_count, static_cast<uint>(parts.size())})
        .dispatch(mesh.triangle_count);

    const auto download = [&](const gpu::Buffer& array, size_t item_bytes, uint first, uint count) {
        return graph.download(array, first * item_bytes, count * item_bytes);
    };
    auto readback = std::make_shared<Readback>(
        Readback{download(gpu_.positions, sizeof(vec3), mesh.first_vertex, mesh.vertex_count),
                 download(gpu_.vertices, sizeof(Vertex), mesh.first_vertex, mesh.vertex_count),
                 download(gpu_.triangles, sizeof(Triangle), mesh.first_triangle, mesh.triangle_count), emitters});
    graph.on_completion([readback] { readback->finished = true; });
    return readback;
}

void MeshArrays::add_to(gpu::Bundle& bundle) const {
    bundle.add({{"positions", gpu_.positions},
                {"vertices", gpu_.vertices},
                {"triangles", gpu_.triangles},
                {"rigs", gpu_.rigs},
                {"deltas", gpu_.deltas}});
}

}  // namespace lambent::scene
