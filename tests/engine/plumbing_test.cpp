#include "core/scene/scene_file.h"
#include "tests/engine/wet.h"
#include "tests/support/suite.h"

using namespace tumble;
using namespace tumble::test;

namespace {

/// It pours 0.1 m of jet in a step.
const QString kNozzle = "{'id': 'tap', 'emitter': {'radius': 0.02, 'speed': 6}}";
const std::string kFine = R"("fluid": {"spacing": 0.01})";

QString plateAt(const char* id, double y)
{
    return QString(",{'id': '%1', 'position': [0, %2, 0], 'shape': {'type': 'box', 'size': [9, 0.01, 9]}}")
        .arg(id)
        .arg(y);
}

} // namespace

class PlumbingTest : public QObject {
    Q_OBJECT

private slots:
    void whatATapPoursPassesTheMeterAndTheDrain()
    {
        Run run = wet(kTap + ",{'id': 'meter', 'position': [0, 0.5, 0], 'meter': {}},"
                             "{'id': 'sink', 'drain': {'size': [2, 0.1, 2]}}");
        run.advance(4.0);
        VERIFY_NEAR(run.number("tap.volume"), 4.0 * kTapFlow, 0.01 * 4.0 * kTapFlow);
        for (const std::string id : {"tap", "meter", "sink"}) {
            VERIFY_NEAR(meanOver(run, 0.5, id + ".flow"), kTapFlow, 0.02 * kTapFlow);
        }
        VERIFY_NEAR(run.number("tap.count") * 0.000125, run.number("tap.volume") - run.number("sink.volume"), 1e-6);
        run.set("tap.emitter.speed=0");
        run.advance(1.0);
        QCOMPARE(run.number("tap.count"), 0.0);
        VERIFY_NEAR(run.number("meter.volume"), run.number("tap.volume"), 1e-6);
    }

    void aGrateThinnerThanAParticleDrainsTheFloorThatItLiesOn()
    {
        Run run = wet(pool(0.4, 0.1) + "{'id': 'sink', 'drain': {'size': [0.4, 0.002, 0.4]}}");
        run.advance(1.0);
        VERIFY_NEAR(run.number("sink.volume"), 0.4 * 0.4 * 0.1, 1e-6);
    }

    void aTapPoursForItsTimeAndItsWaterOutlastsItButNotTheSpacing()
    {
        Run run = wet("{'id': 'tap', 'emitter': {'radius': 0.1, 'speed': 2, 'start': 0.5, 'duration': 1}}");
        run.advance(0.5);
        QCOMPARE(run.number("tap.count"), 0.0);
        run.advance(2.0);
        VERIFY_NEAR(run.number("tap.count"), kTapFlow / 0.000125, 13.0);
        const std::size_t poured = run->particles()->count();
        run.remove("tap");
        run.advance(0.1);
        QCOMPARE(run->particles()->count(), poured);
        run.set("world.fluid.spacing=0.06");
        QCOMPARE(run->particles()->count(), 0U);
    }

    void atTheLimitATapPausesWithOneWarningUntilThereIsRoom()
    {
        Run run = wet(kTap, R"("fluid": {"maxParticles": 100})");
        run.advance(1.0);
        QVERIFY(run.number("tap.count") > 85 && run.number("tap.count") <= 100);
        QCOMPARE(warningsWith(run, "world.fluid.maxParticles: the emitter tap pauses"), 1);
        run.set("world.fluid.viscosity=0.002");
        run.advance(0.2);
        QCOMPARE(warningsWith(run, "world.fluid.maxParticles: the emitter tap pauses"), 1);
        run.set("world.fluid.maxParticles=1000");
        run.advance(0.2);
        QVERIFY(run.number("tap.count") > 170);
    }

