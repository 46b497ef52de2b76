#pragma once

#include "core/engine/field_binding.h"
#include "core/engine/fluid_binding.h"
#include "core/engine/snapshots.h"
#include "core/engine/soft_binding.h"

namespace tumble::engine {

/// One run of a scene, with no clock and no thread of its own. The same scene and the same commands at the same steps
/// give the same bits. Use it on the thread that started it.
class Simulation {
public:
    /// All but the particles.
    struct State {
        scene::Document document; // the run's own, which commands keep equal to the editor's but for shots
        physics::World world;
        SceneBinding binding;
        std::int64_t steps = 0;
        std::int64_t stepsAtRateChange = 0;
        double timeAtRateChange = 0.0;
        std::vector<LoggedCommand> log;
        std::vector<std::string> shots{}; // the oldest first
        FieldBinding fields{};
        SoftBinding softs{};
    };

    struct Keyframe {
        State state;
        FluidBinding::Keyframe fluid;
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

    const scene::Scene& scene() const { return state_.document.scene(); }
    const physics::World& world() const { return state_.world; }
    const SceneBinding& binding() const { return state_.binding; }
    const physics::SoftWorld& softWorld() const { return state_.softs.world(); }
    /// Empty for an object that has no cloth or rope.
    physics::SoftState softState(const std::string& id) const;
    /// Null until there has been fluid.
    fluid::ParticleSolver* particles() const { return fluid_.solver(); }
    const Plumbing& plumbing() const { return fluid_.plumbing(); }
    const std::vector<LoggedCommand>& log() const { return state_.log; }

    std::int64_t steps() const { return state_.steps; }
    double time() const;
    /// The mean wall time of this object's steps.
    double msPerStep() const { return timedSteps_ > 0 ? totalMs_ / static_cast<double>(timedSteps_) : 0.0; }
    /// The same for each stage of the rigid step.
    const physics::StageTimes& meanStages() const { return meanStages_; }
    /// Of all simulated state. It reads the particles back.
    std::string hash() const;

    /// As authored for an object that nothing carries.
    Motion motion(const std::string& id) const;
    /// If the last frame was made a step ago, this one interpolates from it, and copies only what has moved since.
    SimFrame frame(FrameExtras extras = {});
    /// What the user should hear of since the last call. Each names its object.
    Warnings takeWarnings();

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
    Status perform(const Cut& cut);
    physics::BodyId dynamicBodyOf(const std::string& id) const;
    Status bind(const std::vector<std::string>& ids);
    void stepSofts(float dt);
    void noteEvents();

    ShapeLibrary& library_;
    SimulationOptions options_;
    Jobs jobs_;
    State state_;
    Warnings warnings_;
    FluidBinding fluid_;
    std::set<Key> warnedOfSpeed_;
    std::shared_ptr<const Roster> sharedRoster_;
    Snapshots snapshots_;
    std::vector<SoftFrame> lastSofts_;
    std::int64_t lastSoftSteps_ = -2;
    std::set<Key> warnedOfStop_;
    physics::StageTimes meanStages_;
    std::int64_t timedSteps_ = 0;
    double totalMs_ = 0.0;
    float stepMs_ = 0.0f;
    float particleMs_ = 0.0f;
    float softMs_ = 0.0f;
};

} // namespace tumble::engine
