#include "core/base/jobs.h"
#include "physics/fluid/cpu_extras.h"
#include "physics/fluid/wide_stages.h"

#include <algorithm>
#include <numeric>

namespace tumble::fluid {
namespace {

using stages::CpuStages;
using stages::Motion;

constexpr std::size_t kGrain = 256;               // particles
constexpr Vec4 kFarAway(1e18f, 0.0f, 0.0f, 0.0f); // its square is still finite

Motion motionOf(const Particle& particle)
{
    return {particle.position, particle.velocity};
}

class CpuSolver final : public ParticleSolver {
public:
    explicit CpuSolver(Jobs& jobs) : jobs_(jobs) {}

    ParticleState read() override
    {
        ParticleState live = state_;
        live.keepIf([&](std::size_t i) { return state_.particles[i].radius > 0.0f; });
        return live;
    }

    ParticleViewPtr view() override
    {
        ParticleView made{.count = count(), .bounds = extent().bounds, .inMemory = {}};
        made.granular = settings().grainFriction.has_value();
        made.inMemory.reserve(count());
        for (std::size_t i = 0; i < state_.particles.size(); ++i) {
            if (state_.particles[i].radius > 0.0f) {
                made.inMemory.push_back(state_.particles[i]);
                made.inMemory.back().mass = i < pressed_.size() ? pressureScale() * pressed_[i].w : 0.0f;
            }
        }
        return std::make_shared<const ParticleView>(std::move(made));
    }

    bool onGpu() const override { return false; }
    std::string deviceName() const override { return "CPU, " + simdName(); }

private:
    Status write(ParticleState state) override
    {
        state_ = std::move(state);
        state_.particles.shrink_to_fit();
        state_.owners.shrink_to_fit();
        return Done{};
    }

    Status append(const ParticleState& fresh) override
    {
        state_.append(fresh);
        return Done{};
    }

    Status run(StepPlan& plan, std::span<const Solid> /*all*/) override
    {
        makeRoom();
        for (const Substep& substep : plan.substeps) {
            if (plan.goesOn && !plan.goesOn()) {
                return Error{"the fluid's step was cancelled"};
            }
            CpuStages stages(substep.constants, plan.solids, forceFields(), plan.tallies);
            for (int s = 0; plan.solids.moves && s < std::ssize(plan.solids.solids); ++s) {
                plan.solids.solids[s] = stages.carriedSolid(s);
            }
            if (substep.regroups) {
                sortIntoCells(stages);
                findNeighbours(stages);
                thicken(stages);
                confineVorticity(stages);
                predict(stages);
            }
            findPressures(stages);
            tightenSurface(stages);
            shearSand(stages);
            loosen(stages);
            move(stages);
            for (int b = 0; b < substep.constants.bodyCount; ++b) {
                plan.solids.bodies[b] = stages.pushedBody(b);
                std::fill_n(plan.tallies.begin() + stages.bodyTallies(b), stages::kTalliesPerBody, 0);
            }
        }
        measure(plan.tallies);
        return Done{};
    }

    void makeRoom()
    {
        if (state_.particles.size() > count()) {
            state_.keepIf([&](std::size_t i) { return state_.particles[i].radius > 0.0f; });
        }
        keys_.resize(count());
        order_.resize(count());
        cellStarts_.resize(cellTableSize(count()) + 2);
        groups_.resize((count() + kGroupSize - 1) / kGroupSize);
        nearSolids_.resize(count());
        vectors_.resize(needsVectors(settings()) ? count() : 0);
        stresses_.resize(state_.stresses.empty() ? stresses_.size() : count());
        // The entries past the last particle fill the last group, and the short lists.
        for (std::vector<Vec4>* padded : {&predicted_, &pressed_, &wallPushes_}) {
            padded->resize(count() + SearchArrays::kSearchPadding);
            std::fill(padded->end() - SearchArrays::kSearchPadding, padded->end(), kFarAway);
        }
        std::fill(wallPushes_.end() - SearchArrays::kSearchPadding, wallPushes_.end(), Vec4(0.0f));
    }

    /// Between the sort and the prediction, `predicted_` holds the sorted positions by axis.
    float* axis(std::size_t which)
    {
        return reinterpret_cast<float*>(predicted_.data()) + which * (count() + SearchArrays::kSearchPadding);
    }

    template <class Work>
    void forParticles(const Work& work)
    {
        jobs_.forEach(count(), 4 * kGrain, [&](std::size_t i) { work(static_cast<std::uint32_t>(i)); });
    }

