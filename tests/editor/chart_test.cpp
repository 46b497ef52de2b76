#include "editor/lab/chart.h"
#include "tests/editor/driver.h"

#include <qcustomplot.h>

namespace tumble::editor {

class ChartTest : public QObject {
    Q_OBJECT

private slots:
    void panesAreEquallyTallAndTheirNumbersNeverOverlap()
    {
        Chart chart;
        chart.show();
        auto* plot = chart.findChild<QCustomPlot*>();
        for (const int height : {600, 80, 200, 110}) {
            chart.resize(500, height);
            QCoreApplication::processEvents();
            QStringList captions;
            std::vector<Chart::Line> lines;
            for (const double top : {2.1, 125'000.0, 0.0037, 68.0}) {
                lines.push_back({.samples = {{0.0, 0.0}, {1.0, top}}, .pane = static_cast<int>(lines.size())});
                chart.showLines("Time (s)", captions << "m", lines, {});
                plot->replot();
                for (const QCPAxisRect* pane : plot->axisRects()) {
                    VERIFY_NEAR(pane->height(), plot->axisRect()->height(), 1.0);
                    const QCPAxis& axis = *pane->axis(QCPAxis::atLeft);
                    const QVector<double> ticks = axis.tickVector();
                    QVERIFY(ticks.size() >= (height == 600 ? 2 : 1));
                    for (qsizetype i = 1; i < ticks.size(); ++i) {
                        const double gap = axis.coordToPixel(ticks[i - 1]) - axis.coordToPixel(ticks[i]);
                        QVERIFY(gap >= QFontMetrics(axis.tickLabelFont()).ascent());
                    }
                }
            }
        }
    }
};

TUMBLE_TEST(ChartTest)

} // namespace tumble::editor

#include "chart_test.moc"
