#include "physics/collision/mesh_patches.h"

#include <algorithm>

namespace tumble::physics {
namespace {

/// A quick test by the faces of a box or hull, which most triangles within its bounds fail. It works in their frame.
class Sieve {
public:
    Sieve(const Placed& convex, const Placed& mesh, Vec3 travel, float margin)
        : planes_(convex.shape->polytope.planes), surface_(mesh.shape->surface),
          turn_(glm::transpose(convex.axes) * mesh.axes), shift_(convex.toLocal(mesh.origin)),
          travel_(travel * convex.axes), margin_(margin)
    {
    }

    bool passes(std::uint32_t triangle) const
    {
        const std::array<Vec3, 3> corners = surface_.corners(triangle);
        const Vec3 a = turn_ * corners[0] + shift_;
        const Vec3 b = turn_ * corners[1] + shift_;
        const Vec3 c = turn_ * corners[2] + shift_;
        return std::none_of(planes_.begin(), planes_.end(), [&](const Polytope::FourFaces& four) {
            const Four least = lesser(lesser(four.normal.dot(a), four.normal.dot(b)), four.normal.dot(c));
            return anyOf(least - four.offset + lesser(-four.normal.dot(travel_), Four{}) > margin_);
        });
    }

private:
    std::span<const Polytope::FourFaces> planes_;
    const Surface& surface_;
    Mat3 turn_;
    Vec3 shift_;
    Vec3 travel_;
    float margin_;
};

/// One triangle of a mesh, seen from the side that a convex shape is on.
class Facet {
public:
    Facet(const Placed& mesh, std::uint32_t index, const Placed& triangle, Vec3 viewpoint)
        : mesh_(mesh), index_(index), triangle_(triangle), face_(triangle_.feature(viewpoint - triangle_.axes[0]))
    {
    }

    float heightOf(Vec3 point) const { return glm::dot(up(), point - corner(0)); }
    Vec3 up() const { return face_.normal; }

    /// The triangle's own face where it holds the shape, and an edge or corner only where the mesh really has one.
    /// `lowest` is the shape's nearest point to the triangle's plane.
    void collide(const Placed& convex, Vec3 lowest, const Approach& approach, Patch& patch) const
    {
        const float size = convex.shape->innerRadius;
        patch.count = 0;
        patch.normal = -up();
        patch.lead = Vec3(0.0f);
        // The face is widened to cover the wedge that a nearly flat crease leaves.
        clipFeatures(convex.feature(-up()), face_, approach.reach, kFlatCrease * size, patch);
        const bool shallow = patch.leastGap() > -kGrazeShare * size;
        if (shallow &&
            (patch.leastGap() <= heightOf(lowest) + 1e-4f * size || !mayMeetRidge(convex, lowest, approach.reach))) {
            return;
        }

        const Separation exact = separate(convex, triangle_, approach.reach);
        if (exact.distance > approach.reach) {
            patch.count = 0;
        } else if (isRealNormal(exact, size)) {
            Approach onEdge = approach;
            onEdge.loaded = glm::dot(exact.normal, approach.travel) <= std::max(exact.distance, 0.0f);
            if (onEdge.loaded) {
                findPatch(convex, triangle_, exact, approach.reach, patch);
            } else {
                findConvexPatch(convex, triangle_, onEdge, patch);
            }
        } else {
            // Points far below the face's plane belong to a shape that reaches around the triangle, not through it.
            const float floor = exact.distance - kGrazeShare * size;
            auto* const begin = patch.points.data();
            patch.count = static_cast<int>(
                std::remove_if(begin, begin + patch.count, [floor](const auto& p) { return p.gap < floor; }) - begin);
        }
    }

private:
    Vec3 corner(int i) const { return face_.points[i % 3]; }

    /// Of the triangle across an edge. Nothing on a border.
    std::optional<Vec3> farCorner(int edge) const
    {
        const Surface& surface = mesh_.shape->surface;
        const std::uint32_t far = surface.across[index_][edge];
        return far == kNoIndex ? std::nullopt : std::optional(mesh_.toWorld(surface.mesh.vertices[far]));
    }

    bool isRidge(int edge) const
    {
        const bool front = glm::dot(glm::cross(corner(1) - corner(0), corner(2) - corner(0)), up()) > 0.0f;
        return (mesh_.shape->surface.ridged[index_] >> (front ? edge : edge + 3) & 1) != 0;
    }

