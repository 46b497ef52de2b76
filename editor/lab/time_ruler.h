#pragma once

#include "editor/document/workspace.h"

#include <QWidget>

namespace tumble::editor {

/// The recorded time, with its markers, its loop and the present. A drag scrubs, and with Shift marks the loop.
class TimeRuler : public QWidget {
    Q_OBJECT

public:
    explicit TimeRuler(Workspace& workspace);

    /// Where a time is shown.
    double xOf(double time) const;

signals:
    void loopChanged();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    /// The seconds that fit across it.
    double span() const;
    std::int64_t stepAt(const engine::Recording& recording, double x) const;
    /// Nearest first.
    std::vector<engine::Marker> markersNear(const engine::Recording& recording, QPointF point) const;
    void paintScale(QPainter& painter) const;
    void paintRecording(QPainter& painter, const engine::History& history) const;

    Workspace& workspace_;
    std::optional<std::int64_t> loopStart_; // while a loop is being marked
};

} // namespace tumble::editor
