#include "app/main_window.h"

#include "editor/document/text.h"
#include "editor/panels/actions.h"
#include "editor/panels/build_bar.h"
#include "editor/panels/figure_panels.h"
#include "editor/panels/inspector.h"
#include "editor/panels/messages.h"
#include "editor/panels/scene_panel.h"
#include "editor/panels/theme.h"
#include "editor/panels/transport_bar.h"

#include <QActionGroup>
#include <QCloseEvent>
#include <QDockWidget>
#include <QLabel>
#include <QMenuBar>
#include <QScreen>
#include <QStatusBar>
#include <QVBoxLayout>

namespace tumble::app {

using namespace editor;

MainWindow::MainWindow(Workspace& workspace, Result<std::unique_ptr<render::Renderer>> renderer)
    : workspace_(workspace), files_(this, workspace), viewport_(new Viewport(workspace, std::move(renderer))),
      build_(new BuildBar(workspace, *viewport_)), transport_(new TransportBar(workspace))
{
    auto* column = new QVBoxLayout(new QWidget);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(build_->workArea(), 1);
    column->addWidget(transport_);
    setCentralWidget(column->parentWidget());
    addToolBar(build_);
    new Notice(workspace, viewport_);
    resize(QSize(1600, 960).boundedTo(screen()->availableSize() * 0.95));

    addFileMenu();
    addEditMenu();
    menuBar()->addMenu(build_->addMenu());
    menuBar()->addMenu(build_->toolMenu());
    addSimulationMenu();
    addDocks(*addViewMenu());
    addHint();
    viewport_->setFocus();
}

void MainWindow::playExample(const engine::Example& example)
{
    if (files_.open(example)) {
        workspace_.play();
    }
}

void MainWindow::addFileMenu()
{
    const auto asking = [this](const std::function<void()>& replace) {
        return [this, replace] {
            if (files_.mayDiscard()) {
                replace();
            }
        };
    };
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    menu->addAction(
        makeAction(this, {"new", tr("&New"), {}, QKeySequence::New}, asking([this] { files_.startEmpty(); })));
    menu->addAction(
        makeAction(this, {"open", tr("&Open…"), {}, QKeySequence::Open}, asking([this] { files_.chooseAndOpen(); })));
    QMenu* examples = menu->addMenu(tr("&Examples"));
    for (const engine::Example& example : engine::examples()) {
        examples->addAction(makeAction(this, {"example " + toQt(example.name), toQt(example.title)},
                                       asking([this, example] { playExample(example); })));
    }
    menu->addSeparator();
    menu->addAction(makeAction(this, {"save", tr("&Save"), {}, QKeySequence::Save}, [this] { files_.save(); }));
    menu->addAction(makeAction(this, {"save as", tr("Save &As…"), {}, Qt::CTRL | Qt::SHIFT | Qt::Key_S},
                               [this] { files_.saveAs(); }));
    menu->addSeparator();
    menu->addAction(build_->importAction());
    menu->addSeparator();
    menu->addAction(makeAction(this, {"quit", tr("&Quit"), {}, Qt::CTRL | Qt::Key_Q}, [this] { close(); }));
}

void MainWindow::addEditMenu()
{
    QUndoStack& history = workspace_.history();
    const auto historyAction = [](QAction* action, const QString& name, QKeySequence::StandardKey keys) {
        action->setObjectName(name);
        action->setIcon(icon(name));
        action->setIconText(titleOf(name.toStdString()));
        action->setShortcuts(keys);
        return action;
    };
    QAction* undo = historyAction(history.createUndoAction(this), "undo", QKeySequence::Undo);
    QAction* redo = historyAction(history.createRedoAction(this), "redo", QKeySequence::Redo);
    QAction* remove = makeAction(
        this, {"delete", tr("&Delete"), "delete", Qt::Key_Delete, tr("Delete the selection, and the joints on it")},
        [this] { workspace_.deleteSelection(); });
    remove->setEnabled(false);
    connect(&workspace_, &Workspace::selectionChanged, remove,
            [this, remove] { remove->setEnabled(!workspace_.selection().empty()); });
    QAction* escape = makeAction(this, {"escape", tr("Select &Nothing"), {}, Qt::Key_Escape}, [this] {
        if (!viewport_->cancelDrag() && !build_->dropTool()) {
            workspace_.select({});
        }
    });

    QMenu* menu = menuBar()->addMenu(tr("&Edit"));
    menu->addActions({undo, redo});
    menu->addSeparator();
    menu->addActions({remove, escape, build_->bakeAction()});
    build_->addSeparator();
    build_->addActions({undo, redo, remove});
}

void MainWindow::addSimulationMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&Simulation"));
    menu->addActions(transport_->commands());
    menu->addSeparator();
    QMenu* devices = menu->addMenu(tr("From the Next Run, &Fluid Uses"));
    auto* group = new QActionGroup(this);
    for (const auto& [device, text] : {std::pair{engine::ParticleDevice::Auto, tr("The GPU, If It Can")},
                                       std::pair{engine::ParticleDevice::Cpu, tr("The CPU")}}) {
        QAction* action = makeAction(this, {.text = text},
                                     [this, chosen = device] { workspace_.simulation().setParticleDevice(chosen); });
        action->setCheckable(true);
        action->setChecked(device == engine::ParticleDevice::Auto);
        devices->addAction(group->addAction(action));
    }
}

