#include "tests/physics/lab.h"

using namespace tumble;
using namespace tumble::test;

class JointTest : public QObject {
    Q_OBJECT

private slots:
    void aPendulumKeepsItsPeriodAndSwing()
    {
        for (const float arm : {0.01f, 1.0f, 100.0f}) {
            for (const JointType type : {JointType::Ball, JointType::Hinge, JointType::Distance}) {
                Lab lab;
                const float angle = glm::radians(5.0f);
                const BodyId bob = lab.add(Sphere{0.01f * arm}, {turn(5, kZ) * (-arm * kY)});
                type == JointType::Distance ? lab.world.addJoint({.type = type, .a = bob, .length = arm})
                                            : lab.join({type, bob}, {});
                const double energy = lab.energy();
                const double period = 2 * kPi * std::sqrt(arm / kGravity) * (1 + angle * angle / 16);
                VERIFY_NEAR(lab.period(10 * period, [&] { return lab.position(bob).x; }), period, 0.002 * period);
                VERIFY_NEAR(lab.energy(), energy, 0.02 * lab[bob].mass * kGravity * arm * (1 - std::cos(angle)));
            }
        }
    }

    void aDoublePendulumKeepsItsEnergy()
    {
        for (const float mass : {1.0f, 20.0f}) {
            Lab lab;
            const BodyId upper = lab.add(Sphere{0.1f}, {kX}, {.mass = 1});
            const BodyId lower = lab.add(Sphere{0.1f}, {2.0f * kX}, {.mass = mass});
            lab.join({JointType::Hinge, upper}, {});
            lab.join({JointType::Hinge, lower, upper}, {kX});
            double drift = 0;
            lab.run(20, [&] { drift = std::max(drift, std::abs(lab.energy())); });
            VERIFY_NEAR(drift, 0, 0.01 * kGravity * (1 + 2 * mass));
        }
    }

    void aGyroscopePrecessesAtTorqueOverMomentum()
    {
        Lab lab;
        const BodyId wheel = lab.add(Cylinder{0.3f, 0.05f}, {0.1f * kX, turn(-90, kZ)}, {}, {}, 100.0f * kX);
        lab.join({JointType::Ball, wheel}, {});
        lab.run(3);
        VERIFY_NEAR(std::atan2(-lab.position(wheel).z, lab.position(wheel).x), 3 * kGravity * 0.1 / (0.5 * 0.09 * 100),
                    0.01);
        VERIFY_NEAR(lab.position(wheel).y, 0, 0.002);
    }

    void aSpringRingsAndDecaysByHookesLaw()
    {
        Lab lab(0);
        const BodyId bob = lab.add(Sphere{0.1f}, {2.5f * kX}, {.mass = 2});
        lab.world.addJoint({.type = JointType::Spring, .a = bob, .length = 2, .stiffness = 50, .damping = 0.4f});
        lab.run(5);
        const double rate = std::sqrt(25 - 0.01);
        VERIFY_NEAR(lab.position(bob).x - 2,
                    0.5 * std::exp(-0.5) * (std::cos(5 * rate) + 0.1 / rate * std::sin(5 * rate)), 0.002);
    }

    void aSpringTooStiffToFollowStaysCalm()
    {
        Lab lab;
        const BodyId bob = lab.add(Sphere{0.1f}, {-1.1f * kY}, {.mass = 0.01f});
        const JointId spring =
            lab.world.addJoint({.type = JointType::Spring, .a = bob, .length = 1, .stiffness = 1e9f});
        lab.run(1);
        VERIFY_NEAR(lab[spring].coordinate, 1, 1e-4);
    }

