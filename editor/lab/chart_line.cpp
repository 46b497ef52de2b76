#include "editor/lab/chart_line.h"

#include "editor/lab/strokes.h"

namespace tumble::editor {

using Style = Chart::Line::Style;

ChartLine::ChartLine(const Chart::Line& line, QCPAxis* x, QCPAxis* y)
    : QCPAbstractPlottable(x, y), samples_(line.samples), marksSamples_(line.style == Style::Points)
{
    const Qt::PenStyle dashes = line.style == Style::Dashed   ? Qt::DashLine
                                : line.style == Style::Dotted ? Qt::DotLine
                                                              : Qt::SolidLine;
    setPen(QPen(line.color, 1.7, dashes));
    setName(line.name);
}

double ChartLine::selectTest(const QPointF& /*at*/, bool /*onlySelectable*/, QVariant* /*details*/) const
{
    return -1.0;
}

QCPRange ChartLine::getKeyRange(bool& found, QCP::SignDomain /*signs*/) const
{
    found = false;
    return {};
}

QCPRange ChartLine::getValueRange(bool& found, QCP::SignDomain signs, const QCPRange& /*keys*/) const
{
    return getKeyRange(found, signs);
}

void ChartLine::draw(QCPPainter* painter)
{
    constexpr int kMargin = 4; // more than a line or a dot reaches
    const QRect area = clipRect().adjusted(-kMargin, -kMargin, kMargin, kMargin);
    std::vector<QPointF> pixels;
    pixels.reserve(samples_.size());
    for (const auto [x, y] : samples_) {
        pixels.push_back(coordsToPixels(x, std::isfinite(x) && std::isfinite(y) ? y : std::nan("")));
    }
    QPen ink = pen();
    painter->setPen(ink);
    for (const Stroke& stroke : strokesOf(pixels, area)) {
        if (ink.style() != Qt::SolidLine) {
            ink.setDashOffset(stroke.start / ink.widthF());
            painter->setPen(ink);
        }
        painter->drawPolyline(stroke.points);
    }
    if (marksSamples_) {
        painter->setBrush(ink.color());
        for (const QPointF& pixel : pixels) {
            if (!std::isnan(pixel.y()) && QRectF(area).contains(pixel)) {
                painter->drawEllipse(pixel, 3.0, 3.0);
            }
        }
    }
}

void ChartLine::drawLegendIcon(QCPPainter* painter, const QRectF& place) const
{
    painter->setPen(pen());
    painter->drawLine(QLineF(place.left(), place.center().y(), place.right(), place.center().y()));
}

} // namespace tumble::editor
