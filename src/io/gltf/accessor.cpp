#include "io/gltf/accessor.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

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
void convert(const Array& array, std::span<const uint32_t> places, Out* out) {
    if (array.bytes == nullptr) return;
    with_component(array.component_type, [&]<class Component>(Component component) {
        for (const size_t element : places) {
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

std::vector<uint32_t> read_sparse_indices(const Array& array, size_t count, size_t elements) {
    std::vector<uint32_t> indices(count);
    convert(array, sequence(count), indices.data());
    for (size_t i = 0; i < count; ++i) {
        if (indices[i] >= elements) refuse("{} is out of range: there are {} elements", indices[i], elements);
        if (i > 0 && indices[i] <= indices[i - 1])
            refuse("they must increase, but {} follows {}", indices[i], indices[i - 1]);
    }
    return indices;
}

}  // namespace

std::span<const uint8_t> buffer_bytes(const tinygltf::Model& file, int buffer, size_t offset, size_t length) {
    const std::span<const uint8_t> bytes = at(file.buffers, buffer, "buffer").data;
    if (offset > bytes.size() || length > bytes.size() - offset) {
        refuse("{} bytes from byte {} run past the end of buffer {}, which has {}", length, offset, buffer,
               bytes.size());
    }
    return bytes.subspan(offset, length);
}

std::span<const uint8_t> view_bytes(const tinygltf::Model& file, int view) {
    return with(file.bufferViews, view, "buffer view", [&](const tinygltf::BufferView& source) {
        return buffer_bytes(file, source.buffer, source.byteOffset, source.byteLength);
    });
}

std::vector<uint32_t> sequence(size_t count, uint32_t first) {
    std::vector<uint32_t> places(count);
    std::iota(places.begin(), places.end(), first);
    return places;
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
        sparse_count_ = source.sparse.count;
        naming("sparse indices", [&] {
            const auto& indices = source.sparse.indices;
            sparse_indices_ = locate({.component_type = indices.componentType}, file, indices.bufferView,
                                     indices.byteOffset, sparse_count_);
            check_index_type(sparse_indices_);
        });
        sparse_values_ = naming("sparse values", [&] {
            const auto& values = source.sparse.values;
            return locate(format, file, values.bufferView, values.byteOffset, sparse_count_);
        });
    });
}

template <class Out>
void Accessor::decode(std::span<const uint32_t> places, Out* out) const {
    convert(values_, places, out);
    if (sparse_count_ == 0) return;
    const std::vector<uint32_t> replaced =
        naming("sparse indices", [&] { return read_sparse_indices(sparse_indices_, sparse_count_, count_); });
    for (uint32_t i = 0; i < replaced.size(); ++i) {
        const auto place = std::ranges::lower_bound(places, replaced[i]);
        if (place == places.end() || *place != replaced[i]) continue;
        convert(sparse_values_, {&i, 1}, out + (place - places.begin()) * components());
    }
}

std::vector<uint32_t> Accessor::indices() const {
    return naming(label_, [&] {
        check_index_type(values_);
        std::vector<uint32_t> result(count_);
        decode(sequence(count_), result.data());
        return result;
    });
}

void Accessor::read_floats(std::span<const uint32_t> places, size_t element_bytes, float* out) const {
    const size_t components = element_bytes / sizeof(float);
    naming(label_, [&] {
        if (components != values_.components) {
            refuse("its elements have {} components, but {} are needed", values_.components, components);
        }
        if (!places.empty() && places.back() >= count_)
            refuse("it has {} elements, but {} are needed", count_, places.back() + 1);
        decode(places, out);
        for (size_t i = 0; i < places.size() * components; ++i) {
            if (std::isfinite(out[i])) continue;
            refuse("element {} is {}", places[i / components], std::isnan(out[i]) ? "NaN" : "infinite");
        }
    });
}

}  // namespace lambent::io::gltf
