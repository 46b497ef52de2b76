#include "physics/collision/broad_phase.h"

#include "physics/joints/springs.h"

#include <algorithm>

namespace tumble::physics {
namespace {

constexpr float kLooseShare = 0.1f; // of a collider's size, added around its swept bounds

Aabb stretched(const Aabb& box, Vec3 move)
{
    return {box.min + glm::min(move, 0.0f), box.max + glm::max(move, 0.0f)};
}

} // namespace

bool mayMeet(const Bodies& bodies, const Joints& joints, const Collider& a, const Collider& b)
{
    if (a.body == b.body || !a.def.filter.accepts(b.def.filter) || (a.def.sensor && b.def.sensor) ||
        !isConvex(std::min(a.placed.kind, b.placed.kind))) {
        return false;
    }
    if (a.def.sensor || b.def.sensor) {
        return bodies[(a.def.sensor ? b : a).body].settings.type != BodyType::Static;
    }
    return (isDynamic(bodies.activity(a.body)) || isDynamic(bodies.activity(b.body))) &&
           !joints.shields(bodies, a.body, b.body);
}

void BroadPhase::update(Bodies& bodies, const Joints& joints, Vec3 gravity, float dt, Jobs& jobs)
{
    for (const std::uint32_t collider : refittedList_) {
        refitted_[collider] = 0;
        boxesBefore_[collider] = boxes_[collider];
    }
    fileChanged(bodies);
    const std::span<const std::uint32_t> moving = bodies.moving();
    strides_.assign(bodies.colliders().size(), {});
    jobs.forEach(moving.size(), 512, [&](std::size_t i) {
        bodies.prefetchAhead(moving, i);
        bodies.prefetchCollidersAhead(moving, i, sizeof(Collider) - sizeof(ColliderDef));
        sweep(bodies, moving[i], gravity, joints.hasSprings() ? lungeOf(moving[i], joints, bodies, dt) : Lunge{}, dt);
    });
    for (const std::uint32_t index : bodies.changedColliders()) {
        strides_[index] = {kInfinity, kInfinity};
    }

    refittedList_.clear();
    refittedList_.reserve(refitted_.capacity());
    for (auto at = refitted_.begin(); (at = std::find(at, refitted_.end(), 1)) != refitted_.end(); ++at) {
        refittedList_.push_back(static_cast<std::uint32_t>(at - refitted_.begin()));
    }
    if (!refittedList_.empty()) {
        rebuildActive(bodies);
    }
    findNewPairs(bodies, joints, jobs);
}

void BroadPhase::fileChanged(const Bodies& bodies)
{
    const std::size_t count = bodies.colliders().size();
    boxes_.resize(count);
    boxesBefore_.resize(count);
    homes_.resize(count);
    refitted_.resize(count);
    bool fixedChanged = false;
    for (const std::uint32_t index : bodies.changedColliders()) {
        const Collider& collider = bodies.colliders()[index];
        if (bodies.change(index) != Change::Replaced && boxes_[index].contains(collider.bounds)) {
            continue;
        }
        const Home before = homes_[index];
        if (collider.body == kNoIndex) {
            homes_[index] = Home::None;
        } else if (collider.placed.kind == ShapeKind::Plane) {
            homes_[index] = Home::Plane;
        } else {
            homes_[index] = bodies[collider.body].settings.type == BodyType::Static ? Home::Fixed : Home::Active;
        }
        const auto isFixed = [](Home home) { return home == Home::Fixed || home == Home::Plane; };
        fixedChanged = fixedChanged || isFixed(before) || isFixed(homes_[index]);
        boxes_[index] = collider.bounds;
        refitted_[index] = 1;
        if (bodies.change(index) == Change::Replaced) {
            boxesBefore_[index] = {};
        }
    }
    if (fixedChanged) {
        rebuildFixed();
    }
}

void BroadPhase::sweep(Bodies& bodies, std::uint32_t body, Vec3 gravity, Lunge lunge, float dt)
{
    const Body& owner = bodies[body];
    const Vec3 travel = dt * owner.velocity;
    const Vec3 fall = owner.inverseMass > 0.0f ? dt * dt * (gravity + owner.inverseMass * owner.force) : Vec3(0.0f);
    const float spin = glm::length(owner.spin);
    const float turn = std::min(dt * spin, 2.0f);
    const float push = glm::length(gravity + owner.inverseMass * owner.force);
    for (const std::uint32_t index : owner.colliders) {
        Collider& collider = bodies.colliders()[index];
        // No turn of an endless plane is small.
        const float radius = homes_[index] == Home::Plane ? 1e20f : collider.spinRadius;
        strides_[index] = {glm::length(owner.moved) + radius * glm::length(owner.turned),
                           dt * (glm::length(owner.velocity) + radius * spin + dt * push) + lunge.distance};
        collider.lunge = lunge;
        if (homes_[index] == Home::Plane) {
            continue;
        }
        const float size = std::min(collider.placed.shape->innerRadius, collider.placed.shape->outerRadius);
        collider.swept = stretched(stretched(collider.bounds, travel), fall)
                             .expanded(turn * collider.spinRadius + kMarginShare * size + lunge.distance);
        const Aabb loose = stretched(collider.swept, travel).expanded(kLooseShare * size);
        if (!boxes_[index].contains(collider.swept) ||
            !loose.expanded(3.0f * kLooseShare * size + 2.0f * glm::length(travel)).contains(boxes_[index])) {
            boxes_[index] = loose;
            homes_[index] = Home::Active;
            refitted_[index] = 1;
        }
    }
}

void BroadPhase::rebuildFixed()
{
    std::vector<BoxTree::Item> items;
    planes_.clear();
    for (std::uint32_t collider = 0; collider < homes_.size(); ++collider) {
        if (homes_[collider] == Home::Fixed) {
            items.push_back({boxes_[collider], collider});
        } else if (homes_[collider] == Home::Plane) {
            planes_.push_back(collider);
        }
    }
    fixed_.build(items);
}

void BroadPhase::rebuildActive(const Bodies& bodies)
{
    // The tree of sleepers is built again once doing without has cost as much as building it.
    constexpr std::size_t kBuildWorkPerBox = 8;
    if (waste_ > kBuildWorkPerBox * (resting_.size() + activeItems_.size())) {
        rebuildResting(bodies);
    }
    activeItems_.clear();
    const auto next = [&](auto from) { return std::find(from, homes_.end(), Home::Active); };
    for (auto at = next(homes_.begin()); at != homes_.end(); at = next(at + 1)) {
        const auto collider = static_cast<std::uint32_t>(at - homes_.begin());
        activeItems_.push_back({boxes_[collider], collider});
    }
    active_.build(activeItems_);

    // Estimates, from a sample: the sleepers that were filed again, and the searches of a tree that is out of date.
    constexpr std::size_t kStride = 31;
    for (std::size_t i = 0; i < activeItems_.size(); i += kStride) {
        waste_ += isMoving(bodies.activity(bodies.colliders()[activeItems_[i].id].body)) ? 0 : kStride;
    }
    if (resting_.size() > 0) {
        const auto left = static_cast<std::size_t>(std::count(homes_.begin(), homes_.end(), Home::Resting));
        waste_ += std::min(resting_.size() - left, refittedList_.size());
    }
}

void BroadPhase::rebuildResting(const Bodies& bodies)
{
    std::vector<BoxTree::Item> items;
    waste_ = 0;
    for (std::uint32_t collider = 0; collider < homes_.size(); ++collider) {
        if (homes_[collider] == Home::Resting || homes_[collider] == Home::Active) {
            const bool rests =
                refitted_[collider] == 0 && !isMoving(bodies.activity(bodies.colliders()[collider].body));
            homes_[collider] = rests ? Home::Resting : Home::Active;
            if (rests) {
                items.push_back({boxes_[collider], collider});
            }
        }
    }
    resting_.build(items);
}

void BroadPhase::findNewPairs(const Bodies& bodies, const Joints& joints, Jobs& jobs)
{
    // Fixed batches keep the order of the pairs the same for any number of threads.
    constexpr std::size_t kBatch = 128;
    const std::size_t batches = (refittedList_.size() + kBatch - 1) / kBatch;
    newPairs_.resize(std::max(newPairs_.size(), batches));
    std::for_each(newPairs_.begin(), newPairs_.end(), [](std::vector<NewPair>& batch) { batch.clear(); });
    // At the start every mover looks for its neighbours, so a large level need not look for them as well.
    const bool othersStayed = refittedList_.size() < homes_.size();
    jobs.forEach(refittedList_.size(), kBatch, [&](std::size_t i) {
        const std::uint32_t a = refittedList_[i];
        if (homes_[a] == Home::None) {
            return;
        }
        const auto consider = [&](std::uint32_t b) {
            if (refitted_[b] != 0 && homes_[b] == Home::Active && (homes_[a] != Home::Active || b <= a)) {
                return; // b finds this pair
            }
            const bool known =
                !boxesBefore_[a].empty() && !boxesBefore_[b].empty() && boxesBefore_[a].overlaps(boxesBefore_[b]);
            if (!known && mayMeet(bodies, joints, bodies.colliders()[a], bodies.colliders()[b])) {
                newPairs_[i / kBatch].emplace_back(a, b);
            }
        };
        if (homes_[a] == Home::Active) {
            overlapping(boxes_[a], consider);
        } else if (othersStayed) {
            overlappingMovable(boxes_[a], consider);
        }
    });
}

Cells BroadPhase::cells(std::size_t limit) const
{
    Cells found;
    active_.hash().listCells(limit / 2, found.hash);
    for (const LooseOctree* tree : {&active_.tree(), &resting_, &fixed_}) {
        tree->listBoxes(limit / 6, found.trees);
    }
    return found;
}

} // namespace tumble::physics
