#include "editor/dialogs/slice_view.h"
#include "tests/editor/driver.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QScreen>
#include <QTreeView>

namespace tumble::editor {

/// One sitting of a new user, in order: each step goes on from the one before.
class JourneyTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Driver> user_;

    static void bakeAndAccept(QDialog& dialog)
    {
        auto* accept = dialog.findChild<QPushButton*>("accept");
        auto* start = dialog.findChild<QPushButton*>("start");
        auto* resolution = dialog.findChild<QComboBox*>("resolution");
        resolution->setCurrentText("9999");
        QVERIFY(!start->isEnabled());
        resolution->setCurrentText("256");
        QTest::mouseClick(start, Qt::LeftButton);
        QTest::mouseClick(start, Qt::LeftButton); // cancels
        QVERIFY(!accept->isEnabled());

        resolution->setCurrentText("48");
        QTest::mouseClick(start, Qt::LeftButton);
        EVENTUALLY(accept->isEnabled());
        QCOMPARE(dialog.findChild<QProgressBar*>()->value(), 100);
        const QImage slice = dialog.findChild<SliceView*>()->image();
        QCOMPARE(slice.size(), QSize(48, 48));
        const QColor hole = slice.pixelColor(24, 24);
        const QColor inside = slice.pixelColor(37, 24);
        QVERIFY(hole.blue() > hole.red() && inside.red() > inside.blue());
        QTest::mouseClick(accept, Qt::LeftButton);
    }

    /// For docs/tools.md, when scripts/screenshots names a folder.
    void illustrate(const QString& name)
    {
        if (const QString folder = qEnvironmentVariable("TUMBLE_PICTURES"); !folder.isEmpty()) {
            user_->command("high quality");
            QTest::qWait(500);
            const QWidget& area = *user_->window.viewport().parentWidget();
            const QPixmap window = area.screen()->grabWindow(user_->window.winId());
            QVERIFY(window.copy({area.mapTo(&user_->window, QPoint()), area.size()})
                        .save(folder + "/tools-" + name + ".png"));
            user_->command("automatic quality");
        }
    }

    void take(const QString& tool)
    {
        user_->command(tool);
        QCoreApplication::processEvents(); // lays out its options
    }

    /// Leaves the button down.
    void pull(Vec3 from, Vec3 to)
    {
        const Viewport& viewport = user_->window.viewport();
        user_->dragFrom(from, (viewport.positionOf(to) - viewport.positionOf(from)).toPoint());
    }

    /// The point that is so many pixels from another along a direction, as the handles are.
    Vec3 beside(Vec3 point, Vec3 direction, float pixels)
    {
        const Viewport& viewport = user_->window.viewport();
        const Lens lens{viewport.camera().camera(), Vec2(viewport.width(), viewport.height())};
        return point + pixels * lens.pixelAt(point) * glm::normalize(direction);
    }

private slots:
    void initTestCase() { user_ = std::make_unique<Driver>(); }
    void cleanupTestCase() { user_.reset(); }

    void everyExampleOpensAndPlaysWithoutAComplaint()
    {
        // Mesa 22.3 can crash, rarely, when two threads use it. A later step has fluid on the GPU, for less long.
        user_->command("fluid on cpu");
        for (const engine::Example& example : engine::examples()) {
            user_->command("example " + QString::fromStdString(std::string(example.name)));
            QVERIFY(user_->workspace.scene().size() > 0);
            EVENTUALLY(user_->steps() > 0);
            QCOMPARE(user_->notice(), "");
        }
        user_->command("fluid on gpu");
        user_->command("new");
        QCOMPARE(user_->workspace.scene().size(), 0);
        QCOMPARE(user_->workspace.runState(), engine::RunState::Stopped);
    }

    void importsAModelAndBakesIt()
    {
        user_->expectFileChoice(user_->write("ring.obj", ringModel()));
        user_->expectDialog([](QDialog& dialog) {
            QCOMPARE(dialog.findChild<QLabel*>("size")->text(), "4 m wide, 1.6 m high, 4 m deep");
            QTest::keyClick(&dialog, Qt::Key_Return);
        });
        user_->command("import");
        QVERIFY(user_->workspace.scene().find("ring"));
        VERIFY_NEAR(user_->object("ring").position, Vec3(0.0f, 0.8f, 0.0f), 1e-4);

        user_->expectDialog(bakeAndAccept);
        user_->command("bake");
        QCOMPARE(user_->object("ring").sdf, scene::Sdf{48});
        user_->command("undo");
        QVERIFY(!user_->object("ring").sdf);
        user_->command("redo");
    }

    void addsThingsAndSpawnsMore()
    {
        for (const char* command : {"add plane", "add fluid", "add box", "add capsule", "add sphere", "spawn"}) {
            user_->command(command);
        }
        user_->clickOn({2.0f, 0.0f, 2.5f});
        const scene::Object spawned = user_->object("sphere2");
        VERIFY_NEAR(spawned.position, Vec3(2.0f, spawned.shape->radius, 2.5f), 0.05);
        user_->command("select");
        QCOMPARE(user_->window.findChild<QTreeView*>()->model()->rowCount(), 7);
        QCOMPARE(user_->notice(), "");
    }

