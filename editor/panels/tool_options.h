#pragma once

#include "editor/tools/toolbox.h"

#include <QWidget>

namespace tumble::editor {

inline constexpr std::array<std::pair<scene::JointType, const char*>, 8> kJointChoices{{
    {scene::JointType::Hinge, "turns about one axis"},
    {scene::JointType::Ball, "turns every way"},
    {scene::JointType::Slider, "slides along one axis"},
    {scene::JointType::Fixed, "welds"},
    {scene::JointType::Cone, "swings and twists within limits"},
    {scene::JointType::Distance, "a rod, or with limits a rope"},
    {scene::JointType::Spring, "follows Hooke's law"},
    {scene::JointType::Gear, "ties the turning of two bodies"},
}};

/// The bar above the viewport, with the settings of the tool in use. It wraps where a tool bar would hide some.
class ToolOptions : public QWidget {
    Q_OBJECT

public:
    /// The keyboard goes back to `viewport` after a value has been entered.
    ToolOptions(Workspace& workspace, Toolbox& toolbox, QWidget& viewport);

    /// Snapping and local axes, for a menu.
    const QList<QAction*>& switches() const { return switches_; }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { layOut(); }

private:
    using Tools = std::set<ToolKind>;

    struct Option {
        QString name; // its object name, after "tool "
        QString caption;
        QString help;
        Tools tools;
    };

    struct Range {
        const char* unit;
        float lowest;
        float highest;
    };

    void layOut();
    void addGizmoOptions();
    void addBuildingOptions();
    void addSoftOptions();
    void add(const Option& option, QWidget* widget, const QString& unit = {});
    void addSwitch(const Option& option, const QString& menuText, const QKeySequence& keys, bool& setting);
    void addChoice(const Option& option, const QStringList& choices, const std::function<void(int)>& choose);
    /// An emptied field goes back to its first value, which may be none.
    void addNumber(const Option& option, Range range, std::optional<float> first,
                   const std::function<void(std::optional<float>)>& set);
    void addNumber(const Option& option, Range range, std::optional<float>& setting);

    Workspace& workspace_;
    Toolbox& toolbox_;
    QWidget& viewport_;
    QList<QAction*> switches_;
    std::vector<std::pair<QWidget*, Tools>> entries_;
    std::optional<ToolKind> shown_;
};

} // namespace tumble::editor
