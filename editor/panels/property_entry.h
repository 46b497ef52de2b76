#pragma once

#include "editor/document/workspace.h"
#include "editor/panels/property_rows.h"

// From what is typed or dragged in a row to the values to set. It needs no window.

namespace tumble::editor {

/// What the parts of a vector are called in a path.
inline constexpr std::array kParts{".x", ".y", ".z"};

/// A row, or one part of it, for several objects.
struct Field {
    PropertyRow row;
    std::optional<std::size_t> part;
    std::vector<std::string> ids; // none: the row's own path is the only one

    /// The row's path for each of the objects.
    std::vector<std::string> paths() const;
};

/// Text for a number is worked out in the row's unit. Null resets a field, and makes a part of a vector 0.
Result<std::vector<Assignment>> assignmentsFor(const scene::Scene& scene, const Field& field, scene::Value value);

/// A drag over a number. Each object's value moves by the same amount, within its range, as one undo step.
class Scrub {
public:
    Scrub(Workspace& workspace, Field field);

    /// From where the drag began.
    void moveTo(double pixels);
    void cancel() { workspace_.cancelGesture(gesture_); }

private:
    Workspace& workspace_;
    Field field_;
    Gesture gesture_;
    std::vector<std::pair<std::string, double>> starts_; // by path; a value that is left out has none
    double perPixel_ = 0.0;
};

} // namespace tumble::editor
