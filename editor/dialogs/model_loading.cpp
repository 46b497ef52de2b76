#include "editor/dialogs/model_loading.h"

#include "editor/dialogs/background.h"
#include "editor/dialogs/file_choice.h"
#include "editor/document/text.h"

namespace tumble::editor {

assets::ModelPtr loadModel(QWidget* window, Workspace& workspace, const scene::Shape& shape)
{
    const auto load = [library = workspace.library(), shape] {
        return library->assets().model(engine::modelSourceOf(shape));
    };
    const QString name = toQt(shape.file.filename().string());
    const auto model = waitFor<Result<assets::ModelPtr>>(window, Workspace::tr("Reading %1…").arg(name), load);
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

} // namespace tumble::editor
