#include "core/engine/measure/sweep.h"
#include "tests/assets/meshes.h"
#include "tests/engine/run.h"
#include "tests/support/suite.h"

using namespace tumble;
using namespace tumble::engine;
using namespace tumble::test;

namespace {

const Axis kAngle{"ball.body.velocity.elevation", 10.0, 80.0, 6};
const Experiment kThrow{10.0, {{"ball.position.x"}}, 0.0, Until{"ball.position.y", false, 0.0}};

Result<SweepResult> sweepOf(const Sweep& sweep, double height = 0.0, int threads = 2,
                            const SweepListener& listener = {})
{
    ShapeLibrary library;
    const scene::Document document =
        documentOf(R"({"id": "ball", "shape": {"type": "sphere"}, "body": {"velocity": [10, 0, 0]}, "position": [0, )" +
                   scene::Value(height).toJson() + ", 0]}");
    return runSweep(document.scene(), sweep, library, {.threads = threads}, listener);
}

} // namespace

class SweepTest : public QObject {
    Q_OBJECT

private slots:
    void rangeAndHeightFollowTheirLawsOverTwoPropertiesOnAnyThreads()
    {
        Sweep sweep{{{"ball.body.velocity.length", 6.0, 12.0, 3}, kAngle}, kThrow};
        sweep.experiment.measures.push_back(Measure::parse("max:ball.position.y"));
        sweep.experiment.measures.push_back(Measure::parse("mean:ball.acceleration.y"));
        const std::vector<Trial> trials = must(sweepOf(sweep, 0.0, 3)).trials;
        QCOMPARE(trials.size(), 18);
        QCOMPARE(trials[7].values, (std::vector{9.0, 24.0}));
        for (const Trial& trial : trials) {
            const double reach = trial.values[0] * trial.values[0] / kGravity;
            const double angle = glm::radians(trial.values[1]);
            VERIFY_NEAR(trial.results.at(0), reach * std::sin(2.0 * angle), 3e-3);
            VERIFY_NEAR(trial.results.at(1), 0.5 * reach * std::pow(std::sin(angle), 2.0), 1e-3);
            VERIFY_NEAR(trial.results.at(2), -kGravity, 1e-3);
        }
        QCOMPARE(sweepCsv(sweep, must(sweepOf(sweep, 0.0, 1)).trials), sweepCsv(sweep, trials));
    }

    void theAngleThatThrowsFarthestIsFoundFromAnyHeight()
    {
        for (const double height : {0.0, 5.0}) {
            const SweepResult found = must(sweepOf({{kAngle}, kThrow, Goal{}}, height));
            const double best = glm::degrees(std::atan(10.0 / std::sqrt(100.0 + 2.0 * kGravity * height)));
            VERIFY_NEAR(found.trials.at(*found.best).values[0], best, 0.3);
            QVERIFY(found.warnings.empty());
        }
    }

    void aSpringsPeriodGrowsWithTheRootOfItsLoadAndARunThatIsTooShortHasNone()
    {
        ShapeLibrary library;
        const scene::Document document = documentOf(R"(
            {"id": "load", "position": [0, -1, 0], "shape": {"type": "sphere"}, "body": {"mass": 1}},
            {"id": "coil", "joint": {"type": "spring", "a": "load", "stiffness": 100, "damping": 0}})");
        const Sweep sweep{{{"load.body.mass", 1.0, 41.0, 11}}, {4.0, {Measure::parse("period:load.position.y")}}};
        const std::vector<Trial> trials = must(runSweep(document.scene(), sweep, library, {})).trials;
        for (const Trial& trial : std::span(trials).first(3)) {
            VERIFY_NEAR(trial.results.at(0), 2.0 * kPi * std::sqrt(trial.values[0] / 100.0), 2e-3);
        }
        QVERIFY(trials.back().error.starts_with("period:load.position.y: it did not repeat evenly"));
    }

    void aTargetIsFoundOrSaidToBeOutOfReach()
    {
        const Axis low{kAngle.path, 5.0, 45.0, 5};
        const SweepResult found = must(sweepOf({{low}, kThrow, Goal::parse("7")}));
        VERIFY_NEAR(found.trials.at(*found.best).values[0], 0.5 * glm::degrees(std::asin(0.07 * kGravity)), 0.02);
        QCOMPARE(must(sweepOf({{low}, kThrow, Goal::parse("11")})).warnings.size(), 1);
    }

