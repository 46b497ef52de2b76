#include "physics/collision/box_index.h"
#include "tests/physics/lab.h"

using namespace tumble;
using namespace tumble::test;

class BroadPhaseTest : public QObject {
    Q_OBJECT

    static std::vector<BoxTree::Item> scatter(float reach, const std::function<float(std::uint32_t)>& width)
    {
        Dice dice(3);
        std::vector<BoxTree::Item> items;
        for (std::uint32_t i = 0; i < 2000; ++i) {
            const Vec3 corner = dice.within(reach);
            items.push_back({{corner, corner + width(i)}, i});
        }
        return items;
    }

    static bool hashesAny(const BoxIndex& index)
    {
        std::vector<Aabb> cells;
        index.hash().listCells(1, cells);
        return !cells.empty();
    }

private slots:
    void theIndexFindsEachOverlapOnceWhateverTheSizes()
    {
        const std::array<std::pair<std::vector<BoxTree::Item>, bool>, 4> cases{{
            {scatter(8, [](std::uint32_t) { return 1.0f; }), true},
            {scatter(8, [](std::uint32_t i) { return i == 7 ? 1e4f : 1.0f; }), true},
            {scatter(8, [](std::uint32_t i) { return i % 3 == 0 ? 4.0f : 0.05f; }), false},
            {scatter(0.5f, [](std::uint32_t i) { return i % 3 == 0 ? 0.01f : 1.0f; }), false},
        }};
        BoxIndex index;
        for (const auto& [items, suitsTheHash] : cases) {
            index.build(items);
            QCOMPARE(hashesAny(index), suitsTheHash);
            for (const BoxTree::Item& item : items) {
                std::vector<int> finds(items.size());
                index.overlapping(item.box, [&](std::uint32_t id) { ++finds[id]; });
                QVERIFY(std::all_of(items.begin(), items.end(), [&](const BoxTree::Item& other) {
                    return finds[other.id] == (item.box.overlaps(other.box) ? 1 : 0);
                }));
            }
        }
    }

    void longSleepersAreStillHitAndLeaveNoGhosts()
    {
        Lab lab;
        lab.fix(Plane{});
        std::vector<BodyId> crates;
        crates.reserve(100);
        for (int i = 0; i < 100; ++i) {
            crates.push_back(lab.add(Box{}, {{3 * (i % 10), 0.5f, 3 * (i / 10 % 10)}}));
        }
        lab.add(Sphere{}, {{-5, 0.5f, 0}}, {.type = BodyType::Kinematic}, -20.0f * kX);
        lab.run(3);
        QCOMPARE(lab.world.statistics().awakeBodies, 1);
        QCOMPARE(lab.world.cells(1000).hash.size(), 1U);
        QVERIFY(lab.world.cells(12).trees.size() <= 12 && !lab.world.cells(12).trees.empty());

        // One sleeper stays, one is moved, and one is removed and its slot taken.
        lab.world.setPose(crates[1], {{50, 0.5f, 0}});
        lab.world.removeBody(crates[2]);
        std::vector<BodyId> dropped;
        for (const float x : {0.0f, 50.0f, 3.0f, 6.0f}) {
            dropped.push_back(lab.add(Box{}, {{x, 2, 0}}));
        }
        lab.run(1);
        for (int i = 0; i < 4; ++i) {
            VERIFY_NEAR(lab.position(dropped[i]).y, i < 2 ? 1.5 : 0.5, 0.01);
        }
        QCOMPARE(lab.world.statistics().pairs, 103);
    }
};

TUMBLE_TEST(BroadPhaseTest)
#include "broad_phase_test.moc"
