#pragma once

#include <QPolygonF>

#include <span>
#include <vector>

namespace tumble::editor {

/// A piece of a line, short enough to paint quickly: Qt's time grows with the square of a path's crossings.
struct Stroke {
    QPolygonF points;
    double start = 0.0; // how much of the line came before it, for dashes to carry on from
};

/// What shows of a line within `area`, all in pixels. NaN leaves a gap. However long the line, and however far it
/// strays, the area limits the work: a long line loses the pieces that only go over its own ink.
std::vector<Stroke> strokesOf(std::span<const QPointF> line, const QRect& area);

} // namespace tumble::editor
