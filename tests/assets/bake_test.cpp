#include "core/assets/asset_cache.h"
#include "core/assets/nrrd.h"
#include "tests/assets/meshes.h"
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

} // namespace

class BakeTest : public QObject {
    Q_OBJECT

private slots:
    void aTorusIsWithinAFifthOfAVoxel()
    {
        const Bake result = baked(torusMesh(1.0f, 0.35f), {64});
        const auto torus = [](Vec3 p) { return std::hypot(std::hypot(p.x, p.z) - 1.0f, p.y) - 0.35f; };
        VERIFY_NEAR(compare(result.field, torus).worstVoxels, 0.0, 0.2);
        QCOMPARE(result.field.size.x, 64);
        QVERIFY(result.mode == BakeMode::Solid && result.warnings.empty());
    }

    void aBrickIsRightAtEdgesAndCornersAtAnyScale()
    {
        for (const float scale : {0.001f, 1.0f, 500.0f}) {
            const Vec3 half = scale * Vec3(1.0f, 0.37f, 0.61f);
            const auto brick = [half](Vec3 point) {
                const Vec3 beyond = glm::abs(point - half) - half;
                return glm::length(glm::max(beyond, 0.0f)) + std::min(std::max({beyond.x, beyond.y, beyond.z}), 0.0f);
            };
            VERIFY_NEAR(compare(baked(brickMesh(2.0f * half)).field, brick).worstVoxels, 0.0, 0.25);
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

    void flippedFacesKeepTheSign()
    {
        for (const std::size_t every : {1, 2, 3}) {
            QCOMPARE(compare(baked(flipped(ballMesh(1.0f), every)).field, unitBall).wrongSigns, 0);
        }
    }

    void overlappingPartsAreOneSolidEvenIfOneIsInsideOut()
    {
        const Vec3 apart(0.8f, 0.0f, 0.0f);
        const auto both = [apart](Vec3 point) { return std::min(unitBall(point), unitBall(point - apart)); };
        for (const TriangleMesh& second : {ballMesh(1.0f, apart), flipped(ballMesh(1.0f, apart))}) {
            QCOMPARE(compare(baked(joined(ballMesh(1.0f), second)).field, both).wrongSigns, 0);
        }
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

    void thinWallsWarnAndTheSuggestedResolutionDoes()
    {
        const TriangleMesh cup = cupMesh(0.3f, 1.0f, 0.03f);
        const Bake coarse = baked(cup, {24});
        QCOMPARE(coarse.warnings.size(), 1U);
        const int enough = resolutionFor(cup, kInfinity);
        VERIFY_NEAR(gridFor(cup.bounds(), enough).voxel, 0.015, 0.0005);
        QVERIFY(coarse.warnings[0].find(std::to_string(enough)) != std::string::npos);
        QVERIFY(baked(cup, {enough}).warnings.empty());
    }

    void threadsDoNotChangeTheValues()
    {
        Jobs one(1);
        Jobs five(5);
        const TriangleMesh mesh = torusMesh(1.0f, 0.3f);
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

    void resolutionsPastTheLimitsAreRefused()
    {
        Jobs jobs(1);
        for (const int resolution : {-1, kMinResolution - 1, kMaxResolution + 1, 100'000}) {
            const Result<Bake> result = bake(brickMesh(Vec3(1.0f)), {resolution}, jobs);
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
