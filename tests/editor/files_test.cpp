#include "tests/editor/driver.h"

#include <QDir>
#include <QListWidget>
#include <QMenu>
#include <QMimeData>

namespace tumble::editor {

class FilesTest : public QObject {
    Q_OBJECT

    static QByteArray sceneWith(const QByteArray& id)
    {
        return QByteArray::fromStdString(scene::sceneText(documentWith("{'id': '" + id + "', 'shape': {}}").scene()));
    }

    static QFileInfoList autosaves(const QString& profile)
    {
        return QDir(profile + "/recovery").entryInfoList({"*.tumble"}, QDir::Files);
    }

    static void drop(Driver& user, const QString& file, Qt::KeyboardModifiers modifiers = {})
    {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(file)});
        using DragPoint = std::conditional_t<QT_VERSION >= QT_VERSION_CHECK(6, 12, 0), QPointF, QPoint>;
        const DragPoint middle = user.window.rect().center();
        QDragEnterEvent enter(middle, Qt::CopyAction, &data, Qt::LeftButton, modifiers);
        QDropEvent dropped(middle, Qt::CopyAction, &data, Qt::LeftButton, modifiers);
        QApplication::sendEvent(&user.window, &enter);
        QApplication::sendEvent(&user.window, &dropped);
    }

    /// The first command of a menu that is filled as it opens.
    static QAction* firstIn(const Driver& user, const QString& title)
    {
        for (QMenu* menu : user.window.findChildren<QMenu*>()) {
            if (menu->title().remove('&') == title) {
                emit menu->aboutToShow();
                return menu->actions().front();
            }
        }
        return nullptr;
    }

