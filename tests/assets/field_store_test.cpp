#include "core/assets/asset_cache.h"
#include "core/assets/field_store.h"
#include "tests/assets/meshes.h"
#include "tests/support/suite.h"

using namespace tumble;
using namespace tumble::assets;
using namespace tumble::test;

namespace {

constexpr std::uintmax_t kCubeBytes = sizeof(float) * 32 * 32 * 32;

/// A later program that shares only the folder.
struct Program {
    const Scratch& scratch;
    std::uintmax_t budget = 100 * kCubeBytes;
    std::string_view baker = bakerStamp();
    BakePtr field{};

    /// Whether it had to bake.
    bool bakes(const TriangleMesh& mesh, BakeOptions options = {32})
    {
        AssetCache cache;
        cache.keepFieldsIn(std::make_shared<FieldStore>(scratch.path("cache/fields"), budget, baker));
        Jobs jobs(1);
        bool worked = false;
        field = *cache.field(mesh, options, jobs, [&worked](float) { return worked = true; });
        return worked;
    }

    std::vector<std::string> files() const
    {
        std::vector<std::string> found;
        std::error_code missing;
        for (const auto& entry : std::filesystem::directory_iterator(scratch.path("cache/fields"), missing)) {
            found.push_back(entry.path());
        }
        return found;
    }
};

TriangleMesh cube(float side = 1.0f)
{
    return brickMesh(Vec3(side));
}

} // namespace

class FieldStoreTest : public QObject {
    Q_OBJECT

private slots:
    void aFieldComesBackBitForBitWithItsWarnings()
    {
        const Scratch scratch;
        Program program{scratch};
        for (const BakeMode mode : {BakeMode::Auto, BakeMode::Shell}) {
            const TriangleMesh cup = cupMesh(0.5f, 1.0f, 0.01f);
            QVERIFY(program.bakes(cup, {32, mode}));
            const Bake first = *program.field;
            QCOMPARE(first.warnings.size(), mode == BakeMode::Auto ? 1U : 0U);
            QVERIFY(!program.bakes(cup, {32, mode}));
            const Bake& again = *program.field;
            QVERIFY(again.field.values == first.field.values && again.field.size == first.field.size);
            QVERIFY(again.field.origin == first.field.origin && again.field.voxel == first.field.voxel);
            QVERIFY(again.mode == first.mode && again.warnings == first.warnings);
            QCOMPARE(again.wallResolution, first.wallResolution);
            QCOMPARE(again.wall, first.wall);
        }
    }

    void otherContentOrSettingsOrAnotherBakerMeanANewBake()
    {
        const Scratch scratch;
        Program program{scratch};
        QVERIFY(program.bakes(cube()) && program.bakes(cube(1.0001f)) && program.bakes(flipped(cube())));
        QVERIFY(program.bakes(cube(), {33}) && !program.bakes(cube()));
        program.baker = "a later version";
        QVERIFY(program.bakes(cube()) && !program.bakes(cube()));
        QCOMPARE(program.files().size(), 4U);
    }

    void aDamagedOrMisplacedEntryIsBakedAgainAndMended()
    {
        const Scratch scratch;
        Program program{scratch};
        program.bakes(cube(2.0f));
        const std::string another = scratch.read(program.files().at(0));
        std::filesystem::remove(program.files().at(0));
        program.bakes(cube());
        const std::string file = program.files().at(0);
        const std::string whole = scratch.read(file);
        std::vector<std::string> damaged{"", whole.substr(0, 20), whole.substr(0, 5000), whole + "more", another};
        for (const std::size_t byte : {std::size_t{0}, std::size_t{11}, whole.size() / 2, whole.size() - 1}) {
            damaged.emplace_back(whole)[byte] ^= 0x10;
        }
        for (const std::string& bytes : damaged) {
            scratch.write(file, bytes);
            QVERIFY(program.bakes(cube()));
            QVERIFY(scratch.read(file) == whole);
        }
    }

    void theEntryUsedLongestAgoMakesRoom()
    {
        const Scratch scratch;
        Program program{scratch, kCubeBytes * 5 / 2};
        std::filesystem::create_directories(scratch.path("cache/fields"));
        const auto draft = scratch.write("cache/fields/.tumble-1-0", std::string(kCubeBytes, 'x'));
        const auto foreign = scratch.write("cache/fields/notes.txt", "not ours to remove");
        QVERIFY(program.bakes(cube(1.0f)) && program.bakes(cube(2.0f)) && !program.bakes(cube(1.0f)));
        QVERIFY(program.bakes(cube(3.0f)));
        QVERIFY(program.bakes(cube(), {48}) && program.bakes(cube(), {48})); // too large to keep
        QVERIFY(!program.bakes(cube(1.0f)) && !program.bakes(cube(3.0f)) && program.bakes(cube(2.0f)));
        QVERIFY(!exists(draft) && exists(foreign));
        QCOMPARE(program.files().size(), 3U);
    }

    void aFolderThatCannotBeMadeIsNoError()
    {
        const Scratch scratch;
        scratch.write("cache", "a file in the way");
        Program program{scratch};
        QVERIFY(program.bakes(cube()) && program.bakes(cube()));
        VERIFY_NEAR(program.field->field.at(16, 16, 16), -0.5 + 0.5 / 27, 0.25 / 27);
    }

    void aCancelledRefusedOrTinyBakeLeavesNothing()
    {
        const Scratch scratch;
        AssetCache cache;
        cache.keepFieldsIn(std::make_shared<FieldStore>(scratch.path("fields")));
        Jobs jobs(1);
        QVERIFY(!cache.field(cube(), {32}, jobs, [](float share) { return share < 0.9f; }));
        QVERIFY(!cache.field(cube(), {100'000}, jobs));
        QVERIFY(cache.field(cube(), {16}, jobs));
        QVERIFY(std::filesystem::is_empty(scratch.path()));
    }
};

TUMBLE_TEST(FieldStoreTest)
#include "field_store_test.moc"
