#include "physics/soft/solid_contacts.h"

#include <algorithm>
#include <utility>

namespace tumble::physics {
namespace {

constexpr std::size_t kContactsPerJob = 1024;
constexpr float kRebound = 0.3f;
constexpr float kMostPushSpeed = 0.1f; // m/s
constexpr float kSkimShare = 0.2f;     // of the radius, sideways in a substep

} // namespace

void SolidContacts::follow(Rig& rig)
{
    for (Solid& solid : solids_) {
        if (solid.proxy != kNoIndex && rig[solid.proxy].moves) {
            const Proxy& proxy = rig[solid.proxy];
            const Mat3 turn = glm::mat3_cast(proxy.turn);
            solid.placed.axes = turn * solid.start.axes;
            solid.placed.origin = proxy.center + turn * solid.start.origin;
        }
    }
}

void SolidContacts::solve(Contact& contact, Rig& rig, float h, bool lookedAhead)
{
    const Solid& solid = solids_[contact.solid];
    SoftTouch& touch = contact.touch;
    const Vec3 at = contact.place.sum(&SoftPoint::position);
    const Vec3 moved = solid.placed.toLocal(at) - contact.seenAt;
    if (!lookedAhead && lengthSquared(moved) > contact.trustSquared) {
        const float expected = std::min(contact.seenGap + glm::dot(moved, contact.normal), 0.0f);
        look(contact, std::abs(contact.seenGap) + glm::length(moved) + 2.0f * soft_.settings.radius);
        touch.allowance += std::max(expected - contact.seenGap, 0.0f);
        solve(contact, rig, h);
        return;
    }
    const float give = giveOf(soft_.settings.radius);
    const float gapBefore = std::exchange(touch.gap, contact.seenGap + glm::dot(moved, contact.normal));
    // An overlap that was not pushed into being is let out gently, or it would throw the point.
    touch.allowance = std::max({touch.allowance * (1.0f - 10.0f * h) - 0.05f * h, -touch.gap - 4.0f * give, 0.0f});
    Proxy& proxy = rig[solid.proxy];
    const Vec3 normal = solid.placed.axes * contact.normal;
    const Vec3 surface = at - soft_.settings.radius * normal;
    const Vec3 velocity =
        contact.place.sum(&SoftPoint::velocity) - (proxy.moves ? proxy.velocityAt(surface) : Vec3(0.0f));
    const float parting = glm::dot(velocity, normal);
    // A loaded point that has sunk in gives back only part of what it took, or a body would bounce on it.
    const float gap = touch.gap + touch.allowance;
    const float lacking = -(proxy.yields && gap < 0.0f && touch.gap > gapBefore ? kRebound * gap : gap) / h - parting;
    const float own = contact.place.lightness() + (contact.place.count > 1 ? contact.place.leverGuard() : 0.0f);
    const auto lightness = [&](Vec3 way) { return proxy.yields ? own + proxy.lightnessAt(surface, way) : own; };
    if (lacking <= 0.0f || lightness(normal) <= 0.0f) {
        touch.impulse = 0.0f;
        touch.slip = Vec3(0.0f);
        return;
    }
    // A point that skims past an edge would hit the edge's slanting plane, which the solid does not fill.
    const float radius = soft_.settings.radius;
    if (!lookedAhead && touch.impulse == 0.0f && parting < 0.0f && solid.placed.kind != ShapeKind::Plane &&
        h * h * (lengthSquared(velocity) - parting * parting) > kSkimShare * kSkimShare * radius * radius) {
        const Vec3 ahead = velocity * std::min(h, std::max(touch.gap + 0.8f * radius, 0.0f) / -parting);
        look(contact, std::abs(touch.gap) + glm::length(ahead) + 2.0f * radius, ahead);
        touch.gap = gapBefore;
        solve(contact, rig, h, true);
        return;
    }
    // A point that rests on something firm cannot give way toward it.
    float backed = 0.0f;
    float grip = kInfinity; // the least friction there
    for (int i = 0; i < contact.place.count && proxy.yields; ++i) {
        const SoftPoint* const point = contact.place.points[i];
        const Vec4 backing = backings_[point - soft_.points.data()];
        const float share = contact.place.weights[i] * std::min(glm::dot(Vec3(backing), normal), 0.0f);
        grip = share < 0.0f ? std::min(grip, backing.w) : grip;
        backed += share * share * point->lightness;
    }
    if (contact.place.count == 1 && !yielding_.empty() && !proxy.yields) {
        backings_[touch.element()] = Vec4(normal, solid.friction);
    }
    // However deep the overlap, undoing it gives the body itself little speed.
    const float yielding = lightness(normal) - 0.999f * backed;
    const float mostPushing = kMostPushSpeed * yielding / (lightness(normal) - own + 1e-30f);
    const float pressing = std::clamp(mostPushing - parting, 0.0f, lacking) / yielding;
    Vec3 impulse = pressing * normal;
    const Vec3 sliding = velocity - parting * normal + (touch.slip - glm::dot(touch.slip, normal) * normal) / h;
    if (const float speed = glm::length(sliding); speed > 1e-12f) {
        const float across = lightness(sliding / speed) + 1e-30f;
        const float stopping = speed / across;
        // Nor can it give way sideways, for as long as friction holds it there.
        const float held = backed > 0.0f ? std::min(speed / (across - 0.999f * backed), grip * pressing) : 0.0f;
        const float share = std::min(solid.friction * pressing / stopping, 1.0f);
        impulse -= (std::max(share * stopping, std::min(held, solid.friction * pressing)) / speed) * sliding;
        touch.slip *= share;
    }
    push(contact.place, impulse, backed > 0.0f);
    contact.place.bear(std::min(std::exchange(touch.impulse, pressing), pressing), give, h);
    if (proxy.yields) {
        proxy.receive(-impulse, surface);
    }
}

/// A point that a body presses on a floor is very fast until the floor has answered. No other cloth may meet it then.
void SolidContacts::push(const Blend<3>& place, Vec3 impulse, bool backed)
{
    if (!backed) {
        place.push(impulse);
        return;
    }
    for (int i = 0; i < place.count; ++i) {
        SoftPoint* const point = place.points[i];
        const Vec3 change = place.weights[i] * point->lightness * impulse;
        if (glm::dot(Vec3(backings_[point - soft_.points.data()]), impulse) < 0.0f) {
            deferred_.emplace_back(point, change);
        } else {
            point->velocity += change;
        }
    }
}

void SolidContacts::solveYielding(Rig& rig, float h)
{
    for (const std::uint32_t index : yielding_) {
        solve(contacts_[index], rig, h);
    }
}

void SolidContacts::solveFirm(Rig& rig, float h, Jobs& jobs)
{
    for (const auto& [point, change] : deferred_) {
        point->velocity += change;
    }
    deferred_.clear();
    backings_.assign(yielding_.empty() ? 0 : soft_.size(), Vec4(0.0f));
    const auto solveRange = [&](std::size_t begin, std::size_t end) {
        for (Contact& contact : std::span(contacts_).subspan(begin, end - begin)) {
            if (!rig[solids_[contact.solid].proxy].yields) {
                solve(contact, rig, h);
            }
        }
    };
    // All the contacts of one point go to one job.
    const auto startOfPoint = [&](std::size_t i) {
        while (i > 0 && i < pointContacts_ && contacts_[i].place.points[0] == contacts_[i - 1].place.points[0]) {
            ++i;
        }
        return i;
    };
    jobs.forRanges(pointContacts_, kContactsPerJob,
                   [&](std::size_t begin, std::size_t end) { solveRange(startOfPoint(begin), startOfPoint(end)); });
    // Pieces come after, or one over an edge would pass a squeezed corner's speed on to its free ones.
    solveRange(pointContacts_, contacts_.size());
}

/// A light point between a body and a floor cannot stop the body in one substep, so friction must count what it lost.
void SolidContacts::noteSlip(Rig& rig, float h)
{
    for (const std::uint32_t index : yielding_) {
        if (Contact& contact = contacts_[index]; contact.touch.impulse > 0.0f) {
            const Solid& solid = solids_[contact.solid];
            const Vec3 surface =
                contact.place.sum(&SoftPoint::position) - soft_.settings.radius * (solid.placed.axes * contact.normal);
            contact.touch.slip += h * (contact.place.sum(&SoftPoint::velocity) - rig[solid.proxy].velocityAt(surface));
            contact.touch.slip -=
                glm::dot(contact.touch.slip, solid.placed.axes * contact.normal) * (solid.placed.axes * contact.normal);
        }
    }
}

void SolidContacts::remember()
{
    soft_.touches.clear();
    for (Contact& contact : contacts_) {
        const Vec3 moved =
            solids_[contact.solid].placed.toLocal(contact.place.sum(&SoftPoint::position)) - contact.seenAt;
        contact.touch.gap = contact.seenGap + glm::dot(moved, contact.normal);
        if (contact.touch.impulse > 0.0f || contact.touch.gap < 0.0f) {
            soft_.touches.push_back(contact.touch);
        }
    }
}

} // namespace tumble::physics
