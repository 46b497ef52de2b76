#include "core/assets/primitive_fit.h"

#include "core/assets/quick_hull.h"
#include "core/assets/triangle_tree.h"

#include <algorithm>
#include <numeric>

namespace tumble::assets {
namespace {

constexpr std::size_t kFacesTried = 24;
constexpr float kLeastSide = 0.004f; // of the diagonal, so that a sheet has some thickness
constexpr float kBetter = 0.999f;    // a smaller gain is rounding, and not worth leaving the model's own axes for

using Points = std::vector<Vec3>;

/// The middle of nearly the smallest ball, by walking ever less far toward the farthest point (Bădoiu and Clarkson
/// 2003). It starts in the middle of the bounds, which is exact for most things that were made on a lathe.
Vec3 middleOf(const Points& points)
{
    Vec3 center = TriangleMesh{points, {}}.bounds().center();
    Vec3 best = center;
    float least = kInfinity;
    for (int step = 0; step < 100; ++step) {
        const auto reach = [center](Vec3 point) { return lengthSquared(point - center); };
        const Vec3 farthest = std::ranges::max(points, {}, reach);
        best = reach(farthest) < least ? center : best;
        least = std::min(least, reach(farthest));
        center += (farthest - center) / static_cast<float>(step + 8);
    }
    return best;
}

/// With its axes along the rotation's. Finding the best `centred` axis of a round one takes much longer.
PrimitiveFit fitAlong(Points points, Primitive primitive, Quat rotation, float leastSide, bool centred)
{
    const Mat3 toLocal = glm::transpose(glm::mat3_cast(rotation));
    Aabb box;
    for (Vec3& point : points) {
        point = toLocal * point;
        box.add(point);
    }
    PrimitiveFit fit{primitive};
    Vec3 center = box.center();
    if (primitive == Primitive::Box) {
        fit.size = glm::max(box.size(), leastSide);
    } else {
        Points section = points;
        for (Vec3& point : section) {
            point.y = primitive == Primitive::Sphere ? point.y : center.y;
        }
        center = centred ? middleOf(section) : center;
        fit.radius = 0.5f * leastSide;
        for (const Vec3& point : section) {
            fit.radius = std::max(fit.radius, glm::distance(point, center));
        }
    }
    if (primitive == Primitive::Cylinder) {
        fit.length = std::max(box.size().y, leastSide);
    } else if (primitive == Primitive::Capsule) {
        float top = -kInfinity; // the centres of the caps
        float bottom = kInfinity;
        for (const Vec3& point : points) {
            const float aside = lengthSquared({point.x - center.x, 0.0f, point.z - center.z});
            const float cap = std::sqrt(std::max(fit.radius * fit.radius - aside, 0.0f));
            top = std::max(top, point.y - cap);
            bottom = std::min(bottom, point.y + cap);
        }
        center.y = 0.5f * (top + bottom);
        fit.length = std::max(top - bottom, 0.0f);
    }
    fit.pose = {rotation * center, rotation};
    return fit;
}

/// The model's own axes, and those of the hull's largest faces with each of their edges. Each axis takes its turn as Y.
std::vector<Quat> likelyRotations(const Hull& hull)
{
    std::vector<std::size_t> faces(hull.planes.size());
    std::iota(faces.begin(), faces.end(), 0);
    std::ranges::stable_sort(faces, std::greater(), [&hull](std::size_t face) {
        return lengthSquared(areaVector(cornersOf(hull.surface, face)));
    });
    faces.resize(std::min(faces.size(), kFacesTried));
    std::vector<Mat3> frames{Mat3(1.0f)};
    for (const std::size_t face : faces) {
        const Corners corners = cornersOf(hull.surface, face);
        const Vec3 normal = hull.planes[face].normal;
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 across =
                normalizeOr(glm::cross(corners[(i + 1) % 3] - corners[i], normal), perpendicular(normal));
            frames.emplace_back(glm::cross(normal, across), normal, across);
        }
    }
    std::vector<Quat> rotations;
    for (const Mat3& frame : frames) {
        for (int i = 0; i < 3; ++i) {
            rotations.push_back(glm::normalize(glm::quat_cast(Mat3(frame[i], frame[(i + 1) % 3], frame[(i + 2) % 3]))));
        }
    }
    return rotations;
}

Quat bestRotation(const Hull& hull, Primitive primitive, float leastSide)
{
    Quat best = kNoRotation;
    float least = kInfinity;
    const auto tryOut = [&](Quat rotation) {
        const float volume = fitAlong(hull.surface.vertices, primitive, rotation, leastSide, false).volume();
        if (volume < kBetter * least) {
            best = rotation;
            least = volume;
        }
    };
    std::ranges::for_each(likelyRotations(hull), tryOut);
    float angle = 0.2f; // rad
    for (int round = 0; round < 40; ++round) {
        const float before = least;
        for (int axis = 0; axis < 3; ++axis) {
            tryOut(glm::normalize(best * glm::angleAxis(angle, Mat3(1.0f)[axis])));
            tryOut(glm::normalize(best * glm::angleAxis(-angle, Mat3(1.0f)[axis])));
        }
        angle *= least < before ? 1.0f : 0.7f;
    }
    return best;
}

} // namespace

float PrimitiveFit::volume() const
{
    const float caps = primitive == Primitive::Cylinder ? 0.0f : 4.0f / 3.0f * radius;
    return primitive == Primitive::Box ? size.x * size.y * size.z : kPi * radius * radius * (length + caps);
}

PrimitiveFit fitPrimitive(const TriangleMesh& mesh, std::optional<Primitive> chosen)
{
    const float leastSide = kLeastSide * glm::length(mesh.bounds().size());
    const Hull rough = quickHull(mesh.vertices, 0.2f * leastSide, leastSide);
    if (rough.planes.empty()) {
        return {};
    }
    const Points corners = quickHull(mesh.vertices, 0.001f * leastSide, 0.1f * leastSide).surface.vertices;
    std::optional<PrimitiveFit> best;
    // Of two that fit as well, the one that is quicker to simulate comes first.
    for (const Primitive primitive : {Primitive::Sphere, Primitive::Box, Primitive::Capsule, Primitive::Cylinder}) {
        if (chosen.value_or(primitive) == primitive) {
            const Quat rotation =
                primitive == Primitive::Sphere ? kNoRotation : bestRotation(rough, primitive, leastSide);
            const PrimitiveFit fit = fitAlong(corners, primitive, rotation, leastSide, true);
            best = !best || fit.volume() < 0.99f * best->volume() ? fit : best;
        }
    }
    return *best;
}

} // namespace tumble::assets
