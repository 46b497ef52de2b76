#include "editor/lab/plots_panel.h"

#include "core/engine/measure/quantities.h"
#include "editor/document/text.h"
#include "editor/lab/exports.h"
#include "editor/lab/plot_data.h"
#include "editor/lab/probes.h"
#include "editor/panels/combo_box.h"
#include "editor/panels/theme.h"

#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace tumble::editor {
namespace {

using engine::Sample;

enum Column : std::uint8_t { Name, Now, Mean, Slope, Period, Remove };

constexpr int kMostRowsShown = 4;
constexpr std::size_t kNoColor = std::numeric_limits<std::size_t>::max();

QString figure(std::optional<double> number, const QString& unit)
{
    return number && std::isfinite(*number) ? (QString::number(*number + 0.0, 'g', 5) + ' ' + unit).trimmed() : "–";
}

QString quotient(const QString& over, const QString& under)
{
    if (under == "s" && over.endsWith("/s")) {
        return over + "²";
    }
    return over == under ? "" : under.isEmpty() ? over : over + (under == "s" ? "/s" : " per " + under);
}

} // namespace

PlotsPanel::PlotsPanel(Workspace& workspace)
    : workspace_(workspace), across_(new ComboBox), formula_(new QLineEdit), note_(quietLabel({})),
      table_(new QTreeWidget)
{
    chart_->setObjectName("plotChart");
    note_->setObjectName("plotNote");
    note_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    note_->setContentsMargins(8, 2, 8, 3);
    makeTable();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(makeBar());
    column->addWidget(chart_, 1);
    column->addWidget(table_);
    column->addWidget(note_);

    connect(&workspace, &Workspace::edited, this, [this] { listCurves(false); });
    connect(&workspace, &Workspace::replaced, this, [this] {
        listCurves(true);
        formula_->setText({}); // clearing could be undone
        chart_->fit();
    });
    connect(&workspace, &Workspace::figuresChanged, this, &PlotsPanel::refresh);
    connect(chart_, &Chart::rangeChanged, this, &PlotsPanel::refresh);
    connect(chart_, &Chart::pointedAt, this, [this](double x, double y, int pane) { goTo({x, y}, pane); });
    connect(across_, &QComboBox::activated, chart_, &Chart::fit);
    connect(formula_, &QLineEdit::textChanged, this, &PlotsPanel::refresh);
    connect(table_, &QTreeWidget::itemSelectionChanged, this, &PlotsPanel::refresh);
    listCurves(true);
}

QLayout* PlotsPanel::makeBar()
{
    auto* add = new QPushButton(icon("add"), tr("Plot"));
    add->setObjectName("addPlot");
    add->setToolTip(tr("Choose what to plot"));
    add->setMenu(new QMenu(add));
    connect(add->menu(), &QMenu::aboutToShow, this, [this, menu = add->menu()] {
        qDeleteAll(menu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
        menu->clear();
        addOwners(*menu, workspace_,
                  [this](QMenu& own, const std::string& id) { addPlotChoices(own, workspace_, id); });
    });
    across_->setObjectName("plotAgainst");
    across_->setAccessibleName(tr("Against"));
    across_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    across_->setMinimumContentsLength(6);
    formula_->setObjectName("plotFormula");
    formula_->setAccessibleName(tr("Formula"));
    formula_->setPlaceholderText(tr("Formula to compare, such as 2 - 4.9*t^2"));
    formula_->setToolTip(
        tr("It is drawn with the curve that is selected below. The variable is t or x, and angles are in radians."));
    QToolButton* fit = iconButton("frame", tr("Show all of the data"));
    connect(fit, &QToolButton::clicked, chart_, &Chart::fit);
    export_ = makeExportButton("plots", *chart_, [this](scene::CsvStyle style) {
        const engine::HistoryPtr history = workspace_.recorded();
        return history ? plotsCsv(workspace_.scene(), *history, engine::plottedPaths(workspace_.scene()), style) : "";
    });
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(6, 4, 6, 4);
    bar->setSpacing(6);
    bar->addWidget(add);
    bar->addWidget(quietLabel(tr("against")));
    bar->addWidget(across_, 2);
    bar->addWidget(formula_, 3);
    bar->addWidget(fit);
    bar->addWidget(export_);
    return bar;
}

void PlotsPanel::makeTable()
{
    table_->setObjectName("plotTable");
    table_->setAccessibleName(tr("Curves"));
    table_->setHeaderLabels({tr("Curve"), tr("Now"), tr("Mean"), tr("Slope"), tr("Period"), {}});
    table_->setRootIsDecorated(false);
    table_->setUniformRowHeights(true);
    table_->setFocusPolicy(Qt::TabFocus);
    table_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QHeaderView* header = table_->header();
    header->setStretchLastSection(false);
    header->setMinimumSectionSize(24);
    header->setDefaultSectionSize(112);
    header->setSectionResizeMode(Name, QHeaderView::Stretch);
    header->resizeSection(Slope, 140);
    header->resizeSection(Period, 84);
    header->resizeSection(Remove, 24);
    connect(table_, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item, int column) {
        if (column == Remove) {
            // Later, since that deletes the item.
            const std::string path = curves_.at(table_->indexOfTopLevelItem(item)).path;
            QMetaObject::invokeMethod(
                this, [this, path] { setPlotted(workspace_, path, false); }, Qt::QueuedConnection);
        }
    });
}

