#include "core/assets/asset_cache.h"
#include "core/assets/field_store.h"
#include "core/assets/quick_hull.h"
#include "core/assets/triangle_tree.h"
#include "tests/assets/meshes.h"
#include "tests/support/suite.h"

#include <random>

using namespace tumble;
using namespace tumble::assets;
using namespace tumble::test;

namespace {

TriangleMesh centredBrick(Vec3 size)
{
    return moved(brickMesh(size), {-0.5f * size});
}

Decomposition hullsOf(const TriangleMesh& mesh, const DecomposeOptions& options = {}, int threads = 1)
{
    Jobs jobs(threads);
    const Result<Decomposition> made = decompose(mesh, options, jobs);
    return made ? *made : Decomposition{};
}

double volumeOf(const std::vector<TriangleMesh>& hulls)
{
    double volume = 0.0;
    for (const TriangleMesh& hull : hulls) {
        for (std::size_t face = 0; face < hull.triangles.size(); ++face) {
            const Corners corners = cornersOf(hull, face);
            volume += glm::dot(corners[0] - hull.vertices[0], areaVector(corners)) / 3.0;
        }
    }
    return volume;
}

bool holds(const std::vector<TriangleMesh>& hulls, Vec3 point, float margin = 1e-5f)
{
    return std::ranges::any_of(hulls, [&](const TriangleMesh& hull) {
        for (std::size_t face = 0; face < hull.triangles.size(); ++face) {
            const Corners corners = cornersOf(hull, face);
            if (const Vec3 area = areaVector(corners);
                glm::dot(point - corners[0], area) > margin * glm::length(area) + 1e-9f) {
                return false;
            }
        }
        return true;
    });
}

bool same(const Decomposition& a, const Decomposition& b)
{
    return a.gap == b.gap && a.overBudget == b.overBudget &&
           std::ranges::equal(a.hulls, b.hulls, [](const TriangleMesh& one, const TriangleMesh& other) {
               return one.vertices == other.vertices && one.triangles == other.triangles;
           });
}

/// A slab of 2 × 0.2 × 2 on four legs of 0.2 × 1 × 0.2, which are separate meshes that reach 0.1 into it.
TriangleMesh tableMesh()
{
    TriangleMesh table = centredBrick({2.0f, 0.2f, 2.0f});
    for (const Vec2 at : {Vec2(-0.7f, -0.7f), Vec2(0.7f, -0.7f), Vec2(-0.7f, 0.7f), Vec2(0.7f, 0.7f)}) {
        table = joined(table, moved(centredBrick({0.2f, 1.1f, 0.2f}), {{at.x, -0.55f, at.y}}));
    }
    return table;
}

} // namespace

class DecompositionTest : public QObject {
    Q_OBJECT

private slots:
    void theHullOfALatticeIsItsBox()
    {
        std::vector<Vec3> points;
        points.reserve(500);
        for (int i = 0; i < 500; ++i) { // each point four times, and many in one line or plane
            points.emplace_back(glm::ivec3(i % 5, i / 5 % 5 * 2, i / 25 % 5 * 3));
        }
        VERIFY_NEAR(quickHull(points, 0.0f, 0.0f).volume, 4.0 * 8.0 * 12.0, 0.01);
    }

    void aRoughHullOfThinPointsStaysWithinItsSlack()
    {
        std::mt19937 random(1);
        std::uniform_real_distribution<float> share(-1.0f, 1.0f);
        std::vector<Vec3> points(2000);
        for (Vec3& point : points) {
            point = {share(random), 0.002f * share(random), share(random)};
        }
        const Hull hull = quickHull(points, 0.01f, 0.0f);
        const TriangleTree tree(hull.surface);
        for (const Vec3& point : points) {
            QVERIFY(glm::length(tree.nearest(point).offset) < 0.02f);
        }
    }

    void aConvexMeshIsOneHullWithAllItsCorners()
    {
        const TriangleMesh ball = ballMesh(0.5f);
        const Decomposition made = hullsOf(ball);
        QCOMPARE(made.hulls.size(), 1U);
        VERIFY_NEAR(volumeOf(made.hulls), volumeOf({ball}), 1e-5);
    }

    void aTableIsItsFiveBricksHoweverItIsTurned()
    {
        const Pose far{{300.0f, 0.0f, -40.0f}, glm::angleAxis(0.7f, glm::normalize(Vec3(1.0f, 2.0f, 3.0f)))};
        for (const Pose& pose : {Pose{}, far}) {
            const Decomposition made = hullsOf(moved(tableMesh(), pose));
            QCOMPARE(made.hulls.size(), 5U);
            VERIFY_NEAR(volumeOf(made.hulls), 0.8 + 4 * 0.04, 0.02);
            QVERIFY(!made.overBudget);
        }
    }

    void aRingKeepsItsHoleAndAllItsInside()
    {
        const Decomposition made = hullsOf(torusMesh(0.5f, 0.15f));
        for (int step = 0; step < 100; ++step) {
            const Vec3 out = glm::angleAxis(0.0628f * static_cast<float>(step), Vec3(0, 1, 0)) * Vec3(1, 0, 0);
            QVERIFY(!holds(made.hulls, 0.33f * out));
            for (const float radius : {0.37f, 0.45f, 0.5f, 0.55f, 0.63f}) {
                QVERIFY(holds(made.hulls, radius * out));
            }
        }
        VERIFY_NEAR(volumeOf(made.hulls), 2.0 * kPi * kPi * 0.5 * 0.15 * 0.15, 0.01);
    }

