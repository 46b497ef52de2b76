#include "editor/panels/transport_bar.h"

#include "editor/document/text.h"
#include "editor/panels/actions.h"
#include "editor/panels/combo_box.h"
#include "editor/panels/theme.h"
#include "editor/tools/handling.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace tumble::editor {

using engine::RunState;

TransportBar::TransportBar(Workspace& workspace) : workspace_(workspace), time_(new QLabel), state_(quietLabel({}))
{
    setObjectName("transport");
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    setIconSize({18, 18});
    play_ = makeAction(this, {"play", tr("Play"), "play", Qt::Key_Space, tr("Run or pause the scene")},
                       [this] { workspace_.runState() == RunState::Playing ? workspace_.pause() : workspace_.play(); });
    step_ = makeAction(this, {"step", tr("Step"), "step", Qt::Key_Period, tr("Take one step, and pause")},
                       [this] { workspace_.step(); });
    stop_ = makeAction(
        this, {"stop", tr("Stop"), "stop", Qt::SHIFT | Qt::Key_Space, tr("Go back to the scene as it was built")},
        [this] { workspace_.stop(); });
    playSelection_ = makeAction(this,
                                {"play selection", tr("Simulate the Selection Only"), "play_selection",
                                 Qt::CTRL | Qt::Key_Space, tr("Play the selected bodies, and hold all others still")},
                                [this] { switchSelectionOnly(); });
    playSelection_->setCheckable(true);
    keep_ = makeAction(this,
                       {"keep", tr("Keep Poses"), "keep", Qt::Key_K,
                        tr("Stop, and keep every body where it is now. Undo takes that back")},
                       [this] { keepPoses(workspace_); });
    keep_->setIconText(tr("Keep"));
    addActions(commands());
    static_cast<QToolButton*>(widgetForAction(playSelection_))->setToolButtonStyle(Qt::ToolButtonIconOnly);
    widgetForAction(play_)->setObjectName("playButton");
    time_->setObjectName("time");
    time_->setMinimumWidth(82);
    time_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    state_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* room = new QHBoxLayout(new QWidget); // a tool bar would give the label itself no width
    room->setContentsMargins({});
    room->addWidget(state_);
    room->parentWidget()->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    addWidget(time_);
    addWidget(room->parentWidget());
    addSpeed();

    connect(&workspace, &Workspace::runStateChanged, this, &TransportBar::showState);
    connect(&workspace, &Workspace::selectionChanged, this, &TransportBar::enableCommands);
    connect(&workspace, &Workspace::figuresChanged, this, &TransportBar::showTime);
    showState();
}

void TransportBar::addSpeed()
{
    auto* box = new ComboBox;
    box->setObjectName("speed");
    box->setAccessibleName(tr("Speed"));
    box->setFocusPolicy(Qt::TabFocus);
    box->setToolTip(tr("Simulated seconds for each second of the clock. The results are the same."));
    const auto show = [this, box] {
        box->clear();
        for (const float factor : std::set{0.1f, 0.25f, 0.5f, 1.0f, 2.0f, workspace_.speed()}) {
            box->addItem(tr("Speed %1×").arg(factor, 0, 'g', 2), factor);
        }
        box->setCurrentIndex(box->findData(workspace_.speed()));
    };
    show();
    connect(box, &QComboBox::activated, this, [this, box] { workspace_.setSpeed(box->currentData().toFloat()); });
    connect(&workspace_, &Workspace::speedChanged, box, show, Qt::QueuedConnection);
    addWidget(box);
}

void TransportBar::enableCommands()
{
    const bool stopped = workspace_.runState() == RunState::Stopped;
    stop_->setEnabled(!stopped);
    keep_->setEnabled(!stopped);
    playSelection_->setEnabled(held_ || !workspace_.selection().empty());
    playSelection_->setChecked(held_.has_value());
}

void TransportBar::switchSelectionOnly()
{
    if (held_) {
        workspace_.simulation().send(*std::exchange(held_, std::nullopt));
    } else {
        held_ = simulateSelection(workspace_);
    }
    showState();
}

void TransportBar::showState()
{
    const bool playing = workspace_.runState() == RunState::Playing;
    play_->setText(playing ? tr("Pause") : tr("Play"));
    play_->setIcon(icon(playing ? "pause" : "play"));
    if (workspace_.runState() == RunState::Stopped) {
        held_.reset();
    }
    enableCommands();
    pace_.reset();
    paceClock_.invalidate();
    showTime();
}

void TransportBar::measurePace(double time)
{
    constexpr int kSpanMilliseconds = 2000;
    paceCovered_ += std::max(time - std::exchange(paceLast_, time), 0.0); // a loop may have gone back
    if (paceClock_.isValid() && paceClock_.elapsed() < kSpanMilliseconds) {
        return;
    }
    if (paceClock_.isValid()) {
        pace_ = 1000.0 * paceCovered_ / static_cast<double>(paceClock_.elapsed());
    }
    paceClock_.start();
    paceCovered_ = 0.0;
}

void TransportBar::showTime()
{
    const engine::SimFramePtr frame = workspace_.moment().frame;
    time_->setText(fixed(frame ? frame->time : 0.0, 3) + " s");
    if (const std::optional<float> share = workspace_.simulation().baking()) {
        state_->setText(tr("baking %1%").arg(fixed(100.0 * *share, 0)));
    } else if (frame && workspace_.runState() == RunState::Paused) {
        state_->setText(tr("step %1").arg(grouped(frame->steps)));
    } else if (frame && held_) {
        state_->setText(tr("selection only"));
    } else if (frame) {
        measurePace(frame->time);
        state_->setText(pace_ ? tr("%1× real time").arg(*pace_, 0, 'g', 2) : tr("playing"));
    } else {
        state_->setText(workspace_.runState() == RunState::Stopped ? tr("stopped") : tr("starting…"));
    }
    state_->setToolTip(state_->text());
}

} // namespace tumble::editor
