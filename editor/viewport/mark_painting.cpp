#include "editor/viewport/mark_painting.h"

#include "core/engine/debug_drawing.h"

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
    const bool caption = label.kind == Kind::Caption;
    const QSizeF size = QFontMetricsF(font).size(0, label.text) + (caption ? QSizeF(10.0, 2.0) : QSizeF(14.0, 6.0));
    Vec2 corner = label.points[0] + 16.0f;
    if (caption) {
        const Vec2 half = 0.5f * Vec2(size.width(), size.height());
        const Vec2 way = label.points[0] - label.points[1] + Vec2(0.0f, 1e-3f);
        const Vec2 reach = (half + 4.0f) / glm::abs(way);
        corner = label.points[0] + std::min(reach.x, reach.y) * way - half;
    }
    const auto within = [](double wanted, double room) {
        return std::round(std::max(std::min(wanted, room - 4.0), 4.0));
    };
    return {
        QPointF(within(corner.x, picture.width() - size.width()), within(corner.y, picture.height() - size.height())),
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

void paintLabel(QPainter& painter, const Overlay::Mark& label, const QRectF& plate)
{
    const Vec3 ink = glm::mix(label.color, Vec3(1.0f), 0.35f);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(16, 20, 28, 215));
    painter.drawRoundedRect(plate, 5.0, 5.0);
    painter.setPen(QColor::fromRgbF(ink.r, ink.g, ink.b));
    painter.drawText(plate, Qt::AlignCenter, label.text);
}

} // namespace

std::vector<Overlay::Mark> legendOf(const render::RenderFrame& frame, render::FluidLook look, int height)
{
    if (!frame.particles || look == render::FluidLook::Surface) {
        return {};
    }
    constexpr int kDots = 7;
    const auto bottom = static_cast<float>(height);
    std::vector<Overlay::Mark> marks;
    for (int i = 0; i < kDots; ++i) {
        const float share = static_cast<float>(i) / (kDots - 1);
        marks.push_back({Kind::Knob, {{18.0f + 90.0f * share, bottom - 19.0f}}, engine::heatColor(share), 7.0f});
    }
    const QString most = look == render::FluidLook::Speed ? QString("%1 m/s").arg(frame.redSpeed)
                                                          : QString("%1 kPa").arg(1e-3 * frame.redPressure);
    marks.push_back({.kind = Kind::Label, .points = {{106.0f, bottom - 46.0f}}, .text = "0 to " + most});
    return marks;
}

void paintMarks(QPainter& painter, const std::vector<Overlay::Mark>& marks, QSize size)
{
    QRectF covered;
    std::vector<std::pair<const Overlay::Mark*, QRectF>> labels;
    for (const Overlay::Mark& mark : marks) {
        if (mark.text.isEmpty()) {
            const double margin = mark.size + 3.0;
            covered |= polygonOf(mark).boundingRect().adjusted(-margin, -margin, margin, margin);
            continue;
        }
        QRectF plate = plateOf(mark, painter.font(), size);
        const auto overlaps = [&](const auto& other) { return other.second.intersects(plate); };
        for (int tries = 0; tries < 4 && mark.kind == Kind::Caption && std::ranges::any_of(labels, overlaps); ++tries) {
            plate.translate(0.0, (mark.points[0].y < mark.points[1].y ? -1.0 : 1.0) * plate.height());
        }
        covered |= labels.emplace_back(&mark, plate).second;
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
        if (mark.kind != Kind::Label && mark.kind != Kind::Caption) {
            paintShape(smooth, mark);
        }
    }
    for (const auto& [label, plate] : labels) {
        paintLabel(smooth, *label, plate);
    }
    smooth.end();
    painter.drawImage(corner, image);
}

} // namespace tumble::editor
