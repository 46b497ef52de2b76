#include "tests/fuzz/targets.h"
#include "tests/support/suite.h"

#include <QDir>

using namespace tumble;
using namespace tumble::fuzz;

#define VERIFY_LAWS(target, input)                                                                                     \
    do {                                                                                                               \
        const Result<Verdict> verdict = (target).feed(input);                                                          \
        QVERIFY2(verdict, verdict ? "" : (verdict.error().message + "\nfor " + (input)).c_str());                      \
    } while (false)

class FuzzTest : public QObject {
    Q_OBJECT

    static const Target& target()
    {
        QFETCH_GLOBAL(std::size_t, number);
        return *kTargets[number];
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<std::size_t>("number");
        for (std::size_t number = 0; number < kTargets.size(); ++number) {
            QTest::newRow(std::string(kTargets[number]->name).c_str()) << number;
        }
    }

    void seedsAreAcceptedAndNonsenseIsRefused()
    {
        for (const std::string& seed : target().seeds()) {
            VERIFY_LAWS(target(), seed);
            QVERIFY2(*target().feed(seed) == Verdict::Accepted, seed.c_str());
        }
        QCOMPARE(*target().feed("}{"), Verdict::Refused);
    }

    void theLawsHoldForOddNumbers()
    {
        std::minstd_rand random(11);
        const std::vector<std::string> seeds = target().seeds();
        for (std::size_t round = 0; round < 200; ++round) {
            const std::string input = withOddNumber(seeds[round % seeds.size()], random);
            VERIFY_LAWS(target(), input);
        }
    }

    void theLawsHoldForAllThatOnceBrokeThem()
    {
        const QString pattern = QString::fromUtf8(target().name) + "-*";
        for (const QString& name : QDir(TUMBLE_SOURCE "/tests/fuzz/findings").entryList({pattern})) {
            const std::string input = sourceFile("tests/fuzz/findings/" + name.toStdString());
            VERIFY_LAWS(target(), input);
        }
    }
};

TUMBLE_TEST(FuzzTest)
#include "fuzz_test.moc"
