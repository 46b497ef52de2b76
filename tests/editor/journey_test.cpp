#include "editor/dialogs/slice_view.h"
#include "tests/editor/driver.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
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

private slots:
    void initTestCase() { user_ = std::make_unique<Driver>(); }
    void cleanupTestCase() { user_.reset(); }

    void everyExampleOpensAndPlaysWithoutAComplaint()
    {
        for (const engine::Example& example : engine::examples()) {
            user_->command("example " + QString::fromStdString(std::string(example.name)));
            QVERIFY(user_->workspace.scene().size() > 0);
            EVENTUALLY(user_->steps() > 0);
            QCOMPARE(user_->notice(), "");
        }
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
};

TUMBLE_TEST(JourneyTest)

} // namespace tumble::editor

#include "journey_test.moc"
