#include "editor/lab/time_ruler.h"

#include "editor/document/text.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace tumble::editor {
namespace {

using engine::Marker;

constexpr double kMargin = 10.0;
constexpr double kMarkerY = 7.0;
constexpr double kBarTop = 15.0;
constexpr double kBarHeight = 9.0;
constexpr double kReach = 6.0; // pixels from a marker

/// The least of 1, 2 and 5 times a power of ten that is no less.
double roundUp(double value)
{
    const double power = std::pow(10.0, std::floor(std::log10(value)));
    return power * (value <= power ? 1.0 : value <= 2.0 * power ? 2.0 : value <= 5.0 * power ? 5.0 : 10.0);
}

/// Null while nothing runs, although the workspace then still has the last run.
engine::HistoryPtr presentHistory(const Workspace& workspace)
{
    return workspace.moment().frame ? workspace.recorded() : nullptr;
}

/// Shapes differ as well as colours.
void paintMarker(QPainter& painter, Marker::Kind kind, QPointF at)
{
    constexpr std::array<QRgb, 4> kColors{0x4c9aff, 0x45b974, 0xe5534b, 0xe0a826};
    const QColor color = kColors.at(static_cast<std::size_t>(kind));
    painter.setPen(kind == Marker::Kind::Break ? QPen(color, 2.4, Qt::SolidLine, Qt::RoundCap) : Qt::NoPen);
    painter.setBrush(color);
    switch (kind) {
    case Marker::Kind::Edit: painter.drawPolygon(QPolygonF({{0, -5}, {5, 0}, {0, 5}, {-5, 0}}).translated(at)); break;
    case Marker::Kind::Hand: painter.drawEllipse(at, 4.0, 4.0); break;
    case Marker::Kind::Break:
        painter.drawLine(QLineF(-3.5, -3.5, 3.5, 3.5).translated(at));
        painter.drawLine(QLineF(-3.5, 3.5, 3.5, -3.5).translated(at));
        break;
    case Marker::Kind::Warning: painter.drawPolygon(QPolygonF({{0, -5}, {5, 4}, {-5, 4}}).translated(at)); break;
    }
}

} // namespace

TimeRuler::TimeRuler(Workspace& workspace) : workspace_(workspace)
{
    setObjectName("timeRuler");
    setAccessibleName(tr("Timeline"));
    setFixedHeight(44);
    setMinimumWidth(100);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(&workspace, &Workspace::figuresChanged, this, qOverload<>(&QWidget::update));
    connect(&workspace, &Workspace::pictureChanged, this, [this] {
        if (workspace_.runState() == engine::RunState::Paused) {
            update();
        }
    });
}

double TimeRuler::span() const
{
    const engine::HistoryPtr history = presentHistory(workspace_);
    const double ghost = history && history->ghost ? history->ghost->ticks.back().time : 0.0;
    return roundUp(std::max({5.0, ghost, history ? history->recording.ticks.back().time : 0.0}));
}

double TimeRuler::xOf(double time) const
{
    return kMargin + (width() - 2.0 * kMargin) * time / span();
}

std::int64_t TimeRuler::stepAt(const engine::Recording& recording, double x) const
{
    return recording.stepNear((x - kMargin) / (width() - 2.0 * kMargin) * span());
}

std::vector<Marker> TimeRuler::markersNear(const engine::Recording& recording, QPointF point) const
{
    const std::int64_t first = stepAt(recording, point.x() - kReach);
    const std::int64_t last = stepAt(recording, point.x() + kReach);
    const auto away = [&](const Marker& marker) { return std::abs(xOf(recording.timeAt(marker.step)) - point.x()); };
    std::vector<Marker> near;
    std::ranges::copy_if(recording.markers, std::back_inserter(near), [&](const Marker& marker) {
        return point.y() < kBarTop && marker.step >= first && marker.step <= last && away(marker) <= kReach;
    });
    std::ranges::stable_sort(near, {}, away);
    return near;
}

bool TimeRuler::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    constexpr qsizetype kMostLines = 12;
    const auto& help = *static_cast<QHelpEvent*>(event);
    QStringList lines;
    if (const engine::HistoryPtr history = presentHistory(workspace_)) {
        for (const Marker& marker : markersNear(history->recording, help.pos())) {
            lines << fixed(history->recording.timeAt(marker.step), 3) + " s: " + toQt(marker.text).toHtmlEscaped();
        }
    }
    QToolTip::showText(help.globalPos(),
                       lines.empty() ? tr("Drag to go back in time. Drag with Shift to mark a loop.")
                                     : "<p style='white-space: pre'>" + lines.mid(0, kMostLines).join("<br>") + "</p>",
                       this);
    return true;
}

