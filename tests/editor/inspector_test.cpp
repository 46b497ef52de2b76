#include "core/scene/hierarchy.h"
#include "core/scene/property.h"
#include "editor/panels/field_editors.h"
#include "editor/panels/number_field.h"
#include "editor/panels/scene_model.h"
#include "tests/assets/meshes.h"
#include "tests/bench/heap_bytes.h"
#include "tests/editor/driver.h"

#include <QAbstractItemModelTester>
#include <QInputDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QTreeView>

#include <random>

namespace tumble::editor {

class InspectorTest : public QObject {
    Q_OBJECT

    static constexpr const char* kPendulum =
        "{'id': 'pivot', 'position': [0, 3, 0], 'joint': {'type': 'hinge', 'a': 'bob'}},"
        "{'id': 'bob', 'position': [0, 1, 0], 'shape': {'type': 'sphere'}, 'body': {'mass': 2}},"
        "{'id': 'post', 'position': [3, 1, 0], 'shape': {}}";

    /// The paths of the table's fields that the window has no widget with a tooltip for.
    static QSet<QString> unseen(const Driver& user, const scene::Table& table, const QString& path)
    {
        QSet<QString> paths;
        for (const scene::Property& property : table.properties) {
            const QString own = path + '.' + QString::fromStdString(std::string(property.key));
            const QWidget* widget = user.window.findChild<QWidget*>(own);
            if (property.kind == scene::Kind::Names || property.kind == scene::Kind::Curves) {
                continue; // plots and curves are reached by a right click: see LabTest
            }
            if (property.table) {
                paths += unseen(user, *property.table, own);
            } else if (!widget || (widget->toolTip() + widget->parentWidget()->toolTip()).isEmpty()) {
                paths += own;
            }
        }
        return paths;
    }

    /// Leaves the button down.
    static void scrub(QWidget* field, int pixels)
    {
        const QPointF start(5, 5);
        QTest::mousePress(field, Qt::LeftButton, {}, start.toPoint());
        for (const QPointF at : {start + QPointF(pixels / 2.0, 0), start + QPointF(pixels, 0)}) {
            QMouseEvent move(QEvent::MouseMove, at, field->mapToGlobal(at), Qt::NoButton, Qt::LeftButton, {});
            QApplication::sendEvent(field, &move);
        }
    }

private slots:
    void listsThatAreGoneLeaveNoMemoryBehind()
    {
        const auto makeAndDrop = [](int count) {
            std::vector<std::vector<char>> fillers; // Qt's cache goes by address, so none may be used twice
            for (int i = 0; i < count; ++i) {
                ChoiceBox().ensurePolished();
                for (std::size_t bytes = 16; bytes < 512; bytes += 16) {
                    fillers.emplace_back(bytes);
                }
                QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            }
        };
        makeAndDrop(5);
        const double before = bench::heapBytes();
        makeAndDrop(500);
        QVERIFY((bench::heapBytes() - before) / 500 < 250.0); // a QComboBox leaves twice that
    }

    void typedNumbersMayHaveSumsUnitsAndCommas()
    {
        Driver user(kPendulum, kUndrawn);
        user.workspace.select({"bob"});
        user.type("bob.shape.radius", "2*3 cm");
        user.type("bob.position.x", "0,5");
        user.type("bob.rotation.z", "pi/2 rad");
        user.type("bob.body.mass", "3 s");
        QVERIFY2(user.notice().contains("does not convert to kg"), qPrintable(user.notice()));
        const scene::Object bob = user.object("bob");
        QCOMPARE(bob.shape->radius, 0.06f);
        QCOMPARE(bob.position.x, 0.5f);
        QCOMPARE(bob.rotation.degrees.z, 90.0f);
        QCOMPARE(bob.body->mass, 2.0f);
    }

