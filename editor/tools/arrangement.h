#pragma once

#include "editor/tools/handling.h"

namespace tumble::editor {

/// Moves, turns or scales objects together as one undo step, in world space and always from where they began. Joints
/// between them go along.
class Arrangement {
public:
    /// No root may be below another. `verb` starts the step's name.
    Arrangement(Workspace& workspace, const std::vector<std::string>& roots, const QString& verb);

    /// Each pose becomes `motion` × itself.
    void move(const Pose& motion);
    /// About the frame's origin and along its axes. An object cannot be sheared, so one that is turned against the
    /// frame is scaled along the nearest of its own axes.
    void scale(const Pose& frame, Vec3 factors);
    void cancel() { handling_.cancel(); }

private:
    struct Start {
        scene::ObjectPtr object;
        scene::Placement parent;
        Pose pose;
    };

    Handling handling_;
    std::vector<Start> starts_;
};

/// Where the gizmo of these objects is, turned as the last of them: at the origin of a single shape, body or joint, and
/// otherwise in the middle of what is drawn.
Pose pivotOf(Workspace& workspace, const engine::Moment& moment, const std::vector<std::string>& roots);

/// One copy of the objects for each motion, under the same parents. The joints among them are copied too, and so are
/// those that tie them to the world or to something static. `copies` gets the ids of the roots' copies.
Result<scene::Edit> repeatObjects(const scene::Scene& scene, const std::vector<std::string>& roots,
                                  const std::vector<Pose>& motions, std::vector<std::string>& copies);

} // namespace tumble::editor
