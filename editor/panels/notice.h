#pragma once

#include "editor/document/workspace.h"

#include <QFrame>

class QLabel;

namespace tumble::editor {

/// The latest warning or error, floating at the top of another widget until it is dismissed or out of date.
class Notice : public QFrame {
    Q_OBJECT

public:
    Notice(Workspace& workspace, QWidget* over);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void present(Severity severity, const QString& text);
    void place();

    QLabel* icon_;
    QLabel* text_;
    QString latest_;
    int earlier_ = 0; // messages that came while it was up
};

} // namespace tumble::editor
