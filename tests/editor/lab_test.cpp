#include "core/engine/time/branches.h"
#include "editor/lab/chart.h"
#include "editor/lab/probe_marks.h"
#include "editor/lab/probes.h"
#include "render/compute/gpu_solver_factory.h"
#include "tests/editor/lab_driver.h"

#include <QComboBox>
#include <QDockWidget>
#include <QInputDialog>
#include <QTabWidget>
#include <QTableWidget>
#include <QToolButton>

namespace tumble::editor {
namespace {

const QString kThrow = "{'id': 'ball', 'name': '=Ball', 'position': [0, 1, 0], 'shape': {'type': 'sphere'}, "
                       "'body': {'mass': 2, 'velocity': [3, 4, 0]}}";

bool isNear(double number, double expected, double tolerance)
{
    return std::abs(number - expected) <= tolerance;
}

QByteArray contentsOf(const QString& name)
{
    QFile file(name);
    return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace

class LabTest : public QObject {
    Q_OBJECT

private slots:
    void scrubbingSteppingAndLoopingLeaveTheSceneAsItIs()
    {
        LabDriver user(kThrow, kUndrawn);
        QVERIFY(!user.find<QAction>("step back")->isEnabled());
        user.playUntil(2.0);
        const std::int64_t end = user.workspace.recorded()->recording.lastStep();
        user.clickTimeline(1.0);
        EVENTUALLY(isNear(user.time(), 1.0, 0.06));
        const std::int64_t step = user.steps();
        VERIFY_NEAR(user.motion("ball").velocity.y, 4.0 - 9.81 * user.time(), 1e-3);
        user.command("step back");
        user.command("step back");
        EVENTUALLY(user.steps() == step - 2);
        user.command("step");
        EVENTUALLY(user.steps() == step - 1);

        user.markOnTimeline(0.5, 1.5);
        QVERIFY(user.find<QAction>("loop")->isChecked());
        const engine::StepRange loop = *user.workspace.simulation().loopRange();
        user.command("play");
        for (std::int64_t laps = 0, before = 0; laps < 3; QTest::qWait(1)) {
            const std::int64_t now = user.steps();
            laps += now < std::exchange(before, now) ? 1 : 0;
            QVERIFY(now >= loop.first && now <= loop.last);
        }
        user.command("go to end");
        EVENTUALLY(user.steps() == end);
        QCOMPARE(user.workspace.history().count(), 0);
        QVERIFY(!user.workspace.recorded()->ghost);
    }

    void theMemoryBudgetIsKeptAndRemembered()
    {
        const QTemporaryDir profile;
        {
            LabDriver user(kThrow, kUndrawn, profile.path());
            user.expectDialog([](QDialog& dialog) {
                static_cast<QInputDialog&>(dialog).setIntValue(1);
                dialog.accept();
            });
            user.click("timelineMemory");
            user.command("play");
            user.workspace.setSpeed(1000.0f);
            EVENTUALLY(user.workspace.recorded() &&
                       user.workspace.recorded()->keyframeInterval > engine::Keyframes::kFinestInterval);
            QVERIFY(user.workspace.recorded()->bytes <= 1 << 20);
        }
        const LabDriver later({}, kUndrawn, profile.path());
        QCOMPARE(later.find<QToolButton>("timelineMemory")->text(), "0 of 1 MB");
    }

    void aFigureThatIsRightClickedIsPlottedFromTheStartAndSavedWithTheScene()
    {
        LabDriver user(kThrow, kUndrawn);
        QVERIFY(!user.find<QDockWidget>("Plots")->isVisible());
        user.workspace.select({"ball"});
        user.playUntil(2.0);
        user.rightClick("ball.body.velocity.y");
        user.chooseFromMenu("plot this");
        user.rightClick("Speed");
        user.chooseFromMenu("plot this");
        QVERIFY(user.find<QDockWidget>("Plots")->isVisible());
        QCOMPARE(user.object("ball").probe->plots, (std::vector<std::string>{"velocity.y", "speed"}));
        EVENTUALLY(isNear(user.figure(0, "Mean"), 4.0 - 0.5 * 9.81 * user.time(), 1e-2));
        VERIFY_NEAR(user.figure(0, "Slope"), -9.81, 1e-3);

        QTest::qWait(50); // the chart is drawn a moment later
        QTest::mouseClick(user.chart().childAt(5, 5), Qt::LeftButton, {}, {user.chart().pixelOf({0.41, 0.0}).x(), 30});
        EVENTUALLY(isNear(user.figure(1, "Now"), 3.0, 0.05)); // at the top of its flight
        user.markOnPlot(0.5, 1.5);
        VERIFY_NEAR(user.figure(0, "Mean"), 4.0 - 9.81, 0.3);
        user.fill("plotFormula", "4 - 9.81t");
        QVERIFY2(user.text("plotNote").contains("* is missing"), qPrintable(user.text("plotNote")));

        user.rightClickOn(user.motion("ball").pose.position);
        user.chooseFromMenu("ball.position.x");
        user.choose("plotAgainst", "=Ball: position x");
        EVENTUALLY(isNear(user.figure(0, "Slope"), -9.81 / 3.0, 1e-3));
        QVERIFY(!user.workspace.recorded()->ghost);

        user.window.files().startEmpty();
        QCOMPARE(user.find<QLineEdit>("plotFormula")->text(), QString());
        QVERIFY(!user.find<QLineEdit>("plotFormula")->isUndoAvailable());
        QCOMPARE(user.find<QComboBox>("plotAgainst")->count(), 1);
    }

    void figuresFollowTheZoomUntilTheNextRun()
    {
        LabDriver user(kThrow, kUndrawn);
        setPlotted(user.workspace, "ball.velocity.y", true);
        user.playUntil(2.0);
        QTest::qWait(50); // the chart is drawn a moment later
        QWidget* plot = user.chart().childAt(5, 5);
        const QPointF at = user.chart().pixelOf({1.5, 0.0});
        QWheelEvent zoom(at, at, {}, {0, 600}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(plot, &zoom);
        const Chart::Span view = user.chart().view();
        QVERIFY(view.low > 0.9);
        VERIFY_NEAR(user.figure(0, "Mean"), 4.0 - 9.81 * 0.5 * (view.low + view.high), 0.2);

        user.workspace.stop();
        user.playUntil(0.3);
        EVENTUALLY(user.chart().view().low <= 0.0);
    }

    void theMeanIsOverTimeThoughTheStepRateChanges()
    {
        LabDriver user(kThrow, kUndrawn);
        setPlotted(user.workspace, "ball.velocity.y", true);
        user.playUntil(1.0);
        user.workspace.setValue("world.stepRate", 600.0);
        user.playUntil(user.time() + 1.0);
        EVENTUALLY(std::abs(user.figure(0, "Mean") - (4.0 - 9.81 * 0.5 * user.time())) < 0.1);
    }

    void plotsAreExportedAsDataAndAsPictures()
    {
        LabDriver user(QString(kThrow).replace("'body'", "'probe': {'plots': ['position.x']}, 'body'"), kUndrawn);
        user.playUntil(1.0);
        user.expectDialog([](QDialog& dialog) {
            dialog.findChild<QComboBox*>("decimalMark")->setCurrentText("Comma");
            dialog.accept();
        });
        for (const QString suffix : {"csv", "png", "pdf"}) {
            user.expectFileChoice(user.folder.filePath("plot"));
            user.command("plots " + suffix);
        }
        const QStringList rows = QString::fromUtf8(contentsOf(user.folder.filePath("plot.csv")).mid(3)).split('\n');
        QCOMPARE(rows[0], "Time (s);'=Ball: position x (m)");
        QVERIFY2(rows[31].startsWith("0,5;1,"), qPrintable(rows[31]));
        VERIFY_NEAR(rows[31].section(';', 1).replace(',', '.').toDouble(), 1.5, 1e-5);
        const QImage picture(user.folder.filePath("plot.png"));
        QCOMPARE(picture.pixelColor(1, 1), QColor(Qt::white));
        int inked = 0;
        for (int y = 0; y < picture.height(); ++y) {
            inked += picture.pixelColor(picture.width() / 2, y) == Chart::colorOf(0) ? 1 : 0;
        }
        QVERIFY(inked > 0 && inked < 10);
        QVERIFY(contentsOf(user.folder.filePath("plot.pdf")).startsWith("%PDF"));
    }

    void arrowsTrailsAndStrobeImagesShowWhatHappened()
    {
        LabDriver user(kThrow, kUndrawn);
        for (const char* choice : {"show velocity", "show forces", "show trail", "show strobe"}) {
            user.rightClickOn({0.0f, 1.0f, 0.0f});
            user.chooseFromMenu(choice);
        }
        user.playUntil(1.0);
        user.workspace.seek(33);
        EVENTUALLY(user.steps() == 33);
        user.window.viewport().frameSelection();
        const Pointer pointer{.lens = {user.window.viewport().camera().camera()}, .moment = user.workspace.moment()};
        Overlay overlay(pointer.lens);
        addProbeArrows(user.workspace.scene(), pointer, overlay);
        QStringList captions;
        std::ranges::transform(overlay.marks, std::back_inserter(captions), &Overlay::Mark::text);
        captions.removeAll(QString());
        QCOMPARE(captions, (QStringList{"Weight  19.62 N", "3.309 m/s"}));
        render::RenderFrame frame;
        addProbeTraces(user.workspace.scene(), user.workspace.view(), user.workspace.recorded(), pointer.moment, frame);
        QCOMPARE(frame.lines.size(), 33);
        QCOMPARE(frame.instances.size(), 6);
        VERIFY_NEAR(Vec3(frame.instances[0].transform[3]), Vec3(1.5f, 3.0f - 9.81f / 8.0f, 0.0f), 1e-4);
    }

    void aRecordingWithADragAndAnEditOpensToTheSameState()
    {
        LabDriver user("{'id': 'floor', 'shape': {'type': 'plane'}}, "
                       "{'id': 'box', 'position': [0, 0.5, 0], 'shape': {'type': 'box'}, 'body': {}}",
                       kUndrawn);
        user.window.viewport().toolbox().use(ToolKind::Grab);
        user.dragFrom({0.0f, 0.5f, 0.0f}, {40, -60});
        EVENTUALLY(user.time() > 0.5);
        user.release();
        user.workspace.setValue("world.gravity.y", -3.0);
        user.playUntil(user.time() + 0.2);
        const std::int64_t end = user.steps();
        const Pose pose = user.motion("box").pose;
        QCOMPARE(user.workspace.recorded()->recording.markers[0].text, "Pulled box");
        QVERIFY(glm::distance(pose.position, user.object("box").position) > 0.01f);
        user.command("stop");
        const QString file = user.folder.filePath("run.tumblerec");
        user.expectFileChoice(file);
        user.command("save recording");

        user.expectMessage(QMessageBox::Discard);
        user.expectFileChoice(file);
        user.command("open recording");
        QCOMPARE(user.workspace.scene().world().gravity.y, -3.0f);
        user.command("go to end");
        EVENTUALLY(user.steps() == end);
        QVERIFY(user.motion("box").pose == pose);
        QCOMPARE(user.notice(), QString());

        QString said;
        user.expectFileChoice(user.write("bad.tumblerec", "nothing of the kind"));
        user.expectMessage(QMessageBox::Ok, &said);
        user.command("open recording");
        QVERIFY2(said.contains("bad.tumblerec: this is not a Tumble recording"), qPrintable(said));
        QCOMPARE(user.steps(), end);
    }

    void fluidOnTheGpuComesBackBitForBitAndHasAGhost()
    {
        engine::ShapeLibrary library;
        const engine::SimulationOptions options{.particles = engine::ParticleDevice::Gpu,
                                                .gpuSolver = *render::gpuSolverFactory(render::ComputeApi::OpenGL)};
        const scene::Document document =
            documentWith("{'id': 'floor', 'shape': {'type': 'plane'}}, {'id': 'water', 'position': [0, 0.5, 0], "
                         "'fluid': {'size': [0.2, 0.2, 0.2]}}, {'id': 'cork', 'position': [0.1, 0.1, 0], "
                         "'shape': {'type': 'sphere', 'radius': 0.1}, 'body': {'mass': 1}}");
        engine::Branches run(std::move(*engine::Timeline::start(document.scene(), library, options, 1 << 24)), 1 << 24);
        std::vector<std::string> hashes{run.simulation().hash()};
        for (int step = 0; step < 40; ++step) {
            QVERIFY(run.step());
            hashes.push_back(run.simulation().hash());
        }
        const Vec3 end = run.simulation().motion("cork").pose.position;
        QVERIFY(run.simulation().particles()->onGpu() && end.x > 0.11f);
        for (const int step : {33, 5, 40, 26}) {
            QVERIFY(run.seek(step));
            QCOMPARE(run.simulation().hash(), hashes[step]);
        }
        QVERIFY(run.apply(engine::Throw{"cork", {0.0f, 3.0f, 0.0f}}));
        for (int step = 26; step < 40; ++step) {
            QVERIFY(run.step());
        }
        QVERIFY(run.simulation().motion("cork").pose.position.y > 0.3f);
        QCOMPARE(run.frame({}).ghost->motion(document.scene(), "cork")->pose.position, end);
        QVERIFY(run.takeWarnings().empty());
    }

    void aNumberIsAnimatedByKeysOrByAFormula()
    {
        LabDriver user("{'id': 'gate', 'shape': {'type': 'box'}}", kUndrawn);
        user.workspace.select({"gate"});
        user.expectDialog([](QDialog& dialog) {
            dialog.findChild<QTableWidget*>("keys")->item(1, 1)->setText("50 cm");
            QTest::keyClick(&dialog, Qt::Key_Return);
        });
        user.rightClick("gate.position.y");
        user.chooseFromMenu("animate this");
        user.expectDialog([&](QDialog& dialog) {
            dialog.findChild<QTabWidget*>()->setCurrentIndex(1);
            user.type("formula", "sin(t");
            QVERIFY(dialog.isVisible() && user.text("curveNote").contains("bracket"));
            user.type("formula", "-2*t");
        });
        user.rightClick("gate.position.x");
        user.chooseFromMenu("animate this");
        QCOMPARE(user.workspace.history().count(), 2);
        user.playUntil(1.0);
        user.workspace.seek(60);
        EVENTUALLY(user.steps() == 60);
        VERIFY_NEAR(user.motion("gate").pose.position, Vec3(-2.0f, 0.25f, 0.0f), 1e-4);
    }

    void aSweepFindsTheAngleThatThrowsFarthestAndAClickPlaysIt()
    {
        LabDriver user(kThrow, kUndrawn);
        user.rightClickOn({0.0f, 1.0f, 0.0f});
        user.chooseFromMenu("ball.body.velocity.elevation");
        user.fill("sweepMeasure", "ball.positon.x");
        user.runSweep();
        QVERIFY(user.text("sweepNote").endsWith("did you mean \"position\"?"));
        user.fill("sweepMeasure", "ball.position.x");
        user.fill("sweepUntil", "ball.position.y");
        user.fill("sweepLevel", "1 m");
        user.fill("sweepFrom", "10");
        user.choose("sweepGoal", "That gives the most");
        user.runSweep();
        const std::vector<std::vector<double>> rows = user.sweepRows();
        const auto best = std::ranges::max_element(rows, {}, [](const auto& row) { return row[1]; });
        VERIFY_NEAR(best->front(), 45.0, 0.7);
        VERIFY_NEAR(best->back(), 25.0 / 9.81, 2e-3);
        QVERIFY2(user.text("sweepNote").startsWith("Found: 4"), qPrintable(user.text("sweepNote")));
        user.clickSweepRow(static_cast<int>(best - rows.begin()));
        VERIFY_NEAR(user.object("ball").body->velocity, Vec3(1.0f, 1.0f, 0.0f) * std::sqrt(12.5f), 0.07);
        QCOMPARE(user.workspace.runState(), engine::RunState::Playing);
    }

    void aSweepFindsTheLengthOfAPendulumWithAPeriodOfTwoSeconds()
    {
        LabDriver user("{'id': 'pivot', 'position': [0, 1, 0], 'joint': {'type': 'hinge', 'a': 'bob'}},"
                       "{'id': 'bob', 'shape': {'type': 'sphere', 'radius': 0.01}, 'body': {'velocity': [0.2, 0, 0]}}",
                       kUndrawn);
        user.command("sweep");
        user.fill("sweepPath", "pivot.position.y");
        user.fill("sweepMeasure", "bob.position.x");
        user.choose("sweepOver", "Its period");
        user.choose("sweepGoal", "That gives…");
        user.fill("sweepTarget", "2000 ms");
        user.runSweep();
        const QString note = user.text("sweepNote");
        QVERIFY2(note.contains(" m gives 2 s."), qPrintable(note));
        VERIFY_NEAR(note.section(' ', 1, 1).toDouble(), 9.81 / (kPi * kPi), 2e-3);
    }

    void aMenuAboutAnObjectClosesWhenTheObjectGoes()
    {
        LabDriver user(kThrow, kUndrawn);
        const std::array<std::function<void()>, 2> losses{[&] { user.find<QAction>("delete")->trigger(); },
                                                          [&] { user.workspace.replace(documentWith({})); }};
        for (const auto& lose : losses) {
            user.workspace.replace(documentWith(kThrow));
            user.workspace.select({"ball"});
            user.rightClick("ball.position.y");
            user.workspace.setValue("ball.position.x", scene::Value(1.0));
            QVERIFY(QApplication::activePopupWidget());
            lose();
            QVERIFY(!user.workspace.scene().find("ball") && !QApplication::activePopupWidget());
        }
    }

    void aSweepOfTwoPropertiesIsAMapWithItsFailuresMarkedAndCanBeCancelled()
    {
        LabDriver user(kThrow, kUndrawn);
        user.command("sweep");
        for (const auto& [name, text] : QList<std::pair<QString, QString>>{{"sweepPath", "ball.body.mass"},
                                                                           {"sweepFrom", "0"},
                                                                           {"sweepCount", "4"},
                                                                           {"sweep2Path", "ball.body.velocity.x"},
                                                                           {"sweep2Count", "3"},
                                                                           {"sweepMeasure", "ball.momentum.x"}}) {
            user.fill(name, text);
        }
        user.runSweep();
        QVERIFY(user.text("sweepNote").startsWith("12 runs, of which 3 failed"));
        QVERIFY(std::isnan(user.sweepRows().front().back()));
        QCOMPARE(user.sweepRows().back(), (std::vector{3.0, 4.5, 13.5}));
        QTest::qWait(50);
        const Chart& map = user.chart("sweepChart");
        QTest::mouseClick(map.childAt(5, 5), Qt::LeftButton, {}, map.pixelOf({1.1, 4.3}));
        QCOMPARE(user.object("ball").body->mass, 1.0f);
        QCOMPARE(user.object("ball").body->velocity.x, 4.5f);

        user.fill("sweepSeconds", "1e9");
        user.click("runSweep");
        user.runSweep(); // the button is Cancel by now
        QVERIFY(user.text("sweepNote").startsWith("Cancelled"));
    }
};

TUMBLE_TEST(LabTest)

} // namespace tumble::editor

#include "lab_test.moc"
