#include "editor/viewport/mark_painting.h"

#include <QPainter>

namespace tumble::editor {
namespace {

using Kind = Overlay::Mark::Kind;

QPolygonF polygonOf(const Overlay::Mark& mark)
{
    constexpr float kFarthest = 2e4f; // dashes are worked out even where they cannot be seen
    QPolygonF polygon;
    for (Vec2 point : mark.points) {
        point *= std::min(1.0f, kFarthest / std::max(glm::length(point), 1.0f));
        if (std::isfinite(point.x + point.y)) {
            polygon << QPointF(point.x, point.y);
        }
    }
    return polygon;
}

/// Beside its point, but inside the picture.
QRectF plateOf(const Overlay::Mark& label, const QFont& font, QSize picture)
{
    const QSizeF size = QFontMetricsF(font).size(0, label.text) + QSizeF(14.0, 6.0);
    const auto within = [](double wanted, double room) {
        return std::round(std::max(std::min(wanted, room - 4.0), 4.0));
    };
    return {QPointF(within(label.points[0].x + 16.0, picture.width() - size.width()),
                    within(label.points[0].y + 16.0, picture.height() - size.height())),
            size};
}

void paintShape(QPainter& painter, const Overlay::Mark& mark)
{
    // A dark edge keeps a mark visible on sky and floor alike.
    const QColor edge(16, 20, 28, 130);
    const QColor color = QColor::fromRgbF(mark.color.r, mark.color.g, mark.color.b);
    const QPolygonF points = polygonOf(mark);
    const auto pen = [](const QColor& ink, double width) {
        return QPen(ink, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin);
    };
    painter.setBrush(Qt::NoBrush);
    if (points.isEmpty()) {
        return;
    }
    if (mark.kind == Kind::Line || mark.kind == Kind::Dashes) {
        for (QPen stroke : {pen(edge, mark.size + 1.5), pen(color, mark.size)}) {
            if (mark.kind == Kind::Dashes) {
                stroke.setDashPattern({5.0 / stroke.widthF(), 5.0 / stroke.widthF()});
            }
            painter.setPen(stroke);
            painter.drawPolyline(points);
        }
    } else if (mark.kind == Kind::Ring) {
        for (const QPen& stroke : {pen(edge, 3.5), pen(color, 2.0)}) {
            painter.setPen(stroke);
            painter.drawEllipse(points[0], mark.size, mark.size);
        }
    } else {
        const bool clear = mark.kind == Kind::Area;
        painter.setPen(pen(clear ? color : edge, 1.2));
        painter.setBrush(QColor(color.red(), color.green(), color.blue(), clear ? 80 : 255));
        mark.kind == Kind::Knob ? painter.drawEllipse(points[0], mark.size, mark.size) : painter.drawPolygon(points);
    }
}

void paintLabel(QPainter& painter, const Overlay::Mark& label, QSize picture)
{
    const QRectF plate = plateOf(label, painter.font(), picture);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(16, 20, 28, 215));
    painter.drawRoundedRect(plate, 5.0, 5.0);
    painter.setPen(Qt::white);
    painter.drawText(plate, Qt::AlignCenter, label.text);
}

} // namespace

void paintMarks(QPainter& painter, const std::vector<Overlay::Mark>& marks, QSize size)
{
    QRectF covered;
    for (const Overlay::Mark& mark : marks) {
        const double margin = mark.size + 3.0;
        covered |= mark.kind == Kind::Label ? plateOf(mark, painter.font(), size)
                                            : polygonOf(mark).boundingRect().adjusted(-margin, -margin, margin, margin);
    }
    // OpenGL's painter does not smooth edges without multisampling, so the marks go through an image of their own size.
    const double ratio = painter.device()->devicePixelRatio();
    covered &= QRectF(QPointF(), size);
    const QRect pixels = QRectF(ratio * covered.topLeft(), ratio * covered.size()).toAlignedRect();
    if (pixels.isEmpty()) {
        return;
    }
    const QPointF corner = QPointF(pixels.topLeft()) / ratio;
    QImage image(pixels.size(), QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(ratio);
    image.fill(Qt::transparent);
    QPainter smooth(&image);
    smooth.setRenderHint(QPainter::Antialiasing);
    smooth.setFont(painter.font());
    smooth.translate(-corner);
    for (const Overlay::Mark& mark : marks) {
        mark.kind == Kind::Label ? paintLabel(smooth, mark, size) : paintShape(smooth, mark);
    }
    smooth.end();
    painter.drawImage(corner, image);
}

} // namespace tumble::editor
