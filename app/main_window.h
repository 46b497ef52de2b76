#pragma once

#include "editor/dialogs/scene_files.h"
#include "editor/document/profile.h"
#include "editor/viewport/viewport.h"

#include <QMainWindow>

namespace tumble::editor {
class BuildBar;
class Dock;
class LabMenus;
class ScenePanel;
class TimelinePanel;
class TransportBar;
class Welcome;
} // namespace tumble::editor

namespace tumble::app {

/// Puts the viewport, the bars, the docks and the menus around a workspace, which must outlive it.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// The folder holds the user's settings, parts and autosaves.
    MainWindow(editor::Workspace& workspace, Result<std::unique_ptr<render::Renderer>> renderer,
               const QString& profileFolder);

    editor::Viewport& viewport() { return *viewport_; }
    editor::SceneFiles& files() { return files_; }

    /// Offers what a crash left behind. Failing that, opens the file, or with none plays the first example.
    void start(const QString& file);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    // In main_menus.cpp.
    void addMenus();
    void addFileMenu();
    void addRecordingCommands(QMenu& menu);
    void addExportCommands(QMenu& menu);
    void addEditMenu();
    void addSelectionCommands(QMenu& menu);
    void addPartsMenu();
    void addSimulationMenu();
    void addViewMenu();
    void addHelpMenu();

    void addDocks();
    void addLaboratory();
    editor::Dock* dock(const QString& title) const;
    void resetLayout();
    void addWelcome();
    void addHint();
    void closeMenusThatGoStale();
    // These ask about unsaved changes first.
    void playExample(const engine::Example& example);
    void openFile(const QString& file);
    void takeDropped(const QStringList& files, const editor::Site& site, bool asParts);

    editor::Workspace& workspace_;
    editor::Profile profile_;
    editor::SceneFiles files_;
    editor::Viewport* viewport_;
    editor::BuildBar* build_;
    editor::TransportBar* transport_;
    editor::ScenePanel* tree_;
    editor::TimelinePanel* timeline_;
    editor::LabMenus* lab_;
    editor::Welcome* welcome_ = nullptr;
};

} // namespace tumble::app
