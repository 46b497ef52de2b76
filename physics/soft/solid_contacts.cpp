#include "physics/soft/solid_contacts.h"

#include "physics/collision/mesh_patches.h"
#include "physics/collision/separation.h"

#include <numeric>

// Finds the contacts as a step begins. solid_contacts_solve.cpp takes them through its substeps.
namespace tumble::physics {
namespace {

constexpr std::size_t kPointsPerJob = 512;

std::uint64_t keyOf(std::size_t element, std::uint32_t collider)
{
    return static_cast<std::uint64_t>(element) << 32 | collider;
}

/// From a point or a piece to the nearest triangle of a mesh.
Separation fromMesh(const Placed& element, const Placed& mesh, float reach)
{
    Separation best;
    forTrianglesNear(element, Vec3(0.0f), reach, mesh, [&](std::uint32_t index) {
        const Placed triangle = mesh.triangle(index);
        Separation found;
        if (element.kind == ShapeKind::Sphere) {
            const Mat3& corners = triangle.axes;
            const Vec3 way =
                corners * nearestOnTriangle(element.origin, corners[0], corners[1], corners[2]) - element.origin;
            found = {normalizeOr(way, triangle.feature({0.0f, -1.0f, 0.0f}).normal), glm::length(way), element.origin};
        } else {
            found = separateByGjk(element, triangle, std::min(reach, best.distance));
        }
        best = found.distance < best.distance ? found : best;
    });
    return best;
}

} // namespace

SolidContacts::SolidContacts(SoftBody& soft, std::span<const std::uint32_t> colliders, const Bodies& bodies, Rig& rig,
                             float dt, Jobs& jobs)
    : soft_(soft), dt_(dt)
{
    shape_.innerRadius = soft.settings.radius;
    shape_.outerRadius = soft.longestLink();
    BoxTree tree;
    for (const std::uint32_t index : colliders) {
        const Collider& collider = bodies.colliders()[index];
        const Body& body = bodies[collider.body];
        const bool moves = isMoving(bodies.activity(collider.body));
        const Solid solid{
            collider.placed,
            bodies.placedAround(collider, soft.origin),
            index,
            collider.body,
            kNoIndex,
            moves ? body.velocity : Vec3(0.0f),
            moves && collider.spinRadius > 0.0f ? glm::length(body.spin) * std::min(collider.spinRadius, 1e3f) : 0.0f,
            std::sqrt(soft.settings.friction * collider.def.material.friction)};
        const Aabb bounds =
            solid.placed.kind == ShapeKind::Plane ? Aabb{Vec3(-1e15f), Vec3(1e15f)} : solid.placed.bounds();
        tree.add(bounds.expanded(dt * (glm::length(solid.velocity) + solid.sweep)),
                 static_cast<std::uint32_t>(solids_.size()));
        solids_.push_back(solid);
    }
    if (solids_.empty()) {
        return;
    }
    tree.build();

    // A thread can hand a slow point some of the speed of the fastest within the step.
    float fastest = 0.0f;
    for (const SoftPoint& point : soft.points) {
        fastest = std::max(fastest, lengthSquared(point.velocity - soft.points[0].velocity));
    }
    const float hurry = 0.25f * std::sqrt(fastest) + 0.5f;
    std::vector<std::vector<Contact>> found((soft.size() + kPointsPerJob - 1) / kPointsPerJob);
    jobs.forEach(soft.size(), kPointsPerJob, [&](std::size_t point) {
        samplePoint(static_cast<std::uint32_t>(point), hurry, tree, found[point / kPointsPerJob]);
    });
    std::vector<Contact> samples;
    for (const std::vector<Contact>& some : found) {
        samples.insert(samples.end(), some.begin(), some.end());
    }
    dropSunk(samples);
    std::vector<bool> pinned(soft.size());
    for (const SoftPin& pin : soft.pins) {
        pinned[pin.point] = true;
    }
    for (const Contact& sample : samples) {
        if (sample.seenGap < reachOf(*sample.place.points[0], solids_[sample.solid], hurry) &&
            !(pinned[sample.touch.element()] && sample.seenGap < 0.0f)) {
            contacts_.push_back(sample);
        }
    }
    pointContacts_ = contacts_.size();
    std::erase_if(samples,
                  [&](const Contact& sample) { return pinned[sample.touch.element()] && sample.seenGap < 0.0f; });
    addPieces(samples, hurry);
    recall(rig);
    backings_.resize(soft.size(), Vec4(0.0f));
    for (const Contact& contact : std::span(contacts_).first(pointContacts_)) {
        if (const Solid& solid = solids_[contact.solid]; contact.touch.impulse > 0.0f && !rig[solid.proxy].yields) {
            backings_[contact.touch.element()] = Vec4(solid.placed.axes * contact.normal, solid.friction);
        }
    }
}

float SolidContacts::reachOf(const SoftPoint& point, const Solid& solid, float hurry) const
{
    return dt_ * (glm::length(point.velocity - solid.velocity) + solid.sweep + hurry) + 10.0f * dt_ * dt_;
}

/// Looks a link farther than the point can go, since a solid may meet a piece between its corners.
void SolidContacts::samplePoint(std::uint32_t point, float hurry, const BoxTree& tree,
                                std::vector<Contact>& samples) const
{
    SoftPoint& own = soft_.points[point];
    const float beyond = shape_.outerRadius + soft_.settings.radius;
    const auto first = static_cast<std::ptrdiff_t>(samples.size());
    tree.overlapping(Aabb{own.position, own.position}.expanded(reachOf(own, {}, hurry) + beyond), [&](std::uint32_t
                                                                                                          solid) {
        const float reach = reachOf(own, solids_[solid], hurry) + beyond;
        Contact sample{.place = {{&own}, {1.0f}, 1}, .solid = solid, .touch = {keyOf(point, solids_[solid].collider)}};
        look(sample, reach);
        if (sample.seenGap + soft_.settings.radius < reach) {
            samples.push_back(sample);
        }
    });
    std::sort(samples.begin() + first, samples.end(),
              [](const Contact& a, const Contact& b) { return a.solid < b.solid; });
}

void SolidContacts::dropSunk(std::vector<Contact>& samples)
{
    // A rope that is reeled in draws its points toward its pins.
    if (!soft_.sunk || soft_.payingSpeed != 0.0f) {
        findSunk(samples);
    }
    const std::vector<std::uint64_t>& sunk = *soft_.sunk;
    std::erase_if(
        samples, [&](const Contact& sample) { return std::binary_search(sunk.begin(), sunk.end(), sample.touch.key); });
}

/// A rope that is tied to the middle of a ball must run through the ball to get there.
void SolidContacts::findSunk(const std::vector<Contact>& samples)
{
    std::vector<std::uint64_t>& sunk = soft_.sunk.emplace();
    const float reeled = 2.0f * dt_ * std::max(-soft_.payingSpeed, 0.0f); // a point this near will be drawn in
    for (std::uint32_t solid = 0; solid < solids_.size() && !soft_.pins.empty(); ++solid) {
        std::vector<float> gaps(soft_.size(), kInfinity);
        for (const Contact& sample : samples) {
            if (sample.solid == solid) {
                gaps[sample.touch.element()] = sample.seenGap;
            }
        }
        std::vector<bool> reached(soft_.size());
        for (const SoftPin& pin : soft_.pins) {
            reached[pin.point] = gaps[pin.point] < 0.0f;
        }
        // Through the inside, and outward through the skin; but not along the skin, as a cloth that lies on it does.
        const auto spread = [&](std::uint32_t from, std::uint32_t to, float rest) {
            const bool leads = reached[from] && !reached[to] && gaps[to] < reeled &&
                               (gaps[to] < -1.5f * soft_.settings.radius || gaps[to] > gaps[from] + 0.1f * rest);
            if (leads) {
                reached[to] = true;
                sunk.push_back(keyOf(to, solids_[solid].collider));
            }
            return leads;
        };
        for (bool grew = true; std::exchange(grew, false);) {
            for (const Weave::Link& link : soft_.weave->links) {
                grew = spread(link.ends[0], link.ends[1], link.rest) || spread(link.ends[1], link.ends[0], link.rest) ||
                       grew;
            }
        }
    }
    std::sort(sunk.begin(), sunk.end());
}

/// Only where the solid bulges between the corners, which their normals show.
void SolidContacts::addPieces(const std::vector<Contact>& samples, float hurry)
{
    std::vector<std::uint32_t> starts(soft_.size() + 1);
    for (const Contact& sample : samples) {
        ++starts[sample.touch.element() + 1];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    const auto sampleOf = [&](std::uint32_t point, std::uint32_t solid) {
        const auto end = samples.begin() + starts[point + 1];
        const auto found =
            std::find_if(samples.begin() + starts[point], end, [&](const Contact& c) { return c.solid == solid; });
        return found != end ? &*found : nullptr;
    };
    const bool rope = soft_.weave->layout.isRope();
    const float link = shape_.outerRadius;
    for (std::size_t piece = 0; piece < soft_.missing.size(); ++piece) {
        const auto [a, b, c] = soft_.weave->pieces[piece].corners;
        for (std::uint32_t i = starts[a]; i < starts[a + 1] && !soft_.missing[piece]; ++i) {
            const std::array corners{&samples[i], sampleOf(b, samples[i].solid), sampleOf(c, samples[i].solid)};
            if (corners[1] == nullptr || corners[2] == nullptr) {
                continue;
            }
            const Solid& solid = solids_[samples[i].solid];
            float spread = 0.0f;
            float nearest = kInfinity;
            float reach = 0.0f;
            for (int k = 0; k < 3; ++k) {
                spread = std::max(spread, lengthSquared(corners[k]->normal - corners[(k + 1) % 3]->normal));
                nearest = std::min(nearest, corners[k]->seenGap);
                reach = std::max(reach, reachOf(*corners[k]->place.points[0], solid, hurry));
            }
            const float bulge = 0.35f * link * std::sqrt(spread);
            const bool small = solid.placed.shape->outerRadius < 2.0f * link;
            if (nearest - bulge > reach || (bulge < (rope ? 0.05f : 0.5f) * soft_.settings.radius && !small)) {
                continue;
            }
            Contact contact{.place = {{&soft_.points[a], &soft_.points[b], &soft_.points[c]}, {}, rope ? 2 : 3},
                            .solid = samples[i].solid,
                            .touch = {keyOf(soft_.size() + piece, solid.collider)}};
            look(contact, reach + soft_.settings.radius);
            // A piece that runs through a mesh has no side to be pushed to.
            const bool pierced = solid.placed.kind == ShapeKind::Mesh && contact.seenGap <= -soft_.settings.radius;
            if (contact.seenGap < reach && !pierced) {
                contacts_.push_back(contact);
            }
        }
    }
}

void SolidContacts::recall(Rig& rig)
{
    auto earlier = soft_.touches.begin();
    for (std::uint32_t i = 0; i < contacts_.size(); ++i) {
        Contact& contact = contacts_[i];
        Solid& solid = solids_[contact.solid];
        solid.proxy = solid.proxy == kNoIndex ? rig.add(solid.body) : solid.proxy;
        if (rig[solid.proxy].yields) {
            yielding_.push_back(i);
        }
        SoftTouch& touch = contact.touch;
        earlier =
            std::find_if(earlier, soft_.touches.end(), [&](const SoftTouch& known) { return known.key >= touch.key; });
        const float depth = std::max(-contact.seenGap, 0.0f);
        if (earlier != soft_.touches.end() && earlier->key == touch.key) {
            touch = *earlier;
            touch.allowance =
                std::min(touch.allowance + std::max(std::min(touch.gap, 0.0f) - contact.seenGap, 0.0f), depth);
        } else {
            touch.allowance = depth;
        }
    }
}

void SolidContacts::look(Contact& contact, float reach, Vec3 ahead) const
{
    const Placed& solid = solids_[contact.solid].placed;
    Blend<3>& place = contact.place;
    Placed element(shape_, {place.points[0]->position + ahead, kNoRotation});
    if (place.count > 1) {
        element.kind = ShapeKind::Triangle;
        element.axes = {Vec3(0.0f), place.points[1]->position - place.points[0]->position,
                        place.points[2]->position - place.points[0]->position};
    }
    const bool mesh = solid.kind == ShapeKind::Mesh;
    Separation found = mesh              ? fromMesh(element, solid, reach)
                       : place.count > 1 ? separateByGjk(element, solid)
                                         : separate(element, solid);
    if (found.distance == kInfinity) {
        found = {-(solid.axes * contact.normal), reach, element.origin};
    }
    if (place.count > 1) {
        const Vec3 weights =
            nearestOnTriangle(found.pointA - element.origin, element.axes[0], element.axes[1], element.axes[2]);
        place.weights = {weights.x, place.count == 2 ? weights.y + weights.z : weights.y, weights.z};
    }
    const Vec3 normal = -found.normal * solid.axes;
    // A mesh has no inside, so only the last look tells that a point has slipped through it.
    const bool through = mesh && contact.seenGap < soft_.settings.radius && glm::dot(normal, contact.normal) < -0.5f;
    contact.normal = through ? -normal : normal;
    contact.seenGap = (through ? -found.distance : found.distance) - soft_.settings.radius;
    contact.seenAt = solid.toLocal(place.sum(&SoftPoint::position) + ahead);
    // On a curve, a stale normal would act as friction.
    const float least =
        std::min(soft_.settings.radius, solid.kind <= ShapeKind::Round ? 0.01f * solid.shape->innerRadius : kInfinity);
    const float trust = solid.kind == ShapeKind::Plane ? 1e6f : std::max(0.5f * contact.seenGap, least);
    contact.trustSquared = trust * trust;
}

} // namespace tumble::physics
