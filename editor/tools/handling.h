#pragma once

#include "editor/document/arranging.h"

// Where the scene as built meets the scene as it runs.

namespace tumble::editor {

/// One undo step that works on objects where they are seen. During a run, it first builds their bodies, and all that
/// are joined to those, in the poses that they have reached, and it holds these bodies still for as long as it lives.
class Handling {
public:
    Handling(Workspace& workspace, const std::vector<std::string>& ids, QString label);
    ~Handling();
    Handling(const Handling&) = delete;
    Handling& operator=(const Handling&) = delete;

    /// Replaces the objects of the same ids.
    bool change(std::vector<scene::Object> objects);
    bool submit(const Result<scene::Edit>& edit);
    /// Leaves the scene, the undo history and the run as they were.
    void cancel();

private:
    Workspace& workspace_;
    QString label_;
    Gesture gesture_;
    scene::Edit done_;
    engine::LetGo letGo_;
};

/// The selected objects that are neither locked, hidden, nor below another selected one.
std::vector<std::string> selectedRoots(const Workspace& workspace);

/// Whether the object, or one above it, is selected.
bool isWithinSelection(const Workspace& workspace, const std::string& id);

/// Whether such a joint runs between two anchors, and has no pivot.
inline bool isTether(scene::JointType type)
{
    return type == scene::JointType::Distance || type == scene::JointType::Spring;
}

/// Stops the run, and builds every body where it was then, as one undo step.
void keepPoses(Workspace& workspace);

/// Plays the selected bodies, and holds all others where they are. Gives the command that frees those again, or none if
/// nothing that is selected can move.
std::optional<engine::LetGo> simulateSelection(Workspace& workspace);

} // namespace tumble::editor
