#pragma once

#include "editor/panels/scene_model.h"

#include <QTreeView>

class QLineEdit;

namespace tumble::editor {

/// The hierarchy, under a search field. Its selection is the workspace's, and its actions are its context menu.
class ScenePanel : public QTreeView {
    Q_OBJECT

public:
    explicit ScenePanel(Workspace& workspace);

    /// The search field and the tree, for a dock to own.
    QWidget* page() const { return parentWidget(); }
    void startSearch();
    bool isSearching() const;
    /// With `editableOnly`, none that is hidden or locked.
    void selectMatches(bool editableOnly);
    /// Of the object that was selected last.
    void startRenaming();

protected:
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void addSearchField();
    void fitNames();
    void showRows();
    void showSelection();
    void revealSelection();
    /// Toggles the mark under the pointer, if there is one.
    bool pressMark(const QMouseEvent& event);

    Workspace& workspace_;
    SceneModel* model_;
    QLineEdit* search_ = nullptr;
    int namesNeed_ = 0;      // pixels, for the longest that has been in sight since the rows changed
    bool following_ = false; // the rows are catching up with the workspace, so their selection says nothing
    bool onMark_ = false;    // where the last press was
};

} // namespace tumble::editor
