#pragma once

#include "physics/collision/contacts.h"

namespace tumble::physics {

/// Groups the awake bodies that touch or are joined. A group sleeps as one, and takes the substeps that it needs.
class Islands {
public:
    /// Wakes the sleepers that a moving body has met.
    static void wakeTouched(Bodies& bodies, const Contacts& contacts);

    /// `substeps` is the least in a step of `dt`. `held` is a body that must stay awake, or kNoIndex.
    void build(Bodies& bodies, const Contacts& contacts, const Joints& joints, Vec3 gravity, int substeps, float dt,
               std::uint32_t held);
    void sleepResting(Bodies& bodies, const WorldSettings& settings) const;

    static constexpr int kLevels = 9;
    std::uint32_t count() const { return static_cast<std::uint32_t>(islands_.size()); }
    std::uint32_t islandOf(std::uint32_t awakeBody) const { return islandOf_[awakeBody]; }
    int sizeOf(std::uint32_t island) const { return islands_[island].bodies; }
    /// An island takes the world's substeps times two to this power.
    int levelOf(std::uint32_t island) const { return islands_[island].level; }

    /// Call for each body that has moved in a step.
    static void trackRest(Body& body, float dt);

private:
    struct Island {
        int bodies = 0;
        int work = 0; // per substep, in contacts
        bool restless = false;
        bool gathersSpeed = false;
        bool powered = false; // joints or kinematic bodies can load it beyond its weight
        float weight = 0.0f;
        float newWeight = 0.0f; // of the bodies that have just come into contact, whose load is not yet measured
        float load = 0.0f;      // the greatest on one contact
        float softness = 0.0f;
        float strain = 0.0f;        // the greatest load × softness, 1/s²
        float threat = 0.0f;        // the same for the loads that heavy bodies may bring
        float frequency = 0.0f;     // of its quickest motion, rad/s
        float speedSquared = 0.0f;  // the greatest
        float thinnest = kInfinity; // the least inner radius among the bodies whose inertia turns with them
        float energy = 0.0f;        // kinetic, of its jointed bodies
        float whip = 0.0f;          // the greatest of its joints' lightness ÷ reach², 1/(kg·m²)
        float wobble = 0.0f;        // the fastest of its jointed bodies', rad/s
        int joints = 0;
        float effort = 0.0f;
        int level = 0;
    };

    std::uint32_t rootOf(std::uint32_t body);
    void unite(const Bodies& bodies, std::uint32_t a, std::uint32_t b);
    /// The island of whichever of the two bodies is awake, if any.
    Island* islandOf(const Bodies& bodies, std::uint32_t a, std::uint32_t b);
    static void chooseLevel(Island& island, int substeps, float dt);

    std::vector<std::uint32_t> parents_;
    std::vector<std::uint32_t> islandOf_;
    std::vector<Island> islands_;
};

} // namespace tumble::physics
