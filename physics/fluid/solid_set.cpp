#include "physics/fluid/step_plan.h"

#include <algorithm>
#include <numeric>

namespace tumble::fluid {
namespace {

static_assert(static_cast<int>(SolidShape::Sphere) == stages::kSphere &&
              static_cast<int>(SolidShape::Box) == stages::kBox &&
              static_cast<int>(SolidShape::Capsule) == stages::kCapsule &&
              static_cast<int>(SolidShape::Cylinder) == stages::kCylinder &&
              static_cast<int>(SolidShape::Cone) == stages::kCone &&
              static_cast<int>(SolidShape::Plane) == stages::kPlane &&
              static_cast<int>(SolidShape::Field) == stages::kField &&
              static_cast<int>(SolidShape::Triangle) == stages::kTriangle);

struct Candidate {
    const Solid* solid;
    Aabb swept;
    float speed;

    int rank() const { return solid->shape == SolidShape::Plane ? 2 : (speed == 0.0f && solid->body < 0 ? 1 : 0); }
};

Mat3 toWorld(const Solid& solid)
{
    return glm::mat3_cast(solid.pose.rotation) * solid.stretch;
}

bool isUsable(const Solid& solid)
{
    const bool hasShape = solid.shape != SolidShape::Field ||
                          (solid.field && glm::all(glm::greaterThan(solid.field->size, glm::ivec3(1))));
    return hasShape && isFinite(solid.pose.position + solid.velocity + solid.angularVelocity) &&
           (solid.shape == SolidShape::Triangle ? isFinite(solid.stretch * Vec3(1.0f))
                                                : std::isnormal(glm::determinant(toWorld(solid))));
}

Aabb localBounds(const Solid& solid)
{
    Vec3 corner(solid.radius);
    switch (solid.shape) {
    case SolidShape::Triangle:
    case SolidShape::Sphere: break;
    case SolidShape::Plane: corner = Vec3(0.0f); break;
    case SolidShape::Box: corner = 0.5f * solid.size; break;
    case SolidShape::Capsule: corner.y += 0.5f * solid.length; break;
    case SolidShape::Cylinder:
    case SolidShape::Cone: corner.y = 0.5f * solid.length; break;
    case SolidShape::Field:
        return {solid.field->origin, solid.field->origin + Vec3(solid.field->size - 1) * solid.field->voxel};
    }
    return {-corner, corner};
}

/// How fast turning moves the corners of its own bounds.
float cornerSpeed(const Solid& solid)
{
    const Aabb box = localBounds(solid);
    const Mat3 map = toWorld(solid);
    float most = 0.0f;
    for (int i = 0; i < 8; ++i) {
        const Vec3 corner = map * glm::mix(box.min, box.max, glm::bvec3(i & 1, i & 2, i & 4));
        most = std::max(most, glm::length(glm::cross(solid.angularVelocity, corner)));
    }
    return most;
}

Candidate sweep(const Solid& solid, float margin, float dt)
{
    Aabb box = localBounds(solid).transformed(toWorld(solid), Vec3(0.0f));
    if (const Mat3 corners = toWorld(solid); solid.shape == SolidShape::Triangle) {
        box = Aabb{glm::min(glm::min(corners[0], corners[1]), corners[2]),
                   glm::max(glm::max(corners[0], corners[1]), corners[2])}
                  .expanded(solid.radius);
    }
    const float arm = glm::length(glm::max(-box.min, box.max));
    float rimSpeed = glm::length(solid.angularVelocity) * arm;
    if (rimSpeed > 0.0f && solid.shape != SolidShape::Triangle) {
        // A stick that rolls is far slower than that. Twice leaves room for its spin to change.
        rimSpeed = std::min(rimSpeed, 2.0f * cornerSpeed(solid));
    }
    Aabb swept{box.min + solid.pose.position, box.max + solid.pose.position};
    swept.add(Aabb{swept.min + solid.velocity * dt, swept.max + solid.velocity * dt});
    const float speed = glm::length(solid.velocity) + rimSpeed;
    return {&solid, swept.expanded(margin + std::min(rimSpeed * dt, 2.0f * arm)), speed};
}

/// A bound on the map's largest singular value, which is exact when it only rotates and scales (Gershgorin).
float greatestStretch(const Mat3& map)
{
    const Mat3 squared = map * glm::transpose(map);
    const Vec3 sums = glm::abs(squared[0]) + glm::abs(squared[1]) + glm::abs(squared[2]);
    return std::sqrt(largestOf(sums));
}

stages::PackedSolid pack(const Solid& solid)
{
    const bool triangle = solid.shape == SolidShape::Triangle;
    const Mat3 toLocal = triangle ? Mat3(1.0f) : glm::inverse(toWorld(solid));
    const Mat3 rows = triangle ? toWorld(solid) : glm::transpose(toLocal);
    stages::PackedSolid packed{};
    packed.toLocalX = rows[0];
    packed.toLocalY = rows[1];
    packed.toLocalZ = rows[2];
    packed.shrinking = greatestStretch(toLocal);
    packed.shape = static_cast<int>(solid.shape);
    packed.position = solid.pose.position;
    packed.velocity = solid.velocity;
    packed.spin = glm::length(solid.angularVelocity);
    packed.spinAxis = normalizeOr(solid.angularVelocity, Vec3(0.0f, 1.0f, 0.0f));
    packed.radius = solid.radius;
    packed.halfLength = solid.shape == SolidShape::Sphere ? 0.0f : 0.5f * solid.length;
    packed.corner = 0.5f * solid.size;
    if (solid.shape == SolidShape::Field) {
        packed.corner = solid.field->origin;
        packed.voxel = solid.field->voxel;
        packed.voxels = solid.field->size;
    } else if (triangle) {
        packed.halfLength = solid.radius + std::max({glm::length(rows[0]), glm::length(rows[1]), glm::length(rows[2])});
    }
    packed.body = -1;
    packed.tallied = -1;
    return packed;
}

stages::PackedSolid pack(const Zone& zone)
{
    Solid box;
    box.size = zone.size;
    box.pose = zone.pose;
    box.velocity = zone.velocity;
    box.angularVelocity = zone.angularVelocity;
    stages::PackedSolid packed = pack(box);
    packed.shape = stages::kMeter + static_cast<int>(zone.kind);
    packed.radius = zone.mostSpeed;
    return packed;
}

stages::PackedBody pack(const Body& body)
{
    stages::PackedBody packed{};
    packed.center = body.center;
    packed.reach = body.reach;
    packed.velocity = body.velocity;
    packed.spin = body.spin;
    packed.inverseMass = body.inverseMass;
    packed.inverseInertiaX = body.inverseInertia[0];
    packed.inverseInertiaY = body.inverseInertia[1];
    packed.inverseInertiaZ = body.inverseInertia[2];
    packed.freedom =
        body.inverseMass != Vec3(0.0f) || body.inverseInertia != Mat3(0.0f) ? stages::kHeld : stages::kUnmoved;
    packed.force = body.force;
    packed.torque = body.torque;
    packed.carry = body.layer.carry.linear;
    packed.carrySpin = body.layer.carry.angular;
    packed.lastLayerMass = body.layer.share * body.layer.mass;
    return packed;
}

void rankBodies(SolidSet& set)
{
    set.bodiesByRank.resize(set.bodies.size());
    std::iota(set.bodiesByRank.begin(), set.bodiesByRank.end(), 0);
    std::ranges::stable_sort(set.bodiesByRank, {}, [&](std::size_t b) { return set.bodies[b].reach; });
    for (std::size_t i = 0; i < set.bodies.size(); ++i) {
        set.bodies[set.bodiesByRank[i]].rank = static_cast<int>(i) + 1;
    }
}

/// Not-a-number, which a run that has blown up can give, becomes `low`.
glm::ivec3 wholeWithin(Vec3 numbers, float low, Vec3 high)
{
    return glm::ivec3(glm::mix(Vec3(low), glm::min(numbers, high), glm::greaterThan(numbers, Vec3(low))));
}

template <class Visit>
void forCells(const SolidSet& set, const Aabb& box, const Visit& visit)
{
    const auto cellAt = [&set](Vec3 p) {
        return wholeWithin((p - set.gridOrigin) * set.gridCellsPerMetre, 0.0f, Vec3(set.gridSize - 1));
    };
    const glm::ivec3 low = cellAt(box.min);
    const glm::ivec3 high = cellAt(box.max);
    for (int z = low.z; z <= high.z; ++z) {
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                visit(x + set.gridSize.x * (y + set.gridSize.y * z));
            }
        }
    }
}

