#include "io/gltf/container.hpp"

#include <tiny_gltf.h>

#include <charconv>
#include <cstring>

#include "io/error.hpp"
#include "io/references.hpp"

namespace lambent::io::gltf {
namespace {

constexpr size_t glb_header_bytes = 12;
constexpr size_t chunk_header_bytes = 8;

uint32_t word_at(std::span<const uint8_t> bytes, size_t offset) {
    uint32_t word = 0;
    std::memcpy(&word, &bytes[offset], sizeof(word));
    return word;
}

Bytes decode_data_uri(std::string_view uri) {
    constexpr std::string_view marker = ";base64,";
    const size_t start = uri.find(marker);
    // tinygltf knows only a few media types, and the type does not matter: pictures are recognised by their bytes.
    std::string plain = "data:application/octet-stream";
    if (start != std::string_view::npos) plain += uri.substr(start);
    Bytes bytes;
    std::string media_type;
    if (!tinygltf::DecodeDataURI(&bytes, media_type, plain, 0, false)) refuse("its data URI holds no base64 data");
    return bytes;
}

std::string undo_percent_encoding(std::string_view uri) {
    std::string path;
    for (size_t i = 0; i < uri.size(); ++i) {
        auto byte = static_cast<uint8_t>(uri[i]);
        if (byte == '%' && i + 2 < uri.size()) {
            uint8_t escaped = 0;
            const char* digits = &uri[i + 1];
            if (std::from_chars(digits, digits + 2, escaped, 16).ptr == digits + 2) {
                byte = escaped;
                i += 2;
            }
        }
        path += static_cast<char>(byte);
    }
    return path;
}

}  // namespace

Chunks split_chunks(std::span<const uint8_t> bytes) {
    if (!as_text(bytes).starts_with("glTF")) return {as_text(bytes), {}};
    if (bytes.size() < glb_header_bytes) refuse("it is truncated within its GLB header");
    if (word_at(bytes, 4) != 2) refuse("it is GLB version {}, and only version 2 is supported", word_at(bytes, 4));
    const size_t length = word_at(bytes, 8);
    if (length > bytes.size()) refuse("it is truncated: it has {} of its {} bytes", bytes.size(), length);

    Chunks chunks;
    for (size_t offset = glb_header_bytes; offset + chunk_header_bytes <= length;) {
        const size_t size = word_at(bytes, offset);
        const std::string_view type = as_text(bytes.subspan(offset + 4, 4));
        offset += chunk_header_bytes;
        if (size > length - offset) refuse("a GLB chunk of {} bytes runs past the end of the file", size);
        if (type == "JSON" && chunks.json.empty()) chunks.json = as_text(bytes.subspan(offset, size));
        if (type.starts_with("BIN") && chunks.binary.empty()) chunks.binary = bytes.subspan(offset, size);
        offset += size;
    }
    if (chunks.json.empty()) refuse("it has no JSON chunk");
    return chunks;
}

Bytes read_uri(std::string_view uri, const std::filesystem::path& folder, uint64_t at_most) {
    if (uri.starts_with("data:")) return decode_data_uri(uri);
    return read_file(resolve_reference(folder, undo_percent_encoding(uri)), at_most);
}

}  // namespace lambent::io::gltf
