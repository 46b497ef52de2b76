#include "core/engine/report.h"
#include "core/engine/simulation_thread.h"
#include "core/scene/property_path.h"
#include "tests/assets/meshes.h"
#include "tests/engine/run.h"
#include "tests/support/suite.h"

#include <future>

using namespace tumble;
using namespace tumble::engine;
using namespace tumble::test;

namespace {

const std::string kDry = R"({"id": "floor", "shape": {"type": "plane"}},
    {"id": "crate", "position": [0, 1, 0], "rotation": [10, 20, 30], "shape": {"type": "box"}, "body": {}},
    {"id": "ball", "position": [0.2, 3, 0], "shape": {"type": "sphere"}, "body": {}})";
const std::string kWet = kDry + R"(, {"id": "water", "position": [0.8, 0.2, 0], "fluid": {"size": [0.3, 0.3, 0.3]}})";

void meddle(Run& run)
{
    run.apply(Grab{"crate", {0.5f, 0.0f, 0.0f}, {0.0f, 2.0f, 1.0f}});
    run.advance(0.2);
    run.apply(Release{});
    run.set("world.gravity.x=1");
    run.advance(0.1);
    run.remove("ball");
    run.advance(0.1);
}

std::int64_t stepsOf(const SimulationThread& thread)
{
    const SimFramePtr frame = thread.moment().frame;
    return frame ? frame->steps : -1;
}

} // namespace

class SimulationTest : public QObject {
    Q_OBJECT

private slots:
    void theLogReplaysToTheSameBits()
    {
        const scene::Document document = documentOf(kWet);
        Run first(document);
        first.advance(0.2);
        meddle(first);
        Run second(document, {.threads = 3});
        for (const LoggedCommand& entry : first->log()) {
            second.advance(static_cast<double>(entry.step - second->steps()) / 60.0);
            second.apply(entry.command);
        }
        QVERIFY(second->hash() != first->hash());
        second.advance(0.1);
        QCOMPARE(second->hash(), first->hash());
    }

    void aKeyframeGoesOnToTheSameBits()
    {
        Run run(kWet);
        run.advance(0.3);
        const Simulation::Keyframe keyframe = run->keyframe();
        meddle(run);
        const std::string hash = run->hash();
        run.remove("water");
        must(run->restore(keyframe));
        QCOMPARE(run->steps(), 18);
        meddle(run);
        QCOMPARE(run->hash(), hash);
    }

    void timeRunsOnThroughAChangeOfRate()
    {
        Run run(R"({"id": "ball", "shape": {"type": "sphere"}, "body": {}})");
        run.advance(1.0);
        run.set("world.stepRate=240");
        run.advance(0.5);
        QCOMPARE(run->time(), 1.5);
        VERIFY_NEAR(run.velocity("ball").y, -1.5 * kGravity, 1e-3);
    }

    void fluidComesAndGoesWithItsObjectAndIgnoresOtherEdits()
    {
        Run run(kDry);
        QVERIFY(run->particles() == nullptr);
        const scene::Object water = *documentOf(kWet).scene().find("water");
        run.apply(scene::addObjects(run->scene(), {water}));
        run.advance(0.1);
        const fluid::ParticleState before = run->particles()->read();
        QVERIFY(before.particles.size() > 150);
        run.set("crate.material.friction=0.1");
        QVERIFY(run->particles()->read() == before);
        run.remove("crate");
        run.set("world.fluid.spacing=0.1");
        QCOMPARE(run->particles()->count(), 27U);
        run.remove("water");
        QCOMPARE(run->particles()->count(), 0U);
    }

