#include "editor/document/arranging.h"
#include "editor/panels/scene_model.h"
#include "tests/editor/driver.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QHeaderView>
#include <QLineEdit>
#include <QMimeData>
#include <QTreeView>

#include <random>

namespace tumble::editor {

/// Ends an endless round of resizing, which would hang the test.
struct ResizeFuse : QObject {
    int resizes = 0;

    bool hasBlown() const { return resizes > 10; }
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        resizes += event->type() == QEvent::Resize ? 1 : 0;
        return event->type() == QEvent::Resize && hasBlown();
    }
};

class SceneDockTest : public QObject {
    Q_OBJECT

    using Ids = std::vector<std::string>;

    static constexpr const char* kYard =
        "{'id': 'rig', 'position': [1, 2, 3], 'rotation': [0, 90, 0], 'children': [{'id': 'lamp', 'light': {}}]},"
        "{'id': 'cart', 'position': [4, 0.5, 0], 'shape': {}, 'body': {}, 'note': 'kept'},"
        "{'id': 'wheel', 'position': [4, 0.5, 1.2], 'shape': {'type': 'sphere'}, 'body': {}, 'material': 'rubber'},"
        "{'id': 'axle', 'position': [4, 0.5, 1.2], 'joint': {'type': 'hinge', 'a': 'wheel', 'b': 'cart'}}";

    static SceneModel& modelOf(const Driver& user) { return *static_cast<SceneModel*>(user.tree().model()); }

    static void clickRow(const Driver& user, const std::string& id, int column, Qt::KeyboardModifiers modifiers = {})
    {
        const QModelIndex cell = modelOf(user).indexOf(id).siblingAtColumn(column);
        user.tree().scrollTo(cell);
        QTest::mouseClick(user.tree().viewport(), Qt::LeftButton, modifiers, user.tree().visualRect(cell).center());
    }

    /// Qt Test cannot drag, so this does what the view does at the end of a drag.
    static bool drop(SceneModel& model, const std::string& id, const std::string& parent, int row = -1)
    {
        const std::unique_ptr<QMimeData> data(model.mimeData({model.indexOf(id)}));
        return model.dropMimeData(data.get(), Qt::MoveAction, row, 0, model.indexOf(parent));
    }

