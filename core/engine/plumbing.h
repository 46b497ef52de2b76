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

    struct Poured {
        fluid::ParticleState particles;
        std::vector<fluid::Zone> dampers; // for the coming step, after the other zones
    };

    /// The drains and meters, as they move through the coming step. Call it once a step.
    std::vector<fluid::Zone> placeZones(const Context& context, Warnings& warnings);
    /// What the emitters pour in that step. One that would pass `room` particles pauses, and says so once.
    Poured pour(const Context& context, std::span<const fluid::Zone> zones, std::size_t room, Warnings& warnings);
    /// Ends the step. `passed` goes with the zones.
    void record(const Context& context, std::span<const int> passed);

    /// Those that still hold are then said again.
    void forgetWarnings();

    FlowReading readingOf(Key key) const;

private:
    struct Part {
        FlowReading reading;
        std::int64_t counted = 0; // particles in this step
        double owed = 0.5;        // of the emitter's next batch: a layer, or one particle of it
        std::uint32_t batches = 0;
        bool singly = false;
        float setback = 0.0f;         // m: how far behind its mouth the emitter lays a step's jet
        std::optional<Vec3> leftAt{}; // where the last step took the zone
        std::set<std::string> said{}; // warnings

        void warnOnce(const std::string& text, Warnings& warnings);
    };

    struct Jet;

    /// A step's jet is laid all at once: ahead of the mouth, or behind it if it would pass through something there.
    /// False if there is room on neither side.
    static bool setBack(const Context& context, std::span<const fluid::Zone> zones, const Jet& jet, Part& part);
    static void lay(const Jet& jet, int batches, float dt, Part& part, std::vector<Particle>& particles);

    std::map<Key, Part> parts_;
};

} // namespace tumble::engine
