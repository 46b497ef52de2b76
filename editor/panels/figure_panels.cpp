#include "editor/panels/figure_panels.h"

#include "editor/document/text.h"
#include "editor/document/workspace.h"
#include "editor/panels/debug_controls.h"
#include "editor/panels/readout.h"
#include "editor/panels/scrolling.h"
#include "editor/panels/stage_graph.h"
#include "editor/viewport/canvas.h"

#include <QAction>
#include <QPushButton>
#include <QTimer>

namespace tumble::editor {
namespace {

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

} // namespace

QWidget* makePhysicsPanel(Workspace& workspace, QAction* contactTable)
{
    auto* readout = new Readout;
    const auto refresh = [readout, &workspace] { readout->setLines(physicsLines(workspace.moment().frame)); };
    QObject::connect(&workspace, &Workspace::figuresChanged, readout, refresh);
    refresh();

    auto* graph = new StageGraph;
    QObject::connect(&workspace, &Workspace::pictureChanged, graph,
                     [graph, &workspace] { graph->record(workspace.moment().frame); });
    QObject::connect(&workspace, &Workspace::figuresChanged, graph, qOverload<>(&QWidget::update));

    auto* button = new QPushButton(QObject::tr("Show or hide the contact table"));
    button->setObjectName("toggleContacts");
    button->setFocusPolicy(Qt::TabFocus);
    QObject::connect(button, &QPushButton::clicked, contactTable, &QAction::trigger);
    return stackIn(new QScrollArea, {readout, makeDebugControls(workspace), button, graph});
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
    return stackIn(new QScrollArea, {readout});
}

} // namespace tumble::editor