    void poursTheFluidWhileBodiesFall()
    {
        user_->showDock("World");
        user_->type("world.fluid.spacing", QString::number(2.0f * user_->workspace.scene().world().fluid.spacing));
        user_->command("play");
        EVENTUALLY(user_->steps() >= 40);
        const engine::SimFramePtr frame = user_->workspace.moment().frame;
        QCOMPARE(frame->particles->count, 10 * 5 * 10);
        QVERIFY2(frame->particles->texture != 0, frame->particleDevice.c_str());
        QVERIFY(frame->particles->bounds.min.y < 1.6f);
        QVERIFY(user_->motion("box").pose.position.y < user_->object("box").position.y - 0.2f);
        EVENTUALLY(user_->find<QLabel>("Contacts")->text().toInt() > 0);
        EVENTUALLY(user_->find<QLabel>("Draw calls")->text().toInt() > 0);
    }

    void dragsAndTunesWhileItRuns()
    {
        const QString before = user_->sceneText();
        user_->dragFrom(user_->motion("sphere2").pose.position, {0, -120});
        EVENTUALLY(user_->motion("sphere2").pose.position.y > 1.0f);
        user_->release();
        QCOMPARE(user_->sceneText(), before);

        user_->type("sphere2.material.friction", "0,1");
        user_->type("sphere2.material.restitution", "0.9");
        QCOMPARE(user_->object("sphere2").material, (scene::Material{.friction = 0.1f, .restitution = 0.9f}));
        user_->showDock("World");
        user_->type("world.gravity.y", "5");
        EVENTUALLY(user_->motion("sphere2").velocity.y > 3.0f);
    }

    void pausesStepsStopsAndUndoes()
    {
        user_->command("play");
        QCOMPARE(user_->workspace.runState(), engine::RunState::Paused);
        user_->command("stop");
        QVERIFY(!user_->workspace.moment().frame);
        for (int step = 1; step <= 2; ++step) {
            user_->command("step");
            EVENTUALLY(user_->steps() == step);
        }
        EVENTUALLY(user_->find<QLabel>("time")->text() == "0.033 s");
        user_->command("stop");
        user_->command("undo");
        QCOMPARE(user_->find<QLineEdit>("world.gravity.y")->text(), "-9.81");
    }

    void savesAndReopens()
    {
        const QString built = user_->sceneText();
        QVERIFY(user_->window.isWindowModified());
        user_->expectFileChoice(user_->folder.filePath("lesson"));
        user_->command("save");
        QVERIFY(!user_->window.isWindowModified());
        user_->command("new");
        user_->expectFileChoice(user_->folder.filePath("lesson.tumble"));
        user_->command("open");
        QCOMPARE(user_->sceneText(), built);
        QVERIFY(built.contains("\"ring.obj\""));
        QVERIFY(user_->sawAllDialogs());
    }

    void buildsAPendulumFromNothing()
    {
        Viewport& viewport = user_->window.viewport();
        user_->command("new");
        user_->command("add plane");
        user_->window.resize(user_->window.size() + QSize(640 - viewport.width(), 0));
        user_->window.activateWindow(); // no window manager gives the keyboard back after a dialog
        EVENTUALLY(viewport.width() > 500 && user_->window.isActiveWindow());
        viewport.frameBox({{-1.0f, -0.2f, 0.0f}, {2.0f, 3.2f, 0.5f}});
        take("draw sphere");
        user_->type("tool size", "50 cm");
        user_->type("tool step", "0,5");
        QTest::keyClick(&viewport, Qt::Key_N);
        user_->clickOn({0.05f, 0.0f, 0.05f});
        QCOMPARE(user_->object("sphere").position, 0.25f * kUp);

        // Out by a drag that snaps, and up by a typed value.
        take("move");
        const Vec3 grip = beside(user_->object("sphere").position, {1.0f, 0.0f, 0.0f}, 70.0f);
        pull(grip, grip + Vec3(1.6f, 0.0f, 0.0f));
        user_->release();
        user_->clickOn(beside(user_->object("sphere").position, kUp, 70.0f));
        QTest::keyClicks(&viewport, "2.5 m - 25 cm");
        illustrate("move");
        QTest::keyClick(&viewport, Qt::Key_Return);
        QCOMPARE(user_->object("sphere").position, Vec3(1.5f, 2.5f, 0.0f));

        const Vec3 pivot(0.0f, 2.5f, 0.0f);
        take("joint");
        user_->clickOn(user_->object("sphere").position);
        user_->clickOn(pivot);
        QCOMPARE(user_->object("hingeJoint").position, pivot);
        user_->clickOn(beside(pivot, {1.0f, -1.0f, 0.0f}, 70.0f));
        QTest::keyClicks(&viewport, "-200");
        QTest::keyClick(&viewport, Qt::Key_Return);
        QCOMPARE(user_->object("hingeJoint").joint->limits, Vec2(-200.0f, 45.0f));
        illustrate("joint");
        QTest::keyClick(&viewport, Qt::Key_N);

        user_->command("play");
        EVENTUALLY(user_->motion("sphere").pose.position.x < -0.5f);
        const engine::Motion bob = user_->motion("sphere");
        VERIFY_NEAR(glm::distance(bob.pose.position, pivot), 1.5, 0.01);
        VERIFY_NEAR(0.5f * lengthSquared(bob.velocity), 9.81f * (pivot.y - bob.pose.position.y), 1.5);
        QCOMPARE(user_->workspace.history().count(), 6);
        QCOMPARE(user_->notice(), "");
    }

