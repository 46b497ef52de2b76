#pragma once

#include "core/engine/sim_frame.h"

#include <QWidget>

#include <deque>

namespace tumble::editor {

/// The time that each stage took in the latest steps, stacked, with a legend that gives the means.
class StageGraph : public QWidget {
public:
    static constexpr std::size_t kStages = 7;
    using Sample = std::array<float, kStages>; // ms

    explicit StageGraph(QWidget* parent = nullptr);

    /// Takes a frame once, however often it is given. No frame, or one of another run, empties the graph.
    void record(const engine::SimFramePtr& frame);
    const std::deque<Sample>& samples() const { return samples_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void paintPlot(QPainter& painter, const QRectF& area) const;
    void paintLegend(QPainter& painter, const QRectF& area) const;

    std::deque<Sample> samples_;
    std::int64_t steps_ = 0;
};

} // namespace tumble::editor
