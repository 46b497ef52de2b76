#include "app/commands/inputs.h"
#include "core/engine/linked_files.h"

#include <QImageReader>

namespace tumble::app {
namespace {

/// The scene's own check has no picture decoders, and reports only those that are missing.
void checkPictures(const scene::Scene& scene, const std::string& sceneFile, Console& console)
{
    std::set<std::filesystem::path> seen;
    for (const scene::ObjectPtr& object : scene.objects()) {
        for (const std::filesystem::path& picture : engine::picturesOf(*object)) {
            if (std::error_code ignored;
                !seen.insert(picture).second || !std::filesystem::is_regular_file(picture, ignored)) {
                continue;
            }
            QImageReader reader(QString::fromStdString(picture.string()));
            reader.setDecideFormatFromContent(true);
            if (reader.read().isNull()) {
                console.warn(sceneFile + ": " + object->id + ".look: " + picture.string() +
                             ": cannot read the texture; save it as PNG or JPEG");
            }
        }
    }
}

} // namespace

Exit check(const SceneOptions& scene, Console& console)
{
    engine::ShapeLibrary library;
    const Result<scene::Document> document = openCheckedScene(scene, library, console);
    if (!document) {
        return console.fail(document.error());
    }
    checkPictures(document->scene(), scene.file, console);
    return console.finish({{"valid", true}, {"objects", static_cast<double>(document->scene().size())}});
}

} // namespace tumble::app
