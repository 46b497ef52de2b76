#include "tests/physics/lab.h"

#include <hwy/targets.h>

using namespace tumble;
using namespace tumble::test;

class DeterminismTest : public QObject {
    Q_OBJECT

    /// Enough of everything that each parallel loop is really cut into pieces.
    static World busyWorld()
    {
        Lab lab;
        Dice dice(13);
        lab.fix(terrain(60, 30, [](float x, float z) { return 0.05f * std::sin(x) * std::cos(z) - 0.1f; }));
        lab.add(Box{{30, 1, 0.3f}}, {{15, 0.6f, 12}}, {.type = BodyType::Kinematic}, {}, 0.2f * kY);
        const std::vector<ShapePtr> shapes = convexShapes(1);
        for (int i = 0; i < 1800; ++i) {
            lab.material = {.restitution = i % 7 == 0 ? 0.7f : 0.0f, .rollingResistance = i % 5 == 0 ? 0.02f : 0.0f};
            const glm::ivec3 cell(i % 25, i / 625, i / 25 % 25);
            lab.add(shapes[i % 11 < 8 ? i % 3 : i % shapes.size()], {Vec3(cell) + 0.6f * kY + dice.within(0.02f)});
        }
        for (int chain = 0; chain < 24; ++chain) {
            BodyId previous;
            for (int i = 0; i < 12; ++i) {
                const Vec3 start(-20 + 0.5 * i, 3, chain);
                const BodyId link = lab.add(Box{{0.4f, 0.1f, 0.1f}}, {start + 0.25f * kX});
                lab.join({chain % 2 == 0 ? JointType::Hinge : JointType::Ball, link, std::exchange(previous, link)},
                         {start});
            }
        }
        return lab.world;
    }

    static std::uint64_t hashAfter(World world, int steps, int threads)
    {
        Jobs jobs(threads);
        for (int i = 0; i < steps; ++i) {
            world.step(kStep, jobs);
        }
        Hasher hasher;
        world.addTo(hasher);
        return hasher.value();
    }

    static constexpr int kSteps = 40;
    World start_;
    std::uint64_t expected_ = 0;

private slots:
    void initTestCase()
    {
        start_ = busyWorld();
        expected_ = hashAfter(start_, kSteps, 1);
        QVERIFY(expected_ != hashAfter(start_, 1, 1));
    }

    void threadsDoNotChangeABit()
    {
        QCOMPARE(hashAfter(start_, kSteps, 2), expected_);
        QCOMPARE(hashAfter(start_, kSteps, 5), expected_);
    }

    void instructionSetsDoNotChangeABit()
    {
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            QVERIFY2(hashAfter(start_, kSteps, 1) == expected_, hwy::TargetName(target));
        }
    }

    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void aCopyIsAKeyframe()
    {
        Lab lab;
        lab.world = start_;
        lab.run(25 * kStep);
        QCOMPARE(hashAfter(lab.world, kSteps - 25, 1), expected_);
    }
};

TUMBLE_TEST(DeterminismTest)
#include "determinism_test.moc"
