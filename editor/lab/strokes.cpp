#include "editor/lab/strokes.h"

#include <QLineF>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>

namespace tumble::editor {
namespace {

constexpr double kLeastStep = 0.25;
constexpr double kWholeLength = 10'000.0; // up to which no piece is left out
constexpr qsizetype kMostPoints = 12;     // of a stroke

/// Near enough for a cut to be exact, and too far for the change of direction to show.
QPointF withinReach(QPointF point)
{
    constexpr double kFarthest = 1e12;
    return {std::clamp(point.x(), -kFarthest, kFarthest), std::clamp(point.y(), -kFarthest, kFarthest)};
}

/// By Liang and Barsky's method.
std::optional<QLineF> partWithin(const QLineF& piece, const QRectF& area)
{
    double enters = 0.0;
    double leaves = 1.0;
    const auto narrow = [&](double from, double run, double low, double high) {
        if (run != 0.0) {
            enters = std::max(enters, ((run > 0.0 ? low : high) - from) / run);
            leaves = std::min(leaves, ((run > 0.0 ? high : low) - from) / run);
        }
        return run != 0.0 || (from >= low && from <= high);
    };
    const bool meets = narrow(piece.x1(), piece.dx(), area.left(), area.right()) &&
                       narrow(piece.y1(), piece.dy(), area.top(), area.bottom()) && enters < leaves;
    return meets ? std::optional(QLineF(piece.pointAt(enters), piece.pointAt(leaves))) : std::nullopt;
}

/// The pixels that a line has gone through.
class Ink {
public:
    explicit Ink(const QRect& area) : area_(area), pixels_(static_cast<std::size_t>(area.width()) * area.height()) {}

    /// Says whether any of them is new.
    bool add(const QLineF& piece)
    {
        const int steps = 1 + static_cast<int>(std::max(std::abs(piece.dx()), std::abs(piece.dy())));
        const QPointF step = (piece.p2() - piece.p1()) / steps;
        QPointF at = piece.p1() - area_.topLeft();
        bool isNew = false;
        for (int i = 0; i <= steps; ++i, at += step) {
            const std::size_t column = std::clamp(static_cast<int>(at.x()), 0, area_.width() - 1);
            const std::size_t row = std::clamp(static_cast<int>(at.y()), 0, area_.height() - 1);
            isNew |= std::exchange(pixels_[row * area_.width() + column], 1) == 0;
        }
        return isNew;
    }

private:
    QRect area_;
    std::vector<std::uint8_t> pixels_;
};

} // namespace

std::vector<Stroke> strokesOf(std::span<const QPointF> line, const QRect& area)
{
    std::vector<Stroke> strokes;
    if (line.empty() || area.isEmpty()) {
        return strokes;
    }
    Ink ink(area);
    double length = 0.0;
    QPointF from = withinReach(line.front());
    for (const QPointF& point : line.subspan(1)) {
        const QLineF piece(from, withinReach(point));
        const double step = std::abs(piece.dx()) + std::abs(piece.dy());
        if (step < kLeastStep) {
            continue;
        }
        from = piece.p2();
        const std::optional<QLineF> seen = std::isnan(step) ? std::nullopt : partWithin(piece, area);
        if (!seen) {
            continue;
        }
        if (ink.add(*seen) || length < kWholeLength) {
            if (strokes.empty() || strokes.back().points.size() == kMostPoints ||
                strokes.back().points.back() != seen->p1()) {
                strokes.push_back({QPolygonF() << seen->p1(), length});
            }
            strokes.back().points << seen->p2();
        }
        length += seen->length();
    }
    return strokes;
}

} // namespace tumble::editor
