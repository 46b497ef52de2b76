#include "editor/dialogs/slice_view.h"

#include "editor/document/text.h"

#include <QMouseEvent>
#include <QPainter>

namespace tumble::editor {
namespace {

QSize sliceSize(const DistanceField& field, int axis)
{
    return {axis == 0 ? field.size.z : field.size.x, axis == 1 ? field.size.z : field.size.y};
}

float distanceAt(const DistanceField& field, int axis, int layer, QPoint pixel)
{
    const int up = field.size.y - 1 - pixel.y();
    return axis == 0   ? field.at(layer, up, pixel.x())
           : axis == 1 ? field.at(pixel.x(), layer, pixel.y())
                       : field.at(pixel.x(), up, layer);
}

} // namespace

QImage sliceImage(const DistanceField& field, int axis, int layer)
{
    QImage image(sliceSize(field, axis), QImage::Format_RGB32);
    const float reach = 0.2f * field.voxel * static_cast<float>(largestOf(field.size));
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const float distance = distanceAt(field, axis, layer, {x, y});
            const float depth = std::abs(distance) / reach;
            const Vec3 hue = distance < 0.0f ? kInsideColor : Vec3(0.25f, 0.52f, 0.85f);
            const float contours = 0.93f + 0.07f * std::cos(8.0f * kPi * depth);
            const Vec3 shaded = hue * contours * (0.3f + 0.7f * std::exp(-1.3f * depth));
            const Vec3 color = glm::mix(shaded, Vec3(1.0f), std::max(0.0f, 0.8f - std::abs(distance) / field.voxel));
            image.setPixelColor(x, y, QColor::fromRgbF(color.r, color.g, color.b));
        }
    }
    return image;
}

SliceView::SliceView(float scale) : scale_(scale)
{
    setMinimumSize(kPreviewSize);
    setCursor(Qt::CrossCursor);
    setMouseTracking(true);
}

void SliceView::setSlice(assets::BakePtr bake, int axis, int layer)
{
    bake_ = std::move(bake);
    axis_ = axis;
    layer_ = layer;
    image_ = bake_ ? sliceImage(bake_->field, axis, layer) : QImage();
    reading_.clear();
    update();
}

QRectF SliceView::imageArea() const
{
    const QRectF room = QRectF(rect()).adjusted(8, 8, -8, -kCaptionHeight);
    QRectF area({}, QSizeF(image_.size()).scaled(room.size(), Qt::KeepAspectRatio));
    area.moveCenter(room.center());
    return area;
}

void SliceView::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    paintPreviewFrame(painter, rect(), bake_ ? tr("Orange is inside, blue outside") : QString(), reading_);
    if (bake_) {
        painter.drawImage(imageArea(), image_);
    } else {
        painter.drawText(rect(), Qt::AlignCenter, tr("A slice shows here after the bake."));
    }
}

void SliceView::leaveEvent(QEvent*)
{
    reading_.clear();
    update();
}

void SliceView::mouseMoveEvent(QMouseEvent* event)
{
    reading_.clear();
    if (const QRectF area = imageArea(); bake_ && area.contains(event->position())) {
        const QPointF at = (event->position() - area.topLeft()) * image_.width() / area.width();
        const QPoint pixel(std::min(static_cast<int>(at.x()), image_.width() - 1),
                           std::min(static_cast<int>(at.y()), image_.height() - 1));
        reading_ = measure(scale_ * distanceAt(bake_->field, axis_, layer_, pixel), "m");
    }
    update();
}

} // namespace tumble::editor