    void aNumberThatIsTooLongForItsFieldIsRoundedAndNotCut()
    {
        NumberField field;
        field.resize(field.fontMetrics().horizontalAdvance("-3e-16") + 22, 24);
        for (const double number : {-2.92666e-16, 0.123456, -1234.56, 1.23456e+20, 9876543.0}) {
            field.showText(QString::number(number, 'g', 7));
            QCOMPARE_LE(field.fittedText().size(), 9);
            VERIFY_NEAR(field.fittedText().toDouble() / number, 1.0, 0.02);
        }
    }

    void aProbesArrowsAreOfferedOnlyWhereTheyCanBeDrawn()
    {
        Driver user(kPendulum, kUndrawn);
        for (const std::string id : {"pivot", "bob"}) {
            QVERIFY(user.workspace.setValue(id + ".probe", scene::Value::Record()));
            user.workspace.select({id});
            QCoreApplication::processEvents();
            QCOMPARE(user.window.findChild<QWidget*>(QString::fromStdString(id + ".probe.trail")) != nullptr,
                     id == "bob");
        }
    }

    void aBodysMassIsShownBeforeTheRunAndLeavesOutABodyBelowIt()
    {
        Driver user(
            "{'id': 'crate', 'shape': {'size': [1, 2, 0.5]}, 'material': {'density': 30}, 'body': {}, 'children': ["
            "{'id': 'lid', 'position': [0, 2, 0], 'shape': {'size': [1, 1, 1]}, 'material': {'density': 4}},"
            "{'id': 'loose', 'position': [3, 0, 0], 'shape': {}, 'body': {}}]}",
            kUndrawn);
        user.workspace.select({"crate"});
        QCOMPARE(user.find<QLabel>("Mass")->text(), "34 kg");
        user.type("crate.shape.size.x", "2");
        QCOMPARE(user.find<QLabel>("Mass")->text(), "64 kg");
    }

    void aModelsMassIsNotWaitedFor()
    {
        Driver user({}, kUndrawn);
        const QString file =
            user.write("cube.obj", QByteArray::fromStdString(test::objText(test::brickMesh(Vec3(1.0f)))));
        user.workspace.replace(documentWith("{'id': 'part', 'shape': {'type': 'mesh', 'file': '" + file +
                                            "'}, 'material': {'density': 30}, 'body': {}}"));
        user.workspace.select({"part"});
        QCOMPARE(user.find<QLabel>("Mass")->text(), "–");
        user.command("step");
        EVENTUALLY(user.find<QLabel>("Mass")->text() == "30 kg");
    }

    void severalObjectsShareTheirCommonFields()
    {
        Driver user(kPendulum, kUndrawn);
        user.workspace.select({"bob", "post"});
        QVERIFY(!user.window.findChild<QWidget*>("post.shape.size"));
        QCOMPARE(user.find<QLineEdit>("post.position.x")->placeholderText(), "mixed");
        QCOMPARE(user.find<QLineEdit>("post.position.y")->text(), "1");
        user.type("post.position.z", "2");
        user.choose("post.material", "ice");
        QCOMPARE(user.object("bob").position, Vec3(0.0f, 1.0f, 2.0f));
        QCOMPARE(user.object("post").position, Vec3(3.0f, 1.0f, 2.0f));
        QCOMPARE(user.object("bob").materialName, "ice");
        QCOMPARE(user.workspace.history().count(), 2);

        QMenu* menu = user.find<QPushButton>("addComponent")->menu();
        emit menu->aboutToShow();
        menu->actions().front()->trigger();
        QVERIFY(user.object("post").body && user.object("bob").body->mass == 2.0f);
        QVERIFY(user.find("reset post.body.mass")->isVisible() && !user.find("reset post.scale")->isVisible());
        user.click("reset post.body.mass");
        QVERIFY(!user.object("bob").body->mass);
    }

