#include "physics/collision/approach.h"
#include "tests/physics/lab.h"

using namespace tumble;
using namespace tumble::test;

/// Every pairing of shapes, against a search over directions that shares nothing with them but the support points.
class SeparationTest : public QObject {
    Q_OBJECT

    static float gapAlong(const Placed& a, const Placed& b, Vec3 direction)
    {
        return glm::dot(direction, b.support(-direction) - a.support(direction));
    }

    /// The signed distance is the widest gap along any direction.
    static float widestGap(const Placed& a, const Placed& b)
    {
        Dice dice(1);
        Vec3 best = kY;
        float widest = -kInfinity;
        for (int i = 0; i < 4000; ++i) {
            const Vec3 direction =
                i < 1500 ? dice.direction() : glm::normalize(best + dice.within(0.2f * std::pow(0.998f, i - 1500)));
            if (const float gap = gapAlong(a, b, direction); gap > widest) {
                widest = gap;
                best = direction;
            }
        }
        return widest;
    }

    static float distanceOf(Vec3 point, const Placed& shape, float size)
    {
        const ShapePtr dot = shapeOf(Sphere{size});
        return widestGap(Placed(*dot, {point}), shape) + size;
    }

    static void check(const Placed& a, const Placed& b, float size)
    {
        // The answer is a gap that really exists, and the search finds none wider.
        const Separation general = separateByGjk(a, b);
        VERIFY_NEAR(general.distance, gapAlong(a, b, general.normal), 1e-4 * size);
        QVERIFY(general.distance > widestGap(a, b) - 0.002f * size);

        const Separation quick = separate(a, b);
        VERIFY_NEAR(quick.distance, gapAlong(a, b, quick.normal), 1e-4 * size);
        if (general.distance < 0) {
            VERIFY_NEAR(quick.distance, general.distance, 0.005 * size);
        }
        if (general.distance < -0.1f * size || general.distance > 0.05f * size || quick.cornerToCorner) {
            return;
        }
        Patch patch;
        findPatch(a, b, quick, 0.1f * size, patch);
        QVERIFY(patch.count >= 1 && patch.count <= 4);
        VERIFY_NEAR(patch.leastGap(), general.distance, 0.03 * size);
        for (int i = 0; i < patch.count; ++i) {
            QVERIFY(distanceOf(patch.points[i].onA, a, size) < 0.02f * size);
            QVERIFY(distanceOf(patch.points[i].onA + patch.points[i].gap * patch.normal, b, size) < 0.02f * size);
        }
    }

private slots:
    void everyPairMatchesABruteForceSearch_data()
    {
        QTest::addColumn<float>("size");
        QTest::newRow("1 cm") << 0.01f;
        QTest::newRow("1 m") << 1.0f;
        QTest::newRow("100 m") << 100.0f;
    }

    void everyPairMatchesABruteForceSearch()
    {
        QFETCH(float, size);
        Dice dice(static_cast<unsigned>(1000 * size));
        std::vector<ShapePtr> shapes = convexShapes(size);
        shapes.push_back(shapeOf(terrain(size, 1)));
        for (std::size_t i = 0; i + 1 < shapes.size(); ++i) {
            for (std::size_t j = i; j < shapes.size(); ++j) {
                for (int trial = 0; trial < 10 && !QTest::currentTestFailed(); ++trial) {
                    // Unturned shapes have the parallel faces and edges that are hardest to get right.
                    const Placed a(*shapes[i], {Vec3(0), trial < 2 ? kNoRotation : dice.rotation()});
                    Placed b(*shapes[j], {dice.within(0.8f * size), trial < 3 ? kNoRotation : dice.rotation()});
                    b = b.kind == ShapeKind::Mesh ? b.triangle(0) : b;
                    if (trial % 2 == 1) {
                        const Separation apart = separateByGjk(a, b);
                        b = b.moved(apart.normal * (dice.between(-0.01f, 0.005f) * size - apart.distance));
                    }
                    check(a, b, size);
                    QVERIFY2(!QTest::currentTestFailed(),
                             qPrintable(QString("shapes %1 and %2, trial %3").arg(i).arg(j).arg(trial)));
                }
            }
        }
    }

    void supportPointsSatisfyTheEquationsOfTheirShapes()
    {
        const ShapePtr cylinder = shapeOf(Cylinder{2, 6});
        const ShapePtr cone = shapeOf(Cone{2, 6});
        const ShapePtr egg = shapeOf(Sphere{1}, scaling({1, -2, 3}));
        Dice dice(3);
        for (int i = 0; i < 100; ++i) {
            const Vec3 d = dice.direction();
            const auto reach = [&](const ShapePtr& shape) { return glm::dot(d, Placed(*shape, {}).support(d)); };
            const float rim = 2 * std::hypot(d.x, d.z);
            VERIFY_NEAR(reach(cylinder), rim + 3 * std::abs(d.y), 1e-5);
            VERIFY_NEAR(reach(cone), std::max(rim - 3 * d.y, 3 * d.y), 1e-5);
            VERIFY_NEAR(reach(egg), glm::length(d * Vec3(1, 2, 3)), 1e-5);
        }
    }

    void theBroadPhaseMissesNoOverlap()
    {
        Dice dice(5);
        Lab lab(0);
        std::vector<std::pair<BodyId, float>> balls;
        for (int i = 0; i < 400; ++i) {
            const float radius = i % 50 == 0 ? 3.0f : dice.between(0.1f, 0.6f);
            const bool sensor = i % 2 == 0;
            const BodyType type = sensor && i % 3 == 0 ? BodyType::Static : BodyType::Kinematic;
            const ColliderDef collider{.shape = shapeOf(Sphere{radius}), .sensor = sensor};
            balls.emplace_back(lab.world.addBody({{dice.within(5)}, dice.within(4), {}, {.type = type}, {collider}}),
                               radius);
        }
        for (int step = 0; step < 40; ++step) {
            std::size_t expected = 0;
            for (std::size_t i = 0; i < balls.size(); i += 2) {
                for (std::size_t j = 1; j < balls.size(); j += 2) {
                    const float apart = glm::distance(lab.position(balls[i].first), lab.position(balls[j].first));
                    expected += apart < balls[i].second + balls[j].second ? 1 : 0;
                }
            }
            lab.run(kStep);
            QVERIFY(expected > 50);
            QCOMPARE(lab.world.sensorOverlaps().size(), expected);
        }
    }
};

TUMBLE_TEST(SeparationTest)
#include "separation_test.moc"
