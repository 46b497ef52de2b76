#include "core/assets/triangle_tree.h"

#include <algorithm>

namespace tumble::assets {
namespace {

constexpr std::uint32_t kLeaf = 1U << 31;
constexpr std::size_t kMaxWaiting = 64; // three a level, and quartering by count needs no more than 17 levels

/// Cuts across the longest side, at a multiple of `unit` items. The second half is empty if one unit holds them all.
template <class Item>
std::array<std::span<Item>, 2> halves(std::span<Item> items, std::size_t unit)
{
    if (items.size() <= unit) {
        return {items, {}};
    }
    Aabb centers;
    for (const Item& item : items) {
        centers.add(item.center);
    }
    const int axis = largestAxisOf(centers.size());
    const std::size_t half = (items.size() + unit) / (2 * unit) * unit;
    std::nth_element(items.data(), items.data() + half, items.data() + items.size(),
                     [axis](const Item& a, const Item& b) { return a.center[axis] < b.center[axis]; });
    return {items.first(half), items.subspan(half)};
}

bool crosses(const Aabb& box, Vec3 origin, Vec3 inverseDirection, float maxDistance)
{
    const Vec3 toMin = (box.min - origin) * inverseDirection;
    const Vec3 toMax = (box.max - origin) * inverseDirection;
    const Vec3 enter = glm::min(toMin, toMax);
    const Vec3 leave = glm::max(toMin, toMax);
    return std::max(largestOf(enter), 0.0f) <= 1.00001f * std::min(smallestOf(leave), maxDistance);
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

/// What a node knows of the triangles under a child.
struct TriangleTree::Patch {
    std::uint32_t child = 0;
    Aabb box{};
    float area = 0.0f;
    glm::dvec3 moment{0.0}; // of the area
    Vec3 areaVector{0.0f};

    void add(const Patch& other)
    {
        box.add(other.box);
        area += other.area;
        moment += other.moment;
        areaVector += other.areaVector;
    }
};

TriangleTree::TriangleTree(const TriangleMesh& mesh)
{
    std::vector<Item> items(mesh.triangles.size());
    for (std::uint32_t face = 0; face < items.size(); ++face) {
        const Corners corners = cornersOf(mesh, face);
        items[face] = {(corners[0] + corners[1] + corners[2]) / 3.0f, face};
    }
    packets_.reserve(items.size() / kLanes + 1);
    nodes_.reserve(packets_.capacity() / 2 + 1);
    addNode(mesh, items);
}

TriangleTree::Patch TriangleTree::addNode(const TriangleMesh& mesh, std::span<Item> items)
{
    Patch whole{static_cast<std::uint32_t>(nodes_.size())};
    nodes_.emplace_back();
    // The lowest nodes are most of the tree, so they are the ones to keep full.
    const std::size_t unit = items.size() > kLanes * kLanes ? kLanes * kLanes : kLanes;
    std::size_t lane = 0;
    for (const std::span<Item> half : halves(items, unit)) {
        for (const std::span<Item> quarter : halves(half, unit)) {
            if (!quarter.empty()) {
                const std::size_t firstPacket = packets_.size();
                const Patch child = quarter.size() <= kLanes ? addLeaf(mesh, quarter) : addNode(mesh, quarter);
                adopt(nodes_[whole.child], lane++, child, firstPacket);
                whole.add(child);
            }
        }
    }
    return whole;
}

TriangleTree::Patch TriangleTree::addLeaf(const TriangleMesh& mesh, std::span<const Item> items)
{
    Patch leaf{kLeaf | static_cast<std::uint32_t>(packets_.size())};
    // Triangles shrunk to a corner fill the packet, and change no distance and no angle.
    const Vec3 spare = cornersOf(mesh, items[0].face)[0];
    std::array<Corners, kLanes> triangles{};
    triangles.fill({spare, spare, spare});
    for (std::size_t lane = 0; lane < items.size(); ++lane) {
        triangles[lane] = cornersOf(mesh, items[lane].face);
        for (const Vec3& corner : triangles[lane]) {
            leaf.box.add(corner);
        }
        const Vec3 vector = areaVector(triangles[lane]);
        leaf.area += glm::length(vector);
        leaf.moment += glm::dvec3(items[lane].center) * static_cast<double>(glm::length(vector));
        leaf.areaVector += vector;
    }
    packets_.emplace_back(triangles);
    return leaf;
}

/// The child's triangles are those from `firstPacket` on.
void TriangleTree::adopt(Node& node, std::size_t lane, const Patch& child, std::size_t firstPacket) const
{
    const Vec3 center = child.area > 0.0f ? Vec3(child.moment / static_cast<double>(child.area)) : child.box.center();
    const double flux = glm::length(glm::dvec3(child.areaVector));
    const Vec3 normal = flux > 0.0 ? Vec3(glm::dvec3(child.areaVector) / flux) : Vec3(0.0f);
    Lanes squared{};
    Lanes height{};
    for (const TrianglePacket& packet : std::span(packets_).subspan(firstPacket)) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const LaneVectors offset = packet.corner(corner) - LaneVectors::all(center);
            const Lanes above = offset.dot(LaneVectors::all(normal));
            squared = greatest(squared, offset.dot(offset));
            height = greatest(height, greatest(above, -above));
        }
    }
    node.low.set(lane, child.box.min);
    node.high.set(lane, child.box.max);
    node.center.set(lane, center);
    node.normal.set(lane, normal);
    node.radius[lane] = std::sqrt(std::max({squared[0], squared[1], squared[2], squared[3]}));
    node.halfThickness[lane] = std::max({height[0], height[1], height[2], height[3]});
    node.flux[lane] = static_cast<float>(flux);
    node.children[lane] = child.child;
}

inline Lanes TriangleTree::Node::distancesSquared(const LaneVectors& point) const
{
    const Lanes zero{};
    const LaneVectors pastBox =
        point - LaneVectors{least(greatest(point.x, low.x), high.x), least(greatest(point.y, low.y), high.y),
                            least(greatest(point.z, low.z), high.z)};
    const LaneVectors offset = point - center;
    const Lanes above = offset.dot(normal);
    const LaneVectors aside = offset - normal * above;
    const Lanes pastFace = greatest(greatest(above, -above) - halfThickness, zero);
    const Lanes pastRim = greatest(roots(aside.dot(aside)) - radius, zero);
    return greatest(pastBox.dot(pastBox), pastFace * pastFace + pastRim * pastRim);
}

TriangleTree::Nearest TriangleTree::nearest(Vec3 point, float tolerance, std::uint32_t hint) const
{
    const auto reachFor = [tolerance](Vec3 offset) {
        const float reach = std::max(glm::length(offset) - tolerance, 0.0f);
        return reach * reach;
    };
    Nearest best{packets_[hint].offsetTo(point), hint};
    float reach = reachFor(best.offset);

    struct Waiting {
        std::uint32_t child;
        float distanceSquared;
    };
    const LaneVectors at = LaneVectors::all(point);
    std::array<Waiting, kMaxWaiting> stack;
    stack[0] = {0, 0.0f};
    for (std::size_t size = 1; size > 0;) {
        const Waiting next = stack[--size];
        if (next.distanceSquared >= reach || next.child == (kLeaf | hint)) {
            continue;
        }
        if (next.child >= kLeaf) {
            const Vec3 offset = packets_[next.child - kLeaf].offsetTo(point);
            if (lengthSquared(offset) < lengthSquared(best.offset)) {
                best = {offset, next.child - kLeaf};
                reach = reachFor(offset);
            }
            continue;
        }
        const Node& node = nodes_[next.child];
        const Lanes squared = node.distancesSquared(at);
        const std::size_t first = size;
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
            stack[size] = {node.children[lane], squared[lane]};
            size += squared[lane] < reach ? 1 : 0; // a branch here would be guessed wrong half the time
        }
        for (std::size_t i = first; i + 1 < size; ++i) { // the nearest goes on top
            if (stack[i].distanceSquared < stack[size - 1].distanceSquared) {
                std::swap(stack[i], stack[size - 1]);
            }
        }
    }
    return best;
}

