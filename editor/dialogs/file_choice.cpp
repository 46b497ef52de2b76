#include "editor/dialogs/file_choice.h"

#include "editor/document/text.h"
#include "editor/panels/theme.h"

#include <QFileDialog>
#include <QMessageBox>

namespace tumble::editor {
namespace {

QString filterFor(FileKind kind)
{
    const QString own = kind == FileKind::Scene       ? QObject::tr("Scenes (*.tumble)")
                        : kind == FileKind::Recording ? QObject::tr("Recordings (*.tumblerec)")
                        : kind == FileKind::Model
                            ? QObject::tr("Models (*.obj *.stl *.ply *.gltf *.glb *.fbx *.dae *.3mf)")
                            : QObject::tr("Pictures (*.png *.jpg *.jpeg *.bmp)");
    return own + ";;" + QObject::tr("All files (*)");
}

/// Those that the writer of such a file chooses its form by.
QStringList suffixesLike(const QString& suffix)
{
    const QStringList videos{"mp4", "webm", "gif"};
    const QStringList models{"glb", "gltf"};
    return videos.contains(suffix)   ? videos + QStringList{"png"}
           : models.contains(suffix) ? models
                                     : QStringList{suffix};
}

} // namespace

QString chooseFile(QWidget* window, FileKind kind, const QString& current)
{
    const QString title = kind == FileKind::Scene       ? QObject::tr("Open Scene")
                          : kind == FileKind::Recording ? QObject::tr("Open Recording")
                          : kind == FileKind::Model     ? QObject::tr("Choose a Model")
                                                        : QObject::tr("Choose a Picture");
    return QFileDialog::getOpenFileName(window, title, current, filterFor(kind));
}

QString chooseSaveFile(QWidget* window, const QString& suggestion, const QString& title)
{
    // The dialog adds the suffix itself, so that it asks before replacing the file that will really be written.
    const QString suffix = QFileInfo(suggestion).suffix();
    const QStringList exports{"png", "mp4", "webm", "gif", "glb", "gltf", "ply", "vtk", "csv", "pdf", "tumblerec"};
    const bool exported = exports.contains(suffix);
    QFileDialog dialog(window, title.isEmpty() ? QObject::tr("Save Scene") : title, suggestion,
                       exported ? suffix.toUpper() + " (*." + suffix + ")" : filterFor(FileKind::Scene));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(exported ? suffix : "tumble");
    QString file = dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
    // But it takes the end of a name such as "take 1.2" for a suffix.
    const QString given = QFileInfo(file).suffix().toLower();
    if (file.isEmpty() || suffixesLike(dialog.defaultSuffix()).contains(given)) {
        return file;
    }
    const QFileInfo whole(file + '.' + dialog.defaultSuffix());
    const bool wanted =
        !whole.exists() ||
        QMessageBox::question(window, dialog.windowTitle(),
                              QObject::tr("%1 already exists. Do you want to replace it?").arg(whole.fileName())) ==
            QMessageBox::Yes;
    return wanted ? whole.filePath() : QString();
}

QString chooseFolder(QWidget* window, const QString& title, const QString& current)
{
    return QFileDialog::getExistingDirectory(window, title, current);
}

void showError(QWidget* window, const QString& what, const std::string& why)
{
    QMessageBox box(QMessageBox::NoIcon, "Tumble", what + "\n\n" + toQt(why), QMessageBox::Ok, window);
    box.setIconPixmap(icon("error").pixmap({40, 40}, window->devicePixelRatio()));
    box.setTextFormat(Qt::PlainText);
    box.setTextInteractionFlags(Qt::TextSelectableByMouse);
    box.exec();
}

} // namespace tumble::editor
