#include "app/commands/inputs.h"
#include "app/user_cache.h"
#include "core/engine/scene_check.h"
#include "core/exchange/model_import.h"
#include "core/scene/scene_file.h"

namespace tumble::app {

Exit importModel(const ModelOptions& model, bool dynamic, const std::string& output, Console& console)
{
    engine::ShapeLibrary library;
    useUserCache(library);
    const auto progress = [&console](float share) {
        console.progress("reading", share);
        return true;
    };
    const Status writable = checkOutput(output, model.file);
    const Result<exchange::Imported> imported =
        writable ? exchange::importModel({meshShapeOf(model), dynamic, model.merge}, library, progress)
                 : writable.error();
    if (!imported) {
        return console.fail(imported.error());
    }
    if (!imported->hasPhysics) { // whose meshes are often only drawn, and need no inside
        console.warn(imported->health.warnings(), model.file + ": ");
    }
    if (!imported->unitDoubt.empty()) {
        console.warn(model.file + ": " + imported->unitDoubt);
    }
    console.warn(imported->warnings, model.file + ": ");

    scene::Document document;
    scene::Edit edit = scene::addObjects(document.scene(), imported->part.objects);
    edit.append(scene::changeWorld(document.scene(), imported->appliedTo({})));
    engine::Warnings warnings;
    if (const Result<scene::ChangeSet> added = engine::applyChecked(document, edit, library, &warnings); !added) {
        return console.fail(added.error().at(model.file));
    }
    console.warn(warnings);
    if (const Status saved = scene::saveScene(document.scene(), output); !saved) {
        return console.fail(saved.error());
    }
    return console.finish({{"id", imported->part.objects.front().id},
                           {"objects", static_cast<double>(imported->part.objects.size())},
                           {"triangles", static_cast<double>(imported->triangles)},
                           {"size", imported->bounds.size()},
                           {"watertight", imported->health.watertight()}});
}

} // namespace tumble::app
