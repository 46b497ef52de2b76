#pragma once

#include "editor/tools/tool.h"

namespace tumble::editor {

enum class ToolKind : std::uint8_t {
    Select,
    Move,
    Rotate,
    Scale,
    Grab,
    Throw,
    Poke,
    Shoot,
    Measure,
    Shape,
    Scatter,
    Array,
    Joint,
    Rope,
    Pin,
    Cut,
};

/// The tools, and the course of one gesture: press, drag, type, release or cancel. It needs no window.
class Toolbox : public QObject {
    Q_OBJECT

public:
    explicit Toolbox(Workspace& workspace);

    ToolSettings settings;

    ToolKind kind() const { return kind_; }
    void use(ToolKind kind);

    // The left button.
    void press(const Pointer& pointer);
    void move(const Pointer& pointer);
    void release();

    bool inGesture() const { return drag_ != nullptr; }
    /// Whether this text would go into the gesture's typed value.
    bool takes(const QString& text) const;
    /// Adds to the typed value, which stands in for the pointer from then on. "\b" takes a character back.
    void type(const QString& text);
    /// Ends the gesture with what has been dragged or typed.
    void finish();
    /// Takes back the gesture, or else what the tool is in the middle of. Says whether there was either.
    bool cancel();

    Overlay overlay(const Pointer& pointer);
    /// What the mouse does just now.
    QString hint() const;

signals:
    /// The tool, its hint or its overlay.
    void changed();

private:
    Tool& tool() const { return *tools_.at(static_cast<std::size_t>(kind_)); }
    /// Runs a part of a gesture. What it does to the workspace does not count as an interruption.
    void act(const std::function<void()>& part);
    void interrupt();
    Status enterTyped();

    Workspace& workspace_;
    std::vector<ToolPtr> tools_; // by kind
    ToolKind kind_ = ToolKind::Select;
    DragPtr drag_;
    Pointer press_;
    Pointer last_;
    bool down_ = false;
    bool moved_ = false;
    bool acting_ = false;
    QString typed_;
};

} // namespace tumble::editor
