#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <glm/gtc/color_space.hpp>
#include <span>

#include "io/convert/conversion.hpp"
#include "io/error.hpp"

namespace lambent::io::convert {
namespace {

// One of glTF's vertex attributes.
struct Stream {
    std::string name;
    size_t components;
    std::vector<float> values;
};

// Exporters write NaN for the normals and UVs of triangles with no area.
float finite_or_zero(float value) {
    return std::isfinite(value) ? value : 0.0f;
}

// The eight heaviest of each vertex.
void add_influences(const aiMesh& mesh, std::vector<Stream>& streams) {
    std::vector<std::vector<std::pair<float, unsigned>>> influences(mesh.mNumVertices);
    size_t most = 0;
    for (unsigned bone = 0; bone < mesh.mNumBones; ++bone) {
        for (const aiVertexWeight& weight : std::span(mesh.mBones[bone]->mWeights, mesh.mBones[bone]->mNumWeights)) {
            if (!(weight.mWeight > 0.0f)) continue;
            influences.at(weight.mVertexId).emplace_back(weight.mWeight, bone);
            most = std::max(most, influences[weight.mVertexId].size());
        }
    }
    for (auto& list : influences) std::ranges::sort(list, std::greater());
    for (size_t first = 0; first < std::min<size_t>(most, 8); first += 4) {
        Stream joints{fmt::format("JOINTS_{}", first / 4), 4};
        Stream weights{fmt::format("WEIGHTS_{}", first / 4), 4};
        for (const auto& list : influences) {
            for (size_t i = first; i < first + 4; ++i) {
                weights.values.push_back(i < list.size() ? list[i].first : 0.0f);
                joints.values.push_back(i < list.size() ? static_cast<float>(list[i].second) : 0.0f);
            }
        }
        streams.insert(streams.end(), {joints, weights});
    }
}

std::vector<Stream> streams_of(const Conversion& job, const aiMesh& mesh) {
    std::vector<Stream> streams;
    const auto add = [&]<class Item>(std::string name, const Item* items, auto convert) {
        if (items == nullptr) return;
        Stream& stream = streams.emplace_back(Stream{std::move(name), convert(Item()).size()});
        for (const Item& item : std::span(items, mesh.mNumVertices)) {
            std::ranges::copy(convert(item), std::back_inserter(stream.values));
        }
    };
    add("POSITION", mesh.mVertices, [](const aiVector3D& p) { return std::array{p.x, p.y, p.z}; });
    // An STL file's normals are those of its faces, and often zero or stale.
    add("NORMAL", job.format == ".stl" ? nullptr : mesh.mNormals, [](const aiVector3D& n) {
        return std::array{finite_or_zero(n.x), finite_or_zero(n.y), finite_or_zero(n.z)};
    });
    for (int set = 0; set < 2; ++set) {
        add(fmt::format("TEXCOORD_{}", set), mesh.mTextureCoords[set], [](const aiVector3D& uv) {
            return std::array{finite_or_zero(uv.x), 1.0f - finite_or_zero(uv.y)};  // glTF's v runs down
        });
    }
    // In these formats they are sRGB. Their alpha is left out, as it is seldom meant.
    add("COLOR_0", mesh.mColors[0], [](const aiColor4D& color) {
        const glm::vec3 linear = glm::convertSRGBToLinear(glm::clamp(glm::vec3(color.r, color.g, color.b), 0.0f, 1.0f));
        return std::array{linear.r, linear.g, linear.b};
    });
    add_influences(mesh, streams);
    return streams;
}

// Assimp gives each corner a vertex of its own. Joins those that are the same in every stream.
void weld(std::vector<Stream>& streams, std::vector<uint32_t>& indices, size_t vertex_count) {
    std::vector<meshopt_Stream> views;
    views.reserve(streams.size());
    for (const Stream& stream : streams) {
        const size_t bytes = sizeof(float) * stream.components;
        views.push_back({stream.values.data(), bytes, bytes});
    }
    std::vector<uint32_t> remap(vertex_count);
    const size_t kept = meshopt_generateVertexRemapMulti(remap.data(), indices.data(), indices.size(), vertex_count,
                                                         views.data(), views.size());
    for (uint32_t& index : indices) index = remap[index];
    for (Stream& stream : streams) {
        meshopt_remapVertexBuffer(stream.values.data(), stream.values.data(), vertex_count,
                                  sizeof(float) * stream.components, remap.data());
        stream.values.resize(kept * stream.components);
    }
}

std::vector<uint32_t> triangles_of(Conversion& job, const aiMesh& mesh) {
    std::vector<uint32_t> indices;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        if (face.mNumIndices != 3) {
            job.warnings.insert("points and lines have no area, and are left out");
            continue;
        }
        for (const unsigned index : std::span(face.mIndices, 3)) {
            check_index(index, mesh);
            indices.push_back(index);
        }
    }
    return indices;
}

json write_primitive(Conversion& job, const aiMesh& mesh, std::vector<uint32_t> indices) {
    std::vector<Stream> streams = streams_of(job, mesh);
    weld(streams, indices, mesh.mNumVertices);
    json primitive{{"indices", job.out.add("SCALAR", indices)}};
    for (const auto& [name, components, values] : streams) {
        const std::string type = fmt::format("VEC{}", components);
        primitive["attributes"][name] = name.starts_with("JOINTS")
                                            ? job.out.add(type, std::vector<uint16_t>(values.begin(), values.end()))
                                            : job.out.add(type, values);
    }
    return primitive;
}

}  // namespace

void write_meshes(Conversion& job) {
    std::map<std::pair<unsigned, bool>, size_t> materials;
    for (const aiMesh* mesh : std::span(job.scene->mMeshes, job.scene->mNumMeshes)) {
        std::vector<uint32_t> indices = triangles_of(job, *mesh);
        std::optional<size_t>& written = job.meshes.emplace_back();
        if (indices.empty()) continue;
        if (mesh->mNumAnimMeshes > 0) job.warnings.insert("blend shapes are left out; export glTF to keep them");
        const std::pair key(mesh->mMaterialIndex, mesh->HasVertexColors(0));
        if (!materials.contains(key))
            materials[key] = write_material(job, *job.scene->mMaterials[key.first], key.second);
        json primitive = write_primitive(job, *mesh, std::move(indices));
        primitive["material"] = materials[key];
        written = job.out.append("meshes", {{"name", mesh->mName.C_Str()}, {"primitives", json::array({primitive})}});
    }
    if (materials.empty()) refuse("{}", no_triangles);
}

}  // namespace lambent::io::convert
