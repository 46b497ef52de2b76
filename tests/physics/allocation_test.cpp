#include "tests/physics/soft_lab.h"
#include "tests/support/allocations.h"

using namespace tumble;
using namespace tumble::test;

class AllocationTest : public QObject {
    Q_OBJECT

    /// Stacks on a plane, every kind of solid on a mesh, a swinging chain and a motor, all awake.
    static World steadyWorld()
    {
        Lab lab(kGravity, false);
        lab.fix(Plane{});
        lab.fix(terrain(20, 40), {{-20, 1, 0}});
        const ShapePtr cube = shapeOf(Box{});
        for (int i = 0; i < 1200; ++i) {
            const glm::ivec3 cell(i % 20, i / 400, i / 20 % 20);
            lab.add(cube, {Vec3(cell) * Vec3(2, 1, 2) + 0.5f * kY});
        }
        float z = -8.0f;
        for (const ShapePtr& shape : convexShapes(1)) {
            lab.add(shape, {{-20.1f, 1.0f - localBounds(*shape).min.y, z += 2.0f}});
        }
        BodyId previous;
        for (int i = 0; i < 8; ++i) {
            const Vec3 top(-5, 10 - i, 0);
            const BodyId link = lab.add(Capsule{0.1f, 0.6f}, {top - 0.5f * kY}, {}, 0.1f * kX);
            lab.join({i % 2 == 0 ? JointType::Hinge : JointType::Ball, link, std::exchange(previous, link)}, {top});
        }
        const Pose hub{{-5, 5, 10}};
        lab.join({.type = JointType::Hinge, .a = lab.add(Box{{3, 0.2f, 0.2f}}, hub), .motor = Motor{5, 1e5f}}, hub);
        return lab.world;
    }

private slots:
    void aSteadyStepAllocatesNothing()
    {
        for (const int threads : {1, 2}) {
            Jobs jobs(threads);
            const std::size_t atFirst = allocationCount();
            World world = steadyWorld();
            const auto run = [&](int steps) {
                for (int i = 0; i < steps; ++i) {
                    world.step(kStep, jobs);
                }
            };
            run(120);
            const std::size_t settled = allocationCount();
            run(30);
            QCOMPARE(allocationCount() - settled, 0U);
            QVERIFY(settled > atFirst);
            QVERIFY(world.statistics().awakeBodies > 1200);
            QVERIFY(world.statistics().contacts > 4800);
        }
    }

    void clothsInOnePlaceNeedMemoryInProportionToTheirNumber()
    {
        const auto largestFor = [](int copies) {
            SoftLab lab;
            for (int i = 0; i < copies; ++i) {
                lab.softs.add(SoftLab::cloth({}, 1.0f, 7, {.radius = 0.5f}));
            }
            takeLargestAllocation();
            lab.run(kStep);
            return static_cast<double>(takeLargestAllocation());
        };
        // Each with each would take 16 times as much. A vector may be twice as large as it needs.
        QVERIFY(largestFor(32) < 8.0 * largestFor(8));
    }
};

TUMBLE_TEST(AllocationTest)
#include "allocation_test.moc"
