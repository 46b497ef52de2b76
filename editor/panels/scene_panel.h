#pragma once

#include "editor/panels/scene_model.h"

#include <QTreeView>

namespace tumble::editor {

/// The hierarchy. Its selection is the workspace's.
class ScenePanel : public QTreeView {
    Q_OBJECT

public:
    explicit ScenePanel(Workspace& workspace);

protected:
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

private:
    void showSelection();

    Workspace& workspace_;
    SceneModel* model_;
    bool following_ = false; // the rows are catching up with the workspace, so their selection says nothing
};

} // namespace tumble::editor
