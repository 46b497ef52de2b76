#include "tests/physics/lab.h"

using namespace tumble;
using namespace tumble::test;

class ImpactTest : public QObject {
    Q_OBJECT

private slots:
    void weldedBodiesBounceAsOne()
    {
        for (const float heavy : {1.0f, 10.0f, 1000.0f}) {
            Lab lab;
            lab.material = {.restitution = 0.6f};
            lab.fix(Plane{});
            const BodyId foot = lab.add(Box{{0.02f, 0.1f, 0.02f}}, {1.05f * kY}, {.mass = 1});
            const BodyId head = lab.add(Box{{0.06f, 0.1f, 0.06f}}, {1.15f * kY}, {.mass = heavy});
            lab.join({JointType::Fixed, head, foot}, {1.1f * kY});
            lab.run(0.5f);
            float top = 0;
            lab.run(0.5f, [&] { top = std::max(top, lab.position(foot).y - 0.05f); });
            VERIFY_NEAR(top, 0.6 * 0.6, 0.005);
        }
    }

    void aBallMeetsAHingedRodByItsInertiaAboutTheHinge()
    {
        Lab lab(0);
        lab.material = {.friction = 0, .restitution = 1};
        const BodyId rod = lab.add(Box{{0.02f, 1, 0.02f}}, {-0.5f * kY}, {.mass = 3});
        const BodyId ball = lab.add(Sphere{0.05f}, {{-0.1f, -0.4f, 0}}, {.mass = 2}, kX);
        const JointId hinge = lab.join({JointType::Hinge, rod}, {});
        Vec3 borne(0.0f);
        lab.run(0.2f, [&] { borne += kStep * lab[hinge].force; });
        const float mass = 3.0f / 3 / (0.4f * 0.4f);
        const float blow = 2 * 2 * mass / (2 + mass);
        VERIFY_NEAR(lab[ball].velocity.x, 1 - blow / 2, 0.002);
        VERIFY_NEAR(lab[rod].angularVelocity.z, blow * 0.4, 0.004);
        VERIFY_NEAR(borne.x, 3 * lab[rod].velocity.x - blow, 0.01);
    }

    void aWeakJointBreaksBeforeItTakesABounce()
    {
        Lab lab(0);
        lab.material = {.restitution = 1};
        const BodyId plate = lab.add(Box{{0.02f, 1, 1}}, {}, {.mass = 1});
        const BodyId ball = lab.add(Sphere{0.05f}, {-0.1f * kX}, {.mass = 3}, 4.0f * kX);
        const JointId weld = lab.join({.type = JointType::Fixed, .a = plate, .breakForce = 10}, {});
        lab.run(0.1f);
        QVERIFY(lab[weld].broken);
        VERIFY_NEAR(lab[ball].velocity.x, 2, 0.05);
        VERIFY_NEAR(lab[plate].velocity.x, 6, 0.1);
    }

    void aSpringGunGivesItsShotWhatTheSpringHasLostByThen()
    {
        constexpr float kStroke = 0.1f;
        for (const auto& [stiffness, gap] : {std::pair(500.0f, 0.03f), {5000.0f, 0.05f}, {50000.0f, 0.08f}}) {
            Lab lab(0);
            lab.material = {.restitution = 1};
            const BodyId plunger = lab.add(Box{{0.02f, 0.05f, 0.05f}}, {}, {.mass = 0.05f});
            const BodyId shot = lab.add(Sphere{0.015f}, {(0.025f + gap) * kX}, {.mass = 0.05f});
            lab.world.addJoint({.type = JointType::Spring,
                                .a = plunger,
                                .frameB = {-kX},
                                .length = 1 + kStroke,
                                .stiffness = stiffness});
            lab.run(0.3f);
            // Equal masses swap speeds.
            const float speed = std::sqrt(stiffness / 0.05f * (kStroke * kStroke - (kStroke - gap) * (kStroke - gap)));
            VERIFY_NEAR(lab[shot].velocity.x, speed, 0.02 * speed);
        }
    }

    void aBallOnALightSprungPlateKeepsItsEnergy()
    {
        for (const float stiffness : {100.0f, 1000.0f, 10000.0f}) {
            Lab lab;
            lab.material = {.friction = 0, .restitution = 1};
            const BodyId plate = lab.add(Box{{0.5f, 0.05f, 0.5f}}, {}, {.mass = 0.1f});
            lab.add(Sphere{0.1f}, {1.125f * kY}, {.mass = 1});
            lab.join({JointType::Slider, plate}, {{}, turn(90, kX)});
            lab.world.addJoint(
                {.type = JointType::Spring, .a = plate, .frameB = {-2.0f * kY}, .length = 2, .stiffness = stiffness});
            const double start = lab.energy();
            lab.run(10);
            VERIFY_NEAR(lab.energy(), start, 0.04 * kGravity);
        }
    }

