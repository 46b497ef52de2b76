#include "editor/panels/debug_controls.h"

#include "core/engine/debug_drawing.h"
#include "core/scene/quantity.h"
#include "editor/document/text.h"
#include "editor/document/workspace.h"
#include "editor/panels/field_editors.h"
#include "editor/panels/text_field.h"
#include "editor/panels/theme.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QPainter>

namespace tumble::editor {
namespace {

using engine::BodyColors;
using engine::DebugDrawing;
using engine::PauseLimits;

struct Switch {
    bool DebugDrawing::*member;
    const char* name;
    const char* help;
};

constexpr std::array<Switch, 6> kSwitches{{
    {&DebugDrawing::contacts, "Contact points", "Where bodies touch, while the scene runs."},
    {&DebugDrawing::normals, "Contact normals", "The direction in which each contact pushes."},
    {&DebugDrawing::colliders, "Colliders", "Wireframes of what collides."},
    {&DebugDrawing::jointFrames, "Joint frames", "The axes and limits of each joint."},
    {&DebugDrawing::centersOfMass, "Centres of mass", "The point that each body turns about."},
    {&DebugDrawing::cells, "Search cells",
     "Where the broad phase files bodies: grid cells in cyan, tree boxes in magenta."},
}};

struct Limit {
    std::optional<float> PauseLimits::*member;
    const char* name;
    const char* unit;
    double perUnit; // in m or m/s
    double suggested;
};

constexpr std::array<Limit, 2> kLimits{{
    {&PauseLimits::penetration, "Pause at penetration", "mm", 1e-3, 20.0},
    {&PauseLimits::speed, "Pause at speed", "m/s", 1.0, 50.0},
}};

/// What the colours of the bodies stand for.
class Legend : public QWidget {
public:
    explicit Legend(Workspace& workspace) : workspace_(workspace)
    {
        setFixedHeight(fontMetrics().height() + 2);
        connect(&workspace, &Workspace::figuresChanged, this, qOverload<>(&QWidget::update));
    }

protected:
    void paintEvent(QPaintEvent*) override
    {
        const BodyColors colors = workspace_.debugDrawing().colors;
        const engine::SimFramePtr frame = workspace_.moment().frame;
        QPainter painter(this);
        painter.setPen(palette().color(QPalette::PlaceholderText));
        if (!frame || colors == BodyColors::Island || colors == BodyColors::Sleep) {
            painter.drawText(rect(), Qt::AlignVCenter,
                             !frame                        ? tr("Play or step to see these colours.")
                             : colors == BodyColors::Sleep ? tr("Orange is awake, and grey asleep.")
                                                           : tr("Bodies of one island share a colour."));
            return;
        }
        const double top = engine::heatScale(colors, *frame);
        const QString most = colors == BodyColors::Speed    ? measure(top, "m/s")
                             : colors == BodyColors::Strain ? QString("%1%").arg(100.0 * top, 0, 'g', 4)
                                                            : measure(1000.0 * top, "mm");
        painter.drawText(rect(), Qt::AlignVCenter, "0");
        painter.drawText(rect(), Qt::AlignVCenter | Qt::AlignRight, most);
        const QRect bar = rect().adjusted(14, 4, -fontMetrics().horizontalAdvance(most) - 6, -4);
        QLinearGradient heat(bar.topLeft(), bar.topRight());
        for (int stop = 0; stop <= 12; ++stop) {
            const Vec3 color = engine::heatColor(static_cast<float>(stop) / 12.0f);
            heat.setColorAt(stop / 12.0, QColor::fromRgbF(color.r, color.g, color.b));
        }
        painter.fillRect(bar, heat);
    }

private:
    Workspace& workspace_;
};

template <class T>
void setDrawing(Workspace& workspace, T DebugDrawing::*member, T value)
{
    DebugDrawing drawing = workspace.debugDrawing();
    drawing.*member = value;
    workspace.setDebugDrawing(drawing);
}

void addColoring(QGridLayout& grid, Workspace& workspace)
{
    auto* box = new ChoiceBox;
    box->setObjectName("colors");
    box->setAccessibleName(QObject::tr("Colour bodies by"));
    box->addItems({QObject::tr("their own look"), QObject::tr("penetration"), QObject::tr("speed"),
                   QObject::tr("island"), QObject::tr("sleep"), QObject::tr("strain (cloth, rope)")});
    auto* legend = new Legend(workspace);
    const int line = grid.rowCount();
    grid.addWidget(new QLabel(box->accessibleName()), line, 0);
    grid.addWidget(box, line, 1);
    grid.addWidget(legend, line + 1, 0, 1, 2);
    legend->hide();
    QObject::connect(box, &QComboBox::activated, box, [legend, &workspace](int index) {
        setDrawing(workspace, &DebugDrawing::colors, static_cast<BodyColors>(index));
        legend->setVisible(index > 0);
    });
}

void addLimit(QGridLayout& grid, Workspace& workspace, const Limit& limit, const std::shared_ptr<PauseLimits>& all)
{
    auto* box = new QCheckBox(limit.name);
    box->setObjectName(limit.name);
    box->setToolTip(QObject::tr("Pause at the step that passes this, and select the bodies at fault."));
    auto* field = new TextField;
    field->setObjectName(box->text() + " of");
    field->setAccessibleName(box->text() + ", " + limit.unit);
    auto* row = new QHBoxLayout;
    row->setSpacing(4);
    row->addWidget(field, 1);
    row->addWidget(quietLabel(limit.unit));
    row->itemAt(1)->widget()->setFixedWidth(box->fontMetrics().horizontalAdvance("mm "));
    const int line = grid.rowCount();
    grid.addWidget(box, line, 0);
    grid.addLayout(row, line, 1);

    const auto value = std::make_shared<double>(limit.suggested);
    const auto apply = [=, &workspace] {
        (*all).*limit.member = box->isChecked() ? std::optional<float>(*value * limit.perUnit) : std::nullopt;
        workspace.setPauseLimits(*all);
        field->showText(QString::number(*value));
    };
    apply();
    QObject::connect(box, &QCheckBox::toggled, box, apply);
    QObject::connect(field, &TextField::entered, box, [=, &workspace](const QString& text) {
        const Result<double> typed = scene::readQuantity(text.toStdString(), limit.unit);
        if (typed && *typed >= 0.0 && *typed < 1e9) {
            *value = *typed;
            box->setChecked(true);
        } else {
            const Error why = typed ? Error{"must be from 0 to 1e9"} : typed.error();
            workspace.report(Severity::Error, why.at(limit.name).message);
        }
        apply();
    });
}

} // namespace

QWidget* makeDebugControls(Workspace& workspace)
{
    auto* grid = new QGridLayout(new QWidget);
    grid->setContentsMargins(0, 2, 0, 4);
    grid->setVerticalSpacing(4);
    grid->setColumnStretch(1, 1);
    grid->setHorizontalSpacing(14);
    for (const Switch& entry : kSwitches) {
        auto* box = new QCheckBox(entry.name);
        box->setObjectName(entry.name);
        box->setToolTip(entry.help);
        QObject::connect(box, &QCheckBox::toggled, box,
                         [&workspace, member = entry.member](bool on) { setDrawing(workspace, member, on); });
        grid->addWidget(box, grid->count() / 2, grid->count() % 2);
    }
    addColoring(*grid, workspace);
    const auto limits = std::make_shared<PauseLimits>();
    for (const Limit& limit : kLimits) {
        addLimit(*grid, workspace, limit, limits);
    }
    return grid->parentWidget();
}

} // namespace tumble::editor
