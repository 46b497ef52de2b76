#include "tests/physics/lab.h"

using namespace tumble;
using namespace tumble::test;

class ContactTest : public QObject {
    Q_OBJECT

    /// The speed after two seconds on a slope that falls toward -x.
    static float speedOnSlope(const Geometry& ground, float thickness, float degrees, const Geometry& item,
                              float height, Quat rotation = kNoRotation)
    {
        Lab lab(kGravity, false);
        const Pose slope{{}, turn(degrees, kZ)};
        lab.fix(ground, slope * Pose{-0.5f * thickness * kY});
        const BodyId body = lab.add(item, slope * Pose{height * kY, rotation});
        lab.run(2);
        return lab.speed(body);
    }

    static void addSizes()
    {
        QTest::addColumn<float>("size");
        QTest::newRow("1 cm") << 0.01f;
        QTest::newRow("1 m") << 1.0f;
        QTest::newRow("100 m") << 100.0f;
    }

private slots:
    void roundThingsRollAsTheTextbookSays_data() { addSizes(); }
    void roundThingsRollAsTheTextbookSays()
    {
        QFETCH(float, size);
        const float radius = size / 2;
        const float sliding = 2 * kGravity * std::sin(glm::radians(20.0f));
        const float side = 30 + 4 * size;
        for (const auto& [ground, thickness] :
             std::vector<std::pair<Geometry, float>>{{Plane{}, 0}, {Box{{side, 1, side}}, 1}, {terrain(side, 31), 0}}) {
            VERIFY_NEAR(speedOnSlope(ground, thickness, 20, Sphere{radius}, radius), sliding * 5 / 7, 0.005);
            VERIFY_NEAR(speedOnSlope(ground, thickness, 20, Cylinder{radius, size}, radius, turn(90, kX)),
                        sliding * 2 / 3, 0.01);
        }
    }

    void frictionHoldsUpToItsAngleAndThenSlides_data() { addSizes(); }
    void frictionHoldsUpToItsAngleAndThenSlides()
    {
        QFETCH(float, size);
        const Box block{size * Vec3(1, 0.2f, 1)};
        VERIFY_NEAR(speedOnSlope(Plane{}, 0, 30.5f, block, 0.1f * size), 0, 1e-4);
        const float angle = glm::radians(35.0f);
        VERIFY_NEAR(speedOnSlope(Plane{}, 0, 35, block, 0.1f * size),
                    2 * kGravity * (std::sin(angle) - 0.6f * std::cos(angle)), 0.005);
    }

    void aSlideStopsAfterTheSameDistanceInAnyDirection()
    {
        for (const float heading : {0.0f, 20.0f, 45.0f}) {
            Lab lab;
            lab.fix(Plane{});
            const Vec3 direction = turn(heading, kY) * kX;
            const BodyId puck = lab.add(Box{{1, 0.2f, 1}}, {0.1f * kY}, {}, 5.0f * direction);
            lab.run(2);
            VERIFY_NEAR(lab.position(puck), 0.1f * kY + direction * 25.0f / (2 * 0.6f * kGravity), 0.01);
        }
    }

    void rollingResistanceSlowsABallEvenly()
    {
        Lab lab;
        lab.material.rollingResistance = 0.05f;
        lab.fix(Plane{});
        const BodyId ball = lab.add(Sphere{0.2f}, {0.2f * kY}, {}, 2.0f * kX, -10.0f * kZ);
        lab.run(2);
        VERIFY_NEAR(lab.speed(ball), 2 - 2 * 0.05 * kGravity * 5 / 7, 0.005);
        lab.run(5);
        QVERIFY(lab[ball].asleep);
    }

    void thingsThatRockGoOnRockingAndGainNoEnergy()
    {
        const ShapePtr ball = shapeOf(Sphere{});
        const std::vector<std::vector<ColliderDef>> rockers{
            {{shapeOf(Sphere{}, scaling({1, 0.6f, 1})), {-0.2f * kY}}},
            {{ball}, {shapeOf(Sphere{0.1f}), {-0.3f * kY}, {.density = 1e5f}}}};
        for (const std::vector<ColliderDef>& parts : rockers) {
            Lab lab;
            lab.fix(Plane{});
            const BodyId body = lab.world.addBody({.pose = {0.5f * kY}, .colliders = parts});
            lab.run(2);
            const double resting = lab.energy();
            lab.world.setVelocity(body, -lab[body].centerOfMass.y * kX, kZ);
            const double given = lab.energy() - resting;
            lab.run(10);
            VERIFY_NEAR((lab.energy() - resting) / given, 0.7, 0.3);
        }
    }

