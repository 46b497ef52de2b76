#include "tests/physics/lab.h"

using namespace tumble;
using namespace tumble::test;

class EditingTest : public QObject {
    Q_OBJECT

    struct Stack : Lab {
        BodyId floor = fix(Box{{20, 1, 20}}, {-0.5f * kY});
        BodyId lower = add(Box{}, {0.5f * kY});
        BodyId upper = add(Box{}, {1.5f * kY});

        Stack() { run(2); }
    };

private slots:
    void everyChangeWakesWhatItAffects()
    {
        const std::vector<std::function<void(Stack&)>> changes{
            [](Stack& s) { s.world.removeBody(s.lower); },
            [](Stack& s) { s.world.removeBody(s.floor); },
            [](Stack& s) { s.world.setPose(s.floor, {-2.0f * kY}); },
            [](Stack& s) { s.world.setSettings({.gravity = kY}); },
            [](Stack& s) { s.world.setVelocity(s.lower, 5.0f * kY, {}); },
            [](Stack& s) { s.world.setBodySettings(s.floor, {}); },
            [](Stack& s) { s.world.grab(s.lower, {}, 3.0f * kY); },
            [](Stack& s) {
                s.add(Sphere{}, {{-2, 1.6f, 0}}, {}, 20.0f * kX);
            },
            [](Stack& s) { s.world.setColliders(s.lower, std::array{ColliderDef{shapeOf(Box{Vec3(0.5f)})}}); },
            [](Stack& s) {
                s.world.addJoint({.type = JointType::Spring, .a = s.lower, .frameB = {9.0f * kY}, .stiffness = 1e4f});
            }};
        for (const auto& change : changes) {
            Stack stack;
            QVERIFY(stack[stack.upper].asleep);
            QCOMPARE(stack[stack.upper].island, stack[stack.lower].island);
            change(stack);
            stack.run(0.4f);
            QVERIFY2(glm::distance(stack.position(stack.upper), 1.5f * kY) > 0.05f,
                     qPrintable(QString::number(&change - changes.data())));
        }
    }

    void loweringFrictionReleasesABlockAsleepOnASlope()
    {
        Lab lab;
        const Pose slope{{}, turn(20, kZ)};
        const ShapePtr plane = shapeOf(Plane{});
        const BodyId ramp = lab.add(plane, slope, {.type = BodyType::Static});
        const BodyId block = lab.add(Box{}, slope * Pose{0.5f * kY});
        lab.run(2);
        QVERIFY(lab[block].asleep);
        lab.world.setColliders(ramp, std::array{ColliderDef{.shape = plane, .material = {.friction = 0}}});
        lab.run(1);
        VERIFY_NEAR(lab.speed(block), kGravity * std::sin(glm::radians(20.0f)), 0.01);
    }

    void removingABodyTakesItsJointsAndVoidsItsId()
    {
        Lab lab;
        const BodyId upper = lab.add(Sphere{0.1f}, {-kY});
        const BodyId lower = lab.add(Sphere{0.1f}, {-2.0f * kY});
        lab.join({JointType::Ball, upper}, {});
        const JointId link = lab.join({JointType::Ball, lower, upper}, {-kY});
        lab.run(1);
        QVERIFY(lab[lower].asleep);
        lab.world.removeBody(upper);
        const BodyId heir = lab.add(Sphere{}, {5.0f * kX});
        QCOMPARE(heir.index, upper.index);
        QVERIFY(!lab.world.contains(upper) && !lab.world.contains(link));
        QVERIFY(!lab.world.addJoint({JointType::Ball, upper}));
        lab.world.setVelocity(upper, kX, {});
        lab.run(1);
        VERIFY_NEAR(lab[lower].velocity, -kGravity * kY, 1e-3);
        VERIFY_NEAR(lab[heir].velocity, -kGravity * kY, 1e-3);
    }

