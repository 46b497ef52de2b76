#include "physics/fluid/gap_relief.h"
#include "tests/fluid/fluid_scenes.h"
#include "tests/support/suite.h"

namespace tumble::test {
namespace {

constexpr float kVolume = 0.02f;
constexpr float kLift = 1000.0f * kGravity * kVolume;
constexpr fluid::Immersion kOnTheFloor{
    .volume = 0.9f * kVolume, .height = 0.125f, .topForce = 500.0f, .gapForce = 600.0f};
constexpr fluid::GapRelief::Subject kBlock{.volume = kVolume, .height = 0.1f};

fluid::GapRelief settled(const fluid::Immersion& immersion, Vec3 borne, const fluid::Settings& liquid = {},
                         const fluid::GapRelief::Subject& body = kBlock)
{
    fluid::GapRelief relief;
    for (int step = 0; step < 60; ++step) {
        relief.follow(immersion, borne, body, liquid, kStep);
    }
    return relief;
}

} // namespace

class GapReliefTest : public QObject {
    Q_OBJECT

private slots:
    void makesTheLiftArchimedesAndLeavesSidewaysForcesAlone()
    {
        for (const float borne : {-100.0f, kLift, 450.0f}) {
            VERIFY_NEAR(settled(kOnTheFloor, {30.0f, borne, 0.0f}).force(), Vec3(0.0f, kLift - borne, 0.0f), 0.01);
        }
        const fluid::Settings oilOnItsSide{.gravity = {-2.0f, 0.0f, 0.0f}, .density = 900.0f};
        VERIFY_NEAR(settled(kOnTheFloor, Vec3(0.0f), oilOnItsSide).force(), Vec3(36.0f, 0.0f, 0.0f), 0.01);
    }

    void aForceFieldAddsToTheLift()
    {
        fluid::GapRelief::Subject pulled = kBlock;
        pulled.pull = {1.0f, -3.0f, 0.0f};
        VERIFY_NEAR(settled(kOnTheFloor, Vec3(0.0f), {}, pulled).force(), Vec3(0.0f, kLift + 60.0f, 0.0f), 0.01);
    }

    void partsThatMayOverlapAreLiftedOnlyByWhatTheyAreSeenToDisplace()
    {
        fluid::GapRelief::Subject compound = kBlock;
        compound.mayOverlap = true;
        const auto liftFor = [&](float borne) {
            return borne + settled(kOnTheFloor, {0.0f, borne, 0.0f}, {}, compound).force().y;
        };
        VERIFY_NEAR(liftFor(0.0f), 0.9 * kLift, 0.01);
        VERIFY_NEAR(liftFor(0.95f * kLift), 0.95 * kLift, 0.01);
        VERIFY_NEAR(liftFor(2.0f * kLift), kLift, 0.01);
    }

    void isNoMoreThanThePressureOnTop()
    {
        VERIFY_NEAR(settled(kOnTheFloor, {0.0f, -9000.0f, 0.0f}).force().y, 500.0, 0.01);
        VERIFY_NEAR(settled(kOnTheFloor, {0.0f, 9000.0f, 0.0f}).force().y, -500.0, 0.01);
    }

    void leavesDragPistonsAndBodiesThatAreAfloatOrHollowAlone()
    {
        const auto with = [](float fluid::Immersion::*member, float value) {
            fluid::Immersion changed = kOnTheFloor;
            changed.*member = value;
            return changed;
        };
        for (const fluid::Immersion& immersion :
             {with(&fluid::Immersion::slip, 0.5f), with(&fluid::Immersion::topForce, 0.0f),
              with(&fluid::Immersion::volume, 0.1f * kVolume), with(&fluid::Immersion::height, 0.04f),
              with(&fluid::Immersion::volume, 2.0f * kVolume)}) {
            QCOMPARE(settled(immersion, Vec3(0.0f)).force(), Vec3(0.0f));
        }
        const fluid::Immersion creeping = with(&fluid::Immersion::slip, 0.05f);
        VERIFY_NEAR(settled(creeping, Vec3(0.0f)).force().y, kLift, 0.01);
        QCOMPARE(settled(creeping, Vec3(0.0f), {.viscosity = 10.0f}).force(), Vec3(0.0f));
        QCOMPARE(settled(kOnTheFloor, Vec3(5.0f), {.gravity = Vec3(0.0f)}).force(), Vec3(0.0f));
    }

    void liftsOffTheLastLayerButDoesNotPressIntoIt()
    {
        fluid::Immersion onALayer = kOnTheFloor;
        onALayer.layerForce = 700.0f;
        VERIFY_NEAR(settled(onALayer, Vec3(0.0f)).force().y, kLift, 0.01);
        QCOMPARE(settled(onALayer, {0.0f, 2.0f * kLift, 0.0f}).force(), Vec3(0.0f));
    }

    void endsAtOnceOutOfTheWater()
    {
        fluid::GapRelief relief = settled(kOnTheFloor, Vec3(0.0f));
        QVERIFY(!relief.isOver());
        relief.follow({}, Vec3(0.0f), kBlock, {}, kStep);
        QVERIFY(relief.isOver() && relief.force() == Vec3(0.0f));
    }

    void endsSoonAfterTheGap()
    {
        fluid::GapRelief relief = settled(kOnTheFloor, Vec3(0.0f));
        const fluid::Immersion clear{.volume = kVolume, .height = 0.125f, .topForce = 500.0f};
        relief.follow(clear, Vec3(0.0f), kBlock, {}, kStep);
        QVERIFY(!relief.isOver());
        for (int step = 0; step < 150; ++step) {
            relief.follow(clear, Vec3(0.0f), kBlock, {}, kStep);
        }
        QVERIFY(relief.isOver() && relief.force().y < 0.5f);
    }
};

TUMBLE_TEST(GapReliefTest)

} // namespace tumble::test

#include "gap_relief_test.moc"