    void aBallThatASpringPressesOnAWallBouncesForEver()
    {
        for (const float stiffness : {100.0f, 400.0f, 2000.0f}) {
            Lab lab(0);
            lab.material = {.friction = 0, .restitution = 1};
            lab.fix(Plane{});
            const BodyId ball = lab.add(Sphere{0.05f}, {0.5f * kY}, {.mass = 0.1f});
            lab.world.addJoint(
                {.type = JointType::Spring, .a = ball, .frameB = {-kY}, .length = 1, .stiffness = stiffness});
            const double start = lab.energy();
            lab.run(20);
            VERIFY_NEAR(lab.energy(), start, 0.03 * start);
        }
    }

    void aSpringGunInAWorldTooLargeForSlicesAddsNoEnergy()
    {
        Lab lab(0, false);
        lab.material = {.restitution = 1};
        for (int i = 0; i < 600; ++i) {
            lab.add(Sphere{0.1f}, {{static_cast<float>(i), 5, 0}});
        }
        const BodyId plunger = lab.add(Box{{0.02f, 0.05f, 0.05f}}, {}, {.mass = 0.05f});
        const BodyId shot = lab.add(Sphere{0.015f}, {0.055f * kX}, {.mass = 0.05f});
        lab.world.addJoint(
            {.type = JointType::Spring, .a = plunger, .frameB = {-kX}, .length = 1.1f, .stiffness = 500});
        lab.run(0.3f);
        QVERIFY(lab[shot].velocity.x > 5);
        VERIFY_NEAR(lab.energy(), 0.5 * 500 * 0.1 * 0.1, 0.1);
    }

    void noBounceOfJoinedBodiesAddsEnergy()
    {
        Dice dice(11);
        for (const JointType type : {JointType::Ball, JointType::Hinge, JointType::Slider, JointType::Fixed}) {
            for (const int links : {2, 2, 6}) {
                Lab lab;
                lab.material = {.restitution = 0.9f};
                lab.fix(Plane{});
                const Quat lean = turn(dice.between(0, 5), kZ);
                BodyId below;
                for (int i = 0; i < links; ++i) {
                    const Vec3 at = kY + lean * (0.1f * i * kY);
                    const BodyId link = lab.add(Box{{0.04f, 0.08f, 0.04f}}, {at, lean}, {.mass = i == 0 ? 1.0f : 8.0f});
                    if (below) {
                        lab.join({type, link, below}, {at - lean * (0.05f * kY)});
                    }
                    below = link;
                }
                const double start = lab.energy();
                double most = start;
                lab.run(1.5f, [&] { most = std::max(most, lab.energy()); });
                VERIFY_NEAR(most, start, 0.01 * start);
            }
        }
    }

    void aHeavyBoxThatBouncesOnALightOneAddsNoEnergy()
    {
        for (const float restitution : {0.0f, 0.4f, 0.8f}) {
            for (const float heavy : {10.0f, 100.0f}) {
                Lab lab;
                lab.material = {.restitution = restitution};
                lab.fix(Plane{});
                lab.add(Box{Vec3(0.1f)}, {0.05f * kY}, {.mass = 1});
                lab.add(Box{Vec3(0.3f)}, {{0.002f, 0.6f, -0.013f}}, {.mass = heavy});
                const double start = lab.energy();
                lab.run(1.5f, [&] { QVERIFY(lab.energy() < 1.001 * start); });
            }
        }
    }

    void aWeldedRowThatLandsFlatBouncesFlatAndSparesItsJoints()
    {
        Lab lab;
        lab.material = {.restitution = 0.6f};
        lab.fix(Plane{});
        std::vector<BodyId> boxes;
        std::vector<JointId> welds;
        for (int i = 0; i < 5; ++i) {
            boxes.push_back(lab.add(Box{Vec3(0.2f)}, {{0.2f * i, 0.6f, 0}}));
            if (i > 0) {
                welds.push_back(lab.join({JointType::Fixed, boxes[i], boxes[i - 1]}, {{0.2f * i - 0.1f, 0.6f, 0}}));
            }
        }
        // Each box takes 2,400 N from the floor in the step of the blow.
        lab.run(0.4f, [&] {
            for (const JointId weld : welds) {
                VERIFY_NEAR(lab[weld].forceSize, 0, 5);
            }
        });
        QVERIFY(lab[boxes[0]].velocity.y > 0);
        VERIFY_NEAR(lab[boxes[0]].angularVelocity, Vec3(0), 1e-3);
    }