    void aSlowTapUnderWaterRaisesTheLevelCalmly()
    {
        for (const int turn : {0, 90, 180}) {
            Run run = wet(pool(0.6, 0.25) + QString("{'id': 'tap', 'position': [0, 0.125, 0], 'rotation': [0, 0, %1],"
                                                    " 'emitter': {'radius': 0.1, 'speed': 0.2}}")
                                                .arg(turn));
            const double rise = kPi * 0.01 * 0.2 / 0.36; // m/s
            while (run->time() < 3.0) {
                run.advance(0.05);
                // The pool's 90 kg are stirred at less than twice the jet's speed.
                QCOMPARE_LT(run.number("world.energy.kinetic"), 0.5 * 90.0 * 0.4 * 0.4);
            }
            VERIFY_NEAR(run.number("tap.volume"), 3.0 * rise * 0.36, 1e-3);
        }
    }

    void aSlowTapLeavesTheWatersWeightOnTheFloor()
    {
        Run run = wet(pool(0.2, 0.1) + "{'id': 'tap', 'position': [0, 0.03, 0], 'rotation': [0, 0, 180],"
                                       " 'emitter': {'radius': 0.1, 'speed': 0.2}}");
        run->weigh({"floor"});
        run.advance(2.0);
        double share = 0.0;
        for (int i = 0; i < 60; ++i) {
            run.advance(1.0 / 60.0);
            const double weight = 9810.0 * (0.004 + run.number("tap.volume"));
            share -= run.number("floor.fluidForce.y") / weight / 60.0;
        }
        VERIFY_NEAR(share, 1.0, 0.1);
    }

    void aTapThatIsTurnedUpAndDownPoursItsVolume()
    {
        for (const double slow : {0.0, 0.3, 1.4}) {
            Run run = wet("{'id': 'tap', 'emitter': {'radius': 0.2}}");
            for (int i = 0; i < 60; ++i) {
                run.set("tap.emitter.speed=" + scene::Value(i % 2 == 0 ? 1.6 : slow).toJson());
                run.advance(1.0 / 60.0);
            }
            const double layer = kPi * 0.04 * 0.05;
            VERIFY_NEAR(run.number("tap.volume"), kPi * 0.04 * 0.5 * (1.6 + slow), 0.51 * layer);
        }
    }

    void aViscosityThatTheSubstepsCannotCarryIsWarnedOfOnce()
    {
        Run run = wet(kTap, R"("fluid": {"viscosity": 5000})");
        QVERIFY(run->takeWarnings().empty());
        run.set("world.fluid.viscosity=1e5");
        run.set("world.fluid.viscosity=2e5");
        QCOMPARE(warningsWith(run, "world.fluid.viscosity: "), 1);
    }

    void twoKindsOfPlumbingCannotShareAnObject()
    {
        const auto loaded = scene::parseScene(
            R"({"format": "tumble-scene", "version": 1, "objects": [{"id": "tap", "emitter": {}, "drain": {}}]})", {});
        QVERIFY(!loaded && loaded.error().message.find("tap.drain") != std::string::npos);
    }

    void everyDropOfAJetHasFallenAsIfItLeftAtItsOwnMoment()
    {
        // Else the jet would bunch, and shake what it hits. v² = v₀² + 2 g h.
        Run run = wet("{'id': 'tap', 'emitter': {'radius': 0.006, 'speed': 0.7}}", kFine);
        run.advance(0.4);
        const fluid::ParticleState jet = run->particles()->read();
        QVERIFY(jet.particles.size() > 20);
        for (const Particle& drop : jet.particles) {
            VERIFY_NEAR(-drop.velocity.y, std::sqrt(0.49f - 2.0f * kGravity * drop.position.y), 0.03);
        }
    }

