#include "app/commands/inputs.h"
#include "core/engine/scene_check.h"
#include "core/scene/scene_file.h"

namespace tumble::app {

Exit importModel(const ModelOptions& model, bool dynamic, const std::string& output, Console& console)
{
    engine::ShapeLibrary library;
    const Status writable = checkOutput(output, model.file);
    const Result<assets::ModelPtr> loaded = writable ? openModel(model, library, console) : writable.error();
    if (!loaded) {
        return console.fail(loaded.error());
    }
    scene::Document document;
    scene::Object object;
    object.shape = meshShapeOf(model);
    object.id = document.scene().freeId(object.shape->file.stem().string());
    if (dynamic) {
        object.body.emplace();
    }
    engine::Warnings warnings;
    const scene::Edit edit = scene::addObjects(document.scene(), {object});
    if (const Result<scene::ChangeSet> added = engine::applyChecked(document, edit, library, &warnings); !added) {
        return console.fail(added.error().at(model.file));
    }
    console.warn(warnings);
    if (const Status saved = scene::saveScene(document.scene(), output); !saved) {
        return console.fail(saved.error());
    }
    return console.finish({{"id", object.id},
                           {"triangles", static_cast<double>((*loaded)->mesh->triangles.size())},
                           {"size", (*loaded)->bounds.size()},
                           {"watertight", (*loaded)->health.watertight()}});
}

} // namespace tumble::app
