// EXT_meshopt_compression: each compressed buffer view gets a buffer of its own.
#include <meshoptimizer.h>

#include "io/file.hpp"
#include "io/gltf/accessor.hpp"
#include "io/gltf/checked.hpp"
#include "io/gltf/import.hpp"

namespace lambent::io::gltf {
namespace {

// The decoder trusts its caller to keep the extension's rules on counts and strides.
struct MeshoptStream {
    MeshoptStream(const tinygltf::Model& file, const tinygltf::Value& source)
        : bytes(buffer_bytes(file, integer(source, "buffer", absent), natural(source, "byteOffset"),
                             natural(source, "byteLength"))),
          count(natural(source, "count")),
          stride(natural(source, "byteStride")),
          mode(text(source, "mode", "")),
          filter(text(source, "filter", "NONE")) {
        if (mode == "ATTRIBUTES") {
            need(stride > 0 && stride <= 256 && stride % 4 == 0, "a byteStride of 4, 8, ... 256");
        } else if (mode == "TRIANGLES" || mode == "INDICES") {
            need((stride == 2 || stride == 4) && filter == "NONE", "a byteStride of 2 or 4, and no filter");
            need(mode == "INDICES" || count % 3 == 0, "a count that is a multiple of 3");
        } else {
            refuse("mode is \"{}\", but must be ATTRIBUTES, TRIANGLES or INDICES", mode);
        }
        need(count > 0, "a count above 0");
        need(filter != "OCTAHEDRAL" || stride <= 8, "a byteStride of 4 or 8");
        need(filter != "QUATERNION" || stride == 8, "a byteStride of 8");
        if (filter != "NONE" && filter != "OCTAHEDRAL" && filter != "QUATERNION" && filter != "EXPONENTIAL") {
            refuse("filter is \"{}\", but must be NONE, OCTAHEDRAL, QUATERNION or EXPONENTIAL", filter);
        }
    }

    void need(bool kept, std::string_view rule) const {
        if (!kept) refuse("mode {} with filter {} needs {}", mode, filter, rule);
    }

    Bytes decode() const {
        using Decoder = int (*)(void*, size_t, size_t, const unsigned char*, size_t);
        const Decoder decoder = mode == "ATTRIBUTES"  ? meshopt_decodeVertexBuffer
                                : mode == "TRIANGLES" ? Decoder{meshopt_decodeIndexBuffer}
                                                      : Decoder{meshopt_decodeIndexSequence};
        Bytes plain(count * stride);
        if (decoder(plain.data(), count, stride, bytes.data(), bytes.size()) != 0) {
            refuse("its data is truncated or damaged");
        }
        if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(plain.data(), count, stride);
        if (filter == "QUATERNION") meshopt_decodeFilterQuat(plain.data(), count, stride);
        if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(plain.data(), count, stride);
        return plain;
    }

    std::span<const uint8_t> bytes;
    size_t count;
    size_t stride;
    std::string mode;
    std::string filter;
};

}  // namespace

void decode_meshopt(Import& job) {
    const auto name = [](size_t view) { return fmt::format("buffer view {}: {}", view, meshopt_extension); };
    std::map<size_t, MeshoptStream> streams;
    double total_bytes = 0.0;
    for (size_t view = 0; view < job.file.bufferViews.size(); ++view) {
        const tinygltf::Value& source = member(job.file.bufferViews[view].extensions, meshopt_extension);
        if (!given(source)) continue;
        const MeshoptStream stream = naming(name(view), [&] { return MeshoptStream(job.file, source); });
        total_bytes += static_cast<double>(stream.count * stream.stride);
        streams.emplace(view, stream);
    }
    job.allowance.take(total_bytes, "meshopt streams");

    job.file.buffers.reserve(job.file.buffers.size() + streams.size());  // the streams point into them
    for (const auto& entry : streams) {
        tinygltf::BufferView& view = job.file.bufferViews[entry.first];
        Bytes plain = naming(name(entry.first), [&] { return entry.second.decode(); });
        view.buffer = static_cast<int>(job.file.buffers.size());
        view.byteOffset = 0;
        view.byteLength = plain.size();
        job.file.buffers.emplace_back().data = std::move(plain);
    }
}

}  // namespace lambent::io::gltf
