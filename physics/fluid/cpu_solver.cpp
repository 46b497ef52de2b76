#include "core/base/jobs.h"
#include "physics/fluid/cpu_stages.h"
#include "physics/fluid/neighbour_sums.h"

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

    Status step(float dt, std::span<const Solid> solids) override
    {
        if (count() == 0 || !(dt > 0.0f)) {
            return Done{};
        }
        const StepPlan plan(settings(), count(), extent_, dt, solids, forceFields());
        for (const Substep& substep : plan.substeps) {
            CpuStages stages(substep.constants, plan.solids, forceFields());
            if (substep.regroups) {
                sortIntoCells(stages);
                findNeighbours(stages);
            }
            findPressures(stages);
            move(stages);
        }
        measure();
        return Done{};
    }

    ParticleState read() override { return state_; }

    ParticleViewPtr view() override
    {
        return std::make_shared<const ParticleView>(ParticleView{count(), extent_.bounds, state_.particles});
    }

    bool onGpu() const override { return false; }
    std::string deviceName() const override { return "CPU, " + simdName(); }

private:
    Status write(ParticleState state) override
    {
        state_ = std::move(state);
        const std::size_t total = state_.particles.size();
        sorted_ = state_;
        keys_.resize(total);
        order_.resize(total);
        cellStarts_.resize(cellTableSize(total) + 2);
        groups_.resize((total + kGroupSize - 1) / kGroupSize);
        nearSolids_.resize(total);
        wallPushes_.resize(total);
        for (std::vector<float>& axis : axes_) {
            axis.assign(total + SearchArrays::kSearchPadding, 0.0f);
        }
        // The entries past the last particle fill the last group, and the short lists.
        predicted_.assign(total + kGroupSize, kFarAway);
        pressed_.assign(total + kGroupSize, kFarAway);
        velocities_.assign(total + kGroupSize, Vec4(0.0f));
        measure();
        return Done{};
    }

    /// Calls `work(group, lanes)` for each group, with the number of particles in it.
    template <class Work>
    void forGroups(const CpuStages& stages, const Work& work)
    {
        jobs_.forEach(groups_.size(), kGrain / kGroupSize, [&](std::size_t g) {
            const std::size_t first = g * kGroupSize;
            work(GroupInput{groups_[g], first, stages.constants}, std::min(kGroupSize, count() - first));
        });
    }

    /// A stable counting sort.
    void sortIntoCells(CpuStages& stages)
    {
        jobs_.forEach(count(), 4 * kGrain,
                      [&](std::size_t i) { keys_[i] = stages.cellKey(stages.cellOf(state_.particles[i].position)); });
        std::fill(cellStarts_.begin(), cellStarts_.end(), 0);
        for (const std::uint32_t key : keys_) {
            ++cellStarts_[key + 2];
        }
        std::partial_sum(cellStarts_.begin(), cellStarts_.end(), cellStarts_.begin());
        for (std::uint32_t i = 0; i < keys_.size(); ++i) {
            order_[cellStarts_[keys_[i] + 1]++] = i;
        }
        jobs_.forEach(count(), 4 * kGrain, [&](std::size_t i) {
            const Particle& particle = sorted_.particles[i] = state_.particles[order_[i]];
            sorted_.owners[i] = state_.owners[order_[i]];
            pressed_[i] = Vec4(particle.position, 0.0f);
            velocities_[i] = Vec4(particle.velocity, 0.0f);
            for (int axis = 0; axis < 3; ++axis) {
                axes_[axis][i] = particle.position[axis];
            }
        });
        std::swap(state_, sorted_);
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
        const SearchArrays positions{axes_[0].data(), axes_[1].data(), axes_[2].data()};
        std::array<FoundList, kGroupSize> found;
        std::array<int, kGroupSize> counts{};
        std::array<Run, 18> runs;
        std::size_t runCount = 0;
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const auto i = static_cast<std::uint32_t>(first + lane);
            if (lane == 0 || keys_[order_[i]] != keys_[order_[i - 1]]) {
                runCount = runsAround(stages, stages.cellOf(state_.particles[i].position), runs);
            }
            counts[lane] = findWithin(positions, i, stages::kSupport * stages.constants.spacing,
                                      std::span(runs).first(runCount), found[lane]);
        }
        NeighbourGroup& group = groups_[first / kGroupSize];
        group.longest = *std::max_element(counts.begin(), counts.end());
        const auto nobody = static_cast<std::uint32_t>(count());
        for (std::size_t lane = 0; lane < kGroupSize; ++lane) {
            std::fill(found[lane].begin() + counts[lane], found[lane].begin() + group.longest, nobody);
            for (int k = 0; k < group.longest; ++k) {
                group.index[k][lane] = found[lane][k];
            }
        }
    }

    /// Also applies viscosity for as long as the lists will last, and predicts.
    void findNeighbours(CpuStages& stages)
    {
        forGroups(stages, [&](const GroupInput& group, std::size_t lanes) {
            listNeighbours(stages, group.first, lanes);
            const GroupSums smoothing = sumViscosity(group, pressed_.data(), velocities_.data());
            for (std::size_t lane = 0, i = group.first; lane < lanes; ++lane, ++i) {
                Particle& particle = state_.particles[i];
                particle.velocity += smoothing.vector(lane);
                nearSolids_[i] = stages.findNearSolids(motionOf(particle));
                predicted_[i] = Vec4(stages.predictedPosition(motionOf(particle)), 0.0f);
            }
        });
    }

    void findPressures(CpuStages& stages)
    {
        forGroups(stages, [&](const GroupInput& group, std::size_t lanes) {
            std::array<float, kGroupSize> squaredSlopes;
            const GroupSums fluid = sumDensity(group, predicted_.data(), squaredSlopes);
            for (std::size_t lane = 0, i = group.first; lane < lanes; ++lane, ++i) {
                const Vec3 position(predicted_[i]);
                const stages::Density walls = stages.wallDensity(position, nearSolids_[i]);
                const float pressure =
                    stages.pressureOf({fluid.vector(lane), fluid.w[lane]}, squaredSlopes[lane], walls);
                pressed_[i] = Vec4(position, pressure);
                wallPushes_[i] = -pressure * walls.gradient;
            }
        });
    }

    void move(CpuStages& stages)
    {
        forGroups(stages, [&](const GroupInput& group, std::size_t lanes) {
            const GroupSums pushes = sumPush(group, pressed_.data());
            for (std::size_t lane = 0, i = group.first; lane < lanes; ++lane, ++i) {
                Particle& particle = state_.particles[i];
                const Motion next =
                    stages.moved(motionOf(particle), pushes.vector(lane), wallPushes_[i], nearSolids_[i]);
                particle.position = next.position;
                particle.velocity = next.velocity;
                predicted_[i] = Vec4(stages.predictedPosition(next), 0.0f);
            }
        });
    }

    void measure()
    {
        Aabb bounds;
        float squaredSpeed = 0.0f;
        for (const Particle& particle : state_.particles) {
            bounds.add(particle.position);
            squaredSpeed = std::max(squaredSpeed, lengthSquared(particle.velocity));
        }
        extent_ = {bounds, std::sqrt(squaredSpeed)};
    }

    Jobs& jobs_;
    ParticleState state_;
    Extent extent_;

    // Scratch: a step rebuilds all of it from the state.
    ParticleState sorted_;
    std::vector<std::uint32_t> keys_;  // in the order before the sort
    std::vector<std::uint32_t> order_; // where each sorted particle was
    std::vector<std::uint32_t> cellStarts_;
    std::array<std::vector<float>, 3> axes_;
    std::vector<NeighbourGroup> groups_;
    std::vector<glm::ivec4> nearSolids_;
    std::vector<Vec4> predicted_;
    std::vector<Vec4> pressed_; // position and pressure
    std::vector<Vec4> velocities_;
    std::vector<Vec3> wallPushes_;
};

} // namespace

std::unique_ptr<ParticleSolver> makeCpuSolver(Jobs& jobs)
{
    return std::make_unique<CpuSolver>(jobs);
}

} // namespace tumble::fluid
