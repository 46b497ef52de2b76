#include "tests/physics/lab.h"

using namespace tumble;
using namespace tumble::test;

class SpinTest : public QObject {
    Q_OBJECT

    /// A disc 8 cm wide, 4 cm above a small tip, that leans 20°.
    static BodyId addTop(Lab& lab, Vec3 at, float spin)
    {
        const Quat lean = turn(-20, kZ);
        return lab.world.addBody(
            {.pose = {at + 0.002f * kY, lean},
             .angularVelocity = lean * (spin * kY),
             .colliders = {{shapeOf(Cylinder{0.04f, 0.01f}), {0.04f * kY}}, {shapeOf(Sphere{0.002f})}}});
    }

private slots:
    void aLeaningTopPrecessesOnItsTip()
    {
        Lab lab;
        lab.fix(Plane{});
        const BodyId top = addTop(lab, {}, 300);
        const double start = lab.energy();
        lab.run(2, [&] { VERIFY_NEAR(lab.position(top).y, 0.002, 1e-4); });
        VERIFY_NEAR(lab.energy(), start, 0.005 * start);
    }

    void aFastWheelDoesNotTripOnAPartInsideIt()
    {
        Lab lab;
        lab.fix(Plane{});
        const BodyId wheel =
            lab.world.addBody({.pose = {0.3f * kY},
                               .velocity = 30.0f * kX,
                               .angularVelocity = -100.0f * kZ,
                               .colliders = {{shapeOf(Cylinder{0.3f, 0.1f}), {{}, turn(90, kX)}},
                                             {shapeOf(Sphere{0.01f}), {0.27f * kX}, {.density = 1e-3f}}}});
        lab.run(2, [&] { VERIFY_NEAR(lab.position(wheel).y, 0.3, 1e-3); });
        VERIFY_NEAR(lab[wheel].velocity, 30.0f * kX, 0.05);
    }

    void aBatSendsABallOffAtTwiceItsSpeedThere()
    {
        for (const float spin : {5.0f, 20.0f, 50.0f}) {
            for (const float degrees : {30.0f, 55.0f, 85.0f}) {
                Lab lab(0);
                lab.material = {.friction = 0, .restitution = 1};
                lab.add(Box{{2, 0.02f, 0.2f}}, {}, {.type = BodyType::Kinematic}, {}, spin * kZ);
                const BodyId ball = lab.add(Sphere{0.02f}, {turn(degrees, kZ) * (0.8f * kX)});
                lab.run(0.4f);
                const Vec3 normal = turn(degrees - glm::degrees(std::asin(0.03f / 0.8f)), kZ) * kY;
                VERIFY_NEAR(lab[ball].velocity, 2 * spin * 0.8f * normal, 0.06 * 2 * spin * 0.8);
            }
        }
    }

    void aSlicedStepReportsAndPushesAsAWholeOne()
    {
        Lab lab;
        lab.fix(Plane{});
        addTop(lab, {}, 300);
        const BodyId crate = lab.add(Box{}, {{3, 0.5f, 0}}, {.mass = 5});
        const BodyId hung = lab.add(Sphere{0.1f}, {{-3, 1, 0}}, {.mass = 2});
        const JointId hook = lab.join({.type = JointType::Ball, .a = hung, .breakForce = 25}, {{-3, 2, 0}});
        lab.material = {.restitution = 1};
        lab.fix(Box{}, {{0, 0, 5}});
        const BodyId ball = lab.add(Sphere{0.1f}, {{0, 0.8f, 5}}, {.mass = 1});
        const BodyId rocket = lab.add(Sphere{0.1f}, {{0, 5, -5}}, {.mass = 1});
        const auto impulseOn = [&lab](BodyId body) {
            float sum = 0;
            for (const ContactPoint& point : lab.world.contactPoints()) {
                sum += point.a == body || point.b == body ? point.impulse : 0;
            }
            return sum;
        };
        float bounces = 0;
        for (int step = 0; step < 60; ++step) {
            lab.world.applyForce(rocket, 20.0f * kY, lab.position(rocket));
            lab.run(kStep);
            bounces += impulseOn(ball);
            if (step > 10) { // awake, and then asleep
                VERIFY_NEAR(impulseOn(crate) / kStep, 5 * kGravity, 0.5);
                VERIFY_NEAR(lab[hook].force, 2 * kGravity * kY, 0.05);
            }
        }
        QVERIFY(lab[crate].asleep);
        VERIFY_NEAR(bounces, lab[ball].velocity.y + kGravity, 0.01);
        VERIFY_NEAR(lab[rocket].velocity.y, 20 - kGravity, 0.01);
    }

    void slicesThatComeAndGoLeaveAFarArmItsSpeed()
    {
        Lab lab;
        const BodyId arm = lab.add(Box{Vec3(0.1f)}, {{0.5f, 2, 0}}, {}, -10.0f * kZ, 20.0f * kY);
        lab.join({JointType::Hinge, arm}, {2.0f * kY, turn(-90, kX)});
        lab.material = {.friction = 0, .restitution = 1};
        lab.fix(Box{}, {30.0f * kX});
        lab.add(Cylinder{0.1f, 0.1f}, {{30, 1.05f, 0}}, {.lockRotation = {true, false, true}}, {}, 200.0f * kY);
        lab.run(20);
        VERIFY_NEAR(lab[arm].angularVelocity.y, 20, 0.2);
    }

    void aRotorsPullIsReportedInFullAndBreaksItsJoint()
    {
        const float pull = 377.0f * 377.0f * 0.1f;
        for (const float strength : {0.9f * pull, 1.1f * pull}) {
            Lab lab(0);
            const BodyId weight = lab.add(Sphere{0.01f}, {0.1f * kX}, {.mass = 1}, 37.7f * kY, 377.0f * kZ);
            const JointId axle = lab.join({.type = JointType::Hinge, .a = weight, .breakForce = strength}, {});
            lab.run(0.2f);
            QCOMPARE(lab[axle].broken, strength < pull);
            VERIFY_NEAR(lab[axle].forceSize, strength < pull ? 0 : pull, 0.02 * pull);
        }
    }

    void weldedBodiesTumbleWithoutGainingOrLosingEnergy()
    {
        Dice dice(5);
        for (const float speed : {10.0f, 40.0f, 120.0f}) {
            Lab lab(0);
            const Vec3 spin = dice.rotation() * (speed * kX);
            const auto add = [&](const Geometry& shape, Vec3 at) {
                return lab.add(shape, {at, dice.rotation()}, {}, glm::cross(spin, at), spin);
            };
            const BodyId first = add(Cylinder{0.05f, 0.06f}, -0.1f * kX);
            lab.join({JointType::Fixed, first, add(Capsule{0.065f, 0.14f}, 0.1f * kX)}, {});
            const double start = lab.energy();
            lab.run(15);
            VERIFY_NEAR(lab.energy(), start, 0.01 * start);
        }
    }

    void aBeamThatHasBarelyBegunToTipDoesNotSleep()
    {
        Lab lab;
        const BodyId beam = lab.add(Box{{4, 0.1f, 0.1f}}, {0.001f * kX});
        const JointId pivot = lab.join({JointType::Hinge, beam}, {});
        lab.run(5);
        VERIFY_NEAR(lab[pivot].coordinate, -0.5 * kGravity * 0.001 / (16.01 / 12) * 25, 0.002);
    }
};

TUMBLE_TEST(SpinTest)
#include "spin_test.moc"
