#include "cli/shot/subject.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <numeric>

namespace lambent::cli {
namespace {

constexpr size_t sample_size = 100'000;

// Calls `function(placed, instance, part)` for each part of each instance.
template <class Function>
void for_each_part(std::span<const io::PlacedModel> models, Function&& function) {
    for (const io::PlacedModel& placed : models) {
        for (const io::Instance& instance : placed.model().instances) {
            for (const io::MeshPart& part : placed.model().meshes[instance.mesh].parts)
                function(placed, instance, part);
        }
    }
}

// Each part gets a share by its triangles and an equal share, since the walls of a room may be a dozen among millions.
std::vector<Patch> sample_surfaces(std::span<const io::PlacedModel> models) {
    size_t parts = 0;
    size_t triangles = 0;
    for_each_part(models, [&](const auto&, const auto&, const io::MeshPart& part) {
        ++parts;
        triangles += part.indices.size() / 3;
    });
    std::vector<Patch> patches;
    for_each_part(models, [&](const io::PlacedModel& placed, const io::Instance& instance, const io::MeshPart& part) {
        const io::InstancePose pose = io::posed(instance, placed.pose());
        const size_t count = part.indices.size() / 3;
        const size_t wanted = std::clamp<size_t>(sample_size * count / triangles + sample_size / parts, 1, count);
        const bool two_sided = part.material && placed.model().materials[*part.material].desc.double_sided != 0;
        const size_t second = glm::determinant(pose.world_from_mesh) < 0.0 ? 2 : 1;  // a mirror reverses the winding
        for (size_t i = 0; i < wanted; ++i) {
            const uint32_t* indices = &part.indices[3 * (i * count / wanted)];
            const auto corner = [&](size_t which) { return io::world_position(part, indices[which], instance, pose); };
            const std::array corners{corner(0), corner(second), corner(3 - second)};
            const double area_m2 = 0.5 * glm::length(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
            if (area_m2 > 0.0)
                patches.push_back(
                    {corners, area_m2 * static_cast<double>(count) / static_cast<double>(wanted), two_sided});
        }
    });
    return patches;
}

// Finds the widest empty slab across an axis, and drops the side with less area if that is small beside the room that
// it takes. False if nothing was dropped.
bool drop_strays(std::vector<Patch>& patches, int axis) {
    constexpr size_t slices = 256;
    const io::Bounds all = bounds_of(patches);
    const double length_m = all.max[axis] - all.min[axis];
    if (!(length_m > 0.2 * glm::distance(all.min, all.max))) return false;
    const auto slice_of = [&](const glm::dvec3& point) {
        return std::min(static_cast<size_t>((point[axis] - all.min[axis]) / length_m * slices), slices - 1);
    };
    std::array<size_t, slices> reach{};  // of the patches that begin in each slice
    std::array<double, slices> areas_m2{};
    for (const Patch& patch : patches) {
        const io::Bounds box = patch.bounds();
        const size_t first = slice_of(box.min);
        reach[first] = std::max(reach[first], slice_of(box.max) + 1);
        areas_m2[first] += patch.area_m2;
    }
    size_t widest = 0;
    size_t cut = 0;
    for (size_t slice = 0, covered = 0; slice < slices; covered = std::max(covered, reach[slice++])) {
        if (reach[slice] == 0 || slice <= covered + widest) continue;
        widest = slice - covered;
        cut = slice;
    }
    const double gap = static_cast<double>(widest) / slices;
    const double below = std::accumulate(areas_m2.begin(), areas_m2.begin() + static_cast<ptrdiff_t>(cut), 0.0) /
                         std::accumulate(areas_m2.begin(), areas_m2.end(), 0.0);
    // Across a gap of nine tenths both sides would be specks, so the lesser goes however large it is.
    if (gap < 0.15 || (gap < 0.9 && std::min(below, 1.0 - below) > 0.25 * gap * gap)) return false;
    std::erase_if(patches, [&](const Patch& patch) { return (slice_of(patch.bounds().min) < cut) == (below < 0.5); });
    return true;
}

bool drop_wide_ground(std::vector<Patch>& patches) {
    const io::Bounds all = bounds_of(patches);
    std::vector<Patch> standing = patches;
    std::erase_if(standing, [](const Patch& patch) {
        const glm::dvec3 size = patch.bounds().max - patch.bounds().min;
        return size.y <= 1e-4 * std::max(size.x, size.z);
    });
    const io::Bounds rest = bounds_of(standing);
    if (standing.empty() || 4.0 * glm::distance(rest.min, rest.max) >= glm::distance(all.min, all.max)) return false;
    patches = std::move(standing);
    return true;
}

}  // namespace

io::Bounds Patch::bounds() const {
    return {glm::min(glm::min(corners[0], corners[1]), corners[2]),
            glm::max(glm::max(corners[0], corners[1]), corners[2])};
}

io::Bounds bounds_of(std::span<const Patch> patches) {
    io::Bounds bounds;
    for (const Patch& patch : patches) bounds.grow(patch.bounds());
    return bounds;
}

std::vector<Patch> find_subject(std::span<const io::PlacedModel> models) {
    constexpr int max_rounds = 16;
    std::vector<Patch> patches = sample_surfaces(models);
    if (patches.empty()) return {};
    for (int round = 0; round < max_rounds; ++round) {
        const auto drop = [&](int axis) { return drop_strays(patches, axis); };
        if (!drop_wide_ground(patches) && !drop(0) && !drop(1) && !drop(2)) break;
    }
    return patches;
}

}  // namespace lambent::cli
