#pragma once

#include "editor/dialogs/background.h"
#include "editor/lab/sweep_form.h"

#include <QDialog>
#include <QTimer>

class QLabel;
class QProgressBar;
class QTreeWidget;

namespace tumble::editor {

class Chart;

/// Runs a sweep of the scene in the background, and shows its results. It stays open beside the window, where a click
/// on a result plays that run.
class SweepDialog : public QDialog {
    Q_OBJECT

public:
    SweepDialog(QWidget* window, Workspace& workspace);
    ~SweepDialog() override;

    SweepForm& form() { return *form_; }
    /// Also cancels the sweep.
    void reject() override;

private:
    /// What the sweep's threads and the dialog share.
    struct Shared {
        std::mutex mutex;
        std::vector<engine::Trial> finished; // since the dialog last looked
        std::atomic<bool> cancelled{false};
    };

    void start();
    void poll();
    void finish(const Result<engine::SweepResult>& result);
    void say(const QString& text, bool isFault);
    void showTable();
    void showChart();
    void chooseNearest(double x, double y);
    void openRun(std::size_t trial);

    Workspace& workspace_;
    SweepForm* form_;
    Chart* chart_;
    QTreeWidget* table_;
    QProgressBar* progress_;
    QLabel* note_;
    QPushButton* run_;
    QPushButton* export_;
    QTimer pace_;

    std::shared_ptr<Shared> shared_;
    std::optional<Background<Result<engine::SweepResult>>> task_;
    engine::Sweep sweep_;
    std::vector<engine::Trial> trials_; // in order of their values
    std::optional<std::size_t> chosen_;
    QStringList captions_; // of the axes, then of the measure
};

} // namespace tumble::editor
