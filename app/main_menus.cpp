#include "app/main_window.h"

#include "editor/dialogs/command_palette.h"
#include "editor/dialogs/export_dialogs.h"
#include "editor/dialogs/file_choice.h"
#include "editor/dialogs/parts.h"
#include "editor/dialogs/scene_export_dialog.h"
#include "editor/document/arranging.h"
#include "editor/document/text.h"
#include "editor/lab/lab_menus.h"
#include "editor/lab/recording_files.h"
#include "editor/lab/timeline_panel.h"
#include "editor/panels/actions.h"
#include "editor/panels/build_bar.h"
#include "editor/panels/display_menu.h"
#include "editor/panels/dock.h"
#include "editor/panels/scene_panel.h"
#include "editor/panels/theme.h"
#include "editor/panels/transport_bar.h"
#include "editor/panels/welcome.h"

#include <QActionGroup>
#include <QCoreApplication>
#include <QMenuBar>
#include <QProcess>

namespace tumble::app {

using namespace editor;

namespace {

/// A name with an ampersand in it would otherwise get a mnemonic.
QString menuText(const QString& file)
{
    return QFileInfo(file).completeBaseName().replace('&', "&&");
}

} // namespace

void MainWindow::addMenus()
{
    addFileMenu();
    addEditMenu();
    menuBar()->addMenu(build_->addMenu());
    addPartsMenu();
    menuBar()->addMenu(build_->toolMenu());
    addSimulationMenu();
    addViewMenu();
    addHelpMenu();
}

void MainWindow::addFileMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    menu->addAction(makeAction(this, {"new", tr("&New"), {}, QKeySequence::New}, [this] {
        if (files_.mayDiscard()) {
            files_.startEmpty();
            welcome_->hide();
        }
    }));
    menu->addAction(makeAction(this, {"new window", tr("New &Window"), {}, Qt::CTRL | Qt::SHIFT | Qt::Key_N}, [this] {
        if (!QProcess::startDetached(QCoreApplication::applicationFilePath(), {})) {
            workspace_.report(Severity::Error, "another Tumble could not be started");
        }
    }));
    menu->addAction(makeAction(this, {"open", tr("&Open…"), {}, QKeySequence::Open}, [this] {
        if (files_.mayDiscard() && files_.chooseAndOpen()) {
            welcome_->hide();
        }
    }));
    QMenu* recent = menu->addMenu(tr("Open &Recent"));
    recent->setToolTipsVisible(true);
    connect(recent, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& file : profile_.recentFiles()) {
            recent->addAction(
                makeAction(recent, {.text = menuText(file), .help = file}, [this, file] { openFile(file); }));
        }
        if (recent->isEmpty()) {
            recent->addAction(tr("No Recent Files"))->setEnabled(false);
        }
    });
    QMenu* examples = menu->addMenu(tr("&Examples"));
    for (const engine::Example& example : engine::examples()) {
        examples->addAction(makeAction(this, {"example " + toQt(example.name), toQt(example.title)},
                                       [this, example] { playExample(example); }));
    }
    menu->addSeparator();
    menu->addAction(makeAction(this, {"save", tr("&Save"), {}, QKeySequence::Save}, [this] { files_.save(); }));
    menu->addAction(makeAction(this, {"save as", tr("Save &As…"), {}, Qt::CTRL | Qt::SHIFT | Qt::Key_S},
                               [this] { files_.saveAs(); }));
    menu->addAction(makeAction(this, {.name = "pack", .text = tr("&Pack into a Folder…")}, [this] { files_.pack(); }));
    menu->addSeparator();
    addRecordingCommands(*menu);
    menu->addSeparator();
    menu->addAction(build_->importAction());
    addExportCommands(*menu);
    menu->addSeparator();
    menu->addAction(makeAction(this, {"quit", tr("&Quit"), {}, Qt::CTRL | Qt::Key_Q}, [this] { close(); }));
}

void MainWindow::addRecordingCommands(QMenu& menu)
{
    menu.addAction(makeAction(this, {"open recording", tr("Open Recor&ding…")}, [this] {
        const QString file = files_.mayDiscard() ? chooseFile(this, FileKind::Recording, files_.file()) : QString();
        if (!file.isEmpty() && openRecording(files_, workspace_, file, profile_.recordingsFolder())) {
            welcome_->hide();
        }
    }));
    QAction* save = makeAction(this, {"save recording", tr("Save Recordin&g…")},
                               [this] { saveRecording(this, workspace_, files_.file()); });
    save->setEnabled(false);
    connect(&workspace_, &Workspace::figuresChanged, save,
            [this, save] { save->setEnabled(workspace_.recorded() != nullptr); });
    menu.addAction(save);
}