    void aLongChainHoldsAHeavyWeight()
    {
        Lab lab;
        std::vector<JointId> joints;
        BodyId previous;
        for (int i = 0; i < 30; ++i) {
            const Vec3 start = 0.5f * static_cast<float>(i) * kX;
            const BodyId link =
                lab.add(Box{{0.5f, 0.1f, 0.1f}}, {start + 0.25f * kX}, {.mass = i == 29 ? 1000.0f : 1.0f});
            joints.push_back(lab.join({JointType::Ball, link, std::exchange(previous, link)}, {start}));
        }
        float widest = 0;
        lab.run(5, [&] {
            std::for_each(joints.begin(), joints.end(),
                          [&](JointId j) { widest = std::max(widest, lab[j].separation); });
        });
        VERIFY_NEAR(widest, 0, 1e-4);
        VERIFY_NEAR(lab.energy(), 0, 0.02 * 1000 * kGravity * 15);
    }

    void chainsInSimdLanesMoveAsTheGeneralSolverMovesThem()
    {
        // A joint that can break is left to the general solver.
        const auto tipsWith = [](float strength) {
            Lab lab;
            std::vector<std::pair<BodyId, JointId>> ends;
            for (int chain = 0; chain < 10; ++chain) {
                const Vec3 start = static_cast<float>(chain) * kZ;
                BodyId previous =
                    chain % 2 == 0 ? BodyId{} : lab.add(Sphere{0.01f}, {start}, {.type = BodyType::Kinematic}, kY);
                JointId top;
                for (int i = 0; i < 4 + chain; ++i) {
                    const Vec3 anchor = start + 0.5f * static_cast<float>(i) * kX;
                    const BodyId link = lab.add(Box{{0.4f, 0.1f, 0.2f}}, {anchor + 0.25f * kX, turn(30, kX)});
                    const bool swapped = previous && i % 3 == 1;
                    const JointId joint = lab.join(
                        {.a = swapped ? previous : link, .b = swapped ? link : previous, .breakForce = strength},
                        {anchor});
                    top = i == 0 ? joint : top;
                    previous = link;
                }
                ends.emplace_back(previous, top);
            }
            lab.run(0.6f);
            std::vector<Vec3> found;
            for (const auto& [tip, top] : ends) {
                found.insert(found.end(), {lab.position(tip), lab[top].force / 1000.0f});
            }
            return found;
        };
        const std::vector<Vec3> wide = tipsWith(kInfinity);
        const std::vector<Vec3> general = tipsWith(1e30f);
        QVERIFY(wide != general);
        for (std::size_t i = 0; i < wide.size(); ++i) {
            VERIFY_NEAR(wide[i], general[i], 0.005);
        }
    }

    void aParallelogramOfHingesSwingsAsOnePendulum()
    {
        Lab lab;
        const Vec3 down = turn(5, kZ) * -kY;
        const BodyId seat = lab.add(Box{{2, 0.1f, 0.1f}}, {down}, {.mass = 3});
        for (const Vec3 top : {kX, -kX}) {
            const BodyId rod = lab.add(Box{{0.01f, 1, 0.01f}}, {top + 0.5f * down, turn(5, kZ)}, {.mass = 1});
            lab.join({JointType::Hinge, rod}, {top});
            lab.join({JointType::Hinge, seat, rod}, {top + down});
        }
        VERIFY_NEAR(lab.period(10, [&] { return lab.position(seat).x; }),
                    2 * kPi * std::sqrt((3 + 2 / 3.0) / (4 * kGravity)), 0.003);
    }

    void aNetTooWideToSolveAtOnceStillHolds()
    {
        Lab lab;
        const BodyId hub = lab.add(Sphere{0.2f}, {}, {.mass = 1});
        std::vector<JointId> joints{lab.join({JointType::Ball, hub}, {0.2f * kY})};
        for (int i = 0; i < 60; ++i) {
            const Vec3 out = turn(6.0f * static_cast<float>(i), kY) * kX;
            joints.push_back(lab.join({JointType::Fixed, lab.add(Sphere{0.02f}, {out}, {.mass = 0.1f}), hub}, {out}));
        }
        lab.run(2);
        float weight = 0;
        lab.run(2, [&] { weight += lab[joints[0]].force.y / 120; });
        VERIFY_NEAR(weight, 7 * kGravity, 0.02 * 7 * kGravity);
        for (const JointId joint : joints) {
            VERIFY_NEAR(lab[joint].separation, 0, 0.005);
        }
    }

