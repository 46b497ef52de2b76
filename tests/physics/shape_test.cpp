#include "tests/physics/lab.h"

using namespace tumble;
using namespace tumble::test;

class ShapeTest : public QObject {
    Q_OBJECT

    static void compare(const ShapePtr& shape, float volume, Vec3 center, Vec3 inertiaPerMass)
    {
        const MassProperties mass = massProperties(*shape);
        VERIFY_NEAR(mass.volume, volume, 1e-5 * volume);
        VERIFY_NEAR(mass.center, center, 1e-5);
        for (int axis = 0; axis < 3; ++axis) {
            VERIFY_NEAR(mass.inertia[axis] / volume, scaling(inertiaPerMass)[axis], 2e-5);
        }
    }

private slots:
    void roundSolidsHaveTheirTextbookInertia()
    {
        compare(shapeOf(Sphere{2}), 4 * kPi * 8 / 3, {}, Vec3(0.4f * 4));
        compare(shapeOf(Cylinder{1, 3}), 3 * kPi, {}, {(3 + 9) / 12.0f, 0.5f, (3 + 9) / 12.0f});
        const float cone = 3.0f / 20 + 3.0f / 80 * 16;
        compare(shapeOf(Cone{1, 4}), 4 * kPi / 3, {0, -1, 0}, {cone, 0.3f, cone});
        compare(shapeOf(Sphere{1}, scaling({1, -2, 3})), 8 * kPi, {}, Vec3(4 + 9, 1 + 9, 1 + 4) / 5.0f);
        compare(shapeOf(Cone{1, 4}, scaling({1, -1, 1})), 4 * kPi / 3, {0, 1, 0}, {cone, 0.3f, cone});
    }

    void aCapsuleIsTheSumOfItsSlices()
    {
        constexpr int kSlices = 30000;
        double volume = 0;
        double along = 0;
        double across = 0;
        for (int i = 0; i < kSlices; ++i) {
            const double y = 3.0 * (i + 0.5) / kSlices - 1.5;
            const double radiusSquared = 0.25 - std::pow(std::max(std::abs(y) - 1.0, 0.0), 2);
            const double slice = kPi * radiusSquared * 3.0 / kSlices;
            volume += slice;
            along += slice * radiusSquared / 2;
            across += slice * (radiusSquared / 4 + y * y);
        }
        compare(shapeOf(Capsule{0.5f, 2}), volume, {}, Vec3(across, along, across) / static_cast<float>(volume));
    }

    void boxesAgreeHoweverTheyAreGiven()
    {
        const Vec3 inertia = Vec3(4 + 9, 1 + 9, 1 + 4) / 12.0f;
        const Mesh mesh = boxMesh({1, 2, 3});
        compare(shapeOf(Box{{1, 2, 3}}), 6, {}, inertia);
        compare(shapeOf(Box{}, scaling({-1, 2, 3})), 6, {}, inertia);
        compare(shapeOf(Hull{mesh.triangles->vertices}), 6, {}, inertia);
        compare(shapeOf(mesh), 6, {}, inertia);
        compare(shapeOf(mesh, scaling({-1, 1, 1})), 6, {}, inertia);
    }

    void aHollowMeshWeighsItsWallsEvenWhenItCollidesAsAHull()
    {
        TriangleMesh shell = *boxMesh(Vec3(2)).triangles;
        const TriangleMesh hollow = *boxMesh(Vec3(1)).triangles;
        shell.vertices.insert(shell.vertices.end(), hollow.vertices.begin(), hollow.vertices.end());
        for (const auto& [a, b, c] : hollow.triangles) {
            shell.triangles.push_back({8 + c, 8 + b, 8 + a});
        }
        compare(shapeOf(Mesh{std::make_shared<const TriangleMesh>(shell), true}), 7, {}, Vec3((8 * 4 - 1) / 6.0f / 7));
    }

    void whatIsInsideTwoPartsOfAMeshIsWeighedOnce()
    {
        // Bars of 3 x 1 x 1 that cross make a plus of five cubes. A third part is buried in them, off their middle.
        TriangleMesh plus;
        for (const auto& [size, at] :
             {std::pair{Vec3(3, 1, 1), Vec3(0)}, {{1, 3, 1}, {}}, {Vec3(0.8f), {0.9f, 0, 0}}}) {
            const TriangleMesh part = *boxMesh(size).triangles;
            const auto first = static_cast<std::uint32_t>(plus.vertices.size());
            for (const Vec3& vertex : part.vertices) {
                plus.vertices.push_back(vertex + at + Vec3(10, 0, 0));
            }
            for (const auto& [a, b, c] : part.triangles) {
                plus.triangles.push_back({first + a, first + b, first + c});
            }
        }
        const Mesh mesh{std::make_shared<const TriangleMesh>(plus)};
        for (const float mirror : {1.0f, -1.0f}) {
            const MassProperties mass = massProperties(*shapeOf(mesh, scaling({mirror, 1, 1})));
            VERIFY_NEAR(mass.volume, 5, 1e-3);
            VERIFY_NEAR(mass.center, Vec3(10 * mirror, 0, 0), 1e-3);
            for (int axis = 0; axis < 3; ++axis) {
                VERIFY_NEAR(mass.inertia[axis], scaling(Vec3(2, 2, 4) + 5 / 6.0f)[axis], 2e-3);
            }
        }
    }

    void aCompoundFollowsTheParallelAxisTheorem()
    {
        Lab lab(0);
        const ShapePtr cube = shapeOf(Box{});
        const BodyId dumbbell = lab.world.addBody(
            {.colliders = {{cube, {{0, 0, 0}}, {.density = 3}}, {cube, {{4, 0, 0}}, {.density = 1}}}});
        VERIFY_NEAR(lab[dumbbell].mass, 4, 1e-5);
        VERIFY_NEAR(lab[dumbbell].centerOfMass, kX, 1e-5);
        lab.world.applyImpulse(dumbbell, kY, {4, 0, 0});
        VERIFY_NEAR(lab[dumbbell].angularVelocity, kZ * 3.0f / (4 / 6.0f + 3 * 1 + 1 * 9), 1e-5);
    }

    void shapesWithoutVolumeAreRefused()
    {
        const std::vector<Geometry> bad{Sphere{0},
                                        Box{{1, 0, 1}},
                                        Cylinder{1, 0},
                                        Cone{-1, 1},
                                        Sphere{1e30f},
                                        Mesh{},
                                        Hull{{kX, kY, kZ}},
                                        Hull{{kX, kY, -kX, -kY}},
                                        Hull{{kX, kX, kX, kX}},
                                        Hull{{kX, kY, kZ, Vec3(kInfinity)}}};
        for (const Geometry& geometry : bad) {
            QVERIFY(!makeShape(geometry));
        }
        QVERIFY(!makeShape(Sphere{}, scaling({1, 0, 1})));
    }
};

TUMBLE_TEST(ShapeTest)
#include "shape_test.moc"