    void aTowerStands_data() { addSizes(); }
    void aTowerStands()
    {
        QFETCH(float, size);
        Lab lab(kGravity, false);
        lab.fix(Plane{});
        BodyId top;
        for (int i = 0; i < 25; ++i) {
            top = lab.add(Box{Vec3(size)}, {(static_cast<float>(i) + 0.5f) * size * kY});
        }
        lab.run(10);
        VERIFY_NEAR(lab.position(top), 24.5f * size * kY, 0.01 * size);
    }

    /// The substeps double in jumps, so some height always falls just below one.
    void noHeightOfTowerBuckles()
    {
        for (int count = 10; count <= 20; ++count) {
            Lab lab(kGravity, false);
            lab.fix(Plane{});
            BodyId top;
            for (int i = 0; i < count; ++i) {
                top = lab.add(Box{Vec3(3.0f)}, {(static_cast<float>(i) + 0.5f) * 3.0f * kY});
            }
            const Vec3 built = lab.position(top);
            lab.run(30);
            VERIFY_NEAR(lab.position(top), built, 0.03);
        }
    }

    void aLightBoxCarriesAHeavyOne()
    {
        for (const float ratio : {30.0f, 500.0f, 2000.0f, 10000.0f}) {
            Lab lab(kGravity, false);
            lab.fix(Plane{});
            lab.add(Box{}, {0.5f * kY}, {.mass = 1});
            const BodyId heavy = lab.add(Box{}, {1.5f * kY}, {.mass = ratio});
            lab.run(5);
            VERIFY_NEAR(lab.position(heavy), 1.5f * kY, 0.003);
        }
    }

    void theFloorReportsTheWeightOnIt()
    {
        Lab lab(kGravity, false);
        lab.fix(Plane{});
        lab.add(Box{}, {0.5f * kY}, {.mass = 7});
        lab.run(2);
        float impulse = 0;
        for (const ContactPoint& point : lab.world.contactPoints()) {
            impulse += point.impulse;
            VERIFY_NEAR(point.position.y, -point.depth, 1e-4);
        }
        QCOMPARE(lab.world.statistics().contacts, 4);
        VERIFY_NEAR(impulse / kStep, 7 * kGravity, 0.05);
    }

    void everyShapeComesToRestOnEveryGround_data() { addSizes(); }
    void everyShapeComesToRestOnEveryGround()
    {
        QFETCH(float, size);
        const float wide = 30 * size;
        const std::vector<std::pair<Geometry, float>> grounds{
            {Plane{}, 0},
            {Box{{wide, size, wide}}, size},
            {Cylinder{wide, size}, size},
            {Hull{boxMesh({wide, size, wide}).triangles->vertices}, size},
            {terrain(wide, 50), 0}};
        Dice dice(2);
        for (const auto& [ground, thickness] : grounds) {
            for (const ShapePtr& shape : convexShapes(size)) {
                Lab lab(kGravity * std::max(size, 1.0f));
                lab.material.rollingResistance = 0.05f;
                lab.fix(ground, {-0.5f * thickness * kY});
                const BodyId body = lab.add(shape, {size * kY, dice.rotation()});
                lab.run(20);
                QVERIFY2(lab[body].asleep,
                         qPrintable(
                             QString("volume %1 on ground %2").arg(massProperties(*shape).volume).arg(ground.index())));
                const Pose lifted{lab.position(body) + size * kY, lab[body].pose.rotation};
                lab.world.removeBody(body);
                VERIFY_NEAR(lab.world.castShape(*shape, lifted, -kY, wide).value_or(Hit{}).distance, size,
                            0.004 * size);
            }
        }
    }

