#pragma once

#include "physics/solver/impact.h"

namespace tumble::physics {

/// Restitution, as a run of impacts at their own instants within a substep. One after another, impacts pass along a row
/// of balls as they do in Newton's cradle.
class Bounces {
public:
    void clear() { bouncy_.clear(); }
    void add(const Link& link) { bouncy_.push_back({link}); }
    /// A flag for each slot, set for the dynamic ones that may bounce.
    std::span<const std::uint8_t> flagSlots(std::size_t slots, std::uint32_t firstUnmoved);
    /// Gathers the manifolds between the same two things, once the joints are sorted into linkages.
    void formMeetings(const JointSolver& joints, std::size_t slots);

    /// Returns whether there was any impact.
    bool resolve(const Impact::Setting& setting);
    /// Adds the impacts to the impulses that the manifolds report.
    void store() const;

private:
    struct Meeting {
        std::size_t first; // in `bouncy_`
        std::size_t count;
        bool waits; // it is dead and bears a load, so it only passes on what strikes it
        std::uint32_t lookedAt;
    };

    std::vector<Bouncy> bouncy_;
    std::vector<Meeting> meetings_;
    std::vector<std::uint8_t> flags_;
    std::vector<std::uint32_t> struckAt_; // per slot: the count of impacts when it last took one
    Impact impact_;
};

} // namespace tumble::physics