    void aWideLevelJetKeepsItsEnergy()
    {
        for (const double speed : {0.8, 2.0, 5.0}) {
            Run run = wet(
                QString("{'id': 'tap', 'rotation': [0, 0, 90], 'emitter': {'radius': 0.2, 'speed': %1}}").arg(speed),
                speed > 1.0 ? R"("fluid": {"substeps": 32})" : "");
            run.advance(0.5);
            const double energy = run.number("world.energy.total") / (1000.0 * run.number("tap.volume"));
            QCOMPARE_LT(energy, 1.05 * 0.5 * speed * speed);
            QCOMPARE_GT(energy, 0.5 * speed * speed - 0.15); // a fall in substeps loses a little
            QVERIFY(run.number("tap.max.y") < 0.21 && run.number("tap.min.x") > -0.05);
        }
    }

    void aWideFountainThatFallsBackOnItsMouthDoesNotBurst()
    {
        Run run = wet("{'id': 'tap', 'rotation': [0, 0, 180], 'emitter': {'radius': 0.2, 'speed': 2}}");
        while (run->time() < 1.5) {
            run.advance(0.05);
            QCOMPARE_LT(run.number("tap.max.y"), 2.5 * 2.0 * 2.0 / (2.0 * kGravity));
        }
    }

    void aJetGivesAPlateItsMomentumAtAnyGap()
    {
        for (const double gap : {0.08, 0.12, 0.3}) {
            Run run = wet("{'id': 'tap', 'emitter': {'radius': 0.1, 'speed': 3}}" + plateAt("plate", -gap - 0.005),
                          R"("gravity": [0, 0, 0], "fluid": {"spacing": 0.04})");
            run->weigh({"plate"});
            run.advance(0.3);
            const double thrust = 1000.0 * kPi * 0.01 * 9.0;
            VERIFY_NEAR(meanOver(run, 0.5, "plate.fluidForce.y"), -thrust, 0.05 * thrust);
        }
    }

    void aJetPassesAnotherTapUnslowed()
    {
        Run run = wet("{'id': 'fast', 'position': [0.13, 0.5, 0], 'emitter': {'radius': 0.04, 'speed': 10}},"
                      "{'id': 'slow', 'emitter': {'radius': 0.04, 'speed': 0.001}}",
                      R"("gravity": [0, 0, 0], "fluid": {"spacing": 0.04})");
        run.advance(0.3);
        const fluid::ParticleState jet = run->particles()->read();
        QVERIFY(jet.particles.size() > 100);
        for (const Particle& drop : jet.particles) {
            VERIFY_NEAR(drop.velocity.y, -10.0, 0.3);
        }
    }

    void aMeterWithinADrainsReachIsWarnedOfOnce()
    {
        for (const double height : {0.0, 0.07, 0.09}) {
            Run run = wet(kTap + QString(",{'id': 'meter', 'position': [0, %1, 0], 'meter': {}},"
                                         "{'id': 'sink', 'drain': {'size': [2, 0.1, 2]}}")
                                     .arg(height));
            run.advance(1.0);
            QCOMPARE(warningsWith(run, "meter.meter: the drain sink takes"), run.number("meter.volume") > 0.0 ? 0 : 1);
        }
    }

    void aBlockInsideASolidIsWarnedOf()
    {
        Run run = wet("{'id': 'rock', 'shape': {}}, {'id': 'water', 'fluid': {'size': [0.4, 0.4, 0.4]}}");
        QCOMPARE(warningsWith(run, "water.fluid.size: the block has no particles"), 1);
    }

    void aFastJetSkipsNoPlateOrMeterJustAheadOfIt()
    {
        Run plated = wet(kNozzle + plateAt("plate", -0.055), kFine);
        plated.advance(0.2);
        QVERIFY(plated.number("tap.min.y") > -0.05 && plated->takeWarnings().empty());
        Run metered = wet(kNozzle + ",{'id': 'meter', 'position': [0, -0.02, 0], 'meter': {}}", kFine);
        metered.advance(0.5);
        const double flow = kPi * 0.0004 * 6.0;
        VERIFY_NEAR(metered.number("meter.volume"), 0.5 * flow, 0.015 * flow);
    }

