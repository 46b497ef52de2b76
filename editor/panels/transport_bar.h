#pragma once

#include "editor/document/workspace.h"

#include <QElapsedTimer>
#include <QToolBar>

class QLabel;

namespace tumble::editor {

/// Play, pause, step and stop, keeping what happened, the time, and the speed.
class TransportBar : public QToolBar {
    Q_OBJECT

public:
    explicit TransportBar(Workspace& workspace);

    /// For a menu.
    QList<QAction*> commands() const { return {play_, playSelection_, step_, stop_, keep_}; }

private:
    void addSpeed();
    void enableCommands();
    void switchSelectionOnly();
    void showState();
    void showTime();
    void measurePace(double time);

    Workspace& workspace_;
    QAction* play_;
    QAction* step_;
    QAction* stop_;
    QAction* playSelection_;
    QAction* keep_;
    std::optional<engine::LetGo> held_; // while only the selection is simulated
    QLabel* time_;
    QLabel* state_;
    std::optional<double> pace_; // simulated seconds per second of the clock
    QElapsedTimer paceClock_;
    double paceLast_ = 0.0;    // the simulated time when it was last shown
    double paceCovered_ = 0.0; // of that, since the clock started
};

} // namespace tumble::editor
