#include "core/engine/fluid_binding.h"

#include "core/engine/mount.h"

#include <algorithm>
#include <utility>

namespace tumble::engine {
namespace {

constexpr int kStepsPerBackup = 300;

fluid::Settings settingsOf(const scene::WorldSettings& world)
{
    return {.gravity = world.gravity,
            .spacing = world.fluid.spacing,
            .density = world.fluid.density,
            .viscosity = world.fluid.viscosity,
            .friction = world.fluid.friction,
            .restitution = world.fluid.restitution,
            .substeps = world.fluid.substeps.value_or(0),
            .airDensity = world.airDensity,
            .surfaceTension = world.fluid.surfaceTension,
            .vorticity = world.fluid.vorticity,
            .grainFriction =
                world.fluid.type == scene::FluidType::Sand ? std::optional(world.fluid.grainFriction) : std::nullopt};
}

bool sameBlock(const fluid::Block& a, const fluid::Block& b)
{
    return a.pose == b.pose && a.size == b.size && a.velocity == b.velocity;
}

} // namespace

fluid::Block fluidBlockOf(const scene::Scene& scene, const scene::Object& object)
{
    const scene::Placement placement = scene.placement(object.id);
    return {0, placement.pose, object.fluid->size * axisLengths(placement.stretch), object.fluid->velocity};
}

Status FluidBinding::update()
{
    const scene::Scene& scene = context_.document.scene();
    for (const std::string& id : scene.plumbing()) {
        context_.binding.enrol(id);
    }
    if (!solver_ && !scene.hasParticles()) {
        return Done{};
    }
    const bool respaced = solver_ && solver_->settings().spacing != scene.world().fluid.spacing;
    Status done = prepare();
    done = done ? followEmitters(respaced) : done;
    return done ? pourBlocks(respaced) : done;
}

Status FluidBinding::withFallback(const std::function<Status()>& work)
{
    Status done = work();
    if (done || !solver_->onGpu() || !solver_->failed()) {
        return done;
    }
    const Particles state = latestParticles();
    const bool whole = state != backup_ || stepsSinceBackup_ == 0;
    context_.warnings.push_back("particles go on on the CPU" + std::string(whole ? "" : ", from an earlier moment") +
                                ": " + done.error().message);
    const fluid::Settings settings = solver_->settings();
    solver_ = fluid::makeCpuSolver(context_.jobs);
    done = solver_->setSettings(settings);
    done = done ? solver_->restore(*state) : done;
    return done ? work() : done;
}

Status FluidBinding::rewrite(const std::function<Status()>& work)
{
    Status done = withFallback(work);
    renewBackup();
    return done;
}

Status FluidBinding::holdParticles()
{
    return solver_ ? withFallback([this] { return solver_->hold(); }) : Done{};
}

void FluidBinding::renewBackup()
{
    if (const Particles state = solver_->onGpu() ? latestParticles() : backup_; state != backup_) {
        backup_ = state;
        stepsSinceBackup_ = 0;
    }
}

Status FluidBinding::prepare()
{
    if (Status made = solver_ ? Done{} : makeSolver(); !made) {
        return made;
    }
    const fluid::Settings settings = settingsOf(context_.document.scene().world());
    const auto tooThick = [&](const fluid::Settings& of) {
        return of.viscosity > fluid::mostViscosity(of, 1.0f / context_.document.scene().world().stepRate);
    };
    if (tooThick(settings) && !tooThick(solver_->settings())) {
        context_.warnings.emplace_back(
            "world.fluid.viscosity: it is more than the substeps can carry, so the liquid is thinner. "
            "Raise world.stepRate or the spacing");
    }
    if (const Status set = withFallback([&] { return solver_->setSettings(settings); }); !set) {
        return set.error().at("world.fluid");
    }
    return gatherSolids();
}

Status FluidBinding::makeSolver()
{
    const SimulationOptions& options = context_.options;
    if (options.particles != ParticleDevice::Cpu) {
        Result<std::unique_ptr<fluid::ParticleSolver>> gpu =
            options.gpuSolver ? options.gpuSolver() : Error{"no GPU was offered"};
        if (gpu) {
            solver_ = std::move(*gpu);
            return Done{};
        }
        if (options.particles == ParticleDevice::Gpu) {
            return gpu.error();
        }
        context_.warnings.push_back("particles run on the CPU: " + gpu.error().message);
    }
    solver_ = fluid::makeCpuSolver(context_.jobs);
    return Done{};
}

Status FluidBinding::gatherSolids()
{
    const FluidSolids::Context context{context_.library, context_.jobs, context_.options.baking, context_.warnings,
                                       context_.document.scene().world().fluid.spacing};
    maker_.startOver();
    solids_.clear();
    seats_.clear();
    for (const auto& [key, body] : context_.binding.bodies()) {
        for (const ShapePart& part : body.parts) {
            if (part.object->shape->sensor) {
                continue;
            }
            Result<fluid::Solid> solid = maker_.solidOf(part, context);
            if (!solid) {
                return solid.error();
            }
            solid->pose = context_.world.state(body.id).pose * part.placement.pose;
            solids_.push_back(std::move(*solid));
            seats_.push_back({body.id, part.placement.pose});
        }
    }
    maker_.finish();
    return Done{};
}

/// What an emitter has poured outlasts it, but not the spacing.
Status FluidBinding::followEmitters(bool afresh)
{
    const scene::Scene& scene = context_.document.scene();
    for (const std::string& id : scene.plumbing()) {
        if (scene.find(id)->emitter) {
            emitters_.insert(context_.binding.enrol(id));
        }
    }
    if (!afresh) {
        return Done{};
    }
    if (std::ranges::any_of(emitters_, [this](Key key) { return solver_->count(key) > 0; })) {
        context_.warnings.emplace_back(
            "world.fluid.spacing: a new spacing removes what the emitters have poured. The timeline still has it");
    }
    return rewrite([this] { return solver_->removeOwners(emitters_); });
}

Status FluidBinding::pourBlocks(bool afresh)
{
    const scene::Scene& scene = context_.document.scene();
    std::map<Key, fluid::Block> wanted;
    for (const std::string& id : scene.fluids()) {
        const Key key = context_.binding.enrol(id);
        wanted[key] = fluidBlockOf(scene, *scene.find(id));
        wanted[key].owner = key;
    }
    std::set<Key> gone;
    for (const auto& [key, block] : blocks_) {
        if (const auto kept = wanted.find(key); afresh || kept == wanted.end() || !sameBlock(kept->second, block)) {
            gone.insert(key);
        }
    }
    if (Status removed = gone.empty() ? Done{} : rewrite([&] { return solver_->removeOwners(gone); }); !removed) {
        return removed;
    }
    std::erase_if(blocks_, [&](const auto& entry) { return gone.contains(entry.first); });
    std::vector<fluid::Block> fresh;
    for (const auto& [key, block] : wanted) {
        if (!blocks_.contains(key)) {
            fresh.push_back(block);
        }
    }
    const auto name = [this](Key key) { return context_.binding.roster().ids[key] + ".fluid.size"; };
    Status poured = fresh.empty() ? Done{} : rewrite([&] { return solver_->addBlocks(fresh, solids_, name); });
    if (!poured) {
        return poured;
    }
    blocks_.merge(wanted);
    for (const fluid::Block& block : fresh) {
        if (solver_->count(block.owner) == 0) {
            context_.warnings.push_back(name(block.owner) +
                                        ": the block has no particles, since solids or other fluid fill all of it");
        }
    }
    return Done{};
}

void FluidBinding::anticipate()
{
    if (solver_) {
        coupling_.anticipate(context_.world, context_.softs);
    }
}

Status FluidBinding::step(double time, float dt, std::span<const ForceField> fields,
                          std::span<const physics::BodyId> weighed)
{
    if (!solver_) {
        return Done{};
    }
    if (stepsSinceBackup_ >= kStepsPerBackup) {
        renewBackup();
    }
    stepsSinceBackup_ += solver_->onGpu() ? 1 : 0;
    const scene::Scene& scene = context_.document.scene();
    const Plumbing::Context now{scene, context_.binding, context_.world, time, dt};
    const auto most = static_cast<std::size_t>(scene.world().fluid.maxParticles);
    std::vector<fluid::Zone> zones = plumbing_.placeZones(now, context_.warnings);
    const Plumbing::Poured poured =
        plumbing_.pour(now, zones, most - std::min(solver_->count(), most), context_.warnings);
    zones.insert(zones.end(), poured.dampers.begin(), poured.dampers.end());
    const std::vector<fluid::Body> bodies =
        coupling_.gather(seats_, solids_, weighed, context_.world, context_.softs, dt);
    const Status added = withFallback([&] { return solver_->add(poured.particles); });
    return !added ? added : withFallback([&]() -> Status {
        solver_->setForceFields(fields);
        const Result<fluid::Effects> effects = solver_->step(dt, {solids_, bodies, zones}, context_.options.goesOn);
        if (!effects) {
            return effects.error();
        }
        coupling_.scatter(bodies, effects->loads, *solver_, context_.world, context_.softs, dt);
        plumbing_.record(now, effects->passed);
        return Done{};
    });
}

FluidBinding::Particles FluidBinding::latestParticles() const
{
    auto state = std::make_shared<const fluid::ParticleState>(solver_->read());
    return state->particles.size() == solver_->count() ? state : backup_;
}

FluidBinding::Keyframe FluidBinding::keyframe() const
{
    return {blocks_, solver_ ? latestParticles() : nullptr, emitters_, plumbing_, coupling_};
}

Status FluidBinding::restore(const Keyframe& keyframe)
{
    blocks_ = keyframe.blocks;
    emitters_ = keyframe.emitters;
    plumbing_ = keyframe.plumbing;
    coupling_ = keyframe.coupling;
    backup_ = keyframe.particles ? keyframe.particles : std::make_shared<const fluid::ParticleState>();
    stepsSinceBackup_ = 0;
    if (!keyframe.particles) {
        solver_.reset();
        return Done{};
    }
    const Status prepared = prepare();
    return prepared ? withFallback([&] { return solver_->restore(*keyframe.particles); }) : prepared;
}

} // namespace tumble::engine
