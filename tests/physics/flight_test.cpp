#include "tests/physics/lab.h"

using namespace tumble;
using namespace tumble::test;

class FlightTest : public QObject {
    Q_OBJECT

    static Vec3 angularMomentum(const BodyState& body, const ShapePtr& shape)
    {
        const MassProperties unit = massProperties(*shape);
        const Quat q = body.pose.rotation;
        return q * (unit.inertia * (glm::conjugate(q) * body.angularVelocity)) * (body.mass / unit.volume) +
               body.mass * glm::cross(body.centerOfMass, body.velocity);
    }

private slots:
    void aThrowFollowsItsParabola()
    {
        Lab lab;
        const BodyId ball = lab.add(Sphere{}, {}, {}, {10, 15, 0});
        lab.run(2);
        VERIFY_NEAR(lab.position(ball), Vec3(20, 30 - 2 * kGravity, 0), 3e-4);
        VERIFY_NEAR(lab[ball].velocity, Vec3(10, 15 - 2 * kGravity, 0), 3e-4);
    }

    void aSlowDriftFarFromTheOriginNeitherSleepsNorRoundsAway()
    {
        Lab lab(0);
        const BodyId ball = lab.add(Sphere{}, {{4096, 0, 0}}, {}, {0.001f, 0, 0});
        lab.run(20);
        VERIFY_NEAR(lab.position(ball).x, 4096.02, 5e-4);
    }

    void aForceAtAPointGivesAccelerationAndTorque()
    {
        Lab lab(0);
        const BodyId ball = lab.add(Sphere{1}, {}, {.mass = 5});
        for (int i = 0; i < 60; ++i) {
            lab.world.applyForce(ball, 10.0f * kX, lab.position(ball) + kY);
            lab.world.applyTorque(ball, 4.0f * kX);
            lab.run(kStep);
        }
        VERIFY_NEAR(lab.position(ball), kX, 1e-4);
        VERIFY_NEAR(lab[ball].angularVelocity, Vec3(4, 0, -10) / 2.0f, 1e-3);
    }

    void dampingIsExponential()
    {
        Lab lab(0);
        const BodyId ball = lab.add(Sphere{}, {}, {.linearDamping = 1, .angularDamping = 0.5f}, kX, kY);
        lab.run(2);
        VERIFY_NEAR(lab.speed(ball), std::exp(-2.0), 1e-5);
        VERIFY_NEAR(lab.position(ball).x, 1 - std::exp(-2.0), 1e-4);
        VERIFY_NEAR(lab[ball].angularVelocity.y, std::exp(-1.0), 1e-5);
    }

    void aSpinAboutTheMiddleAxisFlipsAndKeepsItsMomentumAndEnergy()
    {
        Lab lab(0);
        const ShapePtr book = shapeOf(Box{{0.2f, 1, 2}});
        const BodyId body = lab.add(book, {}, {}, {}, {0.05f, 5, 0});
        const BodyId plain = lab.add(book, {{9, 0, 0}}, {.gyroscopic = false}, {}, {0.05f, 5, 0});
        const Vec3 momentum = angularMomentum(lab[body], book);
        const double energy = lab.energy();
        float lowest = 1;
        lab.run(20, [&] { lowest = std::min(lowest, (lab[body].pose.rotation * kY).y); });
        QVERIFY(lowest < -0.99f);
        VERIFY_NEAR(angularMomentum(lab[body], book), momentum, 0.002 * glm::length(momentum));
        VERIFY_NEAR(lab.energy(), energy, 0.001 * energy);
        VERIFY_NEAR(lab[plain].angularVelocity, Vec3(0.05f, 5, 0), 1e-5);
    }

    void collisionsKeepMomentumAndNeverGainEnergy()
    {
        Dice dice(11);
        const std::vector<ShapePtr> shapes = convexShapes(1);
        for (const ShapePtr& first : shapes) {
            for (const ShapePtr& second : shapes) {
                Lab lab(0, false);
                lab.material = {.friction = dice.between(0, 1),
                                .restitution = std::clamp(dice.between(-0.5f, 1.5f), 0.0f, 1.0f)};
                const BodyId a =
                    lab.add(first, {-kX + dice.within(0.1f), dice.rotation()}, {.mass = 1}, 3.0f * kX, dice.within(2));
                const BodyId b =
                    lab.add(second, {kX, dice.rotation()}, {.mass = dice.between(1, 5)}, {}, dice.within(2));
                const auto angular = [&] { return angularMomentum(lab[a], first) + angularMomentum(lab[b], second); };
                const Vec3 angularBefore = angular();
                const double energy = lab.energy();
                lab.run(1);
                QVERIFY(lab[b].velocity.x > 0.05f);
                VERIFY_NEAR(lab[a].velocity + lab[b].mass * lab[b].velocity, 3.0f * kX, 1e-3);
                VERIFY_NEAR(angular(), angularBefore, 0.1); // of the 1.5 or so that the blow passes on
                QVERIFY(lab.energy() < 1.01 * energy);
            }
        }
    }

    void bouncesLoseTheSquareOfTheRestitution()
    {
        for (const float restitution : {1.0f, 0.8f, 0.5f}) {
            for (const Geometry& geometry : {Geometry(Sphere{0.1f}), Geometry(Box{Vec3(0.2f)})}) {
                Lab lab;
                lab.material.restitution = restitution;
                lab.fix(Plane{});
                const BodyId body = lab.add(geometry, {{0, 2.1f, 0}});
                lab.run(0.7f);
                float highest = 0;
                lab.run(1, [&] { highest = std::max(highest, lab.position(body).y - 0.1f); });
                VERIFY_NEAR(highest, 2 * restitution * restitution, 0.002);
            }
        }
    }

    void aBlowPassesThroughARowOfTouchingBalls()
    {
        Lab lab(0);
        lab.material = {.friction = 0, .restitution = 1};
        std::vector<BodyId> balls{lab.add(Sphere{}, {{-1.5f, 0, 0}}, {}, 2.0f * kX)};
        for (int i = 0; i < 5; ++i) {
            balls.push_back(lab.add(Sphere{}, {{i, 0, 0}}));
        }
        lab.run(1);
        for (const BodyId ball : balls) {
            VERIFY_NEAR(lab.speed(ball), ball == balls.back() ? 2 : 0, 1e-3);
        }
        VERIFY_NEAR(lab.position(balls.back()).x, 4 + 2 * 0.75, 1e-3);
    }

    void lockedAxesHoldABodyInItsPlane()
    {
        Lab lab;
        lab.fix(Plane{}, {{}, turn(20, glm::normalize(Vec3(1, 0, 1)))});
        const BodyId box =
            lab.add(Box{{1, 0.5f, 2}}, {{0, 3, 0}, turn(30, kY)},
                    {.lockPosition = {false, false, true}, .lockRotation = {true, true, false}}, Vec3(1), Vec3(1));
        const Vec3 axis = glm::conjugate(lab[box].pose.rotation) * kZ;
        lab.run(3);
        QVERIFY(lab.position(box).y < 2);
        QCOMPARE(lab.position(box).z, 0.0f);
        VERIFY_NEAR(lab[box].pose.rotation * axis, kZ, 1e-4);
    }
};

TUMBLE_TEST(FlightTest)
#include "flight_test.moc"
