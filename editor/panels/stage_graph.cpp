#include "editor/panels/stage_graph.h"

#include "editor/document/text.h"

#include <QPainter>
#include <QPainterPath>

#include <numeric>

namespace tumble::editor {
namespace {

constexpr std::size_t kHistory = 120; // steps
constexpr std::size_t kAveraged = 30; // steps
constexpr int kLegendRows = 4;
constexpr int kPlotHeight = 56;
constexpr int kGap = 6;

struct Stage {
    const char* name;
    QRgb color;
};

constexpr std::array<Stage, StageGraph::kStages> kLooks{{
    {"Broad phase", 0x4c9aff},
    {"Narrow phase", 0x3fcfb4},
    {"Islands", 0xe8d45c},
    {"Solver", 0xf28c48},
    {"Sweeps", 0xe8639a},
    {"Cloth, rope", 0x8fce5a},
    {"Snapshot", 0xa98bf5},
}};

float sumOfFirst(const StageGraph::Sample& sample, std::size_t count)
{
    return std::accumulate(sample.begin(), sample.begin() + count, 0.0f);
}

/// A round number of milliseconds above all but the odd spike.
double scaleFor(const std::deque<StageGraph::Sample>& samples)
{
    std::vector<float> totals;
    totals.reserve(samples.size());
    for (const StageGraph::Sample& sample : samples) {
        totals.push_back(sumOfFirst(sample, StageGraph::kStages));
    }
    std::sort(totals.begin(), totals.end());
    const double wanted = std::max(1.2 * totals[totals.size() * 9 / 10], 0.1);
    const double decade = std::pow(10.0, std::floor(std::log10(wanted)));
    const std::array factors{1.0, 2.0, 3.0, 5.0, 10.0};
    return decade * *std::lower_bound(factors.begin(), factors.end() - 1, wanted / decade);
}

} // namespace

StageGraph::StageGraph(QWidget* parent) : QWidget(parent)
{
    setObjectName("stageGraph");
    setAccessibleName("Time of each stage");
    setToolTip("Where the time of the latest steps went, in milliseconds. The newest step is on the right.");
    setFixedHeight(kPlotHeight + kGap + kLegendRows * (fontMetrics().height() + 2));
}

void StageGraph::record(const engine::SimFramePtr& frame)
{
    const std::int64_t steps = frame ? frame->steps : 0;
    const std::int64_t before = std::exchange(steps_, steps);
    if (steps < before) {
        samples_.clear();
    }
    if (steps != before && steps > 0) {
        const physics::StageTimes& t = frame->stages;
        samples_.push_back(
            {t.broadPhase, t.narrowPhase, t.islands, t.solver, t.sweeps, frame->softMs, frame->snapshotMs});
    }
    if (samples_.size() > kHistory) {
        samples_.pop_front();
    }
}

void StageGraph::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintLegend(painter, QRectF(rect()).adjusted(0, kPlotHeight + kGap, 0, 0));
    paintPlot(painter, QRectF(0, 0, width(), kPlotHeight));
}

void StageGraph::paintPlot(QPainter& painter, const QRectF& area) const
{
    QPainterPath frame;
    frame.addRoundedRect(area, 4, 4);
    painter.fillPath(frame, palette().color(QPalette::Base).darker(112));
    painter.setPen(palette().color(QPalette::PlaceholderText));
    if (samples_.empty()) {
        painter.drawText(area, Qt::AlignCenter, "Play to see where the time goes");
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
    for (std::size_t stage = kStages; stage-- > 0;) {
        double x = area.right() - pitch * static_cast<double>(samples_.size() - 1);
        QPolygonF outline{QPointF(x, area.bottom())};
        for (const Sample& sample : samples_) {
            const double share = std::min(sumOfFirst(sample, stage + 1) / scale, 1.0);
            outline << QPointF(x, area.bottom() - share * (area.bottom() - top));
            x += pitch;
        }
        outline << QPointF(x, outline.back().y()) << QPointF(x, area.bottom());
        painter.setBrush(QColor(kLooks[stage].color));
        painter.drawPolygon(outline);
    }
}

void StageGraph::paintLegend(QPainter& painter, const QRectF& area) const
{
    const std::size_t count = std::min(samples_.size(), kAveraged);
    const QSizeF size(0.5 * area.width() - kGap, area.height() / kLegendRows);
    for (std::size_t stage = 0; stage < kStages; ++stage) {
        const double left = stage < kLegendRows ? area.left() : area.right() - size.width();
        const QRectF cell(QPointF(left, area.top() + size.height() * static_cast<double>(stage % kLegendRows)), size);
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(kLooks[stage].color));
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
                         fontMetrics().elidedText(kLooks[stage].name, Qt::ElideRight, qRound(label.width())));
    }
}

} // namespace tumble::editor
