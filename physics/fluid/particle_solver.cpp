#include "physics/fluid/particle_solver.h"

#include "core/base/hash.h"
#include "physics/fluid/cpu_stages.h"

#include <algorithm>
#include <map>

namespace tumble::fluid {
namespace {

glm::dvec3 cellsIn(Vec3 blockSize, float spacing)
{
    // The allowance keeps 0.6 ÷ 0.05 from being 11. A block thinner than the spacing still gets one layer.
    return glm::max(glm::floor(glm::dvec3(blockSize) / static_cast<double>(spacing) + 1e-3), 1.0);
}

Status validate(const Settings& settings)
{
    const auto positive = [](float value) { return std::isfinite(value) && value > 0.0f; };
    const auto notNegative = [](float value) { return std::isfinite(value) && value >= 0.0f; };
    if (!isFinite(settings.gravity)) {
        return Error{"gravity must be finite"};
    }
    if (!positive(settings.spacing) || !positive(settings.density)) {
        return Error{"the fluid's spacing and density must be above zero"};
    }
    if (!notNegative(settings.viscosity) || !notNegative(settings.friction) || settings.substeps < 0) {
        return Error{"the fluid's viscosity, friction and substeps must not be negative"};
    }
    if (!notNegative(settings.restitution) || settings.restitution > 1.0f) {
        return Error{"the fluid's restitution must be from 0 to 1"};
    }
    if (!notNegative(settings.surfaceTension) || !notNegative(settings.vorticity) ||
        !notNegative(settings.grainFriction.value_or(0.0f))) {
        return Error{"the fluid's surface tension, vorticity and grain friction must not be negative"};
    }
    return Done{};
}

bool isSound(const ParticleState& state)
{
    return state.owners.size() == state.particles.size() &&
           std::all_of(state.particles.begin(), state.particles.end(), [](const Particle& p) {
               return isFinite(p.position) && isFinite(p.velocity) && p.radius > 0.0f;
           });
}

Particle sized(Particle particle, const Settings& settings)
{
    particle.radius = 0.5f * settings.spacing;
    particle.mass = settings.density * settings.spacing * settings.spacing * settings.spacing;
    return particle;
}

/// The cells of a block, along its own axes.
struct Lattice {
    Pose pose;
    glm::ivec3 size;
    float spacing;

    std::size_t count() const { return static_cast<std::size_t>(size.x) * size.y * size.z; }

    Vec3 center(std::size_t index) const
    {
        const Vec3 cell(index % size.x, index / size.x % size.y, index / size.x / size.y);
        return pose.toWorld((cell + 0.5f - 0.5f * Vec3(size)) * spacing);
    }

    /// Marks the cells that hold one of these particles.
    void mark(std::span<const Particle> particles, std::vector<bool>& occupied) const
    {
        for (const Particle& particle : particles) {
            const Vec3 place = pose.toLocal(particle.position) / spacing + 0.5f * Vec3(size);
            if (glm::all(glm::greaterThanEqual(place, Vec3(0.0f))) && glm::all(glm::lessThan(place, Vec3(size)))) {
                const glm::ivec3 cell(place);
                occupied[(static_cast<std::size_t>(cell.z) * size.y + cell.y) * size.x + cell.x] = true;
            }
        }
    }
};

/// A particle that starts sunk any deeper into a solid would throw the water around it into the air.
bool isInsideSolid(stages::CpuStages& stages, Vec3 point, float spacing)
{
    const glm::ivec2 range = stages.solidsAround(point);
    for (int entry = range.x; entry < range.y + stages.constants.planeCount; ++entry) {
        if (stages.solidSurface(stages.listedSolid(range, entry), point, -kInfinity).gap < 0.25f * spacing) {
            return true;
        }
    }
    return false;
}

Error pastTheLimit()
{
    return {"the fluid would pass the limit of " + std::to_string(kParticleLimit) +
            " particles; make it smaller or its spacing larger"};
}

/// Particles, with bounds around runs of them, so that a block need not look at those far from it.
struct Pouring {
    static constexpr std::size_t kRun = 256;

    ParticleState state;
    std::vector<Aabb> runs{};
    std::size_t bounded = 0;

