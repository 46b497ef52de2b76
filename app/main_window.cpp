#include "app/main_window.h"

#include "editor/dialogs/import_dialog.h"
#include "editor/dialogs/model_links.h"
#include "editor/dialogs/parts.h"
#include "editor/document/text.h"
#include "editor/lab/lab_menus.h"
#include "editor/lab/plots_panel.h"
#include "editor/lab/recording_files.h"
#include "editor/lab/timeline_panel.h"
#include "editor/panels/build_bar.h"
#include "editor/panels/contact_table.h"
#include "editor/panels/dock.h"
#include "editor/panels/inspector.h"
#include "editor/panels/notice.h"
#include "editor/panels/physics_panel.h"
#include "editor/panels/problem_list.h"
#include "editor/panels/render_hud.h"
#include "editor/panels/scene_panel.h"
#include "editor/panels/theme.h"
#include "editor/panels/transport_bar.h"
#include "editor/panels/welcome.h"
#include "editor/panels/world_panel.h"

#include <QApplication>
#include <QCloseEvent>
#include <QLabel>
#include <QMenu>
#include <QMimeData>
#include <QScreen>
#include <QStatusBar>
#include <QUndoView>
#include <QVBoxLayout>

namespace tumble::app {

using namespace editor;

namespace {

constexpr int kLayoutVersion = 2; // a remembered layout of another is ignored

QStringList filesIn(const QMimeData& data)
{
    QStringList files;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile()) {
            files << url.toLocalFile();
        }
    }
    return files;
}

} // namespace

MainWindow::MainWindow(Workspace& workspace, Result<std::unique_ptr<render::Renderer>> renderer,
                       const QString& profileFolder)
    : workspace_(workspace), profile_(profileFolder), files_(this, workspace, profile_),
      viewport_(new Viewport(workspace, std::move(renderer))), build_(new BuildBar(workspace, *viewport_)),
      transport_(new TransportBar(workspace)), tree_(new ScenePanel(workspace)),
      timeline_(new TimelinePanel(workspace, profile_.settings())), lab_(new LabMenus(this, workspace))
{
    QSettings& settings = profile_.settings();
    if (const Theme theme = settings.value("theme") == "light" ? Theme::Light : Theme::Dark; theme != currentTheme()) {
        applyTheme(theme);
    }
    auto* column = new QVBoxLayout(new QWidget);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(files_.reloadOffer());
    column->addWidget(new ModelLinks(workspace, this));
    column->addWidget(build_->workArea(), 1);
    column->addWidget(transport_);
    setCentralWidget(column->parentWidget());
    addToolBar(build_);
    new Notice(workspace, viewport_);
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);

    addDocks();
    addLaboratory();
    addMenus();
    addWelcome();
    addHint();
    closeMenusThatGoStale();
    resize(QSize(1600, 960).boundedTo(screen()->availableSize() * 0.95));
    restoreGeometry(settings.value("geometry").toByteArray());
    resetLayout();
    restoreState(settings.value("layout").toByteArray(), kLayoutVersion);
    welcome_->hide();
    viewport_->setFocus();
}

void MainWindow::start(const QString& file)
{
    if (files_.offerRecovery(file)) {
        return;
    }
    if (file.isEmpty()) {
        welcome_->setVisible(welcome_->isWantedAtStart());
        layout()->activate(); // so that the scene is framed for the room that is left
        playExample(engine::examples().front());
    } else {
        openFile(file);
    }
}

void MainWindow::playExample(const engine::Example& example)
{
    if (files_.mayDiscard() && files_.open(example)) {
        workspace_.play();
    }
}

void MainWindow::openFile(const QString& file)
{
    if (files_.mayDiscard() &&
        (isRecordingFile(file) ? openRecording(files_, workspace_, file, profile_.recordingsFolder())
                               : files_.open(file))) {
        welcome_->hide();
    }
}

void MainWindow::addDocks()
{
    auto* contacts = new ContactTable(workspace_);
    auto* problems = new ProblemList(workspace_);
    auto* history = new QUndoView(&workspace_.history());
    history->setObjectName("history");
    history->setAccessibleName(tr("Undo history"));
    history->setEmptyLabel(tr("As opened"));
    history->setCleanIcon(icon("saved"));
    history->setUniformItemSizes(true);

    new Dock("Scene", tree_->page(), *this);
    auto* inspector = new Dock("Inspector", new Inspector(workspace_), *this);
    auto* world = new Dock("World", makeWorldPanel(workspace_), *this);
    auto* problemDock = new Dock("Problems", problems, *this);
    new Dock("History", history, *this);
    auto* contactDock = new Dock("Contact Table", contacts, *this);
    new Dock("Physics Debug", makePhysicsPanel(workspace_, contactDock->toggleViewAction()), *this);
    new Dock("Render HUD", makeRenderPanel(workspace_, *viewport_), *this);
    addRenderOverlay(workspace_, *viewport_);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);

    connect(tree_, &QTreeView::doubleClicked, viewport_, &Viewport::frameSelection);
    connect(contacts, &ContactTable::pairChosen, viewport_, &Viewport::frameSelection);
    connect(&workspace_, &Workspace::selectionChanged, inspector, [this, inspector, history] {
        // Stepping through the history changes the selection too.
        if (!workspace_.selection().empty() && !history->hasFocus() && !inspector->isFloating()) {
            inspector->raise();
        }
    });
    connect(problems, &ProblemList::followed, this, [world, inspector](const std::string& path) {
        Dock* holder = Problem{.path = path}.subject() == "world" ? world : inspector;
        holder->present();
        holder->findChild<PropertyForm*>()->reveal(path);
    });
    connect(&workspace_, &Workspace::problemsChanged, problemDock, [this, problemDock] {
        const std::size_t count = workspace_.problems().size();
        problemDock->setWindowTitle(count > 0 ? tr("Problems (%1)").arg(count) : tr("Problems"));
    });
}

