#include "editor/panels/scene_panel.h"

#include <QHeaderView>
#include <QScopedValueRollback>

namespace tumble::editor {

ScenePanel::ScenePanel(Workspace& workspace) : workspace_(workspace), model_(new SceneModel(workspace, this))
{
    setModel(model_);
    setUniformRowHeights(true);
    setIndentation(12);
    setSelectionMode(ExtendedSelection);
    setExpandsOnDoubleClick(false);
    setTextElideMode(Qt::ElideMiddle);
    setHorizontalScrollMode(ScrollPerPixel);
    header()->setMinimumSectionSize(110);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(SceneModel::Name, QHeaderView::Stretch);
    for (const int column : {SceneModel::Position, SceneModel::Velocity}) {
        setColumnWidth(column, fontMetrics().horizontalAdvance("-0.00, -0.00, -0.00") + 10);
    }

    connect(&workspace, &Workspace::replaced, this, [this] {
        constexpr std::size_t kMostUnfolded = 60;
        model_->reload();
        if (workspace_.scene().size() <= kMostUnfolded) {
            expandAll();
        }
    });
    connect(&workspace, &Workspace::edited, this, [this](const scene::ChangeSet& changes) {
        const QScopedValueRollback guard(following_, true);
        model_->follow(changes);
        showSelection();
    });
    connect(&workspace, &Workspace::selectionChanged, this, [this] {
        if (!following_) {
            showSelection();
            scrollTo(model_->indexOf(workspace_.selection().empty() ? "" : workspace_.selection().back()));
        }
    });
    // Only the rows in sight are asked for their figures.
    connect(&workspace, &Workspace::figuresChanged, viewport(), qOverload<>(&QWidget::update));
}

void ScenePanel::showSelection()
{
    const QScopedValueRollback guard(following_, true);
    std::vector<QModelIndex> indexes;
    for (const std::string& id : workspace_.selection()) {
        indexes.push_back(model_->indexOf(id));
    }
    // Neighbouring rows share a range: the cost of a selection grows with the square of their number.
    std::sort(indexes.begin(), indexes.end(), [](const QModelIndex& a, const QModelIndex& b) {
        return std::pair(a.parent(), a.row()) < std::pair(b.parent(), b.row());
    });
    QItemSelection rows;
    for (std::size_t first = 0, last = 0; last < indexes.size(); ++last) {
        if (last + 1 == indexes.size() || indexes[last + 1] != indexes[last].siblingAtRow(indexes[last].row() + 1)) {
            rows.select(indexes[std::exchange(first, last + 1)], indexes[last]);
        }
    }
    selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

void ScenePanel::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected)
{
    QTreeView::selectionChanged(selected, deselected);
    if (following_) {
        return;
    }
    const QScopedValueRollback guard(following_, true);
    std::vector<std::string> ids;
    for (const QModelIndex& row : selectionModel()->selectedRows()) {
        ids.push_back(model_->idAt(row));
    }
    workspace_.select(std::move(ids));
}

} // namespace tumble::editor
