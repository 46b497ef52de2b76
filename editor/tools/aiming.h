#pragma once

#include "editor/tools/tool.h"

// What the pointer points at.

namespace tumble::editor {

std::optional<engine::Pick> pickAt(Workspace& workspace, const Pointer& pointer,
                                   engine::Picking purpose = engine::Picking::Objects,
                                   const std::set<std::string>& ignored = {});

/// The picked object's body, or itself if it has none.
const std::string& wholeOf(const engine::Pick& pick);

struct Surface {
    Vec3 point{0.0f};
    Vec3 normal = kUp;
    bool solid = true; // otherwise it is a plane in the air
};

/// The shape under the pointer, else y = 0, else a plane through the middle of the view that faces the viewer.
Surface surfaceAt(Workspace& workspace, const Pointer& pointer, const std::set<std::string>& ignored = {});

/// A point that keeps its place on a body.
struct Spot {
    std::string carrier{}; // empty: the world
    Vec3 local{0.0f};

    Spot() = default;
    Spot(std::string id, Vec3 point) : carrier(std::move(id)), local(point) {}
    explicit Spot(const engine::Pick& pick) : carrier(wholeOf(pick)), local(pick.localPoint) {}

    /// None once its body has been deleted.
    std::optional<Vec3> at(Workspace& workspace, const engine::Moment& moment) const;
};

/// The second half of a tool that takes two points: dragging to the second does as well as clicking there.
class DragToSecond final : public Drag {
public:
    using Action = std::function<void(const Pointer&)>;

    DragToSecond(Tool& tool, Action second) : tool_(tool), second_(std::move(second)) {}

    void update(const Pointer& pointer) override { last_ = pointer; }
    bool click() override { return false; }
    void finish() override { second_(last_); }
    void cancel() override { tool_.forget(); }
    void draw(Overlay& overlay, const Pointer& pointer) override { tool_.draw(overlay, pointer); }

private:
    Tool& tool_;
    Action second_;
    Pointer last_;
};

/// The one of ±X, ±Y and ±Z that is nearest to a direction.
Vec3 nearestAxis(Vec3 direction);
/// The unit vector itself, or an axis that is within a few degrees of it.
Vec3 drawnToAxis(Vec3 direction);
/// The shortest turn from one unit vector to another.
Quat turnBetween(Vec3 from, Vec3 to);

float roundTo(float value, float step);
/// To the grid along the world axes that lie in the surface, if snapping is on, and otherwise to short numbers.
Vec3 snappedOn(const Surface& surface, const Pointer& pointer, const ToolSettings& settings);

/// The lowest and highest dot product of their vertices with a direction.
Vec2 spanAlong(const std::vector<render::Instance>& instances, Vec3 direction);

/// Follows the turn of the pointer about an axis, past whole turns, also when the dial is seen edge on.
class Dial {
public:
    Dial(Vec3 center, Vec3 axis, const Pointer& press);

    /// Radians since the press, by the right-hand rule.
    float follow(const Pointer& pointer);
    /// From the centre toward where it was taken hold of.
    Vec3 grip() const { return grip_; }

private:
    Vec3 center_;
    Vec3 axis_;
    Vec3 grip_;
    Vec2 press_;
    bool edgeOn_;
    float angle_ = 0.0f;
};

/// Where the pointer is along a line, from its point. None when the line is seen end on.
std::optional<float> alongLine(const Pointer& pointer, Vec3 point, Vec3 direction);

} // namespace tumble::editor
