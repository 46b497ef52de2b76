#include "physics/fluid/cpu_stages.h"
#include "physics/fluid/wide_stages.h"
#include "tests/fluid/fluid_scenes.h"
#include "tests/support/dice.h"
#include "tests/support/suite.h"

#include <QScopeGuard>

#include <hwy/targets.h>

namespace tumble::test {
namespace {

using fluid::kGroupSize;
using fluid::SolidShape;

constexpr float kSpacing = 0.1f;

template <class T>
using PerLane = std::array<T, kGroupSize>;

template <class T>
bool sameBits(const T& a, const T& b)
{
    using Bytes = std::array<std::byte, sizeof(T)>;
    return std::bit_cast<Bytes>(a) == std::bit_cast<Bytes>(b);
}

/// A step among a heap of solids. The last two are beyond the wide stages. Restless ones move, turn and are stretched.
fluid::StepPlan planInAHeap(Dice& dice, bool restless)
{
    std::vector<fluid::Solid> solids;
    for (const SolidShape shape : {SolidShape::Sphere, SolidShape::Box, SolidShape::Capsule, SolidShape::Cylinder,
                                   SolidShape::Cone, SolidShape::Plane, SolidShape::Triangle, SolidShape::Sphere}) {
        fluid::Solid& solid = solids.emplace_back();
        solid.shape = shape;
        solid.radius = shape == SolidShape::Triangle ? 0.01f : dice.between(0.2f, 0.4f);
        solid.length = dice.between(0.5f, 1.0f);
        solid.size = 0.8f + dice.within(0.3f);
        solid.pose = {dice.within(1.0f), dice.rotation()};
        if (restless) {
            solid.stretch = Mat3(1.0f) + Mat3{dice.within(0.2f), dice.within(0.2f), dice.within(0.2f)};
            solid.velocity = dice.within(2.0f);
            solid.angularVelocity = dice.within(3.0f);
        }
    }
    solids.back().body = 0;
    const std::array<fluid::Body, 1> bodies{};
    const fluid::Settings settings{.spacing = kSpacing, .friction = 0.3f, .restitution = 0.4f, .substeps = 1};
    fluid::StepPlan plan(settings, kGroupSize, {{Vec3(-2.0f), Vec3(2.0f)}, 20.0f}, kStep, {solids, bodies});
    plan.prepareTallies({});
    return plan;
}

struct Counts {
    int served = 0;
    int left = 0;
    int collided = 0;
    int wrong = 0;
};

void compareOneGroup(Dice& dice, fluid::StepPlan& plan, Counts& counts)
{
    fluid::stages::CpuStages alone(plan.substeps[0].constants, plan.solids, {}, plan.tallies);
    PerLane<glm::ivec4> nearSolids{};
    PerLane<Particle> particles;
    PerLane<Vec4> predicted{};
    fluid::GroupSums sums{};
    fluid::Lanes slopes{};
    for (std::size_t lane = 0; lane < kGroupSize; ++lane) {
        particles[lane] = {dice.within(1.3f), 0.5f * kSpacing, dice.within(8.0f), 1.0f};
        nearSolids[lane] = alone.findNearSolids({particles[lane].position, particles[lane].velocity});
        predicted[lane] = Vec4(particles[lane].position, 0.0f);
        for (fluid::Lanes* axis : {&sums.x, &sums.y, &sums.z}) {
            (*axis)[lane] = dice.between(-0.3f, 0.3f);
        }
        sums.w[lane] = dice.between(0.7f, 1.3f);
        slopes[lane] = dice.between(0.3f, 0.9f);
    }
    const PerLane<Particle> before = particles;
    PerLane<Vec4> pressed{};
    PerLane<Vec4> wallPushes{};
    const fluid::WideGroup group{alone.constants,  plan.solids.solids, nearSolids.data(), particles.data(),
                                 predicted.data(), pressed.data(),     wallPushes.data()};
    const fluid::LaneSet served = fluid::pressGroup(group, sums, slopes);
    counts.wrong += fluid::moveGroup(group, sums) != served;

    for (std::size_t lane = 0; lane < kGroupSize; ++lane) {
        if (!served[lane]) {
            ++counts.left;
            counts.wrong += particles[lane] != before[lane];
            continue;
        }
        const fluid::stages::Motion start{before[lane].position, before[lane].velocity};
        const Vec4 wallPush = alone.pressAgainstWalls(start, {sums.vector(lane), sums.w[lane]}, slopes[lane],
                                                      alone.wallsAround(start.position, nearSolids[lane]));
        const auto end = alone.moved(start, sums.vector(lane), wallPush, nearSolids[lane]);
        const auto unhindered = alone.moved(start, sums.vector(lane), wallPush, glm::ivec4(fluid::stages::kNoSolid));
        ++counts.served;
        counts.collided += end.velocity != unhindered.velocity;
        counts.wrong += !sameBits(wallPushes[lane], wallPush) ||
                        !sameBits(pressed[lane], Vec4(start.position, wallPush.w)) ||
                        !sameBits(particles[lane], Particle{end.position, 0.5f * kSpacing, end.velocity, 1.0f}) ||
                        !sameBits(predicted[lane], Vec4(alone.predictedPosition(end), 0.0f));
    }
}

} // namespace

class WideStagesTest : public QObject {
    Q_OBJECT

private slots:
    void aParticleInALaneMovesToTheSameBitsAsOneAlone()
    {
        const auto restore = qScopeGuard([] { hwy::SetSupportedTargetsForTest(0); });
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            Counts counts;
            for (unsigned seed = 0; seed < 20; ++seed) {
                Dice dice(seed);
                fluid::StepPlan plan = planInAHeap(dice, seed % 2 == 1);
                for (int group = 0; group < 100; ++group) {
                    compareOneGroup(dice, plan, counts);
                }
            }
            QCOMPARE(counts.wrong, 0);
            QCOMPARE_GT(counts.left, 1000);
            QCOMPARE_GT(counts.collided, 1000);
            QCOMPARE_GT(counts.served - counts.collided, 1000);
        }
    }
};

TUMBLE_TEST(WideStagesTest)

} // namespace tumble::test

#include "wide_stages_test.moc"
