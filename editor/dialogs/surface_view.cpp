#include "editor/dialogs/surface_view.h"

#include "editor/dialogs/relief.h"
#include "editor/dialogs/slice_view.h"

#include <QMouseEvent>
#include <QPainter>

#include <glm/gtc/matrix_transform.hpp>

namespace tumble::editor {
namespace {

constexpr Vec3 kMeshColor{0.74f, 0.78f, 0.85f};
constexpr float kOversampling = 1.5f;

float brightness(const Relief::Pixel& pixel)
{
    const Vec3 light(-0.45f, -0.6f, 0.66f); // from the upper left
    return 0.25f + 0.2f * pixel.normal.z + 0.55f * std::max(glm::dot(pixel.normal, light), 0.0f);
}

} // namespace

SurfaceView::SurfaceView(MeshPtr mesh) : mesh_(std::move(mesh)), bounds_(mesh_->bounds())
{
    setMinimumSize(kPreviewSize);
    setCursor(Qt::OpenHandCursor);
    setToolTip(tr("Drag to turn, and scroll to zoom"));
}

void SurfaceView::setSurface(MeshPtr surface, float depth)
{
    surface_ = std::move(surface);
    depth_ = depth;
    redraw();
}

void SurfaceView::setShown(Shown shown)
{
    shown_ = shown;
    redraw();
}

void SurfaceView::markSlice(int axis, float coordinate)
{
    sliceAxis_ = axis;
    sliceAt_ = coordinate;
    update();
}

void SurfaceView::redraw()
{
    picture_ = {};
    update();
}

Mat4 SurfaceView::projection() const
{
    const Vec2 room(width(), height() - kCaptionHeight);
    const float scale = zoom_ * std::min(room.x, room.y) / glm::length(bounds_.size());
    Mat4 matrix = glm::translate(Mat4(1.0f), Vec3(0.5f * room + shift_, 0.0f));
    matrix = glm::scale(matrix, {scale, -scale, scale});
    matrix = glm::rotate(glm::rotate(matrix, pitch_, {1.0f, 0.0f, 0.0f}), yaw_, {0.0f, 1.0f, 0.0f});
    return glm::translate(matrix, -bounds_.center());
}

QImage SurfaceView::picture(QSize size) const
{
    const Mat4 toPixels = glm::scale(Mat4(1.0f), Vec3(static_cast<float>(size.width()) / width())) * projection();
    const glm::ivec2 pixels(size.width(), size.height());
    const Relief mesh(shown_ != Shown::Surface || !surface_ ? mesh_.get() : nullptr, toPixels, pixels);
    const Relief surface(shown_ != Shown::Mesh ? surface_.get() : nullptr, toPixels, pixels);
    const float depth = depth_ * glm::length(toPixels[0]);
    QImage image(size, QImage::Format_ARGB32_Premultiplied);
    for (int y = 0; y < pixels.y; ++y) {
        auto* row = reinterpret_cast<QRgb*>(image.scanLine(y));
        for (int x = 0; x < pixels.x; ++x) {
            const Relief::Pixel& under = mesh.at(x, y);
            const Relief::Pixel& over = surface.at(x, y);
            const bool covers =
                over.covered() && (under.height - over.height) * std::max(under.normal.z, 0.25f) < depth;
            const glm::ivec3 color(255.0f *
                                   (covers ? kInsideColor * brightness(over) : kMeshColor * brightness(under)));
            row[x] = covers || under.covered() ? qRgb(color.r, color.g, color.b) : 0;
        }
    }
    return image;
}

void SurfaceView::paintEvent(QPaintEvent*)
{
    const QRect area = rect().adjusted(0, 0, 0, -kCaptionHeight);
    if (const QSize size = area.size() * std::max<qreal>(devicePixelRatioF(), kOversampling); picture_.size() != size) {
        picture_ = picture(size);
    }
    QPainter painter(this);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    const bool both = shown_ == Shown::Both;
    paintPreviewFrame(painter, rect(),
                      surface_ && both ? tr("Fluid meets the orange, and misses the grey") : tr("Drag to turn"));
    painter.setClipRect(area);
    painter.drawImage(area, picture_);
    if (surface_) {
        QPolygonF outline;
        for (const Vec2 corner : {Vec2(0, 0), Vec2(1, 0), Vec2(1, 1), Vec2(0, 1)}) {
            Vec3 point = bounds_.min;
            point[sliceAxis_] = sliceAt_;
            for (int i = 0; i < 2; ++i) {
                point[(sliceAxis_ + 1 + i) % 3] += corner[i] * bounds_.size()[(sliceAxis_ + 1 + i) % 3];
            }
            const Vec4 place = projection() * Vec4(point, 1.0f);
            outline << QPointF(place.x, place.y);
        }
        painter.setPen(QColor(110, 165, 240, 150));
        painter.drawPolygon(outline);
    }
}

void SurfaceView::mousePressEvent(QMouseEvent* event)
{
    pointer_ = event->position();
}

void SurfaceView::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF drag = 0.01 * (event->position() - std::exchange(pointer_, event->position()));
    yaw_ += static_cast<float>(drag.x());
    pitch_ = std::clamp(pitch_ + static_cast<float>(drag.y()), -0.5f * kPi, 0.5f * kPi);
    redraw();
}

void SurfaceView::wheelEvent(QWheelEvent* event)
{
    const float zoom = std::clamp(zoom_ * std::exp2(static_cast<float>(event->angleDelta().y()) / 360.0f), 1.0f, 16.0f);
    // Going in, what is under the pointer stays there. Going out, the model returns to the middle.
    const Vec2 pointer =
        Vec2(event->position().x(), event->position().y()) - 0.5f * Vec2(width(), height() - kCaptionHeight);
    shift_ = zoom >= zoom_ ? pointer + (shift_ - pointer) * zoom / zoom_ : shift_ * (zoom - 1.0f) / (zoom_ - 1.0f);
    zoom_ = zoom;
    redraw();
}

} // namespace tumble::editor
