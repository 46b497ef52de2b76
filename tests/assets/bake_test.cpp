#include "core/assets/asset_cache.h"
#include "core/assets/buried_faces.h"
#include "core/assets/nrrd.h"
#include "core/assets/triangle_tree.h"
#include "core/assets/zero_surface.h"
#include "tests/assets/exact_field.h"
#include "tests/assets/meshes.h"
#include "tests/support/allocations.h"
#include "tests/support/suite.h"

#include <algorithm>

using namespace tumble;
using namespace tumble::assets;
using namespace tumble::test;

namespace {

using Exact = std::function<float(Vec3)>;

Bake baked(TriangleMesh mesh, BakeOptions options = {40})
{
    Jobs jobs(2);
    orientFaces(mesh);
    return *bake(mesh, options, jobs);
}

struct Comparison {
    float worstVoxels = 0.0f;
    int wrongSigns = 0; // among voxels clear of the surface
};

Comparison compare(const DistanceField& field, const Exact& exact)
{
    Comparison result;
    for (int i = 0; i < static_cast<int>(field.values.size()); ++i) {
        const glm::ivec3 cell(i % field.size.x, i / field.size.x % field.size.y, i / field.size.x / field.size.y);
        const float expected = exact(field.origin + field.voxel * Vec3(cell));
        result.worstVoxels = std::max(result.worstVoxels, std::abs(field.values[i] - expected) / field.voxel);
        result.wrongSigns += std::abs(expected) > field.voxel && expected * field.values[i] <= 0.0f ? 1 : 0;
    }
    return result;
}

float unitBall(Vec3 point)
{
    return glm::length(point) - 1.0f;
}

float unitRing(Vec3 point)
{
    return std::hypot(std::hypot(point.x, point.z) - 1.0f, point.y) - 0.35f;
}

Exact brickOf(Vec3 size)
{
    return [half = 0.5f * size](Vec3 point) {
        const Vec3 beyond = glm::abs(point - half) - half;
        return glm::length(glm::max(beyond, 0.0f)) + std::min(largestOf(beyond), 0.0f);
    };
}

TriangleMesh warped(TriangleMesh mesh, const std::function<Vec3(Vec3)>& warp)
{
    std::transform(mesh.vertices.begin(), mesh.vertices.end(), mesh.vertices.begin(), warp);
    return mesh;
}

TriangleMesh brickBetween(Vec3 low, Vec3 high)
{
    return warped(brickMesh(high - low), [low](Vec3 point) { return low + point; });
}

/// The worse of two bakes, along the grid and askew to it.
float worstVoxels(const TriangleMesh& mesh, const Exact& exact)
{
    float worst = 0.0f;
    for (const Quat turn : {kNoRotation, Quat(Vec3(0.3f, 0.7f, -0.5f))}) {
        const Bake result = baked(warped(mesh, [turn](Vec3 point) { return turn * point; }));
        worst = std::max(worst, compare(result.field, [&](Vec3 point) { return exact(point * turn); }).worstVoxels);
    }
    return worst;
}

/// One closed tube that goes a turn and a quarter around the unit ring, and so through its own start.
TriangleMesh coiledTube()
{
    constexpr std::uint32_t kRings = 110;
    constexpr std::uint32_t kSides = 32;
    TriangleMesh tube;
    const auto index = [](std::uint32_t ring, std::uint32_t side) { return ring * kSides + side % kSides; };
    for (std::uint32_t ring = 0; ring <= kRings; ++ring) {
        for (std::uint32_t side = 0; side < kSides; ++side) {
            const float around = 2.53f * kPi * static_cast<float>(ring) / kRings;
            const float across = 2.0f * kPi * static_cast<float>(side) / kSides;
            const float reach = 1.0f + 0.35f * std::cos(across);
            tube.vertices.emplace_back(reach * std::cos(around), 0.35f * std::sin(across), reach * std::sin(around));
            if (ring < kRings) {
                tube.triangles.push_back({index(ring, side), index(ring, side + 1), index(ring + 1, side + 1)});
                tube.triangles.push_back({index(ring, side), index(ring + 1, side + 1), index(ring + 1, side)});
            }
        }
    }
    for (std::uint32_t side = 1; side + 1 < kSides; ++side) {
        tube.triangles.push_back({index(0, 0), index(0, side + 1), index(0, side)});
        tube.triangles.push_back({index(kRings, 0), index(kRings, side), index(kRings, side + 1)});
    }
    return tube;
}

} // namespace

class BakeTest : public QObject {
    Q_OBJECT

private slots:
    void aTorusIsWithinAFifthOfAVoxel()
    {
        const Bake result = baked(torusMesh(1.0f, 0.35f), {64});
        VERIFY_NEAR(compare(result.field, unitRing).worstVoxels, 0.0, 0.2);
        QCOMPARE(result.field.size.x, 64);
        QVERIFY(result.mode == BakeMode::Solid && result.warnings.empty());
    }

