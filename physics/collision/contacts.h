#pragma once

#include "physics/collision/broad_phase.h"
#include "physics/collision/manifold.h"
#include "physics/world_settings.h"

namespace tumble::physics {

/// Two colliders whose loose boxes overlap. Every step scans these, so they are small.
struct Pair {
    std::uint32_t colliderA = 0;
    std::uint32_t colliderB = 0;
    std::uint32_t bodyA = 0;
    std::uint32_t bodyB = 0;
    float softness = 0.0f;  // inverse mass per size, 1/(kg·m)
    float load = 0.0f;      // the force that it has lately carried, N
    float threat = 0.0f;    // the force with which a heavy body may crush a light one, N
    float clearance = 0.0f; // how far the two can still move before they need another look, m
    std::uint8_t manifolds = 0;
    // These four spare the solver a look at the manifolds.
    std::uint8_t loaded = 0;       // a bit for each that bore a force
    std::uint16_t extraPoints = 0; // two bits for each: its points, less one
    bool rolls = false;
    bool bounces = false;
    bool tangled = false; // an edit or the start left the two inside each other
    bool sensed = false;  // a sensor and a visitor overlap

    /// Whether an edit since the last step has removed or replaced either collider.
    bool isVoid(const Bodies& bodies) const
    {
        return std::max(bodies.change(colliderA), bodies.change(colliderB)) == Change::Replaced;
    }
    bool isLoaded(int manifold) const { return (loaded >> manifold & 1) != 0; }
    std::uint8_t pointsOf(int manifold) const { return (extraPoints >> 2 * manifold & 3) + 1; }
};

/// The manifolds of a pair. Only a mesh gives more than one.
struct Contact {
    bool reusable = false;
    Vec3 shifted{0.0f}; // since the manifold was computed: b against a
    Vec3 turnedA{0.0f};
    Vec3 turnedB{0.0f};
    Manifold first;
    std::vector<Manifold> others;

    Manifold& operator[](int i) { return i == 0 ? first : others[i - 1]; }
    const Manifold& operator[](int i) const { return i == 0 ? first : others[i - 1]; }
};

/// A pair that bore a load in the last step, but none in its last slice.
struct Parted {
    Pair pair;
    Manifold manifold;
};

/// How far the last step has widened the gap at a point, whose own `gap` is that of the step's start.
inline float wideningOf(const Manifold::Point& point, Vec3 normal, const Body& a, const Body& b)
{
    return glm::dot(normal,
                    b.moved + glm::cross(b.turned, point.anchorB) - a.moved - glm::cross(a.turned, point.anchorA));
}

/// The narrow phase, and the pairs that it keeps from step to step.
class Contacts {
public:
    /// Wakes the neighbours of edited colliders, and drops the pairs that edits have voided.
    void applyChanges(Bodies& bodies);
    void updatePairs(const BroadPhase& broadPhase, const Bodies& bodies);
    void updateManifolds(const Bodies& bodies, std::span<const Stride> strides, const WorldSettings& settings, float dt,
                         Jobs& jobs);

    /// The pairs that have manifolds, indexed like the contacts.
    std::span<const Pair> touching() const { return touching_; }
    std::span<const Pair> apart() const { return apart_; }
    std::span<const Parted> parted() const { return parted_; }
    void noteParted(const Parted& parted) { parted_.push_back(parted); }
    void forgetParted() { parted_.clear(); }
    Contact& operator[](std::size_t pair) { return contacts_[pair]; }
    const Contact& operator[](std::size_t pair) const { return contacts_[pair]; }

    /// For loops over a list of touching pairs that need the addresses of the manifolds beyond the first.
    [[gnu::always_inline]] void prefetchAhead(std::span<const std::uint32_t> list, std::size_t at) const
    {
        const auto ahead = [&](std::size_t by) { return list[std::min(at + by, list.size() - 1)]; };
        __builtin_prefetch(&touching_[ahead(24)]);
        if (touching_[ahead(16)].manifolds > 1) {
            __builtin_prefetch(&contacts_[ahead(16)].others);
        }
    }

private:
    template <class Test>
    void dropPairs(const Test& test);
    void dropTouching(std::size_t index);
    void regroup();

    std::vector<Pair> touching_;
    std::vector<Contact> contacts_;
    std::vector<Pair> apart_;
    std::vector<Parted> parted_;
    std::vector<std::vector<Contact>> born_; // per batch of `apart_`, the contacts of those that have just met
};

} // namespace tumble::physics
