#pragma once

#include "physics/solver/group_solver.h"

namespace tumble::physics {

/// Moves the bodies through one step, a group of islands at a time. It keeps nothing from step to step but memory.
class Solver {
public:
    void solve(const SolverStep& step, Jobs& jobs);

    // These tell of the last step.
    /// The bodies that left the paths along which their contacts were found.
    std::span<const std::uint32_t> strays() const { return strays_; }
    /// The bodies that are near the speed cap, or were lately.
    std::span<const std::uint32_t> fast() const { return fast_; }

private:
    struct Plan {
        int substeps = 0;
        int bodies = 0;
        int islands = 0;
        bool broke = false; // a joint
    };

    /// Indices, in the order of their groups.
    struct Sorted {
        std::vector<std::uint32_t> items;
        std::vector<std::uint32_t> starts;
        std::vector<std::uint32_t> groups; // of each index before sorting

        /// Keeps the indices below `count` for which `endsOf` gives an awake body.
        template <class Ends>
        void fill(const Solver& solver, const SolverStep& step, std::size_t count, const Ends& endsOf);
        std::span<const std::uint32_t> of(std::size_t group) const
        {
            return std::span(items).subspan(starts[group], starts[group + 1] - starts[group]);
        }
    };

    void formGroups(const SolverStep& step);
    void fillGroups(const SolverStep& step);
    Group group(std::size_t index);
    void report(const SolverStep& step);
    void moveKinematic(const SolverStep& step);

    std::vector<Plan> plans_;
    std::vector<std::uint32_t> groupOfIsland_;
    Sorted bodies_;
    Sorted pairs_;
    Sorted joints_;
    std::vector<Outcome> outcomes_;
    std::vector<std::uint32_t> strays_;
    std::vector<std::uint32_t> fast_;
    std::vector<GroupSolver> solvers_; // one per thread
    Jobs oneThread_{1};
    Movers kinematic_;
};

} // namespace tumble::physics
