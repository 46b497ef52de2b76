#include "core/assets/quick_hull.h"

#include <algorithm>
#include <optional>

namespace tumble::assets {
namespace {

constexpr float kGrid = 1 << 19; // steps on the longest side; a product of three such lengths fits 64 bits
constexpr int kNone = -1;

struct Exact {
    std::int64_t x = 0, y = 0, z = 0;

    Exact operator-(const Exact& other) const { return {x - other.x, y - other.y, z - other.z}; }
    std::int64_t dot(const Exact& other) const { return x * other.x + y * other.y + z * other.z; }
    Exact cross(const Exact& other) const
    {
        return {y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x};
    }
    Vec3 rounded() const { return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)}; }
};

struct Face {
    Exact normal;
    std::int64_t offset = 0;
    std::array<int, 3> corners{};
    std::array<int, 3> neighbours{}; // across the edge that starts at each corner
    float perDepth = 0.0f;           // one over the depth of the hull's middle below it
    int outside = kNone;             // a list of the points above it, the highest first
    float highest = 0.0f;            // in those depths
    bool gone = false;

    std::int64_t heightOf(const Exact& point) const { return normal.dot(point) - offset; }
};

class HullBuilder {
public:
    HullBuilder(std::span<const Vec3> points, const Aabb& bounds, float slack) : points_(points), next_(points.size())
    {
        const Vec3 size = bounds.size();
        scale_ = kGrid / std::max(largestOf(size), 1e-20f);
        negligible_ = slack / std::max(0.5f * glm::length(size), 1e-20f);
        grid_.reserve(points.size());
        for (const Vec3& point : points) {
            const glm::ivec3 at((point - bounds.min) * scale_ + 0.5f);
            grid_.push_back({at.x, at.y, at.z});
        }
        faces_.reserve(1024);
    }

    /// Starts from a large tetrahedron, and returns its height.
    float start()
    {
        const int a = greatest([](const Exact& point) { return point.x + point.y + point.z; });
        int b = greatest([&](const Exact& point) { return (point - grid_[a]).dot(point - grid_[a]); });
        const Exact along = grid_[b] - grid_[a];
        int c = greatest([&](const Exact& point) { return lengthSquared(along.cross(point - grid_[a]).rounded()); });
        const Exact normal = along.cross(grid_[c] - grid_[a]);
        const int d = greatest([&](const Exact& point) { return std::abs(normal.dot(point - grid_[a])); });
        const std::int64_t height = normal.dot(grid_[d] - grid_[a]);
        if (height == 0) {
            return 0.0f;
        }
        if (height > 0) {
            std::swap(b, c);
        }
        seed_ = {grid_[a], grid_[b], grid_[c], grid_[d]};
        addFace({a, b, c}, {1, 2, 3});
        addFace({b, a, d}, {0, 3, 2});
        addFace({c, b, d}, {0, 1, 3});
        addFace({a, c, d}, {0, 2, 1});
        for (int point = 0; point < static_cast<int>(grid_.size()); ++point) {
            file(point, 0);
        }
        return static_cast<float>(std::abs(height)) / glm::length(normal.rounded()) / scale_;
    }

    void grow()
    {
        faceFrom_.resize(grid_.size());
        for (std::size_t face = 0; face < faces_.size(); ++face) {
            if (!faces_[face].gone && faces_[face].outside != kNone) {
                addCorner(faces_[face].outside, static_cast<int>(face));
            }
        }
    }

    Hull hull() const
    {
        Hull hull;
        std::vector<int> vertexOf(grid_.size(), kNone);
        const Exact& apex = grid_[faces_[0].corners[0]];
        double volume = 0.0;
        for (const Face& face : faces_) {
            if (face.gone) {
                continue;
            }
            TriangleMesh::Triangle& triangle = hull.surface.triangles.emplace_back();
            for (std::size_t i = 0; i < 3; ++i) {
                int& vertex = vertexOf[face.corners[i]];
                if (vertex == kNone) {
                    vertex = static_cast<int>(hull.surface.vertices.size());
                    hull.surface.vertices.push_back(points_[face.corners[i]]);
                }
                triangle[i] = vertex;
            }
            hull.planes.push_back(Plane::through(points_[face.corners[0]], glm::normalize(face.normal.rounded())));
            volume -= static_cast<double>(face.heightOf(apex));
        }
        hull.volume = static_cast<float>(volume / 6.0 / scale_ / scale_ / scale_);
        return hull;
    }

private:
    template <class Measure>
    int greatest(const Measure& measure) const
    {
        int best = 0;
        auto most = measure(grid_[0]);
        for (int point = 1; point < static_cast<int>(grid_.size()); ++point) {
            if (const auto value = measure(grid_[point]); value > most) {
                most = value;
                best = point;
            }
        }
        return best;
    }

