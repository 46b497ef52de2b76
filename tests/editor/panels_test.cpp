#include "editor/panels/contact_table.h"
#include "editor/panels/theme.h"
#include "tests/bench/heap_bytes.h"
#include "tests/editor/driver.h"

#include <QAbstractButton>
#include <QAccessible>
#include <QComboBox>
#include <QDockWidget>
#include <QHeaderView>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMenuBar>
#include <QPixmapCache>
#include <QTabBar>
#include <QTableView>
#include <QToolButton>
#include <QTreeView>

namespace tumble::editor {

/// Physics Debug, and the habits of a desktop program.
class PanelsTest : public QObject {
    Q_OBJECT

    using Ids = std::vector<std::string>;

    static constexpr const char* kTwoBalls =
        "{'id': 'floor', 'shape': {'type': 'plane'}},"
        "{'id': 'light', 'position': [-6, 0.5, 0], 'shape': {'type': 'sphere'}, 'body': {'mass': 1}},"
        "{'id': 'heavy', 'position': [6, 0.5, 0], 'shape': {'type': 'sphere'}, 'body': {'mass': 60}}";

    static void clickRow(const QAbstractItemView* view, int row)
    {
        QCoreApplication::processEvents();
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {},
                          view->visualRect(view->model()->index(row, 0)).center());
    }

    static QColor seenAt(Driver& user, Vec3 point)
    {
        Viewport& viewport = user.window.viewport();
        viewport.canvas()->redraw();
        return viewport.canvas()->grabFramebuffer().pixelColor(viewport.positionOf(point).toPoint());
    }

private slots:
    void cleanup()
    {
        if (currentTheme() != Theme::Dark) {
            applyTheme();
        }
    }

    void everyPanelFloatsAndDocksAgainWhileTheSceneRuns()
    {
        Driver user("{'id': 'top', 'shape': {}, 'look': {'color': [1, 0, 0]},"
                    " 'body': {'type': 'kinematic', 'angularVelocity': [0, 1, 0]}}");
        user.workspace.select({"top"});
        user.command("play");
        const QList<QDockWidget*> docks = user.window.findChildren<QDockWidget*>();
        QVERIFY(docks.size() >= 8);
        for (QDockWidget* dock : docks) {
            dock->show();
            dock->raise();
            const Qt::DockWidgetArea home = user.window.dockWidgetArea(dock);
            for (const bool floating : {true, false}) {
                user.click("float " + dock->objectName());
                QCOMPARE(dock->isFloating(), floating);
                const std::int64_t steps = user.steps();
                EVENTUALLY(user.steps() > steps && dock->widget()->isVisible());
                if (floating && dock->objectName() == "Inspector") {
                    user.type("top.body.angularVelocity.y", "3");
                }
            }
            QCOMPARE(user.window.dockWidgetArea(dock), home);
            const QColor seen = seenAt(user, Vec3(0.0f));
            QVERIFY2(seen.red() > 2 * seen.blue() + 40, qPrintable(dock->objectName()));
        }
        VERIFY_NEAR(user.motion("top").angularVelocity.y, 3.0, 1e-5);
        QCOMPARE(user.notice(), "");
    }

    void aWarningLeavesTheViewportWithItsCause()
    {
        Driver user("{'id': 'tap', 'emitter': {'radius': 0.3, 'speed': 9}}", kUndrawn);
        user.workspace.simulation().setParticleDevice(engine::ParticleDevice::Cpu);
        user.showDock("World");
        user.type("world.fluid.maxParticles", "10");
        user.command("step");
        EVENTUALLY(user.notice().contains("particle limit"));
        user.type("world.fluid.maxParticles", "2000000");
        QVERIFY(user.notice().isEmpty() && user.workspace.problems().empty());
        QCOMPARE(user.find<QLineEdit>("world.fluid.maxParticles")->text(), "2000000");
    }

    void theChoiceOfTheCpuForFluidIsRemembered()
    {
        const QTemporaryDir profile;
        Driver({}, kUndrawn, profile.path()).command("fluid on cpu");
        Driver user("{'id': 'drop', 'fluid': {'size': [0.1, 0.1, 0.1]}}", kUndrawn, profile.path());
        QVERIFY(user.find<QAction>("fluid on cpu")->isChecked());
        user.command("step");
        EVENTUALLY(user.workspace.moment().frame && user.workspace.moment().frame->particles);
        QVERIFY(user.workspace.moment().frame->particleDevice.starts_with("CPU") && user.notice().isEmpty());
    }