void TimeRuler::mousePressEvent(QMouseEvent* event)
{
    const engine::HistoryPtr history = presentHistory(workspace_);
    loopStart_.reset();
    if (!history || event->button() != Qt::LeftButton) {
        return;
    }
    const std::int64_t step = stepAt(history->recording, event->position().x());
    if (event->modifiers().testFlag(Qt::ShiftModifier)) {
        loopStart_ = step;
        mouseMoveEvent(event);
    } else {
        const std::vector<Marker> near = markersNear(history->recording, event->position());
        workspace_.seek(near.empty() ? step : near.front().step);
    }
}

void TimeRuler::mouseMoveEvent(QMouseEvent* event)
{
    const engine::HistoryPtr history = workspace_.recorded();
    if (!history || event->buttons() != Qt::LeftButton) {
        return;
    }
    const std::int64_t step = stepAt(history->recording, event->position().x());
    if (loopStart_) {
        workspace_.simulation().setLoop(engine::StepRange{std::min(step, *loopStart_), std::max(step, *loopStart_)});
        emit loopChanged();
    } else {
        workspace_.seek(step);
    }
    update();
}

void TimeRuler::wheelEvent(QWheelEvent* event)
{
    if (const int turn = event->angleDelta().y(); turn != 0) {
        workspace_.seek(workspace_.simulation().position() + (turn > 0 ? -1 : 1));
    }
}

void TimeRuler::paintScale(QPainter& painter) const
{
    const double interval = roundUp(span() * 55.0 / width());
    QFont small = font();
    small.setPixelSize(11);
    painter.setFont(small);
    painter.setPen(palette().color(QPalette::PlaceholderText));
    for (int i = 0; i * interval <= 1.001 * span(); ++i) {
        const double x = std::floor(xOf(i * interval)) + 0.5;
        const QString text = QString::number(i * interval) + " s";
        const double room = QFontMetricsF(small).horizontalAdvance(text);
        painter.drawLine(QLineF(x, kBarTop + kBarHeight + 1.0, x, kBarTop + kBarHeight + 4.0));
        painter.drawText(QPointF(std::clamp(x - 0.5 * room, 0.0, width() - room), height() - 4.0), text);
    }
}

void TimeRuler::paintRecording(QPainter& painter, const engine::History& history) const
{
    const engine::Recording& recording = history.recording;
    const double perSecond = xOf(1.0) - kMargin;
    const auto xOfStep = [&](std::int64_t step) { return kMargin + perSecond * recording.timeAt(step); };
    const double now = xOfStep(workspace_.simulation().position());
    const double middle = kBarTop + 0.5 * kBarHeight;
    QColor accent = palette().color(QPalette::Link);
    if (history.ghost) {
        painter.setPen(QPen(palette().color(QPalette::PlaceholderText), 1.5, Qt::DashLine));
        painter.drawLine(QLineF(xOfStep(history.branchStep), middle, xOf(history.ghost->ticks.back().time), middle));
    }
    painter.setPen(Qt::NoPen);
    for (const auto& [end, alpha] : {std::pair{xOfStep(recording.lastStep()), 90}, std::pair{now, 255}}) {
        accent.setAlpha(alpha);
        painter.setBrush(accent);
        painter.drawRoundedRect(QRectF(kMargin, kBarTop, end - kMargin, kBarHeight), 3.0, 3.0);
    }
    if (const std::optional<engine::StepRange> loop = workspace_.simulation().loopRange()) {
        painter.setPen(QPen(QColor(0xee8a26), 1.5));
        painter.setBrush(QColor(0xee, 0x8a, 0x26, 50));
        painter.drawRoundedRect(QRectF(QPointF(xOfStep(loop->first), kBarTop - 2.5),
                                       QPointF(xOfStep(loop->last), kBarTop + kBarHeight + 2.5)),
                                2.0, 2.0);
    }
    std::array<double, 4> lastDrawn{-10.0, -10.0, -10.0, -10.0}; // by kind
    for (const Marker& marker : recording.markers) {
        const double x = xOfStep(marker.step);
        if (double& last = lastDrawn.at(static_cast<std::size_t>(marker.kind)); x - last > 2.0) {
            paintMarker(painter, marker.kind, {last = x, kMarkerY});
        }
    }
    painter.setPen(QPen(palette().color(QPalette::Window), 1.5));
    painter.setBrush(palette().color(QPalette::Text));
    painter.drawRoundedRect(QRectF(now - 3.5, kBarTop - 4.0, 7.0, kBarHeight + 8.0), 3.0, 3.0);
}

void TimeRuler::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette().color(QPalette::Button));
    painter.drawRoundedRect(QRectF(kMargin, kBarTop, width() - 2.0 * kMargin, kBarHeight), 3.0, 3.0);
    paintScale(painter);
    if (const engine::HistoryPtr history = presentHistory(workspace_)) {
        paintRecording(painter, *history);
    }
}

} // namespace tumble::editor