    void aBrickIsRightAtEdgesAndCornersAtAnyScale()
    {
        for (const float scale : {0.001f, 1.0f, 500.0f}) {
            const Vec3 size = scale * Vec3(2.0f, 0.74f, 1.22f);
            VERIFY_NEAR(worstVoxels(brickMesh(size), brickOf(size)), 0.0, 0.25);
        }
    }

    void holesKeepTheSign()
    {
        TriangleMesh torn = ballMesh(1.0f);
        int count = 0;
        std::erase_if(torn.triangles,
                      [&](const auto& face) { return ++count % 19 == 0 || torn.vertices[face[0]].y > 0.97f; });
        QCOMPARE(compare(baked(torn).field, unitBall).wrongSigns, 0);
        QCOMPARE(compare(baked(flipped(torn)).field, unitBall).wrongSigns, 0);
    }

    void aFlatHoleGetsAFlatLid()
    {
        const Vec3 size(2.0f, 1.3f, 1.7f);
        TriangleMesh box = brickMesh(size);
        std::erase_if(box.triangles, [&](const auto& face) { return face[0] == 1; }); // the side at +X
        VERIFY_NEAR(worstVoxels(box, brickOf(size)), 0.0, 0.25);

        const float rim = std::sqrt(0.5f);
        TriangleMesh pot = ballMesh(1.0f);
        std::erase_if(pot.triangles, [&](const auto& face) { return pot.vertices[face[1]].y > rim + 0.01f; });
        const auto cutBall = [rim](Vec3 point) {
            const float radius = std::hypot(point.x, point.z);
            const float toLid = std::hypot(std::max(radius - rim, 0.0f), point.y - rim);
            const float distance = point.y > radius ? toLid : std::min(toLid, std::abs(unitBall(point)));
            return point.y < rim && unitBall(point) < 0.0f ? -distance : distance;
        };
        VERIFY_NEAR(worstVoxels(pot, cutBall), 0.0, 0.25);
        VERIFY_NEAR(worstVoxels(flipped(pot), cutBall), 0.0, 0.25);
    }

    void flippedFacesChangeNothing()
    {
        for (const std::size_t every : {1, 2, 3}) {
            VERIFY_NEAR(compare(baked(flipped(ballMesh(1.0f), every)).field, unitBall).worstVoxels, 0.0, 0.25);
        }
    }

    void overlappingPartsAreOneSolidEvenIfOneIsInsideOut()
    {
        const Vec3 apart(0.8f, 0.0f, 0.0f);
        const auto both = [apart](Vec3 point) {
            // By symmetry, in the half of the first ball. The balls meet in a circle at x = 0.4.
            const Vec2 at(std::min(point.x, apart.x - point.x), std::hypot(point.y, point.z));
            const bool towardBuriedCap = glm::length(at) < 1.0f && at.x > 0.4f * glm::length(at);
            return towardBuriedCap ? -glm::distance(at, Vec2(0.4f, std::sqrt(0.84f))) : glm::length(at) - 1.0f;
        };
        for (const TriangleMesh& second : {ballMesh(1.0f, apart), flipped(ballMesh(1.0f, apart))}) {
            VERIFY_NEAR(compare(baked(joined(ballMesh(1.0f), second)).field, both).worstVoxels, 0.0, 0.25);
        }
    }

    void partsThatTouchOverlapOrNestHaveNoWallInside()
    {
        const Vec3 size(2.0f, 1.0f, 0.8f);
        const auto slice = [size](float from, float to) { return brickBetween({from, 0, 0}, {to, size.y, size.z}); };
        for (const TriangleMesh& mesh :
             {joined(slice(0.0f, 1.1f), slice(1.1f, 2.0f)), joined(slice(0.0f, 1.3f), slice(0.7f, 2.0f)),
              joined(brickMesh(size), brickBetween(Vec3(0.3f), Vec3(0.4f))),
              joined(brickMesh(size), brickMesh(size))}) {
            VERIFY_NEAR(worstVoxels(mesh, brickOf(size)), 0.0, 0.25);
        }
    }

    void theBottomOfASharpGrooveIsNotTakenForBuried()
    {
        const TriangleMesh pulley = warped(ballMesh(1.0f), [](Vec3 p) {
            const float share = std::min(0.5f + 3.0f * std::abs(p.y), 1.0f);
            return Vec3(share * p.x, p.y, share * p.z);
        });
        Jobs jobs(2);
        QVERIFY(withoutBuriedFaces(pulley, TriangleTree(pulley), true, 0.015f, {jobs, {}})->triangles.empty());
    }

