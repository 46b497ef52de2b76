#include "tests/physics/lab.h"

using namespace tumble;
using namespace tumble::test;

class QueryTest : public QObject {
    Q_OBJECT

private slots:
    void raysMeetEachShapeWhereItsEquationSays()
    {
        const std::vector<std::tuple<Geometry, float, Vec3>> cases{{Sphere{0.5f}, 0.4f, {0.6f, 0.8f, 0}},
                                                                   {Box{}, 0.5f, kY},
                                                                   {Capsule{0.5f, 1}, 0.9f, {0.6f, 0.8f, 0}},
                                                                   {Cylinder{}, 0.5f, kY},
                                                                   {Cone{1, 1}, 0.2f, glm::normalize(Vec3(1, 1, 0))},
                                                                   {Plane{}, 0, kY},
                                                                   {terrain(4, 8), 0, kY}};
        const Pose frame{{3, -2, 1}, turn(50, glm::normalize(Vec3(1, 2, 3)))};
        for (const auto& [geometry, height, normal] : cases) {
            Lab lab;
            const BodyId body = lab.fix(geometry, frame);
            for (int steps = 0; steps < 2; ++steps, lab.run(kStep)) {
                const Hit hit =
                    lab.world.castRay(frame.toWorld({0.3f, 5, 0}), frame.rotation * -kY, kInfinity).value_or(Hit{});
                QCOMPARE(hit.body, body);
                VERIFY_NEAR(hit.position, frame.toWorld({0.3f, height, 0}), 1e-4);
                VERIFY_NEAR(hit.normal, frame.rotation * normal, 1e-4);
                QVERIFY(!lab.world.castRay(frame.toWorld({0.3f, 5, 0}), frame.rotation * -kY, 4.99f - height));
                QVERIFY(!lab.world.castRay(frame.toWorld({0.3f, 5, 0}), frame.rotation * kY, kInfinity));
            }
        }
    }

    void aCastOfATinyBallAgreesWithARay()
    {
        Dice dice(12);
        Lab lab;
        for (const ShapePtr& shape : convexShapes(1)) {
            lab.add(shape, {dice.within(1.5f), dice.rotation()}, {.type = BodyType::Static});
        }
        lab.fix(boxMesh(Vec3(1)), {dice.within(1.5f), dice.rotation()});
        lab.run(kStep);
        const ShapePtr ball = shapeOf(Sphere{0.001f});
        int hits = 0;
        for (int i = 0; i < 400; ++i) {
            const Vec3 origin = 5.0f * dice.direction();
            const Vec3 direction = glm::normalize(dice.within(1) - origin);
            const std::optional<Hit> ray = lab.world.castRay(origin, direction, 10);
            if (ray && glm::dot(ray->normal, direction) < -0.3f) {
                ++hits;
                const Hit cast = lab.world.castShape(*ball, {origin}, direction, 10).value_or(Hit{});
                QVERIFY(cast.body && cast.distance < ray->distance);
                QVERIFY(cast.body != ray->body || cast.distance > ray->distance - 0.01f);
            }
        }
        QVERIFY(hits > 100);
    }

    void anOverlapListsDepthsAndHonoursTheFilter()
    {
        Lab lab;
        const BodyId floor = lab.fix(Plane{});
        lab.fix(Box{}, {{5, 0.5f, 0}});
        const BodyId ball =
            lab.world.addBody({.pose = {{0.9f, 0.3f, 0}}, .colliders = {{.shape = shapeOf(Sphere{}), .filter = {2}}}});
        const ShapePtr probe = shapeOf(Box{});
        const std::vector<Hit> hits = lab.world.overlap(*probe, {0.3f * kY});
        QCOMPARE(hits.size(), 2U);
        for (const Hit& hit : hits) {
            VERIFY_NEAR(hit.distance, hit.body == floor ? -0.2 : -0.1, 1e-5);
            VERIFY_NEAR(hit.normal, hit.body == floor ? kY : -kX, 1e-5);
        }
        const std::vector<Hit> filtered = lab.world.overlap(*probe, {0.3f * kY}, {1, 2});
        QVERIFY(filtered.size() == 1 && filtered[0].body == ball);
    }
};

TUMBLE_TEST(QueryTest)
#include "query_test.moc"
