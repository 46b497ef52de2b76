#include "editor/lab/chart.h"
#include "editor/lab/strokes.h"
#include "tests/editor/driver.h"

#include <qcustomplot.h>

#include <random>

namespace tumble::editor {

class ChartTest : public QObject {
    Q_OBJECT

    static double lengthOf(const std::vector<Stroke>& strokes)
    {
        double length = 0.0;
        for (const Stroke& stroke : strokes) {
            for (qsizetype i = 1; i < stroke.points.size(); ++i) {
                length += QLineF(stroke.points[i - 1], stroke.points[i]).length();
            }
        }
        return length;
    }

private slots:
    void onlyWhatShowsOfALineIsPainted()
    {
        const QRect area(10, 20, 400, 300);
        for (const double far : {1e3, 1e9, 1e300, std::numeric_limits<double>::infinity()}) {
            const std::vector<QPointF> across{{50.0, -far}, {50.0, far}, {90.0, far}, {90.0, -far}};
            const std::vector<Stroke> strokes = strokesOf(across, area);
            QCOMPARE(strokes.size(), 2U);
            VERIFY_NEAR(lengthOf(strokes), 600.0, 0.01);
            VERIFY_NEAR(strokes[1].start, 300.0, 0.01);
        }
        // The area's diagonal, of a triangle of 3, 4 and 5.
        VERIFY_NEAR(lengthOf(strokesOf(std::vector<QPointF>{{-3990, -2980}, {4010, 3020}}, area)), 500.0, 1e-6);
        const std::vector<QPointF> broken{{20, 30}, {50, 30}, {60, std::nan("")}, {70, 30}, {70, 70}};
        VERIFY_NEAR(lengthOf(strokesOf(broken, area)), 70.0, 1e-9);
    }

    void aLongScribbleCostsLittleAndKeepsItsSpike()
    {
        std::minstd_rand random(1);
        std::vector<QPointF> line(100'000);
        std::ranges::generate(line, [&] { return QPointF(random() % 4000 / 100.0, 50.0 + random() % 4000 / 100.0); });
        const QPointF spike = line[90'000] = {20.0, 5.0};
        const std::vector<Stroke> strokes = strokesOf(line, {0, 0, 100, 100});
        // Two points at random in a square are 0.52 of its side apart.
        QVERIFY(lengthOf(strokes) < 0.02 * 100'000 * 0.52 * 40.0);
        QVERIFY(std::ranges::any_of(strokes, [&](const Stroke& stroke) { return stroke.points.contains(spike); }));
    }

    void aFormulaFarOutOfScaleShowsWhereItCrossesThePane()
    {
        Chart chart;
        chart.resize(900, 300);
        chart.show();
        Chart::Line formula{.color = Qt::red, .style = Chart::Line::Style::Dotted, .setsScale = false};
        for (int x = 0; x <= 10; ++x) {
            formula.samples.push_back({1.0 * x, x % 2 == 0 ? 1e9 : -1e9});
        }
        chart.showLines("x", {"m"}, {{.color = Qt::blue, .samples = {{0.0, 0.0}, {10.0, 1.0}}}, formula}, {});
        chart.findChild<QCustomPlot*>()->replot();
        const QImage picture = chart.grab().toImage();
        const auto redShareAt = [&](double x) {
            const QPoint top = chart.pixelOf({x, 1.0});
            const int height = chart.pixelOf({x, 0.0}).y() - top.y();
            int red = 0;
            for (int y = top.y(); y < top.y() + height; ++y) {
                const QColor color = picture.pixelColor(top.x(), y);
                red += color.red() > color.green() + 60 ? 1 : 0;
            }
            return 1.0 * red / height;
        };
        for (int x = 1; x < 10; ++x) {
            QCOMPARE(redShareAt(x), 0.0);
            VERIFY_NEAR(redShareAt(x + 0.5), 0.65, 0.25); // dots, neither none nor a solid line
        }
    }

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
