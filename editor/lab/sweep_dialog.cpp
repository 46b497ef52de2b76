#include "editor/lab/sweep_dialog.h"

#include "core/engine/measure/quantities.h"
#include "editor/document/text.h"
#include "editor/lab/chart.h"
#include "editor/lab/exports.h"
#include "editor/lab/probes.h"
#include "editor/panels/theme.h"

#include <QGridLayout>
#include <QHeaderView>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QStyle>
#include <QTreeWidget>

namespace tumble::editor {
namespace {

using engine::Trial;

double resultOf(const Trial& trial)
{
    return trial.results.empty() ? std::nan("") : trial.results.front();
}

QString sentence(const std::string& text)
{
    const QString whole = toQt(text);
    const bool startsWithPath = whole.section(' ', 0, 0).contains('.');
    return (startsWithPath ? whole : whole.left(1).toUpper() + whole.mid(1)) + (whole.endsWith('?') ? "" : ".");
}

} // namespace

SweepDialog::SweepDialog(QWidget* window, Workspace& workspace)
    : QDialog(window), workspace_(workspace), form_(new SweepForm(workspace)), chart_(new Chart),
      table_(new QTreeWidget), progress_(new QProgressBar), note_(quietLabel({})), run_(new QPushButton(tr("Run"))),
      export_(
          makeExportButton("sweep", *chart_, [this](auto style) { return engine::sweepCsv(sweep_, trials_, style); }))
{
    setObjectName("sweepDialog");
    setWindowTitle(tr("Sweep"));
    form_->setFixedWidth(400);
    chart_->setObjectName("sweepChart");
    table_->setObjectName("sweepTable");
    table_->setRootIsDecorated(false);
    table_->setUniformRowHeights(true);
    table_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    table_->setHeaderLabels({tr("Results")});
    table_->header()->setSectionResizeMode(QHeaderView::Stretch);
    note_->setObjectName("sweepNote");
    note_->setWordWrap(true);
    note_->setAlignment(Qt::AlignBottom);
    run_->setObjectName("runSweep");
    run_->setDefault(true);
    export_->setEnabled(false);
    progress_->setRange(0, 1000);
    progress_->hide();
    auto* close = new QPushButton(tr("Close"));
    close->setAutoDefault(false);

    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(8);
    buttons->addWidget(run_);
    buttons->addWidget(progress_, 100);
    buttons->addStretch(1);
    buttons->addWidget(export_);
    buttons->addWidget(close);
    auto* left = new QVBoxLayout;
    left->addWidget(form_);
    left->addWidget(note_, 1);
    auto* grid = new QGridLayout(this);
    grid->setHorizontalSpacing(16);
    grid->addLayout(left, 0, 0, 2, 1);
    grid->addWidget(chart_, 0, 1);
    grid->addWidget(table_, 1, 1);
    grid->addLayout(buttons, 2, 0, 1, 2);
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(0, 3);
    grid->setRowStretch(1, 2);
    resize(1000, 560);

    pace_.setInterval(100);
    connect(&pace_, &QTimer::timeout, this, &SweepDialog::poll);
    connect(run_, &QPushButton::clicked, this, [this] { task_ ? void(shared_->cancelled = true) : start(); });
    connect(close, &QPushButton::clicked, this, &SweepDialog::reject);
    connect(chart_, &Chart::rangeChanged, this, &SweepDialog::showChart);
    connect(chart_, &Chart::pointedAt, this, &SweepDialog::chooseNearest);
    for (const auto signal : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated}) {
        connect(table_, signal, this, [this](QTreeWidgetItem* item) { openRun(table_->indexOfTopLevelItem(item)); });
    }
    say(tr("A sweep runs the scene once for each value of a property, and measures every run."), false);
}

SweepDialog::~SweepDialog()
{
    if (shared_) {
        shared_->cancelled = true;
    }
}

void SweepDialog::reject()
{
    if (shared_) {
        shared_->cancelled = true;
    }
    QDialog::reject();
}

void SweepDialog::say(const QString& text, bool isFault)
{
    note_->setText(text);
    note_->setProperty("role", isFault ? "warning" : "");
    note_->style()->polish(note_);
}

void SweepDialog::start()
{
    const Result<engine::Sweep> wanted = form_->sweep();
    if (!wanted) {
        say(sentence(wanted.error().message), true);
        return;
    }
    sweep_ = *wanted;
    trials_.clear();
    chosen_.reset();
    captions_.clear();
    for (const std::string& path : sweep_.paths()) {
        captions_ << withUnit(engine::captionOf(workspace_.scene(), path));
    }
    captions_ << withUnit(engine::captionOf(workspace_.scene(), sweep_.experiment.measures.front()));
    shared_ = std::make_shared<Shared>();
    task_.emplace([shared = shared_, sweep = sweep_, scene = std::make_shared<scene::Scene>(workspace_.scene()),
                   library = workspace_.library(),
                   options = workspace_.simulation().options()](const assets::Progress& progress) {
        const auto keep = [&](const Trial& trial, float share) {
            const std::lock_guard lock(shared->mutex);
            shared->finished.push_back(trial);
            progress(share);
        };
        return engine::runSweep(*scene, sweep, *library, options, {keep, [&] { return !shared->cancelled; }});
    });
    run_->setText(tr("Cancel"));
    progress_->setValue(0);
    progress_->show();
    say(tr("Running…"), false);
    showTable();
    chart_->fit();
    pace_.start();
}

