#include "editor/panels/world_panel.h"

#include "editor/document/text.h"
#include "editor/lab/curve_dialog.h"
#include "editor/panels/property_form.h"
#include "editor/panels/scrolling.h"
#include "editor/panels/theme.h"

#include <QLabel>
#include <QPushButton>
#include <QSlider>

namespace tumble::editor {
namespace {

constexpr std::array<std::pair<const char*, float>, 4> kGravities{
    {{"Earth", 9.81f}, {"Moon", 1.62f}, {"Mars", 3.71f}, {"No gravity", 0.0f}}};
constexpr std::array kSpeeds{0.01f, 0.02f, 0.05f, 0.1f, 0.25f, 0.5f, 1.0f, 2.0f};

QWidget* makePresets(Workspace& workspace)
{
    auto* row = new QHBoxLayout(new QWidget);
    row->setContentsMargins({});
    row->setSpacing(3);
    for (const auto& [name, strength] : kGravities) {
        const Vec3 gravity(0.0f, 0.0f - strength, 0.0f);
        auto* button = new QPushButton(name);
        button->setObjectName(name);
        button->setProperty("role", "tight");
        button->setCheckable(true);
        button->setFocusPolicy(Qt::TabFocus);
        button->setToolTip(QObject::tr("Set gravity to %1").arg(measure(strength, "m/s²")));
        row->addWidget(button);
        const auto show = [=, &workspace] { button->setChecked(workspace.scene().world().gravity == gravity); };
        QObject::connect(button, &QPushButton::clicked, button, [=, &workspace] {
            workspace.setValue("world.gravity", gravity);
            show();
        });
        QObject::connect(&workspace, &Workspace::edited, button, show);
        QObject::connect(&workspace, &Workspace::replaced, button, show);
        show();
    }
    return row->parentWidget();
}

QWidget* makeSlowMotion(Workspace& workspace)
{
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName("slowMotion");
    slider->setAccessibleName(QObject::tr("Slow motion"));
    slider->setRange(0, kSpeeds.size() - 1);
    slider->setPageStep(1);
    QLabel* figure = quietLabel({});
    figure->setFixedWidth(figure->fontMetrics().horizontalAdvance("0.01× "));
    const auto show = [=, &workspace] {
        const QSignalBlocker quiet(slider);
        slider->setValue(static_cast<int>(std::ranges::lower_bound(kSpeeds, workspace.speed()) - kSpeeds.begin()));
        figure->setText(QString::number(workspace.speed(), 'g', 2) + "×");
    };
    show();
    QObject::connect(&workspace, &Workspace::speedChanged, slider, show);
    QObject::connect(slider, &QSlider::valueChanged, slider,
                     [&workspace](int i) { workspace.setSpeed(kSpeeds.at(i)); });
    auto* row = new QHBoxLayout(new QWidget);
    row->setContentsMargins(4, 2, 0, 4);
    row->addWidget(new QLabel(slider->accessibleName()));
    row->addWidget(slider, 1);
    row->addWidget(figure);
    row->parentWidget()->setToolTip(
        QObject::tr("Simulated seconds for each second of the clock. The steps, and so the results, stay the same."));
    return row->parentWidget();
}

} // namespace

QWidget* makeWorldPanel(Workspace& workspace)
{
    auto* form = new PropertyForm(workspace);
    const auto refresh = [form, &workspace] { form->setRows(worldRows(workspace.scene())); };
    QObject::connect(&workspace, &Workspace::replaced, form, refresh);
    QObject::connect(&workspace, &Workspace::edited, form, [refresh](const scene::ChangeSet& changes) {
        if (changes.edit.world || !changes.edit.materials.empty()) {
            refresh();
        }
    });
    refresh();
    return stackIn(new QScrollArea,
                   {makePresets(workspace), makeSlowMotion(workspace), makeCurveList(workspace, true), form});
}

} // namespace tumble::editor
