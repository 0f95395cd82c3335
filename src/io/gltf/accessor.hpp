// Typed reads of glTF's binary data: any stride and component type, normalised or sparse.
#pragma once

#include <tiny_gltf.h>

#include <cstdint>
#include <span>

namespace lambent::io::gltf {

// Each refuses bytes that do not lie within their buffer.
std::span<const uint8_t> buffer_bytes(const tinygltf::Model& file, int buffer, size_t offset, size_t length);
std::span<const uint8_t> view_bytes(const tinygltf::Model& file, int view);

// `count` numbers from `first`.
std::vector<uint32_t> sequence(size_t count, uint32_t first = 0);

// An accessor whose every byte has been found to lie within its buffer. Making one reads none of them. Refusals name
// it.
class Accessor {
public:
    Accessor(const tinygltf::Model& file, int index);

    size_t count() const { return count_; }
    size_t sparse_count() const { return sparse_count_; }
    size_t components() const { return values_.components; }

    // All the elements, which must be unsigned integers.
    std::vector<uint32_t> indices() const;

    // The elements at `places`, which increase. They must be finite and have as many components as Vector (float,
    // glm::vecN or glm::mat4).
    template <class Vector>
    std::vector<Vector> read(std::span<const uint32_t> places) const {
        std::vector<Vector> elements(places.size());
        read_floats(places, sizeof(Vector), reinterpret_cast<float*>(elements.data()));
        return elements;
    }
    // The first `count`.
    template <class Vector>
    std::vector<Vector> read(size_t count) const {
        return read<Vector>(sequence(count));
    }

    // Elements at a regular stride. Without bytes, they are all zero.
    struct Array {
        const uint8_t* bytes = nullptr;
        size_t stride = 0;
        size_t components = 1;
        int component_type = 0;
        bool normalized = false;
    };

private:
    void read_floats(std::span<const uint32_t> places, size_t element_bytes, float* out) const;
    template <class Out>
    void decode(std::span<const uint32_t> places, Out* out) const;

    std::string label_;
    size_t count_ = 0;
    Array values_;
    size_t sparse_count_ = 0;
    Array sparse_indices_;
    Array sparse_values_;
};

}  // namespace lambent::io::gltf
