#pragma once

#include "editor/viewport/orbit_camera.h"

#include <QWidget>

namespace tumble::editor {

/// The world's axes as the camera sees them. A click on one looks from that side, a click on the caption switches
/// between perspective and orthographic, and a drag orbits.
class AxisWidget : public QWidget {
    Q_OBJECT

public:
    AxisWidget(OrbitCamera& camera, QWidget* parent);

    /// Of the knob for ±X, ±Y or ±Z.
    QPointF positionOf(Vec3 axis) const;
    /// Such as "Perspective" or "Front".
    QString caption() const;

signals:
    void cameraChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    /// The farthest first.
    std::vector<Vec3> axesByDepth() const;
    std::optional<Vec3> axisAt(QPointF position) const;

    OrbitCamera& camera_;
    std::optional<QPointF> pointer_;
    QPointF press_;
    bool dragged_ = false;
};

} // namespace tumble::editor
