#include "editor/panels/render_hud.h"

#include "editor/document/text.h"
#include "editor/panels/readout.h"
#include "editor/panels/scrolling.h"
#include "editor/panels/time_graph.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QLocale>

namespace tumble::editor {
namespace {

QString milliseconds(double time)
{
    return fixed(time, time < 10.0 ? 2 : time < 100.0 ? 1 : 0);
}

QString size(std::int64_t bytes)
{
    return QLocale::c().formattedDataSize(bytes, 1, QLocale::DataSizeSIFormat);
}

/// In at most four characters.
QString brief(std::int64_t count)
{
    const int thousands = count < 1000 ? 0 : count < 999'500 ? 1 : 2;
    const double lead = static_cast<double>(count) / std::pow(1000.0, thousands);
    return fixed(lead, thousands > 0 && lead < 9.95 ? 1 : 0) + std::array{"", "k", "M"}[thousands];
}

Readout::Lines chiefLines(const Workspace& workspace, const DrawingFigures& figures)
{
    const render::FrameStatistics& counts = figures.statistics;
    const double perSecond = workspace.runState() == engine::RunState::Playing ? figures.framesPerSecond : 0.0;
    const engine::SimFramePtr step = workspace.moment().frame;
    return {
        {"Frame rate", perSecond > 0.0 ? fixed(perSecond, perSecond < 10.0 ? 1 : 0) + " fps" : "on demand"},
        {"CPU, GPU", milliseconds(figures.sceneMs + counts.cpuMs) + " ms, " + milliseconds(counts.gpuMs) + " ms"},
        {"Draw calls", grouped(counts.drawCalls)},
        {"Triangles", grouped(counts.triangles)},
        {"Instances", QString("%1 drawn, %2 culled").arg(grouped(counts.visible), grouped(counts.culled))},
        {"Physics step",
         step ? QString("%1 ms, %2 pairs").arg(milliseconds(step->stepMs), grouped(step->statistics.pairs)) : "–"},
    };
}

Readout::Lines allLines(const Workspace& workspace, const DrawingFigures& figures, const Display& display)
{
    const render::FrameStatistics& counts = figures.statistics;
    const QString quality = std::array{"Low", "Medium", "High"}[static_cast<int>(figures.quality)];
    Readout::Lines lines = chiefLines(workspace, figures);
    lines.insert(lines.end() - 1,
                 {{"Of these", QString("%1 moved, %2 merged").arg(grouped(counts.moved), grouped(counts.merged))},
                  {"Uniform uploads", grouped(counts.uniformUploads)},
                  {"Data sent", size(counts.bytes)},
                  {"GPU memory", size(counts.memory)}});
    lines.insert(lines.end(),
                 {{"Quality", display.quality ? quality : quality + " (automatic)"}, {"Device", toQt(figures.device)}});
    return lines;
}

QString passTable(const render::FrameStatistics& counts, const QColor& quiet)
{
    QString html = "<table width='100%' style='font-size: small'>";
    const auto addRow = [&](const QString& name, const QStringList& cells, const QString& style) {
        html += "<tr><td style='color: " + quiet.name() + "'>" + name + "</td>";
        for (const QString& cell : cells) {
            html += "<td align='right' style='" + style + "'>" + cell + "</td>";
        }
        html += "</tr>";
    };
    addRow("Pass", {"Calls", "Unif.", "Tris", "Bytes", "CPU", "GPU"}, "color: " + quiet.name());
    for (std::size_t i = 0; i < counts.passes.size(); ++i) {
        const render::Cost& cost = counts.passes[i];
        addRow(titleOf(render::kPassNames[i]),
               {brief(cost.drawCalls), brief(cost.uniformUploads), brief(cost.triangles), brief(cost.bytes),
                milliseconds(cost.cpuMs), milliseconds(cost.gpuMs)},
               {});
    }
    return html + "</table>";
}

/// Records every frame, and calls `refresh` as often as figures can be read.
TimeGraph* makeFrameGraph(Canvas& canvas, bool withLegend, const std::function<void()>& refresh)
{
    auto* graph =
        new TimeGraph({{"Scene", 0x4c9aff}, {"Culling", 0x3fcfb4}, {"Calls", 0xe8d45c}, {"Waiting", 0xf28c48}},
                      "Nothing has been drawn", withLegend);
    graph->setAccessibleName("Time of each frame");
    graph->setToolTip("Milliseconds of the latest frames: listing what to draw, culling and batching it, issuing the "
                      "calls, and waiting for the GPU.");
    auto* soon = new QTimer(graph);
    soon->setSingleShot(true);
    QObject::connect(&canvas, &Canvas::drawn, graph, [=, &canvas] {
        const DrawingFigures& figures = canvas.figures();
        const render::FrameStatistics& counts = figures.statistics;
        graph->add({figures.sceneMs, counts.planMs, counts.cpuMs - counts.planMs,
                    static_cast<float>(figures.milliseconds) - figures.sceneMs - counts.cpuMs});
        if (!soon->isActive()) {
            soon->start(200);
        }
    });
    QObject::connect(soon, &QTimer::timeout, graph, [=] {
        refresh();
        graph->update();
    });
    return graph;
}

QWidget* makeSwitches(ScenePicture& viewport)
{
    struct Switch {
        bool Display::*member;
        const char* name;
        const char* help;
    };
    constexpr std::array<Switch, 6> kSwitches{{
        {&Display::culling, "Culling", "Leaves out what is outside the view."},
        {&Display::instancing, "Instancing", "Draws all the copies of a mesh in one call."},
        {&Display::merging, "Merging", "Draws different static meshes in one call."},
        {&Display::levelsOfDetail, "Levels of detail", "Gives fewer triangles to what looks small."},
        {&Display::frozenFrustum, "Freeze frustum", "Goes on culling for the present view. Move away to see it."},
        {&Display::overlay, "Overlay", "Shows the chief figures in the viewport."},
    }};
    auto* grid = new QGridLayout(new QWidget);
    grid->setContentsMargins({});
    grid->setSpacing(3);
    for (const Switch& one : kSwitches) {
        auto* box = new QCheckBox(one.name);
        box->setObjectName(one.name);
        box->setToolTip(one.help);
        const auto show = [=, &viewport] { box->setChecked(viewport.display().*one.member); };
        show();
        QObject::connect(&viewport, &ScenePicture::displayChanged, box, show);
        QObject::connect(box, &QCheckBox::clicked, &viewport, [one, &viewport](bool on) {
            Display display = viewport.display();
            display.*one.member = on;
            viewport.setDisplay(display);
        });
        grid->addWidget(box, grid->count() / 2, grid->count() % 2);
    }
    return grid->parentWidget();
}

} // namespace

QWidget* makeRenderPanel(Workspace& workspace, ScenePicture& viewport)
{
    auto* readout = new Readout;
    if (viewport.canvas() == nullptr) {
        readout->setLines({{"Device", "none"}});
        return stackIn(new QScrollArea, {readout});
    }
    auto* passes = new QLabel;
    passes->setObjectName("passTable");
    passes->setToolTip("For each pass: draw calls, uniform uploads, triangles, bytes sent, and milliseconds.");
    passes->setTextFormat(Qt::RichText);
    passes->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    TimeGraph* graph = makeFrameGraph(*viewport.canvas(), true, [=, &workspace, &viewport] {
        const DrawingFigures& figures = viewport.canvas()->figures();
        readout->setLines(allLines(workspace, figures, viewport.display()));
        passes->setText(passTable(figures.statistics, passes->palette().color(QPalette::PlaceholderText)));
    });
    graph->setObjectName("frameGraph");
    return stackIn(new QScrollArea, {graph, readout, makeSwitches(viewport), passes});
}

void addRenderOverlay(Workspace& workspace, ScenePicture& viewport)
{
    if (viewport.canvas() == nullptr) {
        return;
    }
    auto* overlay = new QWidget(&viewport);
    overlay->setObjectName("renderOverlay");
    overlay->setAttribute(Qt::WA_TransparentForMouseEvents);
    overlay->setAutoFillBackground(true);
    auto* readout = new Readout;
    auto* column = new QVBoxLayout(overlay);
    column->setContentsMargins(8, 8, 8, 6);
    const auto refresh = [=, &workspace, &viewport] {
        if (viewport.display().overlay) {
            readout->setLines(chiefLines(workspace, viewport.canvas()->figures()));
            overlay->setGeometry(8, 8, 40 * overlay->fontMetrics().averageCharWidth(), overlay->sizeHint().height());
        }
    };
    column->addWidget(makeFrameGraph(*viewport.canvas(), false, refresh));
    column->addWidget(readout);
    overlay->hide();
    QObject::connect(&viewport, &ScenePicture::displayChanged, overlay, [=, &viewport] {
        overlay->setVisible(viewport.display().overlay);
        overlay->raise();
        refresh();
    });
}

} // namespace tumble::editor
