#include "app/commands/inputs.h"

namespace tumble::app {

Exit check(const SceneOptions& scene, Console& console)
{
    engine::ShapeLibrary library;
    const Result<scene::Document> document = openCheckedScene(scene, library, console);
    if (!document) {
        return console.fail(document.error());
    }
    return console.finish({{"valid", true}, {"objects", static_cast<double>(document->scene().size())}});
}

} // namespace tumble::app