/// A point beyond the grid belongs to the nearest cell, so the grid need only cover where solids and fluid both are.
void fillGrid(SolidSet& set, std::span<const Candidate> bounded, const Aabb& region, float margin)
{
    Aabb covered;
    for (const Candidate& candidate : bounded) {
        covered.add(Aabb{glm::max(candidate.swept.min, region.min), glm::min(candidate.swept.max, region.max)});
    }
    if (!covered.empty()) {
        const float wanted = std::min(512.0f * static_cast<float>(bounded.size()), 32768.0f);
        const Vec3 size = covered.size() + 2.0f * margin; // the outer cells stay clear of what is inside
        const float side = std::max(std::cbrt(size.x * size.y * size.z / wanted), 0.5f * margin);
        set.gridOrigin = covered.min - margin;
        set.gridCellsPerMetre = 1.0f / side;
        set.gridSize = wholeWithin(glm::ceil(size / side), 1.0f, Vec3(128.0f));
    }
    const int cells = set.gridSize.x * set.gridSize.y * set.gridSize.z;
    std::vector<int> next(cells + 1, 0);
    next[0] = cells + 1;
    for (const Candidate& candidate : bounded) {
        forCells(set, candidate.swept, [&next](int cell) { ++next[cell + 1]; });
    }
    std::partial_sum(next.begin(), next.end(), next.begin());
    set.grid = next;
    set.grid.resize(next.back());
    for (std::size_t s = 0; s < bounded.size(); ++s) {
        forCells(set, bounded[s].swept, [&](int cell) { set.grid[next[cell]++] = static_cast<int>(s); });
    }
}