    void twoHingesShareADoorsWeight()
    {
        Lab lab(kGravity, false);
        const BodyId door = lab.add(Box{{1, 2, 0.05f}}, {0.5f * kX}, {.mass = 20});
        const JointId upper = lab.join({JointType::Hinge, door}, {0.8f * kY, turn(-90, kX)});
        const JointId lower = lab.join({JointType::Hinge, door}, {-0.8f * kY, turn(-90, kX)});
        lab.run(1);
        VERIFY_NEAR(lab[upper].force + lab[lower].force, 20 * kGravity * kY, 0.2);
        VERIFY_NEAR(lab[upper].force.y, 10 * kGravity, 10);
    }

    void aCantileverReportsItsLoadAndBreaksAboveItsStrength()
    {
        for (const float strength : {1.05f, 0.8f}) {
            Lab lab;
            const BodyId beam = lab.add(Box{{2, 0.1f, 0.1f}}, {kX}, {.mass = 10});
            const JointId wall =
                lab.join({.type = JointType::Fixed, .a = beam, .breakTorque = strength * 10 * kGravity}, {});
            lab.run(1);
            const bool holds = strength > 1;
            QCOMPARE(lab[wall].broken, !holds);
            QCOMPARE(lab.count(Event::Kind::JointBroke), holds ? 0 : 1);
            VERIFY_NEAR(lab[wall].force, (holds ? 10 * kGravity : 0) * kY, 0.1);
            VERIFY_NEAR(lab[wall].torque, (holds ? 10 * kGravity : 0) * kZ, 0.1);
            VERIFY_NEAR(lab.position(beam).y, holds ? 0 : -kGravity / 2, holds ? 1e-5 : 0.15);
        }
    }

    void aWeakJointDoesNotAbsorbTheBlowThatBreaksIt()
    {
        Lab lab(0);
        const BodyId pin = lab.add(Sphere{}, {}, {.mass = 1});
        lab.join({.type = JointType::Fixed, .a = pin, .breakForce = 10}, {});
        const BodyId ball = lab.add(Sphere{}, {-2.0f * kX}, {.mass = 1}, 10.0f * kX);
        lab.run(0.5f);
        VERIFY_NEAR(lab[ball].velocity.x + lab[pin].velocity.x, 10, 10 * kStep);
    }

    void aMotorIsLimitedByItsTorqueAndStopsAtALimit()
    {
        Lab lab;
        const BodyId wheel = lab.add(Sphere{1}, {}, {.mass = 5});
        const JointId axle =
            lab.join({.type = JointType::Hinge, .a = wheel, .limits = Limits{-1, 20}, .motor = Motor{3, 2}}, {});
        lab.run(1);
        VERIFY_NEAR(lab[wheel].angularVelocity, kZ, 1e-3);
        VERIFY_NEAR(lab[axle].motorForce, 2, 1e-3);
        lab.run(4);
        VERIFY_NEAR(lab[axle].coordinate, 4.5 + 2 * 3, 0.01);
        lab.run(5);
        VERIFY_NEAR(lab[axle].coordinate, 20, 1e-4);
    }

    void aSliderLiftsOnlyWhatItsMotorCan()
    {
        for (const float force : {120.0f, 80.0f}) {
            Lab lab;
            const BodyId car = lab.add(Box{}, {kX}, {.mass = 10});
            const JointId rail =
                lab.join({.type = JointType::Slider, .a = car, .limits = Limits{-1, 2}, .motor = Motor{1, force}},
                         {{}, turn(-90, kX)});
            lab.run(4);
            VERIFY_NEAR(lab.position(car), Vec3(1, force > 10 * kGravity ? 2 : -1, 0), 1e-4);
            VERIFY_NEAR(lab[rail].separation, 0, 1e-4);
        }
    }

