#pragma once

#include "editor/panels/combo_box.h"
#include "editor/panels/property_rows.h"

#include <functional>

namespace tumble::editor {

using Part = std::optional<std::size_t>; // of a vector; none: the whole value

/// Takes what the user entered. A typed number comes as its text, and an emptied one as null.
using Commit = std::function<void(Part part, const scene::Value& value)>;

struct FieldInput {
    Commit commit;
    std::function<void(Part part, double pixels)> scrub;
    std::function<void(bool kept)> endScrub;
};

struct FieldEditor {
    QWidget* widget = nullptr;
    std::function<void(const PropertyRow&)> show{};
    std::vector<QWidget*> parts{}; // for x, y and z
};

/// The widget for a row of any kind but Group. It checks nothing: the edit path does, and says what is wrong. The scene
/// must outlive it.
FieldEditor makeFieldEditor(const PropertyRow& row, const scene::Scene& scene, const FieldInput& input);

/// A list that lets the wheel scroll the panel instead of changing the choice.
class ChoiceBox : public ComboBox {
public:
    ChoiceBox();

    /// Runs before the list opens.
    std::function<void()> fill;

    void showPopup() override;

protected:
    void wheelEvent(QWheelEvent* event) override;
};

} // namespace tumble::editor
