#pragma once

#include "core/base/result.h"
#include "core/scene/edit.h"

namespace tumble::scene {

/// What an edit did.
struct ChangeSet {
    Edit edit{};
    /// Objects that the edit left as they were, but whose placement, body or material may differ: those below one that
    /// moved, gained or lost a body, changed its material or was hidden or locked, and the users of a changed named
    /// material. Sorted by id.
    std::vector<std::string> affected{};
};

/// Owns a scene, and is the only way to change it.
class Document {
public:
    Document() = default;
    explicit Document(Scene scene) : scene_(std::move(scene)) {}
    /// An empty scene that is about to be filled from a file in the folder.
    Document(std::filesystem::path folder, std::shared_ptr<const Value> source);

    const Scene& scene() const { return scene_; }

    /// Applies all of the edit, or nothing: then the error starts with `id.component.field`. Applying the inverse
    /// undoes it. The cost depends on the objects touched and on the cloths and ropes, not on the rest.
    Result<ChangeSet> apply(const Edit& edit);

private:
    Scene scene_;
};

} // namespace tumble::scene
