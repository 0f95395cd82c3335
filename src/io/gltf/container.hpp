// Where a glTF file keeps its bytes: in GLB chunks, in data URIs, or in files beside it.
#pragma once

#include "io/file.hpp"

namespace lambent::io::gltf {

struct Chunks {
    std::string_view json;
    std::span<const uint8_t> binary;
};

// A file that does not begin as a GLB does is all JSON.
Chunks split_chunks(std::span<const uint8_t> bytes);

// Reads a base64 data URI or a local file, and refuses any other scheme. It may stop after `at_most` bytes.
Bytes read_uri(std::string_view uri, const std::filesystem::path& folder, uint64_t at_most = UINT64_MAX);

}  // namespace lambent::io::gltf
