#pragma once

#include "physics/body.h"
#include "physics/growth.h"
#include "physics/reports.h"

#include <span>
#include <utility>

namespace tumble::physics {

enum class Activity : std::uint8_t {
    Removed,
    Fixed, // static, frozen, or kinematic and still
    Asleep,
    Awake,
    Driven // kinematic and moving
};

inline bool isMoving(Activity activity)
{
    return activity >= Activity::Awake;
}

inline bool isDynamic(Activity activity)
{
    return activity == Activity::Awake || activity == Activity::Asleep;
}

/// What edits have done to a collider since the last step.
enum class Change : std::uint8_t {
    None,
    Retuned, // its contacts must be computed afresh, and its neighbours woken
    Replaced // its pairs are void as well
};

/// Asks for the cache lines of an item's first bytes.
template <class Item>
[[gnu::always_inline]] inline void prefetchFront(const Item& item, std::size_t size)
{
    const auto* const bytes = reinterpret_cast<const char*>(&item);
    for (std::size_t offset = 0; offset < size; offset += 64) {
        __builtin_prefetch(bytes + offset);
    }
    if constexpr (alignof(Item) < 64) {
        __builtin_prefetch(bytes + size - 1);
    }
}

template <class Item>
[[gnu::always_inline]] inline void prefetchWhole(const Item& item)
{
    prefetchFront(item, sizeof(Item));
}

/// Every body and collider, in slots that are reused.
class Bodies {
public:
    BodyId add(const BodyDef& def);
    void remove(std::uint32_t body);
    bool contains(BodyId id) const;
    BodyId idOf(std::uint32_t body) const { return {body, bodies_[body].generation}; }

    std::size_t size() const { return bodies_.size(); }
    Body& operator[](std::uint32_t body) { return bodies_[body]; }
    const Body& operator[](std::uint32_t body) const { return bodies_[body]; }
    Activity activity(std::uint32_t body) const { return activities_[body]; }
    std::span<Collider> colliders() { return colliders_; }
    std::span<const Collider> colliders() const { return colliders_; }
    /// The collider's shape in a frame with world axes, centred on `origin`.
    Placed placedAround(const Collider& collider, Vec3 origin) const;

    void setPose(std::uint32_t body, const Pose& pose);
    void setVelocity(std::uint32_t body, Vec3 velocity, Vec3 spin);
    void setSettings(std::uint32_t body, const BodySettings& settings);
    void setColliders(std::uint32_t body, std::span<const ColliderDef> defs);
    void freeze(std::uint32_t body);

    /// Brings its colliders to its pose.
    void placeColliders(std::uint32_t body);

    /// For loops over a list of bodies, which are too large for the processor to fetch ahead by itself. Unless it is
    /// inlined, GCC drops a call that does nothing but prefetch.
    [[gnu::always_inline]] void prefetchAhead(std::span<const std::uint32_t> list, std::size_t at,
                                              std::size_t bytes = Body::kHotBytes) const
    {
        prefetchFront(bodies_[list[std::min(at + 10, list.size() - 1)]], bytes);
    }

    [[gnu::always_inline]] void prefetchCollidersAhead(std::span<const std::uint32_t> list, std::size_t at,
                                                       std::size_t bytes) const
    {
        if (const Body& next = bodies_[list[std::min(at + 5, list.size() - 1)]]; !next.colliders.empty()) {
            prefetchFront(colliders_[next.colliders[0]], bytes);
        }
    }

    void markColliders(std::uint32_t body, Change change);
    Change change(std::uint32_t collider) const { return changes_[collider]; }
    std::span<const std::uint32_t> changedColliders() const { return changed_; }
    void forgetChanges();

    /// The rest of its island follows at the next `listMoving`.
    void wake(std::uint32_t body);
    void putToSleep(std::uint32_t body);
    /// Wakes the islands of woken bodies, and lists the awake and driven ones.
    void listMoving();
    std::span<const std::uint32_t> moving() const { return moving_; }

private:
    void markCollider(std::uint32_t collider, Change change);
    void refresh(std::uint32_t body);
    void updateActivity(std::uint32_t body);
    void thaw(std::uint32_t body);

    std::vector<Body> bodies_;
    std::vector<Activity> activities_;
    std::vector<std::uint32_t> freeBodies_;
    std::vector<Collider> colliders_;
    std::vector<Change> changes_;
    std::vector<std::uint32_t> changed_;
    std::vector<std::uint32_t> freeColliders_;
    std::vector<std::uint32_t> islandsToWake_;
    std::vector<std::uint32_t> moving_;
};

} // namespace tumble::physics