    void aTubeThatRunsThroughItselfIsOneRing() { VERIFY_NEAR(worstVoxels(coiledTube(), unitRing), 0.0, 0.25); }

    void aSurfaceThatCrossesItselfIsSolidOnBothSides()
    {
        const TriangleMesh bow = warped(ballMesh(1.0f), [](Vec3 p) { return Vec3(2.0f * p.x * p.y, p.y, p.z); });
        const DistanceField field = baked(bow).field;
        const std::vector<float> exact = exactDistances(bow, field);
        for (std::size_t i = 0; i < exact.size(); ++i) {
            VERIFY_NEAR(field.values[i], exact[i], 0.25 * field.voxel);
        }
        const glm::ivec3 middle = field.size / 2;
        QVERIFY(field.at(middle.x, middle.y - 10, middle.z) < -0.2f &&
                field.at(middle.x, middle.y + 10, middle.z) < -0.2f);
    }

    void theReferenceAgreesWithAFormula()
    {
        const Vec3 size(2.0f, 0.74f, 1.22f);
        DistanceField field = gridFor({Vec3(0.0f), size}, 21);
        field.values = exactDistances(brickMesh(size), field);
        VERIFY_NEAR(compare(field, brickOf(size)).worstVoxels, 0.0, 1e-4);
    }

    void aCavityStaysEmpty()
    {
        const TriangleMesh hollow = joined(ballMesh(1.0f), flipped(ballMesh(0.5f)));
        const auto wall = [](Vec3 point) { return std::abs(glm::length(point) - 0.75f) - 0.25f; };
        VERIFY_NEAR(compare(baked(hollow).field, wall).worstVoxels, 0.0, 0.2);
        VERIFY_NEAR(compare(baked(flipped(hollow)).field, wall).worstVoxels, 0.0, 0.2);
    }

    void aSheetBecomesAShellWithNoGaps()
    {
        const Bake result = baked(sheetMesh(2.0f));
        const DistanceField& field = result.field;
        QVERIFY(result.mode == BakeMode::Shell);
        for (int x = 2; x < field.size.x - 2; ++x) {
            QVERIFY(field.at(x, field.size.y / 2, x) < 0.0f);
            QVERIFY(field.at(x, 0, x) > 0.0f && field.at(x, field.size.y - 1, x) > 0.0f);
        }
    }

    void aShellIsASkinAroundTerrainOrATwoSidedSheetOrAnythingIfAsked()
    {
        const TriangleMesh hill = warped(ballMesh(1.0f), [](Vec3 p) {
            const float radius = std::acos(std::clamp(p.y, -1.0f, 1.0f));
            return radius * normalizeOr({p.x, 0.0f, p.z}, Vec3(0.0f)) +
                   Vec3(0.0f, 0.3f * std::cos(3.0f * radius), 0.0f);
        });
        TriangleMesh terrain{hill.vertices, {}};
        std::copy_if(hill.triangles.begin(), hill.triangles.end(), std::back_inserter(terrain.triangles),
                     [](const auto& face) { return face[0] >= 96 * 8; });
        for (const auto& [mesh, mode] : {std::pair{terrain, BakeMode::Auto},
                                         {joined(sheetMesh(2.0f), flipped(sheetMesh(2.0f))), BakeMode::Auto},
                                         {torusMesh(1.0f, 0.35f), BakeMode::Shell}}) {
            const Bake result = baked(mesh, {32, mode});
            QVERIFY(result.mode == BakeMode::Shell);
            const std::vector<float> exact = exactDistances(mesh, result.field);
            for (std::size_t i = 0; i < exact.size(); ++i) {
                VERIFY_NEAR((result.field.values[i] - std::abs(exact[i])) / result.field.voxel, -0.875, 0.25);
            }
        }
    }

    void theZeroSurfaceOfABallIsThatBall()
    {
        const DistanceField field = baked(ballMesh(1.0f)).field;
        TriangleMesh surface = surfaceThrough(field, crossingsOf(field));
        for (const Vec3& vertex : surface.vertices) {
            VERIFY_NEAR(unitBall(vertex), 0.0, 0.1 * field.voxel);
        }
        VERIFY_NEAR(TriangleTree(surface).winding(Vec3(0.0f), 100.0f), 1.0, 1e-3);
        QVERIFY(orientFaces(surface).health.watertight());
    }

    void thinWallsWarnAndTheSuggestedResolutionDoes()
    {
        const TriangleMesh cup = cupMesh(0.3f, 1.0f, 0.03f);
        const Bake coarse = baked(cup, {24});
        QCOMPARE(coarse.warnings.size(), 1U);
        const int enough = resolutionFor(cup, kInfinity);
        VERIFY_NEAR(gridFor(cup.bounds(), enough).voxel, 0.015, 0.0005);
        QVERIFY(coarse.warnings[0].find(std::to_string(enough)) != std::string::npos);
        QCOMPARE(coarse.wallResolution, enough);
        QVERIFY(baked(cup, {enough}).warnings.empty());
    }