    void aRunWhoseTimeIsUpBeforeItsCrossingSaysSo()
    {
        Sweep sweep{{{kAngle.path, 10.0, 80.0, 2}}, kThrow};
        sweep.experiment.seconds = 1.0;
        const std::vector<Trial> trials = must(sweepOf(sweep)).trials;
        QVERIFY(trials[0].warnings.empty());
        QVERIFY(trials[1].warnings.at(0).starts_with("ball.position.y: the time was up"));
    }

    void sweepingWhatIsAnimatedIsWarnedOf()
    {
        ShapeLibrary library;
        const scene::Document document =
            documentOf(R"({"id": "ball", "shape": {}, "body": {}})", R"("animation": {"gravity.y": "-t"})");
        const Sweep sweep{{*Axis::parse("world.gravity.y=-2:-1:2")}, {0.1, {{"ball.position.y"}}}};
        QVERIFY(must(runSweep(document.scene(), sweep, library, {}))
                    .warnings.at(0)
                    .starts_with("world.gravity.y: it is animated"));
    }

    void aRunThatFailsIsMarkedAndTheOthersGoOn()
    {
        const Sweep sweep{{*Axis::parse("ball.shape.radius=-0.5:0.5:2")}, {1.0, {{"ball.position.x"}}}};
        const std::vector<Trial> trials = must(sweepOf(sweep)).trials;
        QVERIFY(trials[0].results.empty() && trials[0].error.starts_with("ball.shape.radius"));
        VERIFY_NEAR(trials[1].results.at(0), 10.0, 1e-4);
        const std::string csv = sweepCsv(sweep, trials, {';', ','});
        QVERIFY2(csv.starts_with("ball.shape.radius;ball.position.x;error\n-0,5;;\"ball.shape.radius"), csv.c_str());
    }

    void cancellingKeepsTheRunsThatHaveFinished()
    {
        int finished = 0;
        const SweepListener listener{[&](const Trial&, float) { ++finished; }, [&] { return finished < 2; }};
        QCOMPARE(must(sweepOf({{kAngle}, kThrow}, 0.0, 1, listener)).trials.size(), 2);
    }

    void cancellingEndsTheBakeThatComesBeforeTheFirstRun()
    {
        const Scratch scratch;
        scratch.write("cup.obj", objText(cupMesh(0.21f, 0.3f, 0.05f)));
        const scene::Document document = documentOf(R"({"id": "cup", "shape": {"type": "mesh", "file": "cup.obj"}},
            {"id": "water", "position": [0, 0.2, 0], "fluid": {"size": [0.1, 0.1, 0.1]}})",
                                                    {}, scratch.path());
        ShapeLibrary library;
        // Only a run that has started, with its bake done, can tell that this path is wrong.
        const Sweep sweep{{{"cup.position.x", 0.0, 1.0, 2}}, {1.0, {{"water.cuont"}}}};
        int asked = 0;
        const auto cancel = [&asked] {
            ++asked;
            return false;
        };
        QVERIFY(must(runSweep(document.scene(), sweep, library, {}, {.goOn = cancel})).trials.empty());
        QCOMPARE_GT(asked, 1); // by the bake, and after it
        QVERIFY(runSweep(document.scene(), sweep, library, {}).error().message.ends_with("\"count\"?"));
    }

    void aSweepThatMakesNoSenseIsRefusedBeforeAnyRun()
    {
        QVERIFY(sweepOf({{kAngle}, {1.0, {{"ball.positon.x"}}}}).error().message.ends_with("\"position\"?"));
        QVERIFY(sweepOf({{{"ball.name"}}, kThrow}).error().message.ends_with("is not a number"));
        QVERIFY(!sweepOf({{{"ball.body.mass", 1, 2, 1000}, {"ball.position.x", 1, 2, 1000}}, kThrow}));
        for (const char* text : {"a", "a=1:2", "a=1:2:0", "a=1:2:2.5", "a=1,5:2", "a=x:2:3", "=1:2:3"}) {
            QVERIFY2(!Axis::parse(text), text);
        }
    }
};

TUMBLE_TEST(SweepTest)
#include "sweep_test.moc"