QIcon PlotsPanel::swatch(const QColor& color)
{
    QIcon& known = swatches_[color.rgb()];
    if (known.isNull()) {
        QPixmap picture(14, 4);
        picture.fill(color);
        known = picture;
    }
    return known;
}

void PlotsPanel::listCurves(bool newScene)
{
    std::vector<Curve> wanted;
    bool grew = false;
    for (const std::string& path : engine::plottedPaths(workspace_.scene())) {
        const engine::Caption caption = engine::captionOf(workspace_.scene(), path);
        const auto known = newScene ? curves_.end() : std::ranges::find(curves_, path, &Curve::path);
        wanted.push_back(
            {path, toQt(caption.title), toQt(caption.unit), known != curves_.end() ? known->color : kNoColor});
        grew = grew || known == curves_.end();
    }
    for (std::size_t color = 0; std::ranges::count(wanted, kNoColor, &Curve::color) > 0; ++color) {
        if (std::ranges::count(wanted, color, &Curve::color) == 0) {
            std::ranges::find(wanted, kNoColor, &Curve::color)->color = color;
        }
    }
    if (wanted == curves_ && !newScene) {
        return;
    }
    const std::string against = across() && !newScene ? across()->path : "";
    const QSignalBlocker quiet(table_);
    curves_ = std::move(wanted);
    table_->clear();
    across_->clear();
    across_->addItem(tr("Time"));
    for (const Curve& curve : curves_) {
        across_->addItem(curve.title);
        across_->setCurrentIndex(curve.path == against ? across_->count() - 1 : across_->currentIndex());
        auto* item = new QTreeWidgetItem(table_, {curve.title});
        item->setIcon(Name, swatch(Chart::colorOf(curve.color)));
        item->setToolTip(Name, toQt(curve.path));
        item->setIcon(Remove, icon("close"));
        item->setToolTip(Remove, tr("Stop plotting this"));
    }
    const int rows = std::min(table_->topLevelItemCount(), kMostRowsShown);
    table_->setFixedHeight(table_->header()->sizeHint().height() + rows * std::max(table_->sizeHintForRow(0), 0) + 2);
    table_->setVisible(rows > 0);
    if (grew) {
        emit curveAdded();
    }
    refresh();
}

void PlotsPanel::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

const PlotsPanel::Curve* PlotsPanel::across() const
{
    return across_->currentIndex() > 0 ? &curves_.at(across_->currentIndex() - 1) : nullptr;
}

QStringList PlotsPanel::paneUnits() const
{
    QStringList units;
    for (const Curve& curve : curves_) {
        if (&curve != across() && !units.contains(curve.unit)) {
            units << curve.unit;
        }
    }
    return units;
}