    void thinWallsAreNoticedBesideALargeBlock()
    {
        const Bake result = baked(joined(cupMesh(0.3f, 0.3f, 0.002f), brickBetween(Vec3(1.0f), Vec3(5.0f))), {100});
        QVERIFY(result.warnings.size() == 1 && result.warnings[0].starts_with("thin walls: about 2"));
    }

    void anOpeningThatIsClosedUnaskedGetsAWarning()
    {
        TriangleMesh duct = brickMesh({0.6f, 0.6f, 2.0f});
        std::erase_if(duct.triangles, [&](const TriangleMesh::Triangle& face) {
            return std::ranges::all_of(face, [&](auto corner) { return duct.vertices[corner].z == 0.0f; });
        });
        const Bake result = baked(duct);
        QVERIFY(result.warnings.size() == 1 && result.warnings[0].find("shell mode") != std::string::npos);
        QVERIFY(baked(duct, {40, BakeMode::Solid}).warnings.empty());
        TriangleMesh ball = ballMesh(1.0f);
        ball.triangles.erase(ball.triangles.begin() + 1000);
        QVERIFY(baked(ball).warnings.empty());
        TriangleMesh hose = duct;
        std::ranges::for_each(hose.vertices, [](Vec3& vertex) { vertex.z *= 15.0f; });
        QCOMPARE(baked(hose, {400}).warnings, result.warnings);
    }

    void threadsDoNotChangeTheValues()
    {
        Jobs one(1);
        Jobs five(5);
        TriangleMesh mesh = joined(torusMesh(1.0f, 0.3f), ballMesh(0.8f));
        mesh.triangles.resize(mesh.triangles.size() - 1000); // so that every stage has work
        QVERIFY(bake(mesh, {32}, one)->field.values == bake(mesh, {32}, five)->field.values);
    }

    void progressRisesToOneAndCancels()
    {
        Jobs jobs(1);
        std::vector<float> shares;
        float cancelAt = 2.0f;
        const Progress progress = [&](float share) { return shares.emplace_back(share) < cancelAt; };
        QVERIFY(bake(brickMesh(Vec3(1.0f)), {32}, jobs, progress));
        QVERIFY(shares.size() > 10 && std::is_sorted(shares.begin(), shares.end()) && shares.back() == 1.0f);
        cancelAt = 0.5f;
        QVERIFY(!bake(brickMesh(Vec3(1.0f)), {32}, jobs, progress));
        QVERIFY(shares.back() < 0.6f);
    }

    void resolutionsPastTheLimitsAreRefusedBeforeAnyWork()
    {
        const TriangleMesh mesh = ballMesh(1.0f);
        Jobs jobs(1);
        for (const int resolution : {-1, kMinResolution - 1, kMaxResolution + 1, 100'000}) {
            const std::size_t before = allocationCount();
            const Result<Bake> result = bake(mesh, {resolution}, jobs);
            QVERIFY(allocationCount() - before <= 4); // the message
            QVERIFY(!result && result.error().message.find("limit") != std::string::npos);
        }
    }

    void theCacheGoesByContentAndKeepsToItsBudget()
    {
        Jobs jobs(1);
        AssetCache cache(sizeof(float) * 16 * 16 * 16 * 2);
        const auto field = [&](float side) { return *cache.field(brickMesh(Vec3(side)), {16}, jobs); };
        const BakePtr first = field(1.0f);
        const BakePtr second = field(2.0f);
        QVERIFY(second != first && field(1.0f) == first);
        field(3.0f);
        QVERIFY(field(1.0f) == first && field(2.0f) != second);
        QVERIFY(*cache.field(brickMesh(Vec3(1.0f)), {16, BakeMode::Shell}, jobs) != first);
        const BakePtr last = field(1.0f);
        cache.forgetFields();
        QCOMPARE(last.use_count(), 1);
    }

    void nrrdHoldsTheGridAndTheValues()
    {
        const std::string bytes = encodeNrrd({{2, 1, 1}, {0.5f, -1.0f, 2.0f}, 0.25f, {1.5f, -3.0f}});
        for (const char* line :
             {"sizes: 2 1 1\n", "space origin: (0.5,-1,2)\n", "(0.25,0,0) (0,0.25,0) (0,0,0.25)\n"}) {
            QVERIFY2(bytes.find(line) != std::string::npos, line);
        }
        QCOMPARE(bytes.substr(bytes.find("\n\n") + 2), std::string("\0\0\xC0\x3F\0\0\x40\xC0", 8));
    }
};

TUMBLE_TEST(BakeTest)
#include "bake_test.moc"
