#include "editor/panels/stage_graph.h"
#include "editor/viewport/axis_widget.h"
#include "tests/editor/driver.h"

#include <QCheckBox>
#include <QScreen>
#include <QTextBrowser>
#include <QWindow>

namespace tumble::editor {

class ViewportTest : public QObject {
    Q_OBJECT

    static constexpr const char* kRedBall = "{'id': 'floor', 'shape': {'type': 'plane'}}, {'id': 'crate', 'position': "
                                            "[0, 0.5, 0], 'shape': {}, 'body': {}},"
                                            "{'id': 'ball', 'position': [3, 2, 1], 'shape': {'type': 'sphere', "
                                            "'radius': 0.1}, 'look': {'color': [1, 0, 0]}}";

    static QImage picture(Driver& user) { return user.window.viewport().canvas()->grabFramebuffer(); }

    /// As the window system delivers it: to the window, at one of the screen's own pixels.
    static void clickOnScreen(QWindow& window, QPoint pixel)
    {
        const QPointF local = QPointF(pixel) / window.devicePixelRatio();
        for (const bool down : {true, false}) {
            QMouseEvent event(down ? QEvent::MouseButtonPress : QEvent::MouseButtonRelease, local,
                              window.position() + local, Qt::LeftButton, down ? Qt::LeftButton : Qt::NoButton, {});
            QApplication::sendEvent(&window, &event);
        }
    }

    static bool isRed(QRgb pixel) { return qRed(pixel) > 2 * qGreen(pixel) + 30; }

    /// The pixels of an area that are a step from the edge of what is red, on either side. Edges are blended.
    static std::vector<QPoint> besideRedEdges(const QImage& image, const QRect& area)
    {
        const auto isEven = [&](QPoint middle, int reach) {
            int reds = 0;
            for (const QPoint step : {QPoint(1, 0), QPoint(-1, 0), QPoint(0, 1), QPoint(0, -1)}) {
                reds += isRed(image.pixel(middle + reach * step)) ? 1 : 0;
            }
            return reds == (isRed(image.pixel(middle)) ? 4 : 0);
        };
        std::vector<QPoint> found;
        for (int y = area.top(); y <= area.bottom(); ++y) {
            for (int x = area.left(); x <= area.right(); ++x) {
                if (isEven({x, y}, 1) && !isEven({x, y}, 2)) {
                    found.emplace_back(x, y);
                }
            }
        }
        return found;
    }

    static int countPixels(const QImage& image, const std::function<bool(QRgb)>& counts)
    {
        int count = 0;
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                count += counts(image.pixel(x, y)) ? 1 : 0;
            }
        }
        return count;
    }

