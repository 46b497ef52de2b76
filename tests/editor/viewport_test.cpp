#include "editor/panels/stage_graph.h"
#include "tests/editor/driver.h"

#include <QCheckBox>
#include <QTextBrowser>

namespace tumble::editor {

class ViewportTest : public QObject {
    Q_OBJECT

    static constexpr const char* kRedBall = "{'id': 'floor', 'shape': {'type': 'plane'}}, {'id': 'crate', 'position': "
                                            "[0, 0.5, 0], 'shape': {}, 'body': {}},"
                                            "{'id': 'ball', 'position': [3, 2, 1], 'shape': {'type': 'sphere', "
                                            "'radius': 0.1}, 'look': {'color': [1, 0, 0]}}";

    static QImage picture(Driver& user) { return user.window.viewport().canvas()->grabFramebuffer(); }

private slots:
    void aClickPicksWhatIsDrawnThere()
    {
        Driver user(kRedBall);
        Viewport& viewport = user.window.viewport();
        const QImage image = picture(user);
        QCOMPARE(image.size(), viewport.size() * viewport.devicePixelRatio());
        QPointF sum;
        int count = 0;
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                if (const QRgb pixel = image.pixel(x, y); qRed(pixel) > 2 * qGreen(pixel) + 40) {
                    sum += QPointF(x + 0.5, y + 0.5);
                    ++count;
                }
            }
        }
        QVERIFY(count > 0);
        const QPointF drawnAt = sum / count / viewport.devicePixelRatio();
        VERIFY_NEAR(QLineF(drawnAt, viewport.positionOf({3.0f, 2.0f, 1.0f})).length(), 0.0, 1.5);
        QTest::mouseClick(&viewport, Qt::LeftButton, {}, drawnAt.toPoint());
        QVERIFY(user.workspace.isSelected("ball"));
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
        for (const char* name : {"Contact points", "Contact normals", "Colliders", "Joint frames", "Centres of mass",
                                 "Search cells"}) {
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
        const StageGraph::Sample last{t.broadPhase, t.narrowPhase, t.islands, t.solver, t.sweeps, frame->snapshotMs};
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
