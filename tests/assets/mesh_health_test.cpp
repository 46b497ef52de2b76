#include "core/assets/model.h"
#include "core/assets/triangle_tree.h"
#include "tests/assets/meshes.h"
#include "tests/support/dice.h"
#include "tests/support/suite.h"

using namespace tumble;
using namespace tumble::assets;
using namespace tumble::test;

namespace {

TriangleMesh withFace(TriangleMesh mesh, TriangleMesh::Triangle face)
{
    mesh.triangles.push_back(face);
    return mesh;
}

TriangleMesh withoutFace(TriangleMesh mesh, std::ptrdiff_t face)
{
    mesh.triangles.erase(mesh.triangles.begin() + face);
    return mesh;
}

/// Every n-th face becomes four, whose corners its neighbours lack.
TriangleMesh withTJunctions(const TriangleMesh& whole, std::size_t every)
{
    TriangleMesh mesh{whole.vertices, {}};
    for (std::size_t face = 0; face < whole.triangles.size(); ++face) {
        const auto [a, b, c] = whole.triangles[face];
        const auto m = static_cast<std::uint32_t>(mesh.vertices.size());
        if (face % every != 0) {
            mesh.triangles.push_back({a, b, c});
            continue;
        }
        for (const auto& [from, to] : {std::pair{a, b}, {b, c}, {c, a}}) {
            mesh.vertices.push_back(0.5f * (whole.vertices[from] + whole.vertices[to]));
        }
        mesh.triangles.insert(mesh.triangles.end(),
                              {{a, m, m + 2}, {b, m + 1, m}, {c, m + 2, m + 1}, {m, m + 1, m + 2}});
    }
    return mesh;
}

/// Each face gets corners of its own, which are up to `width` off.
TriangleMesh cracked(const TriangleMesh& whole, float width)
{
    Dice dice(3);
    TriangleMesh mesh;
    for (std::uint32_t face = 0; face < whole.triangles.size(); ++face) {
        for (const Vec3& corner : cornersOf(whole, face)) {
            mesh.vertices.push_back(corner + dice.within(width));
        }
        mesh.triangles.push_back({3 * face, 3 * face + 1, 3 * face + 2});
    }
    return mesh;
}

} // namespace

class MeshHealthTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    int files_ = 0;

    /// By the divergence theorem, so it is right only if each face is there once and faces the right way.
    double volumeOf(const TriangleMesh& written)
    {
        const Result<Model> model = loadModel({scratch_.write(std::to_string(++files_) + ".obj", objText(written))});
        double volume = 0.0;
        for (std::size_t face = 0; face < model->mesh->triangles.size(); ++face) {
            const Corners corners = cornersOf(*model->mesh, face);
            volume += glm::dot(corners[0], areaVector(corners)) / 3.0;
        }
        return volume;
    }

private slots:
    void aFaultInTheOuterWallLeavesACavityHollow()
    {
        const TriangleMesh ball = ballMesh(1.0f);
        const auto [a, b, c] = ball.triangles[1000];
        for (const TriangleMesh& outer : {ball, withoutFace(ball, 1000), withFace(ball, {a, b, c}),
                                          withFace(ball, {a, c, b}), withTJunctions(ball, 50)}) {
            const TriangleMesh hollow = joined(outer, flipped(brickMesh(Vec3(0.5f))));
            VERIFY_NEAR(volumeOf(hollow), 4 * kPi / 3 - 0.125, 0.02);
            VERIFY_NEAR(volumeOf(flipped(hollow)), 4 * kPi / 3 - 0.125, 0.02);
        }
    }

    void solidsThatTouchKeepTheirInsides()
    {
        const TriangleMesh cube = brickMesh(Vec3(1.0f));
        const TriangleMesh hollow = joined(cube, flipped(moved(brickMesh(Vec3(0.8f)), {Vec3(0.1f)})));
        for (const Vec3 by : {Vec3(1, 0, 0), Vec3(1, 1, 0), Vec3(1, 1, 1)}) {
            VERIFY_NEAR(volumeOf(joined(hollow, moved(cube, {by}))), 2 - 0.512, 1e-4);
        }
        VERIFY_NEAR(volumeOf(joined(cube, flipped(moved(cube, {Vec3(1, 1, 0)})))), 2, 1e-4);
    }

    void anInsideOutPartThatPokesFromAnotherIsNoCavity()
    {
        const TriangleMesh rod = flipped(moved(brickMesh({1.0f, 0.2f, 0.2f}), {Vec3(0.4f)}));
        VERIFY_NEAR(volumeOf(joined(brickMesh(Vec3(1.0f)), rod)), 1 + 0.04, 1e-4);
    }

    void facesAgreeAcrossCracksAndTJunctions()
    {
        VERIFY_NEAR(volumeOf(flipped(cracked(ballMesh(1.0f), 1e-5f), 3)), 4 * kPi / 3, 0.02);
        TriangleMesh cube = withTJunctions(brickMesh(Vec3(1.0f)), 11);
        for (TriangleMesh::Triangle& face : std::span(cube.triangles).last(4)) {
            std::swap(face[0], face[1]);
        }
        VERIFY_NEAR(volumeOf(moved(cube, {Vec3(1.0f)})), 1, 1e-4);
    }

    void aRepeatedFaceLeavesAMeshWatertight()
    {
        const TriangleMesh pair = joined(brickMesh(Vec3(1.0f)), moved(brickMesh(Vec3(1.0f)), {Vec3(1, 0, 0)}));
        const TriangleMesh repeated = withFace(pair, pair.triangles.back());
        VERIFY_NEAR(volumeOf(repeated), 2, 1e-4);
        QVERIFY(loadModel({scratch_.write("repeated.obj", objText(repeated))})->health.watertight());
    }

    void aSolidWithDoubleSidedFacesHasAnInside()
    {
        const TriangleMesh brick = brickMesh({1, 2, 3});
        VERIFY_NEAR(volumeOf(joined(flipped(brick, 2), flipped(flipped(brick, 2)))), 6, 1e-4);
    }
};

TUMBLE_TEST(MeshHealthTest)
#include "mesh_health_test.moc"
