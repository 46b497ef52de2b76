#include "tests/editor/driver.h"

namespace tumble::editor {

class FilesTest : public QObject {
    Q_OBJECT

private slots:
    void badFilesAreExplainedAndLeaveTheSceneAlone()
    {
        Driver user("{'id': 'crate', 'shape': {}}");
        const QString before = user.sceneText();
        const QByteArray head = "{\"format\": \"tumble-scene\",\n\"objects\": [";
        const std::array<std::array<QString, 3>, 3> cases{{
            {"open", user.write("cut.tumble", head), "cut.tumble: line 2"},
            {"open", user.write("lost.tumble", head + R"({"id": "a", "shape": {"type": "mesh", "file": "gone"}}]})"),
             "a.shape.file"},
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
        Driver user;
        QVERIFY(user.window.files().open(user.write("a.tumble", R"({"format": "tumble-scene", "wrld": {}})")));
        QVERIFY(user.notice().contains("did you mean \"world\""));
    }

    void unsavedChangesAreNeverDroppedUnasked()
    {
        Driver user;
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