    void aBodyThatTurnsNanFreezesAndTheRestGoesOn()
    {
        const Vec3 nan(std::numeric_limits<float>::quiet_NaN());
        const std::vector<std::function<void(Stack&)>> faults{
            [&](Stack& s) { s.world.setVelocity(s.lower, nan, {}); },
            [&](Stack& s) { s.world.setPose(s.lower, {nan}); },
            [](Stack& s) { s.world.applyTorque(s.lower, Vec3(kInfinity)); },
            [](Stack& s) { s.world.applyForce(s.lower, Vec3(3e38f), Vec3(9)); },
            [](Stack& s) { s.world.setBodySettings(s.lower, {.mass = 0}); }};
        for (const auto& fault : faults) {
            Stack stack;
            fault(stack);
            stack.world.setVelocity(stack.upper, 2.0f * kY, {});
            stack.run(2);
            QCOMPARE(stack.count(Event::Kind::BodyFrozen), 1);
            QVERIFY(stack[stack.lower].frozen && !stack[stack.upper].frozen);
            VERIFY_NEAR(stack.position(stack.upper), 1.5f * kY, 0.005);
        }
    }

    void layersAndJointsDecideWhatCollides()
    {
        Lab lab;
        const ShapePtr ball = shapeOf(Sphere{});
        lab.world.addBody(
            {.settings = {.type = BodyType::Static}, .colliders = {{.shape = shapeOf(Plane{}), .filter = {1, 0b011}}}});
        const BodyId solid = lab.world.addBody({.pose = {kY}, .colliders = {{.shape = ball, .filter = {0b010, 1}}}});
        const BodyId ghost =
            lab.world.addBody({.pose = {{3, 1, 0}}, .colliders = {{.shape = ball, .filter = {0b100, 1}}}});
        const BodyId lower = lab.add(Box{}, {{6, 0.5f, 0}});
        const BodyId upper = lab.add(Box{}, {{6, 1.5f, 0}});
        JointDef rail =
            lab.placed({.type = JointType::Slider, .a = upper, .b = lower, .collide = true}, {{6, 1, 0}, turn(90, kX)});
        const JointId joint = lab.world.addJoint(rail);
        lab.run(2);
        VERIFY_NEAR(lab.position(solid).y, 0.5, 1e-3);
        QVERIFY(lab.position(ghost).y < -10);
        VERIFY_NEAR(lab.position(upper).y, 1.5, 2e-3);
        rail.collide = false;
        lab.world.setJoint(joint, rail);
        lab.run(2);
        VERIFY_NEAR(lab.position(upper).y, 0.5, 2e-3);
    }

    void aSensorReportsAVisitorAndDoesNotSlowIt()
    {
        Lab lab(0);
        lab.world.addBody({.settings = {.type = BodyType::Static},
                           .colliders = {{.shape = shapeOf(Box{}), .sensor = true, .tag = 42}}});
        const BodyId ball = lab.add(Sphere{}, {-2.0f * kX}, {}, kX);
        int steps = 0;
        lab.run(4, [&] {
            for (const SensorOverlap& overlap : lab.world.sensorOverlaps()) {
                steps += overlap.sensorTag == 42 && overlap.visitor == ball ? 1 : 0;
            }
        });
        VERIFY_NEAR(steps, 120, 1);
        VERIFY_NEAR(lab.speed(ball), 1, 1e-6);
    }

    void aGrabBringsItsPointToTheTargetAtAnyMass()
    {
        for (const float mass : {0.01f, 5000.0f}) {
            Lab lab;
            const BodyId box = lab.add(Box{}, {}, {.mass = mass});
            lab.world.grab(box, Vec3(0.5f), {3, 2, 1});
            lab.run(4);
            VERIFY_NEAR(lab[box].pose.toWorld(Vec3(0.5f)), Vec3(3, 2, 1), 0.03);
            lab.world.release();
            lab.run(1);
            VERIFY_NEAR(lab[box].velocity.y, -kGravity, 0.1);
        }
    }

    void aYankAtTheTopDoesNotWedgeABoxThatCannotRise()
    {
        Lab lab;
        lab.fix(Plane{});
        const BodyId box = lab.add(Box{}, {Vec3(0, 0.5f, 0)}, {.lockPosition = {false, true, true}});
        const Vec3 grip(0.0f, 0.45f, 0.5f);
        lab.world.grab(box, grip, {-8, 0.95f, 0.5f});
        lab.run(3);
        QCOMPARE_LT(lab[box].pose.position.x, -4.0f); // its edge still rubs
    }
};

TUMBLE_TEST(EditingTest)
#include "editing_test.moc"
