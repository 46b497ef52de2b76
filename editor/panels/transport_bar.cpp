#include "editor/panels/transport_bar.h"

#include "editor/document/text.h"
#include "editor/panels/actions.h"
#include "editor/panels/theme.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>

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
    addActions(commands());
    widgetForAction(play_)->setObjectName("playButton");
    time_->setObjectName("time");
    time_->setMinimumWidth(110);
    time_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    state_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* room = new QHBoxLayout(new QWidget); // a tool bar would give the label itself no width
    room->setContentsMargins({});
    room->addWidget(state_);
    room->parentWidget()->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    addWidget(time_);
    addWidget(room->parentWidget());

    auto* speed = new QComboBox;
    speed->setFocusPolicy(Qt::TabFocus);
    speed->setToolTip(tr("Simulated seconds for each second of the clock. The results are the same."));
    for (const float factor : {0.1f, 0.25f, 0.5f, 1.0f, 2.0f}) {
        speed->addItem(tr("Speed %1×").arg(factor), factor);
    }
    speed->setCurrentIndex(speed->findData(1.0f));
    connect(speed, &QComboBox::activated, this,
            [this, speed] { workspace_.simulation().setSpeed(speed->currentData().toFloat()); });
    addWidget(speed);

    connect(&workspace, &Workspace::runStateChanged, this, &TransportBar::showState);
    connect(&workspace, &Workspace::figuresChanged, this, &TransportBar::showTime);
    showState();
}

void TransportBar::showState()
{
    const bool playing = workspace_.runState() == RunState::Playing;
    play_->setText(playing ? tr("Pause") : tr("Play"));
    play_->setIcon(icon(playing ? "pause" : "play"));
    stop_->setEnabled(workspace_.runState() != RunState::Stopped);
    pace_.reset();
    paceClock_.invalidate();
    showTime();
}

void TransportBar::measurePace(double time)
{
    constexpr int kSpanMilliseconds = 2000;
    if (paceClock_.isValid() && paceClock_.elapsed() < kSpanMilliseconds) {
        return;
    }
    if (paceClock_.isValid()) {
        pace_ = 1000.0 * (time - paceStart_) / static_cast<double>(paceClock_.elapsed());
    }
    paceClock_.start();
    paceStart_ = time;
}

void TransportBar::showTime()
{
    const engine::SimFramePtr frame = workspace_.moment().frame;
    time_->setText(fixed(frame ? frame->time : 0.0, 3) + " s");
    if (const std::optional<float> share = workspace_.simulation().baking()) {
        state_->setText(tr("Baking a distance field for the fluid: %1%").arg(fixed(100.0 * *share, 0)));
    } else if (frame && workspace_.runState() == RunState::Paused) {
        state_->setText(tr("paused at step %1").arg(grouped(frame->steps)));
    } else if (frame) {
        measurePace(frame->time);
        state_->setText(pace_ ? tr("playing at %1× real time").arg(*pace_, 0, 'g', 2) : tr("playing"));
    } else {
        state_->setText(workspace_.runState() == RunState::Stopped ? tr("stopped") : tr("starting…"));
    }
}

} // namespace tumble::editor
