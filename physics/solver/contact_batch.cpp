#include "physics/solver/contact_batch.h"

#include <algorithm>

namespace tumble::physics {
namespace {

constexpr float kMostPushSpeed = 3.0f;      // m/s at which an overlap is undone
constexpr float kPushSizesPerSecond = 8.0f; // the same for small things

// A contact slowly stops yielding to most of a lasting load, so tall stacks keep their height and still damp.
constexpr float kSteadyShare = 0.9f;
constexpr float kSteadySeconds = 0.8f;
constexpr float kFirmShare = 0.016f; // of the pair's size: a point deeper than this begins to stop yielding at once

/// Friction acts once per manifold, amid the points that touch first.
std::pair<Vec3, Vec3> frictionAnchors(const Manifold& manifold)
{
    if (manifold.count == 1) {
        return {manifold.storage[0].anchorA, manifold.storage[0].anchorB};
    }
    float least = kInfinity;
    for (const Manifold::Point& point : manifold.points()) {
        least = std::min(least, point.gap);
    }
    const float fade = 1.0f / (kGrazeShare * manifold.size);
    Vec3 onA(0.0f);
    Vec3 onB(0.0f);
    float total = 0.0f;
    for (const Manifold::Point& point : manifold.points()) {
        const float weight = std::clamp(1.0f - (point.gap - std::max(least, 0.0f)) * fade, 0.0f, 1.0f);
        onA += weight * point.anchorA;
        onB += weight * point.anchorB;
        total += weight;
    }
    return {onA / total, onB / total};
}

/// As a small body moves over a wide one that turns, the ground under it changes velocity. Without this, a coin would
/// creep outward on a turntable.
Vec3 slipRate(Vec3 normal, Vec3 anchorA, Vec3 anchorB, const Motion& a, const Motion& b)
{
    const auto isGround = [normal](Vec3 own, Vec3 other) {
        return lengthSquared(glm::cross(own, normal)) > lengthSquared(other);
    };
    const Vec3 spin = isGround(anchorB, anchorA) ? b.spin : (isGround(anchorA, anchorB) ? a.spin : Vec3(0.0f));
    return spin == Vec3(0.0f) ? spin : glm::cross(normal * glm::dot(normal, spin), a.velocity - b.velocity);
}

void fillRows(const BatchView& view, const Link& link, ContactBatch& batch, int lane)
{
    const Manifold& manifold = *link.manifold;
    BatchRow* const rows = view.rows + batch.firstRow;
    const float h = view.h;
    const auto [centerA, centerB] = manifold.count > 0 ? frictionAnchors(manifold) : std::pair(Vec3(0.0f), Vec3(0.0f));
    // Shared evenly: if each point followed its own load, the slow response would feed a tower's sway.
    const auto carrying = std::count_if(manifold.points().begin(), manifold.points().end(),
                                        [](const auto& point) { return point.force > 0.0f; });
    const float evenShare = manifold.steadyForce / std::max(static_cast<float>(carrying), 1.0f);
    for (int i = 0; i < batch.points; ++i) {
        const bool used = i < manifold.count;
        const Manifold::Point point = used ? manifold.storage[i] : Manifold::Point{centerA, centerB, 0.0f, 0.0f, 0.0f};
        rows[i].armA.set(lane, point.anchorA);
        rows[i].armB.set(lane, point.anchorB);
        rows[i].mass[lane] = used ? 1.0f : 0.0f;
        rows[i].startGap[lane] = point.gap;
        rows[i].impulse[lane] = h * point.force;
        const float crush = used ? std::clamp(-point.gap / (kFirmShare * manifold.size) - 1.0f, 0.0f, 1.0f) : 0.0f;
        rows[i].steady[lane] = kSteadyShare * h * std::max(evenShare, crush * point.force);
    }

    const Vec3 rate =
        slipRate(manifold.normal, centerA, centerB, view.movers->motion(link.a), view.movers->motion(link.b));
    batch.slipRateU[lane] = glm::dot(rate, batch.tangent.get(lane));
    batch.slipRateV[lane] = glm::dot(rate, batch.bitangent.get(lane));
    BatchRow* const sliding = rows + batch.points;
    sliding->armA.set(lane, centerA);
    sliding->armB.set(lane, centerB);
    sliding[0].impulse[lane] = h * glm::dot(manifold.frictionForce, batch.tangent.get(lane));
    sliding[1].impulse[lane] = h * glm::dot(manifold.frictionForce, batch.bitangent.get(lane));
    if (batch.points > 1) {
        rows[batch.twistRow()].impulse[lane] = h * manifold.twistTorque;
    }
    for (int axis = 0; batch.rolls && axis < 3; ++axis) {
        rows[batch.rollingRow() + axis].impulse[lane] = h * manifold.rollingTorque[axis];
    }
}

/// Colouring leaves the links out of memory order, so the next batch's are asked for ahead of time.
void prefetchAhead(const BatchView& view, std::uint32_t link, bool withMovers)
{
    const Link& ahead = view.links[std::min(link + 2 * kLanes, view.linkCount - 1)];
    __builtin_prefetch(ahead.manifold);
    __builtin_prefetch(ahead.manifold->storage.data());
    __builtin_prefetch(&ahead.manifold->storage[1]);
    if (withMovers) {
        __builtin_prefetch(&view.movers->weight(ahead.a));
        __builtin_prefetch(&view.movers->weight(ahead.b));
    }
}

} // namespace

void fillBatch(const BatchView& view, ContactBatch& batch)
{
    static Manifold unused = [] {
        Manifold manifold{};
        manifold.normal = {0.0f, 1.0f, 0.0f};
        return manifold;
    }();
    for (int lane = 0; lane < kLanes; ++lane) {
        const Link link =
            lane < batch.links ? view.links[batch.firstLink + lane] : Link{&unused, Movers::kFixed, Movers::kFixed};
        const Manifold& manifold = *link.manifold;
        prefetchAhead(view, batch.firstLink + lane, true);
        const Weight& a = view.movers->weight(link.a);
        const Weight& b = view.movers->weight(link.b);
        batch.a[lane] = link.a;
        batch.b[lane] = link.b;
        batch.inverseMassA.set(lane, a.inverseMass);
        batch.inverseMassB.set(lane, b.inverseMass);
        const Vec3 tangent = perpendicular(manifold.normal);
        batch.normal.set(lane, manifold.normal);
        batch.tangent.set(lane, tangent);
        batch.bitangent.set(lane, glm::cross(manifold.normal, tangent));
        batch.friction[lane] = manifold.friction;

        batch.rollingArm[lane] = manifold.rollingArm;
        batch.pushSpeed[lane] = std::min(kMostPushSpeed, kPushSizesPerSecond * manifold.size);
        fillRows(view, link, batch, lane);
    }
}

void fillInertia(const BatchView& view, const ContactBatch& batch, BatchInertia& inertia)
{
    for (int lane = 0; lane < kLanes; ++lane) {
        for (int column = 0; column < 3; ++column) {
            inertia.a[column].set(lane, view.movers->weight(batch.a[lane]).inverseInertia[column]);
            inertia.b[column].set(lane, view.movers->weight(batch.b[lane]).inverseInertia[column]);
        }
    }
}

bool hasReweighed(const BatchView& view, const ContactBatch& batch)
{
    int any = 0;
    for (int lane = 0; lane < kLanes; ++lane) {
        any |= view.reweighed[batch.a[lane]] | view.reweighed[batch.b[lane]];
    }
    return any != 0;
}

void storeBatch(const BatchView& view, const ContactBatch& batch)
{
    const BatchRow* const rows = view.rows + batch.firstRow;
    const float rate = 1.0f / view.h;
    const float smoothing = view.dt / (kSteadySeconds + view.dt);
    for (int lane = 0; lane < batch.links; ++lane) {
        prefetchAhead(view, batch.firstLink + lane, false);
        Manifold& manifold = *view.links[batch.firstLink + lane].manifold;
        for (int i = 0; i < manifold.count; ++i) {
            Manifold::Point& point = manifold.storage[i];
            point.force = rate * rows[i].impulse[lane];
            point.impulse = rows[i].total[lane];
        }
        manifold.steadyForce += smoothing * (manifold.totalForce() - manifold.steadyForce);

        manifold.frictionForce = rate * (rows[batch.points].impulse[lane] * batch.tangent.get(lane) +
                                         rows[batch.points + 1].impulse[lane] * batch.bitangent.get(lane));
        manifold.twistTorque = batch.points > 1 ? rate * rows[batch.twistRow()].impulse[lane] : 0.0f;
        for (int axis = 0; axis < 3; ++axis) {
            manifold.rollingTorque[axis] = batch.rolls ? rate * rows[batch.rollingRow() + axis].impulse[lane] : 0.0f;
        }
    }
}

} // namespace tumble::physics