    void addFace(std::array<int, 3> corners, std::array<int, 3> neighbours)
    {
        const Exact& first = grid_[corners[0]];
        const Exact normal = (grid_[corners[1]] - first).cross(grid_[corners[2]] - first);
        Face& face = faces_.emplace_back(Face{normal, normal.dot(first), corners, neighbours});
        float depth = 0.0f;
        for (const Exact& point : seed_) {
            depth -= 0.25f * static_cast<float>(face.heightOf(point));
        }
        face.perDepth = 1.0f / depth;
    }

    /// Gives the point to the face, from `firstFace` on, that it lies behind as seen from the middle. Its height over
    /// that one says how much the hull would have to swell to hold it. Over another, it may be low and yet far out.
    void file(int point, std::size_t firstFace)
    {
        Face* over = nullptr;
        float most = negligible_;
        for (Face& face : std::span(faces_).subspan(firstFace)) {
            const float height = static_cast<float>(face.heightOf(grid_[point])) * face.perDepth;
            over = height > most ? &face : over;
            most = std::max(most, height);
        }
        if (over != nullptr) {
            int& link = most > over->highest ? over->outside : next_[over->outside];
            next_[point] = link;
            link = point;
            over->highest = std::max(over->highest, most);
        }
    }

    void addCorner(int apex, int seenFace)
    {
        const std::size_t firstNew = faces_.size();
        seen_.assign(1, seenFace);
        faces_[seenFace].gone = true;
        for (std::size_t i = 0; i < seen_.size(); ++i) {
            for (std::size_t edge = 0; edge < 3; ++edge) {
                const int index = faces_[seen_[i]].neighbours[edge];
                Face& beyond = faces_[index];
                if (beyond.gone) {
                    continue;
                }
                if (beyond.heightOf(grid_[apex]) > 0) {
                    beyond.gone = true;
                    seen_.push_back(index);
                    continue;
                }
                const int from = faces_[seen_[i]].corners[edge];
                const int to = faces_[seen_[i]].corners[(edge + 1) % 3];
                faceFrom_[from] = static_cast<int>(faces_.size());
                beyond.neighbours[beyond.corners[0] == to ? 0 : (beyond.corners[1] == to ? 1 : 2)] = faceFrom_[from];
                addFace({from, to, apex}, {index, kNone, kNone});
            }
        }
        for (std::size_t face = firstNew; face < faces_.size(); ++face) {
            const int following = faceFrom_[faces_[face].corners[1]];
            faces_[face].neighbours[1] = following;
            faces_[following].neighbours[2] = static_cast<int>(face);
        }
        for (const int face : seen_) {
            for (int point = faces_[face].outside; point != kNone;) {
                const int following = next_[point];
                file(point, firstNew);
                point = following;
            }
        }
    }

    std::span<const Vec3> points_;
    float scale_ = 1.0f;
    float negligible_ = 0.0f;     // a swelling, as a share
    std::array<Exact, 4> seed_{}; // the middle is their mean
    std::vector<Exact> grid_;
    std::vector<int> next_;     // of each point, in its face's list
    std::vector<int> faceFrom_; // of each point on the horizon, the new face whose edge starts there
    std::vector<int> seen_;
    std::vector<Face> faces_;
};

/// None if the points are no thicker than that.
std::optional<Hull> hullIfThick(std::span<const Vec3> points, float slack, float thickness)
{
    Aabb bounds;
    for (const Vec3& point : points) {
        bounds.add(point);
    }
    HullBuilder builder(points, bounds, slack);
    if (builder.start() <= thickness) {
        return std::nullopt;
    }
    builder.grow();
    return builder.hull();
}

} // namespace

float Hull::heightOf(Vec3 point) const
{
    float height = -kInfinity;
    for (const Plane& plane : planes) {
        height = std::max(height, plane.heightOf(point));
    }
    return height;
}

Hull quickHull(std::span<const Vec3> points, float slack, float leastThickness)
{
    if (points.empty()) {
        return {};
    }
    if (std::optional<Hull> hull = hullIfThick(points, slack, 0.5f * leastThickness)) {
        return std::move(*hull);
    }
    std::vector<Vec3> padded;
    for (const Vec3& point : points) {
        for (int axis = 0; axis < 3; ++axis) {
            const Vec3 pad = 0.5f * leastThickness * Mat3(1.0f)[axis];
            padded.insert(padded.end(), {point - pad, point + pad});
        }
    }
    return hullIfThick(padded, slack, 0.0f).value_or(Hull{});
}

} // namespace tumble::assets
