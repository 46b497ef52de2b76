#pragma once

#include "editor/document/workspace.h"

#include <QWidget>

class QLabel;
class QTableView;

namespace tumble::editor {

/// The run's contact points, sorted by any column. Frames list them only while this can be seen.
class ContactTable : public QWidget {
    Q_OBJECT

public:
    enum Column : std::uint8_t { First, Second, Point, Normal, Depth, Impulse, ColumnCount };

    explicit ContactTable(Workspace& workspace);

signals:
    /// The two objects of a row have just been selected.
    void pairChosen();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    class Model;

    void refresh();
    void choose(const QModelIndex& index);

    Workspace& workspace_;
    Model* model_;
    QTableView* table_;
    QLabel* note_;
};

} // namespace tumble::editor