    std::vector<bool> occupied(const Lattice& lattice, const Aabb& reach)
    {
        const std::span<const Particle> all = state.particles;
        runs.resize((all.size() + kRun - 1) / kRun);
        for (; bounded < all.size(); ++bounded) {
            runs[bounded / kRun].add(all[bounded].position);
        }
        std::vector<bool> cells(lattice.count());
        for (std::size_t run = 0; run < runs.size(); ++run) {
            if (runs[run].overlaps(reach)) {
                lattice.mark(all.subspan(run * kRun, std::min(kRun, all.size() - run * kRun)), cells);
            }
        }
        return cells;
    }

    Status pour(const Block& block, std::span<const Solid> solids, const Settings& settings)
    {
        const Aabb region = Aabb{-0.5f * block.size, 0.5f * block.size}.transformed(glm::mat3_cast(block.pose.rotation),
                                                                                    block.pose.position);
        if (!isFinite(region.size()) || !isFinite(block.velocity)) {
            return Error{"the fluid's place, size and velocity must be finite"};
        }
        if (particlesIn(block.size, settings.spacing) + static_cast<double>(state.particles.size()) > kParticleLimit) {
            return pastTheLimit();
        }
        SolidSet near({solids}, region, settings.spacing, 0.0f);
        stages::Constants constants{};
        near.describe(constants);
        stages::CpuStages stages(constants, near);

        const Lattice lattice{block.pose, cellsIn(block.size, settings.spacing), settings.spacing};
        const std::vector<bool> taken = occupied(lattice, region.expanded(settings.spacing));
        for (std::size_t cell = 0; cell < lattice.count(); ++cell) {
            if (const Vec3 center = lattice.center(cell);
                !taken[cell] && !isInsideSolid(stages, center, lattice.spacing)) {
                state.particles.push_back(sized({.position = center, .velocity = block.velocity}, settings));
                state.owners.push_back(block.owner);
            }
        }
        return Done{};
    }
};

} // namespace

double particlesIn(Vec3 blockSize, float spacing)
{
    const glm::dvec3 cells = cellsIn(blockSize, spacing);
    return cells.x * cells.y * cells.z;
}

void Extent::add(const Particle& particle)
{
    bounds.add(particle.position);
    speed = std::max(speed, glm::length(particle.velocity));
}

void ParticleState::append(const ParticleState& more)
{
    particles.insert(particles.end(), more.particles.begin(), more.particles.end());
    owners.insert(owners.end(), more.owners.begin(), more.owners.end());
    stresses.insert(stresses.end(), more.stresses.begin(), more.stresses.end());
}

void ParticleState::keepIf(const std::function<bool(std::size_t)>& wanted)
{
    std::size_t kept = 0;
    for (std::size_t i = 0; i < particles.size(); ++i) {
        if (wanted(i)) {
            if (!stresses.empty()) {
                stresses[kept] = stresses[i];
            }
            particles[kept] = particles[i];
            owners[kept++] = owners[i];
        }
    }
    particles.resize(kept);
    owners.resize(kept);
    stresses.resize(std::min(stresses.size(), kept));
}

Aabb ParticleState::bounds(Owner owner) const
{
    Aabb box;
    for (std::size_t i = 0; i < particles.size(); ++i) {
        if (owners[i] == owner) {
            box.add(particles[i].position);
        }
    }
    return box;
}

std::uint64_t ParticleState::hash() const
{
    Hasher hasher;
    hasher.addAll(particles);
    hasher.addAll(owners);
    hasher.addAll(stresses);
    return hasher.value();
}

Status ParticleSolver::setSettings(const Settings& settings)
{
    if (Status valid = validate(settings); !valid) {
        return valid;
    }
    const auto layout = [](const Settings& of) {
        return std::tuple(of.spacing, of.density, needsVectors(of), of.grainFriction.has_value());
    };
    if (layout(settings) == layout(settings_)) {
        settings_ = settings;
        return Done{};
    }
    if (Status held = hold(); !held) {
        return held;
    }
    settings_ = settings;
    return restore(read());
}

Status ParticleSolver::addBlock(const Block& block, std::span<const Solid> solids)
{
    return addBlocks({&block, 1}, solids);
}

Status ParticleSolver::addBlocks(std::span<const Block> blocks, std::span<const Solid> solids,
                                 const std::function<std::string(Owner)>& name)
{
    if (blocks.empty()) {
        return Done{};
    }
    if (Status held = hold(); !held) {
        return held;
    }
    Pouring pouring{read()};
    for (const Block& block : blocks) {
        if (const Status poured = pouring.pour(block, solids, settings_); !poured) {
            return name ? poured.error().at(name(block.owner)) : poured.error();
        }
    }
    return restore(std::move(pouring.state));
}

Status ParticleSolver::add(ParticleState fresh)
{
    for (Particle& particle : fresh.particles) {
        particle = sized(particle, settings_);
    }
    if (!isSound(fresh)) {
        return Error{"the place and velocity of new fluid must be finite"};
    }
    if (count_ + fresh.particles.size() > kParticleLimit) {
        return pastTheLimit();
    }
    fresh.stresses.assign(settings_.grainFriction ? fresh.particles.size() : 0, {});
    if (Status appended = fresh.particles.empty() ? Done{} : noted(append(fresh)); !appended) {
        return appended;
    }
    for (std::size_t i = 0; i < fresh.particles.size(); ++i) {
        extent_.add(fresh.particles[i]);
        ++countsByOwner_[fresh.owners[i]];
    }
    count_ += fresh.particles.size();
    return Done{};
}

Status ParticleSolver::removeOwners(const std::set<Owner>& owners)
{
    if (Status held = hold(); !held || std::ranges::all_of(owners, [this](Owner owner) { return count(owner) == 0; })) {
        return held;
    }
    ParticleState state = read();
    state.keepIf([&](std::size_t i) { return !owners.contains(state.owners[i]); });
    return restore(std::move(state));
}

Result<Effects> ParticleSolver::step(float dt, const Surroundings& surroundings, const std::function<bool()>& goesOn)
{
    if (count_ == 0 || !(dt > 0.0f)) {
        return Effects{std::vector<Load>(surroundings.bodies.size()), std::vector<int>(surroundings.zones.size())};
    }
    StepPlan plan(settings_, count_, extent_, dt, surroundings, forceFields_);
    plan.prepareTallies(countsByOwner_);
    plan.goesOn = goesOn;
    if (const Status done = noted(run(plan, surroundings.solids)); !done) {
        return done.error();
    }
    for (const auto& [owner, drained] : plan.drained()) {
        countsByOwner_[owner] -= drained;
        count_ -= drained;
    }
    extent_ = count_ > 0 ? plan.extent() : Extent{};
    const float perSubstep = settings_.spacing / plan.substeps.back().constants.substep;
    pressureScale_ = settings_.density * perSubstep * perSubstep;
    return plan.effects(surroundings);
}

Status ParticleSolver::noted(Status status)
{
    failed_ = failed_ || !status;
    return status;
}

std::size_t ParticleSolver::count(Owner owner) const
{
    const auto found = countsByOwner_.find(owner);
    return found == countsByOwner_.end() ? 0 : found->second;
}

Status ParticleSolver::restore(ParticleState state)
{
    if (state.particles.size() > kParticleLimit) {
        return pastTheLimit();
    }
    if (!isSound(state)) {
        return Error{"the saved particles are damaged"};
    }
    std::map<Owner, std::size_t> counts;
    for (auto first = state.owners.begin(); first != state.owners.end();) {
        const auto end = std::find_if(first, state.owners.end(), [&](Owner owner) { return owner != *first; });
        counts[*first] += end - first;
        first = end;
    }
    const std::size_t total = state.particles.size();
    Extent extent;
    for (Particle& particle : state.particles) {
        particle = sized(particle, settings_);
        extent.add(particle);
    }
    state.stresses.resize(settings_.grainFriction ? total : 0);
    if (Status written = noted(write(std::move(state))); !written) {
        return written;
    }
    extent_ = extent;
    pressureScale_ = 0.0f;
    count_ = total;
    countsByOwner_ = std::move(counts);
    return Done{};
}

} // namespace tumble::fluid
