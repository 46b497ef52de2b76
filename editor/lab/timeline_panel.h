#pragma once

#include "editor/document/workspace.h"

#include <QWidget>

class QSettings;
class QToolButton;

namespace tumble::editor {

/// The ruler, the commands that move along it, and the memory that it may use.
class TimelinePanel : public QWidget {
    Q_OBJECT

public:
    TimelinePanel(Workspace& workspace, QSettings& settings);

    /// For a menu.
    QList<QAction*> commands() const { return {start_, back_, end_, loop_, forget_}; }

private:
    void askForBudget();
    void applyBudget();
    int budget() const;
    void showState();

    Workspace& workspace_;
    QSettings& settings_;
    QAction* start_;
    QAction* back_;
    QAction* end_;
    QAction* loop_;
    QAction* forget_;
    QToolButton* memory_;
};

} // namespace tumble::editor