    void editsWhileItRunsAndKeepsTheResult()
    {
        // All of it is below or beside the pendulum, which swings on.
        take("draw box");
        user_->type("tool size", "0.3");
        user_->clickOn({-1.0f, 0.0f, 1.5f});
        take("array");
        user_->choose("tool pattern", "Stack");
        const Vec3 front = user_->object("box").position + Vec3(0.0f, 0.0f, 0.15f);
        pull(front, front + Vec3(0.7f, 0.6f, 0.0f));
        illustrate("array");
        user_->release();
        QCOMPARE(user_->workspace.selection().size(), 6);
        take("scatter");
        user_->choose("tool scattered", "Boxes");
        user_->type("tool count", "12");
        user_->type("tool prop size", "0.25");
        user_->type("tool brush", "0.5");
        user_->clickOn({1.8f, 0.0f, 1.0f});
        QCOMPARE(user_->workspace.runState(), engine::RunState::Playing);

        const std::string prop = user_->workspace.scene().children("scatter").front()->id;
        EVENTUALLY(user_->motion(prop).asleep && user_->motion("box6").asleep);
        illustrate("scatter");
        user_->command("play selection");
        EVENTUALLY(user_->motion("sphere").velocity == Vec3(0.0f));
        const QString built = user_->sceneText();
        const Vec3 lay = user_->motion(prop).pose.position;
        const Vec3 swung = user_->motion("sphere").pose.position;
        QVERIFY(lay.y < user_->object(prop).position.y - 0.01f);
        user_->command("keep");
        QCOMPARE(user_->workspace.runState(), engine::RunState::Stopped);
        VERIFY_NEAR(user_->object(prop).position, lay, 0.01);
        VERIFY_NEAR(user_->object("sphere").position, swung, 1e-4);
        QCOMPARE(user_->notice(), "");
        user_->command("undo");
        QCOMPARE(user_->sceneText(), built);
    }

    void hangsAClothAndAWeightAndCutsThemDown()
    {
        Viewport& viewport = user_->window.viewport();
        user_->expectMessage(QMessageBox::Discard);
        user_->command("new");
        user_->command("add plane");
        user_->command("add cloth");
        QCoreApplication::processEvents();
        user_->type("cloth.position.y", "2.2");
        user_->type("cloth.rotation.x", "90");
        user_->type("cloth.cloth.size.x", "2");
        user_->type("cloth.cloth.size.y", "2");
        viewport.frameBox({{-1.0f, 0.0f, 0.0f}, {2.5f, 3.3f, 0.5f}});
        take("pin");
        pull({-1.0f, 3.22f, 0.0f}, {1.0f, 3.22f, 0.0f});
        user_->release();
        QCOMPARE(user_->object("cloth").cloth->pins.size(), 30U);

        take("draw box");
        user_->type("tool size", "0.5");
        user_->clickOn({2.0f, 0.0f, 0.0f});
        user_->type("box.position.y", "1");
        take("rope");
        user_->clickOn({2.0f, 1.25f, 0.0f});
        user_->clickOn({2.0f, 3.2f, 0.0f});
        QCOMPARE(user_->object("rope").rope->attachFrom, "box");

        user_->command("add wind");
        QCoreApplication::processEvents();
        user_->type("wind.position.x", "-1.6");
        user_->type("wind.field.velocity.x", "1");
        user_->type("wind.field.velocity.z", "-1");
        user_->workspace.select({"cloth"});
        user_->command("play");
        EVENTUALLY(user_->steps() > 90);
        user_->command("play");
        VERIFY_NEAR(user_->motion("box").pose.position.y, 0.9, 0.1);
        illustrate("cloth");

        take("slash");
        pull({-1.5f, 2.9f, 0.0f}, {2.6f, 2.4f, 0.0f});
        user_->release();
        EVENTUALLY(user_->motion("box").pose.position.y < 0.4f);
        QVERIFY(user_->workspace.moment().frame->soft("cloth")->torn);
        QCOMPARE(user_->notice(), "");
    }
};

TUMBLE_TEST(JourneyTest)

} // namespace tumble::editor

#include "journey_test.moc"