void PlotsPanel::refresh()
{
    if (!isVisible()) {
        return;
    }
    const engine::HistoryPtr history = workspace_.recorded();
    // A new run would be out of sight until it got to the range.
    if (history && std::exchange(runShown_, history->recording.scene).lock() != history->recording.scene) {
        chart_->unzoom();
    }
    const engine::SimFramePtr frame = workspace_.moment().frame;
    const std::optional<std::int64_t> step = frame ? std::optional(frame->steps) : std::nullopt;
    const std::string against = across() ? across()->path : "";
    const QStringList units = paneUnits();
    std::vector<Chart::Line> lines;
    Chart::Pointing pointing{frame && !across() ? std::optional(frame->time) : std::nullopt};
    bool measuring = false;
    const std::vector<double> durations = history ? durationsOf(history->recording) : std::vector<double>();
    for (std::size_t i = 0; i < curves_.size(); ++i) {
        const Curve& curve = curves_[i];
        std::vector<Sample> samples =
            history ? samplesOf(history->recording, against, curve.path) : std::vector<Sample>();
        measuring = measuring || (history && samples.size() < history->recording.ticks.size());
        showFigures(i, samples, durations, step);
        if (&curve == across()) {
            continue;
        }
        const int pane = static_cast<int>(units.indexOf(curve.unit));
        const QColor color = Chart::colorOf(curve.color);
        if (step && *step < std::ssize(samples)) {
            pointing.dots.emplace_back(pane, samples[*step]);
        }
        if (history && history->ghost) {
            std::vector<Sample> ghost = samplesOf(*history->ghost, against, curve.path);
            ghost.erase(ghost.begin(), ghost.begin() + std::min(history->branchStep, std::ssize(ghost)));
            lines.push_back({tr("Ghost, %1").arg(curve.title), color, ghost, pane, Chart::Line::Style::Dashed});
        }
        const std::size_t jolt = across() ? 0 : engine::joltOf(samples);
        lines.push_back({curve.title, color, std::move(samples), pane, Chart::Line::Style::Solid, true, jolt});
    }
    const std::optional<Chart::Span> marked = figuresSpan();
    note_->setText(
        curves_.empty()                     ? tr("Right-click an object, or any of its figures, to plot it.")
        : !history || (measuring && !frame) ? tr("Press Play to measure.")
        : measuring                         ? tr("Measuring the past…")
        : marked                            ? tr("The figures are from %1 to %2. Double-click to use all of the data.")
                       .arg(figure(marked->low, {}), figure(marked->high, across() ? across()->unit : "s"))
                 : tr("Click to go to a moment. Drag with Shift to take the figures over a range. The wheel zooms."));
    if (std::optional<Chart::Line> formula = formulaLine(lines)) {
        lines.push_back(std::move(*formula));
    }
    export_->setEnabled(history && !curves_.empty());
    chart_->showLines(across() ? withUnit(engine::captionOf(workspace_.scene(), against)) : tr("Time (s)"), units,
                      lines, pointing);
}

std::optional<Chart::Line> PlotsPanel::formulaLine(const std::vector<Chart::Line>& lines)
{
    const QString text = formula_->text().trimmed();
    if (text.isEmpty()) {
        return std::nullopt;
    }
    // The chart's own range is still that of the last lines.
    Chart::Span drawn{kInfinity, -kInfinity};
    for (const Chart::Line& line : lines) {
        for (const Sample& sample : line.samples) {
            drawn = {std::fmin(drawn.low, sample.x), std::fmax(drawn.high, sample.x)};
        }
    }
    const Chart::Span span = !chart_->zoomed() && drawn.low < drawn.high ? drawn : chart_->view();
    const Result<std::vector<Sample>> samples = samplesOf(text.toStdString(), span.low, span.high);
    if (!samples) {
        note_->setText(tr("The formula cannot be drawn: %1.").arg(toQt(samples.error().message)));
        return std::nullopt;
    }
    const int row = table_->indexOfTopLevelItem(table_->currentItem());
    const auto pane = static_cast<int>(row < 0 ? 0 : std::max<qsizetype>(paneUnits().indexOf(curves_.at(row).unit), 0));
    return Chart::Line{text, QColor(0x9a9fa8), *samples, pane, Chart::Line::Style::Dotted, false};
}

std::optional<Chart::Span> PlotsPanel::figuresSpan() const
{
    return chart_->marked() ? chart_->marked() : chart_->zoomed();
}

void PlotsPanel::showFigures(std::size_t curve, std::span<const Sample> samples, std::span<const double> durations,
                             std::optional<std::int64_t> step)
{
    const std::optional<Chart::Span> marked = figuresSpan();
    std::vector<Sample> within;
    std::vector<double> weights; // the step rate may have changed on the way
    for (std::size_t i = 0; i < samples.size(); ++i) {
        if (!marked || (samples[i].x >= marked->low && samples[i].x <= marked->high)) {
            within.push_back(samples[i]);
            weights.push_back(durations[i]);
        }
    }
    const engine::Analysis found = engine::analyse(within, weights).value_or(engine::Analysis{.mean = std::nan("")});
    const QString& unit = curves_[curve].unit;
    const QString unitAcross = across() ? across()->unit : "s";
    QTreeWidgetItem* item = table_->topLevelItem(static_cast<int>(curve));
    item->setText(Now, figure(step && *step < std::ssize(samples) ? samples[*step].y : std::nan(""), unit));
    item->setText(Mean, figure(found.mean, unit));
    item->setText(Slope, figure(found.slope, quotient(unit, unitAcross)));
    item->setText(Period, figure(found.period, unitAcross));
}

void PlotsPanel::goTo(Sample point, int pane)
{
    const engine::HistoryPtr history = workspace_.recorded();
    const auto curve = std::ranges::find_if(
        curves_, [&](const Curve& each) { return &each != across() && each.unit == paneUnits().value(pane); });
    if (history && !across()) {
        workspace_.seek(history->recording.stepNear(point.x));
    } else if (history && curve != curves_.end()) {
        workspace_.seek(stepNearest(samplesOf(history->recording, across()->path, curve->path), point));
    }
}

} // namespace tumble::editor