    void aConeLimitsSwingAndTwist()
    {
        Lab lab;
        const BodyId arm = lab.add(Box{{0.2f, 0.2f, 1}}, {0.5f * kZ}, {}, kX, {0, 2, 9});
        const JointId shoulder =
            lab.join({.type = JointType::Cone, .a = arm, .limits = Limits{-0.2f, 0.3f}, .swing = 0.5f}, {});
        float swing = 0;
        float twist = 0;
        lab.run(3, [&] {
            swing = std::max(swing, std::acos((lab[arm].pose.rotation * kZ).z));
            twist = std::max(twist, lab[shoulder].coordinate);
        });
        VERIFY_NEAR(swing, 0.5, 1e-3);
        VERIFY_NEAR(twist, 0.3, 1e-3);
    }

    void aTightenedLimitLeadsBackWithoutFlinging()
    {
        Lab lab(0);
        const BodyId wheel = lab.add(Sphere{}, {});
        const JointId axle = lab.join({.type = JointType::Hinge, .a = wheel, .limits = Limits{1, 3}}, {});
        lab.run(2);
        VERIFY_NEAR(lab[axle].coordinate, 1, 0.01);
    }

    void gearsTradeSpeedForTorque()
    {
        Lab lab(0);
        const BodyId driver = lab.add(Sphere{1}, {}, {.mass = 2.5f});
        const BodyId driven = lab.add(Sphere{1}, {3.0f * kX}, {.mass = 10});
        const JointId input = lab.join({.type = JointType::Hinge, .a = driver, .motor = Motor{100, 4}}, {});
        const JointId output = lab.join({JointType::Hinge, driven}, {3.0f * kX});
        lab.join({.type = JointType::Gear, .a = driver, .b = driven, .ratio = -0.5f}, {});
        lab.run(5);
        VERIFY_NEAR(lab[driver].angularVelocity.z, 5 * 4 / (1 + 4 * 0.25), 0.01);
        VERIFY_NEAR(lab[output].coordinate, -0.5 * lab[input].coordinate, 1e-3);
    }

    void aRopeIsSlackUntilItIsTaut()
    {
        Lab lab;
        const BodyId load = lab.add(Sphere{0.1f}, {-0.5f * kY}, {.mass = 3});
        const JointId rope = lab.world.addJoint({.type = JointType::Distance, .a = load, .limits = Limits{0, 2}});
        lab.run(0.5f);
        VERIFY_NEAR(lab.position(load).y, -0.5 - kGravity / 8, 1e-3);
        lab.run(0.4f);
        VERIFY_NEAR(lab.position(load).y, -2, 1e-4);
        VERIFY_NEAR(lab[rope].force.y, 3 * kGravity, 0.05);
    }

    void aJointedSystemKeepsItsMomentum()
    {
        Dice dice(6);
        Lab lab(0);
        std::vector<BodyId> bodies{lab.add(Box{Vec3(0.3f)}, {}, {.mass = 1}, 4.0f * kY)};
        for (const JointType type :
             {JointType::Ball, JointType::Hinge, JointType::Slider, JointType::Fixed, JointType::Cone}) {
            const Vec3 place = static_cast<float>(bodies.size()) * kX;
            const BodyId previous = bodies.back();
            bodies.push_back(lab.add(Box{{0.4f, 0.2f, 0.3f}}, {place, dice.rotation()}, {.mass = 1}));
            lab.join({.type = type, .a = bodies.back(), .b = previous, .limits = Limits{-0.3f, 0.3f}},
                     {place - 0.5f * kX, dice.rotation()});
        }
        const double energy = lab.energy();
        lab.run(5);
        Vec3 center(0);
        for (const BodyId body : bodies) {
            center += lab.position(body) / 6.0f;
        }
        VERIFY_NEAR(center, Vec3(2.5f, 5 * 4 / 6.0f, 0), 1e-3);
        QVERIFY(lab.energy() < energy);
    }
};

TUMBLE_TEST(JointTest)
#include "joint_test.moc"
