#pragma once

#include "core/exchange/model_import.h"
#include "editor/dialogs/figure_view.h"

// The slow half of the import dialog, for another thread.

namespace tumble::editor {

struct ModelPreview {
    exchange::Imported imported;
    scene::Document document; // of its objects alone
    std::shared_ptr<const Figure> figure;
    bool divisible = false; // it could be an object for each of its meshes
};

struct ColliderPreview {
    std::shared_ptr<const Figure> figure;
    std::size_t hulls = 0;   // of what is decomposed
    float gap = 0.0f;        // m
    bool overBudget = false; // more hulls would close the gap
    float volume = 0.0f;     // m³, of a model in one piece
};

Result<ModelPreview> previewModel(const exchange::ImportRequest& request, engine::ShapeLibrary& library,
                                  const assets::Progress& progress);
Result<ColliderPreview> previewCollider(const scene::Scene& scene, engine::ShapeLibrary& library,
                                        const assets::Progress& progress);

} // namespace tumble::editor
