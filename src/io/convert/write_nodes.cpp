// The hierarchy, with its skins and animations.
#include <array>
#include <span>

#include "io/convert/conversion.hpp"

namespace lambent::io::convert {
namespace {

std::vector<float> columns_of(const aiMatrix4x4& matrix) {
    std::vector<float> columns(16);
    for (unsigned i = 0; i < 16; ++i) columns[i] = matrix[i % 4][i / 4];
    return columns;
}

std::array<float, 3> components_of(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

std::array<float, 4> components_of(const aiQuaternion& q) {
    return {q.x, q.y, q.z, q.w};
}

// An FBX file says which of its axes point right, up and to the front, and how many centimetres its unit is.
aiMatrix4x4 metres_from_fbx(const aiMetadata& settings) {
    float unit_cm = 1.0f;
    settings.Get("UnitScaleFactor", unit_cm);
    aiMatrix4x4 matrix;
    const std::array<std::string, 3> names{"CoordAxis", "UpAxis", "FrontAxis"};
    for (unsigned row = 0; row < 3; ++row) {
        auto axis = static_cast<int32_t>(row);
        int32_t sign = 1;
        settings.Get(names[row], axis);
        settings.Get(names[row] + "Sign", sign);
        for (int32_t column = 0; column < 3; ++column) {
            matrix[row][column] = column == axis ? 0.01f * unit_cm * static_cast<float>(sign) : 0.0f;
        }
    }
    return matrix;
}

class HierarchyWriter {
public:
    explicit HierarchyWriter(Conversion& job) : job_(job) {
        for (const aiAnimation* clip : std::span(job.scene->mAnimations, job.scene->mNumAnimations)) {
            for (const aiNodeAnim* channel : std::span(clip->mChannels, clip->mNumChannels)) {
                animated_.insert(channel->mNodeName.C_Str());
            }
        }
    }

    size_t write(const aiNode& source, const aiMatrix4x4& transform) {
        const std::string name = source.mName.C_Str();
        json node{{"name", name}};
        if (animated_.contains(name)) {
            aiVector3D scale, translation;
            aiQuaternion rotation;
            transform.Decompose(scale, rotation, translation);
            node.update({{"translation", components_of(translation)},
                         {"rotation", components_of(rotation)},
                         {"scale", components_of(scale)}});
        } else {
            node["matrix"] = columns_of(transform);
        }
        // A glTF node has one mesh and one skin.
        for (const unsigned mesh : std::span(source.mMeshes, source.mNumMeshes)) {
            if (!job_.meshes.at(mesh)) continue;
            const size_t holder = job_.out.append("nodes", {{"name", name}, {"mesh", *job_.meshes[mesh]}});
            node["children"].push_back(holder);
            if (job_.scene->mMeshes[mesh]->HasBones()) skinned_.emplace_back(holder, job_.scene->mMeshes[mesh]);
        }
        for (const aiNode* child : std::span(source.mChildren, source.mNumChildren)) {
            node["children"].push_back(write(*child, child->mTransformation));
        }
        return job_.nodes[name] = job_.out.append("nodes", std::move(node));
    }

    // Once every node has its number.
    void write_skins() {
        for (const auto& [holder, mesh] : skinned_) {
            json skin;
            std::vector<float> inverse_binds;
            for (const aiBone* bone : std::span(mesh->mBones, mesh->mNumBones)) {
                const auto joint = job_.nodes.find(bone->mName.C_Str());
                skin["joints"].push_back(joint != job_.nodes.end() ? joint->second : holder);
                std::ranges::copy(columns_of(joint != job_.nodes.end() ? bone->mOffsetMatrix : aiMatrix4x4()),
                                  std::back_inserter(inverse_binds));
            }
            skin["inverseBindMatrices"] = job_.out.add("MAT4", inverse_binds);
            job_.out.root()["nodes"][holder]["skin"] = job_.out.append("skins", skin);
        }
    }

private:
    Conversion& job_;
    std::set<std::string> animated_;
    std::vector<std::pair<size_t, const aiMesh*>> skinned_;
};

void write_clip(Conversion& job, const aiAnimation& source) {
    const double tick_s = 1.0 / (source.mTicksPerSecond > 0.0 ? source.mTicksPerSecond : 25.0);  // Assimp's default
    json clip{{"name", source.mName.C_Str()}, {"channels", json::array()}, {"samplers", json::array()}};
    const auto add = [&]<class Key>(size_t node, const std::string& path, const Key* keys, unsigned count) {
        std::vector<float> times_s, values;
        for (const Key& key : std::span(keys, count)) {
            times_s.push_back(static_cast<float>(key.mTime * tick_s));
            std::ranges::copy(components_of(key.mValue), std::back_inserter(values));
        }
        if (count == 0) return;
        clip["channels"].push_back(
            {{"sampler", clip["samplers"].size()}, {"target", {{"node", node}, {"path", path}}}});
        clip["samplers"].push_back({{"input", job.out.add("SCALAR", times_s)},
                                    {"output", job.out.add(path == "rotation" ? "VEC4" : "VEC3", values)}});
    };
    for (const aiNodeAnim* channel : std::span(source.mChannels, source.mNumChannels)) {
        const auto node = job.nodes.find(channel->mNodeName.C_Str());
        if (node == job.nodes.end()) continue;
        add(node->second, "translation", channel->mPositionKeys, channel->mNumPositionKeys);
        add(node->second, "rotation", channel->mRotationKeys, channel->mNumRotationKeys);
        add(node->second, "scale", channel->mScalingKeys, channel->mNumScalingKeys);
    }
    job.out.append("animations", std::move(clip));
}

}  // namespace

void write_nodes(Conversion& job) {
    const aiScene& scene = *job.scene;
    const bool has_units = job.format == ".fbx" && scene.mMetaData != nullptr;
    HierarchyWriter writer(job);
    writer.write(*scene.mRootNode, has_units ? metres_from_fbx(*scene.mMetaData) : scene.mRootNode->mTransformation);
    writer.write_skins();
    for (const aiAnimation* clip : std::span(scene.mAnimations, scene.mNumAnimations)) write_clip(job, *clip);
    // Their units differ with the program that wrote the file.
    if (scene.HasLights() || scene.HasCameras())
        job.warnings.insert("its lights and cameras are left out; export glTF to keep them");
}

}  // namespace lambent::io::convert