    void aScaledMeshHoldsWater()
    {
        const Scratch scratch;
        scratch.write("cup.obj", objText(cupMesh(0.15f, 0.4f, 0.05f)));
        Run run(documentOf(
            R"({"id": "cup", "position": [1, 0, 0], "scale": [2, 2, 2], "shape": {"type": "mesh", "file": "cup.obj"}},
                              {"id": "water", "position": [1, 0.2, 0], "fluid": {"size": [0.3, 0.3, 0.3]}})",
            {}, scratch.path()));
        run.advance(1.0);
        QCOMPARE(run.number("water.count"), 216.0);
        VERIFY_NEAR(run.number("water.min.y"), 0.025, 0.015);
        VERIFY_NEAR(run.number("water.max.x"), 1.275, 0.02);
    }

    void withNoGpuAutoFallsBackAndGpuFails()
    {
        SimulationOptions options{.threads = 1, .gpuSolver = [] { return Error{"none here"}; }};
        Run run(documentOf(kWet), options);
        QVERIFY(!run->particles()->onGpu());
        QVERIFY(run->takeWarnings().at(0).ends_with("CPU: none here"));
        options.particles = ParticleDevice::Gpu;
        ShapeLibrary library;
        QCOMPARE(Simulation::start(run->scene(), library, options).error().message, std::string("none here"));
    }

    void theSpeedCapWarnsOnceByName()
    {
        Run run(R"({"id": "comet", "shape": {"type": "sphere"}, "body": {}})", R"("maxSpeed": 5)");
        run.advance(2.0);
        const Warnings warnings = run->takeWarnings();
        QCOMPARE(warnings.size(), 1U);
        QVERIFY(warnings[0].starts_with("comet: reached the speed limit"));
    }

    void wrongReportPathsSayWhatThereIs()
    {
        Run run(kDry);
        for (const auto& [path, hint] : std::map<std::string, std::string>{{"crat.mass", "\"crate\""},
                                                                           {"crate.pace", "velocity"},
                                                                           {"crate.position.w", "x, y, z or length"},
                                                                           {"world.energy", "kinetic"}}) {
            const Result<scene::Value> value = reportAt(*run, path);
            QVERIFY2(!value && value.error().message.find(hint) != std::string::npos, path.c_str());
        }
    }

    void theThreadStepsEditsPlaysAndStops()
    {
        ShapeLibrary library;
        SimulationThread thread(library, {.threads = 1});
        const scene::Document document = documentOf(kDry);
        const scene::Scene& scene = document.scene();
        const auto height = [&] { return thread.moment().frame->motion(scene, "ball")->pose.position.y; };
        thread.step(scene);
        thread.step(scene);
        QTRY_COMPARE(stepsOf(thread), 2);
        QVERIFY(thread.state() == RunState::Paused);
        VERIFY_NEAR(height(), 3.0 - 0.5 * kGravity / (30.0 * 30.0), 1e-5);

        thread.send(must(scene::editFromAssignment(scene, "ball.position.y=50")));
        QTRY_COMPARE(height(), 50.0f);
        QCOMPARE(stepsOf(thread), 2);

        thread.play(scene);
        QTRY_VERIFY(stepsOf(thread) > 10);
        thread.stop();
        QVERIFY(thread.state() == RunState::Stopped && !thread.moment().frame);
        thread.step(scene);
        QTRY_COMPARE(stepsOf(thread), 1);
        QVERIFY(height() < 3.0f);
    }

    void noCallWaitsForTheThreadAndAStoppedRunShowsNothing()
    {
        std::promise<void> entered;
        std::promise<void> released;
        const auto stall = [&] {
            entered.set_value();
            released.get_future().wait();
            return Error{"stalled"};
        };
        ShapeLibrary library;
        SimulationThread thread(library, {.threads = 1, .gpuSolver = stall});
        thread.play(documentOf(kWet).scene());
        entered.get_future().wait();
        thread.send(Release{});
        thread.pause();
        thread.stop();
        thread.step(documentOf(kDry).scene());
        const bool empty = !thread.moment().frame;
        released.set_value();
        QVERIFY(empty);
        QTRY_COMPARE(stepsOf(thread), 1);
        QVERIFY(!thread.moment().frame->particles && thread.takeMessages().empty());
    }

    void aStepOfFluidEndsAtTheSubstepAfterItIsCancelled()
    {
        int asked = 0;
        int allowed = 100;
        Run run(documentOf(kWet, R"("fluid": {"substeps": 40})"),
                {.threads = 1, .goesOn = [&] { return ++asked <= allowed; }});
        must(run->step());
        QCOMPARE(asked, 40);
        allowed = 45;
        QVERIFY(!run->step());
        QCOMPARE(asked, 46);
    }

    void aStepOfClothEndsAtTheSubstepAfterItIsCancelled()
    {
        const scene::Document sheet = documentOf(R"({"id": "sheet", "cloth": {"resolution": [6, 6]}})");
        Run whole(sheet);
        int asked = 0;
        int allowed = 1000;
        Run run(sheet, {.threads = 1, .goesOn = [&] { return ++asked <= allowed; }});
        must(whole->step());
        must(run->step());
        QCOMPARE(run->hash(), whole->hash());
        allowed = asked + 5;
        QVERIFY(!run->step());
        QCOMPARE(asked, allowed + 1);
        QCOMPARE(run->steps(), 1);
    }

    void aStepOfBodiesInOnePlaceEndsAtTheSubstepInWhichItIsCancelled()
    {
        QStringList balls;
        for (int i = 0; i < 100; ++i) {
            balls += QString(R"({"id": "ball%1", "shape": {"type": "sphere"}, "body": {}})").arg(i);
        }
        const scene::Document heap = documentOf(balls.join(',').toStdString());
        Run whole(heap);
        int asked = 0;
        Run allowed(heap, {.threads = 1, .goesOn = [&] { return ++asked > 0; }});
        must(whole->step());
        must(allowed->step());
        QCOMPARE(allowed->hash(), whole->hash());
        QVERIFY(asked > 2);

        asked = 0;
        Run stopped(heap, {.threads = 1, .goesOn = [&] { return ++asked < 2; }});
        QVERIFY(!stopped->step());
        QCOMPARE(asked, 2);
        QCOMPARE(stopped->steps(), 0);
    }

    void aSearchThroughMuchClothCanBeCancelledPartWay()
    {
        // At this rate a step is one substep, so only the search can ask a second time.
        int asked = 0;
        Run run(documentOf(R"({"id": "sheet", "cloth": {"resolution": [96, 96], "selfCollision": true}})",
                           R"("stepRate": 960)"),
                {.threads = 1, .goesOn = [&] { return ++asked < 2; }});
        QVERIFY(!run->step());
        QCOMPARE(asked, 2);
    }

    void aRunThatIsStoppedInAStepOfFluidSaysNothing()
    {
        ShapeLibrary library;
        SimulationThread thread(library, {.threads = 1, .particles = ParticleDevice::Cpu});
        thread.play(documentOf(kWet, R"("fluid": {"spacing": 0.015, "substeps": 256})").scene());
        QTRY_VERIFY(stepsOf(thread) >= 0);
        thread.stop();
        thread.step(documentOf(kDry).scene());
        QTRY_COMPARE(stepsOf(thread), 1);
        QVERIFY(!thread.moment().frame->particles && thread.takeMessages().empty());
    }

    void aRunThatCannotStartStopsWithAMessage()
    {
        ShapeLibrary library;
        SimulationThread thread(library, {.threads = 1});
        thread.play(documentOf(R"({"id": "statue", "shape": {"type": "mesh", "file": "gone.obj"}})").scene());
        QTRY_VERIFY(thread.state() == RunState::Stopped);
        const Message message = thread.takeMessages().at(0);
        QVERIFY(message.fatal && message.text.starts_with("statue.shape.file: "));
    }
};

TUMBLE_TEST(SimulationTest)
#include "simulation_test.moc"
