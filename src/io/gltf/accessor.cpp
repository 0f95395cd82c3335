#include "io/gltf/accessor.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "io/gltf/checked.hpp"

namespace lambent::io::gltf {
namespace {

using Array = Accessor::Array;

// An accessor with no buffer view costs the file nothing, so nothing else bounds its size.
constexpr size_t max_unbacked_elements = size_t{1} << 24;

// Calls `function` with a value of the C++ type that a component type stands for.
template <class Function>
auto with_component(int component_type, Function&& function) {
    switch (component_type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return function(int8_t{});
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return function(uint8_t{});
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return function(int16_t{});
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return function(uint16_t{});
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
            return function(uint32_t{});
        case TINYGLTF_COMPONENT_TYPE_FLOAT:
            return function(float{});
        default:
            refuse("componentType {} is not one of glTF's", component_type);
    }
}

void check_index_type(const Array& array) {
    const bool is_unsigned =
        with_component(array.component_type, []<class Component>(Component) { return std::is_unsigned_v<Component>; });
    if (!is_unsigned || array.components != 1) refuse("indices must be single unsigned integers");
}

// Points `array` at `count` elements in a buffer view, packed tightly unless a stride is given.
Array locate(Array array, const tinygltf::Model& file, int view, size_t offset, size_t count, size_t stride = 0) {
    const std::span<const uint8_t> bytes = view_bytes(file, view);
    const size_t element_bytes =
        array.components * with_component(array.component_type, [](auto component) { return sizeof(component); });
    array.stride = stride != 0 ? stride : element_bytes;
    if (array.stride < element_bytes) refuse("its elements have {} bytes but a stride of {}", element_bytes, stride);
    if (count == 0) return array;
    if (offset > bytes.size() || element_bytes > bytes.size() - offset ||
        count - 1 > (bytes.size() - offset - element_bytes) / array.stride) {
        refuse("{} elements from byte {} run past the end of buffer view {}, which has {} bytes", count, offset, view,
               bytes.size());
    }
    array.bytes = &bytes[offset];
    return array;
}

template <class Out>
void convert(const Array& array, size_t first, size_t count, Out* out) {
    if (array.bytes == nullptr) return;
    with_component(array.component_type, [&]<class Component>(Component component) {
        for (size_t element = first; element < first + count; ++element) {
            for (size_t i = 0; i < array.components; ++i, ++out) {
                std::memcpy(&component, array.bytes + element * array.stride + i * sizeof(Component),
                            sizeof(Component));
                if constexpr (std::is_floating_point_v<Out> || std::is_unsigned_v<Component>) {
                    *out = static_cast<Out>(component);
                }
                if constexpr (std::is_floating_point_v<Out> && std::is_integral_v<Component>) {
                    constexpr auto one = static_cast<float>(std::numeric_limits<Component>::max());
                    if (array.normalized) *out = std::max(*out / one, -1.0f);
                }
            }
        }
    });
}

std::vector<uint32_t> read_sparse_indices(const tinygltf::Model& file, const tinygltf::Accessor& accessor) {
    const auto& source = accessor.sparse.indices;
    const size_t count = accessor.sparse.count;
    const Array array =
        locate({.component_type = source.componentType}, file, source.bufferView, source.byteOffset, count);
    check_index_type(array);
    std::vector<uint32_t> indices(count);
    convert(array, 0, count, indices.data());
    for (size_t i = 0; i < count; ++i) {
        if (indices[i] >= accessor.count)
            refuse("{} is out of range: there are {} elements", indices[i], accessor.count);
        if (i > 0 && indices[i] <= indices[i - 1])
            refuse("they must increase, but {} follows {}", indices[i], indices[i - 1]);
    }
    return indices;
}

}  // namespace

std::span<const uint8_t> view_bytes(const tinygltf::Model& file, int view) {
    return with(file.bufferViews, view, "buffer view", [&](const tinygltf::BufferView& source) {
        const std::span<const uint8_t> bytes = at(file.buffers, source.buffer, "buffer").data;
        if (source.byteOffset > bytes.size() || source.byteLength > bytes.size() - source.byteOffset) {
            refuse("{} bytes from byte {} run past the end of buffer {}, which has {}", source.byteLength,
                   source.byteOffset, source.buffer, bytes.size());
        }
        return bytes.subspan(source.byteOffset, source.byteLength);
    });
}

Accessor::Accessor(const tinygltf::Model& file, int index) {
    const tinygltf::Accessor& source = at(file.accessors, index, "accessor");
    label_ = label("accessor", index, source.name);
    count_ = source.count;
    const Array format{.components = static_cast<size_t>(tinygltf::GetNumComponentsInType(source.type)),
                       .component_type = source.componentType,
                       .normalized = source.normalized};
    values_ = format;
    naming(label_, [&] {
        if (source.bufferView != absent) {
            const size_t stride = at(file.bufferViews, source.bufferView, "buffer view").byteStride;
            values_ = locate(format, file, source.bufferView, source.byteOffset, count_, stride);
        } else if (count_ > max_unbacked_elements) {
            refuse("it has {} elements, and the limit without a buffer view is {}", count_, max_unbacked_elements);
        }
        if (!source.sparse.isSparse) return;
        sparse_indices_ = naming("sparse indices", [&] { return read_sparse_indices(file, source); });
        sparse_values_ = naming("sparse values", [&] {
            const auto& values = source.sparse.values;
            return locate(format, file, values.bufferView, values.byteOffset, sparse_indices_.size());
        });
    });
}

template <class Out>
void Accessor::decode(size_t first, size_t count, Out* out) const {
    convert(values_, first, count, out);
    for (size_t i = 0; i < sparse_indices_.size(); ++i) {
        const size_t element = sparse_indices_[i];
        if (element < first || element >= first + count) continue;
        convert(sparse_values_, i, 1, out + (element - first) * components());
    }
}

std::vector<uint32_t> Accessor::indices() const {
    naming(label_, [&] { check_index_type(values_); });
    std::vector<uint32_t> result(count_);
    decode(0, count_, result.data());
    return result;
}

void Accessor::read_floats(size_t first, size_t count, size_t element_bytes, float* out) const {
    const size_t components = element_bytes / sizeof(float);
    naming(label_, [&] {
        if (components != values_.components) {
            refuse("its elements have {} components, but {} are needed", values_.components, components);
        }
        if (first + count > count_) refuse("it has {} elements, but {} are needed", count_, first + count);
        decode(first, count, out);
        for (size_t i = 0; i < count * components; ++i) {
            if (std::isfinite(out[i])) continue;
            refuse("element {} is {}", first + i / components, std::isnan(out[i]) ? "NaN" : "infinite");
        }
    });
}

}  // namespace lambent::io::gltf