    void theLayoutAndTheThemeAreRememberedAndTheLayoutCanBeReset()
    {
        const QTemporaryDir profile;
        {
            Driver user({}, kUndrawn, profile.path());
            user.find<QDockWidget>("History")->close();
            user.window.addDockWidget(Qt::RightDockWidgetArea, user.find<QDockWidget>("Scene"));
            user.command("light theme");
            user.command("quit");
        }
        applyTheme();
        const auto ink = [] { return icon("close").pixmap(48).toImage().pixelColor(24, 24).lightness(); };
        QVERIFY(ink() > 180);
        Driver user({}, kUndrawn, profile.path());
        QVERIFY(ink() < 90 && user.window.palette().window().color().lightness() > 200);
        QVERIFY(user.find("History")->isHidden());
        QCOMPARE(user.window.dockWidgetArea(user.find<QDockWidget>("Scene")), Qt::RightDockWidgetArea);
        user.command("reset layout");
        QVERIFY(!user.find("History")->isHidden());
        QCOMPARE(user.window.dockWidgetArea(user.find<QDockWidget>("Scene")), Qt::LeftDockWidgetArea);
    }

    void paintingAgainLeavesNoMemoryBehind()
    {
        Driver user("{'id': 'crate', 'shape': {}}", kUndrawn);
        const QList<QAction*> menus = user.window.menuBar()->actions();
        const auto heapAfterPainting = [&](int times) {
            for (int i = 0; i < times; ++i) {
                user.tree().grab();
                std::ranges::for_each(menus, [](const QAction* entry) { entry->menu()->grab(); });
                QPixmapCache::clear(); // as time does
            }
            return bench::heapBytes();
        };
        const double before = heapAfterPainting(5);
        QVERIFY((heapAfterPainting(100) - before) / 100 < 100.0); // a key of Qt's pixmap cache takes more
    }

