#include "core/base/hash.h"
#include "core/base/jobs.h"
#include "tests/support/suite.h"

#include <algorithm>
#include <atomic>

using namespace tumble;

class BaseTest : public QObject {
    Q_OBJECT

private slots:
    void jobsVisitEveryIndexOnceInAlignedPieces()
    {
        for (const int threads : {1, 2, 5}) {
            Jobs jobs(threads);
            std::vector<int> visits(1003);
            std::atomic<bool> aligned = true;
            jobs.forRanges(visits.size(), 16, [&](std::size_t begin, std::size_t end) {
                if (begin % 16 != 0) {
                    aligned = false;
                }
                std::for_each(&visits[begin], visits.data() + end, [](int& count) { ++count; });
            });
            QVERIFY(aligned);
            QCOMPARE(std::count(visits.begin(), visits.end(), 1), 1003);
        }
    }

    void hashDependsOnOrder()
    {
        Hasher forward;
        Hasher backward;
        forward.add(1);
        forward.add(2);
        backward.add(2);
        backward.add(1);
        QVERIFY(forward.value() != backward.value());
        QCOMPARE(forward.hex().size(), 16U);
    }

    void poseTurnsThenMoves()
    {
        const Pose pose{{1, 2, 3}, glm::angleAxis(kPi / 2, Vec3(0, 0, 1))};
        VERIFY_NEAR(pose.toWorld({1, 0, 0}), Vec3(1, 3, 3), 1e-6);
        VERIFY_NEAR(pose.inverse().toWorld({1, 3, 3}), Vec3(1, 0, 0), 1e-6);
    }
};

TUMBLE_TEST(BaseTest)
#include "base_test.moc"
