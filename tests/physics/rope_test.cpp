#include "tests/physics/soft_lab.h"

#include <random>

using namespace tumble;
using namespace tumble::test;

class RopeTest : public QObject {
    Q_OBJECT

private slots:
    void aRopeFallsIntoACatenary()
    {
        SoftLab lab;
        lab.surroundings.airDensity = 100.0f;
        const SoftId rope = lab.tie(SoftLab::rope({-kX, std::sqrt(1.25f) * kZ, kX}, 40, 1), {}, {});
        lab.run(20);
        // 3 = 2a sinh(1 ÷ a) gives a = 0.61648, and the sag is a (cosh(1 ÷ a) − 1).
        VERIFY_NEAR(lab.bounds(rope).min.y, -1.0053, 0.005);
        const SoftLayout laid = laidRope({-kX, kX}, 40, 3, -kY);
        VERIFY_NEAR(laid.points[20], Vec3(0, -1.0053, 0), 0.001);
    }

    void aLightRopeSwingsAHeavyBall()
    {
        for (const auto& [mass, segments] : {std::pair{5.0f, 10u}, {200.0f, 30u}, {1000.0f, 100u}}) {
            SoftLab lab;
            lab.surroundings.airDensity = 0.0f;
            const Vec3 start = turn(60, kZ) * (-3.0f * kY);
            const BodyId ball = lab.rigid.add(Sphere{0.2f}, {start}, {.mass = mass});
            lab.tie(SoftLab::rope({Vec3(0), start}, segments, 0.5f), {}, ball);
            const double energy = lab.energy();
            float longest = 0.0f;
            lab.run(8, [&] { longest = std::max(longest, glm::length(lab.rigid.position(ball))); });
            // At the bottom it pulls with twice its weight.
            VERIFY_NEAR(longest, 3 * (1 + 2 * mass * kGravity / 2e6), 0.01);
            VERIFY_NEAR(lab.energy(), energy, 0.02 * 1.5 * mass * kGravity);
        }
    }

    void itStretchesByHookesLawAtAnyResolutionAndStepRate()
    {
        for (const auto& [segments, rate] : {std::pair{1u, 60.0f}, {60u, 60.0f}, {20u, 20.0f}, {20u, 1000.0f}}) {
            SoftLab lab;
            lab.step = 1 / rate;
            const BodyId load = lab.rigid.add(Sphere{0.05f}, {-2.0f * kY}, {.mass = 50, .linearDamping = 4});
            SoftDef def = SoftLab::rope({Vec3(0), -2.0f * kY}, segments, 0.1f);
            def.settings.stiffness = 10000;
            const SoftId rope = lab.tie(def, {}, load);
            lab.run(4);
            VERIFY_NEAR(-lab.rigid.position(load).y - 2, 2 * 50.05 * kGravity / 10000, 0.002);
            VERIFY_NEAR(lab.softs.state(rope).tension, 50.1 * kGravity, 8);
        }
    }

    void aBobOnAShortThreadKeepsItsSwing()
    {
        SoftLab lab;
        lab.surroundings.airDensity = 0.0f;
        const Vec3 start = turn(30, kZ) * (-0.1f * kY);
        const BodyId bob = lab.rigid.add(Sphere{0.01f}, {start}, {.mass = 0.05f});
        SoftDef thread = SoftLab::rope({Vec3(0), start}, 10, 0.001f);
        thread.settings.radius = 0.001f;
        thread.settings.bending = 0.0f;
        lab.tie(thread, {}, bob);
        const double energy = lab.energy();
        lab.run(20);
        VERIFY_NEAR(lab.energy(), energy, 0.03 * 0.05 * kGravity * (0.1 + start.y));
    }

    void aBoxThatCrushesItsRopeAgainstTheHookIsNotThrown()
    {
        for (const float speed : {5.0f, 6.0f, 7.0f, 8.0f}) {
            SoftLab lab;
            const BodyId box = lab.rigid.add(Box{Vec3(0.2f)}, {-1.1f * kY}, {.mass = 5}, {0.02f, speed, 0});
            lab.tie(SoftLab::rope({Vec3(0), -kY}, 15, 0.1f), {}, box);
            const double energy = lab.energy();
            double most = energy;
            lab.run(0.5f, [&] { most = std::max(most, lab.energy()); });
            VERIFY_NEAR(most, energy, 0.02 * 2.5 * speed * speed);
        }
    }

    void aRopeTiedInsideItsLoadIsReeledIntoIt()
    {
        SoftLab lab;
        const BodyId load = lab.rigid.add(Box{Vec3(0.2f)}, {-3.0f * kY}, {.mass = 10});
        SoftDef def = SoftLab::rope({Vec3(0), -3.0f * kY}, 30, 0.1f);
        const SoftId rope = lab.tie(def, {}, load);
        lab.run(0.2f);
        def.settings.length = 0.6f;
        lab.softs.setSettings(rope, def.settings);
        float most = 0;
        lab.run(3.5f, [&] { most = std::max(most, lab.softs.state(rope).tension); });
        QVERIFY2(most < 2 * 10 * kGravity, qPrintable(QString::number(most)));
        VERIFY_NEAR(lab.softs.state(rope).tension, 10.1 * kGravity, 2);
        VERIFY_NEAR(lab.rigid.position(load).y, -0.6, 0.002);
    }

