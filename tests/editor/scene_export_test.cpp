#include "tests/editor/driver.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QProgressDialog>
#include <QPushButton>

namespace tumble::editor {

class SceneExportTest : public QObject {
    Q_OBJECT

    static void expectExport(Driver& user, const QString& format, double seconds, const QString& file)
    {
        user.expectDialog([=](QDialog& dialog) {
            dialog.findChild<QComboBox*>("content")->setCurrentText(format);
            dialog.findChild<QDoubleSpinBox*>("length")->setValue(seconds);
            dialog.findChild<QDoubleSpinBox*>("rate")->setValue(10.0);
            dialog.accept();
        });
        user.expectFileChoice(user.folder.filePath(file));
    }

private slots:
    void anExportIsWrittenWholeOrOnCancelNotAtAll()
    {
        Driver user("{'id': 'ball', 'shape': {'type': 'sphere'}, 'body': {}},"
                    "{'id': 'drop', 'position': [5, 0, 0], 'fluid': {'size': [0.1, 0.1, 0.1]}}");
        const QDir folder(user.folder.path(), {}, QDir::Name, QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
        expectExport(user, "glTF with physics and motion", 0.2, "fall");
        user.command("export");
        QFile glb(folder.filePath("fall.glb"));
        QVERIFY(glb.open(QFile::ReadOnly) && glb.readAll().contains("animations"));
        QVERIFY(std::ranges::any_of(user.workspace.problems(),
                                    [](const Problem& problem) { return problem.text.ends_with("(drop)"); }));

        expectExport(user, "Particles as a PLY sequence", 0.1, "drop.ply");
        user.command("export");
        const QStringList written{"drop_0000.ply", "drop_0001.ply", "fall.glb"};
        QCOMPARE(folder.entryList(), written);

        expectExport(user, "Particles as a VTK sequence", 3600.0, "long.vtk");
        QTimer impatience;
        connect(&impatience, &QTimer::timeout, this, [&] {
            if (const auto* progress = user.window.findChild<QProgressDialog*>(); progress && progress->isVisible()) {
                progress->findChild<QPushButton*>()->click();
            }
        });
        impatience.start(20);
        user.command("export");
        EVENTUALLY((folder.refresh(), folder.entryList() == written));
        QVERIFY(user.sawAllDialogs() && user.workspace.runState() == engine::RunState::Stopped);
    }
};

TUMBLE_TEST(SceneExportTest)

} // namespace tumble::editor

#include "scene_export_test.moc"
