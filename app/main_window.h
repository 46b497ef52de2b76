#pragma once

#include "editor/dialogs/scene_files.h"
#include "editor/viewport/viewport.h"

#include <QMainWindow>

namespace tumble::editor {
class BuildBar;
class TransportBar;
} // namespace tumble::editor

namespace tumble::app {

/// Puts the viewport, the bars, the docks and the menus around a workspace, which must outlive it.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(editor::Workspace& workspace, Result<std::unique_ptr<render::Renderer>> renderer);

    editor::Viewport& viewport() { return *viewport_; }
    editor::SceneFiles& files() { return files_; }

    /// Opens an example and plays it.
    void playExample(const engine::Example& example);

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void addFileMenu();
    void addEditMenu();
    void addSimulationMenu();
    QMenu* addViewMenu();
    void addDocks(QMenu& viewMenu);
    void stackAsTabs(const QList<QDockWidget*>& docks);
    void addHint();

    editor::Workspace& workspace_;
    editor::SceneFiles files_;
    editor::Viewport* viewport_;
    editor::BuildBar* build_;
    editor::TransportBar* transport_;
};

} // namespace tumble::app