    void noSpareTabBarLiesOverTheWindow()
    {
        Driver user({}, kUndrawn);
        for (int reset = 0; reset < 3; ++reset) {
            user.command("reset layout");
            QTest::qWait(50);
            const QList<QTabBar*> bars = user.window.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly);
            // Hidden ones count too, because it is chance whether Qt shows them.
            const auto isInside = [&](const QTabBar* bar) { return bar->geometry().intersects(user.window.rect()); };
            QCOMPARE(std::ranges::count_if(bars, isInside), 2); // of Physics Debug and of the Inspector
        }
    }

    void noToolIsShownWithItsNameCutShort()
    {
        Driver user({}, kUndrawn);
        for (const int width : {1600, 1216, 1000}) {
            user.window.resize(width, 680);
            QTest::qWait(50);
            for (const QToolButton* tool : user.window.findChildren<QToolButton*>()) {
                const bool isNamed = tool->isVisible() && tool->toolButtonStyle() != Qt::ToolButtonIconOnly;
                QVERIFY2(!isNamed || tool->width() >= tool->sizeHint().width(), qPrintable(tool->text()));
            }
        }
    }

    void contactsAreSortedAndAClickSelectsAndFramesThePair()
    {
        Driver user(kTwoBalls, kUndrawn);
        user.click("toggleContacts");
        for (int step = 0; step < 15; ++step) {
            user.workspace.step();
        }
        auto* table = user.find<QTableView>("contactTable");
        const auto impulse = [&](int row) {
            return table->model()->index(row, ContactTable::Impulse).data().toDouble();
        };
        EVENTUALLY(user.steps() == 15 && table->model()->rowCount() == 2);
        const QHeaderView* header = table->horizontalHeader();
        table->scrollTo(table->model()->index(0, ContactTable::Impulse));
        const QPoint head(header->sectionViewportPosition(ContactTable::Impulse) + 20, 5);
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, head);
        // A resting ball is held up by m g dt.
        EVENTUALLY(std::abs(impulse(0) - 9.81 / 60.0) < 0.005 && std::abs(impulse(1) - 9.81) < 0.3);
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, head);
        QVERIFY(impulse(0) > impulse(1));

        table->scrollTo(table->model()->index(0, 0));
        clickRow(table, 0);
        QVERIFY(user.workspace.isSelected("heavy") && user.workspace.isSelected("floor"));
        VERIFY_NEAR(user.window.viewport().camera().site().center.x, 6.0, 0.05);
    }

    void bodiesAreColouredByWhatIsChosen()
    {
        Driver user("{'id': 'still', 'position': [-1, 0, 0], 'shape': {}, 'body': {}, 'look': {'color': [0, 1, 0]}},"
                    "{'id': 'quick', 'position': [1, 0, 0], 'shape': {}, 'body': {'velocity': [0, 1, 0]}}");
        user.workspace.setValue("world.gravity", Vec3(0.0f));
        user.choose("colors", "speed");
        user.command("step");
        EVENTUALLY(user.steps() == 1);
        const QColor still = seenAt(user, {-1.0f, 0.0f, 0.0f});
        const QColor quick = seenAt(user, {1.0f, 0.0f, 0.0f});
        QVERIFY2(still.blue() > still.green() && quick.red() > quick.green() + 40,
                 qPrintable(still.name() + quick.name()));
        for (const char* choice : {"penetration", "island", "sleep"}) {
            user.choose("colors", choice);
            QVERIFY2(seenAt(user, {-1.0f, 0.0f, 0.0f}).red() + seenAt(user, {-1.0f, 0.0f, 0.0f}).blue() > 90, choice);
        }
    }

    void aRunPausesAtTheStepThatPassesALimit()
    {
        Driver user("{'id': 'stone', 'shape': {}, 'body': {}},"
                    "{'id': 'wall', 'position': [9, 0, 0], 'shape': {}}",
                    kUndrawn);
        user.type("Pause at speed of", "3.6 km/h");
        user.command("play");
        EVENTUALLY(user.workspace.isSelected("stone"));
        QCOMPARE(user.workspace.runState(), engine::RunState::Paused);
        QCOMPARE(user.steps(), 7); // the first with g t above 1 m/s

        user.click("Pause at speed");
        user.type("Pause at penetration of", "5 cm");
        user.workspace.setValue("stone.position", Vec3(9.0f, 0.6f, 0.0f));
        user.command("play");
        EVENTUALLY(user.workspace.isSelected("wall"));
        QCOMPARE(user.workspace.runState(), engine::RunState::Paused);
        QVERIFY2(user.notice().contains("mm deep in wall"), qPrintable(user.notice()));
    }

    void aProblemLeadsToItsFieldAndGoesWhenItIsMended()
    {
        Driver user(kTwoBalls, kUndrawn);
        const auto* list = user.find<QListWidget>("problems");
        const std::string ring = user.write("ring.obj", ringModel()).toStdString();
        user.workspace.setValue("heavy.shape",
                                scene::Value::Record{{"type", "mesh"}, {"file", ring}, {"collider", "triangles"}});
        user.showDock("Problems");
        EVENTUALLY(list->count() == 1);
        clickRow(list, 0);
        QCOMPARE(user.workspace.selection(), Ids{"heavy"});
        QCOMPARE(QApplication::focusWidget(), user.find("heavy.shape.collider"));

        user.type("heavy.position.y", "2");
        QCOMPARE(user.workspace.problems().size(), 1);
        user.choose("heavy.shape.collider", "hull");
        EVENTUALLY(list->count() == 0);
        user.command("undo");
        EVENTUALLY(list->count() == 1);

        user.workspace.setValue("world.substeps", 0);
        user.showDock("Problems");
        clickRow(list, 0);
        QCOMPARE(QApplication::focusWidget(), user.find("world.substeps"));
    }

    void thePaletteRunsACommandAndTheHistoryGoesBack()
    {
        Driver user({}, kUndrawn);
        for (const char* typed : {"add sph", "DUPL"}) {
            user.expectDialog([typed](QDialog& dialog) {
                QTest::keyClicks(dialog.findChild<QLineEdit*>(), typed);
                QTest::keyClick(dialog.findChild<QLineEdit*>(), Qt::Key_Return);
            });
            user.command("palette");
        }
        QVERIFY(user.workspace.scene().find("sphere2"));
        user.showDock("History");
        clickRow(user.find<QListView>("history"), 1);
        QCOMPARE(user.workspace.scene().size(), 1);
    }

    void everyControlHasANameAndNoKeyHasTwoMeanings()
    {
        Driver user("{'id': 'a', 'shape': {}, 'body': {}, 'joint': {'type': 'hinge', 'a': 'a'}, 'light': {}}",
                    kUndrawn);
        user.workspace.select({"a"});
        QStringList nameless;
        for (QWidget* widget : user.window.findChildren<QWidget*>()) {
            const bool isControl = qobject_cast<QAbstractButton*>(widget) || qobject_cast<QLineEdit*>(widget) ||
                                   qobject_cast<QComboBox*>(widget) || widget->inherits("QSlider") ||
                                   (qobject_cast<QAbstractItemView*>(widget) && !qobject_cast<QHeaderView*>(widget));
            const bool isQts = widget->objectName().startsWith("qt_") || widget->window() != &user.window ||
                               widget->inherits("QTableCornerButton") || widget->parent()->inherits("QAbstractSpinBox");
            if (isControl && !isQts && widget->accessibleName().isEmpty() &&
                QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty()) {
                nameless << QString("%1 '%2'").arg(widget->metaObject()->className(), widget->objectName());
            }
        }
        QCOMPARE(nameless.join(", "), "");

        QSet<QKeySequence> taken;
        for (const QAction* action : user.window.findChildren<QAction*>()) {
            for (const QKeySequence& keys : action->shortcuts()) {
                QVERIFY2(!taken.contains(keys), qPrintable(keys.toString()));
                taken << keys;
            }
        }
    }
};

TUMBLE_TEST(PanelsTest)

} // namespace tumble::editor

#include "panels_test.moc"
