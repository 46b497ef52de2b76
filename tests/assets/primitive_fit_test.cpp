#include "core/assets/primitive_fit.h"
#include "tests/assets/meshes.h"
#include "tests/support/suite.h"

using namespace tumble;
using namespace tumble::assets;
using namespace tumble::test;

namespace {

const Pose kAskew{{1.0f, -2.0f, 3.0f}, glm::angleAxis(0.9f, glm::normalize(Vec3(3.0f, 1.0f, 2.0f)))};

TriangleMesh askew(TriangleMesh mesh)
{
    for (Vec3& vertex : mesh.vertices) {
        vertex = kAskew.toWorld(vertex);
    }
    return mesh;
}

/// Negative inside.
float distanceTo(const PrimitiveFit& fit, Vec3 point)
{
    const Vec3 at = glm::abs(fit.pose.toLocal(point));
    const Vec3 past = at - 0.5f * fit.size;
    const float pastEnd = at.y - 0.5f * fit.length;
    switch (fit.primitive) {
    case Primitive::Box: return largestOf(past);
    case Primitive::Cylinder: return std::max(std::hypot(at.x, at.z) - fit.radius, pastEnd);
    default: return std::hypot(at.x, std::max(pastEnd, 0.0f), at.z) - fit.radius;
    }
}

} // namespace

class PrimitiveFitTest : public QObject {
    Q_OBJECT

private slots:
    void eachPrimitiveIsRecognisedHoweverItIsTurned()
    {
        const PrimitiveFit box = fitPrimitive(askew(brickMesh({1.0f, 2.0f, 3.0f})), {});
        QCOMPARE(box.primitive, Primitive::Box);
        VERIFY_NEAR(box.volume(), 6.0, 0.01);
        VERIFY_NEAR(box.pose.position, kAskew.toWorld({0.5f, 1.0f, 1.5f}), 1e-3);

        const PrimitiveFit ball = fitPrimitive(askew(ballMesh(0.5f)), {});
        QCOMPARE(ball.primitive, Primitive::Sphere);
        VERIFY_NEAR(ball.radius, 0.5, 0.002);

        const PrimitiveFit can = fitPrimitive(askew(cupMesh(0.3f, 0.9f, 0.1f)), {});
        QCOMPARE(can.primitive, Primitive::Cylinder);
        VERIFY_NEAR(can.radius, 0.4, 0.004);
        VERIFY_NEAR(can.length, 1.0, 0.004);

        const PrimitiveFit pill = fitPrimitive(askew(joined(ballMesh(0.2f), ballMesh(0.2f, {1.5f, 0.0f, 0.0f}))), {});
        QCOMPARE(pill.primitive, Primitive::Capsule);
        VERIFY_NEAR(pill.radius, 0.2, 0.004);
        VERIFY_NEAR(pill.length, 1.5, 0.01);
    }

    void aChosenPrimitiveHoldsTheWholeMesh()
    {
        for (const TriangleMesh& mesh :
             {askew(joined(torusMesh(0.5f, 0.1f), ballMesh(0.2f, Vec3(0.6f)))), sheetMesh(2.0f)}) {
            for (const Primitive chosen :
                 {Primitive::Box, Primitive::Sphere, Primitive::Capsule, Primitive::Cylinder}) {
                const PrimitiveFit fit = fitPrimitive(mesh, chosen);
                QCOMPARE(fit.primitive, chosen);
                QVERIFY(fit.volume() > 0.0f);
                float farthest = -kInfinity;
                for (const Vec3& vertex : mesh.vertices) {
                    farthest = std::max(farthest, distanceTo(fit, vertex));
                }
                VERIFY_NEAR(farthest, 0.0, 0.002);
            }
        }
    }
};

TUMBLE_TEST(PrimitiveFitTest)
#include "primitive_fit_test.moc"
