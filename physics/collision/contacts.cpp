#include "physics/collision/contacts.h"

#include "physics/collision/narrow_phase.h"

namespace tumble::physics {

template <class Test>
void Contacts::dropPairs(const Test& test)
{
    for (std::size_t i = pairs_.size(); i-- > 0;) {
        if (test(pairs_[i])) {
            if (i + 1 < pairs_.size()) {
                pairs_[i] = pairs_.back();
                contacts_[i] = std::move(contacts_.back());
            }
            pairs_.pop_back();
            contacts_.pop_back();
        }
    }
}

void Contacts::applyChanges(Bodies& bodies)
{
    if (bodies.changedColliders().empty()) {
        return;
    }
    dropPairs([&](const Pair& pair) {
        const Change change = std::max(bodies.change(pair.colliderA), bodies.change(pair.colliderB));
        if (change != Change::None) {
            bodies.wake(pair.bodyA);
            bodies.wake(pair.bodyB);
        }
        return change == Change::Replaced;
    });
}

void Contacts::updatePairs(const BroadPhase& broadPhase, const Bodies& bodies)
{
    dropPairs([&](const Pair& pair) { return !broadPhase.stillNear(pair.colliderA, pair.colliderB); });
    const std::span<const Collider> colliders = bodies.colliders();
    const auto rank = [&](std::uint32_t c) {
        return std::pair(colliders[c].placed.kind, colliders[c].placed.shape->outerRadius);
    };
    broadPhase.forNewPairs([&](std::uint32_t a, std::uint32_t b) {
        if (rank(b) < rank(a)) {
            std::swap(a, b);
        }
        Pair& pair = pairs_.emplace_back(Pair{a, b, colliders[a].body, colliders[b].body});
        // A suspicion, until the narrow phase has looked. Joints could not follow a body that is lifted out.
        pair.tangled = std::max(bodies.change(a), bodies.change(b)) == Change::Replaced &&
                       bodies[pair.bodyA].joints.empty() && bodies[pair.bodyB].joints.empty();
        contacts_.emplace_back();
    });
}

void Contacts::updateManifolds(const Bodies& bodies, const WorldSettings& settings, float dt, Jobs& jobs)
{
    jobs.forEach(pairs_.size(), 128, [&](std::size_t i) {
        Pair& pair = pairs_[i];
        const bool changed = std::max(bodies.change(pair.colliderA), bodies.change(pair.colliderB)) != Change::None;
        if (changed) {
            contacts_[i].reusable = false;
        }
        if (changed || isMoving(bodies.activity(pair.bodyA)) || isMoving(bodies.activity(pair.bodyB))) {
            updateContact(pair, contacts_[i], bodies, settings, dt);
        }
    });
}

} // namespace tumble::physics
