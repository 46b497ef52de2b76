#include "editor/tools/gizmo_handles.h"

namespace tumble::editor {
namespace {

using Part = GizmoHandle::Part;

constexpr float kReach = 8.0f; // pixels from a handle within which it is taken

struct Outline {
    GizmoHandle handle;
    std::vector<Vec3> points;
};

/// Without the handles that are seen end on or edge on, which could not be dragged well.
std::vector<Outline> outlinesOf(GizmoKind kind, const Pose& frame, const Lens& lens)
{
    const Vec3 center = frame.position;
    const float size = kGizmoPixels * lens.pixelAt(center);
    const Vec3 toEye = lens.toEye(center);
    const Mat3 axes = glm::mat3_cast(frame.rotation);
    std::vector<Outline> outlines;
    if (size <= 0.0f) {
        return outlines;
    }
    for (int axis = 0; axis < 3; ++axis) {
        const float facing = std::abs(glm::dot(axes[axis], toEye));
        if (kind == GizmoKind::Rotate) {
            // The far half would only be in the way.
            const Vec3 front = normalizeOr(toEye - glm::dot(toEye, axes[axis]) * axes[axis], axes[(axis + 1) % 3]);
            const float half = facing > 0.97f ? kPi : 0.55f * kPi;
            outlines.push_back({{Part::Axis, axis},
                                arcPoints(center, size * front, size * glm::cross(axes[axis], front), -half, half)});
            continue;
        }
        if (kind == GizmoKind::Move && facing > 0.25f) {
            const auto at = [&](float u, float v) {
                return center + size * (u * axes[(axis + 1) % 3] + v * axes[(axis + 2) % 3]);
            };
            outlines.insert(outlines.begin(), {{Part::Plane, axis},
                                               {at(0.3f, 0.3f), at(0.52f, 0.3f), at(0.52f, 0.52f), at(0.3f, 0.52f)}});
        }
        if (facing < 0.98f) {
            outlines.push_back({{Part::Axis, axis}, {center + 0.16f * size * axes[axis], center + size * axes[axis]}});
        }
    }
    const Vec3 across = 1.2f * size * perpendicular(toEye);
    outlines.push_back(
        {{Part::Center},
         kind == GizmoKind::Rotate ? arcPoints(center, across, glm::cross(toEye, across)) : std::vector{center}});
    return outlines;
}

/// In pixels. A plane's square counts from its middle, so that an arrow in front of it wins.
float distanceTo(const Outline& outline, const Pointer& pointer)
{
    if (outline.points.size() == 1) {
        return pointer.isNear(outline.points[0], kReach + 3.0f) ? 0.0f : kInfinity;
    }
    if (outline.handle.part != Part::Plane) {
        return distanceTo(pointer, outline.points);
    }
    const std::vector<Vec3>& corners = outline.points;
    return std::max(distanceTo(pointer, {corners[0], corners[2], corners[1], corners[3]}), 3.0f);
}

void drawSquare(Vec2 center, float half, Vec3 color, Overlay& overlay)
{
    overlay.marks.push_back({Overlay::Mark::Kind::Solid,
                             {center - half, center + Vec2(half, -half), center + half, center + Vec2(-half, half)},
                             color});
}

} // namespace

std::optional<GizmoHandle> gizmoHandleAt(GizmoKind kind, const Pose& frame, const Pointer& pointer)
{
    std::optional<GizmoHandle> nearest;
    float least = pointer.inside ? kReach : 0.0f;
    for (const Outline& outline : outlinesOf(kind, frame, pointer.lens)) {
        if (const float distance = distanceTo(outline, pointer); distance < least) {
            least = distance;
            nearest = outline.handle;
        }
    }
    return nearest;
}

void drawGizmo(GizmoKind kind, const Pose& frame, const Lens& lens, std::optional<GizmoHandle> active, Overlay& overlay)
{
    for (const auto& [handle, points] : outlinesOf(kind, frame, lens)) {
        const bool central = handle.part == Part::Center;
        const Vec3 color = handle == active ? kActiveColor : central ? kPlainColor : kAxisColors.at(handle.axis);
        if (kind == GizmoKind::Rotate) {
            overlay.line(points, color, central && handle != active ? 1.5f : 3.0f);
        } else if (handle.part == Part::Plane) {
            overlay.area(points, color);
        } else if (kind == GizmoKind::Scale) {
            overlay.line(points, color, 3.0f);
            drawSquare(lens.project(points.back()), central ? 6.5f : 5.5f, color, overlay);
        } else if (central) {
            overlay.knob(points[0], color, 6.0f);
        } else {
            overlay.arrow(points[0], points[1], color, 3.0f);
        }
    }
}

} // namespace tumble::editor