    void aGateOnItsStopIsFirmOneWayAndFreeTheOther()
    {
        for (const float way : {-1.0f, 1.0f}) {
            Lab lab;
            lab.material = {.friction = 0, .restitution = 1};
            const BodyId shelf = lab.add(Box{{1, 0.02f, 0.5f}}, {0.5f * kX}, {.mass = 3});
            lab.join({.type = JointType::Hinge, .a = shelf, .limits = Limits{0, 1}}, {});
            lab.run(0.2f);
            const BodyId ball = lab.add(Sphere{0.05f}, {{0.5f, -0.065f * way, 0}}, {.mass = 4}, 10 * way * kY);
            lab.run(kStep);
            // From below, the shelf is as heavy there as the ball, and takes all its speed.
            VERIFY_NEAR(lab[ball].velocity.y, way < 0 ? 10 : 0, 0.25);
        }
    }

    void aBobLeavesAWallWithItsShareOfItsSpeedAtAnyAngle()
    {
        for (const float wall : {0.0f, 0.4f, 0.7f}) {
            Lab lab(0);
            lab.material = {.friction = 0, .restitution = 0.9f};
            lab.fix(Plane{}, {(wall + 0.05f) * kX, turn(90, kZ)});
            const BodyId bob = lab.add(Sphere{0.05f}, {-kX}, {}, -10.0f * kY, 10.0f * kZ);
            lab.join({JointType::Hinge, bob}, {});
            lab.run(0.3f);
            VERIFY_NEAR(lab[bob].angularVelocity.z, -9, 0.05);
        }
    }

    void elasticBouncesKeepTheEnergyOfASlopeOrASpring()
    {
        for (const bool sprung : {false, true}) {
            Lab lab;
            lab.material = {.friction = 0, .restitution = 1};
            const Quat slope = turn(-30, kZ);
            lab.fix(Plane{}, {{}, slope});
            lab.fix(Plane{}, {{}, slope * turn(90, kZ)});
            const BodyId ball = lab.add(Sphere{0.1f}, {slope * Vec3(-1, 0.1f, 0)}, {.mass = 1});
            if (sprung) {
                lab.world.addJoint(
                    {.type = JointType::Spring, .a = ball, .frameB = {slope * Vec3(0.5f, 0.1f, 0)}, .stiffness = 20});
            }
            const double start = lab.energy();
            lab.run(10);
            VERIFY_NEAR(lab.energy(), start, 0.02 * start);
        }
    }

    void aCradleWithGapsPassesOnTheWholeBlow()
    {
        for (const float gap : {0.0f, 1e-5f, 2.5e-4f}) {
            Lab lab;
            lab.material = {.friction = 0, .restitution = 1};
            std::vector<BodyId> balls;
            for (int i = 0; i < 5; ++i) {
                const Vec3 hook = (0.025f + gap) * i * kX;
                const Quat raised = turn(i == 0 ? -25 : 0, kZ);
                balls.push_back(lab.add(Sphere{0.0125f}, {hook + raised * (-0.15f * kY), raised}));
                lab.join({JointType::Hinge, balls.back()}, {hook});
            }
            const float height = lab.position(balls[0]).y + 0.15f;
            float reached = 0;
            lab.run(0.55f, [&] { reached = std::max(reached, lab.position(balls[4]).y + 0.15f); });
            VERIFY_NEAR(reached, height, 0.01 * height);
        }
    }

    void aDeadStackLandsWithoutRebounding()
    {
        for (const int count : {1, 2, 5}) {
            Lab lab;
            lab.fix(Plane{});
            BodyId top;
            for (int i = 0; i < count; ++i) {
                top = lab.add(Box{Vec3(0.1f)}, {(0.55f + 0.1f * i) * kY});
            }
            float rebound = 0;
            lab.run(1, [&] { rebound = std::max(rebound, lab[top].velocity.y); });
            VERIFY_NEAR(rebound, 0, 0.5 * kStep * kGravity); // slower blows are not resolved as impacts
            VERIFY_NEAR(lab.position(top), (0.1f * count - 0.05f) * kY, 0.002);
        }
    }
};

TUMBLE_TEST(ImpactTest)
#include "impact_test.moc"
