#pragma once

#include "core/engine/scene_binding.h"
#include "core/engine/scene_check.h"
#include "physics/fluid/particle_solver.h"

namespace tumble::engine {

/// A run's emitters, drains and flow meters. A copy is a keyframe.
class Plumbing {
public:
    struct Context {
        const scene::Scene& scene;
        const SceneBinding& binding;
        const physics::World& world;
        double time;
        float dt;
    };

    /// What the emitters pour in the coming step. One that would pass `room` particles pauses, and says so once.
    fluid::ParticleState pour(const Context& context, std::size_t room, Warnings& warnings);
    static std::vector<fluid::Zone> zones(const Context& context);
    /// Ends the step. `passed` goes with the zones.
    void record(const Context& context, std::span<const int> passed);

    FlowReading readingOf(Key key) const;

private:
    struct Part {
        FlowReading reading;
        std::int64_t counted = 0; // particles in this step
        double owed = 0.5;        // of the emitter's next layer
        std::uint32_t layers = 0;
        bool warned = false;
    };

    std::map<Key, Part> parts_;
};

} // namespace tumble::engine