private slots:
    void workThatACrashLeftIsOfferedUntilItIsSavedOrDiscarded()
    {
        const QTemporaryDir crashed;
        Driver first({}, kUndrawn);
        const QString file = first.write("lesson.tumble", sceneWith("crate"));
        first.window.start(file);
        first.window.files().autosave().setDelay({});
        first.command("add sphere");
        EVENTUALLY(autosaves(first.profile.path()).size() == 1);
        QVERIFY(Autosave(first.workspace, first.profile.filePath("recovery")).leftovers().empty()); // its window lives

        // The files as they are now, with no process behind them, are what a crash leaves.
        const QFileInfo copy = autosaves(first.profile.path()).front();
        QDir(crashed.path()).mkdir("recovery");
        for (const char* suffix : {"", ".origin"}) {
            QVERIFY(QFile::copy(copy.filePath() + suffix, crashed.filePath("recovery/" + copy.fileName() + suffix)));
        }
        QFile deadLock(crashed.filePath("recovery/saved.tumble.lock"));
        QVERIFY(deadLock.open(QFile::WriteOnly));
        deadLock.write("2000000000\ntumble\n" + QSysInfo::machineHostName().toUtf8() + "\n");
        deadLock.close();
        Driver second({}, kUndrawn, crashed.path());
        QVERIFY(!deadLock.exists());
        second.expectMessage(QMessageBox::Cancel);
        second.window.start(file);
        QVERIFY(second.sawAllDialogs() && !second.workspace.scene().find("sphere"));
        second.expectMessage(QMessageBox::Open);
        second.window.start({});
        QCOMPARE(second.sceneText(), first.sceneText());
        QVERIFY(second.window.isWindowModified() && autosaves(crashed.path()).size() == 1);
        second.command("save");
        QVERIFY(scene::loadScene(file.toStdString())->document.scene().find("sphere"));
        EVENTUALLY(autosaves(crashed.path()).isEmpty());

        first.command("undo");
        EVENTUALLY(autosaves(first.profile.path()).isEmpty());
    }

    void aSceneChangedOnDiskOffersToReload()
    {
        Driver user({}, kUndrawn);
        user.window.start(user.write("a.tumble", sceneWith("crate")));
        user.command("add sphere");
        const QString mine = user.sceneText();
        const QWidget* offer = user.find("reloadOffer");

        user.write("a.tumble", "{half written");
        EVENTUALLY(offer->isVisible());
        user.expectMessage(QMessageBox::Ok);
        user.click("reload");
        QCOMPARE(user.sceneText(), mine);

        const QString file = user.write("a.tumble", sceneWith("barrel"));
        user.expectMessage(QMessageBox::Cancel); // saving over it asks first
        user.command("save");
        user.click("reload");
        QVERIFY(user.workspace.scene().find("barrel") && user.workspace.scene().size() == 1);
        QVERIFY(user.sawAllDialogs() && !offer->isVisible() && !user.window.isWindowModified());
        user.command("undo");
        QCOMPARE(user.sceneText(), mine);

        user.command("save");
        QVERIFY(!offer->isVisible());
        QVERIFY(scene::saveScene(documentWith("{'id': 'swapped'}").scene(), file.toStdString()));
        EVENTUALLY(offer->isVisible());
        user.click("keepMine");
        QVERIFY(!offer->isVisible() && user.window.isWindowModified() && user.sceneText() == mine);
    }

    void droppedScenesOpenAndDroppedModelsAreImported()
    {
        Driver user({}, kUndrawn);
        drop(user, user.write("a.tumble", sceneWith("crate")));
        EVENTUALLY(user.window.windowTitle().startsWith("a["));
        drop(user, user.write("b.tumble", sceneWith("barrel")), Qt::ShiftModifier);
        EVENTUALLY(user.workspace.scene().size() == 2);
        user.expectDialog([](QDialog& dialog) { dialog.accept(); });
        drop(user, user.write("ring.obj", ringModel()));
        EVENTUALLY(user.workspace.scene().find("ring"));
    }

    void aModelBecomesClothOrIfItIsClosedABalloon()
    {
        Driver user({}, kUndrawn);
        const QString leaf = user.write("leaf.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 3 2\n");
        user.expectFileChoice(leaf);
        user.command("add balloon");
        QVERIFY2(user.notice().contains("cannot hold air"), qPrintable(user.notice()));
        user.expectFileChoice(leaf);
        user.command("add cloth model");
        QVERIFY(user.workspace.isSelected("leaf") && !user.object("leaf").cloth->pressure);
        user.expectFileChoice(user.write("ring.obj", ringModel()));
        user.command("add balloon");
        QVERIFY(user.object("ring").cloth->pressure);
        user.command("step");
        EVENTUALLY(user.steps() == 1);
        QCOMPARE(user.workspace.moment().frame->soft("ring")->points.size(), 24U * 24U);
    }

    void aRagdollIsOneStepOfTheAddMenu()
    {
        Driver user({}, kUndrawn);
        const std::string before = user.sceneText().toStdString();
        user.expectDialog([](QDialog& dialog) {
            dialog.findChild<QWidget*>("height")->setProperty("value", 1.5);
            dialog.findChild<QWidget*>("mass")->setProperty("value", 50.0);
            dialog.accept();
        });
        user.command("add ragdoll");
        VERIFY_NEAR(*user.object("ragdoll_left_thigh").body->mass, 5.0, 1e-3);
        VERIFY_NEAR(user.object("ragdoll_left_knee").position.y, 0.285 * 1.5, 1e-3);
        user.command("undo");
        QCOMPARE(user.sceneText().toStdString(), before);
    }

    void aSavedPartIsInTheAddMenu()
    {
        Driver user("{'id': 'bob', 'shape': {}, 'body': {}}, {'id': 'pivot', 'joint': {'a': 'bob'}}, {'id': 'other'}",
                    kUndrawn);
        user.workspace.select({"bob"});
        user.expectFileChoice("swing");
        user.command("save part");
        user.command("new");
        QCOMPARE(firstIn(user, "Part")->text(), "swing");
        firstIn(user, "Part")->trigger();
        QCOMPARE(user.workspace.scene().size(), 2);
        QCOMPARE(user.object("pivot").joint->a, "bob");
    }

    void aPlainStartPlaysAnExampleAboveTheOthersAndTheRecentFiles()
    {
        Driver user({}, kUndrawn);
        user.window.start(user.write("mine.tumble", sceneWith("crate")));
        QVERIFY(!user.find("welcome")->isVisible());
        QCOMPARE(firstIn(user, "Open Recent")->text(), "mine");

        user.window.start({});
        QCOMPARE(user.workspace.runState(), engine::RunState::Playing);
        const auto clickItem = [&](const QString& name, int row) {
            const auto* list = user.find<QListWidget>(name);
            QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(list->item(row)).center());
        };
        for (int row = 0; row < std::ssize(engine::examples()); ++row) {
            QVERIFY2(!user.find<QListWidget>("examples")->item(row)->icon().pixmap(120).isNull(),
                     "run scripts/screenshots");
        }
        clickItem("examples", 2);
        QVERIFY(user.window.windowTitle().toStdString().starts_with(engine::examples()[2].title));
        clickItem("recentFiles", 1);
        QVERIFY(user.workspace.scene().find("crate") && !user.find("welcome")->isVisible());
    }

    void badFilesAreExplainedAndLeaveTheSceneAlone()
    {
        Driver user("{'id': 'crate', 'shape': {}}", kUndrawn);
        const QString before = user.sceneText();
        const QByteArray head = "{\"format\": \"tumble-scene\",\n\"objects\": [";
        const std::array<std::array<QString, 3>, 3> cases{{
            {"open", user.write("cut.tumble", head), "cut.tumble: line 2"},
            {"open", user.write("flat.tumble", head + R"({"id": "a", "shape": {"type": "hull"}}]})"), "a.shape.points"},
            {"import", user.write("damaged.glb", "glTF and then nothing"), "damaged.glb"},
        }};
        for (const auto& [command, file, words] : cases) {
            QString message;
            user.expectFileChoice(file);
            user.expectMessage(QMessageBox::Ok, &message);
            user.command(command);
            QVERIFY2(message.contains(words), qPrintable(message));
            QCOMPARE(user.sceneText(), before);
        }
    }

    void warningsAreSeen()
    {
        Driver user({}, kUndrawn);
        QVERIFY(user.window.files().open(user.write("a.tumble", R"({"format": "tumble-scene", "wrld": {}})")));
        QVERIFY(user.notice().contains("did you mean \"world\""));
    }

    void unsavedChangesAreNeverDroppedUnasked()
    {
        Driver user({}, kUndrawn);
        user.command("add box");
        for (const char* command : {"new", "open", "example ramp", "quit"}) {
            user.expectMessage(QMessageBox::Cancel);
            user.command(command);
            QVERIFY(user.sawAllDialogs() && user.window.isVisible() && user.workspace.scene().find("box"));
        }

        user.expectMessage(QMessageBox::Save);
        user.expectFileChoice(user.folder.filePath("kept.tumble"));
        user.command("new");
        QCOMPARE(user.workspace.scene().size(), 0);
        QVERIFY(user.window.files().open(user.folder.filePath("kept.tumble")));
        QVERIFY(user.workspace.scene().find("box"));

        user.command("add sphere");
        QVERIFY(user.folder.remove());
        user.expectMessage(QMessageBox::Save);
        user.expectMessage(QMessageBox::Ok); // the save fails
        user.command("quit");
        QVERIFY(user.sawAllDialogs() && user.window.isVisible() && user.window.isWindowModified());

        user.expectMessage(QMessageBox::Discard);
        user.command("quit");
        QVERIFY(!user.window.isVisible());
    }
};

TUMBLE_TEST(FilesTest)

} // namespace tumble::editor

#include "files_test.moc"