    static void editAtRandom(Workspace& workspace, std::mt19937& random)
    {
        const std::vector<scene::ObjectPtr> objects = workspace.scene().objects();
        const auto anyId = [&] { return objects[random() % objects.size()]->id; };
        const double number = static_cast<double>(random() % 2000) / 500.0 - 1.0; // some are out of range
        workspace.select({anyId(), anyId()});
        const auto setAll = [&](const std::string& field, const scene::Value& value, Gesture gesture = Gesture::None) {
            std::vector<Assignment> assignments;
            for (const std::string& id : workspace.selection()) {
                assignments.push_back({id + field, value});
            }
            workspace.setValues(assignments, gesture);
        };
        constexpr std::array kNumbers{".position.x", ".rotation.y", ".scale.z", ".body.mass", ".material.friction"};
        constexpr std::array kComponents{".body", ".shape", ".look", ".material", ".camera"};
        switch (random() % 14) {
        case 0: setAll(kNumbers.at(random() % kNumbers.size()), number); break;
        case 1: setAll(kComponents.at(random() % kComponents.size()), scene::Value::Record()); break;
        case 2: setAll(kComponents.at(random() % kComponents.size()), {}); break;
        case 3: workspace.setValue("world.materials.rubber.density", 1000.0 * number); break;
        case 4: workspace.setValue("world.gravity.x", number); break;
        case 5: workspace.setValue(anyId() + ".joint", scene::Value::Record{{"a", anyId()}}); break;
        case 6: moveUnder(workspace, workspace.selection(), number < 0.0 ? "" : anyId(), anyId()); break;
        case 7: groupSelection(workspace); break;
        case 8: ungroupSelection(workspace); break;
        case 9:
            toggleMark(workspace, workspace.selection(),
                       number < 1.0 ? &scene::Object::hidden : &scene::Object::locked);
            break;
        case 10: objects.size() < 30 ? duplicateSelection(workspace) : workspace.deleteSelection(); break;
        case 11:
            if (const Result<scene::Document> copy = copyOfSelection(workspace); copy && objects.size() < 30) {
                insertScene(workspace, copy->scene(), {});
            }
            break;
        case 12: workspace.deleteSelection(); break;
        default:
            const Gesture drag = workspace.beginGesture();
            setAll(".position.y", number, drag);
            setAll(".position.y", 2.0 * number, drag);
            workspace.cancelGesture(number < 0.0 ? drag : Gesture::None);
        }
    }

private slots:
    void theScrollBarsSettleAtEveryHeight()
    {
        // A long name on the last row in sight calls for the bar that then hides that row.
        Driver user("{'id': 'a'}, {'id': 'b'}, {'id': 'c'}, {'id': 'd'}, {'id': 'a_name_much_longer_than_the_others'},"
                    "{'id': 'e'}, {'id': 'f'}, {'id': 'g'}",
                    kUndrawn);
        QTreeView& tree = user.tree();
        const int figures = tree.header()->length() - tree.columnWidth(SceneModel::Name);
        ResizeFuse fuse;
        tree.viewport()->installEventFilter(&fuse);
        for (int height = 60; height < 200; ++height) {
            fuse.resizes = 0;
            tree.setFixedSize(figures + 150, height);
            QTest::qWait(2);
            QVERIFY2(!fuse.hasBlown(), qPrintable(QString::number(height)));
        }
        QVERIFY(tree.columnWidth(SceneModel::Name) > 150);
    }

    void randomEditsUndoAndRedoToTheSameBytes()
    {
        for (unsigned seed = 1; seed <= 8; ++seed) {
            Workspace workspace;
            workspace.replace(documentWith(kYard));
            SceneModel model(workspace, nullptr);
            if (seed == 1) {
                new QAbstractItemModelTester(&model, &model); // it is slow
            }
            connect(&workspace, &Workspace::edited, &model, &SceneModel::follow);
            QUndoStack& history = workspace.history();
            std::vector<std::string> texts{scene::sceneText(workspace.scene())}; // by place in the history
            std::mt19937 random(seed);
            for (int turn = 0; turn < 150; ++turn) {
                if (workspace.scene().size() == 0 || random() % 12 == 0) {
                    history.undo();
                } else {
                    editAtRandom(workspace, random);
                }
                const std::string text = scene::sceneText(workspace.scene());
                texts.resize(history.index() + 1, text);
                QCOMPARE(text, texts.back()); // so a refused or cancelled edit has changed nothing
            }
            const int last = history.index();
            QVERIFY(last > 50);
            for (int place = last; place >= -last; --place) {
                history.setIndex(std::abs(place));
                QCOMPARE(scene::sceneText(workspace.scene()), texts[std::abs(place)]);
                for (const scene::ObjectPtr& object : workspace.scene().objects()) {
                    QCOMPARE(model.idAt(model.indexOf(object->id).parent()), object->parent);
                }
            }
        }
    }

    void droppedRowsKeepTheirPlaceInTheWorld()
    {
        Driver user(kYard, kUndrawn);
        SceneModel& model = modelOf(user);
        QVERIFY(drop(model, "cart", "rig", 0));
        QCOMPARE(model.indexOf("cart"), model.index(0, 0, model.indexOf("rig")));
        VERIFY_NEAR(user.workspace.scene().placement("cart").toWorld({1, 0, 0}), Vec3(5.0f, 0.5f, 0.0f), 1e-5);
        QVERIFY(!drop(model, "rig", "cart"));
        QCOMPARE(user.workspace.history().count(), 1);
    }

