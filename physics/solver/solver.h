#pragma once

#include "physics/joints/joint_solver.h"
#include "physics/solver/bounces.h"
#include "physics/solver/contact_solver.h"
#include "physics/solver/grab.h"
#include "physics/solver/islands.h"

namespace tumble::physics {

/// Moves the bodies through one step. It keeps nothing from step to step but memory.
class Solver {
public:
    struct Step {
        Bodies& bodies;
        Contacts& contacts;
        Joints& joints;
        const Islands& islands;
        const WorldSettings& settings;
        const Grab& grab;
        std::vector<Event>& events;
        Jobs& jobs;
        float dt;
    };

    void solve(const Step& step);

private:
    static constexpr int kLevels = 9;

    /// The islands that take the same number of substeps.
    struct Level {
        std::vector<std::uint32_t> bodies;
        std::vector<std::uint32_t> pairs;
        std::vector<std::uint32_t> joints;
    };

    void sortIntoLevels(const Step& step);
    void gather(const Step& step, const Level& level);
    void solveLevel(const Step& step, const Level& level, int substeps);
    void finish(const Step& step, const Level& level, float h);
    void moveKinematic(const Step& step);

    std::array<Level, kLevels> levels_;
    std::vector<std::uint32_t> slotOf_;
    std::uint32_t firstUnmoved_ = 0;
    std::vector<Link> links_;
    std::vector<std::uint8_t> failed_;
    Movers movers_;
    ContactSolver contactSolver_;
    Bounces bounces_;
    JointSolver jointSolver_;
};

} // namespace tumble::physics
