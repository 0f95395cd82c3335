// Typed reads of glTF's binary data: any stride and component type, normalised or sparse.
#pragma once

#include <tiny_gltf.h>

#include <cstdint>
#include <span>

namespace lambent::io::gltf {

// Refuses a view that does not lie within its buffer.
std::span<const uint8_t> view_bytes(const tinygltf::Model& file, int view);

// An accessor whose every byte has been found to lie within its buffer. Refusals name it.
class Accessor {
public:
    Accessor(const tinygltf::Model& file, int index);

    size_t count() const { return count_; }
    size_t components() const { return values_.components; }

    // All the elements, which must be unsigned integers.
    std::vector<uint32_t> indices() const;

    // `count` elements from `first`, which must be finite and have as many components as Vector (float or glm::vecN).
    template <class Vector>
    std::vector<Vector> read(size_t first, size_t count) const {
        std::vector<Vector> elements(count);
        read_floats(first, count, sizeof(Vector), reinterpret_cast<float*>(elements.data()));
        return elements;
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
    void read_floats(size_t first, size_t count, size_t element_bytes, float* out) const;
    template <class Out>
    void decode(size_t first, size_t count, Out* out) const;

    std::string label_;
    size_t count_ = 0;
    Array values_;
    std::vector<uint32_t> sparse_indices_;  // increasing
    Array sparse_values_;
};

}  // namespace lambent::io::gltf
