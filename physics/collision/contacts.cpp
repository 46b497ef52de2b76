#include "physics/collision/contacts.h"

#include "physics/collision/narrow_phase.h"

namespace tumble::physics {
namespace {

constexpr std::size_t kBatch = 128;

template <class Item>
void dropAt(std::vector<Item>& items, std::size_t index)
{
    if (index + 1 < items.size()) {
        items[index] = std::move(items.back());
    }
    items.pop_back();
}

[[gnu::always_inline]] inline void prefetch(const Pair& pair, const Bodies& bodies)
{
    for (const std::uint32_t index : {pair.colliderA, pair.colliderB}) {
        __builtin_prefetch(&bodies.colliders()[index].placed);
        __builtin_prefetch(&bodies.colliders()[index].swept);
        __builtin_prefetch(&bodies.colliders()[index].def.material);
    }
    for (const std::uint32_t index : {pair.bodyA, pair.bodyB}) {
        __builtin_prefetch(&bodies[index].velocity);
        __builtin_prefetch(&bodies[index].center);
    }
}

} // namespace

void Contacts::dropTouching(std::size_t index)
{
    dropAt(touching_, index);
    dropAt(contacts_, index);
}

template <class Test>
void Contacts::dropPairs(const Test& test)
{
    for (std::size_t i = touching_.size(); i-- > 0;) {
        if (test(touching_[i])) {
            dropTouching(i);
        }
    }
    for (std::size_t i = apart_.size(); i-- > 0;) {
        if (test(apart_[i])) {
            dropAt(apart_, i);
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
        makeRoom(apart_, apart_.size() + 1);
        Pair& pair = apart_.emplace_back(Pair{a, b, colliders[a].body, colliders[b].body});
        // A suspicion, until the narrow phase has looked. Joints could not follow a body that is lifted out.
        pair.tangled = std::max(bodies.change(a), bodies.change(b)) == Change::Replaced &&
                       bodies[pair.bodyA].joints.empty() && bodies[pair.bodyB].joints.empty();
    });
}

void Contacts::updateManifolds(const Bodies& bodies, std::span<const Stride> strides, const WorldSettings& settings,
                               float dt, Jobs& jobs)
{
    const auto isActive = [&](const Pair& pair) {
        return isMoving(bodies.activity(pair.bodyA)) || isMoving(bodies.activity(pair.bodyB)) ||
               strides[pair.colliderA].last + strides[pair.colliderB].last > 0.0f;
    };
    jobs.forRanges(touching_.size(), kBatch, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            Pair& pair = touching_[i];
            if (!isActive(pair)) {
                continue;
            }
            prefetch(touching_[std::min(i + 4, touching_.size() - 1)], bodies);
            prefetchWhole(contacts_[std::min(i + 8, touching_.size() - 1)]);
            // This one is read, so it must be in the range: past its end, another thread may be resizing the list.
            for (const Manifold& manifold : contacts_[std::min(i + 3, end - 1)].others) {
                prefetchWhole(manifold);
            }
            contacts_[i].reusable =
                contacts_[i].reusable && strides[pair.colliderA].last + strides[pair.colliderB].last < kInfinity;
            updateContact(pair, contacts_[i], bodies, settings, dt);
        }
    });

    growTo(born_, (apart_.size() + kBatch - 1) / kBatch);
    jobs.forRanges(apart_.size(), kBatch, [&](std::size_t begin, std::size_t end) {
        Contact contact;
        for (std::size_t i = begin; i < end; ++i) {
            Pair& pair = apart_[i];
            const Stride a = strides[pair.colliderA];
            const Stride b = strides[pair.colliderB];
            pair.clearance -= a.last + b.last;
            if (!(pair.clearance > a.next + b.next) && isActive(pair)) {
                updateContact(pair, contact, bodies, settings, dt);
                if (pair.manifolds > 0) {
                    born_[i / kBatch].push_back(std::exchange(contact, {}));
                }
            }
        }
    });
    regroup();
}

void Contacts::regroup()
{
    const std::size_t touchedBefore = touching_.size();
    for (std::size_t i = apart_.size(); i-- > 0;) {
        if (apart_[i].manifolds > 0) {
            makeRoom(touching_, touching_.size() + 1);
            makeRoom(contacts_, contacts_.size() + 1);
            touching_.push_back(apart_[i]);
            contacts_.push_back(std::move(born_[i / kBatch].back()));
            born_[i / kBatch].pop_back();
            dropAt(apart_, i);
        }
    }
    for (std::size_t i = touchedBefore; i-- > 0;) {
        if (touching_[i].manifolds == 0) {
            makeRoom(apart_, apart_.size() + 1);
            apart_.push_back(touching_[i]);
            dropTouching(i);
        }
    }
    // A step in which everything met at once should not leave its memory behind.
    for (std::vector<Contact>& batch : born_) {
        if (batch.capacity() > kBatch / 16) {
            batch.shrink_to_fit();
        }
    }
}

} // namespace tumble::physics
