#include "core/base/jobs.h"
#include "render/compute/gpu_solver_factory.h"
#include "render/passes/renderer.h"
#include "tests/fluid/fluid_scenes.h"
#include "tests/fluid/solver_laws.h"
#include "tests/support/dice.h"
#include "tests/support/suite.h"

#include <numeric>
#include <thread>

namespace tumble::test {

class GpuSolverLaws : public SolverLaws {
    Q_OBJECT

protected:
    explicit GpuSolverLaws(render::ComputeApi api) : api_(api) {}

    fluid::ParticleSolver& solver() override { return *solver_; }
    const fluid::SolverFactory& factory() const { return factory_; }

private:
    render::ComputeApi api_;
    fluid::SolverFactory factory_;
    std::unique_ptr<fluid::ParticleSolver> solver_;

private slots:
    void initTestCase()
    {
        const Result<fluid::SolverFactory> found = render::gpuSolverFactory(api_);
        QVERIFY2(found, found ? "" : found.error().message.c_str());
        factory_ = *found;
        auto made = factory_();
        QVERIFY2(made, made ? "" : made.error().message.c_str());
        solver_ = std::move(*made);
        qInfo("%s", solver_->deviceName().c_str());
    }

    void agreesWithTheCpuParticleByParticle()
    {
        // Enough particles for several blocks of the scan, and few enough steps that rounding has not grown.
        std::vector solids = tank(2.0f, 0.7f, 1.0f);
        solids.push_back(cupSolid(0.2f, 0.3f, 0.05f));
        solids.back().pose.position = {0.51f, 0.13f, 0.33f};
        fluid::ParticleState state = start({.friction = 0.2f}, blockTo({1.0f, 0.6f, 0.7f}), solids).read();
        std::iota(state.owners.begin(), state.owners.end(), 0);
        Jobs jobs(1);
        const auto cpu = fluid::makeCpuSolver(jobs);
        QVERIFY(cpu->setSettings(solver().settings()));

        std::vector<Vec3> differences(state.particles.size(), Vec3(0.0f));
        for (fluid::ParticleSolver* each : {cpu.get(), &solver()}) {
            QVERIFY(each->restore(state));
            QVERIFY(runFor(*each, 2 * kStep, solids));
            const fluid::ParticleState after = each->read();
            for (std::size_t i = 0; i < after.particles.size(); ++i) {
                differences[after.owners[i]] = after.particles[i].position - differences[after.owners[i]];
            }
        }
        for (const Vec3& difference : differences) {
            VERIFY_NEAR(difference, Vec3(0.0f), 0.002);
        }
    }

    void findsTheCpusNeighboursInAnyCloud_data()
    {
        QTest::addColumn<int>("count");
        QTest::addColumn<Vec3>("reach");
        QTest::newRow("a pair") << 2 << Vec3(0.02f);
        QTest::newRow("a group but one") << 255 << Vec3(0.16f);
        QTest::newRow("a whole group") << 256 << Vec3(0.16f);
        QTest::newRow("a group and one") << 257 << Vec3(0.16f);
        QTest::newRow("a row that wraps round the table") << 1000 << Vec3(60.0f, 0.01f, 0.01f);
        QTest::newRow("rows that share their keys") << 4000 << Vec3(5.0f, 0.01f, 3.0f);
        QTest::newRow("more than a tile in a cell") << 2500 << Vec3(0.1f, 0.1f, 0.04f);
    }

    void findsTheCpusNeighboursInAnyCloud()
    {
        QFETCH(const int, count);
        QFETCH(const Vec3, reach);
        // On this lattice no place is at a cell's edge and no pair at the kernel's, so rounding decides nothing.
        constexpr float kPitch = 0.1f / 16.5f;
        Dice dice(count);
        fluid::ParticleState cloud;
        for (int i = 0; i < count; ++i) {
            const Vec3 position = kPitch * (glm::round(reach * dice.within(1.0f) / kPitch) + 0.25f);
            cloud.particles.push_back({.position = position, .velocity = dice.within(0.5f)});
            cloud.owners.push_back(i);
        }
        Jobs jobs(1);
        const auto cpu = fluid::makeCpuSolver(jobs);
        // So thick that each neighbour shares its velocity in one substep.
        for (fluid::ParticleSolver* each : {cpu.get(), &solver()}) {
            QVERIFY(each->restore({}) && each->setSettings({.gravity = Vec3(0.0f), .viscosity = 30.0f, .substeps = 1}));
            QVERIFY(each->add(cloud) && each->step(kStep, {}));
        }
        const fluid::ParticleState expected = cpu->read();
        const fluid::ParticleState found = solver().read();
        QCOMPARE(found.owners, expected.owners);
        int slowed = 0;
        for (std::size_t i = 0; i < found.particles.size(); ++i) {
            VERIFY_NEAR(found.particles[i].velocity, expected.particles[i].velocity, 1e-3);
            slowed += glm::distance(found.particles[i].velocity, cloud.particles[found.owners[i]].velocity) > 0.01f;
        }
        QVERIFY(slowed > count / 4);
    }

