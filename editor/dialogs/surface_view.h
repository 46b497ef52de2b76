#pragma once

#include "core/base/triangle_mesh.h"

#include <QImage>
#include <QWidget>

#include <memory>

namespace tumble::editor {

/// Shows a mesh with a field's zero surface over it, and turns when dragged. It draws in software, so that the dialog
/// needs no second graphics context.
class SurfaceView : public QWidget {
    Q_OBJECT

public:
    using MeshPtr = std::shared_ptr<const TriangleMesh>;
    enum class Shown : std::uint8_t { Both, Mesh, Surface };

    explicit SurfaceView(MeshPtr mesh);

    /// Null clears it. Where it is no more than `depth` under the mesh, it still counts as covering it.
    void setSurface(MeshPtr surface, float depth);
    void setShown(Shown shown);
    /// Outlines the plane across an axis at this coordinate, while there is a surface.
    void markSlice(int axis, float coordinate);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    /// To the widget's coordinates, with the height toward the viewer in the same unit.
    Mat4 projection() const;
    QImage picture(QSize size) const;
    void redraw();

    MeshPtr mesh_;
    MeshPtr surface_;
    Aabb bounds_;
    float depth_ = 0.0f;
    Shown shown_ = Shown::Both;
    int sliceAxis_ = 0;
    float sliceAt_ = 0.0f;
    float yaw_ = -0.6f; // rad
    float pitch_ = 0.45f;
    float zoom_ = 1.0f;
    Vec2 shift_{0.0f};
    QPointF pointer_;
    QImage picture_; // null when out of date
};

} // namespace tumble::editor
