#include "editor/dialogs/scene_files.h"

#include "core/engine/scene_check.h"
#include "editor/dialogs/background.h"
#include "editor/dialogs/file_choice.h"
#include "editor/document/text.h"
#include "editor/panels/actions.h"
#include "editor/panels/theme.h"

#include <QFileInfo>
#include <QMessageBox>

namespace tumble::editor {

SceneFiles::SceneFiles(QWidget* window, Workspace& workspace) : window_(window), workspace_(workspace)
{
    QObject::connect(&workspace.history(), &QUndoStack::cleanChanged, window,
                     [window](bool clean) { window->setWindowModified(!clean); });
    setFile({}, Workspace::tr("Untitled"));
}

bool SceneFiles::mayDiscard()
{
    finishTyping();
    if (workspace_.history().isClean()) {
        return true;
    }
    QMessageBox box(QMessageBox::NoIcon, "Tumble", Workspace::tr("Save the changes to %1?").arg(name_),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, window_);
    box.setIconPixmap(icon("warning").pixmap({40, 40}, window_->devicePixelRatio()));
    box.setDefaultButton(QMessageBox::Save);
    const int answer = box.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void SceneFiles::startEmpty()
{
    workspace_.replace({});
    setFile({}, Workspace::tr("Untitled"));
}

bool SceneFiles::open(const QString& file)
{
    const QFileInfo info(file);
    return load(info.absoluteFilePath(), info.completeBaseName(),
                [file] { return scene::loadScene(file.toStdString()); });
}

bool SceneFiles::open(const engine::Example& example)
{
    return load({}, toQt(example.title), [text = example.text] { return scene::parseScene(text, {}); });
}

void SceneFiles::chooseAndOpen()
{
    if (const QString file = chooseFile(window_, FileKind::Scene, file_); !file.isEmpty()) {
        open(file);
    }
}

bool SceneFiles::load(const QString& file, const QString& name, const std::function<Result<scene::LoadedScene>()>& read)
{
    const auto readAndCheck = [read, library = workspace_.library(),
                               place = (file.isEmpty() ? name : file).toStdString()] {
        Result<scene::LoadedScene> loaded = read();
        if (loaded) {
            const Result<engine::Warnings> checked = engine::checkScene(loaded->document.scene(), *library);
            if (!checked) {
                return Result<scene::LoadedScene>(checked.error().at(place));
            }
            loaded->warnings.insert(loaded->warnings.end(), checked->begin(), checked->end());
        }
        return loaded;
    };
    auto loaded = waitFor<Result<scene::LoadedScene>>(window_, Workspace::tr("Opening %1…").arg(name), readAndCheck);
    if (loaded && !*loaded) {
        showError(window_, Workspace::tr("The scene could not be opened."), loaded->error().message);
    }
    if (!loaded || !*loaded) {
        return false;
    }
    workspace_.replace(std::move((*loaded)->document));
    setFile(file, name);
    for (const std::string& warning : (*loaded)->warnings) {
        workspace_.report(Severity::Warning, warning);
    }
    return true;
}

bool SceneFiles::save()
{
    return file_.isEmpty() ? saveAs() : write(file_);
}

bool SceneFiles::saveAs()
{
    const QString file = chooseSaveFile(window_, file_.isEmpty() ? name_ + ".tumble" : file_);
    return !file.isEmpty() && write(file);
}

bool SceneFiles::write(const QString& file)
{
    if (const Status saved = scene::saveScene(workspace_.scene(), file.toStdString()); !saved) {
        showError(window_, Workspace::tr("The scene could not be saved."), saved.error().message);
        return false;
    }
    workspace_.history().setClean();
    setFile(file, QFileInfo(file).completeBaseName());
    return true;
}

void SceneFiles::setFile(const QString& file, const QString& name)
{
    file_ = file;
    name_ = name;
    window_->setWindowTitle(name + "[*] – Tumble");
}

} // namespace tumble::editor
