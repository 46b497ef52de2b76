#include "core/base/jobs.h"
#include "tests/fluid/fluid_scenes.h"
#include "tests/fluid/solver_laws.h"
#include "tests/support/suite.h"

#include <hwy/targets.h>

#include <set>

namespace tumble::test {
namespace {

std::uint64_t hashOfSplash(const fluid::Settings& settings, int threads)
{
    Jobs jobs(threads);
    const auto water = fluid::makeCpuSolver(jobs);
    std::vector solids = tank(1.0f, 0.4f, 1.0f);
    solids[1].velocity.y = 0.5f; // for loosening
    const bool ran = water->setSettings(settings) && water->addBlock(blockTo({0.45f, 0.75f, 0.35f}), solids) &&
                     runFor(*water, 0.3f, solids);
    return ran ? water->read().hash() : 0;
}

} // namespace

class CpuSolverTest : public SolverLaws {
    Q_OBJECT

    fluid::ParticleSolver& solver() override { return *solver_; }

    Jobs jobs_{2};
    std::unique_ptr<fluid::ParticleSolver> solver_ = fluid::makeCpuSolver(jobs_);

private slots:
    void sameBitsForAnyThreadCountAndVectorWidth()
    {
        for (const fluid::Settings& kind : {fluid::Settings{}, {.viscosity = 20.0f}, {.grainFriction = 0.6f}}) {
            std::set<std::uint64_t> hashes{hashOfSplash(kind, 1), hashOfSplash(kind, 2), hashOfSplash(kind, 5)};
            for (const auto target : hwy::SupportedAndGeneratedTargets()) {
                hwy::SetSupportedTargetsForTest(target);
                hashes.insert(hashOfSplash(kind, 1));
            }
            hwy::SetSupportedTargetsForTest(0);
            QCOMPARE(hashes.size(), 1U);
            QVERIFY(!hashes.contains(0));
        }
    }

    void blockPastTheLimitIsRefusedAndNothingIsLost()
    {
        fluid::ParticleSolver& water = start({}, blockTo(Vec3(0.1f)));
        const Status added = water.addBlock(blockTo(Vec3(1000.0f)), {});
        QVERIFY(!added);
        QVERIFY(added.error().message.find("limit") != std::string::npos);
        QCOMPARE(water.count(), 8U);
    }

    void badSettingsAndDamagedStatesAreRefused()
    {
        fluid::ParticleSolver& water = start({}, blockTo(Vec3(0.1f)));
        QVERIFY(!water.setSettings({.spacing = 0.0f}));
        QVERIFY(!water.setSettings({.viscosity = -1.0f}));
        QVERIFY(!water.setSettings({.gravity = Vec3(kInfinity)}));
        QVERIFY(water.settings() == fluid::Settings{});

        const fluid::ParticleState sound = water.read();
        fluid::ParticleState damaged = sound;
        damaged.particles[3].velocity.x = std::nanf("");
        QVERIFY(!water.restore(damaged));
        QVERIFY(!water.restore({sound.particles, {}}));
        QVERIFY(water.read() == sound);
    }

    void solidThatIsNotANumberIsIgnored()
    {
        std::vector solids{floorSolid(), sphereSolid(Vec3(std::nanf("")), 1.0f), boxSolid(Vec3(0.0f), Vec3(1.0f))};
        solids[2].stretch = Mat3(0.0f);
        fluid::ParticleSolver& water = start({}, blockTo({0.2f, 0.05f, 0.2f}), solids);
        QVERIFY(runFor(water, 0.2f, solids));
        VERIFY_NEAR(meanPosition(water.read()), Vec3(0.1f, 0.025f, 0.1f), 1e-3);
    }

    void stillWaterIsTrueAtAnyScale()
    {
        for (const float depth : {0.02f, 100.0f}) {
            const float width = 0.4f * depth;
            std::vector solids = tank(width, width, 2 * depth);
            fluid::ParticleSolver& water = start({.spacing = depth / 10}, blockTo({width, depth, width}), solids);
            QVERIFY(runFor(water, 3.0f * std::sqrt(depth), solids));
            VERIFY_NEAR(meanPosition(water.read()).y / depth, 0.5, 0.01);
        }
    }
};

TUMBLE_TEST(CpuSolverTest)

} // namespace tumble::test

#include "cpu_solver_test.moc"
