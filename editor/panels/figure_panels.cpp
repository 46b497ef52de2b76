#include "editor/panels/figure_panels.h"

#include "editor/document/text.h"
#include "editor/document/workspace.h"
#include "editor/panels/readout.h"
#include "editor/panels/stage_graph.h"
#include "editor/viewport/canvas.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QScrollArea>
#include <QTimer>

namespace tumble::editor {
namespace {

using engine::DebugDrawing;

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

Readout::Lines physicsLines(const engine::SimFramePtr& running)
{
    const engine::SimFrame blank;
    const engine::SimFrame& frame = running ? *running : blank;
    const physics::Statistics& counts = frame.statistics;
    const QString fluid =
        frame.particles ? QString("%1 in %2 ms")
                              .arg(grouped(static_cast<qint64>(frame.particles->count)), fixed(frame.particleMs, 1))
                        : "–";
    Readout::Lines lines{
        {"Step time", fixed(frame.stepMs) + " ms"},
        {"Bodies", QString("%1, %2 awake").arg(grouped(counts.bodies), grouped(counts.awakeBodies))},
        {"Pairs", grouped(counts.pairs)},
        {"Contacts", grouped(counts.contacts)},
        {"Deepest penetration", fixed(1000.0 * counts.maxPenetration, 3) + " mm"},
        {"Kinetic energy", measure(frame.energy.kinetic, "J")},
        {"Total energy", measure(frame.energy.kinetic + frame.energy.potential, "J")},
        {"Particles", fluid},
        {"Fluid runs on", frame.particles ? toQt(frame.particleDevice) : "–"},
    };
    for (auto& [caption, figure] : lines) {
        figure = running ? figure : "–";
    }
    return lines;
}

Readout::Lines renderLines(const DrawingFigures& figures, bool playing)
{
    const render::FrameStatistics& counts = figures.statistics;
    const double perSecond = figures.framesPerSecond;
    const QString rate = playing && perSecond > 0.0 ? fixed(perSecond, perSecond < 10.0 ? 1 : 0) + " fps" : "on demand";
    return {
        {"Frame rate", rate},
        {"Time to draw", fixed(figures.milliseconds, 1) + " ms"},
        {"Draw calls", grouped(counts.drawCalls)},
        {"Uniform uploads", grouped(counts.uniformUploads)},
        {"Triangles", grouped(counts.triangles)},
        {"Instances", QString("%1 drawn, %2 culled").arg(grouped(counts.visible), grouped(counts.culled))},
        {"Device", toQt(figures.device)},
    };
}

QWidget* scrolled(std::initializer_list<QWidget*> widgets, QLayout* below)
{
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    for (QWidget* widget : widgets) {
        column->addWidget(widget);
    }
    if (below) {
        column->addSpacing(4);
        column->addLayout(below);
    }
    column->addStretch();
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setWidget(page);
    return area;
}

} // namespace

QWidget* makePhysicsPanel(Workspace& workspace)
{
    auto* readout = new Readout;
    const auto refresh = [readout, &workspace] { readout->setLines(physicsLines(workspace.moment().frame)); };
    QObject::connect(&workspace, &Workspace::figuresChanged, readout, refresh);
    refresh();

    auto* graph = new StageGraph;
    QObject::connect(&workspace, &Workspace::pictureChanged, graph,
                     [graph, &workspace] { graph->record(workspace.moment().frame); });
    QObject::connect(&workspace, &Workspace::figuresChanged, graph, qOverload<>(&QWidget::update));

    auto* switches = new QGridLayout;
    for (const Switch& entry : kSwitches) {
        auto* box = new QCheckBox(entry.name);
        box->setObjectName(entry.name);
        box->setToolTip(entry.help);
        QObject::connect(box, &QCheckBox::toggled, &workspace, [&workspace, member = entry.member](bool on) {
            DebugDrawing drawing = workspace.debugDrawing();
            drawing.*member = on;
            workspace.setDebugDrawing(drawing);
        });
        switches->addWidget(box, switches->count() / 2, switches->count() % 2);
    }
    return scrolled({graph, readout}, switches);
}

QWidget* makeRenderPanel(Workspace& workspace, Canvas* canvas)
{
    auto* readout = new Readout;
    if (canvas) {
        auto* soon = new QTimer(readout);
        soon->setSingleShot(true);
        QObject::connect(canvas, &Canvas::drawn, soon, [soon] {
            if (!soon->isActive()) {
                soon->start(200);
            }
        });
        QObject::connect(soon, &QTimer::timeout, canvas, [readout, canvas, &workspace] {
            readout->setLines(renderLines(canvas->figures(), workspace.runState() == engine::RunState::Playing));
        });
    } else {
        readout->setLines({{"Device", "none"}});
    }
    return scrolled({readout}, nullptr);
}

} // namespace tumble::editor
