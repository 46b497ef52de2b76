#pragma once

#include "core/base/result.h"
#include "core/engine/measure/analysis.h"

#include <QWidget>

class QCPAxisRect;
class QCustomPlot;

namespace tumble::editor {

/// Curves in panes that share their x axis, or a heat map. The wheel zooms, the right button pans, a double click fits,
/// and a drag with Shift marks a range.
class Chart : public QWidget {
    Q_OBJECT

public:
    struct Line {
        enum class Style : std::uint8_t { Solid, Dashed, Dotted, Points };

        QString name{}; // for the legend of an export; empty: left out of it
        QColor color{};
        std::vector<engine::Sample> samples{}; // NaN leaves a gap
        int pane = 0;
        Style style = Style::Solid;
        bool setsScale = true;
        std::size_t jolt = 0; // so many first samples may leave the pane
    };

    struct Span {
        double low = 0.0;
        double high = 1.0;
    };

    struct Map {
        std::array<QString, 3> captions; // x, y and colour
        std::array<Span, 2> centers;     // of the first and the last cell
        std::array<int, 2> counts{};
        std::vector<double> cells; // y runs fastest; NaN stays empty
    };

    /// What is pointed out. It is left out of exports.
    struct Pointing {
        std::optional<double> x{};
        std::vector<std::pair<int, engine::Sample>> dots{}; // by pane
    };

    Chart();

    /// A pane for each y caption.
    void showLines(const QString& xCaption, const QStringList& yCaptions, const std::vector<Line>& lines,
                   const Pointing& pointing);
    void showMap(const Map& map, const Pointing& pointing);

    /// Goes back to showing all of the data, as it grows, with no range marked.
    void fit();
    /// The same, but it keeps the marked range.
    void unzoom() { view_.reset(); }
    Span view() const;
    const std::optional<Span>& zoomed() const { return view_; }
    const std::optional<Span>& marked() const { return marked_; }
    /// In the first pane.
    QPoint pixelOf(engine::Sample sample) const;

    /// On white, as a PDF file if it has that suffix and else as PNG.
    Status save(const QString& file);

    static QColor colorOf(std::size_t index);

signals:
    /// By a click or a drag.
    void pointedAt(double x, double y, int pane);
    /// The view or the marked range has, by the user's hand.
    void rangeChanged();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void arrange(int panes, bool withScale);
    void finish(const Pointing& pointing);
    void paintWith(const QColor& ground, const QColor& ink);
    void drag(const QMouseEvent& event);
    void setView(Span span);

    QCustomPlot* plot_;
    std::vector<QCPAxisRect*> panes_;
    bool isMap_ = false;
    std::optional<Span> view_; // none: all of the data
    std::optional<Span> marked_;
    double pressedAt_ = 0.0;
};

} // namespace tumble::editor
