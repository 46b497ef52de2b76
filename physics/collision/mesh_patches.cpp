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

    float heightOf(const Placed& convex) const { return heightOf(convex.support(-up())); }
    Vec3 up() const { return face_.normal; }

    /// The triangle's own face where it holds the shape, and an edge or corner only where the mesh really has one.
    void collide(const Placed& convex, const Approach& approach, Patch& patch) const
    {
        const float size = convex.shape->innerRadius;
        const float height = heightOf(convex);
        patch.count = 0;
        patch.normal = -up();
        patch.lead = Vec3(0.0f);
        // The face is widened to cover the wedge that a nearly flat crease leaves.
        clipFeatures(convex.feature(-up()), face_, approach.reach, kFlatCrease * size, patch);
        const bool shallow = patch.leastGap() > -kGrazeShare * size;
        if (shallow && (patch.leastGap() <= height + 1e-4f * size || !hasRidge())) {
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
    float heightOf(Vec3 point) const { return glm::dot(up(), point - corner(0)); }
    Vec3 corner(int i) const { return face_.points[i % 3]; }

    /// The direction from an edge into the triangle across it. Nothing on a border.
    std::optional<Vec3> intoNeighbour(int edge) const
    {
        const Surface& surface = mesh_.shape->surface;
        const std::uint32_t far = surface.across[index_][edge];
        if (far == kNoIndex) {
            return std::nullopt;
        }
        return awayFromEdge(corner(edge), corner(edge + 1), mesh_.toWorld(surface.mesh.vertices[far]));
    }

    bool isRidge(const std::optional<Vec3>& neighbour) const
    {
        return !neighbour || glm::dot(*neighbour, up()) < -kFlatCrease;
    }

    bool hasRidge() const
    {
        const bool front = glm::dot(glm::cross(corner(1) - corner(0), corner(2) - corner(0)), up()) > 0.0f;
        return (mesh_.shape->surface.ridged[index_] & (front ? 1 : 2)) != 0;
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
            const std::optional<Vec3> neighbour = intoNeighbour(edge);
            if (neighbour && glm::dot(*neighbour, outward) > kFlatCrease) {
                return false;
            }
            onRidge = onRidge || isRidge(neighbour);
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
        const float height = facet.heightOf(convex);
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
        facet.collide(convex.moved(lead), {approach.travel - lead, sideways + sinking, approach.loaded}, patch);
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
