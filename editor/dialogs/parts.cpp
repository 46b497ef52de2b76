#include "editor/dialogs/parts.h"

#include "editor/dialogs/file_choice.h"
#include "editor/dialogs/model_loading.h"
#include "editor/document/arranging.h"
#include "editor/document/text.h"

#include <QClipboard>
#include <QDir>
#include <QGuiApplication>

namespace tumble::editor {

bool copySelection(Workspace& workspace)
{
    const Result<scene::Document> copy = copyOfSelection(workspace);
    if (!copy) {
        workspace.report(Severity::Error, copy.error().message);
        return false;
    }
    QGuiApplication::clipboard()->setText(toQt(scene::sceneText(copy->scene())));
    return true;
}

void paste(QWidget* window, Workspace& workspace)
{
    const std::string text = QGuiApplication::clipboard()->text().toStdString();
    if (text.find(scene::kFormatName) == std::string::npos) {
        workspace.report(Severity::Error, "the clipboard holds no objects to paste");
        return;
    }
    const auto read = [text, folder = workspace.scene().folder()] {
        Result<scene::LoadedScene> parsed = scene::parseScene(text, folder);
        return parsed ? std::move(parsed) : parsed.error().at("the clipboard");
    };
    if (const std::optional<scene::LoadedScene> loaded = readScene(window, workspace, "the clipboard", read)) {
        insertScene(workspace, loaded->document.scene(), Workspace::tr("Paste"));
    }
}

void savePart(QWidget* window, Workspace& workspace, const QString& folder)
{
    const Result<scene::Document> copy = copyOfSelection(workspace);
    Status status = copy ? Status(Done{}) : copy.error();
    if (status) {
        QDir().mkpath(folder);
        const QString name = toQt(copy->scene().children({}).front()->label()).replace('/', '-') + ".tumble";
        const QString file = chooseSaveFile(window, QDir(folder).filePath(name), Workspace::tr("Save Part"));
        status = file.isEmpty() ? status : scene::saveScene(copy->scene(), file.toStdString());
    }
    if (!status) {
        showError(window, Workspace::tr("The part could not be saved."), status.error().message);
    }
}

bool insertPart(QWidget* window, Workspace& workspace, const QString& file, Vec3 over)
{
    const std::optional<scene::LoadedScene> loaded =
        readScene(window, workspace, file, [file] { return scene::loadScene(file.toStdString()); });
    return loaded && insertScene(workspace, loaded->document.scene(),
                                 Workspace::tr("Add %1").arg(QFileInfo(file).completeBaseName()), over);
}

} // namespace tumble::editor
