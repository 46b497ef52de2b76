#include "tests/editor/driver.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QMenu>
#include <QOpenGLFunctions>
#include <QProgressDialog>
#include <QPushButton>
#include <QSignalSpy>

namespace tumble::editor {

class DisplayTest : public QObject {
    Q_OBJECT

    static constexpr const char* kCart =
        "{'id': 'eye', 'position': [0, 0, 9], 'camera': {}}, {'id': 'cart', 'shape': {}, 'look': {'color': [1, 0, 0]},"
        "'body': {'velocity': [6, 0, 0]}, 'children': [{'id': 'seat', 'position': [0, 0, 3], 'rotation': [0, 0, 90], "
        "'camera': {}}]}, {'id': 'ghost', 'position': [-2, 0, 0], 'shape': {}, 'body': {}, 'look': {'visible': false}}";

    static void stepTimes(Driver& user, int count)
    {
        const std::int64_t wanted = std::max<std::int64_t>(user.steps(), 0) + count;
        for (int i = 0; i < count; ++i) {
            user.workspace.step();
        }
        EVENTUALLY(user.steps() == wanted);
        user.window.viewport().canvas()->redraw();
        user.window.viewport().canvas()->grabFramebuffer();
    }

    static void expectSettings(Driver& user, const std::map<QString, double>& numbers, const QString& file)
    {
        user.expectDialog([numbers](QDialog& dialog) {
            for (const auto& [name, value] : numbers) {
                dialog.findChild<QDoubleSpinBox*>(name)->setValue(value);
            }
            dialog.accept();
        });
        user.expectFileChoice(user.folder.filePath(file));
    }

    static bool isRedInMiddle(const QImage& picture)
    {
        const QRgb middle = picture.pixel(picture.rect().center());
        return qRed(middle) > 2 * qGreen(middle);
    }

    /// Asks the driver, once the scene has been drawn.
    static int countShaders(Canvas& canvas)
    {
        canvas.grabFramebuffer();
        canvas.makeCurrent();
        int count = 0;
        for (GLuint name = 1; name < 100'000; ++name) {
            count += canvas.context()->functions()->glIsProgram(name);
        }
        return count;
    }

private slots:
    void shadersAreMadeOnceForASceneAndFreedWithIt()
    {
        Driver user;
        Canvas& canvas = *user.window.viewport().canvas();
        user.command("low quality");
        const QImage empty = canvas.grabFramebuffer();
        const int forEmpty = countShaders(canvas);
        user.workspace.replace(documentWith(kCart));
        const auto tour = [&] {
            for (const char* look : {"high quality", "wireframe", "normals", "overdraw", "shaded", "low quality"}) {
                user.command(look);
                canvas.grabFramebuffer();
            }
            return countShaders(canvas);
        };
        const int forCart = tour();
        QVERIFY(forCart > forEmpty + 5);
        QCOMPARE(tour(), forCart);
        user.window.files().startEmpty();
        QCOMPARE(countShaders(canvas), forEmpty);
        QCOMPARE(canvas.grabFramebuffer(), empty);
    }

    void aPausedSceneDrawsNothingEvenWithTheHudOpen()
    {
        Driver user(kCart);
        user.showDock("Render HUD");
        user.command("render overlay");
        stepTimes(user, 1);
        QTest::qWait(300);
        const QSignalSpy frames(user.window.viewport().canvas(), &Canvas::drawn);
        QTest::qWait(400);
        QVERIFY(frames.isEmpty() && user.find("renderOverlay")->isVisible());
    }

    void theHudShowsWhatASwitchSaves()
    {
        Driver user(kCart);
        user.showDock("Render HUD");
        const render::FrameStatistics& counts = user.window.viewport().canvas()->figures().statistics;
        const auto shown = [&](const char* name) {
            const auto* figure = user.find("Render HUD")->findChild<QLabel*>(name);
            return figure ? figure->text() : QString();
        };
        EVENTUALLY(shown("Instances") == "1 drawn, 0 culled");
        user.command("colliders only");
        EVENTUALLY(shown("Instances") == "2 drawn, 0 culled");
        QCOMPARE(counts.of(render::Pass::Meshes).drawCalls, 1);
        user.click("Instancing");
        EVENTUALLY(counts.of(render::Pass::Meshes).drawCalls == 2 && shown("Draw calls").toInt() == counts.drawCalls);
        user.command("medium quality");
        EVENTUALLY(shown("Quality") == "Medium" && counts.of(render::Pass::Occlusion).drawCalls > 0);
    }

    void automaticQualityStepsDownOnlyWhenFramesStaySlow()
    {
        QCOMPARE(QualityGovernor(true).quality(), render::Quality::Low);
        QualityGovernor governor(false);
        for (int frame = 0; frame < 100; ++frame) {
            governor.note(frame % 10 == 0 ? 500.0 : 5.0);
        }
        QCOMPARE(governor.quality(), render::Quality::High);
        for (int frame = 0; frame < 100; ++frame) {
            governor.note(governor.quality() == render::Quality::High ? 50.0 : 20.0);
        }
        QCOMPARE(governor.quality(), render::Quality::Medium);
    }

