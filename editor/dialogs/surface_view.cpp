#include "editor/dialogs/surface_view.h"

#include "editor/dialogs/preview_frame.h"
#include "editor/dialogs/relief.h"

#include <QPainter>

namespace tumble::editor {
namespace {

constexpr Vec3 kMeshColor{0.74f, 0.78f, 0.85f};

} // namespace

SurfaceView::SurfaceView(MeshPtr mesh) : mesh_(std::move(mesh))
{
    setBounds(mesh_->bounds());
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

QImage SurfaceView::picture(QSize size, const Mat4& toPixels) const
{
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
                                   (covers ? kInsideColor * over.brightness() : kMeshColor * under.brightness()));
            row[x] = covers || under.covered() ? qRgb(color.r, color.g, color.b) : 0;
        }
    }
    return image;
}

void SurfaceView::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    const bool both = shown_ == Shown::Both;
    paintPicture(painter, surface_ && both ? tr("Fluid meets the orange, and misses the grey") : tr("Drag to turn"));
    if (surface_) {
        QPolygonF outline;
        for (const Vec2 corner : {Vec2(0, 0), Vec2(1, 0), Vec2(1, 1), Vec2(0, 1)}) {
            Vec3 point = bounds().min;
            point[sliceAxis_] = sliceAt_;
            for (int i = 0; i < 2; ++i) {
                point[(sliceAxis_ + 1 + i) % 3] += corner[i] * bounds().size()[(sliceAxis_ + 1 + i) % 3];
            }
            const Vec4 place = projection() * Vec4(point, 1.0f);
            outline << QPointF(place.x, place.y);
        }
        painter.setPen(QColor(110, 165, 240, 150));
        painter.drawPolygon(outline);
    }
}

} // namespace tumble::editor