    void aScrubIsOneUndoStepStaysInRangeAndYieldsToEscape()
    {
        Driver user(kPendulum, kUndrawn);
        user.workspace.select({"bob", "post"});
        QWidget* x = user.find("post.position.x");
        scrub(x, 50);
        QTest::mouseRelease(x, Qt::LeftButton);
        QCOMPARE(user.object("bob").position.x, 0.5f);
        QCOMPARE(user.object("post").position.x, 3.5f);
        QCOMPARE(user.workspace.history().count(), 1);

        const QString before = user.sceneText();
        QWidget* restitution = user.find("post.material.restitution");
        scrub(restitution, 900);
        QCOMPARE(user.object("bob").material->restitution, 1.0f);
        QTest::keyClick(restitution, Qt::Key_Escape);
        QTest::mouseRelease(restitution, Qt::LeftButton);
        QCOMPARE(user.sceneText(), before);
        QCOMPARE(user.workspace.history().count(), 1);

        user.click("post.position.y");
        QCOMPARE(user.find<QLineEdit>("post.position.y")->selectedText(), "1");
    }

    void theWorldHasPresetsAndSlowMotion()
    {
        Driver user(kPendulum, kUndrawn);
        user.showDock("World");
        user.click("Moon");
        QCOMPARE(user.find<QLineEdit>("world.gravity.y")->text(), "-1.62");
        user.click("No gravity");
        QCOMPARE(user.workspace.scene().world().gravity, Vec3(0.0f));
        user.workspace.history().setIndex(0);
        QVERIFY(user.find<QPushButton>("Earth")->isChecked() && !user.find<QPushButton>("No gravity")->isChecked());
        QTest::keyClick(user.find("slowMotion"), Qt::Key_Left);
        QCOMPARE(user.workspace.speed(), 0.5f);
    }

    void everyFieldOfTheTablesCanBeReached()
    {
        Driver user("{'id': 'a', 'shape': {}, 'body': {}, 'joint': {'a': 'a'}, 'fluid': {}, 'sdf': {}, 'camera': {},"
                    " 'light': {}, 'cloth': {}, 'field': {'region': 'box'}}",
                    kUndrawn);
        const QSet<QString> ofSand = unseen(user, scene::worldTable(), "world");
        user.showDock("World");
        user.choose("world.fluid.type", "sand");
        QCOMPARE(ofSand & unseen(user, scene::worldTable(), "world"), QSet<QString>());
        user.showDock("Inspector");
        user.workspace.select({"a"});
        QSet<QString> left = unseen(user, scene::objectTable(), "a");
        user.expectFileChoice(user.write("ring.obj", ringModel()));
        for (const char* type : {"capsule", "hull", "mesh"}) {
            user.choose("a.shape.type", type);
            left &= unseen(user, scene::objectTable(), "a");
        }
        for (const char* type : {"gear", "cone", "spring"}) {
            user.choose("a.joint.type", type);
            left &= unseen(user, scene::objectTable(), "a");
        }
        for (const char* type : {"attractor", "vortex", "thruster"}) {
            user.choose("a.field.type", type);
            left &= unseen(user, scene::objectTable(), "a");
        }
        user.choose("a.light.type", "spot");
        user.expectFileChoice(user.folder.filePath("ring.obj"));
        user.click("a.cloth.file");
        left &= unseen(user, scene::objectTable(), "a");
        user.click("remove a.cloth");
        user.workspace.setValue("a.rope", scene::Value::Record());
        user.click("add a.joint.motor");
        left &= unseen(user, scene::objectTable(), "a");
        user.click("remove a.fluid");
        user.click("remove a.rope");
        for (const std::string path : {"a.emitter", "a.drain", "a.meter", "a.probe"}) {
            QVERIFY(user.workspace.setValue(path, scene::Value::Record()));
            QCoreApplication::processEvents();
            left &= unseen(user, scene::objectTable(), "a");
            user.click("remove " + QString::fromStdString(path));
        }
        QCOMPARE(left, QSet<QString>());
    }

