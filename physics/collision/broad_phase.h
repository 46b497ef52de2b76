#pragma once

#include "core/base/jobs.h"
#include "physics/collision/box_index.h"
#include "physics/joints/joints.h"

namespace tumble::physics {

/// Gaps under this share of a pair's size become contacts even at rest, ready for a push from elsewhere.
inline constexpr float kMarginShare = 0.04f;

/// Whether two colliders are of a kind to meet at all.
bool mayMeet(const Bodies& bodies, const Joints& joints, const Collider& a, const Collider& b);

/// Bounds on the motion of a collider's surface in the last step and in the next, m. Infinite after an edit.
struct Stride {
    float last = 0.0f;
    float next = 0.0f;
};

/// Keeps a loose box around each collider, and finds the pairs whose boxes have begun to overlap.
class BroadPhase {
public:
    using NewPair = std::pair<std::uint32_t, std::uint32_t>;

    /// Also sets the moving colliders' swept bounds.
    void update(Bodies& bodies, const Joints& joints, Vec3 gravity, float dt, Jobs& jobs);
    std::span<const Stride> strides() const { return strides_; }

    template <class Visit>
    void forNewPairs(const Visit& visit) const
    {
        for (const std::vector<NewPair>& batch : newPairs_) {
            for (const auto& [a, b] : batch) {
                visit(a, b);
            }
        }
    }

    bool stillNear(std::uint32_t a, std::uint32_t b) const
    {
        return (refitted_[a] | refitted_[b]) == 0 || boxes_[a].overlaps(boxes_[b]);
    }

    /// The colliders whose loose boxes overlapped this one at the last update.
    template <class Found>
    void overlapping(const Aabb& box, const Found& found) const
    {
        overlappingMovable(box, found);
        fixed_.overlapping(box, found);
        for (const std::uint32_t plane : planes_) {
            found(plane);
        }
    }

    /// Every collider whose bounds pass the test, at any time between steps.
    template <class Test, class Found>
    void visit(const Bodies& bodies, const Test& test, const Found& found) const
    {
        const auto current = [&](std::uint32_t c) {
            return c < homes_.size() && homes_[c] == Home::Fixed && bodies.change(c) != Change::Replaced;
        };
        fixed_.visit(test, [&](std::uint32_t c) {
            if (current(c)) {
                found(c);
            }
        });
        for (std::uint32_t c = 0; c < bodies.colliders().size(); ++c) {
            if (!current(c) && bodies.colliders()[c].body != kNoIndex && test(bodies.colliders()[c].bounds)) {
                found(c);
            }
        }
    }

    Cells cells(std::size_t limit) const;

private:
    enum class Home : std::uint8_t { None, Plane, Fixed, Resting, Active };

    template <class Found>
    void overlappingMovable(const Aabb& box, const Found& found) const
    {
        active_.overlapping(box, found);
        resting_.overlapping(box, [&](std::uint32_t collider) {
            if (homes_[collider] == Home::Resting) {
                found(collider);
            }
        });
    }

    void fileChanged(const Bodies& bodies);
    void sweep(Bodies& bodies, std::uint32_t body, Vec3 gravity, Lunge lunge, float dt);
    void rebuildFixed();
    void rebuildActive(const Bodies& bodies);
    void rebuildResting(const Bodies& bodies);
    void findNewPairs(const Bodies& bodies, const Joints& joints, Jobs& jobs);

    std::vector<Aabb> boxes_;
    std::vector<Aabb> boxesBefore_; // a pair is new when these did not overlap, so no set of pairs is needed
    std::vector<Stride> strides_;
    std::vector<Home> homes_;
    std::vector<std::uint8_t> refitted_;
    std::vector<std::uint32_t> refittedList_;
    std::vector<std::uint32_t> planes_;
    std::vector<BoxTree::Item> activeItems_;
    BoxIndex active_;
    LooseOctree resting_;   // of bodies that slept when it was built; a collider that has left is skipped
    std::size_t waste_ = 0; // work since then that a fresh one would have spared
    LooseOctree fixed_;
    std::vector<std::vector<NewPair>> newPairs_;
};

} // namespace tumble::physics
