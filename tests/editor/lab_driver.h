#pragma once

#include "tests/editor/driver.h"

namespace tumble::editor {

class Chart;

/// A user's hands on the timeline, the plots and the sweep dialog.
class LabDriver : public Driver {
public:
    using Driver::Driver;

    void rightClickOn(Vec3 point);
    /// On a field or figure of the Inspector or the World dock.
    void rightClick(const QString& name) const;
    /// Goes through the open menu's submenus to the entry of that name, and clicks it.
    void chooseFromMenu(const QString& name) const;

    /// Plays as fast as it can, and is then paused at that time or a little later.
    void playUntil(double seconds);
    double time() const;
    void clickTimeline(double seconds, bool onMarkers = false) const;
    /// With Shift.
    void markOnTimeline(double from, double to) const;

    Chart& chart(const QString& name = "plotChart") const;
    void markOnPlot(double from, double to) const;
    /// The number in a column of the Plots dock's table; NaN if there is none.
    double figure(int curve, const QString& column) const;

    /// Replaces a field's text, and does not press Enter.
    void fill(const QString& name, const QString& text) const;
    /// Presses Run, and waits for the end.
    void runSweep() const;
    /// The numbers of the results' table, row by row.
    std::vector<std::vector<double>> sweepRows() const;
    void clickSweepRow(int row) const;
    QString text(const QString& label) const;
};

} // namespace tumble::editor
