#include "core/assets/face_links.h"

#include <algorithm>
#include <span>

namespace tumble::assets {
namespace {

constexpr float kCrackShare = 1e-4f;   // of the mesh's diagonal
constexpr float kMostGapShare = 0.05f; // of a side's length
constexpr std::size_t kLeafSize = 8;

/// Finds the open sides that lie along one another. They are kept as an implicit k-d tree of their middles.
class Cracks {
public:
    Cracks(const TriangleMesh& mesh, std::span<const Side> open)
        : mesh_(mesh), width_(kCrackShare * glm::length(mesh.bounds().size()))
    {
        for (const Side side : open) {
            const auto [from, to] = endsOf(mesh, side);
            items_.push_back({0.5f * (from + to), side});
        }
        build(items_);
    }

    void close(FaceLinks& found)
    {
        for (const Item& host : items_) {
            search(items_, host.side);
        }
        std::vector<bool> linked(3 * mesh_.triangles.size());
        for (const Item& item : items_) {
            if (item.hosts == 1) {
                found.links.push_back({item.side, item.host, glm::dot(wayOf(item.side), wayOf(item.host)) > 0.0f});
                linked[item.side] = linked[item.host] = true;
            }
        }
        std::erase_if(found.loose, [&linked](Side side) { return linked[side]; });
    }

private:
    struct Item {
        Vec3 middle;
        Side side;
        Aabb around{}; // for the item that splits a range: of that range's middles
        Side host = 0; // a side that its middle lies on
        int hosts = 0;
    };

    static void build(std::span<Item> items)
    {
        Aabb box;
        for (const Item& item : items) {
            box.add(item.middle);
        }
        const std::size_t half = items.size() / 2;
        if (items.size() > kLeafSize) {
            const int axis = largestAxisOf(box.size());
            std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(half), {},
                                     [axis](const Item& item) { return std::pair(item.middle[axis], item.side); });
            build(items.first(half));
            build(items.subspan(half + 1));
        }
        items[half].around = box;
    }

    Vec3 wayOf(Side side) const
    {
        const auto [from, to] = endsOf(mesh_, side);
        return to - from;
    }

    void search(std::span<Item> items, Side host)
    {
        const auto [from, to] = endsOf(mesh_, host);
        const std::size_t half = items.size() / 2;
        const Aabb box = items[half].around.expanded(std::min(width_, kMostGapShare * glm::distance(from, to)));
        if (!box.overlaps({glm::min(from, to), glm::max(from, to)}) ||
            lengthSquared(glm::cross(box.center() - from, to - from)) >
                0.25f * lengthSquared(box.size()) * lengthSquared(to - from)) {
            return;
        }
        if (items.size() <= kLeafSize) {
            std::ranges::for_each(items, [&](Item& item) { match(item, host); });
            return;
        }
        match(items[half], host);
        search(items.first(half), host);
        search(items.subspan(half + 1), host);
    }

    void match(Item& item, Side host) const
    {
        const auto [from, to] = endsOf(mesh_, host);
        const float length = glm::distance(from, to);
        const Vec3 way = (to - from) / length;
        const Vec3 own = wayOf(item.side);
        const float along = glm::dot(item.middle - from, way);
        // Both its ends must be on the host's line.
        const float aside = glm::length(glm::cross(item.middle - from, way)) + 0.5f * glm::length(glm::cross(own, way));
        // A long side's middle may be just where two short ones meet, so the short ones find it instead.
        const bool longer = glm::length(own) > 1.5f * length;
        if (item.side / 3 != host / 3 && !longer && along >= 0.0f && along < length &&
            aside < std::min(width_, kMostGapShare * std::min(length, glm::length(own)))) {
            item.host = host;
            ++item.hosts;
        }
    }

    const TriangleMesh& mesh_;
    float width_;
    std::vector<Item> items_;
};

} // namespace

FaceLinks linkFaces(const TriangleMesh& mesh)
{
    std::vector<std::pair<std::uint64_t, Side>> edges;
    edges.reserve(3 * mesh.triangles.size());
    for (const TriangleMesh::Triangle& triangle : mesh.triangles) {
        for (int side = 0; side < 3; ++side) {
            const auto [low, high] = std::minmax(triangle[side], triangle[(side + 1) % 3]);
            edges.emplace_back(std::uint64_t{low} << 32 | high, static_cast<Side>(edges.size()));
        }
    }
    std::sort(edges.begin(), edges.end());

    FaceLinks found;
    for (std::size_t first = 0, end = 0; first < edges.size(); first = end) {
        while (end < edges.size() && edges[end].first == edges[first].first) {
            ++end;
        }
        found.openEdges += static_cast<int>((end - first) % 2);
        const Side a = edges[first].second;
        const Side b = edges[end - 1].second;
        if (end - first == 1) {
            found.loose.push_back(a);
        } else if (end - first == 2) {
            found.links.push_back({a, b, mesh.triangles[a / 3][a % 3] == mesh.triangles[b / 3][b % 3]});
        } else {
            std::vector<Side>& crowd = found.crowds.emplace_back();
            for (std::size_t i = first; i < end; ++i) {
                crowd.push_back(edges[i].second);
            }
        }
    }
    if (!found.loose.empty()) {
        Cracks(mesh, found.loose).close(found);
    }
    return found;
}

} // namespace tumble::assets
