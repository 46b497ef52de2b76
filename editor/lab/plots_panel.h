#pragma once

#include "editor/document/workspace.h"
#include "editor/lab/chart.h"

#include <QIcon>

class QComboBox;
class QLabel;
class QLineEdit;
class QTreeWidget;

namespace tumble::editor {

/// The curves that the scene's probes ask for, with a pane for each unit, and a table of their figures.
class PlotsPanel : public QWidget {
    Q_OBJECT

public:
    explicit PlotsPanel(Workspace& workspace);

signals:
    /// The scene asks for a curve that it did not before.
    void curveAdded();

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Curve {
        std::string path;
        QString title;
        QString unit;
        std::size_t color = 0;

        bool operator==(const Curve&) const = default;
    };

    QLayout* makeBar();
    void makeTable();
    QIcon swatch(const QColor& color);
    void listCurves(bool newScene);
    void refresh();
    /// The marked range, or else the one that is zoomed to.
    std::optional<Chart::Span> figuresSpan() const;
    void showFigures(std::size_t curve, std::span<const engine::Sample> samples, std::span<const double> durations,
                     std::optional<std::int64_t> step);
    std::optional<Chart::Line> formulaLine(const std::vector<Chart::Line>& lines);
    void goTo(engine::Sample point, int pane);
    /// The curve that is the x axis; null for the time.
    const Curve* across() const;
    QStringList paneUnits() const;

    Workspace& workspace_;
    std::vector<Curve> curves_;
    std::weak_ptr<const scene::Scene> runShown_; // the scene that the run began with
    std::map<QRgb, QIcon> swatches_;             // Qt 6.4 keeps a key for every new picture that it has scaled
    Chart* chart_ = new Chart;
    QComboBox* across_;
    QLineEdit* formula_;
    QLabel* note_;
    QTreeWidget* table_;
    QWidget* export_ = nullptr;
};

} // namespace tumble::editor
