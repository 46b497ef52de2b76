#include "physics/collision/broad_phase.h"

#include <algorithm>

namespace tumble::physics {
namespace {

constexpr float kLooseShare = 0.1f; // of a collider's size, added around its swept bounds

float widthOf(const Aabb& box)
{
    const Vec3 size = box.size();
    return std::max(std::max(size.x, size.y), size.z);
}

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
    jobs.forEach(moving.size(), 512, [&](std::size_t i) { sweep(bodies, moving[i], gravity, dt); });

    refittedList_.clear();
    for (std::uint32_t collider = 0; collider < refitted_.size(); ++collider) {
        if (refitted_[collider] != 0) {
            refittedList_.push_back(collider);
        }
    }
    if (!refittedList_.empty()) {
        rebuildMovable();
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
            homes_[index] = bodies[collider.body].settings.type == BodyType::Static ? Home::Fixed : Home::Movable;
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

void BroadPhase::sweep(Bodies& bodies, std::uint32_t body, Vec3 gravity, float dt)
{
    const Body& owner = bodies[body];
    const Vec3 travel = dt * owner.velocity;
    const Vec3 fall = owner.inverseMass > 0.0f ? dt * dt * (gravity + owner.inverseMass * owner.force) : Vec3(0.0f);
    const float turn = std::min(dt * glm::length(owner.spin), 2.0f);
    for (const std::uint32_t index : owner.colliders) {
        if (homes_[index] == Home::Plane) {
            continue;
        }
        Collider& collider = bodies.colliders()[index];
        const float size = std::min(collider.placed.shape->innerRadius, collider.placed.shape->outerRadius);
        collider.swept = stretched(stretched(collider.bounds, travel), fall)
                             .expanded(turn * collider.spinRadius + kMarginShare * size);
        const Aabb loose = stretched(collider.swept, travel).expanded(kLooseShare * size);
        if (!boxes_[index].contains(collider.swept) ||
            !loose.expanded(3.0f * kLooseShare * size + 2.0f * glm::length(travel)).contains(boxes_[index])) {
            boxes_[index] = loose;
            refitted_[index] = 1;
        }
    }
}

void BroadPhase::rebuildFixed()
{
    fixed_.clear();
    planes_.clear();
    for (std::uint32_t collider = 0; collider < homes_.size(); ++collider) {
        if (homes_[collider] == Home::Fixed) {
            fixed_.add(boxes_[collider], collider);
        } else if (homes_[collider] == Home::Plane) {
            planes_.push_back(collider);
        }
    }
    fixed_.build();
}

void BroadPhase::rebuildMovable()
{
    smallItems_.clear();
    double total = 0.0;
    for (std::uint32_t collider = 0; collider < homes_.size(); ++collider) {
        if (homes_[collider] == Home::Movable) {
            smallItems_.push_back({boxes_[collider], collider});
            total += widthOf(boxes_[collider]);
        }
    }
    // A few large boxes would make every cell large, so they go in a tree.
    const double limit = 2.0 * total / static_cast<double>(std::max<std::size_t>(smallItems_.size(), 1));
    float cellSize = 1e-6f;
    large_.clear();
    std::erase_if(smallItems_, [&](const BoxTree::Item& item) {
        const float width = widthOf(item.box);
        if (width > limit) {
            large_.add(item.box, item.id);
            return true;
        }
        cellSize = std::max(cellSize, width);
        return false;
    });
    large_.build();
    small_.build(smallItems_, 1.001f * cellSize);
}

void BroadPhase::findNewPairs(const Bodies& bodies, const Joints& joints, Jobs& jobs)
{
    // Fixed batches keep the order of the pairs the same for any number of threads.
    constexpr std::size_t kBatch = 128;
    const std::size_t batches = (refittedList_.size() + kBatch - 1) / kBatch;
    newPairs_.resize(std::max(newPairs_.size(), batches));
    std::for_each(newPairs_.begin(), newPairs_.end(), [](std::vector<NewPair>& batch) { batch.clear(); });
    jobs.forEach(refittedList_.size(), kBatch, [&](std::size_t i) {
        const std::uint32_t a = refittedList_[i];
        if (homes_[a] == Home::None) {
            return;
        }
        overlapping(boxes_[a], [&](std::uint32_t b) {
            const bool known =
                !boxesBefore_[a].empty() && !boxesBefore_[b].empty() && boxesBefore_[a].overlaps(boxesBefore_[b]);
            if ((refitted_[b] == 0 || a < b) && !known &&
                mayMeet(bodies, joints, bodies.colliders()[a], bodies.colliders()[b])) {
                newPairs_[i / kBatch].emplace_back(a, b);
            }
        });
    });
}

} // namespace tumble::physics
