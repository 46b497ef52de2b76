#include "tests/physics/soft_lab.h"

#include <hwy/targets.h>

using namespace tumble;
using namespace tumble::test;

class ClothTest : public QObject {
    Q_OBJECT

    static SoftId addHammock(SoftLab& lab, unsigned n, const SoftSettings& settings = {})
    {
        SoftDef def = SoftLab::cloth({2.0f * kY}, 2, n, settings);
        for (const unsigned corner : {0u, n - 1, n * (n - 1), n * n - 1}) {
            lab.pin(def, corner);
        }
        return lab.softs.add(def);
    }

    static SoftDef ball(float radius, Vec3 center, const SoftSettings& settings)
    {
        constexpr int kCount = 200;
        Hull hull;
        for (int i = 0; i < kCount; ++i) {
            const float y = 1 - (2 * static_cast<float>(i) + 1) / kCount;
            hull.points.push_back(turn(137.508f * static_cast<float>(i), kY) *
                                  (radius * Vec3(std::sqrt(1 - y * y), y, 0)));
        }
        TriangleMesh mesh = hullSurface(*shapeOf(hull));
        for (Vec3& vertex : mesh.vertices) {
            vertex += center;
        }
        return {{mesh.vertices, mesh.triangles}, settings};
    }

    /// How many links pass through a triangle that they have no point of.
    static int crossings(const SoftState& a, const SoftState& b)
    {
        int count = 0;
        for (const TriangleMesh::Triangle& owner : a.pieces->triangles) {
            const Vec3 from = a.positions[owner[0]];
            const Vec3 way = a.positions[owner[1]] - from;
            for (const auto& [x, y, z] : b.pieces->triangles) {
                const Vec3 corner = b.positions[x];
                const Vec3 at =
                    glm::inverse(Mat3(b.positions[y] - corner, b.positions[z] - corner, -way)) * (from - corner);
                const bool joined = a.pieces == b.pieces && (x == owner[0] || y == owner[0] || z == owner[0] ||
                                                             x == owner[1] || y == owner[1] || z == owner[1]);
                count += !joined && at.x > 0 && at.y > 0 && at.x + at.y < 1 && at.z > 0 && at.z < 1 ? 1 : 0;
            }
        }
        return count;
    }

private slots:
    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void stiffnessIsTheSameAtAnyMassResolutionAndStepRate()
    {
        for (const auto& [mass, n, rate] :
             {std::tuple{20.0f, 8u, 60.0f}, {20.0f, 40u, 30.0f}, {5.0f, 20u, 240.0f}, {0.01f, 20u, 60.0f}}) {
            SoftLab lab;
            lab.step = 1 / rate;
            SoftDef def = SoftLab::cloth({-kY, turn(90, kX)}, 2, n, {.mass = mass, .stiffness = 2000, .shear = 0});
            for (unsigned x = 0; x < n; ++x) {
                lab.pin(def, x);
            }
            const SoftId cloth = lab.softs.add(def);
            lab.run(3);
            // A bar under its own weight grows by half the weight × length ÷ (stiffness × width).
            const double growth = 0.5 * mass * kGravity / 2000;
            VERIFY_NEAR(-lab.bounds(cloth).min.y - 2, growth, 0.05 * growth + 2e-4);
        }
    }

    void itLiesOnEveryKindOfShape()
    {
        std::vector<ShapePtr> shapes = convexShapes(1);
        shapes.push_back(shapeOf(boxMesh(Vec3(0.8f))));
        for (const ShapePtr& shape : shapes) {
            SoftLab lab;
            lab.rigid.add(shape, {}, {.type = BodyType::Static});
            const SoftId cloth = lab.softs.add(SoftLab::cloth({1.2f * kY}, 2, 16, {.friction = 2}));
            lab.run(1.5f);
            VERIFY_NEAR(lab.bounds(cloth).max.y, localBounds(*shape).max.y + 0.02f, 0.06);
            QVERIFY(lab.bounds(cloth).min.y < localBounds(*shape).max.y - 0.3f);
            const ShapePtr speck = shapeOf(Sphere{0.003f});
            for (const Vec3 point : lab.softs.state(cloth).positions) {
                QVERIFY(lab.rigid.world.overlap(*speck, {point}).empty());
            }
        }
    }