    void aClothsPinsAreTypedAndKeepTheirPlacesOnANewGrid()
    {
        Driver user(QString(kPendulum) + ", {'id': 'sail', 'cloth': {'resolution': [5, 5]}}", kUndrawn);
        user.workspace.select({"sail"});
        user.expectDialog([](QDialog& dialog) {
            qobject_cast<QInputDialog*>(&dialog)->setTextValue("0, 0\n1, 0\n4, 4, \"bob\"");
            dialog.accept();
        });
        user.click("sail.cloth.pins");
        user.type("sail.cloth.resolution.y", "9");
        user.type("sail.cloth.resolution.x", "2");
        user.type("sail.cloth.size.y", "50 cm");
        const scene::Cloth cloth = *user.object("sail").cloth;
        QVERIFY(cloth.pins == (std::vector<scene::Pin>{{0, 0}, {1, 8, "bob"}}));
        QCOMPARE(cloth.size, Vec2(2.0f, 0.5f));
        user.type("sail.cloth.resolution.x", "1001");
        QVERIFY2(user.notice().startsWith("sail.cloth.resolution: "), qPrintable(user.notice()));
    }

    void aRopeIsRetiedAndReeledInWhileItRuns()
    {
        Driver user("{'id': 'bob', 'position': [0, 0.4, 0], 'shape': {'type': 'sphere'}, 'body': {'mass': 5}},"
                    "{'id': 'floor', 'position': [0, -0.1, 0], 'shape': {'type': 'plane'}},"
                    "{'id': 'line', 'position': [0, 3, 0], 'rope': {'to': [0, -2, 0], 'attachFrom': 'world'}}",
                    kUndrawn);
        user.workspace.select({"line"});
        user.command("play");
        user.choose("line.rope.attachTo", "bob");
        user.type("line.rope.length", "1");
        EVENTUALLY(std::abs(user.motion("bob").pose.position.y - 1.4f) < 0.02f);
        user.choose("line.rope.attachFrom", "nothing");
        EVENTUALLY(user.motion("bob").pose.position.y < 0.5f);
    }

    void aRefusedValueIsExplainedAndPutBack()
    {
        Driver user(kPendulum, kUndrawn);
        user.clickOn({0.0f, 1.0f, 0.0f});
        for (const char* typed : {"0", "heavy", "nan"}) {
            user.type("bob.body.mass", typed);
            QVERIFY2(user.notice().startsWith("bob.body.mass: must be"), qPrintable(user.notice()));
            QCOMPARE(user.find<QLineEdit>("bob.body.mass")->text(), "2");
        }
        QCOMPARE(user.workspace.history().count(), 0);
        user.type("bob.body.mass", "");
        QVERIFY(!user.object("bob").body->mass);
        QCOMPARE(user.notice(), "");
    }

    void halfTypedValuesAreEnteredByACommandAndDroppedByEscape()
    {
        Driver user(kPendulum, kUndrawn);
        user.workspace.select({"bob"});
        auto* mass = user.find<QLineEdit>("bob.body.mass");
        mass->setFocus(Qt::TabFocusReason);
        QTest::keyClicks(mass, "7");
        QTest::keyClick(mass, Qt::Key_Escape);
        QCOMPARE(user.object("bob").body->mass, 2.0f);
        QVERIFY(user.workspace.isSelected("bob") && mass->text() == "2");

        mass->setFocus(Qt::TabFocusReason);
        QTest::keyClicks(mass, "7");
        user.command("step");
        QCOMPARE(user.object("bob").body->mass, 7.0f);

        mass->setFocus(Qt::TabFocusReason);
        QTest::keyClick(mass, Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user.object("bob").body->mass, 2.0f);
    }

    void whatWasTypedForOneObjectNeverReachesTheNext()
    {
        Driver user("{'id': 'a', 'shape': {}}, {'id': 'b', 'shape': {}}", kUndrawn);
        user.workspace.select({"a"});
        user.find("a.position.x")->setFocus(Qt::TabFocusReason);
        QTest::keyClicks(user.find("a.position.x"), "7");
        user.workspace.select({"b"});
        user.type("b.position.y", "2");
        user.command("step");
        QCOMPARE(user.object("a").position, Vec3(0.0f));
        QCOMPARE(user.object("b").position, Vec3(0.0f, 2.0f, 0.0f));
    }

