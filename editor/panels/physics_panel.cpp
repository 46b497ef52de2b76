#include "editor/panels/physics_panel.h"

#include "editor/document/text.h"
#include "editor/document/workspace.h"
#include "editor/panels/debug_controls.h"
#include "editor/panels/readout.h"
#include "editor/panels/scrolling.h"
#include "editor/panels/stage_graph.h"

#include <QAction>
#include <QPushButton>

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
    // A frame does not wait for the particles to be read back.
    const auto energy = [&](double joules) {
        return measure(joules, "J") + (frame.particles ? ", without fluid" : "");
    };
    Readout::Lines lines{
        {"Step time", fixed(frame.stepMs) + " ms"},
        {"Bodies", QString("%1, %2 awake").arg(grouped(counts.bodies), grouped(counts.awakeBodies))},
        {"Pairs", grouped(counts.pairs), "pairs"},
        {"Contacts", grouped(counts.contacts), "contacts"},
        {"Deepest penetration", fixed(1000.0 * counts.maxPenetration, 3) + " mm", "maxPenetration"},
        {"Kinetic energy", energy(frame.energy.kinetic), "energy.kinetic"},
        {"Total energy", energy(frame.energy.kinetic + frame.energy.potential), "energy.total"},
        {"Particles", fluid},
        {"Fluid runs on", frame.particles ? toQt(frame.particleDevice) : "–"},
    };
    for (auto& [caption, figure, quantity] : lines) {
        figure = running ? figure : "–";
    }
    return lines;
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

} // namespace tumble::editor