    void frictionIsCoulombs()
    {
        for (const float degrees : {25.0f, 40.0f}) {
            SoftLab lab;
            lab.surroundings.airDensity = 0;
            const Quat slope = turn(degrees, kZ);
            lab.rigid.fix(Plane{}, {Vec3(0), slope});
            const SoftId cloth = lab.softs.add(SoftLab::cloth({slope * (0.005f * kY), slope}, 1, 10));
            lab.run(1);
            const double angle = glm::radians(degrees);
            VERIFY_NEAR(lab.topSpeed(cloth), std::max(0.0, kGravity * (std::sin(angle) - 0.6 * std::cos(angle))), 0.02);
        }
    }

    void clothLaidInsideAFloorComesOutGently()
    {
        SoftLab lab;
        lab.rigid.fix(Plane{});
        const SoftId cloth = lab.softs.add(SoftLab::cloth({}, 1, 10));
        float highest = 0.0f;
        lab.run(0.5f, [&] { highest = std::max(highest, lab.bounds(cloth).max.y); });
        VERIFY_NEAR(highest, 0.005, 0.001);
    }

    void aHeavyBallLandsSoftlyThroughClothOnAFloor()
    {
        SoftLab lab;
        lab.rigid.fix(Plane{});
        lab.softs.add(SoftLab::cloth({0.005f * kY}, 3, 14));
        const BodyId ball =
            lab.rigid.add(Sphere{0.15f}, {{0.03f, 0.5f, 0.06f}}, {.mass = 200}, {0.5f, -3, 0}, 8.0f * kZ);
        float rising = 0;
        lab.run(1, [&] { rising = std::max(rising, lab.rigid[ball].velocity.y); });
        VERIFY_NEAR(rising, 0, 0.5);
        VERIFY_NEAR(lab.rigid.position(ball).y, 0.16, 0.003);
    }

    void itDoesNotPassThroughItselfOrOtherCloth()
    {
        for (const auto& [n, tilt] : {std::pair{20u, 87.0f}, {16u, 80.0f}}) {
            SoftLab lab;
            lab.rigid.fix(Plane{});
            const SoftId heap = lab.softs.add(SoftLab::cloth({0.7f * kY, turn(tilt, kX)}, 1, n));
            const SoftId cover = lab.softs.add(SoftLab::cloth({1.5f * kY, turn(30, kY)}, 1.5f, 20));
            lab.run(3);
            QVERIFY(lab.bounds(heap).size().z < 0.9f);
            QVERIFY(lab.bounds(cover).max.y > lab.bounds(heap).max.y);
            QCOMPARE(crossings(lab.softs.state(heap), lab.softs.state(heap)), 0);
            QCOMPARE(crossings(lab.softs.state(heap), lab.softs.state(cover)), 0);
            QVERIFY(lab.topSpeed(heap) < 0.1f);
        }
    }

    void aHammockHoldsWhatFallsIntoIt()
    {
        const std::array<std::pair<Geometry, float>, 3> loads{
            {{Box{Vec3(0.4f)}, 20}, {Box{Vec3(0.4f)}, 300}, {Sphere{0.02f}, 0.5f}}};
        for (const auto& [geometry, mass] : loads) {
            SoftLab lab;
            addHammock(lab, 20);
            const BodyId load = lab.rigid.add(geometry, {{0.02f, 2.7f, 0.01f}, turn(10, kZ)}, {.mass = mass});
            const double energy = lab.energy();
            double most = energy;
            lab.run(4, [&] { most = std::max(most, lab.energy()); });
            VERIFY_NEAR(lab.rigid.position(load).y, mass < 100 ? 1.9 : 1.6, 0.3); // the heaviest stretches the corners
            VERIFY_NEAR(most, energy, 0.02 * mass * kGravity);
            VERIFY_NEAR(lab.rigid.speed(load), 0, 1); // it arrived at over 3 m/s
        }
    }