    /// Where one corner of a shape is the lowest over both sides of a ridge, only that corner can meet the ridge.
    bool mayMeetRidge(const Placed& convex, Vec3 lowest, float reach) const
    {
        for (int edge = 0; edge < 3; ++edge) {
            if (!isRidge(edge)) {
                continue;
            }
            const Vec3 along = corner(edge + 1) - corner(edge);
            const std::optional<Vec3> far = farCorner(edge);
            if (convex.kind < ShapeKind::Box || !far) {
                return true;
            }
            // A corner that is well over either face is that face's to hold.
            const Vec3 out = lowest - corner(edge);
            const float slack = kFlatCrease * (reach + convex.shape->innerRadius);
            const auto isOver = [&](Vec3 vertex) {
                return glm::dot(awayFromEdge(corner(edge), corner(edge + 1), vertex), out) > slack;
            };
            if (lengthSquared(glm::cross(out, along)) <= reach * reach * lengthSquared(along) && !isOver(*far) &&
                !isOver(corner(edge + 2))) {
                return true;
            }
            const Vec3 normal = glm::cross(along, *far - corner(edge));
            const Vec3 down = glm::dot(normal, corner(edge + 2) - corner(edge)) > 0.0f ? normal : -normal;
            const float tolerance = 1e-4f * convex.shape->innerRadius;
            const float lower = glm::dot(down, convex.coreSupport(down) - lowest);
            if (lower * lower > tolerance * tolerance * lengthSquared(down) || lengthSquared(down) == 0.0f) {
                return true;
            }
        }
        return false;
    }

    /// A normal at an edge is real if the edge is a ridge, and the normal does not lean over a neighbour.
    bool isRealNormal(const Separation& separation, float size) const
    {
        const Vec3 outward = -separation.normal;
        if (glm::dot(outward, up()) > 0.99999f) {
            return true;
        }
        const Vec3 point = separation.pointA + separation.distance * separation.normal;
        bool onRidge = false;
        for (int edge = 0; edge < 3; ++edge) {
            const Vec3 half = 0.5f * (corner(edge + 1) - corner(edge));
            const Vec3 nearest = nearestPoints(corner(edge) + half, half, point, Vec3(0.0f)).first;
            if (glm::distance(nearest, point) > 1e-3f * size + 1e-4f * glm::length(half)) {
                continue;
            }
            const std::optional<Vec3> far = farCorner(edge);
            if (far && glm::dot(awayFromEdge(corner(edge), corner(edge + 1), *far), outward) > kFlatCrease) {
                return false;
            }
            onRidge = onRidge || isRidge(edge);
        }
        // At a peak, the ridges may belong to other triangles, which then report it.
        return onRidge;
    }

    const Placed& mesh_;
    std::uint32_t index_;
    const Placed& triangle_;
    Feature face_;
};

} // namespace

void PatchSet::merge(const Patch& patch, float size)
{
    Patch* const end = patches.data() + count;
    Patch* home =
        std::find_if(patches.data(), end, [&](const Patch& p) { return glm::dot(p.normal, patch.normal) > 0.9995f; });
    if (home == end && count == static_cast<int>(patches.size())) {
        home = std::max_element(patches.data(), end,
                                [](const Patch& a, const Patch& b) { return a.leastGap() < b.leastGap(); });
        if (home->leastGap() <= patch.leastGap()) {
            return;
        }
        home->count = 0;
    } else if (home == end) {
        home->count = 0;
        ++count;
    }
    if (patch.leastGap() < home->leastGap()) {
        home->normal = patch.normal;
        home->lead = patch.lead;
    }
    if (home->count + patch.count > Patch::kCapacity) {
        home->reduce(size);
    }
    std::copy_n(patch.points.begin(), patch.count, home->points.begin() + home->count);
    home->count += patch.count;
}

void findMeshPatches(const Placed& convex, const Placed& mesh, const Approach& approach, PatchSet& found)
{
    const float size = convex.shape->innerRadius;
    const float distance = glm::length(approach.travel);
    const float sideways = std::max(approach.reach - distance, 0.0f);
    const Vec3 center = convex.center();
    found.count = 0;
    const Sieve sieve(convex, mesh, approach.travel, sideways);
    forTrianglesNear(convex, approach.travel, sideways, mesh, [&](std::uint32_t index) {
        if (!sieve.passes(index)) {
            return;
        }
        const Placed triangle = mesh.triangle(index);
        const Facet facet(mesh, index, triangle, center);
        const Vec3 lowest = convex.support(-facet.up());
        const float height = facet.heightOf(lowest);
        const float sinking = std::max(-glm::dot(facet.up(), approach.travel), 0.0f);
        if (height > sideways + sinking) {
            return;
        }
        // A shape that will cross the triangle's plane from afar meets it where it arrives, if it meets it at all.
        Vec3 lead(0.0f);
        if (height > sideways) {
            const std::optional<Touch> touch =
                firstTouch(convex, triangle, separate(convex, triangle), approach.travel, kGrazeShare * size);
            if (!touch) {
                return;
            }
            lead = touch->fraction * approach.travel;
        }
        Patch patch;
        facet.collide(convex.moved(lead), lowest + lead, {approach.travel - lead, sideways + sinking, approach.loaded},
                      patch);
        if (patch.count > 0) {
            const Vec3 ownLead = patch.lead;
            patch.takeBack(lead);
            patch.lead += ownLead;
            found.merge(patch, size);
        }
    });
    std::for_each_n(found.patches.begin(), found.count, [size](Patch& patch) { patch.reduce(size); });
}

} // namespace tumble::physics
