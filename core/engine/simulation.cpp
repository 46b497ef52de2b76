#include "core/engine/simulation.h"

#include "core/scene/animation.h"
#include "core/scene/value.h"
#include "physics/footprint.h"

#include <atomic>
#include <chrono>
#include <utility>

namespace tumble::engine {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<float, std::milli>;

namespace {

/// Passes the question on until the first no, which it notes.
std::function<bool()> noting(const std::function<bool()>& goesOn, std::atomic<bool>& cancelled)
{
    if (!goesOn) {
        return {};
    }
    return [&] {
        if (!cancelled && !goesOn()) {
            cancelled = true;
        }
        return !cancelled;
    };
}

} // namespace

Simulation::Simulation(const scene::Scene& scene, ShapeLibrary& library, SimulationOptions options)
    : library_(library), options_(std::move(options)), jobs_(options_.threads), built_{scene::Document(scene)},
      state_{physics::World(worldSettingsOf(scene.world()))},
      fluid_({built_.document, built_.binding, state_.world, state_.softs, library_, jobs_, options_, warnings_})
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
    simulation->animate();
    return simulation;
}

Status Simulation::apply(const Command& command)
{
    Status done = std::visit([this](const auto& specific) { return perform(specific); }, command);
    if (std::holds_alternative<scene::Edit>(command) || std::holds_alternative<Shoot>(command)) {
        sharedScene_.reset();
    }
    // An edit of the world takes its warnings off the editor's list.
    if (const auto* edit = std::get_if<scene::Edit>(&command); done && edit != nullptr && edit->world) {
        fluid_.forgetWarnings();
    }
    if (done) {
        state_.log.add({state_.steps, command});
    }
    return done;
}

Status Simulation::perform(const scene::Edit& edit)
{
    snapshots_.distrust();
    const double now = time();
    const float rate = scene().world().stepRate;
    sharedBuilt_.reset();
    const Result<scene::ChangeSet> changes = applyChecked(built_.document, rebased(edit, scene()), library_);
    if (!changes) {
        return changes.error();
    }
    if (scene().world().stepRate != rate) {
        state_.timeAtRateChange = now;
        state_.stepsAtRateChange = state_.steps;
    }
    // This wakes the sleepers, whose loads are impulses over a step of the old length.
    if (const physics::WorldSettings settings = worldSettingsOf(scene().world());
        settings != world().settings() || scene().world().stepRate != rate) {
        state_.world.setSettings(settings);
    }
    return bind(touchedBy(scene(), *changes));
}

