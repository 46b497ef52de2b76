#pragma once

#include "editor/tools/overlay.h"

namespace tumble::editor {

enum class ArrayPattern : std::uint8_t { Row, Grid, Stack, Circle };
enum class Scattered : std::uint8_t { Mixed, Boxes, Spheres, Capsules, Hulls, Selection };

/// What the options bar sets. A length or speed that is left out follows the zoom.
struct ToolSettings {
    bool localAxes = false;
    bool snap = false; // to the grid, the angle and tenths of the scale
    bool snapToSurface = false;
    std::optional<float> gridStep; // m
    float angleStep = 15.0f;       // degrees

    scene::ShapeType shape = scene::ShapeType::Box;
    std::optional<float> size; // m
    bool fixed = false;

    Scattered scattered = Scattered::Mixed;
    std::optional<float> propSize;    // m
    std::optional<float> brushRadius; // m
    int propsPerDab = 5;

    ArrayPattern pattern = ArrayPattern::Row;
    std::optional<float> gap; // m; left out, it follows the size of what is copied

    scene::JointType joint = scene::JointType::Hinge;

    float slack = 5.0f; // how much longer a rope is than its way, %
    bool freeEnd = false;

    std::optional<float> pinRadius; // m
    bool pinsToSelected = false;    // else the world holds new pins

    std::optional<float> pokeSpeed; // m/s
    std::optional<float> shotSpeed; // m/s
    std::optional<float> shotSize;  // m

    /// Ctrl turns snapping on while it is off, and off while it is on.
    bool snaps(const Pointer& pointer) const { return snap != pointer.control; }
    float step(const Pointer& pointer) const { return gridStep.value_or(pointer.gridStep); }
};

/// One gesture of the left button. If it is destroyed before it is finished or cancelled, what it has done stays.
class Drag {
public:
    virtual ~Drag() = default;
    virtual void update(const Pointer& pointer) = 0;
    virtual void finish() {}
    /// Instead of `finish`, when the pointer never moved. True keeps the gesture open for a typed value.
    virtual bool click()
    {
        finish();
        return false;
    }
    /// Takes back what can be taken back.
    virtual void cancel() {}

    /// Of the value that can be typed; none if none can.
    virtual std::optional<std::string> unit() const { return std::nullopt; }
    /// Instead of `update`. Says whether the value makes sense.
    virtual bool enter(float /*value*/) { return false; }
    virtual void draw(Overlay& /*overlay*/, const Pointer& /*pointer*/) {}
};

using DragPtr = std::unique_ptr<Drag>;

/// What the left button does. It needs no window.
class Tool {
public:
    Tool(Workspace& workspace, const ToolSettings& settings) : workspace_(workspace), settings_(settings) {}
    virtual ~Tool() = default;

    /// Null when the press was all that there is to do.
    virtual DragPtr press(const Pointer& pointer) = 0;
    /// Between gestures.
    virtual void draw(Overlay& overlay, const Pointer& pointer) = 0;
    /// Forgets what it was in the middle of, and says whether there was anything.
    virtual bool forget() { return false; }
    virtual QString hint() const = 0;

protected:
    Workspace& workspace_;
    const ToolSettings& settings_;
};

using ToolPtr = std::unique_ptr<Tool>;

} // namespace tumble::editor