void MainWindow::addLaboratory()
{
    auto* plots = new PlotsPanel(workspace_);
    new Dock("Timeline", timeline_, *this);
    auto* plotDock = new Dock("Plots", plots, *this);
    plotDock->hide(); // or a small screen's window would grow to fit it
    connect(plots, &PlotsPanel::curveAdded, plotDock, [this, plotDock] {
        if (plotDock->isHidden()) {
            plotDock->present();
            resizeDocks({plotDock}, {height() / 3}, Qt::Vertical);
        }
        plotDock->raise();
    });
    lab_->watch(*dock("Inspector")->widget(), false);
    lab_->watch(*dock("World")->widget(), true);
    lab_->watch(*dock("Physics Debug")->widget(), true);
    connect(viewport_, &Viewport::menuWanted, lab_, &LabMenus::popUp);
}

Dock* MainWindow::dock(const QString& title) const
{
    return findChild<Dock*>(title);
}

void MainWindow::resetLayout()
{
    const auto stack = [this](Qt::DockWidgetArea area, const QStringList& titles, bool shown = true) {
        Dock* front = dock(titles.front());
        for (const QString& title : titles) {
            dock(title)->setVisible(shown);
            dock(title)->setFloating(false);
            addDockWidget(area, dock(title));
            if (dock(title) != front) {
                tabifyDockWidget(front, dock(title));
            }
        }
        front->raise();
        return front;
    };
    Dock* scene = stack(Qt::LeftDockWidgetArea, {"Scene"});
    Dock* physics = stack(Qt::LeftDockWidgetArea, {"Physics Debug", "Render HUD"});
    Dock* inspector = stack(Qt::RightDockWidgetArea, {"Inspector", "World", "Problems", "History"});
    Dock* timeline = stack(Qt::BottomDockWidgetArea, {"Timeline"});
    Dock* plots = stack(Qt::BottomDockWidgetArea, {"Plots"}, !engine::plottedPaths(workspace_.scene()).empty());
    splitDockWidget(timeline, plots, Qt::Vertical);
    Dock* contacts = stack(Qt::BottomDockWidgetArea, {"Contact Table"}, false);
    tabifyDockWidget(plots, contacts);
    resizeDocks({scene, inspector}, {std::clamp(width() / 3 - 100, 290, 426), std::clamp(width() / 4, 340, 370)},
                Qt::Horizontal);
    const int figures = std::min(540, height() * 3 / 5);
    resizeDocks({scene, physics, contacts}, {height() - figures - 110, figures, height() / 4}, Qt::Vertical);
}

void MainWindow::addWelcome()
{
    welcome_ = new Welcome(profile_, {findChild<QAction*>("new"), findChild<QAction*>("open")});
    addToolBar(Qt::BottomToolBarArea, welcome_);
    connect(welcome_, &Welcome::exampleChosen, this, &MainWindow::playExample);
    connect(welcome_, &Welcome::fileChosen, this, &MainWindow::openFile);
}

/// An open menu's entries name objects, so it must not outlive them.
void MainWindow::closeMenusThatGoStale()
{
    const auto closeMenus = [] {
        while (auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget())) {
            menu->close();
        }
    };
    connect(&workspace_, &Workspace::replaced, this, closeMenus);
    connect(&workspace_, &Workspace::edited, this, [closeMenus](const scene::ChangeSet& changes) {
        if (std::ranges::any_of(changes.edit.objects, [](const auto& change) { return !change.after; })) {
            closeMenus();
        }
    });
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
    if (event->isAccepted()) {
        profile_.settings().setValue("geometry", saveGeometry());
        profile_.settings().setValue("layout", saveState(kLayoutVersion));
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    event->setDropAction(Qt::CopyAction); // a file manager deletes what was moved
    event->setAccepted(!filesIn(*event->mimeData()).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event)
{
    const QPoint position = viewport_->mapFrom(this, event->position().toPoint());
    const Site site = viewport_->rect().contains(position) ? viewport_->siteAt(position) : viewport_->camera().site();
    const bool asParts = event->modifiers().testFlag(Qt::ShiftModifier);
    event->setDropAction(Qt::CopyAction);
    event->accept();
    // Later, so that the program that the files came from does not wait for our dialogs.
    QTimer::singleShot(0, this, [=, this, files = filesIn(*event->mimeData())] { takeDropped(files, site, asParts); });
}

void MainWindow::takeDropped(const QStringList& files, const Site& site, bool asParts)
{
    for (const QString& file : files) {
        const bool isScene = file.endsWith(".tumble", Qt::CaseInsensitive);
        if (isScene && (asParts || files.size() > 1 || QFileInfo(file).path() == profile_.partsFolder())) {
            insertPart(this, workspace_, file, site.center);
        } else if (isScene || isRecordingFile(file)) {
            openFile(file);
        } else if (importModel(this, workspace_, site, file)) {
            viewport_->revealSelection();
        }
    }
}

} // namespace tumble::app