    void aBlowKeepsMomentum()
    {
        SoftLab lab(0);
        lab.surroundings.airDensity = 0;
        const SoftId cloth = lab.softs.add(SoftLab::cloth({}, 1, 11));
        const BodyId shot = lab.rigid.add(Sphere{0.1f}, {0.3f * kY}, {.mass = 1}, -3.0f * kY);
        lab.run(0.5f);
        Vec3 momentum = lab.rigid[shot].velocity;
        const std::vector<Vec3> velocities = lab.softs.state(cloth).velocities;
        const auto share = [](int i) { return i == 0 || i == 10 ? 0.05f : 0.1f; };
        for (int i = 0; i < 121; ++i) {
            momentum += share(i % 11) * share(i / 11) * velocities[i];
        }
        VERIFY_NEAR(momentum, -3.0f * kY, 0.06);
        QVERIFY(lab.rigid.speed(shot) < 2.0f);
    }

    void aSlowPullTakesTheDishesAndAQuickOneLeavesThem()
    {
        for (const float speed : {0.2f, 8.0f}) {
            SoftLab lab;
            lab.rigid.material.friction = 0.3f;
            lab.rigid.fix(Plane{});
            const BodyId bar = lab.rigid.add(Sphere{0.01f}, {{0, 0.1f, -0.6f}}, {.type = BodyType::Kinematic});
            const BodyId dish = lab.rigid.add(Cylinder{0.12f, 0.04f}, {0.031f * kY}, {.mass = 1});
            SoftDef def = SoftLab::cloth({0.005f * kY}, 1, 25, {.mass = 0.2f, .friction = 0.3f});
            for (int x = 0; x < 25; ++x) {
                lab.pin(def, x, bar);
            }
            lab.softs.add(def);
            lab.run(0.5f);
            VERIFY_NEAR(lab.rigid.position(dish), 0.03f * kY, 0.002);
            lab.rigid.world.setVelocity(bar, -speed * kZ, {});
            lab.run(1);
            VERIFY_NEAR(lab.rigid.position(dish).z, speed < 1 ? -0.193 : -0.02, speed < 1 ? 0.01 : 0.03);
        }
    }

    void aSailPullsACartWithThePlatesDrag()
    {
        SoftLab lab;
        lab.rigid.material.friction = 0;
        lab.rigid.fix(Plane{});
        const BodyId cart = lab.rigid.add(Box{{2, 0.2f, 3}}, {0.1f * kY}, {.mass = 200});
        SoftDef def = SoftLab::cloth({1.5f * kY, turn(90, kX)}, 2, 12);
        for (int x = 0; x < 12; ++x) {
            lab.pin(def, x, cart);
            lab.pin(def, 132 + x, cart);
        }
        lab.softs.add(def);
        lab.blow(8.0f * kZ);
        lab.run(2);
        // m dv/dt = k (8 − v)², with k = ½ × 1.2 × 1.2 × 4.
        VERIFY_NEAR(lab.rigid[cart].velocity, (8 - 1 / (0.125f + 2 * 2.88f / 201)) * kZ, 0.05);
    }

    void liftTurnsAGlidingSheetAside()
    {
        for (const float lift : {0.0f, 1.2f}) {
            SoftLab lab(0);
            const SoftId sheet =
                lab.softs.add(SoftLab::cloth({Vec3(0), turn(-30, kZ)}, 1, 6, {.mass = 500, .lift = lift}));
            lab.blow(10.0f * kX);
            lab.run(0.1f);
            VERIFY_NEAR(lab.softs.state(sheet).velocities[14].y, 0.1 / 500 * 0.6 * lift * 100 * 0.5 * std::cos(kPi / 6),
                        2e-4);
        }
    }

