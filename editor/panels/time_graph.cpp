#include "editor/panels/time_graph.h"

#include "editor/document/text.h"

#include <QPainter>
#include <QPainterPath>

#include <numeric>

namespace tumble::editor {
namespace {

constexpr std::size_t kHistory = 120; // samples
constexpr std::size_t kAveraged = 30; // samples
constexpr int kPlotHeight = 56;
constexpr int kGap = 6;

float sumOfFirst(const TimeGraph::Sample& sample, std::size_t count)
{
    return std::accumulate(sample.begin(), sample.begin() + count, 0.0f);
}

/// A round number of milliseconds above all but the odd spike.
double scaleFor(const std::deque<TimeGraph::Sample>& samples)
{
    std::vector<float> totals;
    totals.reserve(samples.size());
    for (const TimeGraph::Sample& sample : samples) {
        totals.push_back(sumOfFirst(sample, sample.size()));
    }
    std::sort(totals.begin(), totals.end());
    const double wanted = std::max(1.2 * totals[totals.size() * 9 / 10], 0.1);
    const double decade = std::pow(10.0, std::floor(std::log10(wanted)));
    const std::array factors{1.0, 2.0, 3.0, 5.0, 10.0};
    return decade * *std::lower_bound(factors.begin(), factors.end() - 1, wanted / decade);
}

} // namespace

TimeGraph::TimeGraph(std::vector<Stage> stages, QString placeholder, bool withLegend)
    : stages_(std::move(stages)), placeholder_(std::move(placeholder)),
      legendRows_(withLegend ? (stages_.size() + 1) / 2 : 0)
{
    setFixedHeight(kPlotHeight + (withLegend ? kGap : 0) +
                   static_cast<int>(legendRows_) * (fontMetrics().height() + 2));
}

void TimeGraph::add(Sample sample)
{
    samples_.push_back(std::move(sample));
    if (samples_.size() > kHistory) {
        samples_.pop_front();
    }
}

void TimeGraph::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (legendRows_ > 0) {
        paintLegend(painter, QRectF(rect()).adjusted(0, kPlotHeight + kGap, 0, 0));
    }
    paintPlot(painter, QRectF(0, 0, width(), kPlotHeight));
}

void TimeGraph::paintPlot(QPainter& painter, const QRectF& area) const
{
    QPainterPath frame;
    frame.addRoundedRect(area, 4, 4);
    painter.fillPath(frame, palette().color(QPalette::Base).darker(112));
    painter.setPen(palette().color(QPalette::PlaceholderText));
    if (samples_.empty()) {
        painter.drawText(area, Qt::AlignCenter, placeholder_);
        return;
    }
    const double scale = scaleFor(samples_);
    const double top = area.top() + fontMetrics().height() + 2;
    painter.drawText(area.adjusted(6, 1, 0, 0), Qt::AlignTop, QString::number(scale) + " ms");
    painter.setClipPath(frame);
    painter.setPen(QColor(128, 128, 128, 60));
    for (const double y : {top, 0.5 * (top + area.bottom())}) {
        painter.drawLine(QLineF(area.left(), std::floor(y) + 0.5, area.right(), std::floor(y) + 0.5));
    }
    // Each stage is painted over those above it, so that no seams show between them.
    painter.setPen(Qt::NoPen);
    const double pitch = area.width() / (kHistory - 1);
    for (std::size_t stage = stages_.size(); stage-- > 0;) {
        double x = area.right() - pitch * static_cast<double>(samples_.size() - 1);
        QPolygonF outline{QPointF(x, area.bottom())};
        for (const Sample& sample : samples_) {
            const double share = std::min(sumOfFirst(sample, stage + 1) / scale, 1.0);
            outline << QPointF(x, area.bottom() - share * (area.bottom() - top));
            x += pitch;
        }
        outline << QPointF(x, outline.back().y()) << QPointF(x, area.bottom());
        painter.setBrush(QColor(stages_[stage].color));
        painter.drawPolygon(outline);
    }
}

void TimeGraph::paintLegend(QPainter& painter, const QRectF& area) const
{
    const std::size_t count = std::min(samples_.size(), kAveraged);
    const QSizeF size(0.5 * area.width() - kGap, area.height() / static_cast<double>(legendRows_));
    for (std::size_t stage = 0; stage < stages_.size(); ++stage) {
        const double left = stage < legendRows_ ? area.left() : area.right() - size.width();
        const QRectF cell(QPointF(left, area.top() + size.height() * static_cast<double>(stage % legendRows_)), size);
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(stages_[stage].color));
        painter.drawRoundedRect(QRectF(cell.left(), cell.center().y() - 4, 8, 8), 2, 2);

        const double sum = std::accumulate(samples_.end() - static_cast<std::ptrdiff_t>(count), samples_.end(), 0.0,
                                           [stage](double total, const Sample& one) { return total + one[stage]; });
        const double mean = sum / static_cast<double>(std::max<std::size_t>(count, 1));
        const QString figure = count > 0 ? fixed(mean, mean < 10.0 ? 2 : 1) : "–";
        painter.setPen(palette().color(QPalette::Text));
        painter.drawText(cell, Qt::AlignRight | Qt::AlignVCenter, figure);
        const QRectF label = cell.adjusted(13, 0, -fontMetrics().horizontalAdvance(figure) - 2, 0);
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(label, Qt::AlignVCenter,
                         fontMetrics().elidedText(stages_[stage].name, Qt::ElideRight, qRound(label.width())));
    }
}

} // namespace tumble::editor