    void theViewRidesACameraOrFollowsABodyUntilToldOtherwise()
    {
        Driver user(kCart);
        Viewport& viewport = user.window.viewport();
        const auto offCentre = [&](Vec3 offset) {
            return viewport.positionOf(user.motion("cart").pose.position + offset) - QRectF(viewport.rect()).center();
        };
        auto* cameras = user.find<QMenu>("cameraMenu");
        emit cameras->aboutToShow();
        cameras->actions().at(1)->trigger();
        stepTimes(user, 10);
        QVERIFY(offCentre(Vec3(0.0f)).manhattanLength() < 1.0 && offCentre({0, 1, 0}).x() > 50.0); // it is rolled
        viewport.lookFrom({0, 0, 1});
        stepTimes(user, 10);
        QVERIFY(viewport.lookedThrough().empty() && offCentre(Vec3(0.0f)).x() > 20.0);

        user.workspace.select({"cart"});
        user.command("follow");
        stepTimes(user, 10);
        QVERIFY(offCentre(Vec3(0.0f)).manhattanLength() < 1.0);
        user.workspace.deleteSelection();
        EVENTUALLY(viewport.followed().empty());
    }

    void aScreenshotHasTheSizeThatWasAskedFor()
    {
        Driver user(kCart);
        expectSettings(user, {{"width", 2100}, {"height", 31}}, "wide");
        user.command("screenshot");
        const QImage saved(user.folder.filePath("wide.png"));
        QVERIFY(saved.size() == QSize(2100, 31) && isRedInMiddle(saved));

        expectSettings(user, {{"width", 40}}, "small.csv");
        user.command("screenshot");
        QCOMPARE(QImage(user.folder.filePath("small.csv.png")).width(), 40);
    }

    void aScreenshotOfColouredFluidHasItsScale()
    {
        Driver user("{'id': 'water', 'fluid': {'size': [0.2, 0.2, 0.2]}}");
        const auto hottestDot = [&](const QString& look) {
            user.command(look);
            expectSettings(user, {{"width", 400}, {"height", 300}}, look + ".png");
            user.command("screenshot");
            return QImage(user.folder.filePath(look + ".png")).pixelColor(108, 281);
        };
        stepTimes(user, 1);
        const QColor dot = hottestDot("fluid speed");
        const QColor plain = hottestDot("fluid surface");
        QVERIFY(dot.red() > 2 * dot.blue() && plain.red() < 2 * plain.blue());
    }

    void aVideoShowsTheArrowsOfProbes()
    {
        Driver user(kCart);
        const auto greenPixels = [&](const QString& name) {
            expectSettings(user, {{"width", 300}, {"height", 200}, {"from", 0.1}, {"length", 0.01}}, name + ".png");
            user.command("video");
            const QImage picture(user.folder.filePath(name + "_0000.png"));
            int count = 0;
            for (int i = 0; i < picture.width() * picture.height(); ++i) {
                const QColor color = picture.pixelColor(i % picture.width(), i / picture.width());
                count += color.green() > std::max(color.red(), color.blue()) + 60 ? 1 : 0;
            }
            return count;
        };
        QCOMPARE(greenPixels("plain"), 0);
        user.workspace.setValue("cart.probe.velocity", true);
        QVERIFY(greenPixels("probed") > 20);
    }

    void aVideosDialogTakesADecimalCommaKeepsItsAnswersAndAddsItsSuffix()
    {
        Driver user(kCart);
        user.expectDialog([](QDialog& dialog) {
            dialog.findChild<QDoubleSpinBox*>("width")->setValue(48);
            dialog.findChild<QDoubleSpinBox*>("height")->setValue(32);
            dialog.findChild<QComboBox*>("format")->setCurrentText("PNG sequence");
            auto* length = dialog.findChild<QDoubleSpinBox*>("length");
            length->selectAll();
            QTest::keyClicks(length, "0,02");
            dialog.accept();
        });
        user.expectFileChoice(user.folder.filePath("take 1.2"));
        user.command("video");
        QCOMPARE(QDir(user.folder.path()).entryList(QDir::Files), QStringList{"take 1.2_0000.png"});

        double kept = 0.0;
        user.expectDialog([&kept](QDialog& dialog) {
            kept = dialog.findChild<QDoubleSpinBox*>("length")->value();
            dialog.reject();
        });
        user.command("video");
        QCOMPARE(kept, 0.02);
    }

    void aVideoIsWrittenWholeOrOnCancelNotAtAll()
    {
        Driver user(kCart);
        user.workspace.select({"cart"});
        user.command("follow");
        expectSettings(user, {{"width", 48}, {"height", 32}, {"length", 0.5}, {"rate", 6}}, "run.png");
        user.command("video");
        const QDir folder(user.folder.path(), {}, QDir::Name, QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
        const QStringList written{"run_0000.png", "run_0001.png", "run_0002.png"};
        QCOMPARE(folder.entryList(), written);
        QVERIFY(isRedInMiddle(QImage(folder.filePath(written.front()))));
        QVERIFY(isRedInMiddle(QImage(folder.filePath(written.back()))));

        expectSettings(user, {{"width", 48}, {"height", 32}, {"length", 3600}}, "long.mp4");
        QTimer impatience;
        connect(&impatience, &QTimer::timeout, this, [&] {
            const auto* progress = user.window.findChild<QProgressDialog*>();
            if (progress && progress->labelText().startsWith("Frame")) {
                progress->findChild<QPushButton*>()->click();
            }
        });
        impatience.start(50);
        user.command("video");
        folder.refresh();
        QCOMPARE(folder.entryList(), written);
        QVERIFY(user.sawAllDialogs() && user.workspace.runState() == engine::RunState::Stopped);
    }
};

TUMBLE_TEST(DisplayTest)

} // namespace tumble::editor

#include "display_test.moc"
