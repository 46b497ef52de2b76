#include "editor/dialogs/model_loading.h"

#include "core/engine/scene_check.h"
#include "editor/dialogs/background.h"
#include "editor/dialogs/file_choice.h"
#include "editor/document/text.h"

namespace tumble::editor {

assets::ModelPtr loadModel(QWidget* window, Workspace& workspace, const scene::Shape& shape)
{
    const auto load = [library = workspace.library(), shape](const assets::Progress& progress) {
        return library->assets().model(engine::modelSourceOf(shape), progress);
    };
    const QString name = toQt(shape.file.filename().string());
    const auto model = waitWithProgress<Result<assets::ModelPtr>>(window, Workspace::tr("Reading %1…").arg(name), load);
    if (model && !*model) {
        showError(window, Workspace::tr("The model could not be read. The scene is unchanged."),
                  model->error().message);
    }
    return model && *model ? **model : nullptr;
}

bool ensureLoaded(QWidget* window, Workspace& workspace, const scene::Shape& shape)
{
    return shape.type != scene::ShapeType::Mesh || shape.file.empty() ||
           workspace.library()->assets().loadedModel(engine::modelSourceOf(shape)) ||
           loadModel(window, workspace, shape);
}

std::optional<scene::LoadedScene> readScene(QWidget* window, Workspace& workspace, const QString& place,
                                            const SceneSource& read)
{
    const auto readAndCheck = [read, library = workspace.library(), place](const assets::Progress& progress) {
        Result<scene::LoadedScene> loaded = read();
        if (loaded) {
            const Result<engine::Warnings> checked =
                engine::checkScene(loaded->document.scene(), *library, engine::LostModel::Allow, progress);
            if (!checked) {
                return Result<scene::LoadedScene>(checked.error().at(place.toStdString()));
            }
            loaded->warnings.insert(loaded->warnings.end(), checked->begin(), checked->end());
        }
        return loaded;
    };
    const QString label = Workspace::tr("Reading %1…").arg(place.section('/', -1));
    auto loaded = waitWithProgress<Result<scene::LoadedScene>>(window, label, readAndCheck);
    if (loaded && !*loaded) {
        showError(window, Workspace::tr("The scene could not be read. The open one is unchanged."),
                  loaded->error().message);
    }
    return loaded && *loaded ? std::optional(std::move(**loaded)) : std::nullopt;
}

} // namespace tumble::editor