    /// Calls `work(group, lanes)` for each group, with the number of particles in it.
    template <class Work>
    void forGroups(const CpuStages& stages, const Work& work)
    {
        // Flattened, since a call passes the stages' small vectors through memory, which stalls.
        const auto onGroup = [&](std::size_t g) __attribute__((flatten))
        {
            const std::size_t first = g * kGroupSize;
            work(GroupInput{groups_[g], first, stages.constants}, std::min(kGroupSize, count() - first));
        };
        jobs_.forEach(groups_.size(), kGrain / kGroupSize, onGroup);
    }

    /// A stable counting sort.
    void sortIntoCells(CpuStages& stages)
    {
        forParticles([&](std::uint32_t i) { keys_[i] = stages.cellKey(stages.cellOf(state_.particles[i].position)); });
        std::fill(cellStarts_.begin(), cellStarts_.end(), 0);
        for (const std::uint32_t key : keys_) {
            ++cellStarts_[key + 2];
        }
        std::partial_sum(cellStarts_.begin(), cellStarts_.end(), cellStarts_.begin());
        for (std::uint32_t i = 0; i < keys_.size(); ++i) {
            order_[cellStarts_[keys_[i] + 1]++] = i;
        }
        forParticles([&](std::uint32_t i) {
            const Particle& particle = state_.particles[order_[i]];
            pressed_[i] = Vec4(particle.position, particle.radius);
            wallPushes_[i] = Vec4(particle.velocity, particle.mass);
            nearSolids_[i].x = static_cast<int>(state_.owners[order_[i]]);
            for (int which = 0; which < 3; ++which) {
                axis(which)[i] = particle.position[which];
            }
            if (!state_.stresses.empty()) {
                stresses_[i] = state_.stresses[order_[i]];
            }
        });
        if (!state_.stresses.empty()) {
            std::swap(state_.stresses, stresses_);
        }
    }

    /// The particles of the 27 cells around one. A row that passes the end of the table makes two runs.
    std::size_t runsAround(CpuStages& stages, glm::ivec3 cell, std::array<Run, 18>& runs) const
    {
        const std::uint32_t cells = stages.constants.cellMask + 1;
        std::size_t total = 0;
        for (int row = 0; row < 9; ++row) {
            const std::uint32_t key = stages.cellKey(cell + glm::ivec3(-1, row % 3 - 1, row / 3 - 1));
            runs[total++] = {cellStarts_[key], cellStarts_[std::min(key + 3, cells)]};
            if (key + 3 > cells) {
                runs[total++] = {0, cellStarts_[key + 3 - cells]};
            }
        }
        return total;
    }

    void listNeighbours(CpuStages& stages, std::size_t first, std::size_t lanes)
    {
        const SearchArrays positions{axis(0), axis(1), axis(2)};
        std::array<FoundList, kGroupSize> found;
        std::array<int, kGroupSize> counts{};
        std::array<Run, 18> runs;
        std::size_t runCount = 0;
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const auto i = static_cast<std::uint32_t>(first + lane);
            if (lane == 0 || keys_[order_[i]] != keys_[order_[i - 1]]) {
                runCount = runsAround(stages, stages.cellOf(pressed_[i]), runs);
            }
            counts[lane] = findWithin(positions, i, stages::kSupport * stages.constants.spacing,
                                      std::span(runs).first(runCount), found[lane]);
        }
        NeighbourGroup& group = groups_[first / kGroupSize];
        group.longest = static_cast<std::uint8_t>(*std::max_element(counts.begin(), counts.end()));
        const auto nobody = static_cast<std::uint32_t>(count());
        for (std::size_t lane = 0; lane < kGroupSize; ++lane) {
            std::fill(found[lane].begin() + counts[lane], found[lane].begin() + group.longest, nobody);
        }
        for (int k = 0, longest = group.longest; k < longest; ++k) {
            for (std::size_t lane = 0; lane < kGroupSize; ++lane) {
                group.set(k, lane, found[lane][k]);
            }
        }
    }

    /// Also puts the sorted particles back, and smooths their velocities for as long as the lists will last.
    void findNeighbours(CpuStages& stages)
    {
        forGroups(stages, [&](const GroupInput& group, std::size_t lanes) {
            listNeighbours(stages, group.first, lanes);
            const GroupSums smoothing = sumSmoothing(group, pressed_.data(), wallPushes_.data());
            for (std::size_t lane = 0, i = group.first; lane < lanes; ++lane, ++i) {
                state_.particles[i] = {pressed_[i], pressed_[i].w, Vec3(wallPushes_[i]) + smoothing.vector(lane),
                                       wallPushes_[i].w};
                state_.owners[i] = static_cast<Owner>(nearSolids_[i].x);
                nearSolids_[i] = stages.findNearSolids(motionOf(state_.particles[i]));
            }
        });
    }