    void itTearsAboveItsStrainAndWhereItIsCut()
    {
        for (const float mass : {1.0f, 100.0f}) {
            SoftLab lab;
            const SoftId cloth = addHammock(lab, 16, {.stiffness = 20000, .tearStrain = 0.15f});
            const BodyId load = lab.rigid.add(Sphere{0.2f}, {2.3f * kY}, {.mass = mass});
            lab.run(1.5f);
            QCOMPARE(lab.softs.state(cloth).torn, mass > 10);
            QCOMPARE(lab.rigid.position(load).y<0, mass> 10);
            lab.softs.cut({Vec3(0, -50, -50), Vec3(0, -50, 50), Vec3(0, 50, 0)});
            lab.run(1.5f);
            QVERIFY(lab.rigid.position(load).y < 0);
        }
    }

    void airKeepsABallRound()
    {
        for (const std::optional<float> pressure : {std::optional<float>(), std::optional(2000.0f)}) {
            SoftLab lab;
            lab.surroundings.airDensity = 0;
            lab.rigid.fix(Plane{});
            const SoftId soft = lab.softs.add(ball(0.3f, kY, {.mass = 0.5f, .bending = 0, .pressure = pressure}));
            lab.run(0.3f);
            VERIFY_NEAR(lab.bounds(soft).center().y, 1 - 0.5 * kGravity * 0.09, 0.03);
            lab.run(3);
            const float height = lab.bounds(soft).size().y;
            QVERIFY(pressure ? std::abs(height - 0.6f) < 0.02f : height < 0.4f);
        }
    }

    void pressureStretchesASkinByLaplacesLaw()
    {
        SoftLab lab(0);
        const SoftId soft = lab.softs.add(ball(0.3f, Vec3(0), {.mass = 0.5f, .stiffness = 20000, .pressure = 10000}));
        const float before = glm::length(lab.bounds(soft).size());
        lab.run(1);
        // A triangular net of stiffness K swells by a tension of 1.5 K × strain, which is p r ÷ 2. The gas loses
        // 3 × 111 kPa per strain.
        VERIFY_NEAR(glm::length(lab.bounds(soft).size()) / before - 1, 10000 / (3 * 20000 / 0.3 + 334000), 0.004);
    }

    void aHandLiftsItByAPoint()
    {
        SoftLab lab;
        const SoftId cloth = lab.softs.add(SoftLab::cloth({}, 1, 15));
        lab.softs.grab(cloth, 0, {1, 2, 0});
        lab.run(2);
        VERIFY_NEAR(lab.softs.state(cloth).positions[0], Vec3(1, 2, 0), 0.02);
        QVERIFY(lab.bounds(cloth).min.y > 2 - 2.05f);
        lab.softs.release();
        lab.run(1);
        QVERIFY(lab.bounds(cloth).max.y < 0.5f);
    }

    void aFaultLeavesItAtRestAndSparesTheBodies()
    {
        SoftLab lab;
        const BodyId load = lab.rigid.add(Sphere{0.1f}, {-kY});
        const SoftId rope = lab.tie(SoftLab::rope({Vec3(0), -kY}, 5, 1), {}, load);
        lab.blow(Vec3(std::nanf("")));
        lab.run(0.1f);
        QCOMPARE(lab.failures, 6);
        VERIFY_NEAR(lab.bounds(rope).min, -kY, 1e-6);
        VERIFY_NEAR(lab.rigid[load].velocity, -0.1f * kGravity * kY, 1e-4);
        QVERIFY(!lab.softs.add({{{Vec3(0), kX, kY}, {{0, 1, 3}}}}));
    }

