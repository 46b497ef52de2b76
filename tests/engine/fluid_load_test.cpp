#include "tests/engine/wet.h"
#include "tests/support/suite.h"

using namespace tumble;
using namespace tumble::test;

/// What a probe reads of the fluid's force on a body.
class FluidLoadTest : public QObject {
    Q_OBJECT

private slots:
    void aFloorBearsTheWaterAndAWallItsPressure()
    {
        constexpr double kSide = 0.6;
        constexpr double kDepth = 0.5;
        Run run = wet(pool(kSide, kDepth) + "{'id': 'far', 'position': [9, 1, 0], 'shape': {}}");
        run->weigh({"floor", "wall0", "far"});
        run.advance(1.5);
        const double weight = 1000.0 * kGravity * kSide * kSide * kDepth;
        VERIFY_NEAR(meanOver(run, 0.5, "floor.fluidForce.y"), -weight, 0.02 * weight);
        const double thrust = 0.5 * 1000.0 * kGravity * kDepth * kDepth * kSide;
        VERIFY_NEAR(meanOver(run, 0.5, "wall0.fluidForce.x"), thrust, 0.1 * thrust);
        // It acts at a third of the depth, and the wall's centre is 1 m up.
        const double moment = thrust * (1.0 - kDepth / 3.0);
        VERIFY_NEAR(meanOver(run, 0.5, "wall0.fluidTorque.z"), moment, 0.1 * moment);
        QCOMPARE(run.number("far.fluidForce.length"), 0.0);
    }

    void aBlockDoesNotCreepIntoSand()
    {
        Run run = wet(pool(0.6, 0.3) + "{'id': 'block', 'position': [0, 0.4, 0], 'shape': {'size': [0.2, 0.2, 0.2]},"
                                       " 'body': {'mass': 20}}",
                      R"("fluid": {"type": "sand", "spacing": 0.03})");
        run.advance(1.0);
        const double height = meanOver(run, 1.0, "block.position.y");
        run.advance(2.0);
        VERIFY_NEAR(meanOver(run, 1.0, "block.position.y"), height, 2e-3);
    }

    void sandOnAFreeTurntableKeepsItsAngularMomentum()
    {
        Run run = wet("{'id': 'table', 'position': [0, -0.05, 0], 'shape': {'type': 'cylinder', 'radius': 0.6, "
                      "'length': 0.1}, 'body': {'mass': 20, 'angularVelocity': [0, 1, 0]}},"
                      "{'id': 'axle', 'joint': {'type': 'hinge', 'a': 'table', 'axis': [0, 1, 0]}},"
                      "{'id': 'heap', 'position': [0, 0.06, 0], 'fluid': {'size': [0.4, 0.12, 0.4]}}",
                      R"("fluid": {"type": "sand", "spacing": 0.04})");
        run.advance(2.0);
        const double inertia = 0.5 * 20.0 * 0.6 * 0.6;
        double momentum = inertia * run.number("table.angularVelocity.y");
        for (const Particle& grain : run->particles()->read().particles) {
            momentum += 0.064 * glm::cross(grain.position, grain.velocity).y;
        }
        VERIFY_NEAR(momentum, inertia, 0.05 * inertia);
    }

    void aBallThatIsSpunInHoneyFeelsKirchhoffsTorque()
    {
        Run run = wet(pool(0.7, 0.7) + "{'id': 'ball', 'position': [0, 0.35, 0], 'shape': {'type': 'sphere', 'radius': "
                                       "0.15}, 'body': {'type': 'kinematic', 'angularVelocity': [0, 2, 0]}}",
                      R"("fluid": {"viscosity": 100})");
        run->weigh({"ball"});
        run.advance(0.6);
        // 8π μ r³ ω, and a twentieth more for the tank.
        const double torque = 1.05 * 8.0 * kPi * 100.0 * 0.15 * 0.15 * 0.15 * 2.0;
        VERIFY_NEAR(meanOver(run, 0.5, "ball.fluidTorque.y"), -torque, 0.15 * torque);
    }

    void aSolidThatCreepsLetsWaterRest()
    {
        Run run = wet(pool(0.5, 0.5) + "{'id': 'rod', 'position': [0, 0.5, 0], 'shape': {'size': [0.1, 0.6, 0.1]},"
                                       " 'body': {'type': 'kinematic', 'velocity': [0, 0.001, 0]}}");
        run.advance(5.0);
        QCOMPARE_LT(rmsSpeedOfWater(run), 0.012); // loosened, 0.019
    }

    void aBoxThatSpinsInACoatOfHoneyDoesNotPropelItself()
    {
        Run run = wet("{'id': 'box', 'shape': {'size': [0.2, 0.2, 0.2]}, 'body': {'mass': 10, 'angularVelocity': "
                      "[0, 3, 0]}}, {'id': 'honey', 'position': [0.07, 0.05, 0], 'fluid': {'size': [0.3, 0.3, 0.3]}}",
                      R"("gravity": [0, 0, 0], "fluid": {"viscosity": 100})");
        for (int second = 0; second < 10; ++second) {
            run.advance(1.0);
            Vec3 momentum = 10.0f * run.velocity("box");
            for (const Particle& particle : run->particles()->read().particles) {
                momentum += particle.mass * particle.velocity;
            }
            VERIFY_NEAR(momentum, Vec3(0.0f), 0.25);
        }
    }

    void aThinFloorBearsItAllAndTheGroundUnderItNone()
    {
        Run run = wet(pool(0.4, 0.3).replace("'floor',", "'floor', 'position': [0, -0.01, 0],") +
                      "{'id': 'plate', 'position': [0, -0.005, 0], 'shape': {'size': [1, 0.01, 1]}}");
        run->weigh({"floor", "plate"});
        run.advance(1.0);
        const double weight = 1000.0 * kGravity * 0.4 * 0.4 * 0.3;
        VERIFY_NEAR(meanOver(run, 0.5, "plate.fluidForce.y"), -weight, 0.02 * weight);
        VERIFY_NEAR(meanOver(run, 0.5, "floor.fluidForce.y"), 0.0, 0.01 * weight);
    }

    void whatFloatsIsLiftedByItsWeightAndMeasuringChangesNothing()
    {
        const QString objects = pool(0.6, 0.4) + "{'id': 'raft', 'position': [0, 0.45, 0], 'body': {'mass': 5},"
                                                 " 'shape': {'size': [0.3, 0.1, 0.3]}}";
        Run plain = wet(objects);
        Run measured = wet(objects);
        measured->weigh({"floor", "raft", "wall1", "wall2"});
        plain.advance(4.0);
        measured.advance(2.0);
        VERIFY_NEAR(meanOver(measured, 2.0, "raft.fluidForce.y"), 5.0 * kGravity, 1.0);
        QCOMPARE(measured->hash(), plain->hash());
    }
};

TUMBLE_TEST(FluidLoadTest)
#include "fluid_load_test.moc"