    stages::CpuExtras extrasFor(const CpuStages& stages) const
    {
        return {stages.constants, groups_.data(), pressed_.data(), state_.particles.data(), vectors_.data()};
    }

    /// Calls `use(i, flow)` for each particle. It borrows `predicted_`.
    template <class Use>
    void forFlows(const CpuStages& stages, const Use& use)
    {
        forParticles([&](std::uint32_t i) { predicted_[i] = Vec4(state_.particles[i].velocity, 0.0f); });
        forGroups(stages, [&](const GroupInput& group, std::size_t lanes) {
            const FlowSums sums = sumFlow(group, pressed_.data(), predicted_.data());
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                use(group.first + lane, stages::CpuStresses{stages.constants}.flowOf(sums, lane));
            }
        });
    }

    /// Adds what `sum` makes of the stresses to the velocities.
    template <class Stress, class Sum>
    void pushBy(const CpuStages& stages, std::vector<Stress>& stresses, const Sum& sum)
    {
        stresses.resize(count() + kGroupSize, {}); // to fill the last group, and the short lists
        forGroups(stages, [&](const GroupInput& group, std::size_t lanes) {
            const GroupSums change = sum(group, pressed_.data(), stresses.data());
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                state_.particles[group.first + lane].velocity += change.vector(lane);
            }
        });
        stresses.resize(count());
    }

    void thicken(const CpuStages& stages)
    {
        if (stages.constants.thickness == 0.0f) {
            return;
        }
        viscousStresses_.resize(count());
        forFlows(stages, [&](std::size_t i, const stages::Flow& flow) {
            const Mat3 stress = stages::CpuStresses{stages.constants}.viscousStressOf(flow);
            const Vec3 velocity = state_.particles[i].velocity;
            viscousStresses_[i] = {Vec4(stress[0], velocity.x), Vec4(stress[1], velocity.y),
                                   Vec4(stress[2], velocity.z)};
        });
        pushBy(stages, viscousStresses_, sumThickening);
    }

    void confineVorticity(const CpuStages& stages)
    {
        if (stages::CpuExtras extras = extrasFor(stages); settings().swirls()) {
            forParticles([&](std::uint32_t i) { vectors_[i] = extras.curlOf(i); });
            forParticles([&](std::uint32_t i) { state_.particles[i].velocity += extras.swirlOf(i); });
        }
    }

    void predict(CpuStages& stages)
    {
        forParticles([&](std::uint32_t i) {
            predicted_[i] = Vec4(stages.predictedPosition(motionOf(state_.particles[i])), 0.0f);
        });
        std::fill(predicted_.end() - SearchArrays::kSearchPadding, predicted_.end(), kFarAway);
    }

    WideGroup wide(const GroupInput& group, const CpuStages& stages)
    {
        const std::size_t i = group.first;
        return {stages.constants, stages.solids, &nearSolids_[i], &state_.particles[i],
                &predicted_[i],   &pressed_[i],  &wallPushes_[i]};
    }

    void findPressures(CpuStages& stages)
    {
        forGroups(stages, [&](const GroupInput& group, std::size_t lanes) {
            Lanes squaredSlopes;
            const GroupSums fluid = sumDensity(group, predicted_.data(), squaredSlopes);
            const LaneSet done =
                lanes == kGroupSize ? pressGroup(wide(group, stages), fluid, squaredSlopes) : LaneSet();
            for (std::size_t lane = 0, i = group.first; lane < lanes; ++lane, ++i) {
                if (done[lane] && stages.constants.tension == 0.0f) {
                    continue;
                }
                const Vec3 position(predicted_[i]);
                const stages::Density density{fluid.vector(lane), fluid.w[lane]};
                const stages::Walls walls = stages.wallsAround(position, nearSolids_[i]);
                if (!done[lane]) {
                    wallPushes_[i] = stages.pressAgainstWalls({position, state_.particles[i].velocity}, density,
                                                              squaredSlopes[lane], walls);
                    pressed_[i] = Vec4(position, wallPushes_[i].w);
                }
                if (stages.constants.tension > 0.0f) {
                    vectors_[i] = stages.freeSurfaceOf(density, walls.total);
                }
            }
        });
    }

    void tightenSurface(const CpuStages& stages)
    {
        if (stages::CpuExtras extras = extrasFor(stages); stages.constants.tension > 0.0f) {
            forParticles([&](std::uint32_t i) { state_.particles[i].velocity += extras.tensionPullOf(i); });
        }
    }

    void shearSand(const CpuStages& stages)
    {
        if (state_.stresses.empty()) {
            return;
        }
        forFlows(stages, [&](std::size_t i, const stages::Flow& flow) {
            const auto [kept, acting] = stages::CpuStresses{stages.constants}.loadedStress(
                {state_.stresses[i][0], state_.stresses[i][1]}, flow);
            state_.stresses[i] = {kept.normal, kept.shear};
            stresses_[i] = {acting.normal, acting.shear};
        });
        pushBy(stages, stresses_, sumShear);
    }

    void loosen(const CpuStages& stages)
    {
        if (stages.constants.loosening == 0.0f) {
            return;
        }
        stresses_.resize(count());
        forGroups(stages, [&](const GroupInput& group, std::size_t lanes) {
            stages::CpuStresses stresses{stages.constants};
            const JamSums sums = sumJam(group, pressed_.data());
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                const stages::ActingStress acting = stresses.looseningStress(stresses.jamOf(sums, lane));
                stresses_[group.first + lane] = {acting.normal, acting.shear};
            }
        });
        pushBy(stages, stresses_, sumShear);
    }

    void move(CpuStages& stages)
    {
        forGroups(stages, [&](const GroupInput& group, std::size_t lanes) {
            const GroupSums pushes = sumPush(group, pressed_.data());
            std::array<Vec3, kGroupSize> starts;
            for (std::size_t lane = 0; stages.constants.zoneCount > 0 && lane < lanes; ++lane) {
                starts[lane] = state_.particles[group.first + lane].position;
            }
            const LaneSet done = lanes == kGroupSize ? moveGroup(wide(group, stages), pushes) : LaneSet();
            for (std::size_t lane = 0, i = group.first; lane < lanes; ++lane, ++i) {
                Particle& particle = state_.particles[i];
                if (!done[lane]) {
                    const Motion next =
                        stages.moved(motionOf(particle), pushes.vector(lane), wallPushes_[i], nearSolids_[i]);
                    particle.position = next.position;
                    particle.velocity = next.velocity;
                    predicted_[i] = Vec4(stages.predictedPosition(next), 0.0f);
                }
                if (stages.constants.zoneCount > 0) {
                    passZones(stages, starts[lane], i);
                }
            }
        });
    }

    void passZones(CpuStages& stages, Vec3 start, std::size_t i)
    {
        Particle& particle = state_.particles[i];
        if (particle.radius > 0.0f && stages.passZones(start, particle.position, state_.owners[i])) {
            particle.radius = 0.0f;
        }
        if (const Vec3 damped = stages.dampedVelocity(motionOf(particle), pressed_[i]); damped != particle.velocity) {
            particle.velocity = damped;
            predicted_[i] = Vec4(stages.predictedPosition(motionOf(particle)), 0.0f);
        }
    }

    void measure(std::span<int> tallies) const
    {
        Aabb bounds;
        float squaredSpeed = 0.0f;
        for (const Particle& particle : state_.particles) {
            if (particle.radius > 0.0f) {
                bounds.add(particle.position);
                squaredSpeed = std::max(squaredSpeed, lengthSquared(particle.velocity));
            }
        }
        const std::array values{-bounds.min.x, -bounds.min.y, -bounds.min.z, bounds.max.x,
                                bounds.max.y,  bounds.max.z,  squaredSpeed};
        std::transform(values.begin(), values.end(), tallies.begin(),
                       [](float value) { return orderedBits(std::bit_cast<int>(value)); });
    }

    Jobs& jobs_;
    ParticleState state_;

    // Scratch: a step rebuilds all of it from the state. Between the sort and the neighbour search, `pressed_` and
    // `wallPushes_` hold the sorted particles, and `nearSolids_` their owners.
    std::vector<std::uint32_t> keys_;  // in the order before the sort
    std::vector<std::uint32_t> order_; // where each sorted particle was
    std::vector<std::uint32_t> cellStarts_;
    std::vector<NeighbourGroup> groups_;
    std::vector<glm::ivec4> nearSolids_;
    std::vector<Vec4> predicted_;
    std::vector<Vec4> pressed_; // position and pressure
    std::vector<Vec4> wallPushes_;
    std::vector<Vec4> vectors_;         // curls, and then the surface's normals
    std::vector<ShearStress> stresses_; // the sorted ones, and then those that act
    std::vector<ViscousStress> viscousStresses_;
};

} // namespace

std::unique_ptr<ParticleSolver> makeCpuSolver(Jobs& jobs)
{
    return std::make_unique<CpuSolver>(jobs);
}

} // namespace tumble::fluid
