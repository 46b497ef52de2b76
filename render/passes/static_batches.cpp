#include "render/passes/static_batches.h"

#include <algorithm>
#include <map>

namespace tumble::render {
namespace {

constexpr std::size_t kMostTriangles = 2000;  // a larger mesh gains more from its levels of detail
constexpr int kMostCopies = 16;               // more are as quick instanced, and take less memory
constexpr std::size_t kMostVertices = 16'384; // in a batch, which is culled whole

} // namespace

void StaticBatches::update(std::span<const Instance> instances, std::span<const Sphere> spheres, bool enabled)
{
    std::vector<Candidate> candidates;
    candidates.reserve(candidates_.size());
    for (std::uint32_t i = 0; enabled && i < instances.size(); ++i) {
        const Instance& one = instances[i];
        if (one.isStatic && spheres[i].radius >= 0.0f && !one.finish.isSeenThrough() &&
            one.mesh->indices.size() <= 3 * kMostTriangles) {
            candidates.push_back(
                {i, one.mesh.get(), {one.texture.get(), one.finish.maps.get(), one.mesh->twoSided, isMirrored(one)}});
        }
    }
    if (candidates == candidates_) {
        return;
    }
    candidates_ = candidates;
    held_.clear();
    batches_.clear();
    batchOf_.assign(instances.size(), -1);
    std::map<const Mesh*, int> copies;
    for (const Candidate& candidate : candidates) {
        if (++copies[candidate.mesh] == 1) {
            held_.push_back(instances[candidate.number].mesh);
        }
    }
    std::map<decltype(Candidate::material), std::vector<Candidate>> groups;
    for (const Candidate& candidate : candidates) {
        if (copies[candidate.mesh] <= kMostCopies) {
            groups[candidate.material].push_back(candidate);
        }
    }
    for (auto& [material, group] : groups) {
        merge(group, spheres);
    }
}

void StaticBatches::merge(std::span<Candidate> group, std::span<const Sphere> spheres)
{
    if (group.size() < 2) {
        return;
    }
    std::size_t vertices = 0;
    Aabb region;
    for (const Candidate& member : group) {
        vertices += member.mesh->vertices.size();
        region.add(spheres[member.number].center);
    }
    if (vertices > kMostVertices) {
        const int axis = largestAxisOf(region.size());
        std::stable_sort(group.begin(), group.end(), [&](const Candidate& a, const Candidate& b) {
            return spheres[a.number].center[axis] < spheres[b.number].center[axis];
        });
        merge(group.first(group.size() / 2), spheres);
        merge(group.subspan(group.size() / 2), spheres);
        return;
    }
    Mesh mesh{.twoSided = group.front().mesh->twoSided};
    for (const Candidate& member : group) {
        for (const std::uint32_t index : member.mesh->indices) {
            mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()) + index);
        }
        for (const Vertex& vertex : member.mesh->vertices) {
            mesh.vertices.emplace_back(vertex).part = static_cast<float>(member.number);
        }
        batchOf_[member.number] = static_cast<int>(batches_.size());
    }
    batches_.push_back({std::make_shared<const Mesh>(std::move(mesh)), group.front().number});
}

} // namespace tumble::render