    void threadsInstructionSetsAndCopiesDoNotChangeABit()
    {
        SoftLab lab;
        lab.rigid.fix(Sphere{0.8f}, {1.15f * kY});
        addHammock(lab, 70);
        lab.softs.add(SoftLab::cloth({2.2f * kY, turn(20, kX)}, 0.5f, 12));
        lab.rigid.add(Box{Vec3(0.3f)}, {{0.5f, 2.2f, 0}}, {.mass = 10});
        for (const float x : {5.0f, 7.0f, 9.0f}) {
            lab.tie(SoftLab::rope({x * kX, x * kX + kZ}, 12, 1), {}, lab.rigid.add(Sphere{0.1f}, {x * kX + kZ}));
        }
        lab.run(0.2f);
        const auto hashAfter = [&](int steps, int threads) {
            Jobs jobs(threads);
            World world = lab.rigid.world;
            SoftWorld softs = lab.softs;
            for (int i = 0; i < steps; ++i) {
                softs.step(world, {}, kStep, jobs);
                world.step(kStep, jobs);
            }
            Hasher hasher;
            world.addTo(hasher);
            softs.addTo(hasher);
            return hasher.value();
        };
        const std::uint64_t expected = hashAfter(6, 1);
        QVERIFY(hashAfter(5, 1) != expected);
        QCOMPARE(hashAfter(6, 2), expected);
        QCOMPARE(hashAfter(6, 5), expected);
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            QVERIFY2(hashAfter(6, 1) == expected, hwy::TargetName(target));
        }
        lab.run(2 * kStep);
        QCOMPARE(hashAfter(4, 1), expected);
    }

    void aFastBallSharesItsMomentumWithALooseSheet()
    {
        SoftLab lab(0);
        lab.surroundings.airDensity = 0.0f;
        const SoftId sheet = lab.softs.add(SoftLab::cloth({}, 2, 15, {.mass = 0.1f}));
        const BodyId ball = lab.rigid.add(Sphere{0.2f}, {0.3f * kY}, {.mass = 1}, -25.0f * kY);
        lab.run(0.3f);
        const std::vector<Vec3> velocities = lab.softs.state(sheet).velocities;
        float momentum = lab.rigid[ball].velocity.y;
        for (const Vec3 velocity : velocities) {
            momentum += 0.1f * velocity.y / static_cast<float>(velocities.size());
        }
        VERIFY_NEAR(momentum, -25, 0.75);
    }

    void aBoxThatLandsOnLayersOfClothIsNotThrownBack()
    {
        SoftLab lab;
        lab.rigid.fix(Plane{});
        for (const float height : {0.006f, 0.018f}) {
            lab.softs.add(SoftLab::cloth({height * kY}, 1, 10, {.mass = 0.3f}));
        }
        const BodyId box = lab.rigid.add(Box{Vec3(0.3f)}, {0.6f * kY}, {.mass = 30});
        lab.run(0.6f, [&] { QVERIFY(lab.rigid[box].velocity.y < 0.25f * 2.8f); });
    }

    void sheetsKeepTheirOrderUnderABoxThatFallsOnThem()
    {
        SoftLab lab;
        lab.rigid.fix(Plane{});
        lab.softs.add(SoftLab::cloth({0.006f * kY}, 1, 12, {.mass = 0.2f}));
        const SoftId middle = lab.softs.add(SoftLab::cloth({0.02f * kY}, 0.8f, 11, {.mass = 0.2f}));
        lab.softs.add(SoftLab::cloth({0.04f * kY}, 0.6f, 9, {.mass = 0.2f}));
        lab.rigid.add(Box{{0.3f, 0.2f, 0.3f}}, {0.15f * kY}, {.mass = 2});
        lab.run(1.5f);
        // Each is 1 cm thick.
        VERIFY_NEAR(lab.bounds(middle).min.y, 0.015, 0.003);
        VERIFY_NEAR(lab.bounds(middle).max.y, 0.015, 0.003);
    }

    void aBoxHoldsOnCoarseClothBelowTheAngleOfFriction()
    {
        for (const float mass : {1.0f, 20.0f}) {
            SoftLab lab;
            const Pose slope{{}, turn(-20, kZ)};
            lab.rigid.fix(Plane{}, slope);
            lab.softs.add(SoftLab::cloth(slope * Pose{0.005f * kY}, 2, 12));
            const BodyId box = lab.rigid.add(Box{{0.4f, 0.2f, 0.4f}}, slope * Pose{0.11f * kY}, {.mass = mass});
            lab.run(0.3f);
            const Vec3 start = lab.rigid.position(box);
            lab.run(1);
            VERIFY_NEAR(lab.rigid.position(box), start, 0.005);
        }
    }
};

TUMBLE_TEST(ClothTest)
#include "cloth_test.moc"