void MainWindow::addExportCommands(QMenu& menu)
{
    const auto add = [&](const ActionSpec& spec, const auto& run) {
        QAction* action = makeAction(this, spec, [this, run] {
            const QFileInfo scene(files_.file());
            run(this, workspace_, *viewport_,
                files_.file().isEmpty() ? "tumble" : scene.dir().filePath(scene.completeBaseName()));
        });
        action->setEnabled(viewport_->canvas() != nullptr);
        menu.addAction(action);
    };
    add({"export", tr("&Export Scene…"), {}, Qt::CTRL | Qt::Key_E},
        [](QWidget* window, Workspace& workspace, ScenePicture& /*viewport*/, const QString& name) {
            exportScene(window, workspace, name);
        });
    add({"screenshot", tr("Save S&creenshot…"), "camera", Qt::Key_F12}, &saveScreenshot);
    add({"video", tr("Export &Video…"), {}, Qt::SHIFT | Qt::Key_F12}, &exportVideo);
}

void MainWindow::addEditMenu()
{
    QUndoStack& history = workspace_.history();
    const auto historyAction = [](QAction* action, const QString& name, QKeySequence::StandardKey keys,
                                  const QKeySequence& everywhere) {
        QList<QKeySequence> all = QKeySequence::keyBindings(keys);
        all.removeAll(everywhere);
        action->setObjectName(name);
        action->setIcon(icon(name));
        action->setIconText(titleOf(name.toStdString()));
        action->setShortcuts(QList{everywhere} + all);
        return action;
    };
    QAction* undo = historyAction(history.createUndoAction(this), "undo", QKeySequence::Undo, Qt::CTRL | Qt::Key_Z);
    QAction* redo =
        historyAction(history.createRedoAction(this), "redo", QKeySequence::Redo, Qt::CTRL | Qt::SHIFT | Qt::Key_Z);
    QMenu* menu = menuBar()->addMenu(tr("&Edit"));
    menu->addActions({undo, redo});
    menu->addSeparator();
    addSelectionCommands(*menu);
    menu->addSeparator();
    menu->addAction(makeAction(this, {"select all", tr("Select &All"), {}, QKeySequence::SelectAll},
                               [this] { tree_->isSearching() ? tree_->selectMatches(true) : selectAll(workspace_); }));
    menu->addAction(makeAction(this, {"escape", tr("Select &Nothing"), {}, Qt::Key_Escape}, [this] {
        if (!viewport_->cancelDrag() && !build_->dropTool()) {
            workspace_.select({});
        }
    }));
    menu->addAction(makeAction(this, {"find", tr("&Find Objects"), "search", QKeySequence::Find}, [this] {
        dock("Scene")->present();
        tree_->activateWindow();
        tree_->startSearch();
    }));
    menu->addSeparator();
    menu->addAction(build_->bakeAction());
    build_->addSeparator();
    build_->addActions({undo, redo, findChild<QAction*>("delete")});
}

void MainWindow::addSelectionCommands(QMenu& menu)
{
    const auto add = [&](const ActionSpec& spec, const std::function<void()>& run) {
        QAction* action = makeAction(this, spec, run);
        menu.addAction(action);
        tree_->addAction(action);
        if (spec.name != "paste") {
            action->setEnabled(false);
            connect(&workspace_, &Workspace::selectionChanged, action,
                    [this, action] { action->setEnabled(!workspace_.selection().empty()); });
        }
    };
    add({"cut", tr("Cu&t"), "cut", QKeySequence::Cut}, [this] {
        if (copySelection(workspace_)) {
            workspace_.deleteSelection();
        }
    });
    add({"copy", tr("&Copy"), "copy", QKeySequence::Copy}, [this] { copySelection(workspace_); });
    add({"paste", tr("&Paste"), "paste", QKeySequence::Paste}, [this] { paste(this, workspace_); });
    add({"duplicate", tr("D&uplicate"), {}, Qt::CTRL | Qt::Key_D}, [this] { duplicateSelection(workspace_); });
    add({"delete", tr("&Delete"), "delete", Qt::Key_Delete, tr("Delete the selection, and the joints on it")},
        [this] { workspace_.deleteSelection(); });
    tree_->addAction(menu.addSeparator());
    add({"rename", tr("Rena&me"), {}, Qt::Key_F2}, [this] {
        dock("Scene")->present();
        tree_->activateWindow();
        tree_->startRenaming();
    });
    add({"group", tr("&Group"), "group", Qt::CTRL | Qt::Key_G}, [this] { groupSelection(workspace_); });
    add({"ungroup", tr("Ungr&oup"), {}, Qt::CTRL | Qt::SHIFT | Qt::Key_G}, [this] { ungroupSelection(workspace_); });
    add({"hide", tr("&Hide or Show"), "hidden", Qt::CTRL | Qt::Key_H},
        [this] { toggleMark(workspace_, workspace_.selection(), &scene::Object::hidden); });
    add({"lock", tr("&Lock or Unlock"), "locked", Qt::CTRL | Qt::Key_L},
        [this] { toggleMark(workspace_, workspace_.selection(), &scene::Object::locked); });
    add({"save part", tr("&Save as a Part…"), "part"}, [this] { savePart(this, workspace_, profile_.partsFolder()); });
}