Status Simulation::bind(const std::vector<std::string>& ids)
{
    Status bound = built_.binding.update(scene(), ids, library_, state_.world);
    bound = bound ? state_.softs.update(scene(), ids, built_.binding, library_) : bound;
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

physics::BodyId Simulation::bodyOf(const std::string& id) const
{
    const scene::ObjectPtr carrier = carrierOf(scene(), id);
    return carrier ? binding().bodyOf(carrier->id) : physics::BodyId{};
}

physics::BodyId Simulation::dynamicBodyOf(const std::string& id) const
{
    const physics::BodyId body = bodyOf(id);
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
    sharedBuilt_.reset();
    for (const std::string& id : hold.ids) {
        built_.binding.hold(id, state_.world);
    }
    return Done{};
}

Status Simulation::perform(const LetGo& letGo)
{
    snapshots_.distrust();
    sharedBuilt_.reset();
    for (const std::string& id : letGo.ids) {
        built_.binding.letGo(id, letGo.putBack, state_.world);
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

Status Simulation::perform(const PokePoint& poke)
{
    state_.softs.world().poke(state_.softs.idOf(binding().roster().keyOf(poke.id)), poke.point, poke.change);
    return Done{};
}

Status Simulation::perform(const Cut& cut)
{
    state_.softs.world().cut(cut.blade);
    return Done{};
}

void Simulation::animate()
{
    // The middle of the step, so that a number which changes evenly has just the effect that it should.
    if (!scene().animated().empty() || !scene().world().animation.empty()) {
        const auto act = [this](const Command& command) {
            return std::visit([this](const auto& specific) { return perform(specific); }, command);
        };
        state_.animator.setNumbers(scene(), time() + 0.5 / scene().world().stepRate, act, warnings_);
    }
    if (state_.animator.steer(scene(), binding(), state_.world, time(), 1.0 / scene().world().stepRate)) {
        snapshots_.distrust();
    }
}

Status Simulation::step()
{
    const Clock::time_point begun = Clock::now();
    breaks_.clear();
    std::vector<physics::BodyId> weighed;
    std::ranges::transform(weighed_, std::back_inserter(weighed), [this](const auto& id) { return bodyOf(id); });
    animate();
    const float dt = 1.0f / scene().world().stepRate;
    ledger_.open(world(), weighed, dt);
    state_.fields.step(scene(), binding(), state_.world, time());
    ledger_.note(world(), physics::Cause::Field);
    fluid_.anticipate();
    ledger_.note(world(), physics::Cause::Fluid);
    Status stepped = Done{};
    fluid_.wetLayers().aroundSofts(state_.world, dt, [&] { stepped = stepSofts(dt); });
    if (!stepped) {
        return stepped.error();
    }
    ledger_.note(world(), physics::Cause::Soft);
    const Clock::time_point softsDone = Clock::now();
    Status flowed = fluid_.step(time(), dt, state_.fields.active(), weighed);
    ledger_.note(world(), physics::Cause::Fluid);
    particleMs_ = Milliseconds(Clock::now() - softsDone).count();
    std::atomic<bool> cancelled = false;
    fluid_.wetLayers().aroundBodies(
        state_.world, dt, [&] { physics::Coupling(state_.world).step(dt, jobs_, noting(options_.goesOn, cancelled)); });
    if (cancelled) {
        return Error{"the step of the bodies was cancelled"};
    }
    const Clock::time_point done = Clock::now();

    ++state_.steps;
    ++timedSteps_;
    stepMs_ = Milliseconds(done - begun).count();
    totalMs_ += stepMs_;
    const auto average = [this](float& mean, float last) { mean += (last - mean) / static_cast<float>(timedSteps_); };
    using Times = physics::StageTimes;
    for (const auto stage :
         {&Times::broadPhase, &Times::narrowPhase, &Times::islands, &Times::solver, &Times::sweeps}) {
        average(meanStages_.*stage, world().stageTimes().*stage);
    }
    average(meanSoftMs_, softMs_);
    average(meanParticleMs_, particleMs_);
    noteEvents();
    return flowed;
}

Status Simulation::stepSofts(float dt)
{
    const Clock::time_point begun = Clock::now();
    physics::Surroundings surroundings{scene().world().airDensity};
    if (const std::span<const ForceField> fields = state_.fields.active(); !fields.empty()) {
        surroundings.at = [fields, dt](Vec3 position, Vec3 velocity) {
            const FieldEffect effect = effectOf(fields, position + 0.5f * dt * velocity, velocity, 0.5f * dt);
            return physics::Ambient{effect.acceleration, effect.wind};
        };
    }
    std::atomic<bool> cancelled = false;
    surroundings.goesOn = noting(options_.goesOn, cancelled);
    for (const Key key : state_.softs.step(state_.world, surroundings, dt, jobs_)) {
        if (state_.warnedOfStop.insert(key).second) {
            warnings_.push_back(binding().roster().ids[key] + ": its state turned NaN or infinite, so it was stopped");
        }
    }
    softMs_ = Milliseconds(Clock::now() - begun).count();
    return cancelled ? Status(Error{"the step of cloth and rope was cancelled"}) : Done{};
}

void Simulation::noteEvents()
{
    using Kind = physics::Event::Kind;
    for (const physics::Event& event : world().events()) {
        if (event.kind == Kind::SpeedCapped && !state_.warnedOfSpeed.insert(static_cast<Key>(event.tag)).second) {
            continue;
        }
        std::string text = binding().roster().ids[event.tag] + ": ";
        switch (event.kind) {
        case Kind::SpeedCapped:
            text += "reached the speed limit (world.maxSpeed, " + scene::Value(world().settings().maxSpeed).toJson() +
                    " m/s)";
            break;
        case Kind::BodyFrozen: text += "its state turned NaN or infinite, so it was frozen"; break;
        case Kind::JointBroke: breaks_.push_back(text += "the joint broke"); break;
        }
        warnings_.push_back(text + " at " + scene::Value(std::round(time() * 1000.0) / 1000.0).toJson() + " s");
    }
    for (const Key key : state_.softs.torn()) {
        if (state_.torn.insert(key).second) {
            breaks_.push_back(binding().roster().ids[key] + ": it tore");
        }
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

std::uint64_t Simulation::fingerprint() const
{
    Hasher hasher;
    hasher.add(physics::fingerprintOf(world()));
    softWorld().addTo(hasher);
    if (particles() != nullptr && particles()->count() > 0) {
        const fluid::Extent& extent = particles()->extent();
        hasher.add(std::array{extent.bounds.min + 0.0f, extent.bounds.max + 0.0f, Vec3(extent.speed)});
        hasher.add(particles()->count());
    }
    return hasher.value();
}

std::optional<Vec3> Simulation::accelerationOf(const std::string& id) const
{
    return ledger_.acceleration(world(), bodyOf(id));
}

std::optional<physics::Push> Simulation::fluidLoadOn(const std::string& id) const
{
    return accelerationOf(id) ? std::optional(fluid_.loadOn(bodyOf(id))) : std::nullopt;
}

std::vector<physics::Force> Simulation::forcesOn(const std::string& id) const
{
    return ledger_.forces(world(), bodyOf(id));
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

std::optional<RunScene> Simulation::runScene(bool wanted)
{
    std::vector<scene::ObjectPtr> animated;
    for (const std::string& id : scene().animated()) {
        if (scene::ObjectPtr object = scene().find(id); !std::ranges::all_of(object->animation, scene::drivesPose)) {
            animated.push_back(std::move(object));
        }
    }
    if (!wanted && animated.empty()) {
        return std::nullopt;
    }
    if (!sharedScene_) {
        sharedScene_ = std::make_shared<const scene::Scene>(scene());
    }
    return RunScene{sharedScene_, std::move(animated)};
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
    frame.runScene = runScene(extras.runScene);
    frame.snapshotMs = Milliseconds(Clock::now() - begun).count();
    return frame;
}

Warnings Simulation::takeWarnings()
{
    return std::exchange(warnings_, {});
}

Warnings Simulation::takeBreaks()
{
    return std::exchange(breaks_, {});
}

std::size_t Simulation::Keyframe::bytesBeside(const Keyframe* other) const
{
    constexpr std::size_t kBytesForAnObject = 1000; // in the scene's and the binding's tables
    return bytes + (other && other->built == built ? 0 : kBytesForAnObject * built->document.scene().size());
}

Simulation::Keyframe Simulation::keyframe() const
{
    if (!sharedBuilt_) {
        sharedBuilt_ = std::make_shared<const Built>(built_);
    }
    Keyframe kept{sharedBuilt_, state_, fluid_.keyframe()};
    kept.bytes = sizeof(Keyframe) + physics::bytesOf(world()) + softWorld().bytes();
    if (const FluidBinding::Particles& state = kept.fluid.particles) {
        kept.bytes += std::span(state->particles).size_bytes() + std::span(state->owners).size_bytes() +
                      std::span(state->stresses).size_bytes();
    }
    return kept;
}

Status Simulation::restore(const Keyframe& keyframe)
{
    if (sharedBuilt_ != keyframe.built) {
        built_ = *keyframe.built;
        sharedBuilt_ = keyframe.built;
    }
    sharedScene_ = {sharedBuilt_, &sharedBuilt_->document.scene()};
    state_ = keyframe.state;
    ledger_ = {};
    breaks_.clear();
    sharedRoster_.reset();
    snapshots_ = {};
    lastSofts_.clear();
    return fluid_.restore(keyframe.fluid);
}

} // namespace tumble::engine