    void aRopeCannotPush()
    {
        SoftLab lab;
        const BodyId ball = lab.rigid.add(Sphere{0.05f}, {-2.0f * kY}, {.mass = 20}, 4.0f * kY);
        lab.tie(SoftLab::rope({Vec3(0), -2.0f * kY}, 20, 0.1f), {}, ball);
        const double energy = lab.energy();
        float highest = -2.0f;
        double most = energy;
        lab.run(4, [&] {
            highest = std::max(highest, lab.rigid.position(ball).y);
            most = std::max(most, lab.energy());
        });
        VERIFY_NEAR(highest, -2 + 16 / (2 * kGravity), 0.02);
        VERIFY_NEAR(most, energy, 3);
    }

    void aPulleyMakesAtwoodsMachine()
    {
        for (const bool turns : {false, true}) {
            SoftLab lab;
            lab.rigid.material.friction = turns ? 0.8f : 0.0f;
            const BodyId wheel = lab.rigid.add(Cylinder{0.3f, 0.3f}, {Vec3(0), turn(90, kX)},
                                               {.type = turns ? BodyType::Dynamic : BodyType::Static, .mass = 2});
            if (turns) {
                lab.rigid.join({JointType::Hinge, wheel}, {});
            }
            std::vector<Vec3> path{{0.31f, -2, 0}};
            for (int degrees = 0; degrees <= 180; degrees += 5) {
                path.push_back(turn(static_cast<float>(degrees), kZ) * (0.312f * kX));
            }
            path.emplace_back(-0.31f, -2, 0);
            const BodyId heavy = lab.rigid.add(Sphere{0.1f}, {path.front()}, {.mass = 60});
            const BodyId light = lab.rigid.add(Sphere{0.1f}, {path.back()}, {.mass = 40});
            lab.tie(SoftLab::rope(path, 100, 0.5f), heavy, light);
            lab.run(1.2f);
            const double acceleration = 20 * kGravity / (100.5 + (turns ? 1 : 0));
            VERIFY_NEAR(lab.rigid[light].velocity.y, 1.2 * acceleration, 0.03 * 1.2 * acceleration);
            VERIFY_NEAR(lab.rigid.position(heavy).y + lab.rigid.position(light).y, -4, 0.03);
            VERIFY_NEAR(lab.rigid[wheel].angularVelocity.z, turns ? -1.2 * acceleration / 0.3 : 0, 0.4);
        }
    }

    void loadsThatSnapARopeTautOverAPegGainNoEnergy()
    {
        SoftLab lab;
        lab.rigid.fix(Cylinder{0.25f, 0.3f}, {Vec3(0), turn(90, kX)});
        std::vector<Vec3> path{{0.265f, -2, 0}};
        for (int degrees = 0; degrees <= 180; degrees += 15) {
            path.push_back(turn(static_cast<float>(degrees), kZ) * (0.265f * kX));
        }
        path.emplace_back(-0.265f, -2, 0);
        const BodyId right = lab.rigid.add(Sphere{0.1f}, {path.front()}, {.mass = 10}, -kY);
        const BodyId left = lab.rigid.add(Sphere{0.1f}, {path.back()}, {.mass = 10}, -kY);
        lab.tie(SoftLab::rope(path, 60, 0.05f), right, left);
        const double energy = lab.energy();
        double most = energy;
        lab.run(2, [&] { most = std::max(most, lab.energy()); });
        VERIFY_NEAR(most, energy, 0.5);
        QVERIFY(lab.rigid.speed(right) + lab.rigid.speed(left) < 0.2f);
    }

    void aLightBarBetweenTautRopesComesToRest()
    {
        SoftLab lab;
        const BodyId bar = lab.rigid.add(Capsule{0.025f, 1}, {-kY, turn(90, kX)}, {.mass = 1});
        const BodyId load = lab.rigid.add(Sphere{0.1f}, {-2.0f * kY}, {.mass = 30}, -2.0f * kY);
        for (const float z : {-0.5f, 0.5f}) {
            lab.tie(SoftLab::rope({Vec3(0), {0, -0.97f, z}}, 8, 0.1f), {}, bar);
            lab.tie(SoftLab::rope({{0, -1.03f, z}, {0, -1.9f, 0.1f * z}}, 8, 0.1f), bar, load);
        }
        const double energy = lab.energy();
        double most = energy;
        lab.run(4, [&] { most = std::max(most, lab.energy()); });
        VERIFY_NEAR(most, energy, 0.5);
        VERIFY_NEAR(lab.rigid.position(load).y, -2, 0.01);
        QVERIFY(lab.rigid.speed(load) < 0.05f && glm::length(lab.rigid[bar].angularVelocity) < 0.3f);
    }

