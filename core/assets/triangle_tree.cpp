#include "core/assets/triangle_tree.h"

#include <algorithm>

namespace tumble::assets {
namespace {

constexpr std::size_t kLeafSize = TrianglePacket::kSize;
constexpr std::size_t kMaxDepth = 64; // halving by count keeps any 32-bit number of triangles well within it
constexpr float kFarSquared = 4.0f;   // a cluster is far beyond twice its radius

inline float distanceSquared(const Aabb& box, Vec3 point)
{
    return lengthSquared(point - glm::min(glm::max(point, box.min), box.max));
}

bool crosses(const Aabb& box, Vec3 origin, Vec3 inverseDirection, float maxDistance)
{
    const Vec3 toMin = (box.min - origin) * inverseDirection;
    const Vec3 toMax = (box.max - origin) * inverseDirection;
    const Vec3 enter = glm::min(toMin, toMax);
    const Vec3 leave = glm::max(toMin, toMax);
    return std::max({enter.x, enter.y, enter.z, 0.0f}) <= 1.00001f * std::min({leave.x, leave.y, leave.z, maxDistance});
}

} // namespace

// Möller and Trumbore's test, a little generous so that no ray slips between neighbours.
float rayDistance(const Corners& corners, Vec3 origin, Vec3 direction)
{
    constexpr float kSlack = 1e-5f;
    const Vec3 ab = corners[1] - corners[0];
    const Vec3 ac = corners[2] - corners[0];
    const Vec3 across = glm::cross(direction, ac);
    const float scale = 1.0f / glm::dot(ab, across);
    const Vec3 offset = origin - corners[0];
    const Vec3 up = glm::cross(offset, ab);
    const float u = glm::dot(offset, across) * scale;
    const float v = glm::dot(direction, up) * scale;
    const float distance = glm::dot(ac, up) * scale;
    return u >= -kSlack && v >= -kSlack && u + v <= 1.0f + kSlack && distance >= 0.0f ? distance : kInfinity;
}

// The solid angle of Van Oosterom and Strackee (1983).
float windingOf(const Corners& corners, Vec3 point)
{
    const Vec3 a = corners[0] - point;
    const Vec3 b = corners[1] - point;
    const Vec3 c = corners[2] - point;
    const float la = glm::length(a);
    const float lb = glm::length(b);
    const float lc = glm::length(c);
    const float spread = la * lb * lc + glm::dot(a, b) * lc + glm::dot(b, c) * la + glm::dot(c, a) * lb;
    return std::atan2(glm::dot(a, glm::cross(b, c)), spread) / (2.0f * kPi);
}

TriangleTree::TriangleTree(const TriangleMesh& mesh) : nodes_(1), dipoles_(1)
{
    std::vector<Item> items(mesh.triangles.size());
    for (std::uint32_t face = 0; face < items.size(); ++face) {
        const Corners corners = cornersOf(mesh, face);
        items[face] = {(corners[0] + corners[1] + corners[2]) / 3.0f, face};
    }
    triangles_.reserve(items.size() + kLeafSize);
    build(mesh, 0, items);
}

void TriangleTree::build(const TriangleMesh& mesh, std::uint32_t index, std::span<Item> items)
{
    Node node;
    Dipole dipole;
    const auto gather = [&dipole](Vec3 center, float area, Vec3 vector) {
        dipole.center += area * center;
        dipole.area += area;
        dipole.areaVector += vector;
    };
    if (items.size() <= kLeafSize) {
        node.first = static_cast<std::uint32_t>(triangles_.size());
        node.count = static_cast<std::uint32_t>(items.size());
        for (const Item& item : items) {
            const Corners& corners = triangles_.emplace_back(cornersOf(mesh, item.face));
            for (const Vec3& corner : corners) {
                node.box.add(corner);
            }
            const Vec3 vector = areaVector(corners);
            gather(item.center, glm::length(vector), vector);
        }
        // Repeating the last triangle fills the packet and changes no distance.
        triangles_.resize(node.first + kLeafSize, Corners(triangles_.back()));
        packets_.emplace_back(std::span(triangles_).last<kLeafSize>());
    } else {
        Aabb centers;
        for (const Item& item : items) {
            centers.add(item.center);
        }
        const Vec3 size = centers.size();
        const int axis = size.x >= std::max(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
        const std::size_t half = (items.size() / 2 + kLeafSize - 1) / kLeafSize * kLeafSize;
        std::nth_element(items.data(), items.data() + half, items.data() + items.size(),
                         [axis](const Item& a, const Item& b) { return a.center[axis] < b.center[axis]; });
        node.first = static_cast<std::uint32_t>(nodes_.size());
        nodes_.resize(nodes_.size() + 2);
        dipoles_.resize(nodes_.size());
        build(mesh, node.first, items.first(half));
        build(mesh, node.first + 1, items.subspan(half));
        for (const std::uint32_t child : {node.first, node.first + 1}) {
            node.box.add(nodes_[child].box);
            gather(dipoles_[child].center, dipoles_[child].area, dipoles_[child].areaVector);
        }
    }
    dipole.center = dipole.area > 0.0f ? dipole.center / dipole.area : node.box.center();
    dipole.radiusSquared = lengthSquared(glm::max(node.box.max - dipole.center, dipole.center - node.box.min));
    nodes_[index] = node;
    dipoles_[index] = dipole;
}

TriangleTree::Nearest TriangleTree::nearest(Vec3 point, float tolerance, std::uint32_t hint) const
{
    const auto reachFor = [tolerance](float squared) {
        const float reach = std::max(std::sqrt(squared) - tolerance, 0.0f);
        return reach * reach;
    };
    Nearest best{packets_[hint].offsetTo(point), hint};
    float reach = reachFor(lengthSquared(best.offset));

    struct Waiting {
        std::uint32_t node;
        float distanceSquared;
    };
    std::array<Waiting, kMaxDepth> stack;
    stack[0] = {0, 0.0f};
    for (std::size_t size = 1; size > 0;) {
        const Waiting next = stack[--size];
        if (next.distanceSquared >= reach) {
            continue;
        }
        const Node& node = nodes_[next.node];
        if (node.count > 0) {
            const std::uint32_t leaf = node.first / kLeafSize;
            if (const Vec3 offset = packets_[leaf].offsetTo(point);
                lengthSquared(offset) < lengthSquared(best.offset)) {
                best = {offset, leaf};
                reach = reachFor(lengthSquared(offset));
            }
        } else {
            const Waiting left{node.first, distanceSquared(nodes_[node.first].box, point)};
            const Waiting right{node.first + 1, distanceSquared(nodes_[node.first + 1].box, point)};
            const bool leftFirst = left.distanceSquared < right.distanceSquared;
            stack[size++] = leftFirst ? right : left;
            stack[size++] = leftFirst ? left : right;
        }
    }
    return best;
}

float TriangleTree::winding(Vec3 point) const
{
    float sum = 0.0f;
    std::array<std::uint32_t, kMaxDepth> stack{};
    for (std::size_t size = 1; size > 0;) {
        const std::uint32_t index = stack[--size];
        const Node& node = nodes_[index];
        const Dipole& dipole = dipoles_[index];
        const Vec3 offset = dipole.center - point;
        const float squared = lengthSquared(offset);
        if (squared > kFarSquared * dipole.radiusSquared) {
            sum += glm::dot(offset, dipole.areaVector) / (4.0f * kPi * squared * std::sqrt(squared));
        } else if (node.count == 0) {
            stack[size++] = node.first;
            stack[size++] = node.first + 1;
        } else {
            for (std::uint32_t slot = node.first; slot < node.first + node.count; ++slot) {
                sum += windingOf(triangles_[slot], point);
            }
        }
    }
    return sum;
}

std::optional<TriangleTree::Hit> TriangleTree::castRay(Vec3 origin, Vec3 direction, float maxDistance) const
{
    // The offset keeps zero times infinity out of the box test.
    const Vec3 inverseDirection = 1.0f / (direction + Vec3(1e-30f));
    std::optional<Hit> hit;
    std::array<std::uint32_t, kMaxDepth> stack{};
    for (std::size_t size = 1; size > 0;) {
        const Node& node = nodes_[stack[--size]];
        if (!crosses(node.box.expanded(1e-20f), origin, inverseDirection, maxDistance)) {
            continue;
        }
        if (node.count == 0) {
            stack[size++] = node.first;
            stack[size++] = node.first + 1;
        }
        for (std::uint32_t slot = node.first; slot < node.first + node.count; ++slot) {
            const float distance = rayDistance(triangles_[slot], origin, direction);
            if (distance < maxDistance) {
                maxDistance = distance;
                hit = Hit{distance, normalizeOr(areaVector(triangles_[slot]), -direction)};
            }
        }
    }
    return hit;
}

} // namespace tumble::assets
