#pragma once

#include "core/engine/fluid_coupling.h"
#include "core/engine/fluid_solids.h"
#include "core/engine/plumbing.h"
#include "core/engine/scene_check.h"
#include "core/engine/simulation_options.h"

namespace tumble::engine {

/// The box of particles that an object with a fluid asks for. Its owner is left for the caller.
fluid::Block fluidBlockOf(const scene::Scene& scene, const scene::Object& object);

/// Keeps a particle solver in step with a scene, and hands it the rigid world's shapes as solids. The solver is made,
/// and fields are baked, only once there is fluid.
class FluidBinding {
public:
    /// Everything here must outlive this.
    struct Context {
        const scene::Document& document;
        SceneBinding& binding;
        physics::World& world;
        SoftBinding& softs;
        ShapeLibrary& library;
        Jobs& jobs;
        const SimulationOptions& options;
        Warnings& warnings;
    };

    using Particles = std::shared_ptr<const fluid::ParticleState>;

    struct Keyframe {
        std::map<Key, fluid::Block> blocks;
        Particles particles; // null until there has been fluid
        std::set<Key> emitters{};
        Plumbing plumbing{};
        FluidCoupling coupling{};
    };

    explicit FluidBinding(const Context& context) : context_(context) {}

    /// Follows any change to the scene. A block is poured afresh when it, or the particle spacing, has changed.
    Status update();
    /// Comes before the step of cloth and rope.
    void anticipate();
    /// Comes after that, and before the step of the rigid world, whose bodies it pushes. If the GPU fails, the CPU goes
    /// on from the last state that could be read.
    Status step(double time, float dt, std::span<const ForceField> fields, std::span<const physics::BodyId> weighed);
    Status holdParticles();
    /// On a body that was weighed in the last step.
    physics::Push loadOn(physics::BodyId body) const { return coupling_.loadOn(body); }

    /// Cloth, rope and the rigid world are to be stepped through it.
    WetLayers& wetLayers() { return coupling_.wetLayers(); }
    const Plumbing& plumbing() const { return plumbing_; }
    void forgetWarnings() { plumbing_.forgetWarnings(); }
    /// Null until there has been fluid.
    fluid::ParticleSolver* solver() const { return solver_.get(); }

    Keyframe keyframe() const;
    /// The scene and the rigid world must have been restored already.
    Status restore(const Keyframe& keyframe);

private:
    Status prepare();
    Status makeSolver();
    Status gatherSolids();
    Status pourBlocks(bool afresh);
    Status followEmitters(bool afresh);
    /// Tries again on the CPU if the GPU fails.
    Status withFallback(const std::function<Status()>& work);
    /// The same for work that replaces the particles. It renews the backup, or a failure would undo that work.
    Status rewrite(const std::function<Status()>& work);
    void renewBackup();
    /// The solver's, or the backup if it has lost them.
    Particles latestParticles() const;

    Context context_;
    std::unique_ptr<fluid::ParticleSolver> solver_;
    std::map<Key, fluid::Block> blocks_;
    std::vector<fluid::Solid> solids_;
    std::vector<FluidCoupling::Seat> seats_; // of the solids that are not cloth
    std::set<Key> emitters_;                 // deleted ones too
    Plumbing plumbing_;
    FluidCoupling coupling_;
    Particles backup_ = std::make_shared<const fluid::ParticleState>(); // of a GPU's
    int stepsSinceBackup_ = 0;
    FluidSolids maker_;
};

} // namespace tumble::engine
