#include "editor/dialogs/import_preview.h"

#include "core/engine/plan.h"
#include "core/engine/scene_check.h"
#include "core/engine/scene_view.h"

namespace tumble::editor {
namespace {

std::shared_ptr<const Figure> figureOf(const scene::Scene& scene, engine::ShapeLibrary& library, bool colliders)
{
    engine::SceneView view(library);
    view.reset(scene);
    return Figure::of(view.frame({}, {.collidersOnly = colliders}).instances);
}

} // namespace

Result<ModelPreview> previewModel(const exchange::ImportRequest& request, engine::ShapeLibrary& library,
                                  const assets::Progress& progress)
{
    Result<exchange::Imported> imported = exchange::importModel(request, library, progress);
    Result<scene::Document> document = imported ? scene::documentOf(imported->part) : imported.error();
    if (!document) {
        return imported ? document.error().at(request.shape.file.string()) : document.error();
    }
    ModelPreview preview{std::move(*imported), std::move(*document), nullptr};
    preview.figure = figureOf(preview.document.scene(), library, false);
    if (const assets::ModelPtr whole = library.assets().loadedModel(engine::modelSourceOf(request.shape))) {
        preview.divisible = whole->divisible;
        std::ranges::copy(whole->warnings, std::back_inserter(preview.imported.warnings));
    }
    return preview;
}

Result<ColliderPreview> previewCollider(const scene::Scene& scene, engine::ShapeLibrary& library,
                                        const assets::Progress& progress)
{
    const Result<engine::Warnings> checked = engine::checkScene(scene, library, engine::LostModel::Refuse, progress);
    if (!checked) {
        return checked.error();
    }
    ColliderPreview preview{figureOf(scene, library, true)};
    for (const scene::ObjectPtr& object : scene.objects()) {
        const bool dynamic = object->shape && engine::isDynamic(engine::carrierOf(scene, object->id));
        if (object->shape && engine::isDecomposed(*object->shape, dynamic)) {
            const Result<assets::DecompositionPtr> made = library.hulls(*object->shape);
            if (!made) {
                return made.error();
            }
            preview.hulls += (*made)->hulls.size();
            preview.gap = std::max(preview.gap, (*made)->gap);
            preview.overBudget = preview.overBudget || (*made)->overBudget;
        }
        if (const auto whole =
                dynamic && scene.size() == 1 ? library.colliders(*object->shape, Mat3(1.0f), true) : Error{}) {
            preview.volume = physics::massProperties(*whole->front().shape).volume;
        }
    }
    return preview;
}

} // namespace tumble::editor