QMenu* MainWindow::addViewMenu()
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
    menu->addActions(build_->viewActions());
    menu->addSeparator();
    return menu;
}

void MainWindow::addDocks(QMenu& viewMenu)
{
    const auto dock = [&](const QString& title, QWidget* content, Qt::DockWidgetArea area) {
        auto* made = new QDockWidget(title, this);
        made->setObjectName(title);
        made->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
        made->setWidget(content);
        addDockWidget(area, made);
        viewMenu.addAction(made->toggleViewAction());
        return made;
    };
    auto* tree = new ScenePanel(workspace_);
    connect(tree, &QTreeView::doubleClicked, viewport_, &Viewport::frameSelection);
    QDockWidget* scene = dock(tr("Scene"), tree, Qt::LeftDockWidgetArea);
    QDockWidget* physics = dock(tr("Physics Debug"), makePhysicsPanel(workspace_), Qt::LeftDockWidgetArea);
    QDockWidget* hud = dock(tr("Render HUD"), makeRenderPanel(workspace_, viewport_->canvas()), Qt::LeftDockWidgetArea);
    QDockWidget* inspector = dock(tr("Inspector"), new Inspector(workspace_), Qt::RightDockWidgetArea);
    QDockWidget* world = dock(tr("World"), makeWorldPanel(workspace_), Qt::RightDockWidgetArea);
    QDockWidget* messages = dock(tr("Messages"), makeMessagePanel(workspace_), Qt::RightDockWidgetArea);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    stackAsTabs({inspector, world, messages});
    connect(&workspace_, &Workspace::selectionChanged, inspector, [this, inspector] {
        if (!workspace_.selection().empty()) {
            inspector->raise();
        }
    });
    resizeDocks({scene, inspector}, {std::clamp(width() / 4, 290, 400), std::clamp(width() / 4, 330, 370)},
                Qt::Horizontal);
    if (constexpr int kFiguresHeight = 720; height() > kFiguresHeight + 220) {
        resizeDocks({scene, physics, hud}, {height() - kFiguresHeight, 420, 175}, Qt::Vertical);
    } else {
        stackAsTabs({physics, hud});
        resizeDocks({scene, physics}, {std::max(height() - 555, 150), 430}, Qt::Vertical);
    }
}

void MainWindow::stackAsTabs(const QList<QDockWidget*>& docks)
{
    for (QDockWidget* dock : docks) {
        dock->setTitleBarWidget(new QWidget); // its tab already has the title
        if (dock != docks.front()) {
            tabifyDockWidget(docks.front(), dock);
        }
    }
    docks.front()->raise();
}

void MainWindow::addHint()
{
    QLabel* hint = quietLabel(build_->hint());
    hint->setIndent(6);
    hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    statusBar()->addWidget(hint, 1);
    connect(build_, &BuildBar::hintChanged, hint, [this, hint] { hint->setText(build_->hint()); });
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(files_.mayDiscard());
}

} // namespace tumble::app
