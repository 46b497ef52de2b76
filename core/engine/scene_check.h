#pragma once

#include "core/engine/shape_library.h"
#include "core/scene/document.h"

// What a Document cannot see for itself: missing or damaged models, degenerate hulls, dynamic planes and the like.
// Errors and warnings start with `id.component.field`.

namespace tumble::engine {

using Warnings = std::vector<std::string>;

/// What becomes of a model that is missing or damaged: an error, or a warning and a placeholder.
enum class LostModel : std::uint8_t { Refuse, Allow };

/// Loads and decomposes every model that needs it, so a window should call it on another thread.
Result<Warnings> checkScene(const scene::Scene& scene, ShapeLibrary& library, LostModel lost = LostModel::Refuse,
                            const assets::Progress& progress = {});

/// Document::apply, but an edit whose result could not be simulated is refused too, and leaves the document as it was.
/// It loads a model that the library does not hold yet, but decomposes none. An object may keep a model that is lost.
Result<scene::ChangeSet> applyChecked(scene::Document& document, const scene::Edit& edit, ShapeLibrary& library,
                                      Warnings* warnings = nullptr);

} // namespace tumble::engine