    void timingTheKernelsChangesNoResult()
    {
        std::map<std::string, int> runs;
        double total = 0.0;
        const auto timing = render::gpuSolverFactory(api_, true, [&](const std::string& kernel, double seconds) {
            ++runs[kernel];
            total += seconds;
        });
        QVERIFY(timing);
        const auto timed = (*timing)();
        QVERIFY(timed);
        std::vector solids{floorSolid()};
        for (fluid::ParticleSolver* each : {timed->get(), &solver()}) {
            QVERIFY(each->restore({}) && each->setSettings({.substeps = 5}));
            QVERIFY(each->addBlock(blockTo(Vec3(0.4f)), solids) && runFor(*each, 3 * kStep, solids));
        }
        QCOMPARE((*timed)->read().hash(), solver().read().hash());
        QCOMPARE(runs["pressure"], 15);
        QCOMPARE(runs["measure"], 3);
        QVERIFY(total > 0.0);
    }

    void filteringByHandAgreesWithTheDevices()
    {
        const Result<fluid::SolverFactory> unfiltered = render::gpuSolverFactory(api_, false);
        QVERIFY(unfiltered);
        const auto byHand = (*unfiltered)();
        QVERIFY(byHand);
        // Single drops, which do not magnify a difference as a splash does.
        std::vector solids{fieldSolid({Vec3(-1.0f), Vec3(1.0f)}, 0.07f, [](Vec3 p) { return glm::length(p) - 1.0f; })};
        fluid::ParticleState drops;
        for (int i = 0; i < 25; ++i) {
            const Vec3 across = 0.23f * Vec3(glm::ivec3(i % 5 - 2, 0, i / 5 - 2));
            drops.particles.push_back({.position = 1.05f * glm::normalize(across + Vec3(0.01f, 1.0f, 0.02f))});
            drops.owners.push_back(i);
        }
        for (fluid::ParticleSolver* each : {byHand->get(), &solver()}) {
            QVERIFY(each->restore({}) && each->setSettings({}) && each->add(drops) && runFor(*each, 0.2f, solids));
        }
        const fluid::ParticleState ours = (*byHand)->read();
        const fluid::ParticleState theirs = solver().read();
        for (const fluid::Owner drop : drops.owners) {
            VERIFY_NEAR(ours.bounds(drop).min, theirs.bounds(drop).min, 0.001);
            VERIFY_NEAR(glm::length(ours.bounds(drop).min), 1.025, 0.003);
        }
    }
};

class OpenGLSolverTest : public GpuSolverLaws {
    Q_OBJECT

public:
    OpenGLSolverTest() : GpuSolverLaws(render::ComputeApi::OpenGL) {}

private slots:
    void viewFromAnotherThreadDrawsAsItsReadBackDoes()
    {
        render::RenderFrame frame;
        frame.camera = render::Camera::lookingAt({1.5f, 1.0f, 2.0f}, Vec3(0.4f));
        auto copy = std::make_shared<ParticleView>();
        std::thread([&] {
            std::vector solids{floorSolid()};
            auto made = factory()();
            if (made && (*made)->addBlock(blockTo(Vec3(0.7f)), solids) && runFor(**made, 0.05f, solids)) {
                frame.particles = (*made)->view();
                *copy = {frame.particles->count, frame.particles->bounds, (*made)->read().particles};
                // Neither later views nor the end of the solver may touch the one that is held.
                while (runFor(**made, kStep, solids) && (*made)->view()->bounds.max.y > 0.6f) {
                }
            }
        }).join();
        QVERIFY(frame.particles && frame.particles->texture != 0 && frame.particles->inMemory.empty());

        const auto renderer = render::Renderer::create();
        QVERIFY(renderer);
        std::vector<QImage> pictures;
        for (const ParticleViewPtr& view : {frame.particles, ParticleViewPtr(copy), ParticleViewPtr()}) {
            frame.particles = view;
            QVERIFY((*renderer)->render(frame, {160, 120}));
            pictures.push_back(*(*renderer)->image());
        }
        QCOMPARE(pictures[0], pictures[1]);
        QVERIFY(pictures[0] != pictures[2]);
    }
};

class VulkanSolverTest : public GpuSolverLaws {
    Q_OBJECT

public:
    VulkanSolverTest() : GpuSolverLaws(render::ComputeApi::Vulkan) {}
};

TUMBLE_TEST(OpenGLSolverTest)
TUMBLE_TEST(VulkanSolverTest)

} // namespace tumble::test

#include "gpu_solver_test.moc"
