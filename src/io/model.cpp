#include "io/model.hpp"

#include <algorithm>

#include "io/file.hpp"
#include "io/gltf/import.hpp"

namespace lambent::io {

Model load_model(const std::filesystem::path& path) {
    Bytes bytes = read_file(path);
    return naming(path.string(), [&] {
        gltf::Import job{.folder = path.parent_path()};
        job.model.name = path.string();
        gltf::read_document(job, bytes);
        bytes = Bytes();  // the document has its own copy
        gltf::read_nodes(job);
        gltf::read_animations(job);
        gltf::read_meshes(job);
        gltf::read_materials(job);
        gltf::read_images(job);
        return std::move(job.model);
    });
}

bool has_light(const Model& model) {
    return !model.lights.empty() ||
           std::any_of(model.materials.begin(), model.materials.end(), [](const Material& material) {
               const float* emission = material.desc.emission;
               return emission[0] + emission[1] + emission[2] > 0.0f;
           });
}

}  // namespace lambent::io