    void aMeterCountsASlowTapHoweverCloseItIs()
    {
        for (const double speed : {0.03, 0.1, 0.4}) {
            for (const double gap : {0.0, 0.0005, 0.001, 0.002, 0.007}) {
                Run run = wet(QString("{'id': 'tap', 'emitter': {'radius': 0.1, 'speed': %1, 'duration': 1}},"
                                      "{'id': 'meter', 'position': [0, %2, 0], 'meter': {}}")
                                  .arg(speed)
                                  .arg(-gap),
                              R"("fluid": {"spacing": 0.02})");
                run.advance(1.3);
                VERIFY_NEAR(run.number("meter.volume"), kPi * 0.01 * speed, 1.01 * 8e-6);
            }
        }
    }

    void aMeterBehindATapCountsNothing()
    {
        Run run = wet(kNozzle + plateAt("plate", -0.055) +
                          ",{'id': 'meter', 'position': [0, 0.02, 0], 'meter': {'size': [0.03, 0.03]}}",
                      kFine);
        run.advance(0.1);
        QCOMPARE(run.number("meter.volume"), 0.0);
    }

    void aFountainInTheFloorIsNotLaidInsideIt()
    {
        Run run =
            wet("{'id': 'floor', 'shape': {'type': 'plane'}}, {'id': 'meter', 'position': [0, 0.03, 0], 'meter': {}},"
                "{'id': 'tap', 'rotation': [180, 0, 0], 'emitter': {'radius': 0.02, 'speed': 6}}",
                kFine);
        run.advance(0.1);
        VERIFY_NEAR(run.number("tap.max.x"), 0.02, 0.01);
        QCOMPARE(warningsWith(run, "tap.emitter.speed: there is no room"), 1);
    }

    void aTapNarrowerThanTheSpacingIsWarnedOfOnce()
    {
        Run run = wet(kNozzle);
        run.advance(0.5);
        QCOMPARE(warningsWith(run, "world.fluid.spacing: it is wider than the emitter tap"), 1);
    }

    void aNewSpacingSaysThatItRemovesWhatWasPoured()
    {
        Run run = wet(kTap);
        run.set("world.fluid.spacing=0.06");
        QVERIFY(run->takeWarnings().empty());
        run.advance(0.2);
        run.set("world.fluid.spacing=0.05");
        QCOMPARE(run.number("tap.count"), 0.0);
        QCOMPARE(warningsWith(run, "world.fluid.spacing: a new spacing removes"), 1);
    }

    void aMeterAndAThinDrainCountTheStillWaterThatTheySweep_data()
    {
        QTest::addColumn<QString>("carrier");
        QTest::newRow("lifted") << "'position': [0, -0.3, 0], 'body': {'type': 'kinematic', 'velocity': [0, 3, 0]}";
        QTest::newRow("swung") << "'position': [-1, 0, 0], 'rotation': [0, 0, -40], 'body': {'type': 'kinematic', "
                                  "'angularVelocity': [0, 0, 2]}";
        QTest::newRow("thrust")
            << "'position': [0, -0.3, 0], 'body': {'mass': 1}, 'field': {'type': 'thruster', 'force': [0, 20, 0]}";
    }

    void aMeterAndAThinDrainCountTheStillWaterThatTheySweep()
    {
        QFETCH(const QString, carrier);
        Run run = wet("{'id': 'water', 'fluid': {'size': [0.4, 0.4, 0.4]}}, {'id': 'arm', " + carrier +
                          ", 'children': [{'id': 'meter', 'meter': {'size': [4, 4]}},"
                          "{'id': 'sink', 'position': [0, -0.1, 0], 'drain': {'size': [4, 0.005, 4]}}]}",
                      R"("gravity": [0, 0, 0])");
        run.advance(0.8);
        VERIFY_NEAR(run.number("meter.volume"), 0.064, 1e-6);
        VERIFY_NEAR(run.number("sink.volume"), 0.064, 1e-6);
    }
};

TUMBLE_TEST(PlumbingTest)
#include "plumbing_test.moc"