    void aRunningBodyStaysWhereItIsWhenItGetsAParent()
    {
        Driver user(kYard, kUndrawn);
        for (int step = 0; step < 20; ++step) {
            user.workspace.step();
        }
        EVENTUALLY(user.steps() == 20);
        const engine::Motion before = user.motion("cart");
        QVERIFY(drop(modelOf(user), "cart", "rig"));
        user.workspace.step();
        EVENTUALLY(user.steps() == 21);
        VERIFY_NEAR(user.motion("cart").pose.position, before.pose.position + before.velocity / 60.0f, 0.005);
    }

    void rowsAreSelectedRenamedGroupedHiddenAndLocked()
    {
        Driver user(kYard, kUndrawn);
        clickRow(user, "cart", SceneModel::Name);
        QTest::keyClick(&user.tree(), Qt::Key_F2);
        auto* editor = user.tree().findChild<QLineEdit*>();
        QTest::keyClicks(editor, "Red cart");
        QTest::keyClick(editor, Qt::Key_Return);
        EVENTUALLY(user.object("cart").name == "Red cart");

        clickRow(user, "wheel", SceneModel::Name, Qt::ControlModifier);
        QCOMPARE(user.workspace.selection(), (Ids{"cart", "wheel"}));
        QTest::keyClick(&user.tree(), Qt::Key_G, Qt::ControlModifier);
        QCOMPARE(user.object("wheel").parent, "group");
        clickRow(user, "group", SceneModel::Hidden);
        clickRow(user, "rig", SceneModel::Locked);
        QVERIFY(user.workspace.scene().isHidden("wheel") && user.workspace.scene().isLocked("lamp"));
        QCOMPARE(user.workspace.selection(), Ids{"group"});
        user.command("select all");
        QCOMPARE(user.workspace.selection(), Ids{"axle"});
    }

    void aSearchKeepsTheMatchesAndTheirParents()
    {
        Driver user(kYard, kUndrawn);
        const SceneModel& model = modelOf(user);
        user.type("search", "LIGHT");
        QCOMPARE(model.rowCount({}), 1);
        QCOMPARE(model.indexOf("lamp").parent(), model.indexOf("rig"));
        QCOMPARE(user.workspace.selection(), Ids{"lamp"});
        user.workspace.select({});
        user.command("select all");
        QCOMPARE(user.workspace.selection(), Ids{"lamp"});
        user.workspace.setValue("lamp.locked", true);
        user.command("select all");
        QCOMPARE(user.workspace.selection(), Ids{});
        user.workspace.select({"lamp"});
        user.workspace.setValue("cart.name", "light cart");
        QCOMPARE(model.rowCount({}), 2);
        QTest::keyClick(user.find("search"), Qt::Key_Escape);
        QCOMPARE(model.rowCount({}), 4);
        QVERIFY(user.tree().selectionModel()->isSelected(model.indexOf("lamp")));
    }

    void copiesKeepTheirJointsAndStepAside()
    {
        Driver source(kYard, kUndrawn);
        source.workspace.select({"cart", "wheel"});
        source.command("copy");
        source.command("duplicate");
        QCOMPARE(source.object("axle2").joint->b, "cart2");
        QVERIFY(source.object("cart2").position.x > 5.0f);

        Driver target({}, kUndrawn);
        target.command("paste");
        QCOMPARE(target.object("cart").position, source.object("cart").position);
        QCOMPARE(target.object("axle").joint, source.object("axle").joint);
        target.command("paste");
        target.command("paste");
        QCOMPARE(target.object("axle3").joint->a, "wheel3");
        QVERIFY(target.object("cart3").position.x > target.object("cart2").position.x + 1.0f);

        QGuiApplication::clipboard()->setText("a shopping list");
        target.command("paste");
        QVERIFY(target.notice().contains("clipboard"));
        QCOMPARE(target.workspace.scene().size(), 9);
    }
};

TUMBLE_TEST(SceneDockTest)

} // namespace tumble::editor

#include "scene_dock_test.moc"
