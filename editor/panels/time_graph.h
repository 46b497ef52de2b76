#pragma once

#include <QWidget>

#include <deque>

namespace tumble::editor {

/// The latest times of the stages of some repeated work, stacked, with a legend that gives the means.
class TimeGraph : public QWidget {
public:
    struct Stage {
        const char* name;
        QRgb color;
    };
    using Sample = std::vector<float>; // ms, for each stage

    /// It shows the placeholder while it is empty.
    TimeGraph(std::vector<Stage> stages, QString placeholder, bool withLegend = true);

    void add(Sample sample);
    void clear() { samples_.clear(); }
    const std::deque<Sample>& samples() const { return samples_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void paintPlot(QPainter& painter, const QRectF& area) const;
    void paintLegend(QPainter& painter, const QRectF& area) const;

    std::vector<Stage> stages_;
    QString placeholder_;
    std::size_t legendRows_;
    std::deque<Sample> samples_;
};

} // namespace tumble::editor