/// The most speed that a moving solid could give a particle in the zone, which a damper must leave it.
float flingIn(const Zone& zone, std::span<const Candidate> near)
{
    const Aabb around = Aabb{zone.pose.position, zone.pose.position}.expanded(0.5f * glm::length(zone.size));
    float most = 0.0f;
    for (const Candidate& candidate : near) {
        most = candidate.swept.overlaps(around) ? std::max(most, 2.0f * candidate.speed) : most;
    }
    return most;
}

} // namespace

SolidSet::SolidSet(const Surroundings& all, const Aabb& region, float margin, float dt)
{
    std::vector<Candidate> near;
    for (const Solid& solid : all.solids) {
        if (!isUsable(solid)) {
            continue;
        }
        if (const Candidate candidate = sweep(solid, margin, dt);
            solid.shape == SolidShape::Plane || candidate.swept.overlaps(region)) {
            near.push_back(candidate);
        }
    }
    std::stable_sort(near.begin(), near.end(), [](const auto& a, const auto& b) { return a.rank() < b.rank(); });
    std::vector<int> places(all.bodies.size(), -1);
    const auto enlist = [&](int index) {
        const auto body = static_cast<std::size_t>(index);
        if (body < places.size() && places[body] < 0) {
            places[body] = static_cast<int>(bodies.size());
            bodies.push_back(pack(all.bodies[body]));
            bodySources.push_back(body);
        }
        return body < places.size() ? places[body] : -1;
    };
    for (const Candidate& candidate : near) {
        const Solid& solid = *candidate.solid;
        solids.push_back(pack(solid));
        if (solid.shape == SolidShape::Field) {
            solids.back().field = static_cast<int>(fields.size());
            fields.push_back(solid.field);
        }
        solids.back().body = enlist(solid.body);
        planeCount += solid.shape == SolidShape::Plane ? 1 : 0;
        speeds.push_back(candidate.speed);
        speed = std::max(speed, candidate.speed);
    }
    rankBodies(*this);
    fillGrid(*this, std::span(near).first(near.size() - planeCount), region, margin);
    moves = speed > 0.0f || !bodies.empty();
    const std::size_t bodyCount = bodies.size();
    for (std::size_t s = 0; s < near.size(); ++s) {
        solids[s].tallied = solids[s].body >= 0 ? solids[s].body : enlist(near[s].solid->gauge);
    }
    gaugeCount = static_cast<int>(bodies.size() - bodyCount);
    for (const Zone& zone : all.zones) {
        solids.push_back(pack(zone));
        solids.back().radius += zone.kind == Zone::Kind::Damper ? flingIn(zone, near) : 0.0f;
        moves = moves || zone.velocity != Vec3(0.0f) || zone.angularVelocity != Vec3(0.0f);
        ++zoneCount;
    }
}

void SolidSet::describe(stages::Constants& constants) const
{
    constants.gridOrigin = gridOrigin;
    constants.gridCellsPerMetre = gridCellsPerMetre;
    constants.gridSize = gridSize;
    constants.planeCount = planeCount;
    constants.solidCount = static_cast<int>(solids.size()) - zoneCount;
    constants.zoneCount = zoneCount;
    constants.gaugeCount = gaugeCount;
    constants.bodyCount = static_cast<int>(bodies.size());
}

} // namespace tumble::fluid
