#pragma once

#include "editor/viewport/viewport.h"

#include <QToolBar>

class QMenu;

namespace tumble::editor {

/// The mouse tools, and everything that can be added.
class BuildBar : public QToolBar {
    Q_OBJECT

public:
    BuildBar(Workspace& workspace, Viewport& viewport);

    /// The same commands, for the menu bar.
    QMenu* addMenu() const { return addMenu_; }
    QMenu* toolMenu() const { return toolMenu_; }
    /// For the View menu.
    QList<QAction*> viewActions() const { return viewActions_; }
    /// The viewport, with the tools and their options around it.
    QWidget* workArea() const { return &viewport_; }
    QList<QAction*> tools() const { return {select_, spawn_}; }
    QAction* importAction() const { return import_; }
    QAction* bakeAction() const { return bake_; }

    /// Goes back to selecting, and says whether another tool was in use.
    bool dropTool();
    /// What the mouse does just now.
    QString hint() const;

signals:
    void hintChanged();

private:
    void addTools();
    void addShapes();
    void addJoints();
    void addModelCommands();
    QAction* addCommand(const QString& name, const QString& text, const QString& help,
                        const std::function<void()>& run);
    void useTool();

    Workspace& workspace_;
    Viewport& viewport_;
    QMenu* addMenu_;
    QMenu* toolMenu_;
    QList<QAction*> viewActions_;
    QAction* select_ = nullptr;
    QAction* spawn_ = nullptr;
    QAction* import_ = nullptr;
    QAction* bake_ = nullptr;
    scene::ShapeType spawned_ = scene::ShapeType::Box;
};

} // namespace tumble::editor
