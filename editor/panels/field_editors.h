#pragma once

#include "core/scene/property.h"
#include "core/scene/scene.h"

#include <QComboBox>

#include <functional>

namespace tumble::editor {

/// Takes what the user entered. `item` is "", or such as ".y" for one number of a vector.
using Commit = std::function<void(const std::string& item, const scene::Value& value)>;

struct FieldEditor {
    QWidget* widget = nullptr;
    std::function<void(const scene::Value&)> show{};
};

/// The widget for a property of any kind but Group. It is named by the path, and so are its parts, with ".x" and so on.
/// It checks nothing: the edit path does, and says what is wrong. The property and the scene must outlive it.
FieldEditor makeFieldEditor(const scene::Property& property, const std::string& path, const scene::Scene& scene,
                            const Commit& commit);

/// A list that lets the wheel scroll the panel instead of changing the choice.
class ChoiceBox : public QComboBox {
public:
    ChoiceBox();

    /// Runs before the list opens.
    std::function<void()> fill;

    void showPopup() override;

protected:
    void wheelEvent(QWheelEvent* event) override;
};

} // namespace tumble::editor
