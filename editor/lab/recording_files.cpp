#include "editor/lab/recording_files.h"

#include "core/engine/time/recording_file.h"
#include "editor/dialogs/background.h"
#include "editor/dialogs/file_choice.h"
#include "editor/document/text.h"

#include <QDir>

namespace tumble::editor {

bool isRecordingFile(const QString& file)
{
    return file.endsWith('.' + toQt(engine::kRecordingSuffix), Qt::CaseInsensitive);
}

bool openRecording(SceneFiles& files, Workspace& workspace, const QString& file, const QString& store)
{
    const auto recording = std::make_shared<engine::Recording>();
    const auto read = [=]() -> Result<scene::LoadedScene> {
        const Result<engine::LoadedRecording> loaded = engine::loadRecording(file.toStdString(), store.toStdString());
        const Result<scene::Document> document = loaded ? loaded->recording.editedScene() : loaded.error();
        if (!document) {
            return document.error();
        }
        *recording = loaded->recording;
        return scene::LoadedScene{*document, loaded->warnings};
    };
    if (!files.open(QFileInfo(file).completeBaseName(), read)) {
        return false;
    }
    workspace.openRecording(*recording);
    return true;
}

void saveRecording(QWidget* window, const Workspace& workspace, const QString& sceneFile)
{
    const engine::HistoryPtr history = workspace.recorded();
    const QFileInfo scene(sceneFile);
    const QString stem = sceneFile.isEmpty() ? "run" : scene.dir().filePath(scene.completeBaseName());
    const QString file =
        history ? chooseSaveFile(window, stem + '.' + toQt(engine::kRecordingSuffix), QObject::tr("Save Recording"))
                : "";
    if (file.isEmpty()) {
        return;
    }
    const std::optional<Status> saved = waitFor<Status>(window, QObject::tr("Saving the recording…"), [history, file] {
        return engine::saveRecording(history->recording, file.toStdString());
    });
    if (saved && !*saved) {
        showError(window, QObject::tr("The recording could not be saved."), saved->error().message);
    }
}

} // namespace tumble::editor