void SweepDialog::poll()
{
    if (task_->finishesWithin({})) {
        finish(task_->take());
        return;
    }
    progress_->setValue(static_cast<int>(1000.0f * task_->share()));
    const std::size_t before = trials_.size();
    {
        const std::lock_guard lock(shared_->mutex);
        std::ranges::move(std::exchange(shared_->finished, {}), std::back_inserter(trials_));
    }
    if (trials_.size() > before) {
        chosen_.reset();
        std::ranges::sort(trials_, {}, &Trial::values);
        showTable();
        showChart();
    }
}

void SweepDialog::finish(const Result<engine::SweepResult>& result)
{
    pace_.stop();
    task_.reset();
    run_->setText(tr("Run"));
    progress_->hide();
    if (!result) {
        say(sentence(result.error().message), true);
        return;
    }
    trials_ = result->trials;
    chosen_ = result->best;
    const auto failed = std::ranges::count_if(trials_, [](const Trial& trial) { return trial.results.empty(); });
    QStringList lines{(shared_->cancelled ? tr("Cancelled after %1 runs") : tr("%1 runs")).arg(trials_.size()) +
                      (failed > 0 ? tr(", of which %1 failed").arg(failed) : "") + tr(". Click a result to play it.")};
    if (chosen_) {
        const auto figure = [&](double number, const auto& quantity) {
            return measure(number, engine::captionOf(workspace_.scene(), quantity).unit).replace(" °", "°").trimmed();
        };
        lines.prepend(tr("Found: %1 gives %2.")
                          .arg(figure(trials_[*chosen_].values[0], sweep_.axes[0].path),
                               figure(resultOf(trials_[*chosen_]), sweep_.experiment.measures[0])));
    }
    std::ranges::transform(result->warnings, std::back_inserter(lines), sentence);
    const auto warns = [](const Trial& trial) { return !trial.warnings.empty(); };
    const auto warned = std::ranges::find_if(trials_, warns);
    if (warned != trials_.end()) {
        lines << tr("%1 of them have a warning, such as “%2”.")
                     .arg(std::ranges::count_if(trials_, warns))
                     .arg(toQt(warned->warnings.front()));
    }
    say(lines.join('\n'), failed > 0 || !result->warnings.empty() || warned != trials_.end());
    showTable();
    showChart();
}

void SweepDialog::showTable()
{
    table_->clear();
    table_->setColumnCount(static_cast<int>(captions_.size()));
    table_->setHeaderLabels(captions_);
    const int last = table_->columnCount() - 1;
    for (const Trial& trial : trials_) {
        auto* item = new QTreeWidgetItem(table_);
        for (int i = 0; i < last; ++i) {
            item->setText(i, QString::number(trial.values[i], 'g', 7));
        }
        const bool failed = trial.results.empty();
        item->setText(last,
                      failed ? tr("Failed: %1").arg(toQt(trial.error)) : QString::number(resultOf(trial), 'g', 6));
        if (failed || !trial.warnings.empty()) {
            item->setIcon(last, icon(failed ? "error" : "warning"));
            item->setToolTip(last, toQt(failed ? trial.error : trial.warnings.front()));
        }
    }
    table_->setCurrentItem(chosen_ ? table_->topLevelItem(static_cast<int>(*chosen_)) : nullptr);
    export_->setEnabled(!trials_.empty());
}

void SweepDialog::showChart()
{
    if (captions_.empty()) {
        return;
    }
    const bool isMap = sweep_.axes.size() == 2;
    Chart::Pointing pointing;
    if (chosen_) {
        const Trial& trial = trials_[*chosen_];
        pointing.dots.push_back({0, {trial.values[0], isMap ? trial.values[1] : resultOf(trial)}});
    }
    if (!isMap) {
        Chart::Line line{.color = Chart::colorOf(0), .style = Chart::Line::Style::Points};
        for (const Trial& trial : trials_) {
            line.samples.push_back({trial.values[0], resultOf(trial)});
        }
        chart_->showLines(captions_[0], {captions_[1]}, {line}, pointing);
        return;
    }
    const engine::Axis& x = sweep_.axes[0];
    const engine::Axis& y = sweep_.axes[1];
    Chart::Map map{
        {captions_[0], captions_[1], captions_[2]}, {{{x.from, x.to}, {y.from, y.to}}}, {x.count, y.count}, {}};
    // A sweep that was refused for its size has no trials.
    map.counts = trials_.empty() ? std::array{2, 2} : map.counts;
    map.cells.assign(static_cast<std::size_t>(map.counts[0]) * map.counts[1], std::nan(""));
    const auto indexOn = [](const engine::Axis& axis, double value) {
        return std::lround((value - axis.from) / (axis.to - axis.from) * (axis.count - 1));
    };
    for (const Trial& trial : trials_) {
        map.cells.at(indexOn(x, trial.values[0]) * y.count + indexOn(y, trial.values[1])) = resultOf(trial);
    }
    chart_->showMap(map, pointing);
}

void SweepDialog::chooseNearest(double x, double y)
{
    const auto nearest = std::ranges::min_element(trials_, {}, [&](const Trial& trial) {
        return std::pair(std::abs(trial.values[0] - x), std::abs(trial.values.back() - y));
    });
    if (const std::size_t index = nearest - trials_.begin(); nearest != trials_.end()) {
        table_->setCurrentItem(table_->topLevelItem(static_cast<int>(index)));
        openRun(index);
    }
}

void SweepDialog::openRun(std::size_t trial)
{
    chosen_ = trial;
    showChart();
    workspace_.stop();
    const Result<scene::Edit> edit =
        engine::editForTrial(workspace_.scene(), sweep_.paths(), trials_.at(trial).values, *workspace_.library());
    if (workspace_.submit(edit, tr("Open a Run of the Sweep"))) {
        workspace_.play();
    }
}

} // namespace tumble::editor
