#include "editor/lab/timeline_panel.h"

#include "editor/document/text.h"
#include "editor/lab/time_ruler.h"
#include "editor/panels/actions.h"

#include <QHBoxLayout>
#include <QInputDialog>
#include <QSettings>
#include <QToolButton>

namespace tumble::editor {
namespace {

constexpr int kMostMegabytes = 1'000'000;

} // namespace

TimelinePanel::TimelinePanel(Workspace& workspace, QSettings& settings)
    : workspace_(workspace), settings_(settings), memory_(new QToolButton)
{
    engine::SimulationThread& run = workspace.simulation();
    start_ =
        makeAction(this, {"rewind", tr("Rewind"), "rewind", Qt::Key_BracketLeft, tr("Go back to the start of the run")},
                   [this] { workspace_.seek(0); });
    back_ = makeAction(this, {"step back", tr("Step Back"), "step_back", Qt::Key_Comma, tr("Go back by one step")},
                       [this, &run] { workspace_.seek(run.position() - 1); });
    end_ = makeAction(
        this, {"go to end", tr("Go to the End"), "to_end", Qt::Key_BracketRight, tr("Go to the end of the run")},
        [this] { workspace_.seek(std::numeric_limits<std::int64_t>::max()); });
    loop_ = makeAction(this,
                       {"loop",
                        tr("Loop"),
                        "loop",
                        {},
                        tr("Play the run over and over. Drag with Shift on the timeline to loop a part")},
                       [this, &run] {
                           const engine::HistoryPtr history = workspace_.recorded();
                           const engine::StepRange all{0, history ? history->recording.lastStep() : 0};
                           run.setLoop(run.loopRange() ? std::nullopt : std::optional(all));
                           showState();
                       });
    loop_->setCheckable(true);
    forget_ = makeAction(this,
                         {"forget ghost",
                          tr("Forget the Ghost"),
                          "ghost",
                          {},
                          tr("Forget the ghost: the run as it went before you changed its past")},
                         [&run] { run.forgetGhost(); });

    auto* ruler = new TimeRuler(workspace);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(6, 0, 6, 2);
    row->setSpacing(2);
    for (QAction* action : commands()) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setIconSize({18, 18});
        row->addWidget(button);
    }
    row->insertWidget(3, ruler, 1);
    row->addWidget(memory_);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    memory_->setObjectName("timelineMemory");
    memory_->setProperty("role", "quiet");
    memory_->setFixedWidth(fontMetrics().horizontalAdvance("888 of 8,888 MB") + 10);

    connect(memory_, &QToolButton::clicked, this, &TimelinePanel::askForBudget);
    connect(ruler, &TimeRuler::loopChanged, this, &TimelinePanel::showState);
    connect(loop_, &QAction::changed, ruler, qOverload<>(&QWidget::update));
    connect(&workspace, &Workspace::runStateChanged, this, &TimelinePanel::showState);
    connect(&workspace, &Workspace::figuresChanged, this, &TimelinePanel::showState);
    applyBudget();
}

int TimelinePanel::budget() const
{
    const int usual = engine::kDefaultBudget >> 20;
    return std::clamp(settings_.value("timelineMegabytes", usual).toInt(), 1, kMostMegabytes);
}

void TimelinePanel::applyBudget()
{
    workspace_.simulation().setBudget(static_cast<std::size_t>(budget()) << 20);
    showState();
}

void TimelinePanel::askForBudget()
{
    bool given = false;
    const int megabytes = QInputDialog::getInt(
        window(), tr("Timeline Memory"),
        tr("With less memory every moment still comes back, but it takes longer.\n\nMegabytes for rewinding:"),
        budget(), 1, kMostMegabytes, 64, &given);
    if (given) {
        settings_.setValue("timelineMegabytes", megabytes);
        applyBudget();
    }
}

void TimelinePanel::showState()
{
    const bool runs = workspace_.runState() != engine::RunState::Stopped;
    const engine::HistoryPtr history = workspace_.moment().frame ? workspace_.recorded() : nullptr;
    for (QAction* action : commands()) {
        action->setEnabled(action == forget_ ? history && history->ghost : runs);
    }
    loop_->setChecked(workspace_.simulation().loopRange().has_value());
    const double used = history ? static_cast<double>(history->bytes) / (1 << 20) : 0.0;
    memory_->setText(tr("%1 of %2 MB").arg(fixed(used, used < 10.0 && history ? 1 : 0), grouped(budget())));
    memory_->setToolTip(
        tr("The memory for rewinding. Click to change it.") +
        (history ? tr("\nA copy of the run is kept every %1 steps.").arg(history->keyframeInterval) : ""));
}

} // namespace tumble::editor
