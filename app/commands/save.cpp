#include "app/commands/inputs.h"
#include "core/scene/scene_file.h"

namespace tumble::app {

// The files that the scene names stay unread, so that a scene whose model has gone can be mended with --set.
Exit save(const SceneOptions& scene, const std::string& output, Console& console)
{
    const Result<scene::Document> document = openScene(scene, console);
    if (const Status saved = document ? scene::saveScene(document->scene(), output) : document.error(); !saved) {
        return console.fail(saved.error());
    }
    return console.finish({{"objects", static_cast<double>(document->scene().size())}});
}

} // namespace tumble::app
