#pragma once

#include "core/engine/animator.h"
#include "core/engine/field_binding.h"
#include "core/engine/fluid_binding.h"
#include "core/engine/snapshots.h"
#include "core/engine/soft_binding.h"
#include "core/engine/tape.h"

namespace tumble::engine {

/// One run of a scene, with no clock and no thread of its own. The same scene and the same commands at the same steps
/// give the same bits. Use it on the thread that started it.
class Simulation {
public:
    /// What only commands and curves change, so that keyframes can share it.
    struct Built {
        scene::Document document; // the run's own, which commands keep equal to the editor's but for shots and curves
        SceneBinding binding{};
    };

    /// All the rest but the particles.
    struct State {
        physics::World world;
        std::int64_t steps = 0;
        std::int64_t stepsAtRateChange = 0;
        double timeAtRateChange = 0.0;
        Tape<LoggedCommand> log{};
        std::vector<std::string> shots{}; // the oldest first
        FieldBinding fields{};
        SoftBinding softs{};
        Animator animator{};
        std::set<Key> warnedOfSpeed{};
        std::set<Key> warnedOfStop{};
        std::set<Key> torn{};
    };

    /// Any Simulation with the same library can go on from it.
    struct Keyframe {
        std::shared_ptr<const Built> built;
        State state;
        FluidBinding::Keyframe fluid;
        std::size_t bytes = 0; // about, without `built`

        /// The memory that it takes on top of another, which may be null.
        std::size_t bytesBeside(const Keyframe* other) const;
    };

    /// The library must outlive the simulation. The error starts with `id.component.field` where there is one.
    static Result<std::unique_ptr<Simulation>> start(const scene::Scene& scene, ShapeLibrary& library,
                                                     SimulationOptions options = {});

    /// Use `start`.
    Simulation(const scene::Scene& scene, ShapeLibrary& library, SimulationOptions options);
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    /// Acts now, and is logged. An edit that the scene refuses changes nothing.
    Status apply(const Command& command);
    Status step();

    const scene::Scene& scene() const { return built_.document.scene(); }
    const physics::World& world() const { return state_.world; }
    const SceneBinding& binding() const { return built_.binding; }
    const physics::SoftWorld& softWorld() const { return state_.softs.world(); }
    /// Empty for an object that has no cloth or rope.
    physics::SoftState softState(const std::string& id) const;
    /// Null until there has been fluid.
    fluid::ParticleSolver* particles() const { return fluid_.solver(); }
    /// Call it before output that reads the particles. A GPU that failed after the last step would otherwise give none,
    /// with no step left to warn of it.
    Status holdParticles() { return fluid_.holdParticles(); }
    const Plumbing& plumbing() const { return fluid_.plumbing(); }
    const Tape<LoggedCommand>& log() const { return state_.log; }

    std::int64_t steps() const { return state_.steps; }
    double time() const;
    /// The mean wall time of this object's steps.
    double msPerStep() const { return timedSteps_ > 0 ? totalMs_ / static_cast<double>(timedSteps_) : 0.0; }
    /// The same for each stage of the rigid step.
    const physics::StageTimes& meanStages() const { return meanStages_; }
    float meanSoftMs() const { return meanSoftMs_; }
    float meanParticleMs() const { return meanParticleMs_; }
    /// Of all simulated state. It reads the particles back.
    std::string hash() const;
    /// Of what the last step moved. It tells less than the hash, but costs little beside a step.
    std::uint64_t fingerprint() const;

    /// As authored for an object that nothing carries.
    Motion motion(const std::string& id) const;
    /// Accounts for the steps of these objects' bodies from now on, which the next three need. It changes no result.
    void weigh(std::vector<std::string> ids) { weighed_ = std::move(ids); }
    /// Of its body's centre of mass, over the last step. None if that was not accounted for.
    std::optional<Vec3> accelerationOf(const std::string& id) const;
    /// The mean force of the fluid on its body over the last step, and the torque about that centre.
    std::optional<physics::Push> fluidLoadOn(const std::string& id) const;
    std::vector<physics::Force> forcesOn(const std::string& id) const;
    /// No id for an object that nothing carries.
    physics::BodyId bodyOf(const std::string& id) const;
    /// If the last frame was made a step ago, this one interpolates from it, and copies only what has moved since.
    SimFrame frame(FrameExtras extras = {});
    /// What the user should hear of since the last call. Each names its object.
    Warnings takeWarnings();
    /// The joints that broke, and the cloth and rope that first tore, since the last call or step.
    Warnings takeBreaks();

    Keyframe keyframe() const;
    Status restore(const Keyframe& keyframe);

private:
    Status perform(const scene::Edit& edit);
    Status perform(const Grab& grab);
    Status perform(const Release& release);
    Status perform(const Throw& thrown);
    Status perform(const Poke& poke);
    Status perform(const Shoot& shoot);
    Status perform(const Hold& hold);
    Status perform(const LetGo& letGo);
    Status perform(const Place& place);
    Status perform(const ResetMotion& reset);
    Status perform(const GrabPoint& grab);
    Status perform(const PokePoint& poke);
    Status perform(const Cut& cut);
    physics::BodyId dynamicBodyOf(const std::string& id) const;
    Status bind(const std::vector<std::string>& ids);
    void animate();
    std::optional<RunScene> runScene(bool wanted);
    Status stepSofts(float dt);
    void noteEvents();

    ShapeLibrary& library_;
    SimulationOptions options_;
    Jobs jobs_;
    Built built_;
    mutable std::shared_ptr<const Built> sharedBuilt_; // null when it has changed since it was last shared
    State state_;
    Warnings warnings_;
    Warnings breaks_;
    FluidBinding fluid_;
    std::vector<std::string> weighed_;
    physics::ForceLedger ledger_;
    std::shared_ptr<const scene::Scene> sharedScene_;
    std::shared_ptr<const Roster> sharedRoster_;
    Snapshots snapshots_;
    std::vector<SoftFrame> lastSofts_;
    std::int64_t lastSoftSteps_ = -2;
    physics::StageTimes meanStages_;
    float meanSoftMs_ = 0.0f;
    float meanParticleMs_ = 0.0f;
    std::int64_t timedSteps_ = 0;
    double totalMs_ = 0.0;
    float stepMs_ = 0.0f;
    float particleMs_ = 0.0f;
    float softMs_ = 0.0f;
};

} // namespace tumble::engine