    void aCupStaysEmptyEvenWithHolesInItsMesh()
    {
        TriangleMesh cup = cupMesh(0.4f, 0.6f, 0.04f);
        cup.triangles.erase(cup.triangles.begin() + 7);
        cup.triangles.erase(cup.triangles.begin() + 100);
        const Decomposition made = hullsOf(cup);
        for (const float y : {0.02f, 0.3f, 0.59f}) {
            for (const Vec2 out : {Vec2(1, 0), Vec2(-0.6f, 0.8f), Vec2(-0.28f, -0.96f)}) {
                QVERIFY(!holds(made.hulls, {0.0f, y, 0.0f}) && !holds(made.hulls, {0.375f * out.x, y, 0.375f * out.y}));
                QVERIFY(holds(made.hulls, {0.42f * out.x, y, 0.42f * out.y}));
            }
        }
        QVERIFY(holds(made.hulls, {0.1f, -0.02f, 0.1f}));
    }

    void aSealedBoxKeepsItsCavity()
    {
        const Decomposition made = hullsOf(joined(centredBrick(Vec3(1.0f)), flipped(centredBrick(Vec3(0.8f)))));
        QCOMPARE(made.hulls.size(), 6U);
        for (int i = 0; i < 27; ++i) {
            const Vec3 way(glm::ivec3(i % 3, i / 3 % 3, i / 9) - 1);
            QVERIFY(!holds(made.hulls, 0.385f * way));
            QCOMPARE(holds(made.hulls, 0.45f * way), way != Vec3(0.0f));
        }
    }

    void sheetsGetAThicknessAndKeepTheirCorner()
    {
        const Pose upright{{0.5f, 0.5f, 0.0f}, glm::angleAxis(0.5f * kPi, Vec3(0, 0, 1))};
        const Decomposition made = hullsOf(joined(sheetMesh(1.0f), moved(sheetMesh(1.0f), upright)));
        QCOMPARE(made.hulls.size(), 2U);
        QVERIFY(holds(made.hulls, {-0.3f, 0.001f, 0.2f}) && holds(made.hulls, {0.499f, 0.8f, 0.2f}));
        QVERIFY(!holds(made.hulls, {0.4f, 0.1f, 0.0f}));
    }

    void theBudgetHoldsAndQualityBuysFit()
    {
        const TriangleMesh cup = cupMesh(0.4f, 0.6f, 0.04f);
        for (const int most : {1, 2, 5}) {
            const Decomposition made = hullsOf(cup, {.maxHulls = most});
            QCOMPARE(std::ssize(made.hulls), most);
            QVERIFY(made.overBudget);
            QVERIFY(std::ranges::all_of(cup.vertices, [&](Vec3 vertex) { return holds(made.hulls, vertex, 2e-3f); }));
        }
        const Decomposition rough = hullsOf(cup, {.quality = 0.0f});
        const Decomposition fine = hullsOf(cup, {.quality = 0.5f});
        QVERIFY(rough.hulls.size() < fine.hulls.size() && volumeOf(fine.hulls) < volumeOf(rough.hulls));
        QVERIFY(rough.gap < 0.05f * 0.8f * 1.1f && fine.gap < 0.01f * 0.8f * 1.1f); // the mean side is 0.8
    }

    void anyThreadCountGivesTheSameBits()
    {
        const TriangleMesh ring = torusMesh(0.5f, 0.15f);
        const Decomposition alone = hullsOf(ring, {0.2f, 6}, 1);
        QVERIFY(!alone.hulls.empty() && same(alone, hullsOf(ring, {0.2f, 6}, 3)));
    }

    void aSoupOfTrianglesIsCovered()
    {
        std::mt19937 random(2);
        std::uniform_real_distribution<float> share(-1.0f, 1.0f);
        TriangleMesh soup;
        for (std::uint32_t i = 0; i < 90; ++i) {
            soup.vertices.push_back(i % 7 == 6 ? soup.vertices.back()
                                               : Vec3{share(random), share(random), share(random)});
            if (i % 3 == 2) {
                soup.triangles.push_back({i - 2, i - 1, i});
            }
        }
        const Decomposition made = hullsOf(soup, {.maxHulls = 6});
        QVERIFY(made.hulls.size() <= 6);
        QVERIFY(std::ranges::all_of(soup.vertices, [&](Vec3 vertex) { return holds(made.hulls, vertex, 0.01f); }));
    }

    void badInputAndCancellingAreErrors()
    {
        Jobs jobs(1);
        QCOMPARE(decompose({}, {}, jobs).error().message, "the mesh has no area");
        QVERIFY(!decompose(tableMesh(), {.maxHulls = 0}, jobs) && !decompose(tableMesh(), {.quality = NAN}, jobs));
        int asked = 0;
        QVERIFY(!decompose(tableMesh(), {}, jobs, [&asked](float) { return ++asked < 2; }));
        QCOMPARE(asked, 2);
    }

    void hullsAreKeptForLaterProgramsAndADamagedEntryIsMadeAgain()
    {
        const Scratch scratch;
        Jobs jobs(1);
        bool worked = false;
        const auto inNewCache = [&](const DecomposeOptions& options) {
            AssetCache cache;
            cache.keepFieldsIn(std::make_shared<FieldStore>(scratch.path()));
            worked = false;
            return **cache.hulls(tableMesh(), options, jobs, [&worked](float) { return worked = true; });
        };
        const Decomposition first = inNewCache({});
        QVERIFY(worked);
        QVERIFY(same(inNewCache({}), first) && !worked);

        const std::filesystem::path entry = std::filesystem::directory_iterator(scratch.path())->path();
        std::filesystem::resize_file(entry, std::filesystem::file_size(entry) / 2);
        QVERIFY(same(inNewCache({}), first) && worked);
        QCOMPARE(inNewCache({.maxHulls = 2}).hulls.size(), 2U);
    }
};

TUMBLE_TEST(DecompositionTest)
#include "decomposition_test.moc"