float TriangleTree::winding(Vec3 point, float far) const
{
    const LaneVectors at = LaneVectors::all(point);
    Lanes sums{};
    std::array<std::uint32_t, kMaxWaiting> stack;
    stack[0] = 0;
    for (std::size_t size = 1; size > 0;) {
        const std::uint32_t next = stack[--size];
        if (next >= kLeaf) {
            sums += packets_[next - kLeaf].solidAngles(point);
            continue;
        }
        const Node& node = nodes_[next];
        const LaneVectors offset = node.center - at;
        const Lanes squared = offset.dot(offset);
        const Lanes distance = roots(squared);
        const auto near = distance < far * node.radius;
        sums += near ? Lanes{} : node.flux * offset.dot(node.normal) / greatest(squared * distance, lanesOf(1e-37f));
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
            stack[size] = node.children[lane];
            size += near[lane] & 1;
        }
    }
    return (sums[0] + sums[1] + sums[2] + sums[3]) / (4.0f * kPi);
}

float TriangleTree::enclosure(Vec3 point) const
{
    const float rough = std::abs(winding(point));
    return std::abs(rough - 0.5f) < 0.08f ? std::abs(winding(point, 7.0f)) : rough;
}

std::optional<TriangleTree::Hit> TriangleTree::castRay(Vec3 origin, Vec3 direction, float maxDistance) const
{
    // The offset keeps zero times infinity out of the box test.
    const Vec3 inverseDirection = 1.0f / (direction + Vec3(1e-30f));
    std::optional<Hit> hit;
    std::array<std::uint32_t, kMaxWaiting> stack{};
    for (std::size_t size = 1; size > 0;) {
        const std::uint32_t next = stack[--size];
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
            if (next >= kLeaf) {
                const Corners corners = packets_[next - kLeaf].triangle(lane);
                if (const float distance = rayDistance(corners, origin, direction); distance < maxDistance) {
                    maxDistance = distance;
                    hit = Hit{distance, normalizeOr(areaVector(corners), -direction)};
                }
            } else if (const Node& node = nodes_[next];
                       node.children[lane] != 0 && crosses(Aabb{node.low.at(lane), node.high.at(lane)}.expanded(1e-20f),
                                                           origin, inverseDirection, maxDistance)) {
                stack[size++] = node.children[lane];
            }
        }
    }
    return hit;
}

} // namespace tumble::assets
