#include "editor/panels/tool_options.h"

#include "core/scene/quantity.h"
#include "editor/document/text.h"
#include "editor/panels/actions.h"
#include "editor/panels/combo_box.h"
#include "editor/panels/text_field.h"
#include "editor/panels/theme.h"

#include <QCheckBox>
#include <QHBoxLayout>
#include <QLabel>

namespace tumble::editor {

using enum ToolKind;

ToolOptions::ToolOptions(Workspace& workspace, Toolbox& toolbox, QWidget& viewport)
    : workspace_(workspace), toolbox_(toolbox), viewport_(viewport)
{
    setObjectName("toolOptions");
    setAccessibleName(tr("Tool options"));
    connect(&toolbox, &Toolbox::changed, this, [this] {
        if (std::exchange(shown_, toolbox_.kind()) != toolbox_.kind()) {
            layOut();
        }
    });
    addBuildingOptions();
    addSoftOptions();
    addGizmoOptions();
    ToolSettings& settings = toolbox.settings;
    addNumber(
        {"poke speed", tr("Strength"), tr("The speed that a poke gives a body, or a point of cloth or rope"), {Poke}},
        {"m/s", 1e-3f, 500.0f}, settings.pokeSpeed);
    addNumber({"shot speed", tr("Speed"), tr("Of the ball"), {Shoot}}, {"m/s", 1e-2f, 500.0f}, settings.shotSpeed);
    addNumber({"shot size", tr("Diameter"), tr("Of the ball"), {Shoot}}, {"m", 1e-3f, 100.0f}, settings.shotSize);
    add({"grab note", {}, {}, {Grab}}, quietLabel(tr("Let go while moving to fling the body.")));
    add({"throw note", {}, {}, {Throw}},
        quietLabel(tr("A throw before the run becomes the body's starting velocity.")));
}

void ToolOptions::layOut()
{
    constexpr int kMargin = 3;
    const int rowHeight = fontMetrics().height() + 11; // the same for all, or the picture would jump with the tool
    QPoint next(kMargin, kMargin);
    for (const auto& [entry, tools] : entries_) {
        entry->setVisible(tools.contains(toolbox_.kind()));
        if (!entry->isHidden()) {
            const int wide = entry->sizeHint().width();
            next = next.x() > kMargin && next.x() + wide > width() ? QPoint(kMargin, next.y() + rowHeight) : next;
            entry->setGeometry({next, QSize(wide, rowHeight)});
            next.rx() += wide;
        }
    }
    setFixedHeight(next.y() + rowHeight + kMargin);
}

void ToolOptions::addBuildingOptions()
{
    ToolSettings& settings = toolbox_.settings;
    const Range length{"m", 1e-3f, 1e4f};
    addNumber({"size", tr("Size"), tr("Of what a click adds"), {Shape}}, length, settings.size);
    addSwitch({"fixed", tr("Fixed"), tr("New shapes stay where they are put"), {Shape}}, tr("Draw Fixed Shapes"), {},
              settings.fixed);

    addChoice({"scattered", {}, tr("What to scatter"), {Scatter}},
              {tr("Mixed shapes"), tr("Boxes"), tr("Spheres"), tr("Capsules"), tr("Hulls"), tr("The selection")},
              [&settings](int index) { settings.scattered = static_cast<Scattered>(index); });
    addNumber({"count", tr("Count"), tr("How many each dab of the brush adds"), {Scatter}}, {"", 1.0f, 1000.0f},
              static_cast<float>(settings.propsPerDab), [&settings](std::optional<float> count) {
                  settings.propsPerDab = static_cast<int>(std::lround(*count));
              });
    addNumber({"prop size", tr("Size"), tr("Of the largest shapes"), {Scatter}}, length, settings.propSize);
    addNumber({"brush", tr("Brush"), tr("The brush's radius"), {Scatter}}, length, settings.brushRadius);

    addChoice({"pattern", {}, tr("How to lay the copies out"), {Array}},
              {tr("Row"), tr("Grid"), tr("Stack"), tr("Circle")},
              [&settings](int index) { settings.pattern = static_cast<ArrayPattern>(index); });
    addNumber({"gap", tr("Gap"), tr("Between neighbours"), {Array}}, {"m", 0.0f, 1e4f}, settings.gap);

    QStringList joints;
    for (const auto& [type, help] : kJointChoices) {
        joints << titleOf(nameOf(type)) + ": " + help;
    }
    addChoice({"joint", {}, tr("The kind of joint"), {Joint}}, joints,
              [&settings](int index) { settings.joint = kJointChoices.at(static_cast<std::size_t>(index)).first; });
}

void ToolOptions::addSoftOptions()
{
    ToolSettings& settings = toolbox_.settings;
    addNumber({"slack", tr("Slack, %"), tr("How much longer the rope is than the straight way"), {Rope}},
              {"", 0.0f, 1000.0f}, settings.slack,
              [&settings](std::optional<float> slack) { settings.slack = *slack; });
    addSwitch({"free end", tr("Free end"), tr("The last click ties nothing"), {Rope}}, tr("Leave a Rope's End Free"),
              {}, settings.freeEnd);
    addChoice({"holder", {}, tr("What holds new pins"), {Pin}},
              {tr("Pin to the world"), tr("Pin to the selected body")},
              [&settings](int index) { settings.pinsToSelected = index == 1; });
    addNumber({"pin brush", tr("Brush"), tr("The brush's radius. Left out, it takes one point at a time"), {Pin}},
              {"m", 1e-4f, 1e4f}, settings.pinRadius);
    add({"cut note", {}, {}, {Cut}}, quietLabel(tr("What is cut is whole again when the run stops.")));
}

void ToolOptions::addGizmoOptions()
{
    ToolSettings& settings = toolbox_.settings;
    addSwitch({"local", tr("Local axes"), tr("Use the object's own axes, not the world's"), {Move, Rotate, Scale}},
              tr("Use Local Axes"), Qt::Key_L, settings.localAxes);
    addSwitch({"snap",
               tr("Snap"),
               tr("Go in whole steps. Holding Ctrl does the opposite"),
               {Select, Move, Rotate, Scale, Shape, Array, Joint, Rope, Measure}},
              tr("Snap to Grid and Angle"), Qt::Key_N, settings.snap);
    addNumber({"step", tr("Grid"), tr("The step to snap to"), {Select, Move, Shape, Array, Joint, Rope, Measure}},
              {"m", 1e-4f, 1e4f}, settings.gridStep);
    addNumber({"angle", tr("Angle"), tr("The angle to snap to"), {Rotate}}, {"°", 0.01f, 180.0f}, settings.angleStep,
              [&settings](std::optional<float> angle) { settings.angleStep = *angle; });
    addSwitch({"surface",
               tr("Rest on surfaces"),
               tr("What is dragged lies flat on the surface under the pointer"),
               {Select, Move}},
              tr("Snap to Surfaces"), Qt::Key_U, settings.snapToSurface);
}

void ToolOptions::add(const Option& option, QWidget* widget, const QString& unit)
{
    auto* row = new QHBoxLayout(new QWidget(this));
    row->setContentsMargins(4, 0, 6, 0);
    row->setSpacing(5);
    widget->setObjectName("tool " + option.name);
    widget->setAccessibleName(option.caption.isEmpty() ? option.help : option.caption);
    row->parentWidget()->setToolTip(option.help);
    if (!option.caption.isEmpty() && !qobject_cast<QCheckBox*>(widget)) {
        row->addWidget(new QLabel(option.caption));
    }
    row->addWidget(widget);
    if (!unit.isEmpty()) {
        row->addWidget(quietLabel(unit));
    }
    entries_.emplace_back(row->parentWidget(), option.tools);
}

void ToolOptions::addSwitch(const Option& option, const QString& menuText, const QKeySequence& keys, bool& setting)
{
    QAction* action = makeAction(this, {"switch " + option.name, menuText, {}, keys, option.help}, [] {});
    action->setCheckable(true);
    switches_ << action;
    auto* box = new QCheckBox(option.caption);
    box->setFocusPolicy(Qt::TabFocus);
    box->setToolTip(action->toolTip());
    connect(box, &QCheckBox::toggled, action, &QAction::setChecked);
    connect(action, &QAction::toggled, box, [this, box, &setting](bool on) {
        setting = on;
        box->setChecked(on);
        emit toolbox_.changed();
    });
    add(option, box);
}

void ToolOptions::addChoice(const Option& option, const QStringList& choices, const std::function<void(int)>& choose)
{
    auto* box = new ComboBox;
    box->setFocusPolicy(Qt::TabFocus);
    box->addItems(choices);
    connect(box, &QComboBox::currentIndexChanged, this, [this, choose](int index) {
        choose(index);
        emit toolbox_.changed();
    });
    add(option, box);
}

void ToolOptions::addNumber(const Option& option, Range range, std::optional<float>& setting)
{
    addNumber(option, range, setting, [&setting](std::optional<float> value) { setting = value; });
}

void ToolOptions::addNumber(const Option& option, Range range, std::optional<float> first,
                            const std::function<void(std::optional<float>)>& set)
{
    const auto textOf = [](std::optional<float> value) { return value ? QString::number(*value) : QString(); };
    auto* field = new TextField;
    field->setFixedWidth(fontMetrics().horizontalAdvance("0.0000") + 8);
    field->setPlaceholderText(tr("auto"));
    field->showText(textOf(first));
    connect(field, &QLineEdit::returnPressed, &viewport_, qOverload<>(&QWidget::setFocus), Qt::QueuedConnection);
    connect(field, &TextField::entered, this, [=, this, value = first](const QString& text) mutable {
        const Result<double> read = scene::readQuantity(text.toStdString(), range.unit);
        if (text.trimmed().isEmpty()) {
            value = first;
        } else if (read && static_cast<float>(*read) >= range.lowest && static_cast<float>(*read) <= range.highest) {
            value = static_cast<float>(*read);
        } else {
            const QString bounds = tr("must be from %1 to %2 %3").arg(range.lowest).arg(range.highest).arg(range.unit);
            workspace_.report(Severity::Error, option.caption.toStdString() + ": " +
                                                   (read ? bounds.trimmed().toStdString() : read.error().message));
        }
        set(value);
        field->showText(textOf(value));
        emit toolbox_.changed();
    });
    add(option, field, range.unit);
}

} // namespace tumble::editor
