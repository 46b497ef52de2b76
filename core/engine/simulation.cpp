#include "core/engine/simulation.h"

#include "core/scene/value.h"

#include <chrono>
#include <utility>

namespace tumble::engine {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<float, std::milli>;

Simulation::Simulation(const scene::Scene& scene, ShapeLibrary& library, SimulationOptions options)
    : library_(library), options_(std::move(options)), jobs_(options_.threads),
      state_{scene::Document(scene), physics::World(worldSettingsOf(scene.world())), {}, 0, 0, 0.0, {}},
      fluid_({state_.document, state_.binding, state_.world, state_.softs, library_, jobs_, options_, warnings_})
{
}

Result<std::unique_ptr<Simulation>> Simulation::start(const scene::Scene& scene, ShapeLibrary& library,
                                                      SimulationOptions options)
{
    auto simulation = std::make_unique<Simulation>(scene, library, std::move(options));
    std::vector<std::string> ids;
    for (const scene::ObjectPtr& object : scene.objects()) {
        ids.push_back(object->id);
    }
    if (const Status ready = simulation->bind(ids); !ready) {
        return ready.error();
    }
    return simulation;
}

Status Simulation::apply(const Command& command)
{
    Status done = std::visit([this](const auto& specific) { return perform(specific); }, command);
    if (done) {
        state_.log.push_back({state_.steps, command});
    }
    return done;
}

Status Simulation::perform(const scene::Edit& edit)
{
    snapshots_.distrust();
    const double now = time();
    const float rate = scene().world().stepRate;
    const Result<scene::ChangeSet> changes = applyChecked(state_.document, edit, library_);
    if (!changes) {
        return changes.error();
    }
    if (scene().world().stepRate != rate) {
        state_.timeAtRateChange = now;
        state_.stepsAtRateChange = state_.steps;
    }
    if (const physics::WorldSettings settings = worldSettingsOf(scene().world()); settings != world().settings()) {
        state_.world.setSettings(settings);
    }
    return bind(touchedBy(scene(), *changes));
}

Status Simulation::bind(const std::vector<std::string>& ids)
{
    Status bound = state_.binding.update(scene(), ids, library_, state_.world);
    bound = bound ? state_.softs.update(scene(), ids, state_.binding, library_) : bound;
    return bound ? fluid_.update() : bound;
}

Status Simulation::perform(const Grab& grab)
{
    if (const scene::ObjectPtr carrier = carrierOf(scene(), grab.id)) {
        state_.world.grab(binding().bodyOf(carrier->id), grab.localPoint, grab.target);
    }
    return Done{};
}

Status Simulation::perform(const Release& /*release*/)
{
    state_.world.release();
    state_.softs.world().release();
    return Done{};
}

physics::BodyId Simulation::dynamicBodyOf(const std::string& id) const
{
    const scene::ObjectPtr carrier = carrierOf(scene(), id);
    const physics::BodyId body = carrier ? binding().bodyOf(carrier->id) : physics::BodyId{};
    return world().state(body).mass > 0.0f ? body : physics::BodyId{};
}

Status Simulation::perform(const Throw& thrown)
{
    snapshots_.distrust();
    const physics::BodyId body = dynamicBodyOf(thrown.id);
    state_.world.setVelocity(body, thrown.velocity, world().state(body).angularVelocity);
    return Done{};
}

Status Simulation::perform(const Poke& poke)
{
    snapshots_.distrust();
    const physics::BodyId body = dynamicBodyOf(poke.id);
    const physics::BodyState struck = world().state(body);
    state_.world.applyImpulse(body, struck.mass * poke.change, struck.pose.toWorld(poke.localPoint));
    return Done{};
}

Status Simulation::perform(const Shoot& shoot)
{
    std::vector<std::string>& shots = state_.shots;
    scene::Edit edit{.objects = {{nullptr, shoot.shot}}};
    const bool full = shots.size() >= Shoot::kMostKept;
    if (full) {
        edit.append(scene::removeObjects(scene(), {shots.front()}));
    }
    Status done = perform(edit);
    if (done) {
        shots.erase(shots.begin(), shots.begin() + (full ? 1 : 0));
        shots.push_back(shoot.shot->id);
    }
    return done;
}

Status Simulation::perform(const Hold& hold)
{
    snapshots_.distrust();
    for (const std::string& id : hold.ids) {
        state_.binding.hold(id, state_.world);
    }
    return Done{};
}

Status Simulation::perform(const LetGo& letGo)
{
    snapshots_.distrust();
    for (const std::string& id : letGo.ids) {
        state_.binding.letGo(id, letGo.putBack, state_.world);
    }
    return Done{};
}

Status Simulation::perform(const Place& place)
{
    snapshots_.distrust();
    state_.world.setPose(binding().bodyOf(place.id), place.pose);
    return Done{};
}

Status Simulation::perform(const ResetMotion& reset)
{
    snapshots_.distrust();
    binding().reset(reset, state_.world);
    return Done{};
}

Status Simulation::perform(const GrabPoint& grab)
{
    state_.softs.world().grab(state_.softs.idOf(binding().roster().keyOf(grab.id)), grab.point, grab.target);
    return Done{};
}

Status Simulation::perform(const Cut& cut)
{
    state_.softs.world().cut(cut.blade);
    return Done{};
}

Status Simulation::step()
{
    const float dt = 1.0f / scene().world().stepRate;
    const Clock::time_point begun = Clock::now();
    state_.fields.step(scene(), binding(), state_.world, time());
    fluid_.anticipate();
    stepSofts(dt);
    const Clock::time_point softsDone = Clock::now();
    Status flowed = fluid_.step(time(), dt, state_.fields.active());
    particleMs_ = Milliseconds(Clock::now() - softsDone).count();
    state_.world.step(dt, jobs_);
    const Clock::time_point done = Clock::now();

    ++state_.steps;
    ++timedSteps_;
    stepMs_ = Milliseconds(done - begun).count();
    totalMs_ += stepMs_;
    using Times = physics::StageTimes;
    for (const auto stage :
         {&Times::broadPhase, &Times::narrowPhase, &Times::islands, &Times::solver, &Times::sweeps}) {
        meanStages_.*stage += (world().stageTimes().*stage - meanStages_.*stage) / static_cast<float>(timedSteps_);
    }
    noteEvents();
    return flowed;
}

void Simulation::stepSofts(float dt)
{
    const Clock::time_point begun = Clock::now();
    physics::Surroundings surroundings{scene().world().airDensity};
    if (const std::span<const ForceField> fields = state_.fields.active(); !fields.empty()) {
        surroundings.at = [fields, dt](Vec3 position, Vec3 velocity) {
            const FieldEffect effect = effectOf(fields, position + 0.5f * dt * velocity, velocity, 0.5f * dt);
            return physics::Ambient{effect.acceleration, effect.wind};
        };
    }
    for (const Key key : state_.softs.step(state_.world, surroundings, dt, jobs_)) {
        if (warnedOfStop_.insert(key).second) {
            warnings_.push_back(binding().roster().ids[key] + ": its state turned NaN or infinite, so it was stopped");
        }
    }
    softMs_ = Milliseconds(Clock::now() - begun).count();
}

void Simulation::noteEvents()
{
    using Kind = physics::Event::Kind;
    for (const physics::Event& event : world().events()) {
        if (event.kind == Kind::SpeedCapped && !warnedOfSpeed_.insert(static_cast<Key>(event.tag)).second) {
            continue;
        }
        std::string text = binding().roster().ids[event.tag] + ": ";
        switch (event.kind) {
        case Kind::SpeedCapped:
            text += "reached the speed limit (world.maxSpeed, " + scene::Value(world().settings().maxSpeed).toJson() +
                    " m/s)";
            break;
        case Kind::BodyFrozen: text += "its state turned NaN or infinite, so it was frozen"; break;
        case Kind::JointBroke: text += "the joint broke"; break;
        }
        warnings_.push_back(text + " at " + scene::Value(std::round(time() * 1000.0) / 1000.0).toJson() + " s");
    }
}

double Simulation::time() const
{
    return state_.timeAtRateChange +
           static_cast<double>(state_.steps - state_.stepsAtRateChange) / scene().world().stepRate;
}

std::string Simulation::hash() const
{
    Hasher hasher;
    world().addTo(hasher);
    softWorld().addTo(hasher);
    if (particles() != nullptr && particles()->count() > 0) {
        hasher.add(particles()->read().hash());
    }
    return hasher.hex();
}

physics::SoftState Simulation::softState(const std::string& id) const
{
    return softWorld().state(state_.softs.idOf(binding().roster().keyOf(id)));
}

Motion Simulation::motion(const std::string& id) const
{
    const scene::ObjectPtr carrier = carrierOf(scene(), id);
    return carrier ? motionOf(scene(), id, world().state(binding().bodyOf(carrier->id)))
                   : Motion{.pose = scene().placement(id).pose};
}

SimFrame Simulation::frame(FrameExtras extras)
{
    const Clock::time_point begun = Clock::now();
    // A roster only grows, so its size tells whether the shared copy is still good.
    if (!sharedRoster_ || sharedRoster_->ids.size() != binding().roster().ids.size()) {
        sharedRoster_ = std::make_shared<const Roster>(binding().roster());
    }
    SimFrame frame;
    frame.steps = steps();
    frame.time = time();
    frame.dt = 1.0f / scene().world().stepRate;
    frame.stepMs = stepMs_;
    frame.particleMs = particleMs_;
    frame.stages = world().stageTimes();
    frame.roster = sharedRoster_;
    snapshots_.fill(frame, world(), binding(), extras);
    if (std::exchange(lastSoftSteps_, steps()) + 1 != steps()) {
        lastSofts_.clear();
    }
    frame.softs = lastSofts_ = state_.softs.frames(lastSofts_);
    frame.softMs = softMs_;
    const physics::Energy ofSofts = softWorld().energy(scene().world().gravity);
    frame.energy.kinetic += ofSofts.kinetic;
    frame.energy.potential += ofSofts.potential;
    if (particles() != nullptr) {
        frame.particles = particles()->view();
        frame.particleDevice = particles()->deviceName();
    }
    for (const std::string& id : scene().plumbing()) {
        frame.flows[id] = plumbing().readingOf(binding().roster().keyOf(id));
    }
    frame.snapshotMs = Milliseconds(Clock::now() - begun).count();
    return frame;
}

Warnings Simulation::takeWarnings()
{
    return std::exchange(warnings_, {});
}

Simulation::Keyframe Simulation::keyframe() const
{
    return {state_, fluid_.keyframe()};
}

Status Simulation::restore(const Keyframe& keyframe)
{
    state_ = keyframe.state;
    sharedRoster_.reset();
    snapshots_ = {};
    lastSofts_.clear();
    return fluid_.restore(keyframe.fluid);
}

} // namespace tumble::engine
