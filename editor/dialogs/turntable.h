#pragma once

#include "core/base/math.h"

#include <QImage>
#include <QWidget>

namespace tumble::editor {

/// A picture of something that turns when dragged and zooms with the wheel, over a line for a caption. It is drawn in
/// software, so that a dialog needs no second graphics context.
class Turntable : public QWidget {
    Q_OBJECT

public:
    Turntable();

    /// From now on, turning or zooming either one does the same to the other.
    void turnWith(Turntable& other);

protected:
    /// What must be in view.
    void setBounds(const Aabb& bounds);
    const Aabb& bounds() const { return bounds_; }
    /// To the widget's coordinates, with the height toward the viewer in the same unit.
    Mat4 projection() const;
    /// Has `picture` asked for again.
    void redraw();
    void paintPicture(QPainter& painter, const QString& caption, const QString& reading = {});

    virtual QImage picture(QSize size, const Mat4& toPixels) const = 0;

    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    struct View {
        float yaw = -0.6f; // rad
        float pitch = 0.45f;
        float zoom = 1.0f;
        Vec2 shift{0.0f};
    };

    void turned();

    Aabb bounds_{Vec3(-1.0f), Vec3(1.0f)};
    View view_;
    Turntable* partner_ = nullptr;
    QPointF pointer_;
    QImage picture_; // null when out of date
};

} // namespace tumble::editor
