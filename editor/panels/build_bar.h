#pragma once

#include "editor/panels/actions.h"
#include "editor/viewport/viewport.h"

#include <QToolBar>

class QMenu;

namespace tumble::editor {

/// Everything that can be added, and the mouse tools: those that build are on this bar, the others beside the viewport.
class BuildBar : public QToolBar {
    Q_OBJECT

public:
    BuildBar(Workspace& workspace, Viewport& viewport);

    // The same commands, for the menu bar.
    QMenu* addMenu() const { return addMenu_; }
    QMenu* toolMenu() const { return toolMenu_; }
    QList<QAction*> viewActions() const { return viewActions_; }
    QAction* importAction() const { return import_; }
    QAction* bakeAction() const { return bake_; }
    /// The viewport, with the tools and their options around it.
    QWidget* workArea() const { return workArea_; }

    /// Goes back to selecting, and says whether a tool that does not select was in use.
    bool dropTool();
    /// What the mouse does just now.
    QString hint() const;

signals:
    void hintChanged();

private:
    QToolBar* makeStrip();
    void addPalette();
    void fillAddMenu();
    void addAtSite(QMenu* menu, const ActionSpec& spec, const std::function<void(const Site&)>& run);
    void addFluidCommands();
    void addSoftCommands();
    void addModelCommands();
    void makeViewActions();
    QAction* makeTool(ToolKind kind, const ActionSpec& spec, std::optional<scene::ShapeType> shape = std::nullopt);

    Workspace& workspace_;
    Viewport& viewport_;
    Toolbox& toolbox_;
    QMenu* addMenu_;
    QMenu* toolMenu_;
    QWidget* workArea_;
    QList<QAction*> viewActions_;
    QAction* import_ = nullptr;
    QAction* bake_ = nullptr;
};

} // namespace tumble::editor
