#pragma once

#include "core/scene/scene.h"

#include <array>

namespace tumble::engine {

/// What is measured at every step of a run.
struct Watch {
    std::set<std::string> paths{};  // into the report; each gets a series
    std::set<std::string> forces{}; // ids of the objects whose forces are in the frames

    /// The objects whose steps must be accounted for (see Simulation::weigh), sorted.
    std::vector<std::string> weighed() const;
    bool operator==(const Watch&) const = default;
};

/// The whole paths that the world and the objects' probes ask to have plotted.
std::vector<std::string> plottedPaths(const scene::Scene& scene);

/// Those, and what trails, strobes and arrows need.
Watch watchOf(const scene::Scene& scene);

/// Of an object's position and quaternion.
std::array<std::string, 7> posePaths(const std::string& id);

} // namespace tumble::engine