    void theFocusStaysInTheInspectorWhenItsFieldsChange()
    {
        Driver user("{'id': 'crate', 'shape': {}, 'body': {}}", kUndrawn);
        user.workspace.select({"crate"});
        user.find("crate.body.type")->setFocus();
        user.choose("crate.body.type", "static");
        QVERIFY(user.find("Inspector")->isAncestorOf(user.window.focusWidget()));
        QTest::keyClick(user.window.focusWidget(), Qt::Key_Space);
        QCOMPARE(user.workspace.runState(), engine::RunState::Playing);
    }

    void everyKindOfFieldEdits()
    {
        Driver user(kPendulum, kUndrawn);
        user.workspace.select({"bob"});
        user.click("bob.body.lockPosition.z");
        user.click("bob.shape.sensor");
        user.type("bob.rotation.y", "30");
        user.type("bob.shape.collidesWith", "1, 4");
        user.type("bob.name", "Big Bob");
        const scene::Object bob = user.object("bob");
        QVERIFY(bob.body->lockPosition.z && bob.shape->sensor);
        QCOMPARE(bob.rotation.degrees, Vec3(0.0f, 30.0f, 0.0f));
        QCOMPARE(bob.shape->collidesWith.bits, 0b1001);
        QCOMPARE(user.window.findChild<QTreeView*>()->model()->index(1, 0).data().toString(), "Big Bob");

        user.workspace.select({"pivot"});
        user.type("pivot.joint.limits.y", "45");
        user.choose("pivot.joint.b", "post");
        QCOMPARE(user.object("pivot").joint->limits, Vec2(0.0f, 45.0f));
        QCOMPARE(user.object("pivot").joint->b, "post");
    }

    void componentsAndMaterialsComeAndGo()
    {
        Driver user(kPendulum, kUndrawn);
        user.workspace.select({"post"});
        QMenu* menu = user.find<QPushButton>("addComponent")->menu();
        menu->popup({});
        QCOMPARE(menu->actions().front()->text(), "Body");
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions().front()).center());
        QVERIFY(user.object("post").body);
        user.click("remove post.body");
        QVERIFY(!user.object("post").body);