private slots:
    /// CTest runs this at other display scales too.
    void aClickPicksWhatIsDrawnUnderIt()
    {
        Driver user(
            "{'id': 'block', 'position': [2, 0.5, 1.5], 'rotation': [0, 10, 0], 'shape': {'size': [0.5, 0.5, 0.5]},"
            "'look': {'color': [1, 0, 0]}}");
        Viewport& viewport = user.window.viewport();
        viewport.frameBox({Vec3(-2.0f), Vec3(3.0f)});
        QWindow& window = *user.window.windowHandle();
        const double scale = window.devicePixelRatio();
        QCOMPARE(scale, qEnvironmentVariable("QT_SCALE_FACTOR", "1").toDouble());
        for (int projection = 0; projection < 2; ++projection) {
            user.window.repaint();
            const QPointF middle = viewport.mapTo(&user.window, viewport.positionOf(user.object("block").position));
            const QRect area = QRectF(scale * (middle - QPointF(40, 40)), scale * QSizeF(80, 80)).toRect();
            const auto grab = [&] { return window.screen()->grabWindow(window.winId()).toImage(); };
            EVENTUALLY(isRed(grab().pixel(area.center())));
            const QImage screen = grab();
            const std::vector<QPoint> pixels = besideRedEdges(screen, area);
            QVERIFY(pixels.size() > 100);
            int wrong = 0;
            for (std::size_t i = 0; i < pixels.size(); i += 3) {
                clickOnScreen(window, pixels[i]);
                wrong += user.workspace.isSelected("block") != isRed(screen.pixel(pixels[i])) ? 1 : 0;
            }
            QCOMPARE(wrong, 0);
            user.workspace.select({});
            user.command("view front");
            EVENTUALLY(!viewport.canvas()->isStale());
        }
    }

    void hoverAndSelectionAreOutlinedAndAFloorIsOnlyTinted()
    {
        Driver user("{'id': 'floor', 'shape': {'type': 'plane'}}, {'id': 'wall', 'position': [0, 1, 0], 'shape': {}}");
        Viewport& viewport = user.window.viewport();
        viewport.frameBox({Vec3(-3.0f), Vec3(3.0f)});
        const auto isOrange = [](QRgb pixel) { return qRed(pixel) > 220 && qBlue(pixel) < 100; };
        const auto isWhite = [](QRgb pixel) { return qRed(pixel) > 235 && qBlue(pixel) > 235; };
        const QImage plain = picture(user);
        const QPointF wall = viewport.positionOf({0.0f, 1.0f, 0.0f});
        QMouseEvent hover(QEvent::MouseMove, wall, viewport.mapToGlobal(wall), Qt::NoButton, Qt::NoButton, {});
        QApplication::sendEvent(&viewport, &hover);
        QVERIFY(countPixels(picture(user), isWhite) > countPixels(plain, isWhite) + 100);
        user.clickOn({0.0f, 1.0f, 0.0f});
        QVERIFY(countPixels(picture(user), isOrange) > countPixels(plain, isOrange) + 100);

        user.workspace.select({"floor"});
        const QPoint spot = viewport.positionOf({-2.35f, 0.0f, 2.35f}).toPoint();
        VERIFY_NEAR(qRed(picture(user).pixel(spot)) - qRed(plain.pixel(spot)), 9.0, 5.0);
    }

    void theAxisWidgetGivesOrthographicViewsUntilTheCameraTurns()
    {
        Driver user(kRedBall);
        Viewport& viewport = user.window.viewport();
        auto* axes = user.find<AxisWidget>("axes");
        const Vec3 x(1.0f, 0.0f, 0.0f);
        for (const char* side : {"Right", "Left"}) {
            QTest::mouseClick(axes, Qt::LeftButton, {}, axes->positionOf(x).toPoint());
            QCOMPARE(axes->caption(), side);
            VERIFY_NEAR(QLineF(viewport.positionOf(kUp + 3.0f * x), viewport.positionOf(kUp)).length(), 0.0, 0.01);
        }
        user.dragFrom(kUp, {30, 30}, Qt::RightButton);
        user.release(Qt::RightButton);
        QCOMPARE(axes->caption(), "Perspective");
    }

    void theWheelZoomsToThePointerAndWasdFliesWithTheRightButton()
    {
        Driver user(kRedBall);
        Viewport& viewport = user.window.viewport();
        const auto eye = [&] { return viewport.camera().camera().pose; };
        const Vec3 spot(1.0f, 0.0f, 2.0f);
        const QPointF seen = viewport.positionOf(spot);
        const float distance = glm::distance(eye().position, spot);
        QWheelEvent wheel(seen, viewport.mapToGlobal(seen), {}, {0, 240}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&viewport, &wheel);
        QVERIFY(glm::distance(eye().position, spot) < 0.8f * distance);
        VERIFY_NEAR(QLineF(viewport.positionOf(spot), seen).length(), 0.0, 0.5);

        const Pose start = eye();
        user.dragFrom(spot, {}, Qt::RightButton);
        QTest::keyPress(&viewport, Qt::Key_W);
        EVENTUALLY(start.toLocal(eye().position).z < -0.1f);
        QTest::keyRelease(&viewport, Qt::Key_W);
        user.release(Qt::RightButton);
        VERIFY_NEAR(glm::length(Vec2(start.toLocal(eye().position))), 0.0, 1e-3);
        QCOMPARE(viewport.toolbox().kind(), ToolKind::Select);
        QTest::keyClick(&viewport, Qt::Key_W);
        QCOMPARE(viewport.toolbox().kind(), ToolKind::Move);
    }

    void theMouseMovesThingsAndTheView()
    {
        Driver user(kRedBall);
        Viewport& viewport = user.window.viewport();
        const Vec3 top(0.0f, 1.0f, 0.0f);
        const QPointF before = viewport.positionOf(top);
        user.dragFrom(top, {60, 20});
        user.release();
        const Vec3 moved = user.object("crate").position + Vec3(0.0f, 0.5f, 0.0f);
        VERIFY_NEAR(QLineF(viewport.positionOf(moved), before + QPointF(60, 20)).length(), 0.0, 1.5);

        user.dragFrom(moved, {0, -40}, Qt::LeftButton, Qt::ShiftModifier);
        QVERIFY(user.object("crate").position.y > 0.6f);
        QTest::keyClick(&viewport, Qt::Key_Escape);
        user.release();
        QCOMPARE(user.object("crate").position.y, 0.5f);

        const Vec3 eye = viewport.camera().camera().pose.position;
        user.dragFrom(moved, {80, 0}, Qt::RightButton);
        user.release(Qt::RightButton);
        QVERIFY(glm::distance(viewport.camera().camera().pose.position, eye) > 1.0f);
        QTest::keyClick(&viewport, Qt::Key_F);
        VERIFY_NEAR(viewport.camera().site().center, user.object("crate").position, 1e-4);
        QCOMPARE(user.workspace.history().count(), 1);
    }

    void everyDebugSwitchChangesThePicture()
    {
        Driver user(QString(kRedBall) +
                    ", {'id': 'rail', 'position': [0, 1.5, 0], 'joint': {'type': 'slider', 'a': 'crate'}},"
                    "{'id': 'spare', 'position': [2, 0.5, 0], 'shape': {}, 'body': {}}");
        user.command("play");
        EVENTUALLY(user.motion("crate").asleep && user.motion("spare").asleep);
        user.command("play");
        const QImage plain = picture(user);
        for (const char* name :
             {"Contact points", "Contact normals", "Colliders", "Joint frames", "Centres of mass", "Search cells"}) {
            user.click(name);
            QTRY_VERIFY2(picture(user) != plain, name);
            user.click(name);
            QTRY_VERIFY2(picture(user) == plain, name);
        }
    }

    void theStageGraphFollowsTheRun()
    {
        Driver user(kRedBall);
        user.showDock("Physics Debug");
        auto* graph = static_cast<StageGraph*>(user.find("stageGraph"));
        const QImage empty = graph->grab().toImage();
        for (std::size_t steps = 1; steps <= 3; ++steps) {
            user.command("step");
            EVENTUALLY(graph->samples().size() == steps);
        }
        const engine::SimFramePtr frame = user.workspace.moment().frame;
        const physics::StageTimes& t = frame->stages;
        const StageGraph::Sample last{t.broadPhase, t.narrowPhase, t.islands,         t.solver,
                                      t.sweeps,     frame->softMs, frame->particleMs, frame->snapshotMs};
        QVERIFY(graph->samples().back() == last && *std::min_element(last.begin(), last.end()) > 0.0f);
        QVERIFY(graph->grab().toImage() != empty);
        user.command("stop");
        EVENTUALLY(graph->grab().toImage() == empty);
    }

    void withoutOpenGLTheLogIsShownAndEditingGoesOn()
    {
        Driver user({}, Error{"0:7: syntax error <here>"});
        auto* message = user.find<QTextBrowser>("drawingFailure");
        QVERIFY(message->isVisible() && message->toPlainText().contains("0:7: syntax error <here>"));
        user.command("add box");
        user.command("step");
        EVENTUALLY(user.steps() == 1);
    }
};

TUMBLE_TEST(ViewportTest)

} // namespace tumble::editor

#include "viewport_test.moc"
