#pragma once

#include "core/engine/shape_library.h"
#include "editor/dialogs/preview_frame.h"

#include <QImage>
#include <QWidget>

namespace tumble::editor {

/// One layer of voxels across an axis, one pixel each: orange inside, blue outside, and pale at the surface.
/// Y is up, or for a layer across Y, −Z.
QImage sliceImage(const DistanceField& field, int axis, int layer);

/// Shows a layer of a baked field, and the distance under the mouse.
class SliceView : public QWidget {
    Q_OBJECT

public:
    /// `scale` takes the field's distances to the scene's.
    explicit SliceView(float scale);

    /// Null clears it.
    void setSlice(assets::BakePtr bake, int axis, int layer);
    const QImage& image() const { return image_; }
    /// The distance under the mouse; empty when it is off the slice.
    const QString& reading() const { return reading_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    QRectF imageArea() const;

    float scale_;
    assets::BakePtr bake_;
    int axis_ = 0;
    int layer_ = 0;
    QImage image_;
    QString reading_;
};

} // namespace tumble::editor
