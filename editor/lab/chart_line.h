#pragma once

#include "editor/lab/chart.h"

#include <qcustomplot.h>

namespace tumble::editor {

/// Paints a line of a chart. QCustomPlot's own graphs work out every dash, seen or not, which can take minutes.
class ChartLine : public QCPAbstractPlottable {
public:
    /// The axes' plot owns it.
    ChartLine(const Chart::Line& line, QCPAxis* x, QCPAxis* y);

    // The chart does its own picking and scaling.
    double selectTest(const QPointF& at, bool onlySelectable, QVariant* details) const override;
    QCPRange getKeyRange(bool& found, QCP::SignDomain signs) const override;
    QCPRange getValueRange(bool& found, QCP::SignDomain signs, const QCPRange& keys) const override;

protected:
    void draw(QCPPainter* painter) override;
    void drawLegendIcon(QCPPainter* painter, const QRectF& place) const override;

private:
    std::vector<engine::Sample> samples_;
    bool marksSamples_;
};

} // namespace tumble::editor