        user.choose("post.material", "steel");
        QCOMPARE(user.find<QLineEdit>("post.material.density")->text(), "7850");
        user.expectDialog([](QDialog& dialog) {
            dialog.findChild<QLineEdit*>()->setText("iron");
            dialog.accept();
        });
        user.choose("post.material", "Name this material…");
        user.showDock("World");
        user.type("world.materials.iron.density", "7200");
        QCOMPARE(user.workspace.scene().materialOf("post").density, 7200.0f);
    }

    void aJointedBodyIsDeletedMidRunAndUndoBringsBothBack()
    {
        Driver user(kPendulum, kUndrawn);
        const QString before = user.sceneText();
        const auto runsJoint = [&] { return user.steps() > 0 && user.workspace.moment().frame->joint("pivot"); };
        user.command("play");
        EVENTUALLY(runsJoint());
        user.clickOn({0.0f, 1.0f, 0.0f});
        QTest::keyClick(&user.window.viewport(), Qt::Key_Delete);
        QCOMPARE(user.workspace.scene().size(), 1);
        EVENTUALLY(!runsJoint());

        QTest::keyClick(&user.window.viewport(), Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user.sceneText(), before);
        const std::int64_t undoneAt = user.steps();
        EVENTUALLY(runsJoint() && user.steps() > undoneAt + 20);
        VERIFY_NEAR(user.motion("bob").pose.position, Vec3(0.0f, 1.0f, 0.0f), 0.005);
        user.workspace.select({"pivot"});
        VERIFY_NEAR(user.find<QLabel>("Force")->text().remove(" N").toDouble(), 2.0 * 9.81, 0.1);
    }

    void anyRunOfCommandsUndoesToTheStart()
    {
        constexpr std::array kCommands{"add box",
                                       "add hull",
                                       "add cone",
                                       "add camera",
                                       "add light",
                                       "add hinge joint",
                                       "add spring joint",
                                       "add gear joint",
                                       "delete",
                                       "undo",
                                       "undo",
                                       "redo",
                                       "play",
                                       "step",
                                       "stop",
                                       "spawn",
                                       "escape",
                                       "frame"};
        Driver user(kPendulum, kUndrawn);
        const QString before = user.sceneText();
        std::mt19937 random(11);
        for (int turn = 0; turn < 150; ++turn) {
            if (const std::vector<scene::ObjectPtr> objects = user.workspace.scene().objects(); !objects.empty()) {
                const auto anyPlace = [&] {
                    // A new camera stands at the eye, which has no pixel.
                    const scene::Object& object = *objects[random() % objects.size()];
                    return object.camera ? Vec3(0.0f) : user.motion(object.id).pose.position;
                };
                user.clickOn(anyPlace(), turn % 2 == 0 ? Qt::ControlModifier : Qt::NoModifier);
                user.dragFrom(anyPlace(), {turn % 3 * 10, 0});
            }
            user.command(kCommands.at(random() % kCommands.size())); // in the middle of the drag
            user.release();
            QCoreApplication::processEvents();
            QCOMPARE(user.window.findChild<QTreeView*>()->model()->rowCount(),
                     std::ssize(user.workspace.scene().children({})));
        }
        QVERIFY(user.workspace.history().index() > 20);
        user.workspace.history().setIndex(0);
        QCOMPARE(user.sceneText(), before);
    }

    void manyObjectsAreSelectedAsOneRangeAndDeletedAtOnce()
    {
        QString objects;
        for (int i = 0; i < 1000; ++i) {
            objects += QString("{'id': 'a%1'},").arg(i);
        }
        Driver user(objects, kUndrawn);
        auto* tree = user.window.findChild<QTreeView*>();
        QTest::keyClick(tree, Qt::Key_A, Qt::ControlModifier);
        user.type("a999.name", "last");
        QCOMPARE(tree->selectionModel()->selection().size(), 1);
        QCOMPARE(tree->selectionModel()->selectedRows().size(), 1000);
        user.command("delete");
        QCOMPARE(tree->model()->rowCount(), 0);
        user.command("undo");
        QCOMPARE(tree->model()->index(999, 0).data().toString(), "last");
    }

    void theSceneRowsFollowEditsAndTheRun()
    {
        Workspace workspace;
        workspace.replace(documentWith(kPendulum));
        SceneModel model(workspace, nullptr);
        const QAbstractItemModelTester tester(&model);
        connect(&workspace, &Workspace::edited, &model, &SceneModel::follow);
        QVERIFY(workspace.submit(scene::moveObjects(workspace.scene(), {"bob"}, "post"), {}));
        QCOMPARE(model.indexOf("bob").parent(), model.indexOf("post"));
        QVERIFY(workspace.submit(scene::removeObjects(workspace.scene(), {"post"}), {}));
        QCOMPARE(model.rowCount({}), 0);
        workspace.history().setIndex(0);
        QCOMPARE(model.indexOf("bob"), model.index(1, 0, {}));

        QVERIFY(workspace.setValue("pivot.joint", {}));
        workspace.step();
        EVENTUALLY(model.indexOf("bob").siblingAtColumn(SceneModel::Velocity).data() == "0.00, -0.16, 0.00");
    }

    void theMenuOfComponentsIsEmptyWithNothingSelected()
    {
        const Driver user({}, kUndrawn);
        QMenu* menu = user.find<QPushButton>("addComponent")->menu();
        emit menu->aboutToShow();
        QVERIFY(menu->isEmpty());
    }
};

TUMBLE_TEST(InspectorTest)

} // namespace tumble::editor

#include "inspector_test.moc"
