#pragma once

#include "editor/tools/overlay.h"

// The look of the three gizmos, and which part of one the pointer is on. A gizmo is as large in the picture at any
// zoom.

namespace tumble::editor {

enum class GizmoKind : std::uint8_t { Move, Rotate, Scale };

struct GizmoHandle {
    /// A plane is at right angles to its axis. A rotate gizmo's centre is the ring that faces the viewer.
    enum class Part : std::uint8_t { Axis, Plane, Center };

    Part part = Part::Center;
    int axis = 0;

    bool operator==(const GizmoHandle&) const = default;
};

inline constexpr float kGizmoPixels = 90.0f; // an arrow's length, and a ring's radius

std::optional<GizmoHandle> gizmoHandleAt(GizmoKind kind, const Pose& frame, const Pointer& pointer);

void drawGizmo(GizmoKind kind, const Pose& frame, const Lens& lens, std::optional<GizmoHandle> active,
               Overlay& overlay);

} // namespace tumble::editor