    void aMixedHeapSettlesWithoutSinkingIn_data() { addSizes(); }
    void aMixedHeapSettlesWithoutSinkingIn()
    {
        QFETCH(float, size);
        Lab lab(kGravity * std::max(size, 1.0f));
        lab.material.rollingResistance = 0.05f;
        lab.fix(terrain(12 * size, 24, [size](float x, float z) { return 0.25f * (x * x + z * z) / size; }));
        Dice dice(4);
        const std::vector<ShapePtr> shapes = convexShapes(size);
        for (int i = 0; i < 24; ++i) {
            lab.add(shapes[i % shapes.size()],
                    {1.3f * size * Vec3(i & 1, 1 + (i >> 2), (i >> 1) & 1), dice.rotation()});
        }
        lab.run(12);
        QCOMPARE(lab.world.statistics().awakeBodies, 0);
        VERIFY_NEAR(lab.world.statistics().maxPenetration, 0, 0.004 * size);
    }

    void nothingCatchesOnSeamsOrInnerEdges()
    {
        const std::vector<Geometry> items{Box{Vec3(0.5f)}, Box{{1, 0.5f, 1}}, Sphere{0.25f}, Cylinder{0.3f, 0.5f},
                                          Capsule{0.1f, 0.3f}};
        for (const bool tiled : {true, false}) {
            for (const Geometry& item : items) {
                for (const float push : {0.05f, 1.0f}) {
                    Lab lab;
                    lab.material.friction = 0;
                    for (int i = 0; i < (tiled ? 20 : 1); ++i) {
                        tiled ? lab.fix(Box{}, {{i, -0.5f, 0}}) : lab.fix(terrain(40, 160));
                    }
                    const BodyId body = lab.add(item, {0.25f * kY}, {.lockRotation = glm::bvec3(item.index() == 2)});
                    lab.world.setSettings({.gravity = {push, -kGravity, 0}});
                    float hop = 0;
                    lab.run(6, [&] { hop = std::max(hop, lab.position(body).y - 0.25f); });
                    VERIFY_NEAR(lab[body].velocity, 6 * push * kX, 0.02 * std::sqrt(push));
                    VERIFY_NEAR(hop, 0, 2e-4);
                }
            }
        }
    }

    void aRealEdgeOfAMeshHoldsAPlank()
    {
        Lab lab;
        lab.fix(terrain(4, 8, [](float x, float /*z*/) { return -std::abs(x); }));
        lab.fix(boxMesh(Vec3(1)), {{3, -0.5f, 0}});
        const BodyId plank = lab.add(Box{{3.4f, 0.1f, 0.6f}}, {{1.3f, 0.3f, 0}});
        lab.run(3);
        QVERIFY(lab[plank].asleep);
        VERIFY_NEAR(lab.position(plank), Vec3(1.3f, 0.05f, 0), 0.002);
    }

    void aKinematicPlatformCarriesItsLoad()
    {
        Lab lab;
        const BodyId platform = lab.add(Box{{6, 0.2f, 6}}, {-0.1f * kY}, {.type = BodyType::Kinematic});
        const BodyId crate = lab.add(Box{}, {{1.5f, 0.5f, 0}});
        lab.run(1);
        QVERIFY(lab[crate].asleep);
        lab.world.setVelocity(platform, {0.3f, 0.2f, 0}, 0.5f * kY);
        lab.run(1);
        const Vec3 seat = lab[platform].pose.toLocal(lab.position(crate));
        lab.run(5);
        VERIFY_NEAR(lab.position(platform), Vec3(1.8f, 1.1f, 0), 1e-4);
        VERIFY_NEAR(lab[platform].pose.toLocal(lab.position(crate)), seat, 0.005);
        VERIFY_NEAR(seat.y, 0.6, 0.001);
    }

    void anOverlappingStartSeparatesGently()
    {
        Lab lab;
        lab.fix(Plane{});
        std::vector<BodyId> crowd;
        crowd.reserve(10);
        for (int i = 0; i < 10; ++i) {
            crowd.push_back(lab.add(Box{}, {{0.01f * static_cast<float>(i), 0.3f, 0}}));
        }
        float fastest = 0;
        lab.run(15, [&] {
            std::for_each(crowd.begin(), crowd.end(), [&](BodyId b) { fastest = std::max(fastest, lab.speed(b)); });
        });
        QVERIFY(fastest < 2);
        VERIFY_NEAR(lab.world.statistics().maxPenetration, 0, 0.005);
    }
};

TUMBLE_TEST(ContactTest)
#include "contact_test.moc"