    void tanglesOfRopesAndLoadsGainNoEnergy()
    {
        std::mt19937 random(1);
        const auto between = [&](float low, float high) {
            return low + (high - low) * static_cast<float>(random() % 1000) / 1000;
        };
        const std::array<Geometry, 3> shapes{Sphere{0.1f}, Box{{0.4f, 0.2f, 0.2f}}, Capsule{0.04f, 0.5f}};
        for (int trial = 0; trial < 12; ++trial) {
            SoftLab lab;
            lab.rigid.fix(Plane{});
            BodyId last;
            float weight = 0;
            for (int i = 0; i < 3; ++i) {
                const Vec3 at{static_cast<float>(i - 1), between(1.5f, 2.5f), between(-0.5f, 0.5f)};
                const Quat tilt = turn(between(0, 180), kZ);
                const float mass = std::pow(10.0f, between(0, 2));
                const BodyId load = lab.rigid.add(shapes[(i + trial) % 3], {at, tilt}, {.mass = mass});
                const BodyId holder = trial % 2 == 0 ? last : BodyId{};
                const Vec3 from = holder ? lab.rigid.position(holder) : 3.5f * kY;
                const Vec3 to = at + between(0, 0.1f) * kY;
                lab.tie(SoftLab::rope({from, to}, 15, 0.3f, between(1, 1.4f) * glm::distance(from, to)), holder, load);
                weight += mass * kGravity;
                last = load;
            }
            const double energy = lab.energy();
            double most = energy;
            lab.run(1.5f, [&] { most = std::max(most, lab.energy()); });
            QCOMPARE(lab.failures, 0);
            VERIFY_NEAR(most, energy, 0.05 * weight);
        }
    }

    void aLightHookCarriesAHeavyLoad()
    {
        SoftLab lab;
        const BodyId hook = lab.rigid.add(Sphere{0.05f}, {-2.0f * kY}, {.mass = 1});
        const BodyId load = lab.rigid.add(Box{Vec3(0.4f)}, {-2.3f * kY}, {.mass = 100}, 0.5f * kX);
        lab.rigid.join({JointType::Ball, load, hook}, {-2.05f * kY});
        lab.tie(SoftLab::rope({Vec3(0), -2.0f * kY}, 20, 0.5f), {}, hook);
        float farthest = 0.0f;
        lab.run(5, [&] { farthest = std::max(farthest, glm::length(lab.rigid.position(load))); });
        VERIFY_NEAR(farthest, 2.3, 0.01);
        QVERIFY(lab.rigid.speed(load) < 0.55f);
    }

    void oneRopeHangsOverAnother()
    {
        SoftLab lab;
        lab.tie(SoftLab::rope({-kX, kX}, 21, 1), {}, {});
        const SoftId draped = lab.softs.add(SoftLab::rope({{0, 0.3f, -1}, {0, 0.3f, 1}}, 41, 0.5f));
        lab.run(4);
        VERIFY_NEAR(lab.bounds(draped).max.y, 0.02, 0.03);
        QVERIFY(lab.bounds(draped).min.y < -0.7f);
    }

    void itSnapsAboveItsStrengthOrWhereItIsCut()
    {
        for (const float strength : {50.0f, 500.0f}) {
            SoftLab lab;
            const BodyId load = lab.rigid.add(Sphere{0.05f}, {-kY}, {.mass = 10});
            SoftDef def = SoftLab::rope({Vec3(0), -kY}, 10, 0.1f);
            def.settings.tearStrain = strength / def.settings.stiffness;
            const SoftId rope = lab.tie(def, {}, load);
            lab.run(0.5f);
            QCOMPARE(lab.softs.state(rope).torn, strength < 100);
            lab.softs.cut({Vec3(-1, -0.55f, -1), Vec3(1, -0.55f, -1), Vec3(0, -0.55f, 1)});
            lab.run(0.5f);
            VERIFY_NEAR(lab.rigid[load].velocity.y, (strength < 100 ? -1.0 : -0.5) * kGravity, 0.25);
        }
    }

    void aNewLengthReelsItIn()
    {
        SoftLab lab;
        const BodyId load = lab.rigid.add(Sphere{0.05f}, {-3.0f * kY}, {.mass = 30});
        SoftDef def = SoftLab::rope({Vec3(0), -3.0f * kY}, 20, 0.3f);
        const SoftId rope = lab.tie(def, {}, load);
        def.settings.length = 2;
        lab.softs.setSettings(rope, def.settings);
        float highest = -3.0f;
        lab.run(4, [&] { highest = std::max(highest, lab.rigid.position(load).y); });
        VERIFY_NEAR(highest, -2, 0.01);
        VERIFY_NEAR(lab.rigid.position(load).y, -2, 0.005);
    }
};

TUMBLE_TEST(RopeTest)
#include "rope_test.moc"