void MainWindow::addPartsMenu()
{
    QMenu* parts = build_->addMenu()->addMenu(icon("part"), tr("&Part"));
    const auto insert = [this](const QString& file) {
        if (!file.isEmpty() && insertPart(this, workspace_, file, viewport_->camera().site().center)) {
            viewport_->revealSelection();
        }
    };
    connect(parts, &QMenu::aboutToShow, this, [=, this] {
        parts->clear();
        for (const QFileInfo& info : QDir(profile_.partsFolder()).entryInfoList({"*.tumble"}, QDir::Files)) {
            parts->addAction(makeAction(parts, {.text = menuText(info.filePath())}, [=] { insert(info.filePath()); }));
        }
        parts->addSeparator();
        parts->addAction(
            makeAction(parts, {.text = tr("From a &File…")}, [=, this] { insert(chooseFile(this, FileKind::Scene)); }));
    });
}

void MainWindow::addSimulationMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&Simulation"));
    menu->addActions(transport_->commands());
    menu->actions().front()->setIconVisibleInMenu(false); // Play's is white, for its blue button
    menu->addSeparator();
    menu->addActions(timeline_->commands());
    menu->addSeparator();
    QMenu* measures = lab_->selectionMenu();
    tree_->addActions({menu->addSeparator(), menu->addMenu(measures)});
    menu->addAction(makeAction(this,
                               {"sweep", tr("S&weep…"), {}, {}, tr("Run the scene for many values of a property")},
                               [this] { lab_->showSweep(); }));
    menu->addSeparator();
    QMenu* devices = menu->addMenu(tr("From the Next Run, &Fluid Uses"));
    auto* group = new QActionGroup(this);
    for (const bool onCpu : {false, true}) {
        const QString text = onCpu ? tr("The CPU") : tr("The GPU, If It Can");
        QAction* action =
            makeAction(this, {.name = onCpu ? "fluid on cpu" : "fluid on gpu", .text = text}, [this, onCpu] {
                workspace_.simulation().setParticleDevice(onCpu ? engine::ParticleDevice::Cpu
                                                                : engine::ParticleDevice::Auto);
                profile_.settings().setValue("fluidOnCpu", onCpu);
            });
        action->setCheckable(true);
        action->setChecked(!onCpu);
        devices->addAction(group->addAction(action));
        if (onCpu && profile_.settings().value("fluidOnCpu").toBool()) {
            action->trigger();
        }
    }
}

void MainWindow::addViewMenu()
{
    QAction* frame = makeAction(this,
                                {"frame", tr("&Frame Selection"), "frame", Qt::Key_F,
                                 tr("Fit the selection, or the whole scene, into the view")},
                                [this] { viewport_->frameSelection(); });
    frame->setIconText(tr("Frame"));
    build_->addAction(frame);
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    menu->addAction(frame);
    menu->addAction(makeAction(this, {"home", tr("Look from the Scene's &Camera"), "camera", Qt::Key_Home},
                               [this] { viewport_->showScene(); }));
    addCameraCommands(*menu, workspace_, *viewport_);
    menu->addActions(build_->viewActions());
    menu->addSeparator();
    addDisplayCommands(*menu, *viewport_, profile_.settings());
    menu->addSeparator();
    QMenu* panels = menu->addMenu(tr("&Panels"));
    for (Dock* panel : findChildren<Dock*>()) {
        panels->addAction(panel->toggleViewAction());
        connect(panel->toggleViewAction(), &QAction::triggered, panel, &QWidget::raise);
    }
    menu->addAction(makeAction(this, {"reset layout", tr("&Reset the Layout")}, [this] { resetLayout(); }));
    QAction* light = makeAction(this, {"light theme", tr("&Light Theme")}, [this] {
        const bool toLight = currentTheme() == Theme::Dark;
        applyTheme(toLight ? Theme::Light : Theme::Dark);
        profile_.settings().setValue("theme", toLight ? "light" : "dark");
    });
    light->setCheckable(true);
    light->setChecked(currentTheme() == Theme::Light);
    menu->addAction(light);
    menu->addAction(makeAction(this, {"full screen", tr("Full &Screen"), {}, Qt::Key_F11},
                               [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); }));
}

void MainWindow::addHelpMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&Help"));
    menu->addAction(makeAction(this, {"palette", tr("Find a &Command…"), "search", Qt::CTRL | Qt::SHIFT | Qt::Key_P},
                               [this] { showCommandPalette(*menuBar()); }));
    menu->addAction(makeAction(this, {"show welcome", tr("&Welcome"), {}, Qt::Key_F1},
                               [this] { welcome_->setVisible(welcome_->isHidden()); }));
}

} // namespace tumble::app
